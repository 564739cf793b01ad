"""Exact and bounded amounts: how they are spelt, and what one says about another."""

import math
from dataclasses import dataclass
from decimal import Decimal
from random import Random

from training.pairs.pair import CONTRADICTION, ENTAILMENT, NEUTRAL

ABOVE = ("超过", "多于", "大于", "高于")
BELOW = ("不到", "不足", "少于", "小于", "低于")
BOUNDS = (*ABOVE, *BELOW, "至少", "至多", "不少于", "不超过", "以上", "以下", "近", "约", "左右", "多", "余")
DIGITS = "零一二三四五六七八九"
CONVERSIONS = {
    "公里": (("米", "1000"), ("千米", "1")),
    "米": (("厘米", "100"), ("公里", "0.001")),
    "厘米": (("毫米", "10"), ("米", "0.01")),
    "吨": (("公斤", "1000"), ("千克", "1000")),
    "公斤": (("克", "1000"), ("斤", "2"), ("千克", "1"), ("吨", "0.001")),
    "克": (("千克", "0.001"),),
    "升": (("毫升", "1000"),),
    "小时": (("分钟", "60"),),
    "分钟": (("秒", "60"),),
    "公顷": (("平方米", "10000"), ("亩", "15"), ("平方公里", "0.01")),
    "平方公里": (("公顷", "100"),),
}


@dataclass(frozen=True)
class Amount:
    """A value under one of `BOUNDS`, or exact where `bound` is empty."""

    value: Decimal
    bound: str = ""

    def span(self, *, lenient: bool) -> tuple[float, float]:
        """Return the values that every reader allows or, if `lenient`, that some reader might."""
        value = float(self.value)
        tiny = value * 1e-9
        if self.bound in ABOVE or (self.bound == "以上" and not lenient):
            return value + tiny, math.inf
        if self.bound in BELOW or (self.bound == "以下" and not lenient):
            return 0, value - tiny
        if self.bound in ("至少", "不少于", "以上"):
            return value, math.inf
        if self.bound in ("至多", "不超过", "以下"):
            return 0, value
        if self.bound == "近":
            return value * (0.75 if lenient else 0.95), value - (0 if lenient else tiny)
        if self.bound in ("约", "左右"):
            return (value * 0.75, value * 1.3) if lenient else (value * 0.96, value * 1.04)
        if self.bound in ("多", "余"):
            step = 10.0 ** int(self.value.normalize().as_tuple().exponent)
            return value + tiny, value + (max(step, value * 0.2) if lenient else step - tiny)
        return value, value


def relation(text: Amount, hypothesis: Amount) -> str | None:
    """Return the label, or None where readers could differ."""
    if text == hypothesis:
        return ENTAILMENT
    (low, high), (sure_low, sure_high) = text.span(lenient=True), text.span(lenient=False)
    (outer_low, outer_high), (inner_low, inner_high) = hypothesis.span(lenient=True), hypothesis.span(lenient=False)
    if inner_low <= low and high <= inner_high:
        return ENTAILMENT
    if high < outer_low or outer_high < low:
        return CONTRADICTION
    if text.bound in ("约", "左右", "近"):
        return None
    if max(sure_low, inner_low) <= min(sure_high, inner_high) and (sure_low < outer_low or outer_high < sure_high):
        return NEUTRAL
    return None


def digits(value: Decimal) -> str:
    """Write the value in Arabic digits, without trailing zeros."""
    return f"{value.normalize():f}"


def chinese(value: int) -> str:
    """Write a positive whole number in Chinese numerals."""

    def spell(number: int) -> str:
        for size, name in ((10**8, "亿"), (10**4, "万"), (1000, "千"), (100, "百"), (10, "十")):
            if number >= size:
                head, rest = divmod(number, size)
                tail = ("零" if rest < size // 10 else "") + spell(rest) if rest else ""
                return ("两" if head == 2 and size > 10 else spell(head)) + name + tail
        return DIGITS[number]

    text = spell(value)
    return text[1:] if text.startswith("一十") else text


def _numeral(rng: Random, value: Decimal) -> str:
    options = [digits(value)] * 3 if value < 10**6 else []
    for size, name in ((10**4, "万"), (10**8, "亿")):
        if size <= value < size * 10**4 and value * 1000 % size == 0:
            options += [digits(value / size) + name] * 4
    if value % 1 == 0 and value > 2 and len(value.normalize().as_tuple().digits) <= 3:
        options.append(chinese(int(value)))
    if value >= 1000 and value % 1 == 0 and (not options or (value < 10**7 and rng.random() < 0.4)):
        options.append(f"{int(value):,}")
    return rng.choice(options or [digits(value)])


def spell(rng: Random, amount: Amount, unit: str) -> str | None:
    """Write the amount with its bound and unit, or return None where the bound does not suit the number."""
    value, bound = amount.value, amount.bound
    number = _numeral(rng, value)
    if bound in ("多", "余"):
        if value % 10 or unit == "%" or "." in number or "," in number:
            return None
        if number[-1] in "万亿" and number[-2] in "0十百千":
            return number[:-1] + bound + number[-1] + unit
        return number + bound + unit if value < 10**5 or len(value.normalize().as_tuple().digits) == 1 else None
    text = number + unit
    if unit == "%" and not number[0].isdigit():
        text = chinese(int(value) // 10) + "成" if value % 10 == 0 and value < 100 else "百分之" + number
    return text + bound if bound in ("以上", "以下", "左右") else bound + text


def convert(rng: Random, amount: Amount, unit: str) -> tuple[Amount, str]:
    """Restate the amount in another unit where one gives a readable number."""
    if unit in CONVERSIONS and amount.bound not in ("多", "余"):
        other, factor = rng.choice(CONVERSIONS[unit])
        if Decimal("0.1") <= (value := amount.value * Decimal(factor)) < 10**6:
            return Amount(value, amount.bound), other
    return amount, unit


def nearby(rng: Random, value: Decimal) -> Decimal:
    """Return the value, a rounding of it or another of like size; whole if the value is whole."""
    step = Decimal(10) ** (value.adjusted() - rng.choice([0, 0, 1]))
    step = max(step, Decimal(1)) if value % 1 == 0 else step
    rounded = (value // step + rng.choice([-3, -2, -1, 0, 0, 0, 1, 1, 2, 4])) * step
    return rounded if rounded > 0 and rng.random() < 0.8 else value
