"""Pairs whose label turns on a number, a bound, a unit or a date."""

import math
import re
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from random import Random

from training.blocks import blocks
from training.pairs import dates
from training.pairs.amounts import ABOVE, BELOW, BOUNDS, Amount, convert, nearby, relation, spell
from training.pairs.pair import CONTRADICTION, ENTAILMENT, NEUTRAL, Pair, balance
from training.pairs.tables import fill, sections
from training.wikipedia import simplified

# These bounds are verbs: they follow a measure noun and cannot stand inside an object.
VERBAL = ("多于", "大于", "高于", "少于", "小于", "低于")
CUES = re.compile("|".join(BOUNDS) + "|世纪|年代|季度|半年|月|[以之][前后]|[加长少降][到至了]|不")
QUANTITY = re.compile(r"\[(\d+(?:\.\d+)?)([万亿]?)(%|[^\W\d多余万亿]{1,4}) Q\]")
UNSAFE = re.compile(
    r"[不没未无若如每可须需应将近约超逾满第仅只最]|至少|以[上下内]|左右|多|余|计划|预计|之间|突破|其中|低于|高于|上限|相当"
)


@dataclass(frozen=True)
class Measure:
    """Something that a subject has an amount of."""

    noun: str
    unit: str
    lowest: int
    highest: int
    clause: str

    def draw(self, rng: Random) -> Decimal:
        """Return a plausible value with one to three significant digits."""
        value = int(math.exp(rng.uniform(math.log(self.lowest), math.log(self.highest))))
        return Decimal(round(value, rng.choice([1, 2, 2, 3]) - len(str(value))))

    def say(self, rng: Random, subject: str, amount: Amount, *, converted: bool = False) -> str | None:
        """State the amount of `subject`, or return None where it cannot be spelt."""
        amount, unit = convert(rng, amount, self.unit) if converted else (amount, self.unit)
        if not (spelt := spell(rng, amount, unit)) or (unit == "%" and amount.value >= 100):
            return None
        if amount.bound not in VERBAL and rng.random() < 0.45:
            return subject + self.clause.format(spelt)
        link = {"": "(为/是/达到/达)", "以上": "在", "以下": "在", "左右": "(在/为)", "多": "(为/有)", "余": "(为/达)"}
        if amount.bound in ("约", "至少", "至多"):
            spelt = spelt.replace(amount.bound, amount.bound + rng.choice(["为", "有"]))
        return (
            fill(rng, f"{subject}{'' if '的' in self.noun else '(的/)'}{self.noun}{link.get(amount.bound, '')}", {})
            + spelt
        )


def _scene(rng: Random, *, yearly: bool = False) -> tuple[list[str], list[Measure]]:
    """Draw two subjects and two measures of one sort; with `yearly`, a sort whose amounts change."""
    sorts = [lines for name, lines in sections("measures") if not yearly or name in ("company", "town", "hospital")]
    subjects, *lines = rng.choice(sorts)
    rows = [line.split() for line in rng.sample(lines, 2)]
    return rng.sample(subjects.split(), 2), [Measure(a, b, int(c), int(d), e) for a, b, c, d, e in rows]


def _amounts(rng: Random, value: Decimal, bounds: tuple[str, ...] = BOUNDS) -> tuple[Amount, Amount]:
    text = Amount(nearby(rng, value), rng.choice(bounds)) if rng.random() < 0.35 else Amount(value)
    other = text.value if rng.random() < 0.2 else nearby(rng, value)
    return text, Amount(other, rng.choice(bounds) if rng.random() < 0.65 else "")


def _pair(text: list[str | None], hypothesis: str | None, label: str | None, kind: str) -> Pair | None:
    if not (all(text) and hypothesis and label):
        return None
    return Pair("，".join(filter(None, text)) + "。", hypothesis + "。", label, kind)


def _bounded(rng: Random) -> Pair | None:
    (subject, _), (measure, second) = _scene(rng)
    said, claimed = _amounts(rng, measure.draw(rng))
    text = [measure.say(rng, subject, said)]
    if rng.random() < 0.4:
        text.append(second.say(rng, "", Amount(second.draw(rng))))
        text[1] = text[1] and text[1].removeprefix("的")
    if rng.random() < 0.25:
        text.insert(0, rng.choice(["统计显示", "数据表明", "根据最新记录", "经核实"]))
    converted = rng.random() < 0.6 and convert(rng, claimed, measure.unit)[1] != measure.unit
    kind = "unit" if converted else f"{'bound' if said.bound else 'exact'}-{'bound' if claimed.bound else 'exact'}"
    return _pair(text, measure.say(rng, subject, claimed, converted=converted), relation(said, claimed), kind)


def _respelt(rng: Random) -> Pair | None:
    """Restate a value, or get it wrong by a power of ten."""
    (subject, _), (measure, _) = _scene(rng)
    said = Amount(measure.draw(rng))
    claimed = Amount(said.value * rng.choice([1, 1, 1, 10]))
    text, hypothesis = rng.sample(
        [measure.say(rng, subject, said), measure.say(rng, subject, claimed, converted=True)], 2
    )
    return _pair([text], hypothesis, relation(said, claimed), "respelling")


