"""More labelled answers, made by program from those that are written."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from training.answers.labelled import BAD, Answer, Claim
from training.library import inputs

CITATION = re.compile(r"\[(\d)\]")
# A claim has lost its evidence only if no more than this share of its pairs of characters is left in the chunks.
LEFT_OVER = 0.35
# The lengths, in characters, of a sentence that is worth copying and of a clause that is worth inventing.
SENTENCE, CLAUSE = range(20, 90), range(6, 22)
# Swapping one of these for another of its kind changes what a sentence says: a noun, a name, a place, a body, a verb.
PROBE = "桌子 王小明 南京 国务院 购买"


def pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(re.sub(r"\W", "", text)))


def covered(claim: str, text: str) -> float:
    return len(pairs(claim) & pairs(text)) / max(1, len(pairs(claim)))


def without_evidence(answer: Answer, at: int, chooser: random.Random) -> Answer | None:
    """The answer with a chunk taken away that its claim `at` needs."""
    claim = answer.claims[at]
    if claim.verdict != "supported" or not claim.chunks or len(answer.source) < 2:
        return None
    gone = chooser.choice(claim.chunks)
    rest = [chunk for position, chunk in enumerate(answer.source) if position != gone]
    others = "".join(chunk for position, chunk in enumerate(answer.source) if position not in claim.chunks)
    neighbour = answer.claims[at - 1].text if at > 0 else ""
    if (
        covered(claim.text, others + neighbour + answer.question) > LEFT_OVER
        or covered(answer.source[gone], others) > LEFT_OVER
    ):
        return None
    claims = [Claim(other.text, other.verdict) for other in answer.claims]
    claims[at] = Claim(claim.text, "unsupported", "addition")
    return Answer(f"{answer.id}-{at}", rest, claims, answer.question, {at})


def miscited(answer: Answer, chooser: random.Random) -> Answer | None:
    """The answer with one citation turned to a chunk that has little to do with its claim."""
    cited = [
        at for at, c in enumerate(answer.claims) if c.verdict == "supported" and len(CITATION.findall(c.text)) == 1
    ]
    if not cited:
        return None
    at = chooser.choice(cited)
    claim = answer.claims[at]
    own = covered(claim.text, "".join(answer.source[chunk] for chunk in claim.chunks))
    wrong = [
        n for n, chunk in enumerate(answer.source) if n not in claim.chunks and covered(claim.text, chunk) <= own / 2
    ]
    if not wrong:
        return None
    changed = replace(claim, text=CITATION.sub(f"[{chooser.choice(wrong) + 1}]", claim.text), kind="citation")
    return replace(answer, id=f"{answer.id}.cited", claims=[*answer.claims[:at], changed, *answer.claims[at + 1 :]])


@dataclass(frozen=True)
class Word:
    start: int
    end: int
    tag: int


def segmented(texts: list[str]) -> list[tuple[str, list[Word]]]:
    """Each text folded, with its words."""
    found = inputs("words", ({"text": text, "segmented": False} for text in texts))
    return [(folded, [Word(*word) for word in words]) for folded, words, _ in found]


def sentences(source: list[str]) -> list[str]:
    found = (
        re.sub(r"^\s*\[\d+\]", "", part).strip() for chunk in source for part in re.findall("[^。！？\n]+。", chunk)
    )
    return [sentence for sentence in found if len(sentence) in SENTENCE and not re.search("[|{#]", sentence)]


class Corrupter:
    """Makes faults in true sentences that keep close to real text: one word swapped, or one clause invented."""

    def __init__(self, answers: list[Answer], chooser: random.Random) -> None:
        self.chooser = chooser
        texts = sorted({text for a in answers for text in (*sentences(a.source), *(claim.text for claim in a.claims))})
        self.words = dict(zip(texts, segmented(texts), strict=True))
        self.tags = {word.tag for _, words in segmented(PROBE.split()) for word in words}
        self.by_tag: dict[int, list[str]] = defaultdict(list)
        for text in texts:
            for spelling, word in self.swappable(text):
                self.by_tag[word.tag].append(spelling)
        clauses = (clause for text in texts for clause in re.split("[,，。;；]", text)[1:])
        self.clauses = [clause for clause in clauses if len(clause) in CLAUSE and clause.isalnum()]

    def swappable(self, text: str) -> list[tuple[str, Word]]:
        folded, words = self.words[text]
        spelled = ((folded[word.start : word.end], word) for word in words if word.tag in self.tags)
        return [(spelling, word) for spelling, word in spelled if re.fullmatch("[一-鿿]{2,}", spelling)]

    def swapped(self, text: str, source: list[str]) -> Claim | None:
        """Half the time the new word is one of the source's own."""
        whole, (folded, _) = "".join(source), self.words[text]
        places = [(spelling, word) for spelling, word in self.swappable(text) if spelling in whole]
        figures = [match for match in re.finditer(r"(?<![\w.\[])\d+|(?<=[一-鿿])\d+", folded) if match[0] in whole]
        if figures and self.chooser.random() < 0.3:
            match = self.chooser.choice(figures)
            start, end, old = match.start(), match.end(), match[0]
            others = [*re.findall(r"\d+", whole), *(old[:-1] + digit for digit in "123456789")]
            choices = [other for other in others if len(other) == len(old) and other != old]
        elif places:
            old, word = self.chooser.choice(places)
            start, end = word.start, word.end
            own = [
                other for sentence in sentences(source) for other, at in self.swappable(sentence) if at.tag == word.tag
            ]
            others = own if own and self.chooser.random() < 0.5 else self.chooser.choices(self.by_tag[word.tag], k=20)
            choices = [other for other in others if not set(other) & set(old) and other not in folded]
        else:
            return None
        if not choices:
            return None
        new = self.chooser.choice(choices)
        return Claim(folded[:start] + new + folded[end:], BAD, "entity", ((start, start + len(new)),), replaced=old)

    def extended(self, text: str, source: list[str]) -> Claim | None:
        """Of some clauses from elsewhere, the one nearest to the subject that the source does not have."""
        whole = "".join(source)
        new = [clause for clause in self.chooser.choices(self.clauses, k=150) if covered(clause, whole) <= LEFT_OVER]
        joints = [match.start() for match in re.finditer("[，。]|,(?!\\d)", text)]
        if not new or not joints:
            return None
        clause, at = (
            max(new, key=lambda clause: len(set(clause) & set(whole)) / len(clause)),
            self.chooser.choice(joints),
        )
        return Claim(f"{text[:at]}，{clause}{text[at:]}", "unsupported", "addition", ((at + 1, at + 1 + len(clause)),))

    def faulty(self, text: str, answer: Answer) -> Iterator[Answer]:
        claim = (self.swapped if self.chooser.random() < 0.7 else self.extended)(text, answer.source)
        if claim:
            yield Answer(f"{answer.id}.made", answer.source, [claim])

    def copies(self, answer: Answer, count: int) -> Iterator[Answer]:
        """Sentences of the source as they stand, each with a faulty twin."""
        own = sentences(answer.source)
        for sentence in self.chooser.sample(own, min(count, len(own))):
            yield Answer(f"{answer.id}.copy", answer.source, [Claim(self.words[sentence][0], "supported", "copy")])
            yield from self.faulty(sentence, answer)
