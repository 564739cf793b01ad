"""The second stage's data: labelled answers, as the tokens and signs that `check` itself builds."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from typing import Any

from training.answers import labelled, rivals, variants
from training.answers.labelled import BAD, Answer, Claim
from training.library import inputs
from training.reader.batch import ASIDE, CONTRADICTED, NOT_GIVEN, SUPPORTED, UNLABELLED, Pack, Query, joined
from training.reader.train import PACKS_PER_STEP
from training.scored import Scored

CLASSES = {"supported": SUPPORTED, "unsupported": NOT_GIVEN, "contradicted": CONTRADICTED, BAD: CONTRADICTED}
TOKENS = range(1100, 2400)  # In a pack.
# The shares of true claims that are also shown without their evidence, and after a faulty neighbour.
WITHOUT_EVIDENCE, AFTER_FAULT = 0.2, 0.08
# What a statement that people labelled counts for, and one that a program made.
BY_PEOPLE, BY_PROGRAM = 2.5, 0.7
# Statements that people labelled are few, and so are replayed this many times as often as the rest.
PEOPLE_REPLAYED = 2.5
# CiteCheck's statements were labelled alone, but users give the question.
WITH_QUESTION = 0.35
Stretch = tuple[int, int, int]


def word_labels(claim: Claim) -> list[int]:
    """A class for each character."""
    is_known = claim.verdict in ("supported", "no_claim") or claim.faults
    labels = [ASIDE if claim.verdict == "no_claim" else SUPPORTED if is_known else UNLABELLED] * len(claim.text)
    for spans, label in ((claim.asides, ASIDE), (claim.faults, CLASSES.get(claim.verdict, ASIDE))):
        for start, end in spans:
            labels[start:end] = [label] * (end - start)
    return labels


def counterparts(query: Query, claim: Claim, answer: Answer, passages: dict[int, Any]) -> dict[int, list[Stretch]]:
    """A copied word answers to its copy, a wrong one to what it replaced, and any other to the deciding chunks."""
    deciding = {number: p for number, p in passages.items() if p["source"] in claim.chunks or not claim.chunks}
    anywhere = [(number, 1, len(p["ids"]) - 1) for number, p in deciding.items()] if claim.chunks else []
    by_pair, by_id = defaultdict(list), defaultdict(list)
    replaced: list[Stretch] = []
    for number, passage in deciding.items():
        ids, text = passage["ids"], answer.source[passage["source"]]
        places = [match.span() for match in re.finditer(re.escape(claim.replaced), text)] if claim.replaced else []
        for at in range(1, len(ids) - 1):
            stretch, (start, end) = (number, at, at + 1), passage["places"][at]
            for key in ((ids[at - 1], ids[at], None), (None, ids[at], ids[at + 1])):
                by_pair[key].append(stretch)
            by_id[ids[at]].append(stretch)
            if any(start < last and first < end for first, last in places):
                replaced.append(stretch)
    found = {}
    for at, label in enumerate(query.words):
        if label == CONTRADICTED:
            found[at] = replaced or anywhere
        elif label == SUPPORTED:
            before, own, after = query.ids[at - 1 : at + 2]
            found[at] = (
                by_pair[before, own, None] + by_pair[None, own, after] or (by_id[own] if anywhere else []) or anywhere
            )
    return {at: stretches for at, stretches in found.items() if stretches}


def queries(answer: Answer, seen: Any, numbers: list[int], weight: float) -> Iterator[Query]:
    """`seen` is what the library gives the reader for `answer`, and `numbers` where its passages are in their pack."""
    ends = list(accumulate(len(claim.text) for claim in answer.claims))
    labels = [label for claim in answer.claims for label in word_labels(claim)]

    def overlaps(at: int, sentence: Any) -> bool:
        return bool(
            sentence["span"]["start"] < ends[at] and ends[at] - len(answer.claims[at].text) < sentence["span"]["end"]
        )

    for sentence in seen["claims"]:
        start, end = sentence["span"]["start"], sentence["span"]["end"]
        within = [at for at in range(len(ends)) if overlaps(at, sentence)]
        if not sentence["own"] or not within or (answer.taught and not answer.taught & set(within)):
            continue
        # A sentence may hold several labelled claims, and has the verdict of the worst.
        at = max(within, key=lambda at: CLASSES.get(answer.claims[at].verdict, -1))
        claim, words = answer.claims[at], [UNLABELLED] * len(sentence["ids"])
        for position, (first, last) in sentence["own"]:
            if start <= first < last <= end:
                faults = [label for label in labels[first:last] if label in (NOT_GIVEN, CONTRADICTED)]
                words[position] = (faults or labels[first:last])[0]
        verdict = CLASSES.get(claim.verdict, SUPPORTED)
        if claim.faults and verdict not in words:
            # The fault is in another sentence of the claim, or in words that the reader is not shown.
            if sum(overlaps(at, other) for other in seen["claims"]) == 1:
                continue
            verdict = SUPPORTED
        elif verdict != SUPPORTED and not claim.faults and sum(overlaps(at, other) for other in seen["claims"]) > 1:
            continue
        passages = {
            number: p for number, p in zip(numbers, seen["passages"], strict=True) if p["window"] in sentence["windows"]
        }
        own = {position for position, _ in sentence["own"]}
        query = Query(sentence["ids"], sentence["signs"], [at in own for at in range(len(words))], list(passages))
        query.verdict, query.weight = [float(verdict == other) for other in range(3)], weight
        query.is_coarse, query.words = claim.verdict == BAD and verdict != SUPPORTED, words
        query.counterparts = counterparts(query, claim, answer, passages)
        if passages:
            yield query


def split(passages: list[list[int]], found: list[Query]) -> list[Pack]:
    """Packs of no more than `TOKENS`, which repeat the passages if they must."""
    room = max(TOKENS.start, TOKENS.stop - sum(map(len, passages)))
    count = -(-sum(len(query.ids) for query in found) // room)
    return [
        Pack(passages, found[len(found) * part // count : len(found) * (part + 1) // count]) for part in range(count)
    ]


def packed(groups: list[list[tuple[Answer, float]]], chooser: random.Random) -> list[Pack]:
    """The answers of a group share their sources, and so their pack."""
    rows = ({"source": a.source, "answer": a.text, "question": a.question} for group in groups for a, _ in group)
    seen = iter(inputs("reader", rows))
    small: list[Pack] = []
    for group in groups:
        numbered: dict[tuple[int, ...], int] = {}
        found: list[Query] = []
        for (answer, weight), one in zip(group, seen, strict=False):
            numbers = [numbered.setdefault(tuple(passage["ids"]), len(numbered)) for passage in one["passages"]]
            found += queries(answer, one, numbers, weight)
        small += split([list(ids) for ids in numbered], found)
    chooser.shuffle(small)
    packs = [Pack([], [])]
    for pack in sorted(small, key=lambda pack: len(pack) >= TOKENS.start):
        if len(packs[-1]) >= TOKENS.start or len(pack) >= TOKENS.start:
            packs.append(Pack([], []))
        packs[-1] = joined([packs[-1], pack])
    # The packs of a step take as long as the largest, so they are of one size.
    packs = sorted((pack for pack in packs if pack.queries), key=lambda pack: len(pack) * chooser.uniform(0.95, 1.05))
    steps = [packs[at : at + PACKS_PER_STEP] for at in range(len(packs) % PACKS_PER_STEP, len(packs), PACKS_PER_STEP)]
    return [pack for step in chooser.sample(steps, len(steps)) for pack in step]


def with_variants(versions: list[Answer], chooser: random.Random) -> Iterator[tuple[Answer, float]]:
    for version in versions:
        # A fault in a lead-in is not charged to its items, nor any fault to the sentence after it.
        for at in list(version.taught):
            if version.claims[at].text.rstrip().endswith("：") or chooser.random() < AFTER_FAULT:
                version = replace(version, taught={at, at + 1})
        yield version, 1.0
    for at in range(len(versions[0].claims)):
        if chooser.random() < WITHOUT_EVIDENCE and (bare := variants.without_evidence(versions[0], at, chooser)):
            yield bare, BY_PROGRAM
        if faulty := rivals.misplaced(versions[0], at, chooser):
            yield faulty, BY_PROGRAM


def epoch(public: Path, number: int, new: tuple[str, ...] = (), replay: float = 1.0) -> list[Pack]:
    """Every written answer and every statement of CiteCheck, half of the documents, and variants of its own.

    Of the sources whose answers' ids begin with nothing in `new`, only the share `replay` is taken.
    """
    chooser, scored = random.Random(number), Scored(public)
    written, statements = labelled.written(public, "train", scored), list(labelled.citecheck(public, "train", scored))
    share = {tuple(first.source): 1.0 if first.id.startswith(new) else replay for first, *_ in written}
    share |= {tuple(statement.source): PEOPLE_REPLAYED * replay for statement in statements}
    taken = {source for source in share if chooser.random() < share[source]}
    written = [versions for versions in written if tuple(versions[0].source) in taken]
    statements = [statement for statement in statements if tuple(statement.source) in taken]
    by_source: dict[tuple[str, ...], list[tuple[Answer, float]]] = defaultdict(list)
    for versions in written:
        by_source[tuple(versions[0].source)] += with_variants(versions, chooser)
    for statement in statements:
        question = statement.question if chooser.random() < WITH_QUESTION else ""
        by_source[tuple(statement.source)].append((replace(statement, question=question), BY_PEOPLE))
    firsts = [group[0][0] for group in by_source.values()]
    corrupter = variants.Corrupter([*firsts, *statements], chooser)
    for first in firsts:
        by_source[tuple(first.source)] += ((made, BY_PROGRAM) for made in corrupter.copies(first, 1))
    for statement in (statement for statement in statements if statement.claims[0].verdict == "supported"):
        for _ in range(2):
            by_source[tuple(statement.source)] += (
                (made, BY_PROGRAM) for made in corrupter.faulty(statement.text, statement)
            )
    documents = [[(document, 1.0)] for document in labelled.documents("train", scored)][number % 2 :: 2]
    documents = [document for document in documents if chooser.random() < replay]
    return packed([*by_source.values(), *documents], chooser)


def tuning(public: Path) -> list[Pack]:
    """Some answers that are never trained on, to follow training by."""
    written = labelled.written(public, "tune", Scored(public))[::8]
    return packed([[(version, 1.0) for version in versions] for versions in written], random.Random(0))
