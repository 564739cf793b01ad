"""The public texts that answers are written over. The repository names each by a hash, and never holds it."""

import json
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from training import wikipedia
from training.public import digest, excerpt, file, lines

SETS = Path("data/answers/sources.tsv")


def web_pages(public: Path) -> Iterator[str]:
    """Each page that a training statement of CiteCheck cites, without its number."""
    for row in map(json.loads, lines(public, "answers/citecheck-train.jsonl")):
        yield from (page.strip() for page in re.split(r"(?m)^\[\d+\] ", row["source"]) if page.strip())


def articles(public: Path) -> list[str]:
    """Each article of the statutes, with its paragraphs and items."""
    text = file(public, "text/statutes.txt").read_text(encoding="utf-8")
    parts = re.split(r"(?m)^(?=第\w{1,8}[条章节编]\s)", text)
    return [part.strip() for part in parts if re.match(r"第\w{1,8}条\s", part)]


@cache
def texts(public: Path) -> dict[str, list[str]]:
    """The texts of each kind, in the order of their files."""
    return {
        "web": list(web_pages(public)),
        "statute": articles(public),
        "abstract": lines(public, "text/csl-abstracts.txt"),
        "meeting": [json.loads(line)["transcript"] for line in lines(public, "text/vcsum-meetings.jsonl")],
        "wiki": [f"{paragraph.title}\n{paragraph.text}" for paragraph in wikipedia.paragraphs(public)],
    }


@cache
def source_sets(public: Path) -> dict[str, list[str]]:
    """The chunks of each set in `SETS`, where a chunk is `hash:start-end` in code points."""
    by_digest = {digest(text): text for kind in texts(public).values() for text in kind}
    rows = (line.split("\t") for line in SETS.read_text().splitlines())
    return {name: [excerpt(reference, by_digest) for reference in references] for name, *references in rows}
