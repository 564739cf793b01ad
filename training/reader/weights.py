"""The reader's weights: where it starts from, and the file that the library loads."""

from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save_file
from transformers import AutoModelForSequenceClassification

from training.adapter.__main__ import CHECKSUM, MODEL, REVISION
from training.adapter.lora import rounded, unrounded
from training.reader.network import DENSE, PROJECTIONS, Reader

PAIR_ADAPTER = Path("crates/weights/adapter.safetensors")
READER = Path("crates/weights/reader.safetensors")
HEADS = [
    f"{head}.{part}"
    for head in ("word_hidden", "word_classes", "pointer_query", "pointer_key")
    for part in ("weight", "bias")
]


def adapted_base() -> Any:
    """The encoder as `judge` runs it, with the adapter for pairs merged in."""
    model = AutoModelForSequenceClassification.from_pretrained(MODEL, revision=REVISION, dtype=torch.float32)
    tensors = load_file(PAIR_ADAPTER)
    for name in (name.removesuffix(".lora_A") for name in tensors if name.endswith(".lora_A")):
        down, up = (unrounded(tensors, f"{name}.{part}") for part in ("lora_A", "lora_B"))
        model.get_parameter(f"{name}.weight").data += up @ down
    return model.eval()


def matrix_names(reader: Reader) -> dict[str, str]:
    """The file's name for each of the reader's weights that it keeps in int8."""
    adapted, names = {"pooler": "pooler.dense"}, {}
    for layer in range(len(reader.layers)):
        names[f"layers.{layer}.signs"] = f"{layer}.signs"
        for index, name in enumerate(PROJECTIONS + DENSE):
            adapted[f"layers.{layer}.dense.{index}"] = f"deberta.encoder.layer.{layer}.{name}"
    parts = ("lora_A", "lora_B")
    return names | {f"{ours}.{part}": f"{theirs}.{part}" for ours, theirs in adapted.items() for part in parts}


def save(reader: Reader, path: Path, base: str = CHECKSUM) -> None:
    """`base` is the SHA-256 of the weights that it belongs to."""
    weights = {name: weight.detach().cpu() for name, weight in reader.named_parameters()}
    tensors = {name: weights[name].half() for name in HEADS}
    for ours, theirs in matrix_names(reader).items():
        tensors |= rounded(theirs, weights[ours])
    save_file(tensors, path, metadata={"base": base})


def load(reader: Reader, path: Path) -> None:
    tensors = load_file(path)
    matrices = {ours: unrounded(tensors, theirs) for ours, theirs in matrix_names(reader).items()}
    reader.load_state_dict(matrices | {name: tensors[name] for name in HEADS}, strict=False)
