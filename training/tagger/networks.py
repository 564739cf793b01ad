"""A BERT teacher and the small BiLSTM student that the library runs. Both end in the same heads."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.tagger.batches import ROLES, Batch
from training.tagger.sentences import RELATIONS

REACH = 16  # Distances between words are told apart up to this many.
TAGS = 40


def distances(origins: Tensor, width: int) -> Tensor:
    return (torch.arange(width, device=origins.device) - origins[:, None]).clamp(-REACH, REACH) + REACH


class BiLstm(nn.Module):
    """Reverses each sentence within its own length, which is much quicker than packing."""

    def __init__(self, inputs: int, hidden: int) -> None:
        super().__init__()
        self.ahead = nn.LSTM(inputs, hidden, batch_first=True)
        self.back = nn.LSTM(inputs, hidden, batch_first=True)

    def forward(self, x: Tensor, lengths: Tensor) -> Tensor:
        order = ((lengths[:, None] - 1 - torch.arange(x.shape[1], device=x.device)) % x.shape[1])[..., None]
        back = self.back(x.take_along_dim(order, 1))[0].take_along_dim(order, 1)
        return torch.cat([self.ahead(x)[0], back], -1)


class Tagger(nn.Module):
    """Heads over word states: arcs, relations, predicates and each predicate's roles."""

    def __init__(self, state: int, arc: int, role: int, hidden: int, dropout: float) -> None:
        super().__init__()
        self.dropout = nn.Dropout(dropout)
        self.as_dependent, self.as_head = nn.Linear(state, arc), nn.Linear(state, arc)
        self.arc = nn.Linear(arc, arc)
        self.arc_distance = nn.Parameter(torch.zeros(2 * REACH + 1))
        self.relation = nn.Linear(2 * arc, len(RELATIONS))
        self.part = nn.Linear(state, 5)
        self.as_argument, self.as_predicate = nn.Linear(state, role), nn.Linear(state, role)
        self.role_distance = nn.Embedding(2 * REACH + 1, role)
        self.role_lstm = BiLstm(role, hidden)
        self.role = nn.Linear(2 * hidden, 1 + 2 * ROLES)

    def states(self, batch: Batch) -> Tensor:
        raise NotImplementedError

    def states_by_predicate(self, batch: Batch, states: Tensor, predicates: Tensor) -> Tensor:
        return states[predicates[:, 0]]

    def tree(self, batch: Batch, states: Tensor, heads: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """Scores of each word's head, and of its relation to `heads` or else to its best one."""
        dependent, head = self.as_dependent(states).relu(), self.as_head(states).relu()
        width = states.shape[1]
        arcs = self.arc(dependent) @ head.mT + self.arc_distance[distances(torch.arange(width).to(head.device), width)]
        arcs = arcs.float().masked_fill(~batch.mask[:, None], -1e4)
        chosen = arcs.argmax(-1) if heads is None else heads.clamp(min=0)
        return arcs, self.relation(torch.cat([dependent, head.take_along_dim(chosen[..., None], 1)], -1)).float()

    def roles(self, batch: Batch, states: Tensor, predicates: Tensor) -> Tensor:
        if not len(predicates):
            return states.new_zeros(0, states.shape[1], 1 + 2 * ROLES).float()
        states = self.states_by_predicate(batch, states, predicates)
        predicate = states[torch.arange(len(states)), predicates[:, 1]]
        x = self.as_argument(states) + self.as_predicate(predicate)[:, None]
        x = (x + self.role_distance(distances(predicates[:, 1], x.shape[1]))).relu()
        scores: Tensor = self.role(self.role_lstm(x.float(), batch.lengths[predicates[:, 0]]))
        return scores.float()


class Teacher(Tagger):
    def __init__(self, bert: nn.Module) -> None:
        super().__init__(768, 384, 384, 192, 0.15)
        self.bert = bert

    def encode(self, pieces: Tensor, edges: Tensor, marks: Tensor | None = None) -> Tensor:
        with torch.autocast(pieces.device.type, torch.bfloat16):
            x = self.bert(input_ids=pieces, attention_mask=pieces > 0, token_type_ids=marks).last_hidden_state
        words: Tensor = self.dropout((x.take_along_dim(edges[..., :1], 1) + x.take_along_dim(edges[..., 1:], 1)) / 2)
        return words.float()

    def states(self, batch: Batch) -> Tensor:
        return self.encode(batch.pieces, batch.edges)

    def states_by_predicate(self, batch: Batch, states: Tensor, predicates: Tensor) -> Tensor:
        """Reads the sentence again for each predicate, marked as the second segment."""
        sentence, word = predicates.T
        edge, at = batch.edges[sentence, word], torch.arange(batch.pieces.shape[1], device=states.device)
        return self.encode(
            batch.pieces[sentence], batch.edges[sentence], ((at >= edge[:, :1]) & (at <= edge[:, 1:])).long()
        )


class Student(Tagger):
    def __init__(self, words: Tensor, characters: Tensor, hidden: int) -> None:
        super().__init__(2 * hidden, 48, 64, 32, 0.1)
        # The word vectors stay fixed, because the library also measures word similarity with them.
        self.words = nn.Parameter(words, requires_grad=False)
        self.first, self.last = nn.Parameter(characters.clone()), nn.Parameter(characters.clone())
        self.tags = nn.Parameter(torch.randn(TAGS, 16) * 0.5)
        self.lower = BiLstm(words.shape[1] + 2 * characters.shape[1] + 16, hidden)
        self.upper = BiLstm(2 * hidden, hidden)

    def states(self, batch: Batch) -> Tensor:
        word, first, last, tag = batch.ids.unbind(-1)
        if self.training:
            word = word * (torch.rand(word.shape, device=word.device) > 0.05)
        tables = ((word, self.words), (first, self.first), (last, self.last), (tag, self.tags))
        x = torch.cat([functional.embedding(ids, table) for ids, table in tables], -1)
        lower = self.lower(self.dropout(x), batch.lengths)
        states: Tensor = self.dropout(lower + self.upper(self.dropout(lower), batch.lengths))
        return states
