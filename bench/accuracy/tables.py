"""Each table of docs/results.md, as rows of cells under a header."""

import subprocess
from collections.abc import Callable
from pathlib import Path

from bench import inputs
from bench.accuracy.answers import answers, baselines, citecheck, tuning
from bench.accuracy.faults import faults
from bench.accuracy.scorer import MODELS, WORK, Record, Scorer, Table, corpus, write_rows
from training.events import joined

DOCUMENTS = Path("data/corpus/dev/documents.jsonl")
VALUE_PHENOMENA = ("number", "unit", "range", "time", "place", "binding")
DEV_SETS = ("corpus", "CFEVER", "OCNLI")
REGRESSION_SETS = ("numerical", "hans", "reported", "traps", "paper")


def accuracies(scorer: Scorer, names: tuple[str, ...]) -> Table:
    table: Table = [["set", "pairs", *MODELS]]
    for name in names:
        scores = [scorer.score(scorer.sets[name], model) for model in MODELS]
        table.append([name, scores[0]["count"], *(one["accuracy"] for one in scores)])
    return table


def pairs(scorer: Scorer) -> Table:
    return accuracies(scorer, DEV_SETS)


def regression(scorer: Scorer) -> Table:
    return accuracies(scorer, REGRESSION_SETS)


def peer(scorer: Scorer) -> Table:
    from bench.peer import LABELS, Peer  # It needs OpenVINO, which the other tables do not.

    model = Peer()

    def accuracy(name: str) -> float:
        rows = [row for row in inputs.json_lines(scorer.sets[name][0]) if row["label"] != "-"]
        texts = [(row.get("text") or row["sentence1"], row.get("hypothesis") or row["sentence2"]) for row in rows]
        guesses = [LABELS[index] for index in model.logits(texts).argmax(1)]
        if rows[0]["label"] in ("Y", "N"):
            guesses = ["Y" if guess == "entailment" else "N" for guess in guesses]
        return float(sum(guess == row["label"] for guess, row in zip(guesses, rows)) / len(rows))

    return [["", *DEV_SETS[1:]], ["peer", *map(accuracy, DEV_SETS[1:])]]


def calibration(scorer: Scorer) -> Table:
    rows: Table = [[m, *(scorer.score(scorer.sets[name], m)["calibration_error"] for name in DEV_SETS)] for m in MODELS]
    return [["model", *DEV_SETS], *rows]


def rules(scorer: Scorer) -> Table:
    def precision(scores: Record) -> float:
        forcing = [rule for rule in scores["rules"].values() if rule["contradictions"]]
        return float(
            sum(r["precision"] * r["contradictions"] for r in forcing) / sum(r["contradictions"] for r in forcing)
        )

    def caught(scores: Record) -> float:
        lines = [scores["phenomena"][name] for name in VALUE_PHENOMENA]
        return float(sum(line["caught_by_rules"] for line in lines) / sum(line["contradictions"] for line in lines))

    def turned(label: str) -> Callable[[Record], float]:
        return lambda scores: float(scores["contradicted_by_rules"][label] / scores["classes"][label]["support"])

    def false_alarms(scores: Record) -> int:
        return sum(
            count for label, count in scores["contradicted_by_rules"].items() if label not in ("C", "contradiction")
        )

    measures: list[tuple[str, str, Callable[[Record], float]]] = [
        ("precision of a rule's contradictions", "corpus", precision),
        ("precision of a rule's contradictions", "CFEVER", precision),
        ("conflicts of value that a rule catches", "corpus", caught),
        ("entailed pairs that a rule contradicts", "CFEVER", turned("Y")),
        ("entailed pairs that a rule contradicts", "OCNLI", turned("entailment")),
        ("neutral pairs that a rule contradicts", "OCNLI", turned("neutral")),
        ("false contradictions from a rule", "traps", false_alarms),
    ]
    rows: Table = [
        [what, name, *(of(scorer.score(scorer.sets[name], m)) for m in MODELS)] for what, name, of in measures
    ]
    return [["measure", "set", *MODELS], *rows]


def mended(scorer: Scorer) -> Table:
    runs = [[scorer.score(scorer.sets[name], model)["rules"] for model in MODELS] for name in DEV_SETS]

    def cell(rule: str, run: list[Record]) -> str:
        return "; ".join(f"+{one[rule]['mended']} −{one[rule]['broke']}" if rule in one else "·" for one in run)

    names = sorted({rule for run in runs for one in run for rule in one})
    rows: Table = [[rule, *(cell(rule, run) for run in runs)] for rule in names]
    return [["rule", *DEV_SETS], *rows]


def documents(scorer: Scorer) -> Table:
    padded = write_rows("joined.jsonl", inputs.joined_documents(scorer.public, 100_000))
    runs = [scorer.score([DOCUMENTS]), scorer.score([padded]), scorer.score([DOCUMENTS], "fast")]
    measures = {
        "claims right": "accuracy",
        "faulty claims passed as supported": "passed_as_supported",
        "supported claims called contradicted": "false_contradictions",
        "contradictions caught": "contradictions_caught",
        "first evidence overlaps the marked evidence": "first_evidence_overlaps",
    }
    rows: Table = [[what, *(run[key] for run in runs)] for what, key in measures.items()]
    return [["measure", "accurate", "accurate, 100,000 characters", "fast"], *rows]


