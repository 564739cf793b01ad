"""`fast` under a crowd of clients, over a million rows, and killed half way."""

import filecmp
import itertools
import subprocess
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bench.speed import sets
from bench.speed.harness import Bench
from bench.speed.service import PAIRS_A_REQUEST, requests, serving
from bench.speed.table import show

CLIENTS = 200


def run(bench: Bench) -> None:
    show(
        f"{CLIENTS} clients on the `fast` server, {PAIRS_A_REQUEST['fast']} pairs a request",
        ["s", "requests by status", "MB idle", "MB at the start", "MB in the middle", "MB at the end"],
        [_crowd(bench)],
    )
    show("Long files, `fast`, with start-up", ["rows", "run", "s", "peak MB", "same bytes"], _long_files(bench))


def _crowd(bench: Bench) -> list[object]:
    duration, work = bench.scaled(60), requests(sets.ocnli(bench.public), PAIRS_A_REQUEST["fast"])
    with serving(bench.command, "fast") as service, ThreadPoolExecutor(1) as thread:
        memory, started = [service.megabytes()], time.monotonic()
        endless = itertools.takewhile(lambda _: time.monotonic() < started + duration, itertools.cycle(work))
        replies = thread.submit(service.send, endless, CLIENTS)
        for share in (0.05, 0.5, 1.0):
            time.sleep(max(0, started + share * duration - time.monotonic()))
            memory.append(service.megabytes())
        counts = Counter(reply.status for reply in replies.result())
    return [duration, "; ".join(f"{status}: {count:,}" for status, count in sorted(counts.items())), *memory]


def _long_files(bench: Bench) -> Iterator[list[object]]:
    pairs, whole, resumed = sets.ocnli(bench.public), bench.folder / "whole.jsonl", bench.folder / "resumed.jsonl"
    for count in (bench.scaled(100_000), bench.scaled(1_000_000)):
        file = bench.rows_file(map(sets.fields, itertools.islice(itertools.cycle(pairs), count)))
        judge = ("judge", "--model", "fast", "--input", str(file), "--output")
        yield [count, "whole", *bench.cost(*judge, whole), ""]

    size = whole.stat().st_size
    kept = _kill_at(size // 2, Path(f"{resumed}.partial"), [str(bench.command), *judge, str(resumed)])
    if kept is None:
        yield [count, "ended before it could be killed", "", "", ""]
    else:
        cost = bench.cost(*judge, resumed, "--resume")
        same = filecmp.cmp(whole, resumed, shallow=False)
        yield [count, f"resumed after a kill at {kept / size:.0%}", *cost, "yes" if same else "NO"]


def _kill_at(size: int, partial: Path, command: list[str]) -> int | None:
    """Kills `command` once `partial` has `size` bytes. Returns the bytes left there, unless it ended first."""
    with subprocess.Popen(command) as process:
        while process.poll() is None and (_size(partial) or 0) < size:
            time.sleep(0.01)
        process.kill()
    return _size(partial)


def _size(path: Path) -> int | None:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return None
