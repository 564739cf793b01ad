"""Pairs with high word overlap whose label turns on one construction, in the manner of HANS."""

import re
from collections.abc import Hashable, Iterator
from random import Random

from training.pairs.pair import CONTRADICTION, ENTAILMENT, NEUTRAL, Pair, balance
from training.pairs.tables import fill, sections, words

MARKS = {"E": ENTAILMENT, "N": NEUTRAL, "C": CONTRADICTION}
CUES = re.compile("[不没]|并非|被|把|比|都|有人|有的|有些|是|在|的|只|一起|一样|先|喜欢")


def _person(rng: Random) -> str:
    listed = words("vocabulary")
    surname = rng.choice(listed["surname"])
    named = [
        surname + rng.choice(listed["given"]),
        rng.choice("小老") + surname,
        surname + rng.choice(["先生", "女士"]),
    ]
    return rng.choice([*named, *rng.sample(listed["role"], 4), rng.choice(listed["foreign"])])


def _slots(rng: Random) -> dict[str, str]:
    """Draw fillers; those of one sort share no character, so that they name different things."""
    listed = words("vocabulary")

    def distinct(options: list[str], count: int) -> list[str]:
        while True:
            drawn = rng.sample(options, count)
            letters = [letter for item in drawn for letter in set(item) - {":"}]
            if len(letters) == len(set(letters)):
                return drawn

    slots = {name: rng.choice(listed[name]) for name in ("post", "thing", "fake", "cause")}
    single = {"K": "relative", "t": "time", "m": "manner", "j": "adjective", "a": "attribute", "x": "transitive"}
    slots |= {slot: rng.choice(listed[name]) for slot, name in (single | {"y": "verb", "sym": "symmetric"}).items()}
    for names, name in (("RS", "role"), ("PQ", "place"), ("XY", "city"), ("LM", "liking")):
        slots.update(zip(names, distinct(listed[name], 2), strict=True))
    people = list(dict.fromkeys(_person(rng) for _ in range(20)))
    slots.update(zip("ABC", distinct([p for p in people if p not in (slots["R"], slots["S"])], 3), strict=True))
    for suffix, action in zip(("", "2"), distinct(listed["action"], 2), strict=True):
        slots["V" + suffix], slots["D" + suffix] = action.replace(":", ""), action.replace(":", "了")
    slots["U"], slots["W"] = (name + rng.choice(listed["given"]) for name in distinct(listed["surname"], 2))
    slots["r"], slots["o"] = rng.choice(listed["disposal"]).split(":")
    slots["hi"], slots["lo"] = rng.choice(listed["scale"]).split(":")
    return slots | {
        "G": rng.choice(["这些", "那些", "在场的", "这几位", "我们这里的"]) + slots["R"],
        "state": rng.choice("哭跑"),
        "not": "(没/没有)",
        "and": "(和/跟/与)",
        "yes": slots["A"] + slots["D"],
        "no": f"{slots['A']}(没/没有){slots['V']}",
    }


def _candidates(rng: Random, rounds: int) -> Iterator[Pair]:
    for kind, lines in sections("constructions"):
        block = {line[0]: line[2:].split(" | ") for line in lines}
        texts = block.pop("T")
        for mark, hypotheses in block.items():
            # Neutral has few constructions of its own, which must not drown among the merely unrelated hypotheses.
            weight = (8 if len(block) == 1 and len(texts) > 2 else 0.5 if len(texts) > 2 else 1) if mark == "N" else 1
            for _ in range(int(rounds * weight * len(texts) ** 0.5)):
                slots = _slots(rng)
                text, hypothesis = (fill(rng, rng.choice(options), slots) for options in (texts, hypotheses))
                yield Pair(text if text.endswith("？") else text + "。", hypothesis + "。", MARKS[mark], kind)


def _cue(pair: Pair) -> Hashable:
    return frozenset(CUES.findall(pair.hypothesis)), len(pair.hypothesis) > 11


def generate(rng: Random, size: int) -> list[Pair]:
    """Return at most `size` pairs from the constructions in `data/constructions.txt`."""
    return balance(rng, _candidates(rng, max(1, size // 120)), size, _cue)
