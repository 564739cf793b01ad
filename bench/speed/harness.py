"""What every section needs: the two contestants, a folder for inputs, and clocks."""

import gc
import json
import math
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from bench.speed import meter
from bench.speed.sets import ONE_PAIR

if TYPE_CHECKING:
    from bench.peer import Peer

MODELS = ("accurate", "fast")


class Cost(NamedTuple):
    """Wall-clock time and peak resident memory."""

    seconds: float
    megabytes: float


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def output(*command: str | Path) -> str:
    """A command's standard output. Its failure ends the benchmark, since a failed run would look fast."""
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} exited with {done.returncode}:\n{done.stderr}")
    return done.stdout


@dataclass
class Bench:
    command: Path
    example: Path
    public: Path
    folder: Path
    scale: float
    _start_ups: dict[str, Cost] = field(default_factory=dict)

    @cached_property
    def peer(self) -> "Peer":
        from bench.peer import Peer

        peer = Peer()
        # Or the collector would walk the peer's imports on the clock of our Python package and of the HTTP clients.
        gc.freeze()
        return peer

    def scaled(self, size: int, least: int = 2) -> int:
        return max(least, round(size * self.scale))

    def text_file(self, name: str, parts: Iterable[str]) -> Path:
        with (self.folder / name).open("w", encoding="utf-8") as file:
            file.writelines(parts)
        return self.folder / name

    def rows_file(self, rows: Iterable[object]) -> Path:
        """Writes JSON lines over the last such file."""
        return self.text_file("rows.jsonl", (json.dumps(row, ensure_ascii=False) + "\n" for row in rows))

    def cost(self, *arguments: str | Path) -> Cost:
        """One run of the command, start-up included."""
        return Cost(*map(float, output(sys.executable, "-I", "-S", meter.__file__, self.command, *arguments).split()))

    def start_up(self, model: str) -> Cost:
        """The median cost of one pair, after a run that prepares the weights and fills the page cache."""
        if model not in self._start_ups:
            costs = [self.cost("judge", "--model", model, *ONE_PAIR) for _ in range(1 + self.scaled(5, least=1))]
            self._start_ups[model] = Cost(*map(statistics.median, zip(*costs[1:])))
        return self._start_ups[model]

    def working_seconds(self, model: str, *arguments: str | Path) -> float:
        """One run of the command less its start-up, as the peer's clock leaves loading out; NaN if lost in noise."""
        start_up = self.start_up(model).seconds
        left = self.cost(*arguments, "--model", model, "--format", "jsonl").seconds - start_up
        return left if left > 0 else math.nan
