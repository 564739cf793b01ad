"""The other commands: long checks, diff, events and train."""

import random
from collections.abc import Iterator

from bench import inputs
from bench.speed import sets
from bench.speed.harness import Bench
from bench.speed.table import show

NEVER_FAIL = ("--fail-on", "none")


def run(bench: Bench) -> None:
    show("Long documents, `accurate`, with start-up", ["job", "characters", "s", "peak MB"], _long(bench))
    show("`events`, less start-up", ["set", "texts", "texts/s"], _events(bench))
    show("`train` on corpus pairs, with start-up", ["recipe", "pairs", "s", "peak MB"], _train(bench))


def _long(bench: Bench) -> Iterator[list[object]]:
    options = ("--model", "accurate", "--format", "jsonl", *NEVER_FAIL)
    documents = inputs.documents()
    claims = [claim["text"] for row in documents for claim in row["claims"] if claim["verdict"] != "no_claim"]
    claims = claims[: bench.scaled(50)]
    answer = bench.text_file("answer.txt", claims)
    for size in (100_000, 1_000_000):
        characters = bench.scaled(size, least=sum(len(row["source"]) + 1 for row in documents))
        source = bench.text_file("source.txt", [inputs.joined_documents(bench.public, characters)[0]["source"]])
        cost = bench.cost("check", "--source", source, "--answer", answer, *options)
        yield [f"`check`, {len(claims)} claims", characters, *cost]

    versions = inputs.planted_versions(bench.public)
    old, new = (text[: bench.scaled(len(text))] for text in (versions.old, versions.new))
    cost = bench.cost("diff", bench.text_file("old.txt", [old]), bench.text_file("new.txt", [new]), *options)
    yield ["`diff`, planted edits", len(old), *cost]


def _events(bench: Bench) -> Iterator[list[object]]:
    for name, read in (("OCNLI dev", sets.ocnli), ("CFEVER dev", sets.cfever)):
        texts = list(dict.fromkeys(side for pair in read(bench.public) for side in pair))
        texts = texts[: bench.scaled(len(texts))]
        file = bench.rows_file({"text": text} for text in texts)
        yield [name, len(texts), len(texts) / bench.working_seconds("fast", "events", "--input", file)]


def _train(bench: Bench) -> Iterator[list[object]]:
    pairs = inputs.corpus_pairs("train")
    pairs = random.Random(inputs.SEED).sample(pairs, min(len(pairs), bench.scaled(2000, least=100)))
    file = bench.rows_file({**sets.fields((text, hypothesis)), "label": label} for text, hypothesis, label in pairs)
    for recipe in ("wust-es", "fast"):
        cost = bench.cost("train", "--recipe", recipe, "--input", file, "--output", bench.folder / f"{recipe}.model")
        yield [recipe, len(pairs), *cost]
