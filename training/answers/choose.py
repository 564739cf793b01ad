"""Chooses the public source sets of data/answers/sources.tsv, roughly as a retriever would return them."""

import argparse
import random
import re
from collections.abc import Iterator
from itertools import pairwise

from training import public as public_data
from training.answers.public import SETS, texts
from training.public import digest
from training.scored import Scored

SET_COUNTS = {"web": 150, "statute": 80, "abstract": 50, "meeting": 50, "wiki": 90}
SHORTEST, LONGEST = 60, 480  # Characters in a chunk.
MEETING_CHUNK, MEETING_OVERLAP = 380, 30  # A splitter that counts characters cuts sentences in two.
RIVALS = 400  # How many texts are searched for a set's other chunks.


def reference(text: str, start: int = 0, length: int = LONGEST) -> str:
    return f"{digest(text)}:{start}-{min(len(text), start + length)}"


def likeness(first: str, second: str) -> float:
    ours, theirs = set(pairwise(first[:LONGEST])), set(pairwise(second[:LONGEST]))
    return len(ours & theirs) / len(ours | theirs)


def similar(pool: list[str], chooser: random.Random) -> Iterator[list[str]]:
    """A text with the one or two that are most like it. No text is used twice."""
    chooser.shuffle(pool)
    while pool:
        first = pool.pop()
        others = sorted(pool[:RIVALS], key=lambda text: -likeness(first, text))[: chooser.choice((1, 2, 2))]
        pool = [text for text in pool if text not in others]
        yield [reference(text) for text in chooser.sample([first, *others], len(others) + 1)]


def neighbours(pool: list[str], chooser: random.Random) -> Iterator[list[str]]:
    """Four articles in a row, where they have figures or exceptions to get wrong."""
    runs = [pool[at : at + 4] for at in range(0, len(pool) - 4, 4)]
    for run in chooser.sample(runs, len(runs)):
        if len(re.findall("[十百千万一二三五六][日年元倍]|个月|除外|但是", "".join(run))) >= 3:
            yield [reference(text) for text in chooser.sample(run, len(run))]


def windows(pool: list[str], chooser: random.Random) -> Iterator[list[str]]:
    step = MEETING_CHUNK - MEETING_OVERLAP
    for text in chooser.sample(pool, len(pool)):
        if len(text) > 3 * step + MEETING_OVERLAP:
            start = chooser.randrange(len(text) - 3 * step - MEETING_OVERLAP)
            yield [reference(text, start + step * n, MEETING_CHUNK) for n in range(3)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    public_data.add_option(parser)
    public = parser.parse_args().public
    scored, chooser = Scored(public), random.Random(0)
    lines = []
    for kind, count in SET_COUNTS.items():
        pool = [text for text in dict.fromkeys(texts(public)[kind]) if len(text) >= SHORTEST and text not in scored]
        sets = {"statute": neighbours, "meeting": windows}.get(kind, similar)(pool, chooser)
        lines += ["\t".join([f"{kind}-{number:03}", *chunks]) for number, chunks in zip(range(1, count + 1), sets)]
    SETS.write_text("".join(line + "\n" for line in lines))


if __name__ == "__main__":
    main()
