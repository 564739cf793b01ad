"""Reads the notation of data/answers, which data/answers/WRITING.md defines."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

VERDICTS = {"s": "supported", "c": "contradicted", "u": "unsupported", "n": "no_claim"}
FAULT_KINDS = {"value", "entity", "negation", "condition", "addition", "cause", "arithmetic", "applied", "reply"}
KINDS = {
    "s": {
        *("copy", "paraphrase", "merge", "summary", "arithmetic", "applied"),
        *("table", "json", "dialogue", "english", "reply"),
    },
    "c": FAULT_KINDS,
    "u": FAULT_KINDS,
    "n": {"heading", "courtesy", "advice", "refusal", "references", "code", "think"},
}
FAULT_MARKS, ASIDE_MARKS = "⟦⟧", "⟪⟫"
LINE_BREAK, ARROW, WHOLE_CLAIM = "¶", " ⇒ ", "*"


@dataclass(frozen=True)
class Claim:
    verdict: str
    kind: str
    marked: str
    chunks: tuple[int, ...] = ()
    """The numbers of the chunks that support it, from 1. The question is 0."""

    @property
    def text(self) -> str:
        return re.sub(f"[{FAULT_MARKS}{ASIDE_MARKS}]", "", self.marked)

    def spans(self, marks: str) -> list[tuple[int, int]]:
        """Where in `text` the parts between a pair of `marks` lie."""

        def unmarked(at: int) -> int:
            return len(replace(self, marked=self.marked[:at]).text)

        found = re.finditer(f"{marks[0]}[^{marks}]+{marks[1]}", self.marked)
        return [(unmarked(match.start()), unmarked(match.end())) for match in found]


@dataclass(frozen=True)
class Edit:
    """Puts `claim` in the place of the answer's claim number `at`, or after it."""

    at: int
    claim: Claim
    inserts: bool


@dataclass
class Answer:
    id: str
    source: list[str]
    question: str
    claims: list[Claim] = field(default_factory=list)
    edits: list[Edit] = field(default_factory=list)

    def edited(self, edit: Edit) -> list[Claim]:
        return [*self.claims[: edit.at + edit.inserts], edit.claim, *self.claims[edit.at + 1 :]]


def checked(letter: str, kind: str, marked: str, chunks: tuple[int, ...] = ()) -> Claim:
    if kind not in KINDS.get(letter, ()):
        raise ValueError(f"`{letter} {kind}` is not a verdict with one of its kinds")
    claim = Claim(VERDICTS[letter], kind, marked, chunks)
    for marks in (FAULT_MARKS, ASIDE_MARKS):
        if not marked.count(marks[0]) == marked.count(marks[1]) == len(claim.spans(marks)):
            raise ValueError(f"{marks} must come in pairs, with words between them")
    if bool(claim.spans(FAULT_MARKS)) != (letter in "cu"):
        raise ValueError(f"a faulty claim, and no other, has words in {FAULT_MARKS}")
    return claim


def supported(line: str, answer: Answer) -> Claim:
    _, kind, numbers, marked = line.split(" ", 3)
    chunks = tuple(int(number) for number in numbers.split(","))
    if max(chunks) > len(answer.source):
        raise ValueError(f"there is no chunk {max(chunks)}")
    return checked("s", kind, marked, chunks)


def edit(line: str, answer: Answer) -> Edit:
    sign, letter, kind, rest = line.split(" ", 3)
    at, original = len(answer.claims) - 1, answer.claims[-1]
    if sign == "+":
        return Edit(at, checked(letter, kind, rest), inserts=True)
    old, new = rest.split(ARROW)
    if old != WHOLE_CLAIM and original.marked.count(old) != 1:
        raise ValueError(f"`{old}` stands {original.marked.count(old)} times in the claim, not once")
    marked = new if old == WHOLE_CLAIM else original.marked.replace(old, new)
    claim = checked(letter, kind, marked, original.chunks)
    if claim.text == original.text:
        raise ValueError("the edit changes nothing")
    return Edit(at, claim, inserts=False)


def read(path: Path, public_sets: Mapping[str, list[str]]) -> list[Answer]:
    """The answers of one file. The error names every line that is wrong."""
    answers: list[Answer] = []
    problems = []
    name, source, count = "", list[str](), 0
    for number, written in enumerate(path.read_text(encoding="utf-8").split("\n"), 1):
        line = written.replace(LINE_BREAK, "\n")
        try:
            match line[:2]:
                case "= ":
                    name, source, count = line[2:], list(public_sets.get(line[2:], [])), 0
                case "S " if name not in public_sets and count == 0:
                    source.append(line[2:])
                case "Q " if source:
                    count += 1
                    answers.append(Answer(f"{name}-{count}", source, line[2:]))
                case "s ":
                    answers[-1].claims.append(supported(line, answers[-1]))
                case "n ":
                    letter, kind, marked = line.split(" ", 2)
                    answers[-1].claims.append(checked(letter, kind, marked))
                case "- " | "+ ":
                    answers[-1].edits.append(edit(line, answers[-1]))
                case "":
                    pass
                case _:
                    raise ValueError("no such line can stand here")
        except (ValueError, IndexError) as error:
            problems.append(f"{path}:{number}: {error}")
    if problems:
        raise ValueError("\n".join(problems))
    return answers
