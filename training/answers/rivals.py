"""Faults made by program in true claims, out of the source's own words: a neighbour's figure, or an opposite."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from training.answers.labelled import Answer, Claim

ANTONYMS = Path("crates/yunhan/resources/antonyms.txt")
NUMBER = r"(?<![\d.,:\-A-Za-z\[])\d+(?:[.,]\d+)*"
FIGURE = re.compile(rf"({NUMBER}) ?([%％]|[万亿]?[一-鿿]|[A-Za-z]+)")
CELL = re.compile(rf"\| *({NUMBER}) *(?=\|)")
# With one of these in the claim, another figure or word may be just as true.
LOOSE = re.compile("超过|以上|以下|不到|不足|至少|约|左右|多于|少于|高于|低于|比如|例如|如果|假设|等|不|没|或")
# The share of tries that look for an opposite, which often reads badly and so is easy to catch.
OPPOSITES = 0.15


@dataclass(frozen=True)
class Swap:
    start: int
    end: int
    new: str
    kind: str


def figures(claim: str, answer: Answer, own: str) -> Iterator[Swap]:
    """A figure of the deciding chunks `own`, for another with its unit or in its table."""
    by_unit = defaultdict(set)
    for number, unit in FIGURE.findall("\n".join(answer.source)):
        by_unit[unit].add(number)
    cells = set(CELL.findall(own))
    for match in FIGURE.finditer(claim):
        old, unit = match.groups()
        if old in answer.question or not re.search(rf"(?<![\d.]){re.escape(old)}(?![\d.])", own):
            continue
        near = {cell for cell in cells if old in cells and abs(len(cell) - len(old)) <= 1}
        for new in sorted(near | (by_unit[unit] if old in by_unit[unit] else set())):
            if new not in claim:
                yield Swap(*match.span(1), new, "value")


@cache
def antonyms() -> dict[str, str]:
    """For each word of two characters or more, the opposite that shares most with it."""
    found: dict[str, str] = {}
    for line in ANTONYMS.read_text(encoding="utf-8").splitlines():
        if line.count("|") == 1 and not line.startswith("#"):
            left, right = ([word for word in side.split() if len(word) > 1] for side in line.split("|"))
            for words, others in ((left, right), (right, left)):
                found |= {word: max(others, key=lambda other: len({*other} & {*word})) for word in words if others}
    return found


def opposites(claim: str, own: str) -> Iterator[Swap]:
    for word, opposite in antonyms().items():
        if claim.count(word) == 1 and word in own and opposite not in own and opposite not in claim:
            yield Swap(claim.index(word), claim.index(word) + len(word), opposite, "negation")


def misplaced(answer: Answer, at: int, chooser: random.Random) -> Answer | None:
    """The answer with one such fault in its claim `at`, if that is true and has a word to change."""
    claim = answer.claims[at]
    if claim.verdict != "supported" or not claim.chunks or claim.asides:
        return None
    text, own = claim.text, "\n".join(answer.source[chunk] for chunk in claim.chunks)

    def is_firm(swap: Swap) -> bool:
        before, after = re.split("[，。；]", text[: swap.start])[-1], re.split("[，。；]", text[swap.end :])[0]
        return not LOOSE.search(before + after) or (swap.kind == "value" and not LOOSE.search(before[-4:] + after[:5]))

    swaps = opposites(text, own) if chooser.random() < OPPOSITES else figures(text, answer, own)
    choices = list(filter(is_firm, swaps))
    if not choices:
        return None
    swap = chooser.choice(choices)
    changed = Claim(
        text[: swap.start] + swap.new + text[swap.end :],
        "contradicted",
        swap.kind,
        ((swap.start, swap.start + len(swap.new)),),
        chunks=claim.chunks,
        replaced=text[swap.start : swap.end],
    )
    claims = [*answer.claims[:at], changed, *answer.claims[at + 1 :]]
    return replace(answer, id=f"{answer.id}~{at}", claims=claims, taught={at})