def _binding(rng: Random) -> Pair | None:
    """Give two subjects, measures or years a value each, and ask about one of them or about one left out."""
    axis = rng.choice(["subject", "measure", "period"])
    absent = rng.random() < 0.4
    subjects, measures = _scene(rng, yearly=axis == "period")
    while axis == "measure" and not absent and measures[0].unit != measures[1].unit:
        subjects, measures = _scene(rng)
    if axis == "period":
        subjects = [f"{year}年{subjects[0]}" for year in rng.sample(range(2008, 2025), 2)]
    if axis == "measure":
        subjects[1] = subjects[0]
    else:
        measures[1] = measures[0]
    values = [Amount(measure.draw(rng)) for measure in measures]
    clauses = [m.say(rng, s, v) for m, s, v in zip(measures, subjects, values, strict=True)]
    if absent:
        claimed = Amount(values[1].value, rng.choice([*BOUNDS, *[""] * 20]))
        return _pair(clauses[:1], measures[1].say(rng, subjects[1], claimed), NEUTRAL, f"other-{axis}")
    claimed = rng.choice(values)
    hypothesis = measures[0].say(rng, subjects[0], claimed)
    return _pair(rng.sample(clauses, 2), hypothesis, relation(values[0], claimed), f"swapped-{axis}")


def _change(rng: Random) -> Pair | None:
    """Set the level reached (增加到) against the size of the change (增加了)."""
    (subject, _), (measure, _) = _scene(rng, yearly=True)
    start = measure.draw(rng)
    end = nearby(rng, start)
    step = abs(end - start)
    if measure.unit == "%" or not step or step == end:
        return None
    verb = "(增加/增长)" if end > start else "(减少/下降)"
    slots = {name: spell(rng, Amount(v), measure.unit) or "" for name, v in (("e", end), ("d", step))}
    slots |= {"x": f"{subject}的{measure.noun}", "v": verb}
    whole = "{x}{v}了{d}，(现为/变为){e}"
    text, hypothesis, label = rng.choice(
        [
            (whole, rng.choice(["{x}{v}(到/至){e}", "{x}{v}了{d}"]), ENTAILMENT),
            (whole, rng.choice(["{x}{v}(到/至){d}", "{x}{v}了{e}"]), CONTRADICTION),
            (*rng.sample(["{x}{v}(到/至){e}", "{x}{v}了{d}"], 2), NEUTRAL),
            # Nothing but zero grows by as much as it grows to.
            (*rng.sample(["{x}{v}(到/至){e}", "{x}{v}了{e}"], 2), CONTRADICTION if end > start else NEUTRAL),
        ]
    )
    return _pair([fill(rng, text, slots)], fill(rng, hypothesis, slots), label, "change")


@dataclass(frozen=True)
class Carrier:
    """A corpus sentence around one exact, asserted amount; `clause_end` is the part of `after` in its clause."""

    before: str
    value: Decimal
    unit: str
    clause_end: str
    after: str


def _carriers(corpus: Path) -> Iterator[Carrier]:
    for block in blocks(corpus):
        text = simplified(block.text)
        for event in block.events:
            if re.search(r" (?:Mod|Neg|Ca)\]", event):
                continue
            for match in QUANTITY.finditer(simplified(event)):
                parts = text.split("".join(match.groups()))
                if len(parts) != 2 or re.search(r"[\d.至到从由了为是达的这那前第]$", parts[0].removesuffix("了")):
                    continue
                clause_end = re.split("[，；。]", parts[1])[0]
                if not (
                    UNSAFE.search(parts[0] + match[3] + clause_end) or re.search(r"^[\d半的]|[后时前中]$", clause_end)
                ):
                    value = Decimal(match[1]) * {"": 1, "万": 10**4, "亿": 10**8}[match[2]]
                    yield Carrier(parts[0], value, match[3], clause_end, parts[1])


def _carried(rng: Random, carrier: Carrier) -> Pair | None:
    said, claimed = _amounts(rng, carrier.value, (ABOVE[0], *BELOW[:2], "至少", "近", "约", "多", "余"))
    text, hypothesis = spell(rng, said, carrier.unit), spell(rng, claimed, carrier.unit)
    small = any(amount.bound and amount.value < 5 for amount in (said, claimed))
    if not (text and hypothesis) or small or (carrier.unit == "%" and max(said.value, claimed.value) >= 100):
        return None
    # Later clauses may hold parts or totals that would narrow a bound.
    after = carrier.clause_end if said.bound else carrier.after.rstrip("。")
    claim = carrier.before + hypothesis + carrier.clause_end
    return _pair([carrier.before + text + after], claim, relation(said, claimed), "corpus")


def _cue(pair: Pair) -> Hashable:
    family = pair.kind if pair.kind in ("corpus", "date", "change") else ""
    return family, frozenset(CUES.findall(pair.hypothesis))


def generate(rng: Random, corpus: Path, size: int) -> list[Pair]:
    """Return at most `size` pairs on frames and on the sentences of the training corpus."""
    carriers = list(_carriers(corpus))
    makers: dict[Callable[[Random], Pair | None], int] = {
        _bounded: 32,
        _respelt: 4,
        _binding: 14,
        _change: 8,
        dates.pair: 13,
        lambda rng: _carried(rng, rng.choice(carriers)): 36,
    }
    made = (maker(rng) for maker in rng.choices(list(makers), list(makers.values()), k=size * 4))
    return balance(rng, filter(None, made), size, _cue)
