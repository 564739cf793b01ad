"""Rebuilds the accuracy tables of docs/results.md, or checks the command against them."""

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from bench.accuracy.scorer import WORK, Scorer, Table
from bench.accuracy.tables import LOWER_IS_BETTER, TABLES

PAGE = Path("docs/results.md")
TOLERANCE = 0.01
CHECKED = ("pairs", "regression", "citecheck", "answers", "faults", "documents", "diff", "amendments", "events")


def place(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?<=<!-- {name} -->\n)(\|.*\n)*")


def markdown(table: Table) -> str:
    header, *rows = [[f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row] for row in table]
    return "".join(f"| {' | '.join(row)} |\n" for row in [header, ["---"] * len(header), *rows])


def shortfalls(table: Table, published: str) -> Iterator[str]:
    for row, line in zip(table[1:], published.splitlines()[2:], strict=True):
        for column, cell, figure in zip(table[0], row, line.strip("|").split("|"), strict=True):
            if not isinstance(cell, float):
                continue
            gain = cell - float(figure)
            if (-gain if str(row[0]).endswith(LOWER_IS_BETTER) else gain) < -TOLERANCE:
                yield f"{row[0]}, {column}: {cell:.3f}, and {figure.strip()} is published"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=TABLES, default=list(TABLES))
    parser.add_argument("--check", action="store_true", help="write nothing; fail if a figure is a point worse")
    parser.add_argument("--command", type=Path, default=Path("target/release/yunhan"))
    parser.add_argument("--public", type=Path, default=Path("../shared/public"))
    args = parser.parse_args()
    WORK.mkdir(parents=True, exist_ok=True)
    scorer, faults = Scorer(args.command, args.public), list[str]()
    for name in CHECKED if args.check else args.only:
        table, page = TABLES[name](scorer), PAGE.read_text()
        print(markdown(table), flush=True)
        [published] = place(name).finditer(page)
        if args.check:
            faults += shortfalls(table, published[0])
        else:
            PAGE.write_text(page[: published.start()] + markdown(table) + page[published.end() :])
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
