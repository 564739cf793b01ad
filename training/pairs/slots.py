"""Minimal sets whose label turns on which measure, period, subject or bound a value belongs to."""

from random import Random

from training.pairs.grammar import MARKS
from training.pairs.pair import Pair
from training.pairs.tables import fill, sections, words


def _words(rng: Random) -> dict[str, str]:
    slots: dict[str, str] = {}
    for heading, options in words("slot-words").items():
        name, drawn = heading.rstrip("~"), rng.sample(options, 2)
        slots[name], slots[name + "2"] = drawn
        fields = drawn[0].split(":")
        if heading.endswith("~") and rng.random() < 0.5:
            middle = len(fields) // 2
            fields[middle - 1], fields[middle] = fields[middle], fields[middle - 1]
        slots |= {f"{name}_{index}": field for index, field in enumerate(fields)}
    listed, own = words("vocabulary"), words("slot-words")
    slots.update(zip("ABC", (name + rng.choice(listed["given"]) for name in rng.sample(listed["surname"], 3))))
    slots.update(zip("FGH", (name + rng.choice(own["trade"]) for name in rng.sample(own["brand"], 3))))
    slots.update(zip("XYZ", rng.sample(listed["city"], 3)))
    return slots


def _numbers(rng: Random) -> dict[str, str]:
    scale = rng.choice([1, 1, 5, 10])
    low, n, high = (scale * value for value in sorted(rng.sample(range(40, 80), 3)))
    m = rng.choice([low, high])
    p, q = rng.sample(range(3, 60), 2)
    i, j = rng.sample(range(1, 13), 2)
    k = rng.randint(3, 8)
    numbers = {"low": low, "n": n, "high": high, "m": m, "p": p, "q": q, "i": i, "j": j, "k": k}
    numbers |= {"times": n * k, "wrong": n * (k + rng.choice([-1, 1])), "less": k - 1, "more": k + 1}
    numbers |= {"total": n + m, "total3": n + m + p, "gap": abs(n - m)}
    year = rng.randint(1940, 1985)
    for prefix, span in (("y", range(year, year + 40, 3)), ("h", range(6, 23)), ("d", range(1, 29))):
        numbers |= {f"{prefix}{index}": value for index, value in enumerate(sorted(rng.sample(span, 5)))}
    return {name: str(value) for name, value in numbers.items()}


def generate(rng: Random, size: int) -> list[Pair]:
    """Return at most `size` pairs from `data/slots.txt`; each text has one hypothesis of each label."""
    blocks = sections("slots")
    sets: dict[str, list[Pair]] = {}
    for index in range(size):
        if len(sets) == size // len(MARKS):
            break
        kind, lines = blocks[index % len(blocks)]
        slots = _words(rng) | _numbers(rng)
        made = {line[0]: fill(rng, rng.choice(line[2:].split(" | ")), slots) + "。" for line in lines}
        text = made.pop("T")
        if text not in made.values():
            sets[text] = [Pair(text, hypothesis, MARKS[mark], kind) for mark, hypothesis in made.items()]
    pairs = [pair for group in sets.values() for pair in group]
    rng.shuffle(pairs)
    return pairs
