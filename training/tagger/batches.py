"""Turns sentences into padded tensors."""

import re
from collections import Counter
from dataclasses import dataclass

import torch
from torch import Tensor

from training.tagger.sentences import Entry, Sentence

IGNORED = -100
# How much of a word is the predicate; the same order as `Part` in the library.
NONE, WHOLE, BUT_LAST, BUT_FIRST, CONTINUES = range(5)
ROLES = 16


def shape(word: str) -> str:
    """One digit stands for any run of them."""
    return re.sub("[0-9]+", "0", word)


class Vocabulary:
    """Words and characters. Index 0 is the unknown one."""

    def __init__(self, sentences: list[Sentence], common: list[str], size: int) -> None:
        counts = Counter(shape(s.text[start:end]) for s in sentences for start, end, _ in s.words)
        seen = [word for word, count in counts.most_common(size * 2 // 3) if count > 2 and word.strip()]
        self.words = ["<unknown>", *list(dict.fromkeys(seen + common))[: size - 1]]
        characters = Counter(c for word, count in counts.items() for c in word * min(count, 3))
        self.characters = ["\0", *(c for c, count in characters.most_common() if count > 1 and c.strip())]
        self.word_ids = {word: i for i, word in enumerate(self.words)}
        self.character_ids = {c: i for i, c in enumerate(self.characters)}

    def ids(self, word: str, tag: int) -> list[int]:
        word = shape(word)
        first, last = (self.character_ids.get(c, 0) for c in (word[:1], word[-1:]))
        return [self.word_ids.get(word, 0), first, last, tag]


@dataclass
class Batch:
    lengths: Tensor  # [sentence]
    ids: Tensor  # [sentence, word, (word, first character, last character, tag)]
    pieces: Tensor  # [sentence, character]: the teacher's tokens
    edges: Tensor  # [sentence, word, (first, last)]: where each word lies among them
    heads: Tensor  # [sentence, word]: the root points at itself
    relations: Tensor
    parts: Tensor
    predicates: Tensor  # [event, (sentence, word)]
    roles: Tensor  # [event, word]: 0 outside, 1 + 2r begins role r, 2 + 2r continues it

    @property
    def mask(self) -> Tensor:
        return torch.arange(self.ids.shape[1], device=self.ids.device) < self.lengths[:, None]


def covered(words: list[Entry], start: int, end: int) -> list[int]:
    """The words that lie at least half inside a span, or else the one that holds it."""
    overlaps = [min(end, last) - max(start, first) for first, last, _ in words]
    inside = [i for i, (first, last, _) in enumerate(words) if overlaps[i] * 2 >= last - first and overlaps[i] > 0]
    return inside or [overlaps.index(max(overlaps))]


def event_labels(sentence: Sentence) -> tuple[list[int], dict[int, list[int]]]:
    words = sentence.words
    parts, roles = [NONE] * len(words), {}
    for (start, end, _), *arguments in sentence.events or []:
        first, *rest = covered(words, start, end)
        if parts[first] != NONE:
            continue
        parts[first] = BUT_FIRST if start > words[first][0] else BUT_LAST if end == words[first][1] - 1 else WHOLE
        for i in rest:
            parts[i] = CONTINUES
        tags = roles[first] = [0] * len(words)
        for start, end, role in sorted(arguments, key=lambda argument: argument[0] - argument[1]):
            for n, i in enumerate(i for i in covered(words, start, end) if i != first and i not in rest):
                tags[i] = 1 + 2 * role + (n > 0)
    return parts, roles


def collate(sentences: list[Sentence], vocabulary: Vocabulary, pieces: dict[str, int], device: str) -> Batch:
    width = max(len(s.words) for s in sentences)

    def pad(rows: list[list[int]] | list[list[list[int]]], fill: int | list[int], size: int = width) -> Tensor:
        return torch.tensor([[*row, *[fill] * (size - len(row))] for row in rows], dtype=torch.long, device=device)

    tokens, edges, parts, predicates = [], [], [], []
    roles: list[list[int]] = []
    for n, s in enumerate(sentences):
        row, places = [pieces["[CLS]"]], []
        for start, end, _ in s.words:
            places.append([len(row), len(row) + max(end - start, 1) - 1])
            row += [pieces.get(c, pieces["[UNK]"]) for c in s.text[start:end].translate(QUOTES) or " "]
        tokens.append([*row, pieces["[SEP]"]])
        edges.append(places)
        labels, tags = event_labels(s)
        parts.append([] if s.events is None else labels)
        predicates += [[n, word] for word in tags]
        roles += tags.values()
    return Batch(
        lengths=torch.tensor([len(s.words) for s in sentences], device=device),
        ids=pad([[vocabulary.ids(s.text[a:b], tag) for a, b, tag in s.words] for s in sentences], [0] * 4),
        pieces=pad(tokens, 0, max(map(len, tokens))),
        edges=pad(edges, [0, 0]),
        heads=pad([[head - 1 if head else i for i, (head, _) in enumerate(s.tree or [])] for s in sentences], IGNORED),
        relations=pad([[relation for _, relation in s.tree or []] for s in sentences], IGNORED),
        parts=pad(parts, IGNORED),
        predicates=torch.tensor(predicates, dtype=torch.long, device=device).view(-1, 2),
        roles=pad(roles, IGNORED).view(-1, width),
    )


# BERT's vocabulary has corner brackets and no curly quotes.
QUOTES = str.maketrans("“”‘’—…", "「」『』-.")
