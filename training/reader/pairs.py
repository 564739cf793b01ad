"""The first stage's data: labelled pairs, whose text is one passage among others.

They teach the encoder to judge a text that cannot look back at the claim.
"""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable

from training.adapter.examples import LABELS, WAYS
from training.blocks import Pair
from training.reader.batch import NOT_GIVEN, SUPPORTED, UNLABELLED, Pack, Query

OPENING, CLOSING = 1, 2
TOKENS = 800  # In a pack.
LONGEST_TEXT = 200  # In tokens.
# The share of claims whose text stands in their context, as a question's facts do, and of those that lack their text.
IN_CONTEXT, WITHOUT_TEXT = 0.06, 0.03

Tokenize = Callable[[str], list[int]]


def label(pair: Pair) -> int | None:
    if pair.label in WAYS:
        return WAYS[pair.label][0]
    return LABELS.index(pair.label) if pair.label in LABELS else None


def query(claim: list[int], verdict: int, context: list[int], passages: list[int]) -> Query:
    ids = [OPENING, *context, CLOSING, *claim, CLOSING]
    own = [len(context) + 2 <= at < len(ids) - 1 for at in range(len(ids))]
    words = [SUPPORTED if is_own else UNLABELLED for is_own in own] if verdict == SUPPORTED else []
    return Query(ids, [0] * len(ids), own, passages, [float(verdict == other) for other in range(3)], words=words)


def pack(groups: list[tuple[list[int], list[tuple[list[int], int]]]], chooser: random.Random) -> Pack:
    queries = []
    for index, (text, claims) in enumerate(groups):
        others = [other for other in range(len(groups)) if other != index]
        for claim, verdict in claims:
            beside, chance = chooser.sample(others, chooser.randint(0, len(others))), chooser.random()
            if beside and chance < IN_CONTEXT:
                queries.append(query(claim, verdict, text, beside))
            elif beside and chance < IN_CONTEXT + WITHOUT_TEXT:
                queries.append(query(claim, NOT_GIVEN, [], beside))
            else:
                queries.append(query(claim, verdict, [], [index, *beside]))
    return Pack([[OPENING, *text, CLOSING] for text, _ in groups], queries)


def packs(pairs: Iterable[Pair], tokenize: Tokenize, chooser: random.Random) -> list[Pack]:
    """Each pair once, in no order. Hypotheses of one text share its passage."""
    by_text = defaultdict(list)
    for pair in pairs:
        if (verdict := label(pair)) is not None:
            by_text[pair.text].append((tokenize(pair.hypothesis), verdict))
    groups = [(ids, claims) for text, claims in by_text.items() if 0 < len(ids := tokenize(text)) <= LONGEST_TEXT]
    chooser.shuffle(groups)
    found, start, size = [], 0, 0
    for end, (text, claims) in enumerate(groups, 1):
        size += len(text) + sum(len(claim) + 3 for claim, _ in claims)
        if size >= TOKENS or end == len(groups):
            found.append(pack(groups[start:end], chooser))
            start, size = end, 0
    return found
