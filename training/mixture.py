"""Every labelled pair that the shipped models may learn from, by source, without any text that is scored."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import pairwise
from operator import itemgetter
from pathlib import Path

from training import blocks
from training.blocks import Pair
from training.cache import cached
from training.library import yunhan

VERDICTS = {"supported": "entailment", "contradicted": "contradiction", "unsupported": "neutral"}


def rows(path: Path) -> Iterator[Pair]:
    for row in map(json.loads, path.read_text().splitlines()):
        yield Pair(row.get("text") or row["sentence1"], row.get("hypothesis") or row["sentence2"], row["label"])


def claims(path: Path) -> Iterator[Pair]:
    """Each claim with the evidence that `check` finds for it, unless that misses the evidence that decides it."""
    documents = [json.loads(line) for line in path.read_text().splitlines()]
    answers = ({"source": d["source"], "answer": "".join(claim["text"] for claim in d["claims"])} for d in documents)
    checks = yunhan("check", "--model", "fast", "--fail-on", "none", "--input", "-", rows=answers).splitlines()
    for document, check in zip(documents, map(json.loads, checks), strict=True):
        labelled = {claim["text"]: claim for claim in document["claims"] if claim["verdict"] in VERDICTS}
        for found in check["claims"]:
            text = "".join(passage["text"] for passage in sorted(found["evidence"], key=itemgetter("start")))
            if text and (claim := labelled.get(found["text"])):
                marked = [set(pairwise(evidence)) for evidence in claim["evidence"] if "|" not in evidence]
                if all(len(pairs & set(pairwise(text))) >= 0.7 * len(pairs) for pairs in marked):
                    yield Pair(text, claim["text"], VERDICTS[claim["verdict"]])


def generated(public: Path) -> dict[str, list[Pair]]:
    """What each generator of training/pairs makes."""

    def generate() -> dict[str, list[Pair]]:
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run([sys.executable, "-m", "training.pairs", "--public", public, "--output", folder], check=True)
            return {path.stem: list(rows(path)) for path in sorted(Path(folder).glob("*.jsonl"))}

    return cached("pairs", public, generate)


def mixture(public: Path) -> dict[str, list[Pair]]:
    from training.scored import Scored

    sources = {path.stem: blocks.pairs(path) for path in sorted(Path("data/pairs").glob("*.tsv"))}
    sources["corpus"] = blocks.pairs(Path("data/corpus/train"))
    sources |= generated(public)
    sources["documents"] = [pair for path in sorted(Path("data/documents").glob("train*")) for pair in claims(path)]
    scored = Scored(public)
    return {
        name: [pair for pair in pairs if pair.text not in scored and pair.hypothesis not in scored]
        for name, pairs in sources.items()
    }
