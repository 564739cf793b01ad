"""Pairs over the Wikipedia paragraphs of CMRC 2018 and DRCD."""

import re
from collections.abc import Hashable
from pathlib import Path
from random import Random

from training.pairs import claims, questions
from training.pairs.pair import Pair, balance
from training.wikipedia import paragraphs


def _cue(pair: Pair) -> Hashable:
    marks = tuple(bool(re.search(pattern, pair.hypothesis)) for pattern in ("[不没未无非]", "，", r"\d", "、"))
    return "answer" in pair.kind, marks, min(len(pair.hypothesis) // 12, 3)


def generate(rng: Random, public: Path, size: int) -> list[Pair]:
    """Return at most `size` pairs made from questions and from edited claims."""
    source = list(paragraphs(public))
    return balance(rng, [*questions.generate(rng, source), *claims.generate(rng, source)], size, _cue)
