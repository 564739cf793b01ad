"""Results, which convert to dicts and draw themselves in a notebook."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from html import escape
from typing import Any

from yunhan.types import Agreement, Change, Claim, Event, Finding, Span, Value, Verdict


@dataclass
class Result:
    def to_dict(self) -> dict[str, Any]:
        """The result as `yunhan --format jsonl` writes it."""
        return {item.name: getattr(self, item.name) for item in fields(self) if not item.name.startswith("_")}


@dataclass
class Judgement(Result):
    """How a hypothesis stands to a text, and why. Of a pair that failed in a batch, only `error` is set."""

    label: str = ""
    probabilities: dict[str, float] = field(default_factory=dict)
    reason: str = ""
    findings: list[Finding] = field(default_factory=list)
    agreements: list[Agreement] = field(default_factory=list)
    unmatched: list[Span] = field(default_factory=list)
    faults: list[Span] = field(default_factory=list)
    error: str | None = None
    _explain: Callable[[], tuple[str, list[str]]] | None = field(default=None, repr=False, compare=False)

    @property
    def probability(self) -> float:
        """The probability of `label`, or 0 if the pair failed."""
        return self.probabilities.get(self.label, 0.0)

    def to_dict(self) -> dict[str, Any]:
        result = super().to_dict()
        error = result.pop("error")
        return result if error is None else {"error": error}

    def explain(self) -> dict[str, Any]:
        """Both texts' events and what they share. It needs the judge, so an unpickled judgement has none."""
        return dict(json.loads(self._explain()[0])) if self._explain else {}

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_explain": None}

    def _repr_html_(self) -> str:
        if self.error is not None:
            return f"<p>{escape(self.error)}</p>"
        reasons = dict.fromkeys([self.reason, *(finding["message"] for finding in self.findings)])
        drawings = "".join(self._explain()[1]) if self._explain else ""
        return (
            f"<p><b>{self.label}</b> {self.probability:.2f} {escape(' '.join(reasons))}</p>"
            f'<div style="display: flex; flex-wrap: wrap; gap: 24px; background: white">{drawings}</div>'
        )


@dataclass
class Events(Result):
    """A text's events and values."""

    events: list[Event]
    values: list[Value]
    _svg: str = field(repr=False, compare=False)

    def to_svg(self) -> str:
        """The event graph, as `yunhan events --format svg` draws it."""
        return self._svg

    _repr_svg_ = to_svg


@dataclass
class Reported(Result):
    _report: Callable[[], str] = field(repr=False, compare=False)

    def to_html(self) -> str:
        """The self-contained report that `--format html` writes."""
        return self._report()

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_report": self.to_html().__str__}

    def _repr_html_(self) -> str:
        return (
            f'<iframe sandbox srcdoc="{escape(self.to_html())}" style="width: 100%; height: 560px; border: 0"></iframe>'
        )


@dataclass
class Check(Reported):
    """An answer, checked sentence by sentence.

    It is `faithful` if no claim is contradicted or unsupported, and `risk` is the probability that it has a fault.
    `score` is the share of supported claims, if it makes any.
    """

    faithful: bool
    risk: float
    claims: list[Claim]
    counts: dict[Verdict, int]
    score: float | None
    skipped: dict[str, list[str]]
    _lang: str = field(default="en", repr=False, compare=False)

    @property
    def feedback(self) -> str:
        """A line for each claim at fault, with what is wrong with it, to log or to show to the model that answered."""

        def line(claim: Claim) -> str:
            reasons = [finding["message"] for finding in claim["findings"] if finding["effect"] != "confirms"]
            words = "、".join(span["text"] for span in claim["faults"])
            plain = f"来源没有说“{words}”。" if self._lang == "zh" else f"The sources do not say “{words}”."
            return f"[{claim['verdict']}] {claim['text']} ({' '.join(reasons) or plain})"

        return "\n".join(line(claim) for claim in self.claims if claim["faults"])


@dataclass
class Diff(Reported):
    """Every passage that differs between two versions, and what could not be read of the `old` and the `new`."""

    changes: list[Change]
    skipped: dict[str, list[str]]
