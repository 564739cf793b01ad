"""The public sets of pairs, without their labels."""

import random
from pathlib import Path

from bench.inputs import SEED, json_lines

Pair = tuple[str, str]

ONE_PAIR = ("巩俐1965年12月31日生于辽宁沈阳。", "巩俐是1965年在沈阳出生的。")


def ocnli(public: Path) -> list[Pair]:
    return [(row["sentence1"], row["sentence2"]) for row in json_lines(public / "nli/ocnli-dev.jsonl")]


def cfever(public: Path) -> list[Pair]:
    return [(row["text"], row["hypothesis"]) for row in json_lines(public / "nli/cfever-dev.jsonl")]


def pawsx(public: Path) -> list[Pair]:
    rows = [line.split("\t") for line in (public / "nli/pawsx-dev.tsv").read_text(encoding="utf-8").splitlines()[1:]]
    return [(row[1], row[2]) for row in rows if not {"NS", ""} & {row[1], row[2]}]


def sample(pairs: list[Pair], count: int) -> list[Pair]:
    """A seeded sample of at most `count`, in the set's order."""
    return [pairs[i] for i in sorted(random.Random(SEED).sample(range(len(pairs)), min(count, len(pairs))))]


def fields(pair: Pair) -> dict[str, str]:
    """A pair as the command and the service take it."""
    return {"text": pair[0], "hypothesis": pair[1]}
