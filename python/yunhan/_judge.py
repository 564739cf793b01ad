"""The judge."""

from __future__ import annotations

import datetime
import json
import os
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, Literal

from yunhan._native import MIN_PROBABILITY, Engine, InputError
from yunhan._results import Check, Diff, Events, Judgement
from yunhan._sources import Document, Sources, field, sources, text_of
from yunhan.types import Labels

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

    from yunhan._native import Sides

Pair = Sequence[str] | Mapping[str, Any]

# The order of sentence-transformers' own NLI cross-encoders.
COLUMNS = ("contradiction", "entailment", "neutral")


class Judge:
    """A loaded model. It releases the GIL while it works, may be shared between threads, and pickles.

    `model` is "accurate", which downloads its encoder once, "fast", or a file from `yunhan train`.
    The other arguments are the command's options of the same names.
    """

    config = SimpleNamespace(id2label=dict(enumerate(COLUMNS)), label2id={name: i for i, name in enumerate(COLUMNS)})

    def __init__(
        self,
        model: str | os.PathLike[str] = "accurate",
        *,
        labels: Labels | None = None,
        lang: Literal["en", "zh"] = "en",
        threads: int = 0,
        today: datetime.date | str | None = None,
        encoder: str | os.PathLike[str] | None = None,
        encoder_labels: Sequence[str] = (),
        lexicons: str | os.PathLike[str] | None = None,
    ) -> None:
        if threads < 0:
            raise InputError(f"threads must be 0, for every core, or more, not {threads}")
        settings = {
            "labels": None if labels is None else str(labels),
            "lang": lang,
            "threads": threads,
            "today": None if today is None else str(today),
            "encoder": os.fspath(encoder) if encoder else os.environ.get("YUNHAN_ENCODER") or None,
            "encoder_labels": list(encoder_labels),
            "lexicons": lexicons,
        }
        self.__setstate__((os.fspath(model), None, settings))

    def __getstate__(self) -> tuple[str, bytes | None, Mapping[str, object]]:
        # A model from a file travels with the pickle, since another machine will not have that file.
        return self._model, None if self._model in ("accurate", "fast") else self._engine.model_bytes(), self._settings

    def __setstate__(self, state: tuple[str, bytes | None, Mapping[str, object]]) -> None:
        self._model, _, self._settings = state
        self._engine = Engine(*state)

    def __repr__(self) -> str:
        return f"Judge({self._model!r})"

    def judge(self, text: str, hypothesis: str, *, labels: Labels | None = None) -> Judgement:
        """Judges one pair."""
        return self.judge_all([(text, hypothesis)], labels=labels)[0]

    __call__ = judge

    def judge_all(
        self, pairs: Iterable[Pair], *, labels: Labels | None = None, errors: Literal["raise", "keep"] = "raise"
    ) -> list[Judgement]:
        """Judges many pairs on every core. Each is `(text, hypothesis)`, or a dict with the command's input fields.

        With `errors="keep"`, a pair that cannot be judged gives a judgement with only `error` set.
        """
        if errors not in ("raise", "keep"):
            raise InputError(f'errors must be "raise" or "keep", not {errors!r}')
        keep = errors == "keep"
        sides = [_sides(pair, index, keep) for index, pair in enumerate(pairs)]
        lines = self._engine.judge(sides, labels, keep)
        results = json.loads(f"[{','.join(lines)}]")
        return [
            Judgement(**result, _explain=partial(self._engine.explain, pair)) for pair, result in zip(sides, results)
        ]

    def predict(
        self,
        pairs: Pair | Iterable[Pair],
        *_: object,
        apply_softmax: bool = False,
        convert_to_numpy: bool = True,
        **__: object,
    ) -> NDArray[numpy.float32] | Any:
        """As `CrossEncoder.predict`: a row of logits for each pair, for contradiction, entailment and neutral.

        One pair gives one row. `batch_size` and the like are accepted and not needed.
        """
        import numpy

        listed: list[Any] = list(pairs)
        is_single = bool(listed) and isinstance(listed[0], str)
        judgements = self.judge_all([listed] if is_single else listed, labels="three")
        scores = numpy.array(
            [[j.probabilities[label] for label in COLUMNS] for j in judgements], numpy.float32
        ).reshape(-1, 3)
        scores = scores if apply_softmax else numpy.log(scores.clip(1e-9))
        scores = scores[0] if is_single else scores
        return scores if convert_to_numpy else scores.tolist()

    def events(self, text: str) -> Events:
        """A text's events and values."""
        reading, svg = self._engine.events(text)
        return Events(**json.loads(reading), _svg=svg)

    def check(
        self,
        source: Sources,
        answer: Document,
        question: str | None = None,
        *,
        min_probability: float = MIN_PROBABILITY,
    ) -> Check:
        """Checks an answer against one source or several: texts, paths, or the chunks of a retriever."""
        return self.check_all(
            [{"source": source, "answer": answer, "question": question}], min_probability=min_probability
        )[0]

    def check_all(self, rows: Iterable[Mapping[str, Any]], *, min_probability: float = MIN_PROBABILITY) -> list[Check]:
        """Checks many answers on every core. Each row has `source`, `answer` and, if it needs one, `question`."""
        answers = [(text_of(field(row, "answer")), sources(field(row, "source")), row.get("question")) for row in rows]
        checks, lang = self._engine.check(answers, min_probability), str(self._settings["lang"])
        return [Check(report, **json.loads(check), _lang=lang) for check, report in checks]

    def diff(self, old: Document, new: Document) -> Diff:
        """Compares two versions of a document: texts or paths."""
        changes, report = self._engine.diff(text_of(old), text_of(new))
        return Diff(report, **json.loads(changes))


def _sides(pair: Any, index: int, keep_errors: bool) -> Sides:
    events: list[Any] = [None, None]
    if isinstance(pair, Mapping):
        events = [pair.get("text_events"), pair.get("hypothesis_events")]
        events = [_lines(lines) for lines in events]
        pair = pair.get("text"), pair.get("hypothesis")
    if isinstance(pair, str) or not hasattr(pair, "__len__") or len(pair) != 2:
        raise InputError(f"a pair is (text, hypothesis), not {pair!r:.60}")
    text, hypothesis = pair
    if not (isinstance(text, str) and isinstance(hypothesis, str)):
        if not keep_errors:
            given = f"{text!r:.30} and {hypothesis!r:.30}"
            raise InputError(f"pair {index}: `text` and `hypothesis` must be strings, not {given}")
        # A table's missing cell comes as None or NaN, and fails as an empty text does.
        text, hypothesis = (side if isinstance(side, str) else "" for side in pair)
    return text, hypothesis, events[0], events[1]


def _lines(events: Any) -> str | None:
    """Events in bracket notation from a string or a list. A missing or blank cell leaves them to the labeller."""
    if not isinstance(events, Iterable):
        return None
    lines = events if isinstance(events, str) else "\n".join(events)
    return lines if lines.strip() else None
