"""What the reader is given in one step: passages, and the claims that are read against them."""

from dataclasses import dataclass, field

import torch
from torch import Tensor

# The head's classes. The first three are also those of a whole claim, in the encoder's own order.
SUPPORTED, NOT_GIVEN, CONTRADICTED, ASIDE = range(4)
UNLABELLED = -100
# The encoder's number type. A processor without bfloat16 instructions would emulate them, many times as slowly.
HAS_BFLOAT16 = torch.cuda.is_available() or torch.cpu.get_capabilities().get("avx512_bf16", False)
FLOAT = torch.bfloat16 if HAS_BFLOAT16 else torch.float32


@dataclass
class Query:
    """A claim after its context, as tokens."""

    ids: list[int]
    signs: list[int]
    """For each token, a bit for each thing that the pipeline knows of it."""
    own: list[bool]
    """Which tokens are the claim's own words."""
    passages: list[int]
    verdict: list[float] = field(default_factory=list)
    """The share of each verdict. Empty if it claims nothing."""
    is_coarse: bool = False
    """It is known to be at fault, but not in which way."""
    words: list[int] = field(default_factory=list)
    counterparts: dict[int, list[tuple[int, int, int]]] = field(default_factory=dict)
    """For some of its tokens, the stretches that they answer to: a passage, and a range of its tokens."""
    weight: float = 1.0


@dataclass
class Pack:
    passages: list[list[int]]
    queries: list[Query]

    def __len__(self) -> int:
        return sum(map(len, self.passages)) + sum(len(query.ids) for query in self.queries)


def joined(packs: list[Pack]) -> Pack:
    whole = Pack([], [])
    for pack in packs:
        shift = len(whole.passages)
        whole.passages += pack.passages
        for query in pack.queries:
            moved = Query(**vars(query))
            moved.passages = [passage + shift for passage in query.passages]
            moved.counterparts = {at: [(p + shift, a, b) for p, a, b in to] for at, to in query.counterparts.items()}
            whole.queries.append(moved)
    return whole


class Layout:
    """Sequences that lie end to end, and the padded rectangle in which they attend to themselves."""

    def __init__(self, lengths: list[int], device: str) -> None:
        sizes = torch.tensor(lengths, device=device)
        self.count, self.longest, self.tokens = len(lengths), max(lengths), sum(lengths)
        self.starts = sizes.cumsum(0) - sizes
        places = torch.arange(self.longest, device=device)
        self.is_real = places < sizes[:, None]
        self.sequence = torch.repeat_interleave(sizes)
        self.real = self.is_real.flatten().nonzero()[:, 0]
        self.padding = torch.zeros(self.count, 1, self.longest, device=device, dtype=FLOAT)
        self.padding.masked_fill_(~self.is_real[:, None], -torch.inf)

    def padded(self, rows: Tensor) -> Tensor:
        """From heads × tokens × size to heads × sequences × longest × size."""
        empty = rows.new_zeros(rows.shape[0], self.count * self.longest, rows.shape[2])
        padded: Tensor = empty.index_copy(1, self.real, rows).unflatten(1, (self.count, self.longest))
        return padded

    def unpadded(self, rows: Tensor) -> Tensor:
        return rows.flatten(1, 2).index_select(1, self.real)
