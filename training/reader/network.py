"""DeBERTa, run so that a passage reads only itself, and a claim reads itself and any passages.

So a source is encoded once however many claims are read against it. crates/encoder runs the same network.
"""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers.models.deberta_v2.modeling_deberta_v2 import make_log_bucket_position

from training.reader.batch import FLOAT, Layout, Pack

# Every token of a passage stands this far before every token of a claim, so their order and length do not matter.
DISTANCE = 24
# But the token that is classified stands before the passages, as it does before a text.
FIRST_DISTANCE = -12
MOST_SIGNS = 32
WORD_HIDDEN, WORD_CLASSES, POINTER_WIDTH = 128, 4, 64
DENSE = ("attention.output.dense", "intermediate.dense", "output.dense")
PROJECTIONS = tuple(f"attention.self.{name}_proj" for name in ("query", "key", "value"))


class Adapted(nn.Module):
    """A frozen dense layer, with a low-rank change that is learned."""

    def __init__(self, base: nn.Linear, rank: int) -> None:
        super().__init__()
        self.weight = nn.Buffer(base.weight.detach().to(FLOAT), persistent=False)
        self.bias = nn.Buffer(base.bias.detach().to(FLOAT), persistent=False)
        self.lora_A = nn.Parameter(torch.randn(rank, base.in_features) / base.in_features**0.5)
        self.lora_B = nn.Parameter(torch.zeros(base.out_features, rank))

    def forward(self, rows: Tensor) -> Tensor:
        narrow = functional.linear(rows, self.lora_A.to(FLOAT))
        return functional.linear(rows, self.weight, self.bias).addmm_(narrow, self.lora_B.to(FLOAT).T)


def by_distance(scores: Tensor) -> Tensor:
    """From a score for each token and each distance, farthest first, to one for each pair of tokens."""
    length = scores.shape[-2]
    flat = scores.flatten(-2)[..., length - 1 : length - 1 + length * (2 * length - 2)]
    square: Tensor = flat.unflatten(-1, (length, 2 * length - 2))[..., :length]
    return square


@dataclass
class Heads:
    """Each is heads × tokens × size."""

    query: Tensor
    key: Tensor
    value: Tensor

    def part(self, start: int, count: int) -> "Heads":
        return Heads(*(rows.narrow(1, start, count) for rows in (self.query, self.key, self.value)))


