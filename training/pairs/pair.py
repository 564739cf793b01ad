"""The training pair, and the sampling that keeps its label independent of its hypothesis."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from random import Random

ENTAILMENT = "entailment"
NEUTRAL = "neutral"
CONTRADICTION = "contradiction"
LABELS = (ENTAILMENT, NEUTRAL, CONTRADICTION)


@dataclass(frozen=True)
class Pair:
    """What `text` says about `hypothesis`; `kind` names the rule that made the pair."""

    text: str
    hypothesis: str
    label: str
    kind: str


def balance(rng: Random, pairs: Iterable[Pair], size: int, cue: Callable[[Pair], Hashable]) -> list[Pair]:
    """Pick at most `size` distinct pairs, so that each value of `cue` has equally many of each label.

    Where a label has pairs to spare, rare kinds are favoured. Pairs made with two different labels are dropped.
    """
    made: dict[tuple[str, str], list[Pair]] = defaultdict(list)
    for pair in pairs:
        made[pair.text, pair.hypothesis].append(pair)
    groups: dict[Hashable, dict[str, list[Pair]]] = defaultdict(lambda: {label: [] for label in LABELS})
    for first, *others in made.values():
        if first.text != first.hypothesis and all(other.label == first.label for other in others):
            groups[cue(first)][first.label].append(first)
    ranked: list[tuple[float, tuple[Pair, ...]]] = []
    for group in groups.values():
        for candidates in group.values():
            counts = Counter(pair.kind for pair in candidates)
            candidates.sort(key=lambda pair: rng.random() * counts[pair.kind] ** 0.5)
        triples = list(zip(*group.values(), strict=False))
        ranked += [((index + rng.random()) / len(triples), triple) for index, triple in enumerate(triples)]
    ranked.sort(key=lambda item: item[0])
    chosen = [pair for _, triple in ranked[: size // len(LABELS)] for pair in triple]
    rng.shuffle(chosen)
    return chosen
