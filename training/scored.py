"""Keeps every text that is scored out of the training data."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from opencc import OpenCC

SHORTEST = 8  # Shorter sentences, such as 他结婚了, recur by chance in any Chinese.
SIMPLIFIER = OpenCC("t2s")
NUMBERING = re.compile(r"^\s*(第\w{1,8}条\s|（\w{1,3}）|\[\d+\])")  # A statute renumbers what it keeps.
TEXT_FIELDS = ("text", "hypothesis", "sentence1", "sentence2", "source", "old", "new", "whole_answer")


def keys(text: str) -> Iterator[str]:
    """Yields each sentence of `text` without its script, numbering, punctuation and `title：` prefix."""
    for sentence in re.split("[。！？\n]", text):
        key = re.sub(r"\W", "", NUMBERING.sub("", sentence).split("：", 1)[-1])
        if len(key) >= SHORTEST:
            yield SIMPLIFIER.convert(key)


def row_texts(row: dict[str, Any]) -> Iterator[str]:
    for field in (row[name] for name in TEXT_FIELDS if name in row):
        yield from [field] if isinstance(field, str) else field
    yield from (claim["text"] for claim in row.get("claims", []))


def row_files(public: Path) -> list[Path]:
    shared = public.parent
    return [
        *sorted(public.glob("nli/*-dev.jsonl")),
        *sorted(public.glob("versions/*.jsonl")),
        public / "answers/citecheck-dev.jsonl",
        *sorted(shared.glob("answers/*.jsonl")),
        *sorted(shared.glob("cases/*.jsonl")),
        *sorted(shared.glob("faults/*.jsonl")),
        Path("data/corpus/dev/documents.jsonl"),
    ]


def texts(public: Path) -> Iterator[str]:
    for path in row_files(public):
        for line in path.read_text().split("\n"):
            yield from row_texts(json.loads(line)) if line else ()
    for path in [*Path("data/corpus/dev").glob("*.tsv"), public / "events/wikipedia-dev.tsv"]:
        yield from (field for line in path.read_text().splitlines() for field in line.split("\t")[1:3])
    yield from re.findall("^# text = (.*)", (public / "treebanks/zh_gsdsimp-ud-test.conllu").read_text(), re.M)


class Scored:
    """The sentences of every evaluation set."""

    def __init__(self, public: Path) -> None:
        self.keys = {key for text in texts(public) for key in keys(text)}

    def __contains__(self, text: str) -> bool:
        return any(key in self.keys for key in keys(text))
