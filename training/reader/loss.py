"""What the reader is asked to get right: each claim, each word, and where in the passages a word is answered."""

import torch
from torch import Tensor
from torch.nn import functional

from training.reader.batch import ASIDE, CONTRADICTED, NOT_GIVEN, SUPPORTED, UNLABELLED, Pack, Query
from training.reader.network import Reading

# Beside a claim's own verdict, which counts for one.
FROM_WORDS, EACH_WORD, POINTER = 0.7, 0.7, 0.15
SMOOTHING = 0.02


def from_words(words: Tensor) -> Tensor:
    """A claim's logits by its words alone: one faulty word is enough."""
    sound = words[:, [SUPPORTED, ASIDE]].logsumexp(1, keepdim=True)
    return functional.pad((words[:, [NOT_GIVEN, CONTRADICTED]] - sound).logsumexp(0), (1, 0))


def verdict_loss(logits: Tensor, query: Query) -> Tensor:
    if query.is_coarse:
        return -logits.log_softmax(0)[[NOT_GIVEN, CONTRADICTED]].logsumexp(0)
    # What claims nothing has no fault either.
    target = torch.tensor(query.verdict or [1.0, 0.0, 0.0], device=logits.device)
    return functional.cross_entropy(logits, target, label_smoothing=SMOOTHING)


def words_loss(words: Tensor, labels: list[int]) -> Tensor:
    """Each class that the claim has counts alike, so that one faulty word weighs as much as the sound rest."""
    weights = [0.0 if label == UNLABELLED else 1 / labels.count(label) for label in labels]
    each = functional.cross_entropy(words, torch.tensor(labels, device=words.device), reduction="none")
    return each @ torch.tensor(weights, device=words.device)


def pointer_loss(pointers: Tensor, query: Query, starts: list[int]) -> Tensor:
    wrong = torch.full((len(query.counterparts), pointers.shape[1]), -torch.inf)
    for row, targets in enumerate(query.counterparts.values()):
        for passage, start, end in targets:
            wrong[row, starts[passage] + start : starts[passage] + end] = 0
    return -(pointers[list(query.counterparts)].log_softmax(1) + wrong.to(pointers)).logsumexp(1).mean()


def loss(reading: Reading, pack: Pack) -> Tensor:
    """Summed over the claims, so that each counts the same in a pack of few as in one of many."""
    lengths, starts = [len(query.ids) for query in pack.queries], reading.passages.starts.tolist()
    losses = []
    parts = zip(
        pack.queries, reading.logits, reading.words.split(lengths), reading.pointers.split(lengths), strict=True
    )
    for query, logits, words, pointers in parts:
        total = verdict_loss(logits, query) + FROM_WORDS * verdict_loss(from_words(words[query.own]), query)
        if query.words:
            total = total + EACH_WORD * words_loss(words, query.words)
        if query.counterparts:
            total = total + POINTER * pointer_loss(pointers, query, starts)
        losses.append(query.weight * total)
    return torch.stack(losses).sum()
