"""`check` on whole answers against the peer on their claims: in a batch, and one at a time."""

import statistics
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from typing import Any

from bench import inputs
from bench.speed.documents import NEVER_FAIL
from bench.speed.harness import Bench, seconds
from bench.speed.service import request, serving
from bench.speed.table import show


def run(bench: Bench) -> None:
    rows = inputs.json_lines(bench.public.parent / "answers/dev.jsonl")
    rows = rows[: bench.scaled(len(rows))]
    show(
        f"`check` on {len(rows)} answers, less start-up",
        ["interface", "measure", "accurate", "peer", "ratio"],
        _rows(bench, rows),
    )


def _peer_seconds(bench: Bench, rows: list[dict[str, Any]]) -> float:
    from bench.peer import retrieve

    def judge() -> None:
        sides = (("\n".join(inputs.chunks(row)), [claim["text"] for claim in row["claims"]]) for row in rows)
        peer.logits([pair for source, claims in sides for pair in retrieve(source, claims)])

    peer = bench.peer
    return seconds(judge)


def _rows(bench: Bench, rows: list[dict[str, Any]]) -> Iterator[list[object]]:
    given = [{"source": row["source"], "answer": inputs.answer(row), "question": row["question"]} for row in rows]
    claims, theirs = sum(len(row["claims"]) for row in rows), _peer_seconds(bench, rows)

    def batch(interface: str, ours: float) -> list[object]:
        return [interface, "claims/s", claims / ours, claims / theirs, f"{theirs / ours:.2f}x"]

    def command(some: list[dict[str, Any]]) -> float:
        return bench.cost("check", "--input", bench.rows_file(some), *NEVER_FAIL).seconds

    least = [{"source": "周一闭馆。", "answer": "周一闭馆。"}]
    start_up = min(command(least) for _ in range(3))
    yield batch("command", command(given) - start_up)
    if find_spec("yunhan"):
        import yunhan

        judge = yunhan.Judge()
        judge.check_all(least)
        yield batch("Python", seconds(partial(judge.check_all, given)))
    with serving(bench.command, "accurate") as service:
        work = [request("/check", row) for row in given[::3]]
        ours = statistics.median(reply.seconds for reply in service.answer(work, clients=1))
    one = statistics.median(_peer_seconds(bench, [row]) for row in rows[::3])
    yield ["HTTP, idle", "one answer, median ms", ours * 1000, one * 1000, f"{one / ours:.2f}x"]
