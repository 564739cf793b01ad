"""The seconds that each interface takes over the same pairs, loading aside."""

from collections.abc import Callable
from importlib.util import find_spec
from typing import Literal, NamedTuple

from bench.speed.harness import Bench, output, seconds
from bench.speed.service import PAIRS_A_REQUEST, requests, serving
from bench.speed.sets import ONE_PAIR, Pair, fields


class Job(NamedTuple):
    model: str
    labels: Literal["three", "five"]
    pairs: list[Pair]


Interface = Callable[[Bench, Job], float]


def command(bench: Bench, job: Job) -> float:
    file = bench.rows_file(map(fields, job.pairs))
    return bench.working_seconds(job.model, "judge", "--labels", job.labels, "--input", file)


def library(bench: Bench, job: Job) -> float:
    return float(output(bench.example, job.model, job.labels, bench.rows_file(map(fields, job.pairs))))


def python(_: Bench, job: Job) -> float:
    import yunhan

    judge = yunhan.Judge(job.model, labels=job.labels)
    judge.judge(*ONE_PAIR)
    return seconds(lambda: judge.judge_all(job.pairs))


def http(bench: Bench, job: Job) -> float:
    work = requests(job.pairs, PAIRS_A_REQUEST[job.model], job.labels)
    with serving(bench.command, job.model) as service:
        return seconds(lambda: service.answer(work, clients=16))


def others(bench: Bench) -> dict[str, Interface | str]:
    """The interfaces besides the command, or what to do to get one that is missing."""
    return {
        "library": library if bench.example.exists() else "needs `cargo build --release --examples`",
        "Python": python if find_spec("yunhan") else "needs `pip install .`",
        "HTTP, 16 clients": http,
    }
