"""Every labelled pair that the shipped models may learn from, by source, without any text that is scored."""

import json
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from training.library import inputs

GENERATED = Path("build/pairs")
INITIALS = {"e": "entailment", "n": "neutral", "c": "contradiction"}
VERDICTS = {"supported": "entailment", "contradicted": "contradiction", "unsupported": "neutral"}


@dataclass(frozen=True)
class Pair:
    text: str
    hypothesis: str
    label: str


def blocks(path: Path) -> Iterator[Pair]:
    text = ""
    for tag, *fields in (line.split("\t") for line in path.read_text().splitlines() if line):
        if tag == "T":
            text = fields[0]
        elif tag != "E":
            yield Pair(text, fields[min(1, len(fields) - 1)], INITIALS.get(tag, tag))


def rows(path: Path) -> Iterator[Pair]:
    for row in map(json.loads, path.read_text().splitlines()):
        yield Pair(row.get("text") or row["sentence1"], row.get("hypothesis") or row["sentence2"], row["label"])


def claims(path: Path) -> Iterator[Pair]:
    """Each claim with the evidence that `check` finds for it, unless that misses the evidence that decides it."""
    documents = [json.loads(line) for line in path.read_text().splitlines()]
    answers = ({"source": d["source"], "answer": "".join(claim["text"] for claim in d["claims"])} for d in documents)
    for document, sentences in zip(documents, inputs("claims", answers), strict=True):
        labelled = {claim["text"]: claim for claim in document["claims"] if claim["verdict"] in VERDICTS}
        for span, text, hypothesis in sentences:
            if text and (claim := labelled.get(span["text"])):
                marked = [set(pairwise(evidence)) for evidence in claim["evidence"] if "|" not in evidence]
                if all(len(pairs & set(pairwise(text))) >= 0.7 * len(pairs) for pairs in marked):
                    yield Pair(text, hypothesis, VERDICTS[claim["verdict"]])


def mixture(public: Path) -> dict[str, list[Pair]]:
    from training.scored import Scored

    if not GENERATED.exists():
        subprocess.run([sys.executable, "-m", "training.pairs", "--public", public, "--output", GENERATED], check=True)
    sources = {path.stem: list(blocks(path)) for path in sorted(Path("data/pairs").glob("*.tsv"))}
    sources["corpus"] = [pair for path in sorted(Path("data/corpus/train").glob("*.tsv")) for pair in blocks(path)]
    sources |= {path.stem: list(rows(path)) for path in sorted(GENERATED.glob("*.jsonl"))}
    sources["documents"] = [pair for path in sorted(Path("data/documents").glob("train*")) for pair in claims(path)]
    scored = Scored(public)
    return {
        name: [pair for pair in pairs if pair.text not in scored and pair.hypothesis not in scored]
        for name, pairs in sources.items()
    }
