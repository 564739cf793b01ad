"""Small word and character vectors, reduced from BERT's."""

import torch
from torch import Tensor, nn

from training.tagger.batches import Batch


def reduce(vectors: Tensor, size: int) -> Tensor:
    """The leading principal components, whitened so that no few of them decide a cosine."""
    centred = vectors - vectors.mean(0)
    values, axes = torch.linalg.eigh(centred.T @ centred / len(centred))
    reduced: Tensor = centred @ axes[:, -size:] / values[-size:].sqrt()
    reduced[0] = 0
    return reduced * 0.5


@torch.no_grad()
def in_context(bert: nn.Module, batches: list[Batch], words: int) -> Tensor:
    """Each word's mean state in BERT's lower and middle layers, over all its occurrences."""
    device = batches[0].ids.device
    sums, counts = torch.zeros(words, 768, device=device), torch.zeros(words, device=device)
    for batch in batches:
        with torch.autocast(device.type, torch.bfloat16):
            layers = bert(input_ids=batch.pieces, attention_mask=batch.pieces > 0, output_hidden_states=True)
        running = torch.stack(layers.hidden_states[2:9]).float().mean(0).cumsum(1)
        first, last = batch.edges[..., :1], batch.edges[..., 1:]
        states = (running.take_along_dim(last, 1) - running.take_along_dim((first - 1).clamp(min=0), 1)) / (
            last - first + 1
        )
        ids = batch.ids[..., 0][batch.mask]
        sums.index_add_(0, ids, states[batch.mask])
        counts += torch.bincount(ids, minlength=words)
    return sums / counts.clamp(min=1)[:, None]
