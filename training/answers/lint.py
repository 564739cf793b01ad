"""Checks files of data/answers, and counts what they hold."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from training import public as public_data
from training.answers.notation import Answer, read
from training.answers.public import source_sets

# A public text may not be committed, so an answer repeats no more of one than a long name or phrase.
LONGEST_QUOTATION = 24


def quotations(answer: Answer) -> Iterator[str]:
    source = "\n".join(answer.source)
    for text in (answer.question, *(claim.text for claim in answer.claims), *(e.claim.text for e in answer.edits)):
        runs = (text[at : at + LONGEST_QUOTATION + 1] for at in range(len(text) - LONGEST_QUOTATION))
        if run := next((run for run in runs if run in source), None):
            yield run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    public_data.add_option(parser)
    args = parser.parse_args()
    sets = source_sets(args.public)
    answers, problems = [], []
    for path in args.files:
        try:
            answers += read(path, sets)
        except ValueError as error:
            problems.append(str(error))
    for answer in answers:
        if answer.id.rsplit("-", 1)[0] in sets:
            problems += [f"{answer.id}: reword this quotation: {run}" for run in dict.fromkeys(quotations(answer))]
    problems += [f"{name} stands twice" for name, count in Counter(a.id for a in answers).items() if count > 1]
    claims = [claim for answer in answers for claim in (*answer.claims, *(edit.claim for edit in answer.edits))]
    kinds = Counter(f"{claim.verdict[0]} {claim.kind}" for claim in claims)
    print(f"{len(answers)} answers, {len(claims)} claims:", ", ".join(f"{k} {n}" for k, n in sorted(kinds.items())))
    sys.exit("\n".join(problems) or None)


if __name__ == "__main__":
    main()
