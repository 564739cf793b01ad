"""One five-way pair: from the command line, and on an idle server."""

import statistics

from bench.speed import sets
from bench.speed.harness import MODELS, Bench
from bench.speed.service import requests, serving
from bench.speed.table import show


def run(bench: Bench) -> None:
    show(
        "One pair, five-way",
        ["model", "command line, s", "peak MB", "idle server, median over OCNLI dev pairs, ms"],
        ([model, *bench.start_up(model), _served_seconds(bench, model) * 1000] for model in MODELS),
    )


def _served_seconds(bench: Bench, model: str) -> float:
    work = requests(sets.sample(sets.ocnli(bench.public), bench.scaled(100)))
    with serving(bench.command, model) as service:
        return statistics.median(reply.seconds for reply in service.answer(work, clients=1))
