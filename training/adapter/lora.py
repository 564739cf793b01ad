"""Low-rank changes to a model's dense layers."""

from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor, nn


class Adapted(nn.Module):
    def __init__(self, base: nn.Linear, rank: int) -> None:
        super().__init__()
        self.base, self.strength = base, 1.0
        self.lora_A = nn.Parameter(torch.randn(rank, base.in_features) / base.in_features**0.5)
        self.lora_B = nn.Parameter(torch.zeros(base.out_features, rank))

    def forward(self, x: Tensor) -> Tensor:
        return nn.functional.linear(
            x, self.base.weight.addmm(self.lora_B, self.lora_A, alpha=self.strength), self.base.bias
        )


def adapt(model: nn.Module, rank: int) -> dict[str, Adapted]:
    """Freezes `model`, and adapts every dense layer but the classifier."""
    model.requires_grad_(False)
    layers = {n: Adapted(m, rank) for n, m in model.named_modules() if isinstance(m, nn.Linear) and n != "classifier"}
    for name, layer in layers.items():
        model.set_submodule(name, layer)
    return layers


def rounded(name: str, matrix: Tensor) -> dict[str, Tensor]:
    """`matrix` in int8, with a step for each row."""
    steps = (matrix.detach().abs().amax(1, keepdim=True) / 127).clamp(min=1e-7).bfloat16()
    values = (matrix.detach() / steps).round().clamp(-127, 127).to(torch.int8)
    return {name: values.cpu(), f"{name}.scale": steps.flatten().cpu()}


def unrounded(tensors: dict[str, Tensor], name: str) -> Tensor:
    return tensors[name] * tensors[f"{name}.scale"].float()[:, None]


def save(layers: dict[str, Adapted], base: str, edge_tokens: list[int], path: Path) -> None:
    """`base` is the SHA-256 of the weights that the adapter belongs to."""
    tensors = {"edge_tokens": torch.tensor(edge_tokens, dtype=torch.float32)}
    for name, layer in layers.items():
        for part, matrix in (("lora_A", layer.lora_A), ("lora_B", layer.lora_B * layer.strength)):
            tensors |= rounded(f"{name}.{part}", matrix)
    save_file(tensors, path, metadata={"base": base})
