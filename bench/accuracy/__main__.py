"""Rebuilds the accuracy tables of docs/results.md, or checks the command against them."""

import argparse
import re
import sys
import time
from pathlib import Path

from bench.accuracy.guard import instruction_set, shortfalls
from bench.accuracy.scorer import WORK, Scorer, Table
from bench.accuracy.tables import TABLES

PAGE = Path("docs/results.md")
CHECKED = ("pairs", "regression", "citecheck", "answers", "faults", "documents", "diff", "amendments", "events")


def place(name: str) -> re.Pattern[str]:
    """A table, after a comment that names it and the instruction set that it was measured on."""
    return re.compile(rf"<!-- {name}, (?P<measured_on>\w+) -->\n(?P<table>(\|.*\n)*)")


def markdown(table: Table) -> str:
    header, *rows = [[f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row] for row in table]
    return "".join(f"| {' | '.join(row)} |\n" for row in [header, ["---"] * len(header), *rows])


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
        started = time.monotonic()
        table, page = TABLES[name](scorer), PAGE.read_text()
        print(f"{name} ({time.monotonic() - started:.0f} s)\n{markdown(table)}", flush=True)
        [published] = place(name).finditer(page)
        if args.check:
            faults += shortfalls(table, published["table"], published["measured_on"])
        else:
            written = f"<!-- {name}, {instruction_set()} -->\n{markdown(table)}"
            PAGE.write_text(page[: published.start()] + written + page[published.end() :])
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
