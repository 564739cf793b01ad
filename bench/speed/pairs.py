"""Pairs a second: the command against the peer, and the other interfaces against the command."""

import statistics
from collections.abc import Iterator
from functools import partial

from bench.speed import interfaces, sets
from bench.speed.harness import MODELS, Bench, seconds
from bench.speed.interfaces import Interface, Job
from bench.speed.table import show

# Each sample takes the peer about 8 s one way and `accurate` about 6 s both ways, on two cores.
SETS = {"OCNLI dev": (sets.ocnli, 750), "CFEVER dev": (sets.cfever, 240), "PAWS-X dev": (sets.pawsx, 320)}


def run(bench: Bench) -> None:
    start_ups = ", ".join(f"{model} {bench.start_up(model).seconds:.2f} s" for model in MODELS)
    show(
        f"Pairs through the command, less start-up ({start_ups})",
        ["set", "model", "labels", "pairs", "pairs/s", "peer runs", "peer pairs/s", "ratio"],
        (row for name in SETS for row in _against_peer(bench, name)),
    )
    three_way, _, fast = _jobs(bench, "OCNLI dev")
    show(
        "Interfaces, on OCNLI dev",
        ["model", "labels", "interface", "pairs/s", "share of the command's"],
        (row for job in (three_way, fast) for row in _against_command(bench, job)),
    )


def _jobs(bench: Bench, name: str) -> tuple[Job, Job, Job]:
    read, size = SETS[name]
    pairs = read(bench.public)
    sample, whole = sets.sample(pairs, bench.scaled(size)), sets.sample(pairs, bench.scaled(len(pairs)))
    return Job("accurate", "three", sample), Job("accurate", "five", sample), Job("fast", "five", whole)


def _rate(bench: Bench, interface: Interface, job: Job) -> float:
    # `fast` is through a whole set in under a second, which one hiccup would spoil.
    runs = bench.scaled(5, least=1) if job.model == "fast" else 1
    return len(job.pairs) / statistics.median(interface(bench, job) for _ in range(runs))


def _against_peer(bench: Bench, name: str) -> Iterator[list[object]]:
    three_way, five_way, fast = _jobs(bench, name)
    sample = three_way.pairs
    forward = seconds(partial(bench.peer.logits, sample))
    backward = seconds(partial(bench.peer.logits, [(hypothesis, text) for text, hypothesis in sample]))
    peer = {"one way": len(sample) / forward, "both ways": len(sample) / (forward + backward)}
    for job, ways in ((three_way, "one way"), (five_way, "both ways"), (fast, "one way")):
        rate = _rate(bench, interfaces.command, job)
        yield [name, job.model, job.labels, len(job.pairs), rate, ways, peer[ways], f"{rate / peer[ways]:.2f}x"]


def _against_command(bench: Bench, job: Job) -> Iterator[list[object]]:
    base = _rate(bench, interfaces.command, job)
    yield [job.model, job.labels, "command", base, "100%"]
    for name, interface in interfaces.others(bench).items():
        if isinstance(interface, str):
            yield [job.model, job.labels, name, "", interface]
        else:
            rate = _rate(bench, interface, job)
            yield [job.model, job.labels, name, rate, f"{rate / base:.0%}"]
