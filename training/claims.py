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
        "without the paper's groups and the alignment": f"words,pair,{OWN}",
        "all": f"words,pair,{OWN},{PAPER},alignment",
        "the encoder's outputs alone": "words,pair",
    },
    "fast": {
        "all": f"{OWN},{PAPER},alignment",
        "without the paper's groups and the alignment": OWN,
        "coverage alone": "coverage",
    },
}
# How many times each of CiteCheck's statements counts, as the written claims far outnumber them.
REPEATS = {"accurate": 8, "fast": 12}
# The same for the documents. Their faults copy the source, so they keep overlap from standing for support.
DOCUMENT_REPEATS = {"accurate": 5, "fast": 1}
# The share of true claims that may be flagged. At so few, `fast` would catch little.
MOST_FLAGGED = {"accurate": 0.08, "fast": 1.0}
PARTS = {"accurate": ["tune"], "fast": ["train", "tune"]}


def answers(public: Path, part: str, scored: Scored, model: str) -> list[labelled.Answer]:
    written = [version for versions in labelled.written(public, part, scored) for version in versions]
    statements = [replace(statement, question="") for statement in labelled.citecheck(public, part, scored)]
    documents = list(labelled.documents(part, scored))
    return [*written, *statements * REPEATS[model], *documents * DOCUMENT_REPEATS[model]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    public_data.add_option(parser)
    parser.add_argument("--models", nargs="+", choices=CHOICES, default=list(CHOICES))
    args = parser.parse_args()
    scored = Scored(args.public)
    for model in args.models:
        rows = (answer.row() for part in PARTS[model] for answer in answers(args.public, part, scored, model))
        output, choices = f"crates/yunhan/resources/{model}.claims", CHOICES[model]
        found = example("fit_claims", model, output, str(MOST_FLAGGED[model]), *choices.values(), rows=rows)
        for name, figures in zip(choices, found, strict=True):
            print(f"| {model} | {name} | {' | '.join(f'{share:.3f}' for share in figures.values())} |")


if __name__ == "__main__":
    main()
