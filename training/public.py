"""The folder of public data. docs/model-card.md says what each file is and where it comes from."""

import argparse
import hashlib
import re
from pathlib import Path

MODEL_CARD = Path(__file__).resolve().parent.parent / "docs/model-card.md"
HASH_DIGITS = 12


def add_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--public", type=Path, default=Path("../shared/public"), help="the folder of public data")


def file(public: Path, name: str) -> Path:
    """The file `name`. If it is missing, the program ends by saying where it comes from."""
    if not (public / name).is_file():
        [row] = [line for line in MODEL_CARD.read_text(encoding="utf-8").splitlines() if f"`{name}`" in line]
        _, origin, form, _ = (cell.strip() for cell in row.strip("|").split(" | "))
        raise SystemExit(f"{public / name} is missing. It comes from {origin}. Its form: {form}.")
    return public / name


def lines(public: Path, name: str) -> list[str]:
    return [line for line in file(public, name).read_text(encoding="utf-8").split("\n") if line]


def digest(text: str) -> str:
    """What the repository calls a public text, which it may not hold."""
    return hashlib.sha256(text.encode()).hexdigest()[:HASH_DIGITS]


def excerpt(reference: str, by_digest: dict[str, str]) -> str:
    """The text that `digest:start-end` names, in code points."""
    name, start, end = re.split("[:-]", reference)
    return by_digest[name][int(start) : int(end)]