def diff(scorer: Scorer) -> Table:
    versions, old, new = inputs.planted_versions(scorer.public), WORK / "old.txt", WORK / "new.txt"
    old.write_text(versions.old)
    new.write_text(versions.new)

    def planted(change: Record) -> set[int]:
        sides = [(side, change[name]["text"]) for side, name in enumerate(("old", "new")) if change[name]]
        return {i for i, texts in enumerate(versions.changes) if any(text in texts[side] for side, text in sides)}

    table: Table = [["model", "planted changes found", "reported changes that are planted"]]
    for model in MODELS:
        changes = scorer.run("diff", old, new, "--model", model, "--fail-on", "none", "--format", "jsonl")
        hits = [planted(change) for change in changes if change.get("change", "reworded") != "reworded"]
        table.append([model, len(set().union(*hits)) / len(versions.changes), sum(map(bool, hits)) / len(hits)])
    return table


def amendments(scorer: Scorer) -> Table:
    """No model decides whether a change is of substance, so one is enough."""
    old, new = WORK / "amended-old.txt", WORK / "amended-new.txt"
    raised: dict[bool, list[bool]] = {True: [], False: []}
    for row in inputs.json_lines(scorer.public / "versions/amendments-dev.jsonl"):
        old.write_text(row["old"])
        new.write_text(row["new"])
        command: list[str | Path] = [scorer.command, "diff", old, new, "--model", "fast"]
        raised[row["substance"]].append(subprocess.run(command, stdout=subprocess.DEVNULL).returncode == 1)
    return [
        ["measure", "sentences", "share"],
        ["changes of substance that give status 1", len(raised[True]), sum(raised[True]) / len(raised[True])],
        ["mere rewordings that give status 0", len(raised[False]), 1 - sum(raised[False]) / len(raised[False])],
    ]


def events(scorer: Scorer) -> Table:
    sets = {"corpus": corpus("dev"), "Wikipedia": [joined(scorer.public, "dev")]}
    measures = {
        "predicate F1": "predicates",
        "predicate F1, exact span": "exact_predicates",
        "argument F1": "arguments",
    }
    table: Table = [["measure", "set", "score"]]
    for what, key in measures.items():
        table += [
            [what, name, scorer.score(files, "fast", "--task", "events")[key]["f1"]] for name, files in sets.items()
        ]
    [trees] = scorer.public.glob("treebanks/*gsdsimp*test.conllu")
    return [*table, ["UAS, gold words", "GSDSimp test", scorer.score([trees], "fast")["uas"]]]


def recipes(scorer: Scorer) -> Table:
    table: Table = [["recipe", "corpus", "CFEVER"]]
    lexicons = ("--lexicons", scorer.public / "lexicons")

    def row(name: str, model: str | Path, *options: str | Path) -> None:
        table.append([name, *(scorer.score(scorer.sets[s], model, *options)["accuracy"] for s in DEV_SETS[:2])])

    for recipe in ("length", "overlap", "wust", "wust-sls", "wust-es"):
        model = WORK / f"{recipe}.model"
        train: list[str | Path] = [
            "train",
            "--recipe",
            recipe,
            *lexicons,
            "--output",
            model,
            "--input",
            *corpus("train"),
        ]
        subprocess.run([scorer.command, *train], stdout=subprocess.DEVNULL, check=True)
        if recipe == "wust-es":
            row("wust-es without its rules", model, *lexicons, "--rules", "none")
        row(recipe, model, *lexicons)
    row("fast without its rules", "fast", "--rules", "none")
    row("fast", "fast")
    return table


def stages(scorer: Scorer) -> Table:
    variants = {
        "accurate": [],
        "without the rules": ["--rules", "none"],
        "without respelling": ["--without", "respelling"],
        "without the adapter": ["--without", "adapter"],
    }
    rows: Table = [
        [name, *(scorer.score(scorer.sets[s], "accurate", *options)["accuracy"] for s in DEV_SETS)]
        for name, options in variants.items()
    ]
    return [["", *DEV_SETS], *rows]


def quantisation(scorer: Scorer) -> Table:
    table: Table = [["set", "pairs", "same label in int8 and f32"]]
    for name in ("CFEVER", "OCNLI"):
        sample = write_rows(f"{name}-sample.jsonl", inputs.json_lines(scorer.sets[name][0])[::5])
        int8, f32 = (
            scorer.run("judge", "--labels", "three", "--precision", p, "--input", sample) for p in ("int8", "f32")
        )
        table.append([name, len(int8), sum(a["label"] == b["label"] for a, b in zip(int8, f32)) / len(int8)])
    return table


TABLES = {
    table.__name__: table
    for table in (
        pairs,
        regression,
        calibration,
        rules,
        mended,
        citecheck,
        answers,
        tuning,
        baselines,
        faults,
        documents,
        diff,
        amendments,
        events,
        stages,
        recipes,
        quantisation,
        peer,
    )
}
