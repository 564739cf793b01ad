"""Gathers labelled and unlabelled sentences, segmented by the library itself."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from training.library import inputs

# The same order as `Relation` in the library. Subtypes fold into their type, and rare types into `dep`.
RELATIONS = (
    "dep root nsubj obj obl nmod amod nummod advmod advcl acl ccomp xcomp conj appos compound "
    "case mark aux cop det clf cc punct"
).split()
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


def labelled(path: Path) -> Iterator[Source]:
    for rows in columns(path):
        yield Source(rows[0][1], events=[row[1] for row in rows if row[0] == "E"])


def unlabelled(public: Path) -> Iterator[str]:
    from training.wikipedia import paragraphs

    yield from (paragraph.text for paragraph in paragraphs(public))
    for path in [*Path("data/corpus/train").glob("*.tsv"), *Path("data/pairs").glob("*.tsv")]:
        yield from (
            max(row, key=len) if len(row) < 4 else row[2] for rows in columns(path) for row in rows if row[0] != "E"
        )
    for row in map(json.loads, Path("data/documents/train.jsonl").read_text().splitlines()):
        yield from [row["source"], *(claim["text"] for claim in row["claims"])]
    for path in Path("build/pairs").glob("*.jsonl"):
        for row in map(json.loads, path.read_text().splitlines()[::3]):
            yield from (row["text"], row["hypothesis"])
    yield from (
        text for line in (public / "nli/pawsx-dev.tsv").read_text().splitlines() for text in line.split("\t")[1:3]
    )


def analyse(sources: list[Source]) -> list[Sentence]:
    output = inputs("words", ({"text": s.text, "segmented": s.segmented, "events": s.events} for s in sources))
    found = []
    for source, (text, words, events) in zip(sources, output, strict=True):
        if words and (source.tree is None or len(source.tree) == len(words)):
            found.append(Sentence(text, words, None if source.events is None else events, source.tree))
    return found


def gather(public: Path) -> dict[str, list[Sentence]]:
    """Returns `gold` and `silver` sentences to train on, and `dev` ones to report on."""
    from training.scored import Scored

    scored = Scored(public)
    test = public / "treebanks/zh_gsdsimp-ud-test.conllu"
    gold = [source for path in sorted(public.glob("treebanks/*.conllu")) if path != test for source in treebank(path)]
    for path in [*Path("data/corpus/train").glob("*.tsv"), *Path("data/events").glob("*.tsv")]:
        gold += labelled(path)
    gold += labelled(public / "events/wikipedia-train.tsv")
    split = {part.strip() for text in unlabelled(public) for part in re.split("(?<=[。！？\n])", text)}
    silver = [Source(text) for text in sorted(split) if 3 < len(text) <= LONGEST and "|" not in text]
    silver += treebank(public / "treebanks/zh_gsdsimp-ud-train.iob2")
    return {
        "gold": analyse([source for source in gold if source.text not in scored]),
        "silver": analyse([source for source in silver if source.text not in scored]),
        "dev treebank": analyse(list(treebank(test))),
        "dev wikipedia": analyse(list(labelled(public / "events/wikipedia-dev.tsv"))),
        "dev corpus": analyse([source for path in Path("data/corpus/dev").glob("*.tsv") for source in labelled(path)]),
    }