def own_scores(tokens: Heads, positions: Heads, layout: Layout) -> Tensor:
    """`positions` has a row for each distance from the most negative up."""
    query, key = layout.padded(tokens.query), layout.padded(tokens.key)
    near = positions.part(positions.key.shape[1] // 2 + 1 - layout.longest, 2 * layout.longest - 1)
    shape = (layout.count, layout.longest)
    to_position = (query.flatten(1, 2) @ near.key.flip(1).mT).unflatten(1, shape)
    from_position = (key.flatten(1, 2) @ near.query.mT).unflatten(1, shape)
    return query @ key.mT + by_distance(to_position) + by_distance(from_position).mT + layout.padding


class Layer(nn.Module):
    def __init__(self, base: nn.Module, heads: int, rank: int) -> None:
        super().__init__()
        self.heads = heads
        self.dense = nn.ModuleList(Adapted(base.get_submodule(name), rank) for name in PROJECTIONS + DENSE)  # type: ignore[arg-type]
        self.norms = nn.ModuleList(base.get_submodule(f"{name}.LayerNorm") for name in ("attention.output", "output"))
        self.signs = nn.Parameter(torch.zeros(MOST_SIGNS, base.get_parameter("output.dense.bias").numel()))

    def project(self, rows: Tensor, has_values: bool = True) -> Heads:
        """Positions have no values, and get their keys in that place."""
        projections = self.dense[: 3 if has_values else 2]
        query, *others = (dense(rows).unflatten(1, (self.heads, -1)).transpose(0, 1) for dense in projections)
        return Heads(query * (3 * query.shape[2]) ** -0.5, others[0], others[-1])

    def finish(self, rows: Tensor, attended: Tensor) -> Tensor:
        rows = self.norms[0](rows + self.dense[3](attended.transpose(0, 1).flatten(1)))
        finished: Tensor = self.norms[1](rows + self.dense[5](functional.gelu(self.dense[4](rows))))
        return finished


@dataclass
class Reading:
    logits: Tensor
    """Claims × 3."""
    words: Tensor
    """The claims' tokens × `WORD_CLASSES`."""
    pointers: Tensor
    """The claims' tokens × the passages' tokens."""
    passages: Layout
    claims: Layout


class Reader(nn.Module):
    def __init__(self, base: Any, rank: int) -> None:
        super().__init__()
        base.requires_grad_(False)
        self.config, encoder = base.config, base.deberta.encoder
        width = self.config.hidden_size
        self.embeddings = base.deberta.embeddings
        self.positions = nn.Buffer(encoder.get_rel_embedding().detach().to(FLOAT), persistent=False)
        self.layers = nn.ModuleList(Layer(layer, self.config.num_attention_heads, rank) for layer in encoder.layer)
        for layer in self.layers:
            layer.norms.to(FLOAT)
        self.pooler, self.classifier = Adapted(base.pooler.dense, rank), base.classifier
        self.word_hidden, self.word_classes = nn.Linear(width, WORD_HIDDEN), nn.Linear(WORD_HIDDEN, WORD_CLASSES)
        self.pointer_query, self.pointer_key = nn.Linear(width, POINTER_WIDTH), nn.Linear(width, POINTER_WIDTH)

    def distances(self, reach: int) -> Tensor:
        span, distances = self.config.position_buckets, torch.arange(1 - reach, reach, device=self.positions.device)
        buckets = make_log_bucket_position(distances, span, self.config.max_position_embeddings).long()
        return self.positions[(buckets + span).clamp(0, 2 * span - 1)]

    def forward(self, pack: Pack) -> Reading:
        device = str(self.positions.device)
        passages = Layout([len(ids) for ids in pack.passages], device)
        claims = Layout([len(query.ids) for query in pack.queries], device)
        ids = [id for ids in (*pack.passages, *(query.ids for query in pack.queries)) for id in ids]
        rows = self.embeddings.LayerNorm(self.embeddings.word_embeddings(torch.tensor(ids, device=device))).to(FLOAT)
        bits = torch.tensor([0] * passages.tokens + [bits for query in pack.queries for bits in query.signs])
        signs = ((bits[:, None] >> torch.arange(MOST_SIGNS)) & 1).to(rows)
        seen = torch.full((claims.count, passages.count), -torch.inf, dtype=rows.dtype)
        for index, query in enumerate(pack.queries):
            seen[index, query.passages] = 0
        hidden = seen.to(device)[claims.sequence][:, passages.sequence]
        # A claim has special tokens of its own.
        hidden[:, torch.cat([passages.starts, passages.starts - 1])] = -torch.inf
        distances = torch.full((claims.tokens,), DISTANCE, device=device).index_fill(0, claims.starts, FIRST_DISTANCE)
        reach = max(passages.longest, claims.longest, DISTANCE + 1)
        table = self.distances(reach)
        for index, layer in enumerate(self.layers):
            assert isinstance(layer, Layer)
            rows = rows.addmm(signs, layer.signs.to(FLOAT))
            tokens, positions = layer.project(rows), layer.project(table, has_values=False)
            theirs, ours = tokens.part(0, passages.tokens), tokens.part(passages.tokens, claims.tokens)
            far_query, far_key = (
                part.index_select(1, distances + reach - 1) for part in (positions.query, positions.key)
            )
            to_position = (ours.query * far_key).sum(2, keepdim=True)
            across = torch.baddbmm(hidden + to_position, ours.query + far_query, theirs.key.mT)
            shares = torch.cat([claims.unpadded(own_scores(ours, positions, claims)), across], 2).softmax(2)
            own, others = shares.split([claims.longest, passages.tokens], 2)
            attended = claims.unpadded(claims.padded(own) @ claims.padded(ours.value)) + others @ theirs.value
            if index + 1 < len(self.layers):
                within = own_scores(theirs, positions, passages).softmax(3) @ passages.padded(theirs.value)
                rows = layer.finish(rows, torch.cat([passages.unpadded(within), attended], 1))
            else:
                # Nothing reads what the last layer would make of the passages.
                keys = self.pointer_key(rows[: passages.tokens].float())
                rows = layer.finish(rows[passages.tokens :], attended)
        logits = self.classifier(functional.gelu(self.pooler(rows[claims.starts])).float())
        words = self.word_classes(functional.gelu(self.word_hidden(rows.float())))
        pointers = self.pointer_query(rows.float()) @ keys.T / POINTER_WIDTH**0.5 + hidden
        return Reading(logits, words, pointers, passages, claims)
