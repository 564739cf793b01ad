"""The table of docs/results.md on inputs that the first release got wrong."""

import subprocess
from itertools import accumulate
from pathlib import Path

from bench import inputs
from bench.accuracy.scorer import MODELS, WORK, Record, Scorer, Table, write_rows

WORST_FIRST = ("contradicted", "unsupported", "supported", "no_claim")
EITHER = {"bad": ("contradicted", "unsupported"), "not_entailment": ("contradiction", "neutral")}


def is_right(found: str, expected: str) -> bool:
    return found in EITHER.get(expected, (expected,))


def has_its_verdicts(row: Record, check: Record) -> bool:
    def verdict(start: int, end: int) -> str:
        found = [claim["verdict"] for claim in check["claims"] if claim["start"] < end and start < claim["end"]]
        return str(min(found, key=WORST_FIRST.index, default="no_claim"))

    ends = accumulate(len(claim["text"]) for claim in row["claims"])
    return all(is_right(verdict(end - len(c["text"]), end), c["verdict"]) for c, end in zip(row["claims"], ends))


def checks(scorer: Scorer, folder: Path, model: str) -> list[tuple[Record, Record]]:
    rows = [row | {"answer": inputs.answer(row)} for row in inputs.json_lines(folder / "check.jsonl")]
    typed, options = (
        [row for row in rows if "source" in row],
        ("--model", model, "--fail-on", "none", "--format", "jsonl"),
    )
    found = list(zip(typed, scorer.run("check", "--input", write_rows("faults.jsonl", typed), *options), strict=True))
    for row in (row for row in rows if "source_file" in row):
        (answer := WORK / f"{row['id']}.md").write_text(row["answer"])
        asked = ("--question", row["question"]) if "question" in row else ()
        [check] = scorer.run("check", "--source", folder / row["source_file"], "--answer", answer, *asked, *options)
        found.append((row, check))
    return found


def is_raised(scorer: Scorer, folder: Path, row: Record) -> bool:
    files = []
    for side in "old", "new":
        files.append(WORK / f"{side}.md" if side in row else folder / row[f"{side}_file"])
        if side in row:
            files[-1].write_text(row[side])
    return subprocess.run([scorer.command, "diff", "--model", "fast", *files], capture_output=True).returncode == 1


def faults(scorer: Scorer) -> Table:
    folder = scorer.public.parent / "faults"

    def pairs(model: str) -> list[bool]:
        rows = scorer.run("judge", "--model", model, "--labels", "three", "--input", folder / "pairs.jsonl")
        return [is_right(row["label"], row["input_label"]) for row in rows]

    # No model decides whether a change is of substance.
    diffs = [is_raised(scorer, folder, row) == row["substance"] for row in inputs.json_lines(folder / "diff.jsonl")]
    results = {
        "pairs": [pairs(model) for model in MODELS],
        "answers": [[has_its_verdicts(*each) for each in checks(scorer, folder, model)] for model in MODELS],
        "versions": [diffs for _ in MODELS],
    }
    rows: Table = [[name, len(runs[0]), *(sum(run) / len(run) for run in runs)] for name, runs in results.items()]
    return [["known faults", "cases", *MODELS], *rows]
