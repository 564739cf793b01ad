"""Directed three-way examples, spelled as the encoder will read them."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

from training import blocks
from training import public as public_data
from training.blocks import Pair
from training.library import inputs
from training.mixture import claims, mixture, rows

LABELS = ["entailment", "neutral", "contradiction"]  # The encoder's own order.
UNLABELLED = -1
WAYS = {"F": (0, 1), "R": (1, 0), "B": (0, 0), "C": (2, 2), "I": (1, 1)}
TWO_WAY = {"Y": 0, "N": 3}  # 3 is either of the others, and occurs only in the reports.


@dataclass(frozen=True)
class Example:
    text: str
    hypothesis: str
    label: int


def directed(pairs: Iterable[Pair]) -> list[Example]:
    ways: list[tuple[Pair, int]] = []
    for pair in pairs:
        if pair.label in WAYS:
            ways += zip((pair, Pair(pair.hypothesis, pair.text, "")), WAYS[pair.label])
        elif pair.label != "-":
            ways.append(
                (pair, LABELS.index(pair.label) if pair.label in LABELS else TWO_WAY.get(pair.label, UNLABELLED))
            )
    spelled = inputs("encoder", (asdict(pair) for pair, _ in ways))
    return [Example(text, hypothesis, label) for (text, hypothesis), (_, label) in zip(spelled, ways, strict=True)]


def replay(public: Path, sources: dict[str, list[Pair]]) -> Iterator[Pair]:
    """Varied pairs on which the adapter is held to the base model's own answers."""
    from training.scored import Scored

    scored = Scored(public)
    for line in public_data.lines(public, "nli/pawsx-dev.tsv")[1::2]:
        _, first, second, _ = line.split("\t")
        if "NS" not in (first, second) and first not in scored and second not in scored:
            yield Pair(first, second, "")
    chooser = random.Random(0)
    for name in ("telephone", "talk", "fiction", "press", "government"):
        for _ in range(600):
            at = chooser.randrange(len(sources[name]) - 8)
            yield Pair(sources[name][at].hypothesis, sources[name][at + chooser.randrange(8)].text, "")


def gather(public: Path) -> dict[str, list[Example]]:
    """Training examples by source, and under names that begin with `dev`, examples to report on."""
    sources = mixture(public)
    found = {name: directed(pairs) for name, pairs in sources.items()}
    found["replay"] = directed(replay(public, sources))
    found |= {f"dev {path.stem[:-4]}": directed(rows(path)) for path in sorted(public.glob("nli/*-dev.jsonl"))}
    found["dev corpus"] = directed(blocks.pairs(Path("data/corpus/dev")))
    found["dev documents"] = directed(claims(Path("data/documents/tune.jsonl")))
    return found
