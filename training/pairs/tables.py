"""Read the word lists and templates in `data/`, and fill templates."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from random import Random


@cache
def sections(name: str) -> tuple[tuple[str, tuple[str, ...]], ...]:
    """Return the lines under each `[heading]` of a data file, without comments and blank lines."""
    found: list[tuple[str, list[str]]] = []
    for line in (Path(__file__).parent / "data" / f"{name}.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            found.append((line.strip("[]"), []))
        elif line and not line.startswith("#"):
            found[-1][1].append(line)
    return tuple((heading, tuple(lines)) for heading, lines in found)


@cache
def words(name: str) -> dict[str, list[str]]:
    """Return the space-separated entries under each heading of a data file."""
    return {heading: " ".join(lines).split() for heading, lines in sections(name)}


def fill(rng: Random, template: str, slots: Mapping[str, str]) -> str:
    """Fill each `{slot}`, then pick one wording of each `(a/b)`."""
    text, count = template.format_map(slots), 1
    while count:
        text, count = re.subn(r"\(([^()]*)\)", lambda match: rng.choice(match[1].split("/")), text)
    return text
