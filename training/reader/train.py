"""One stage of training, which goes on from its checkpoint if it has one."""

import os
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import torch
from torch import Tensor, nn

from training.reader.batch import Pack
from training.reader.loss import loss
from training.reader.network import Reader

PACKS_PER_STEP = 2
WARM_UP, CHECKPOINT_EVERY = 30, 50
# New weights have further to go than changes to old ones.
NEW_WEIGHTS, FASTER = ("signs", "word_", "pointer_"), 2.5
# About the claims of one step, so that clipping meets gradients of one size.
CLAIMS_PER_STEP, LARGEST_GRADIENT = 50, 2.0


def learned(reader: Reader) -> dict[str, Tensor]:
    return {name: weight for name, weight in reader.named_parameters() if weight.requires_grad}


def restore(reader: Reader, checkpoint: Path) -> None:
    reader.load_state_dict(torch.load(checkpoint, map_location="cpu")["weights"], strict=False)


def workers() -> ThreadPoolExecutor:
    """A pack for each thread is half as fast again as all threads on one pack."""
    count = min(PACKS_PER_STEP, os.cpu_count() or 1)
    torch.set_num_threads(max(1, (os.cpu_count() or 1) // count))
    return ThreadPoolExecutor(count)


def train(reader: Reader, packs: list[Pack], rate: float, checkpoint: Path, report: Callable[[], str]) -> None:
    """Goes once through `packs`, which must be the same each time that it goes on from `checkpoint`."""
    named = learned(reader)
    weights = list(named.values())
    new = [weight for name, weight in named.items() if any(part in name for part in NEW_WEIGHTS)]
    old = [weight for weight in weights if all(weight is not other for other in new)]
    optimiser = torch.optim.AdamW([{"params": old}, {"params": new}], betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    steps, first = len(packs) // PACKS_PER_STEP, 0
    if checkpoint.exists():
        restore(reader, checkpoint)
        saved = torch.load(checkpoint, map_location="cpu")
        optimiser.load_state_dict(saved["optimiser"])
        first = saved["steps"]

    def gradients(pack: Pack) -> tuple[float, tuple[Tensor, ...]]:
        total = loss(reader(pack), pack)
        return total.item(), torch.autograd.grad(total / CLAIMS_PER_STEP, weights, materialize_grads=True)

    pool, started, recent = workers(), time.monotonic(), []
    for step in range(first, steps):
        for group, factor in zip(optimiser.param_groups, (1.0, FASTER), strict=True):
            group["lr"] = factor * rate * min((step + 1) / WARM_UP, 1.0, 2 * (1 - step / steps))
        taken = packs[step * PACKS_PER_STEP :][:PACKS_PER_STEP]
        losses, parts = zip(*pool.map(gradients, taken), strict=True)
        for weight, *each in zip(weights, *parts, strict=True):
            weight.grad = sum(each[1:], each[0])
        nn.utils.clip_grad_norm_(weights, LARGEST_GRADIENT)
        optimiser.step()
        recent.append(sum(losses) / sum(len(pack.queries) for pack in taken))
        if (step + 1) % CHECKPOINT_EVERY == 0 or step + 1 == steps:
            checkpoint.parent.mkdir(parents=True, exist_ok=True)
            state = {"weights": named, "optimiser": optimiser.state_dict(), "steps": step + 1}
            torch.save(state, checkpoint.with_suffix(".partial"))
            checkpoint.with_suffix(".partial").rename(checkpoint)
            figures = report() if step + 1 == steps else ""
            minutes, mean = (time.monotonic() - started) / 60, sum(recent) / len(recent)
            print(f"{checkpoint.stem} {step + 1}/{steps}, {minutes:.0f} min, loss {mean:.3f} {figures}", flush=True)
            recent.clear()
