"""Keeps every text that is scored out of the training data."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from opencc import OpenCC

SHORTEST = 8  # Shorter sentences, such as 他结婚了, recur by chance in any Chinese.
SIMPLIFIER = OpenCC("t2s")


def keys(text: str) -> Iterator[str]:
    """Yields each sentence of `text` without its script, punctuation and `title：` prefix."""
    for sentence in re.split("[。！？\n]", text):
        key = re.sub(r"\W", "", sentence.split("：", 1)[-1])
        if len(key) >= SHORTEST:
            yield SIMPLIFIER.convert(key)


def texts(public: Path) -> Iterator[str]:
    cases = [*public.glob("nli/*-dev.jsonl"), *public.parent.glob("cases/*.jsonl")]
    for path in [*cases, Path("data/corpus/dev/documents.jsonl")]:
        for row in map(json.loads, path.read_text().splitlines()):
            yield from (row[key] for key in ("text", "hypothesis", "sentence1", "sentence2", "source") if key in row)
            yield from (claim["text"] for claim in row.get("claims", []))
    for path in [*Path("data/corpus/dev").glob("*.tsv"), public / "events/wikipedia-dev.tsv"]:
        yield from (field for line in path.read_text().splitlines() for field in line.split("\t")[1:3])
    yield from re.findall("^# text = (.*)", (public / "treebanks/zh_gsdsimp-ud-test.conllu").read_text(), re.M)


class Scored:
    """The sentences of every evaluation set."""

    def __init__(self, public: Path) -> None:
        self.keys = {key for text in texts(public) for key in keys(text)}

    def __contains__(self, text: str) -> bool:
        return any(key in self.keys for key in keys(text))
