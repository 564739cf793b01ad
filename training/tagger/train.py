"""Fine-tunes the teacher on the labelled sentences, and distils it into the student."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import torch
from torch import Tensor
from torch.nn import functional

from training.tagger.batches import CONTINUES, IGNORED, NONE, Batch
from training.tagger.networks import Tagger

Item = TypeVar("Item")


@dataclass
class Lesson:
    """A batch with the teacher's distributions over every label."""

    batch: Batch
    arcs: Tensor
    relations: Tensor
    parts: Tensor
    predicates: Tensor
    roles: Tensor


def gold_loss(model: Tagger, batch: Batch) -> Tensor:
    states = model.states(batch)
    scores = (*model.tree(batch, states, batch.heads), model.part(states), model.roles(batch, states, batch.predicates))
    total = states.new_zeros(())
    for score, target, weight in zip(scores, (batch.heads, batch.relations, batch.parts, batch.roles), (1, 0.5, 2, 2)):
        loss = functional.cross_entropy(score.flatten(0, 1), target.flatten(), reduction="sum")
        total = total + weight * loss / (target != IGNORED).sum().clamp(min=1)
    return total


@torch.no_grad()
def teach(teacher: Tagger, batch: Batch) -> Lesson:
    states = teacher.states(batch)
    arcs, relations = teacher.tree(batch, states)
    parts = teacher.part(states).softmax(-1)
    predicates = ((parts[..., NONE] + parts[..., CONTINUES] < 0.6) & batch.mask).nonzero()
    roles = teacher.roles(batch, states, predicates)
    return Lesson(batch, arcs.softmax(-1), relations.softmax(-1), parts, predicates, roles.softmax(-1))


def lesson_loss(model: Tagger, lesson: Lesson) -> Tensor:
    def loss(scores: Tensor, target: Tensor, mask: Tensor) -> Tensor:
        return -((scores.log_softmax(-1) * target).sum(-1) * mask).sum() / mask.sum().clamp(min=1)

    batch, mask = lesson.batch, lesson.batch.mask
    states = model.states(batch)
    arcs, relations = model.tree(batch, states, lesson.arcs.argmax(-1))
    roles = model.roles(batch, states, lesson.predicates)
    syntax = loss(arcs, lesson.arcs, mask) + 0.3 * loss(relations, lesson.relations, mask)
    events = loss(model.part(states), lesson.parts, mask) + loss(roles, lesson.roles, mask[lesson.predicates[:, 0]])
    return syntax + 3 * events


def fit(model: Tagger, items: Sequence[Item], loss: Callable[[Tagger, Item], Tensor], epochs: int, rate: float) -> None:
    pretrained = [p for name, p in model.named_parameters() if name.startswith("bert.")]
    fresh = [p for name, p in model.named_parameters() if not name.startswith("bert.") and p.requires_grad]
    optimiser = torch.optim.AdamW([{"params": fresh}, {"params": pretrained}], weight_decay=0.02, fused=True)
    steps = epochs * len(items)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, [rate, 5e-5], total_steps=steps, pct_start=0.06, anneal_strategy="linear", cycle_momentum=False
    )
    model.train()
    for _ in range(epochs):
        for item in random.sample(items, len(items)):
            optimiser.zero_grad()
            torch.autograd.backward(loss(model, item))
            torch.nn.utils.clip_grad_norm_(fresh + pretrained, 2.0)
            optimiser.step()
            schedule.step()
    model.eval()


@torch.no_grad()
def report(model: Tagger, batch: Batch) -> str:
    """Word-level figures to watch training by. `yunhan eval` gives the published ones."""

    def f1(found: Tensor, gold: Tensor) -> float:
        found = found * (gold != IGNORED)
        return float(2 * ((found == gold) & (gold > 0)).sum() / ((found > 0).sum() + (gold > 0).sum()))

    states = model.states(batch)
    if not len(batch.predicates):
        return f"heads {float((model.tree(batch, states)[0].argmax(-1) == batch.heads)[batch.mask].float().mean()):.3f}"
    roles = model.roles(batch, states, batch.predicates).argmax(-1)
    return f"predicates {f1(model.part(states).argmax(-1), batch.parts):.3f} roles {f1(roles, batch.roles):.3f}"
