"""Rebuilds crates/weights/adapter.safetensors. It takes a few minutes on a GPU."""

import argparse
import random
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from training import public as public_data
from training.adapter import lora
from training.adapter.examples import UNLABELLED, Example, gather
from training.cache import cached

MODEL = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"
REVISION = "8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c"
CHECKSUM = "65af59b1ff4450b09ecbf13ca35c840dbf038b26ff8e10e5ea89ca724828ed1e"
TOKENS = 5000  # In a batch.
# The share of each source that an epoch sees; of any other, all.
SHARES = {"documents": 2.0, "claims": 1.5, "wikipedia": 0.6, "values": 0.6, "grammar": 0.6, "slots": 0.7}
# On everyday inference the base model, which learned from people, is a second opinion on our model-written labels.
EVERYDAY = ("telephone", "talk", "fiction", "press", "government")
# A bare word-start mark says nothing at the edge of a text, and is a fifteenth of a short pair's tokens.
EDGE_TOKENS = ["▁"]
# Trained at full strength and shipped at less, it keeps more of what the base model learned from people.
STRENGTH = 0.8
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


@dataclass
class Item:
    ids: list[int]
    target: Tensor


def trimmed(item: Item, spare: list[int]) -> Item:
    ids, special = item.ids, (item.ids[0], item.ids[-1])
    kept = [id for i, id in enumerate(ids) if not (id in spare and (ids[i - 1] in special or ids[i + 1] in special))]
    return Item(kept, item.target)


def batches(items: list[Item]) -> list[list[Item]]:
    found: list[list[Item]] = [[]]
    for item in sorted(items, key=lambda item: len(item.ids) * random.uniform(0.85, 1.15)):
        if len(found[-1]) * len(item.ids) > TOKENS:
            found.append([])
        found[-1].append(item)
    return found


def logits(model: nn.Module, batch: list[Item]) -> Tensor:
    width = max(len(item.ids) for item in batch)
    ids = torch.tensor([item.ids + [0] * (width - len(item.ids)) for item in batch], device=DEVICE)
    with torch.autocast(DEVICE, torch.bfloat16):
        found: Tensor = model(input_ids=ids, attention_mask=(ids > 0).long()).logits
    return found.float()


@torch.no_grad()
def predict(model: nn.Module, tokenizer: Any, examples: list[Example], spare: list[int]) -> list[Item]:
    encoded = tokenizer([e.text for e in examples], [e.hypothesis for e in examples], truncation=True, max_length=512)
    items = [trimmed(Item(ids, torch.empty(0)), spare) for ids in encoded["input_ids"]]
    for batch in batches(items):
        for item, probabilities in zip(batch, logits(model, batch).softmax(-1).cpu()):
            item.target = probabilities
    return items


def report(model: nn.Module, tokenizer: Any, data: dict[str, list[Example]], spare: list[int]) -> str:
    """The encoder's accuracy by itself, one direction at a time. `yunhan eval` gives the published figures."""
    figures = []
    for name, examples in ((name, examples) for name, examples in data.items() if name.startswith("dev")):
        guesses = [int(item.target.argmax()) for item in predict(model, tokenizer, examples, spare)]
        right = sum(guess == e.label or (e.label == 3 and guess > 0) for guess, e in zip(guesses, examples))
        figures.append(f"{name[4:]} {right / len(examples):.3f}")
    return "  ".join(figures)


def train(model: nn.Module, sources: dict[str, list[Item]], epochs: int, rate: float) -> None:
    def epoch() -> list[list[Item]]:
        drawn = [
            random.sample(items * 2, int(len(items) * SHARES[n])) if n in SHARES else items
            for n, items in sources.items()
        ]
        found = batches([item for items in drawn for item in items])
        return random.sample(found, len(found))

    steps = [batch for _ in range(epochs) for batch in epoch()]
    weights = [weight for weight in model.parameters() if weight.requires_grad]
    optimiser = torch.optim.AdamW(weights, rate, weight_decay=0.05, fused=True)
    model.train()
    for step, batch in enumerate(steps):
        optimiser.param_groups[0]["lr"] = rate * min((step + 1) / 60, 1 - step / len(steps))
        targets = torch.stack([item.target for item in batch]).to(DEVICE)
        # Summed, so that a pair counts the same in a batch of short ones as in one of long ones.
        torch.autograd.backward(nn.functional.cross_entropy(logits(model, batch), targets, reduction="sum") / 100)
        nn.utils.clip_grad_norm_(weights, 2.0)
        optimiser.step()
        optimiser.zero_grad()
    model.eval()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    public_data.add_option(parser)
    parser.add_argument("--model", default=MODEL)
    parser.add_argument("--output", type=Path, default=Path("crates/weights/adapter.safetensors"))
    parser.add_argument("--epochs", type=int, default=2)
    parser.add_argument("--rate", type=float, default=8e-4)
    parser.add_argument("--deference", type=float, default=0.3, help="the base model's share of an everyday label")
    parser.add_argument("--without", nargs="*", default=[], help="sources to leave out")
    args = parser.parse_args()
    data = cached("examples", args.public, lambda: gather(args.public))
    random.seed(0)
    torch.manual_seed(0)
    torch.set_float32_matmul_precision("high")
    tokenizer = AutoTokenizer.from_pretrained(args.model, revision=REVISION)
    model = AutoModelForSequenceClassification.from_pretrained(args.model, revision=REVISION, dtype=torch.float32)
    model.to(DEVICE).eval()
    sources, spare = {}, [tokenizer.get_vocab()[token] for token in EDGE_TOKENS]
    for name in (name for name in data if not name.startswith("dev") and name not in args.without):
        sources[name] = [trimmed(item, spare) for item in predict(model, tokenizer, data[name], [])]
        deference = args.deference if name in EVERYDAY else 0.0
        for item, example in zip(sources[name], data[name]):
            if example.label != UNLABELLED:
                item.target = deference * item.target + (1 - deference) * (0.94 * torch.eye(3)[example.label] + 0.02)
    layers = lora.adapt(model, rank=16)
    train(model.to(DEVICE), sources, args.epochs, args.rate)
    for strength in (1.0, 0.65, STRENGTH):
        for layer in layers.values():
            layer.strength = strength
        print(args.output.name, f"at {strength}:", report(model, tokenizer, data, spare), flush=True)
    lora.save(layers, CHECKSUM, spare, args.output)


if __name__ == "__main__":
    main()
