"""Rebuilds the classifiers of `check`, crates/yunhan/resources/*.claims, and prints their ablation.

`accurate`'s learns only from what its reader has not seen, so run this after training.reader. Each takes minutes.
"""

import argparse
from dataclasses import replace
from pathlib import Path

from training import public as public_data
from training.answers import labelled
from training.library import example
from training.scored import Scored

PAPER = "overlap,statistical,lexical,syntactic,event"
OWN = "coverage,figures,binding,rules,setting"
# The first choice of features is the one that is kept.
CHOICES = {
    "accurate": {
        "all": f"words,pair,{OWN},{PAPER},alignment",
        "without the paper's groups and the alignment": f"words,pair,{OWN}",
        "the encoder's outputs alone": "words,pair",
    },
    "fast": {
        "all": f"{OWN},{PAPER},alignment",
        "without the paper's groups and the alignment": OWN,
        "coverage alone": "coverage",
    },
}
# How many times each of CiteCheck's statements counts. `fast` learns from a hundred written claims for each of them.
REPEATS = {"accurate": 1, "fast": 12}
PARTS = {"accurate": ["tune"], "fast": ["train", "tune"]}


def answers(public: Path, part: str, scored: Scored, repeats: int) -> list[labelled.Answer]:
    written = [version for versions in labelled.written(public, part, scored) for version in versions]
    statements = [replace(statement, question="") for statement in labelled.citecheck(public, part, scored)]
    return [*written, *statements * repeats, *labelled.documents(part, scored)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    public_data.add_option(parser)
    parser.add_argument("--models", nargs="+", choices=CHOICES, default=list(CHOICES))
    args = parser.parse_args()
    scored = Scored(args.public)
    for model in args.models:
        rows = (answer.row() for part in PARTS[model] for answer in answers(args.public, part, scored, REPEATS[model]))
        output, choices = f"crates/yunhan/resources/{model}.claims", CHOICES[model]
        for name, figures in zip(
            choices, example("fit_claims", model, output, *choices.values(), rows=rows), strict=True
        ):
            print(f"| {model} | {name} | {' | '.join(f'{share:.3f}' for share in figures.values())} |")


if __name__ == "__main__":
    main()
