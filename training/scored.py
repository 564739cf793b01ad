"""Keeps every text that is scored out of the training data."""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from opencc import OpenCC

from training import blocks, events
from training import public as public_data

PUBLIC_SETS = (
    *(f"nli/{name}-dev.jsonl" for name in ("cfever", "hans", "numerical", "ocnli")),
    *("answers/citecheck-dev.jsonl", "versions/amendments-dev.jsonl", "versions/statutes.jsonl"),
)
OTHER_SETS = ("answers/dev.jsonl", "cases/paper.jsonl", "faults/check.jsonl", "faults/diff.jsonl", "faults/pairs.jsonl")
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
    """The scored files that are at hand. Whoever lacks one cannot score on it either, so that is only noted."""
    outside = [public / name for name in PUBLIC_SETS] + [public.parent / name for name in OTHER_SETS]
    for path in (path for path in outside if not path.exists()):
        print(f"{path} is missing, so its sentences cannot be kept out of training", file=sys.stderr)
    own = [*sorted(Path("data/cases").glob("*.jsonl")), Path("data/corpus/dev/documents.jsonl")]
    return [path for path in outside if path.exists()] + own


def texts(public: Path) -> Iterator[str]:
    for path in row_files(public):
        for line in path.read_text(encoding="utf-8").split("\n"):
            yield from row_texts(json.loads(line)) if line else ()
    for block in [*blocks.blocks(Path("data/corpus/dev")), *blocks.read(events.joined(public, "dev"))]:
        yield from (block.text, *(pair.hypothesis for pair in block.pairs))
    for line in public_data.lines(public, "treebanks/zh_gsdsimp-ud-test.conllu"):
        yield from re.findall("^# text = (.*)", line)


class Scored:
    """The sentences of every evaluation set."""

    def __init__(self, public: Path) -> None:
        self.keys = {key for text in texts(public) for key in keys(text)}

    def __contains__(self, text: str) -> bool:
        return any(key in self.keys for key in keys(text))
