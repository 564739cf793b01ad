"""Runs the command on the scored sets."""

import json
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Record = dict[str, Any]
Table = list[list[str | float]]
MODELS = ("accurate", "fast")
WORK = Path("build/accuracy")


def corpus(part: str) -> list[Path]:
    return sorted(Path("data/corpus", part).glob("*.tsv"))


def write_rows(name: str, rows: list[Record]) -> Path:
    (WORK / name).write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows))
    return WORK / name


@dataclass
class Scorer:
    command: Path
    public: Path
    known: dict[tuple[str | Path, ...], list[Record]] = field(default_factory=dict)

    @property
    def sets(self) -> dict[str, list[Path]]:
        nli, cases = self.public / "nli", self.public.parent / "cases"
        return {
            "corpus": corpus("dev"),
            **{name: [nli / f"{name.lower()}-dev.jsonl"] for name in ("CFEVER", "OCNLI", "numerical", "hans")},
            **{name: [cases / f"{name}.jsonl"] for name in ("reported", "traps", "paper")},
        }

    def run(self, *arguments: str | Path) -> list[Record]:
        """The records that the command prints. Tables that need the same run share it."""
        if arguments not in self.known:
            output = subprocess.run([self.command, *arguments], stdout=subprocess.PIPE, check=True).stdout
            self.known[arguments] = [json.loads(line) for line in output.splitlines()]
        return self.known[arguments]

    def score(self, files: list[Path], model: str | Path = "accurate", *options: str | Path) -> Record:
        [scores] = self.run("eval", "--model", model, *options, "--format", "jsonl", "--input", *files)
        if scores.get("failed"):
            raise RuntimeError(f"{scores['failed']} rows of {files[0]} could not be judged")
        return scores
