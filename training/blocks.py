"""Reads the block format of data/README.md."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

INITIALS = {"e": "entailment", "n": "neutral", "c": "contradiction"}


@dataclass(frozen=True)
class Pair:
    text: str
    hypothesis: str
    label: str


@dataclass
class Block:
    text: str
    events: list[str] = field(default_factory=list)
    pairs: list[Pair] = field(default_factory=list)


def read(path: Path) -> list[Block]:
    found: list[Block] = []
    for tag, *fields in (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines() if line):
        if tag == "T":
            found.append(Block(fields[0]))
        elif tag == "E":
            found[-1].events.append(fields[0])
        else:
            # In the corpus, a phenomenon stands before the hypothesis.
            hypothesis = fields[0] if len(fields) == 1 else fields[1]
            found[-1].pairs.append(Pair(found[-1].text, hypothesis, INITIALS.get(tag, tag)))
    return found


def blocks(path: Path) -> Iterator[Block]:
    """The blocks of a file, or of a folder's files in the order of their names."""
    for file in sorted(path.glob("*.tsv")) if path.is_dir() else [path]:
        yield from read(file)


def pairs(path: Path) -> list[Pair]:
    return [pair for block in blocks(path) for pair in block.pairs]
