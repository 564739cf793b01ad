"""Replace a name, a number or a category noun by another of its type."""

import logging
import re
from functools import cache
from random import Random

import jieba  # type: ignore[import-untyped, unused-ignore]
from jieba import posseg

from training.pairs.tables import words

jieba.setLogLevel(logging.WARNING)

NUMBER = re.compile(
    r"(?<![\dA-Za-z.,:/~～—－–\-至到])\d+(?:\.\d+)?"
    r"(?=世纪|[年月日万亿%个名人位座条次届集部首张米岁种所家间层枚艘架吨天]|公[里尺分斤顷]|厘米|毫米|平方|小时|分钟)"
    r"|(?<![一二三四五六七八九十百千万两零数])[二两三四五六七八九](?=[个名位座条次届集部首张种所家层枚艘架任])"
)
# Beside these words a second value can be true as well.
INEXACT = re.compile(
    r"约|近|超|逾|[\d十百千万亿][多余]|以上|以下|以内|左右|至少|不[到足少]|多于|少于|[高低大小]于|[年月日纪][以之]?[前后]|以来|最[多少]"
)
OPEN_LIST = re.compile(r"、|或|等|包括|例如|比如|之一|其中|除了|以及|还|也|亦|曾|另")


@cache
def tagged(text: str) -> tuple[tuple[str, str], ...]:
    """Return the words of `text` with their parts of speech."""
    return tuple((item.word, item.flag) for item in posseg.cut(text, HMM=False))


@cache
def rivals() -> dict[str, list[str]]:
    """Map each listed word to the words of its type."""
    return {word: group for name, group in words("entities").items() if name != "antonyms" for word in group}


@cache
def antonyms() -> dict[str, str]:
    """Map each listed word to its opposite."""
    pairs = [entry.split(":") for entry in words("entities")["antonyms"]]
    return {a: b for a, b in pairs} | {b: a for a, b in pairs if b not in ("次要", "不同")}


def other_number(rng: Random, match: re.Match[str]) -> str:
    """Return a different number that suits the place of a `NUMBER` match."""
    old, after = match[0], match.string[match.end() :]
    if not old[0].isdigit():
        return rng.choice([digit for digit in "三四五六七八九" if digit != old])
    places = len(old.partition(".")[2])
    value = int(old.replace(".", ""))
    if after.startswith("年代"):
        options = [value - 10, value - 20, value - 30] if value > 30 else [value + 10, value + 20]
    elif after.startswith(("月", "日", "世纪")):
        options = list(range(1, {"月": 13, "日": 29, "世": 21}[after[0]]))
    elif after.startswith("年") and value > 200:
        options = [value + step for step in range(-15, 16) if value + step <= max(value, 2023)]
    else:
        unit = 10 ** max(0, len(str(value)) - max(2, len(str(value).rstrip("0"))))
        options = [round(value * factor / unit) * unit for factor in (0.4, 0.6, 0.75, 1.3, 1.5, 2)] + [value + 2 * unit]
        if after.startswith(("%", "岁")):
            options = [option for option in options if option < 100 * 10**places]
    new = rng.choice([option for option in options if option > 0 and option != value] or [value + 1])
    return f"{new / 10**places:.{places}f}"
