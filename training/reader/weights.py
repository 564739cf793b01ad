"""The reader's weights: where it starts from, and the file that the library loads."""

from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save_file
from transformers import AutoModelForSequenceClassification

from training.adapter.__main__ import CHECKSUM, MODEL, REVISION
from training.adapter.lora import rounded
from training.reader.network import DENSE, PROJECTIONS, Reader

PAIR_ADAPTER = Path("crates/weights/adapter.safetensors")
READER = Path("crates/weights/reader.safetensors")
HEADS = ("word_hidden", "word_classes", "pointer_query", "pointer_key")


def adapted_base() -> Any:
    """The encoder as `judge` runs it, with the adapter for pairs merged in."""
    model = AutoModelForSequenceClassification.from_pretrained(MODEL, revision=REVISION, dtype=torch.float32)
    tensors = load_file(PAIR_ADAPTER)
    for name in (name.removesuffix(".lora_A") for name in tensors if name.endswith(".lora_A")):
        down, up = (
            tensors[f"{name}.{p}"] * tensors[f"{name}.{p}.scale"].float()[:, None] for p in ("lora_A", "lora_B")
        )
        model.get_parameter(f"{name}.weight").data += up @ down
    return model.eval()


def save(reader: Reader, path: Path, base: str = CHECKSUM) -> None:
    """`base` is the SHA-256 of the weights that it belongs to."""
    weights = {name: weight.detach().cpu() for name, weight in reader.named_parameters()}
    tensors = {f"{head}.{part}": weights[f"{head}.{part}"].half() for head in HEADS for part in ("weight", "bias")}
    adapted = {"pooler": "pooler.dense"}
    for layer in range(len(reader.layers)):
        tensors |= rounded(f"{layer}.signs", weights[f"layers.{layer}.signs"])
        for index, name in enumerate(PROJECTIONS + DENSE):
            adapted[f"layers.{layer}.dense.{index}"] = f"deberta.encoder.layer.{layer}.{name}"
    for ours, theirs in adapted.items():
        for part in ("lora_A", "lora_B"):
            tensors |= rounded(f"{theirs}.{part}", weights[f"{ours}.{part}"])
    save_file(tensors, path, metadata={"base": base})
