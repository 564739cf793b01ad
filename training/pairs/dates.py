"""A date against the years, quarters, decades and centuries that hold it, or do not."""

from collections.abc import Callable
from datetime import date, timedelta
from random import Random

from training.pairs.amounts import DIGITS, chinese
from training.pairs.pair import CONTRADICTION, ENTAILMENT, NEUTRAL, Pair
from training.pairs.tables import fill, sections

EVENTS = {
    "company": ("成立", "上市", "迁入新总部", "完成改制"),
    "town": ("设立", "首次通火车", "建成第一座水厂"),
    "school": ("创办", "迁入现址", "开始招生"),
    "person": ("出生", "大学毕业", "参加工作"),
    "bridge": ("通车", "动工", "竣工"),
    "film": ("首映", "开拍", "杀青"),
    "hospital": ("建成", "开诊", "改用现名"),
}


def _period(rng: Random, day: date) -> tuple[str, date, date]:
    """Name a period that holds `day`, with its first day and the day after its last."""
    year, month = day.year, day.month
    named = "".join(DIGITS[int(digit)] for digit in str(year)).replace("零", "〇") if rng.random() < 0.1 else str(year)
    spell: Callable[[int], str] = str if named.isdigit() else chinese
    quarter, decade, century = (month - 1) // 3, year // 10 * 10, year // 100
    if rng.random() < 0.25:
        return f"{named}年{spell(month)}月{spell(day.day)}日", day, day + timedelta(1)
    name, start, months = rng.choice(
        [
            (f"{named}年{spell(month)}月", year * 12 + month - 1, 1),
            (f"{named}年{rng.choice(['第', ''])}{chinese(quarter + 1)}季度", year * 12 + quarter * 3, 3),
            (f"{named}年{'上下'[month > 6]}半年", year * 12 + 6 * (month > 6), 6),
            (f"{named}年", year * 12, 12),
            (f"{named}年", year * 12, 12),
            (f"{century + 1}世纪{decade % 100}年代" if decade % 100 > 10 else f"{decade}年代", decade * 12, 120),
            (f"{decade}年代", decade * 12, 120),
            (f"{century + 1}世纪", century * 1200, 1200),
        ]
    )
    first, end = (date(index // 12, index % 12 + 1, 1) for index in (start, start + months))
    if months == 12 and rng.random() < 0.3:
        gap = rng.randint(1, 6)
        if rng.random() < 0.5:
            return f"{year + gap}年(以前/之前)", date.min, date(year + gap, 1, 1)
        return f"{year - gap}年(以后/之后)", date(year - gap + 1, 1, 1), date.max
    return name, first, end


def pair(rng: Random) -> Pair | None:
    """Date one event twice, or return None where the label would turn on the edge of a period."""
    sort = rng.choice(list(EVENTS))
    subject, other = rng.sample(dict(sections("measures"))[sort][0].split(), 2)
    event = rng.choice(EVENTS[sort])
    day = date(1930, 1, 1) + timedelta(rng.randrange(33_000))
    moved = day + timedelta(rng.choice([0, 0, 0, 0, 3, -9, 70, -120, 365, -730, 4000, -9000]))
    (said, first, end), (claimed, outer_first, outer_end) = _period(rng, day), _period(rng, moved)
    if 2000 in (day.year, moved.year) or moved.year > 2024:
        return None
    if outer_first <= first and end <= outer_end:
        label = ENTAILMENT
    elif end <= outer_first or outer_end <= first:
        if "(" in said + claimed and (end == outer_first or outer_end == first):
            return None
        label = CONTRADICTION
    else:
        label = NEUTRAL
    if rng.random() < 0.1:
        label = NEUTRAL
    else:
        other = subject
    frame = "({s}(于/在){d}{e}/{d}，{s}{e}/{s}是{d}{e}的/{s}{e}的时间是{d})。"
    text, hypothesis = (fill(rng, frame, {"s": s, "d": d, "e": event}) for s, d in ((subject, said), (other, claimed)))
    return Pair(text, hypothesis, label, "date")
