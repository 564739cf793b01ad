"""Rebuilds crates/yunhan/resources/sureness.tsv: how sure it is that two differing values are of the same thing.

A pair is labelled a contradiction or not as a whole, so its surest conflict of values stands for it.
"""

import argparse
from dataclasses import asdict
from pathlib import Path

import torch
from torch import Tensor, nn

from training import public as public_data
from training.library import inputs
from training.mixture import mixture

HIDDEN, MEMBERS = 16, 3
LEAST_OUTPUT = 0.005  # A hidden unit with less say than this is left out.
HEADER = "# The network of conflict/sureness.rs, with a column for each hidden unit. training/slots.py writes it."
# Generated pairs are plentiful and easy; written ones hold the traps.
WEIGHTS = {"wikipedia": 0.25, "values": 0.4, "grammar": 0.3, "slots": 0.7}


def fit(signs: Tensor, owners: Tensor, labels: Tensor, weights: Tensor) -> nn.Sequential:
    network = nn.Sequential(
        nn.Dropout(0.03), nn.Linear(signs.shape[1], HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, 1, bias=False)
    )
    optimiser = torch.optim.Adam(network.parameters(), 0.02, weight_decay=4e-4)
    for step in range(400):
        optimiser.param_groups[0]["lr"] = 0.02 * (1 - step / 400)
        surest = torch.zeros(len(labels)).scatter_reduce(0, owners, network(signs)[:, 0], "amax", include_self=False)
        torch.autograd.backward(
            nn.functional.binary_cross_entropy_with_logits(surest, labels, weights / weights.mean())
        )
        optimiser.step()
        optimiser.zero_grad()
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    public_data.add_option(parser)
    parser.add_argument("--output", type=Path, default=Path("crates/yunhan/resources/sureness.tsv"))
    args = parser.parse_args()
    pairs = [(name, pair) for name, pairs in mixture(args.public).items() for pair in pairs]
    found = [(*pair, signs) for pair, signs in zip(pairs, inputs("conflicts", (asdict(p) for _, p in pairs))) if signs]
    names = [name for name, _ in found[0][2][0]]
    signs = torch.tensor([[value for _, value in conflict] for _, _, conflicts in found for conflict in conflicts])
    owners = torch.tensor([index for index, (_, _, conflicts) in enumerate(found) for _ in conflicts])
    labels = torch.tensor([float(pair.label in ("C", "contradiction")) for _, pair, _ in found])
    weights = torch.tensor([WEIGHTS.get(name, 1.0) for name, _, _ in found])
    torch.manual_seed(0)
    kept = []
    for _ in range(MEMBERS):
        hidden, bias, output = fit(signs, owners, labels, weights).parameters()
        units = torch.cat([output.T / MEMBERS, bias[:, None], hidden], 1).detach()
        kept += [unit.tolist() for unit in units if abs(unit[0]) > LEAST_OUTPUT]
    rows = zip(["output", "bias", *names], zip(*kept), strict=True)
    lines = [f"{name}\t{' '.join(f'{weight:.3f}' for weight in row)}" for name, row in rows]
    args.output.write_text("\n".join([HEADER, *lines]) + "\n")


if __name__ == "__main__":
    main()
