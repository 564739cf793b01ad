"""Read the CMRC 2018 and DRCD paragraphs that a model may train on."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import opencc  # type: ignore[import-untyped, unused-ignore]

from training import blocks, events
from training import public as public_data

DRCD = ("text/DRCD_dev.json", "text/DRCD_test.json")


@dataclass(frozen=True)
class Question:
    """A question and its first answer."""

    text: str
    answer: str


@dataclass(frozen=True)
class Paragraph:
    """One paragraph of the article `title`, in simplified script."""

    title: str
    text: str
    questions: tuple[Question, ...]


@cache
def _converter() -> opencc.OpenCC:
    return opencc.OpenCC("t2s")


def simplified(text: str) -> str:
    """Convert `text` to simplified script."""
    return str(_converter().convert(text))


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text)


def paragraphs(public: Path) -> Iterator[Paragraph]:
    """Yield the paragraphs under `public/text` that hold no sentence of the dev events.

    Script, spaces and punctuation are ignored when matching.
    """
    held_out = [_letters(simplified(block.text)) for block in blocks.read(events.joined(public, "dev"))]
    for name in sorted([*events.CMRC, *DRCD]):
        for article in json.loads(public_data.file(public, name).read_bytes())["data"]:
            for paragraph in article["paragraphs"]:
                text = simplified(paragraph["context"])
                letters = _letters(text)
                if any(sentence in letters for sentence in held_out):
                    continue
                questions = tuple(
                    Question(simplified(item["question"]).strip(), simplified(str(item["answers"][0]["text"])).strip())
                    for item in paragraph["qas"]
                    if item["answers"]
                )
                yield Paragraph(simplified(article["title"]).strip(), text, questions)
