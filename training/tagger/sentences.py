"""Gathers labelled and unlabelled sentences, segmented by the library itself."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from training import blocks, events
from training import public as public_data
from training.library import inputs
from training.mixture import generated

# The same order as `RELATIONS` in the library. Subtypes fold into their type, and rare types into `dep`.
RELATIONS = (
    "dep root nsubj obj obl nmod amod nummod advmod advcl acl ccomp xcomp conj appos compound "
    "case mark aux cop det clf cc punct"
).split()
TREEBANKS = ("zh_cfl-ud-test", "zh_gsdsimp-ud-dev", "zh_hk-ud-test", "zh_pud-ud-test")
ALIASES = {"iobj": "obj", "csubj": "nsubj", "flat": "compound", "parataxis": "conj"}
LONGEST = 160  # Characters: the library divides longer sentences.

Entry = tuple[int, int, int]


@dataclass
class Sentence:
    """Folded text, words as (start, end, tag), and whichever labels it has."""

    text: str
    words: list[Entry]
    events: list[list[Entry]] | None = None
    tree: list[tuple[int, int]] | None = None


@dataclass
class Source:
    text: str
    segmented: bool = False
    events: list[str] | None = None
    tree: list[tuple[int, int]] | None = None


def columns(path: Path) -> Iterator[list[list[str]]]:
    for block in path.read_text().strip().split("\n\n"):
        yield [line.split("\t") for line in block.splitlines() if line and not line.startswith("#")]


def treebank(path: Path) -> Iterator[Source]:
    for rows in columns(path):
        rows = [row for row in rows if row[0].isdigit()]
        source = Source(" ".join(row[1].replace(" ", "") for row in rows), segmented=True)
        if path.suffix == ".conllu":
            names = [ALIASES.get(name, name) for name in (row[7].split(":")[0] for row in rows)]
            source.tree = [(int(r[6]), RELATIONS.index(n) if n in RELATIONS else 0) for r, n in zip(rows, names)]
        yield source


def labelled(path: Path) -> list[Source]:
    return [Source(block.text, events=block.events) for block in blocks.blocks(path)]


def unlabelled(public: Path) -> Iterator[str]:
    from training.wikipedia import paragraphs

    yield from (paragraph.text for paragraph in paragraphs(public))
    for block in [*blocks.blocks(Path("data/corpus/train")), *blocks.blocks(Path("data/pairs"))]:
        yield from (block.text, *(pair.hypothesis for pair in block.pairs))
    for row in map(json.loads, Path("data/documents/train.jsonl").read_text().splitlines()):
        yield from [row["source"], *(claim["text"] for claim in row["claims"])]
    for pairs in generated(public).values():
        yield from (text for pair in pairs[::3] for text in (pair.text, pair.hypothesis))
    for line in public_data.lines(public, "nli/pawsx-dev.tsv"):
        yield from line.split("\t")[1:3]


def analyse(sources: list[Source]) -> list[Sentence]:
    output = inputs("words", ({"text": s.text, "segmented": s.segmented, "events": s.events} for s in sources))
    found = []
    for source, (text, words, spans) in zip(sources, output, strict=True):
        if words and (source.tree is None or len(source.tree) == len(words)):
            found.append(Sentence(text, words, None if source.events is None else spans, source.tree))
    return found


def gather(public: Path) -> dict[str, list[Sentence]]:
    """Returns `gold` and `silver` sentences to train on, and `dev` ones to report on."""
    from training.scored import Scored

    scored = Scored(public)
    test = public_data.file(public, "treebanks/zh_gsdsimp-ud-test.conllu")
    gold = [source for name in TREEBANKS for source in treebank(public_data.file(public, f"treebanks/{name}.conllu"))]
    for path in (Path("data/corpus/train"), Path("data/events"), events.joined(public, "train")):
        gold += labelled(path)
    split = {part.strip() for text in unlabelled(public) for part in re.split("(?<=[。！？\n])", text)}
    silver = [Source(text) for text in sorted(split) if 3 < len(text) <= LONGEST and "|" not in text]
    silver += treebank(public_data.file(public, "treebanks/zh_gsdsimp-ud-train.iob2"))
    return {
        "gold": analyse([source for source in gold if source.text not in scored]),
        "silver": analyse([source for source in silver if source.text not in scored]),
        "dev treebank": analyse(list(treebank(test))),
        "dev wikipedia": analyse(labelled(events.joined(public, "dev"))),
        "dev corpus": analyse(labelled(Path("data/corpus/dev"))),
    }
