"""Labelled answers from every source that may be trained on, in one form."""

import json
import os.path
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from training.answers import notation
from training.answers.public import source_sets
from training.public import digest, lines
from training.scored import Scored

ANSWERS, DOCUMENTS = Path("data/answers"), Path("data/documents")
BAD = "bad"  # Contradicted or unsupported.
# One question in so many of CiteCheck's training part is kept from the reader, to fit the classifier on.
KEPT_BACK = 5


@dataclass(frozen=True)
class Claim:
    text: str
    verdict: str
    kind: str = ""
    faults: tuple[tuple[int, int], ...] = ()
    asides: tuple[tuple[int, int], ...] = ()
    chunks: tuple[int, ...] = ()
    """The positions of the chunks that decide it, where they are known."""
    replaced: str = ""
    """The true words that its faulty ones stand for."""


@dataclass
class Answer:
    id: str
    source: list[str]
    claims: list[Claim]
    question: str = ""
    taught: set[int] = field(default_factory=set)
    """Which claims to learn from, if not all: the others are learned in another version."""

    @property
    def text(self) -> str:
        return "".join(claim.text for claim in self.claims)

    def row(self) -> dict[str, Any]:
        """As data/answers/GUIDELINE.md has it, with the clauses that claim nothing as `asides`."""

        def entry(claim: Claim) -> dict[str, Any]:
            words = [claim.text[start:end] for start, end in claim.faults]
            asides = [claim.text[start:end] for start, end in claim.asides]
            fields = {
                "text": claim.text,
                "verdict": claim.verdict,
                "kind": claim.kind,
                "words": words,
                "asides": asides,
            }
            return {name: value for name, value in fields.items() if value}

        return {"id": self.id, "source": self.source, "question": self.question, "claims": [*map(entry, self.claims)]}


def claim_of(written: notation.Claim, original: str = "") -> Claim:
    start = len(os.path.commonprefix([original, written.text]))
    end = len(os.path.commonprefix([original[start:][::-1], written.text[start:][::-1]]))
    # A figure that lost a digit is still that figure.
    while start > 0 and original[start - 1].isdigit():
        start -= 1
    faults, asides = (tuple(written.spans(marks)) for marks in (notation.FAULT_MARKS, notation.ASIDE_MARKS))
    chunks = tuple(chunk - 1 for chunk in written.chunks if chunk > 0)
    return Claim(
        written.text, written.verdict, written.kind, faults, asides, chunks, original[start : len(original) - end]
    )


def versions(answer: notation.Answer) -> list[Answer]:
    """The faithful answer, and then each edit of it."""
    claims = [claim_of(claim) for claim in answer.claims]
    found = [Answer(answer.id, answer.source, claims, answer.question)]
    for number, edit in enumerate(answer.edits, 1):
        at, original = edit.at + edit.inserts, "" if edit.inserts else claims[edit.at].text
        edited = [*claims[:at], claim_of(edit.claim, original), *claims[edit.at + 1 :]]
        found.append(Answer(f"{answer.id}.{number}", answer.source, edited, answer.question, {at}))
    return found


def is_clear(answer: Answer, scored: Scored) -> bool:
    return not any(text in scored for text in (*answer.source, answer.text))


def written(public: Path, part: str, scored: Scored) -> list[list[Answer]]:
    """The versions of each answer of `part`, which is `train` or `tune`."""
    answers = (a for path in sorted((ANSWERS / part).glob("*.txt")) for a in notation.read(path, source_sets(public)))
    every = (versions(answer) for answer in answers)
    return [[v for v in each if v.text not in scored] for each in every if is_clear(each[0], scored)]


def citecheck(public: Path, part: str, scored: Scored) -> Iterator[Answer]:
    for row in map(json.loads, lines(public, "answers/citecheck-train.jsonl")):
        answer = Answer(
            row["id"], [row["source"]], [Claim(c["text"], c["verdict"]) for c in row["claims"]], row["question"]
        )
        is_kept_back = int(digest(row["question"]), 16) % KEPT_BACK == 0
        if is_kept_back == (part == "tune") and is_clear(answer, scored):
            yield answer


def documents(part: str, scored: Scored) -> Iterator[Answer]:
    for path in sorted(DOCUMENTS.glob(f"{part}*.jsonl")):
        for row in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
            claims = [Claim(claim["text"], claim["verdict"]) for claim in row["claims"] if claim["text"] not in scored]
            if row["source"] not in scored:
                yield Answer(row["id"], [row["source"]], claims)
