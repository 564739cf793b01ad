"""The tables of docs/results.md that score `check` on labelled answers."""

import random
from collections.abc import Callable
from functools import cache
from pathlib import Path

from bench import inputs
from bench.accuracy.scorer import MODELS, Record, Scorer, Table, write_rows
from training.answers import labelled, notation, variants
from training.answers.public import source_sets

FAULTS = ("contradicted", "unsupported", "bad")
HARD_KINDS = ("arithmetic", "applied", "english", "json", "reply", "table")
SAMPLE = 2  # One answer in so many of the tuning split is scored.
MEASURES = {
    "true claims flagged": "true_claims_flagged",
    "faulty claims caught": "faults_caught",
    "sentences with no claim flagged": "no_claim_flagged",
    "faulty claims taken for no claim": "faults_taken_for_no_claim",
    "`contradicted` that is a real fault": "contradicted_are_faults",
    "caught faults marked on their words": "marks_on_the_words",
    "wrong citations found": "wrong_citations_found",
    "right citations flagged": "right_citations_flagged",
}
OF_ANSWERS = {
    "faithful answers cleared": "cleared",
    "faulty answers stopped": "stopped",
    "the mean of those two": "mean",
    "AUC of `risk`": "risk_auc",
}


def dev(scorer: Scorer) -> Path:
    return scorer.public.parent / "answers/dev.jsonl"


def statements(public: Path, part: str) -> list[Record]:
    """CiteCheck's, each without its question."""
    return [row | {"question": None} for row in inputs.json_lines(public / f"answers/citecheck-{part}.jsonl")]


@cache
def tuning_rows(public: Path) -> Path:
    """Every version of each answer of the tuning split, and one with a wrong citation if it has any."""
    paths, chooser = sorted((labelled.ANSWERS / "tune").glob("*.txt")), random.Random(inputs.SEED)
    written = [labelled.versions(answer) for path in paths for answer in notation.read(path, source_sets(public))]
    versions = [
        version for each in written[::SAMPLE] for version in (*each, variants.miscited(each[0], chooser)) if version
    ]
    return write_rows("tuning.jsonl", [version.row() for version in versions])


def measured(runs: list[Record]) -> Table:
    rows: Table = [[what, *(run["answers"][key] for run in runs)] for what, key in OF_ANSWERS.items()]
    return [*rows, *([what, *(run[key] for run in runs)] for what, key in MEASURES.items())]


def citecheck(scorer: Scorer) -> Table:
    rows = write_rows("citecheck.jsonl", statements(scorer.public, "dev"))
    runs = [scorer.score([rows], model) for model in MODELS]
    right: list[str | float] = ["statements right", *(run["two_way_accuracy"] for run in runs)]
    return [["CiteCheck dev", *MODELS], right, ["bad statements passed", *(1 - run["faults_caught"] for run in runs)]]


def answers(scorer: Scorer) -> Table:
    return [["105 answers", *MODELS], *measured([scorer.score([dev(scorer)], model) for model in MODELS])]


def tuning(scorer: Scorer) -> Table:
    run = scorer.score([tuning_rows(scorer.public)])
    kinds: Table = [[f"true claims of the kind `{kind}` flagged", run["kinds"][kind]["flagged"]] for kind in HARD_KINDS]
    return [["tuning split", "accurate"], *measured([run]), *kinds]


def baselines(scorer: Scorer) -> Table:
    """Each claim's support is a number, and each set is given the threshold that is best for it."""
    from bench.peer import Peer, retrieve  # It needs OpenVINO, which the other tables do not.

    peer = Peer()

    def by_peer(source: str, claims: list[str]) -> list[float]:
        logits = peer.logits(retrieve(source, claims))
        return [float(row[0] - row[1:].max()) for row in logits]

    def by_overlap(source: str, claims: list[str]) -> list[float]:
        return [variants.covered(claim, source) for claim in claims]

    def best(rows: list[Record], support: Callable[[str, list[str]], list[float]]) -> float:
        """The mean of the faithful answers cleared and the faulty ones stopped. It is told what is no claim."""
        least: dict[bool, list[float]] = {True: [], False: []}
        for row in rows:
            claims = [claim for claim in row["claims"] if claim["verdict"] != "no_claim"]
            found = support("\n".join(inputs.chunks(row)), [claim["text"] for claim in claims]) if claims else [1e9]
            least[any(claim["verdict"] in FAULTS for claim in claims)].append(min(found))

        def mean(threshold: float) -> float:
            return sum(sum((x < threshold) == bad for x in xs) / len(xs) for bad, xs in least.items()) / 2

        return max(map(mean, least[False]))

    sets = statements(scorer.public, "dev"), inputs.json_lines(dev(scorer))
    ways = {"peer": by_peer, "shared pairs of characters": by_overlap}
    table: Table = [[name, *(best(rows, way) for rows in sets)] for name, way in ways.items()]
    return [["", "CiteCheck dev", "105 answers"], *table]
