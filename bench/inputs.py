"""Seeded inputs made from the corpus and public text."""

import itertools
import json
import random
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from training import blocks, events
from training import public as public_data

ROOT = Path(__file__).resolve().parent.parent
CORPUS = ROOT / "data/corpus"
SEED = 0


@dataclass(frozen=True)
class Versions:
    """Two versions of a document, and the edits between them as (old paragraph, new paragraph)."""

    old: str
    new: str
    changes: list[tuple[str, str]]
    rewordings: list[tuple[str, str]]


def json_lines(path: Path) -> list[dict[str, Any]]:
    """The rows of a JSON lines file."""
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def chunks(row: dict[str, Any]) -> list[str]:
    """The sources of a row with labelled claims."""
    return [row["source"]] if isinstance(row["source"], str) else list(row["source"])


def answer(row: dict[str, Any]) -> str:
    return "".join(claim["text"] for claim in row["claims"])


def documents() -> list[dict[str, Any]]:
    """The dev documents, each with its `source` and labelled `claims`."""
    return json_lines(CORPUS / "dev/documents.jsonl")


def corpus_pairs(part: str) -> list[tuple[str, str, str]]:
    """(text, hypothesis, label) for each pair of the corpus's `train` or `dev` part."""
    return [(pair.text, pair.hypothesis, pair.label) for pair in blocks.pairs(CORPUS / part)]


def padding(public: Path, characters: int) -> str:
    """Exactly `characters` of Wikipedia paragraphs, one a line. They recur once CMRC 2018 is used up."""
    paragraphs = [
        " ".join(paragraph["context"].split())
        for name in sorted(events.CMRC)
        for article in json.loads(public_data.file(public, name).read_bytes())["data"]
        for paragraph in article["paragraphs"]
    ]
    random.Random(SEED).shuffle(paragraphs)
    text = "\n".join(paragraphs) + "\n"
    return "".join(itertools.islice(itertools.cycle(text), characters))


def _spread(texts: list[str], public: Path, characters: int) -> list[str]:
    """`texts` at random places among padding paragraphs; joined by line ends they are `characters` long."""
    room = characters - sum(len(text) + 1 for text in texts)
    if room < 0:
        raise ValueError(f"the texts alone take {characters - room} characters")
    paragraphs = texts + padding(public, room).split("\n")
    random.Random(SEED).shuffle(paragraphs)
    return paragraphs


def joined_documents(public: Path, characters: int) -> list[dict[str, Any]]:
    """The dev documents with one shared source of `characters`: all their sources, spread among padding."""
    rows = documents()
    source = "\n".join(_spread([row["source"] for row in rows], public, characters))
    return [{**row, "source": source} for row in rows]


def planted_versions(public: Path) -> Versions:
    """A document of 50,000 characters, and a version with 50 changes of fact, 50 rewordings and 10 moves."""
    chance = random.Random(SEED)
    hypotheses: dict[str, dict[str, list[str]]] = {}
    for text, hypothesis, label in corpus_pairs("dev"):
        hypotheses.setdefault(text, {}).setdefault(label, []).append(hypothesis)
    texts = chance.sample(list(hypotheses), len(hypotheses))
    changes = [(text, chance.choice(hypotheses[text]["C"])) for text in texts[:50]]
    rewordings = [(text, chance.choice(hypotheses[text]["B"])) for text in texts[50:100]]

    old, edits = _spread(texts, public, 50_000), dict(changes + rewordings)
    new = [edits.get(paragraph, paragraph) for paragraph in old]
    for paragraph in chance.sample([paragraph for paragraph in old if paragraph and paragraph not in edits], 10):
        # A quarter to three quarters of the way round, so that no paragraph lands where it was.
        place = new.index(paragraph) + chance.randrange(len(new) // 4, 3 * len(new) // 4)
        new.remove(paragraph)
        new.insert(place % len(new), paragraph)
    return Versions("\n".join(old), "\n".join(new), changes, rewordings)
