"""The shapes of the dicts inside results. Positions count Unicode code points, as Python's own do."""

from typing import Literal, TypedDict

Labels = Literal["five", "three", "two"]
Verdict = Literal["supported", "contradicted", "unsupported", "no_claim"]


class Span(TypedDict):
    text: str
    start: int
    end: int


class Agreement(TypedDict):
    text: Span
    hypothesis: Span
    text_normal: str
    hypothesis_normal: str


class Finding(Agreement):
    rule: str
    effect: Literal["contradicts", "blocks", "confirms"]
    direction: Literal["forward", "backward"]
    message: str


class Argument(Span):
    role: str


class Event(TypedDict):
    predicate: Span
    arguments: list[Argument]
    brackets: str


class Value(Span):
    kind: Literal["amount", "ordinal", "time", "place", "identifier"]
    normal: str


class Evidence(Span):
    source: str
    verdict: Verdict


class SourcedFinding(Finding, total=False):
    source: str


class Citation(Span):
    source: str | None
    verdict: Verdict
    supported_by: list[str]


class Claim(Span):
    verdict: Verdict
    probability: float
    evidence: list[Evidence]
    findings: list[SourcedFinding]
    unmatched: list[Span]
    faults: list[Span]
    citations: list[Citation]


class Edit(TypedDict):
    edit: Literal["kept", "deleted", "inserted"]
    text: str


class Change(TypedDict):
    change: Literal["conflict", "narrowed", "widened", "changed", "added", "removed", "reworded"]
    old: Span | None
    new: Span | None
    address: str | None
    heading: str | None
    reason: str
    findings: list[Finding]
    edits: list[Edit]
