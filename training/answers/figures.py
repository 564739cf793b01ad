"""Prints how often `check` derives a wrong figure by chance, on the tuning split. It should be under 5%."""

import argparse
import random
import re
from collections.abc import Iterator
from typing import Any

from training import public as public_data
from training.answers import labelled
from training.library import inputs
from training.scored import Scored

FIGURE = re.compile(r"(?<![\[\d.,:])\d[\d,]*(\.\d+)?(?![\d\]:.])")
DERIVED = 1 << 17  # `Sign::Derived` in the library.
WORKED_OUT = ("arithmetic", "applied")


def like(figure: str, chooser: random.Random) -> str:
    """Another figure as long and as round."""
    digits = len(figure.rstrip("0,."))
    while True:
        new = re.sub(r"\d", lambda _: str(chooser.randrange(10)), figure[:digits]) + figure[digits:]
        if new != figure and (new[0] != "0" or figure[0] == "0"):
            return new


def new_figures(answer: labelled.Answer) -> Iterator[re.Match[str]]:
    """The figures of its sums that neither the sources nor the question have."""
    given, start = {match[0] for match in FIGURE.finditer(" ".join([*answer.source, answer.question]))}, 0
    for claim in answer.claims:
        found = FIGURE.finditer(answer.text, start, start := start + len(claim.text))
        yield from (match for match in found if claim.kind in WORKED_OUT and match[0] not in given and match[0] != "0")


def is_derived(seen: Any, place: int) -> bool:
    tokens = ((claim["signs"][at], span) for claim in seen["claims"] for at, span in claim["own"])
    return any(signs & DERIVED for signs, (start, end) in tokens if start <= place < end)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    public_data.add_option(parser)
    public, chooser = parser.parse_args().public, random.Random(0)
    answers = [versions[0] for versions in labelled.written(public, "tune", Scored(public))]
    figures = [(answer, match) for answer in answers for match in new_figures(answer)]
    for name, respell in (("true", str), ("wrong", lambda figure: like(figure, chooser))):
        texts = (a.text[: match.start()] + respell(match[0]) + a.text[match.end() :] for a, match in figures)
        rows = ({"source": a.source, "question": a.question, "answer": text} for (a, _), text in zip(figures, texts))
        derived = sum(is_derived(seen, match.start()) for seen, (_, match) in zip(inputs("reader", rows), figures))
        print(f"{name} figures derived: {derived / len(figures):.3f} of {len(figures)}")


if __name__ == "__main__":
    main()
