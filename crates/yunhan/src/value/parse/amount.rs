//! Amounts: a numeral with its range words and its unit.

use super::cursor::{Cursor, require};
use super::numeral::{Numeral, digit, is_numeral, signed, small, unsigned};
use crate::value::unit::Unit;
use crate::value::{Amount, Aspect, Bound, Number};

const BEFORE: &[(&[&str], Bound)] = &[
    (
        &[
            "大于等于",
            "大于或等于",
            "大于或者等于",
            "不少于",
            "不低于",
            "不小于",
            "不下于",
            "至少",
            "最少",
            "起码",
            "年满",
            ">=",
            "≥",
        ],
        Bound::AtLeast,
    ),
    (
        &[
            "小于等于",
            "小于或等于",
            "小于或者等于",
            "不超过",
            "未超过",
            "没超过",
            "没有超过",
            "不多于",
            "不高于",
            "不大于",
            "至多",
            "最多",
            "顶多",
            "<=",
            "≤",
        ],
        Bound::AtMost,
    ),
    (&["超过", "超出", "多于", "大于", "高于", "突破", "不止", "超", "逾", ">"], Bound::Over),
    (&["不到", "不足", "少于", "小于", "低于", "未满", "不满", "不及", "未达到", "未达", "没到", "<"], Bound::Under),
    (&["大约", "大概", "大致", "差不多", "接近", "约莫", "约", "≈"], Bound::About),
    (&["将近", "近"], Bound::Nearly),
    (&["满"], Bound::AtLeast),
];

const AFTER: &[(&[&str], Bound)] = &[
    (&["及以上", "或以上", "或者以上", "或者更多", "(含)以上", "及其以上", "或更多"], Bound::AtLeast),
    (&["及以下", "或以下", "或者以下", "或者更少", "(含)以下", "以内", "之内", "或更少"], Bound::AtMost),
    (&["以上", "之上"], Bound::Upwards),
    (&["以下", "之下"], Bound::Downwards),
    (&["左右", "上下"], Bound::About),
];

const CHANGES: &[&str] = &[
    "增长", "增加", "上升", "提高", "提升", "上涨", "上调", "扩大", "延长", "成长", "下降", "减少", "降低", "下跌",
    "下滑", "下调", "缩短", "缩减", "回落", "缩小", "攀升", "增", "减", "涨", "跌", "降", "升", "多", "少",
];

const CURRENCIES_BEFORE: &[(&[&str], &str)] = &[
    (&["人民币", "¥", "rmb"], "元"),
    (&["新台币", "台币", "nt$"], "新台币"),
    (&["港币", "hk$"], "港元"),
    (&["us$", "$", "美金"], "美元"),
    (&["€"], "欧元"),
    (&["£"], "英镑"),
    (&["华氏温度", "华氏"], "华氏度"),
    (&["摄氏"], "摄氏度"),
];

/// Whether an amount may begin with `c`.
pub(super) fn may_begin(c: char) -> bool {
    is_numeral(c)
        || "大小不至最起年>≥未没顶<≤超多高突逾少低差接约≈将近满人¥r新台n港hu$美€£华摄.-负几数半过对翻上比".contains(c)
}

pub(super) fn amount(cursor: &mut Cursor) -> Option<Amount> {
    let start = *cursor;
    let mut amount = cursor.attempt(compared).or_else(|| bounded(cursor))?;
    // 大于20并且小于35
    let upper = cursor.attempt(|c| {
        require(amount.bound.is_lower().is_some())?;
        c.skip(&[","]);
        c.skip(&["并且", "而且", "的同时", "同时", "但是", "且", "并", "但"]);
        let other = c.attempt(compared).or_else(|| bounded(c))?;
        let (low, high) = if amount.bound.is_lower()? { (&amount, &other) } else { (&other, &amount) };
        let same_unit = low.unit == high.unit || [low.unit, high.unit].contains(&Unit::NONE);
        require(low.bound.is_lower()? && !high.bound.is_lower()? && low.figure < high.figure && same_unit)?;
        let bound = if low.bound == Bound::Over { Bound::Short(high.figure) } else { Bound::UpTo(high.figure) };
        Some(Amount { bound, unit: if other.unit == Unit::NONE { amount.unit } else { other.unit }, ..low.clone() })
    });
    amount = upper.unwrap_or(amount);
    if amount.aspect == Aspect::Plain {
        amount.aspect = aspect(start, &amount);
    }
    Some(amount)
}

fn aspect(start: Cursor, amount: &Amount) -> Aspect {
    let before = start.before().trim_end_matches('了');
    let changes = |text: &str| CHANGES.iter().any(|word| text.ends_with(word));
    if changes(before) && !start.follows(&["最多", "最少", "至少", "至多"]) {
        Aspect::By
    } else if changes(before.trim_end_matches(['到', '至', '为']))
        || (amount.unit.name == "倍" && before.ends_with('的'))
    {
        Aspect::To
    } else {
        Aspect::Plain
    }
}

/// 比三十大
fn compared(cursor: &mut Cursor) -> Option<Amount> {
    cursor.take(&["比"])?;
    let amount = quantity(cursor).filter(|amount| amount.bound == Bound::Exactly)?;
    cursor.skip(&["还要", "还", "要", "更"]);
    let bound = cursor.look_up(&[(&["大", "高", "多"], Bound::Over), (&["小", "低", "少"], Bound::Under)])?;
    require(cursor.peek().is_none_or(|c| !is_numeral(c) || c == '一') && !cursor.sees(&["了", "出"]))?;
    Some(Amount { bound, ..amount })
}

fn bounded(cursor: &mut Cursor) -> Option<Amount> {
    let start = *cursor;
    let before = cursor.look_up(BEFORE);
    if before.is_some() {
        cursor.skip(&["了", "有", "为", "是", "达到", "达", "合", "需要", "要", "需"]);
    }
    let mut amount = quantity(cursor)?;
    if let Some(upper) = cursor.attempt(|c| range_end(c, &amount)) {
        amount = upper;
    }
    let after = cursor.look_up(AFTER).or_else(|| {
        require(amount.unit.dimension == "duration" || amount.unit.dimension == "working days")?;
        cursor.skip(&["内"]).then_some(Bound::Exactly)
    });
    // 近三年 is the last three years, and 最近 and 附近 bound nothing.
    let recent = amount.unit.dimension == "duration"
        && (cursor.sees(&["来"]) || start.before().chars().next_back().is_none_or(|c| !c.is_alphanumeric()));
    require(!(start.sees(&["近"]) && (recent || start.follows(&["最", "附", "靠", "邻"]))))?;
    // 大约十点 is a time.
    require(before.is_none() || amount.unit != Unit::NONE || !cursor.sees(&["点"]))?;
    if amount.bound == Bound::Exactly {
        // 7天之内 is a time limit of seven days, as 7天内 is.
        let limit = after == Some(Bound::AtMost)
            && cursor.follows(&["内"])
            && ["duration", "working days"].contains(&amount.unit.dimension);
        amount.bound = before.or(after.filter(|_| !limit)).unwrap_or(Bound::Exactly);
    }
    Some(amount)
}

/// The rest of 3至5万元, as the whole range.
fn range_end(cursor: &mut Cursor, first: &Amount) -> Option<Amount> {
    let link = cursor.take(&["至", "到", "~", "--", "-", "——", "—", "和", "与"])?;
    let ahead = *cursor;
    let mut second = quantity(cursor)?;
    // In 1和2间 it is no measure word.
    let is_between = ["和", "与"].contains(&link) && second.unit.name == "间" && first.unit == Unit::NONE;
    second.unit = if is_between { Unit::NONE } else { second.unit };
    require(is_between || cursor.skip(&["之间", "间", "不等"]) || !["和", "与"].contains(&link))?;
    require(first.bound == Bound::Exactly && second.bound == Bound::Exactly)?;
    let mut low = first.figure;
    if first.unit == Unit::NONE {
        let scale = signed(&mut { ahead }).map_or(Number::ONE, |numeral| numeral.scale);
        low = low.times(scale).filter(|&scaled| scaled < second.figure).unwrap_or(low);
    } else {
        require(first.unit.dimension == second.unit.dimension || second.unit == Unit::NONE)?;
        low = if second.unit == Unit::NONE { low } else { low.times(first.unit.size)?.over(second.unit.size)? };
    }
    let unit = if second.unit == Unit::NONE { first.unit } else { second.unit };
    (low < second.figure).then_some(Amount { figure: low, bound: Bound::UpTo(second.figure), unit, ..second })
}

fn with_unit(numeral: Numeral, unit: Unit) -> Amount {
    Amount { bound: numeral.bound, ..Amount::exactly(numeral.figure, numeral.step, unit) }
}

fn quantity(cursor: &mut Cursor) -> Option<Amount> {
    cursor
        .attempt(set_phrase)
        .or_else(|| cursor.attempt(fraction))
        .or_else(|| cursor.attempt(discount))
        .or_else(|| measured(cursor))
}

/// Amounts that have no numeral of their own, or an odd one: 过半, 翻两番, 上万.
fn set_phrase(cursor: &mut Cursor) -> Option<Amount> {
    let half = Amount::exactly(Number::whole(50), Number::ONE, Unit::named("%")?);
    if let Some(bound) = cursor.look_up(&[
        (&["一半多", "过半数", "过半", "一大半"], Bound::Over),
        (&["一半", "半数", "对折", "半折", "半价"], Bound::Exactly),
    ]) {
        return Some(Amount { bound, ..half });
    }
    if cursor.skip(&["翻"]) {
        cursor.skip(&["了"]);
        let doublings = if cursor.sees(&["番", "倍"]) { 1 } else { small(cursor, 20)? };
        require(cursor.skip(&["番"]) || (doublings == 1 && cursor.skip(&["倍"])))?;
        return Some(Amount {
            aspect: Aspect::To,
            ..Amount::exactly(Number::whole(1 << doublings), Number::ONE, Unit::named("倍")?)
        });
    }
    if cursor.skip(&["上"]) {
        require(cursor.sees(&["百", "千", "万", "亿"]))?;
        return Some(Amount { bound: Bound::AtLeast, ..measured(cursor)? });
    }
    cursor.take(&["半"])?;
    if cursor.skip(&["百"]) {
        return Some(Amount::exactly(Number::whole(50), Number::ONE, Unit::NONE));
    }
    let unit = unit(cursor)
        .filter(|unit| !unit.is_count() || ["个", "杯", "碗", "瓶", "片", "粒", "袋"].contains(&unit.name))?;
    Some(Amount::exactly(Number::fraction(1, 2)?, Number::fraction(1, 10)?, unit))
}

/// 四分之一, 百分之三, 一又二分之一, 3/4.
fn fraction(cursor: &mut Cursor) -> Option<Amount> {
    let mut first = signed(cursor)?;
    let mut whole = None;
    if let Some(denominator) =
        cursor.attempt(|c| require(c.skip(&["又"]) || c.text[c.at..].starts_with(' ')).and_then(|()| unsigned(c)))
    {
        (whole, first) = (Some(first.figure), denominator);
    }
    let (numerator, denominator) = if cursor.skip(&["/"]) {
        (
            first,
            unsigned(cursor)
                .filter(|second| {
                    !cursor.sees(&["/"])
                        && first.figure < Number::whole(100)
                        && second.figure <= Number::whole(1000)
                        && (first.figure < second.figure || second.figure < Number::whole(10))
                })?
                .figure,
        )
    } else {
        require(cursor.skip(&["分"]) && cursor.skip(&["之"]))?;
        let numerator = signed(cursor)?;
        (if cursor.skip(&["多"]) { numerator.and_more()? } else { numerator }, first.figure)
    };
    if denominator == Number::whole(100) && whole.is_none() {
        return Some(with_unit(numerator, Unit::named("%")?));
    }
    // A simple fraction is often a rounding: 66.4% is two thirds.
    let mut share = numerator.times(Number::ONE.over(denominator)?)?;
    share.step = share.step.abs()?.min(Number::fraction(1, 50)?);
    if let Some(whole) = whole {
        share.figure = if whole < Number::ZERO { whole.minus(share.figure)? } else { whole.plus(share.figure)? };
    }
    let measure = cursor.attempt(|c| unit(c).filter(|unit| !unit.is_count()));
    Some(with_unit(share, measure.unwrap_or(Unit::SHARE)))
}

/// 八五折 and 8.5折 are 85% of the price.
fn discount(cursor: &mut Cursor) -> Option<Amount> {
    let pair = cursor.attempt(|c| {
        let (value, count) = super::numeral::digits(c)?;
        let value =
            if count == 1 { 10 * value + super::numeral::digits(c).filter(|found| found.1 == 1)?.0 } else { value };
        (count <= 2).then_some(Number::whole(value.into()))
    });
    let percent = pair.or_else(|| unsigned(cursor)?.figure.times(Number::whole(10)))?;
    require(cursor.skip(&["折"]) && percent < Number::whole(100))?;
    Some(Amount::exactly(percent, Number::ONE, Unit::named("%")?))
}

fn unit(cursor: &mut Cursor) -> Option<Unit> {
    if cursor.skip(&["个百分点"]) {
        return Unit::named("个百分点");
    }
    let (unit, length) = Unit::leading(cursor.rest())?;
    require(!cursor.sees(&[
        "成本",
        "成员",
        "成立",
        "成为",
        "成功",
        "年级",
        "年代",
        "周围",
        "周边",
        "里面",
        "角形",
        "角大楼",
        "分别",
        "分之",
    ]))?;
    cursor.advance(length);
    Some(unit)
}

fn measured(cursor: &mut Cursor) -> Option<Amount> {
    let named_first = cursor.look_up(CURRENCIES_BEFORE).and_then(Unit::named);
    let mut numeral = signed(cursor)?;
    let more = |cursor: &mut Cursor| {
        !cursor.sees(&["多于", "多数", "多少", "多出", "余下", "余额"]) && cursor.skip(&["多", "余", "出头", "有余"])
    };
    if numeral.bound == Bound::Exactly && more(cursor) {
        numeral = numeral.and_more()?;
    } else if numeral.figure >= Number::whole(10)
        && cursor.attempt(|c| c.take(&["来"]).and_then(|_| unit(&mut { *c }))).is_some()
    {
        numeral.bound = Bound::About;
    }
    // 一个半小时, 两个多月
    let split_unit = cursor.attempt(|c| {
        c.take(&["个"])?;
        let infix = c.take(&["半", "多"])?;
        let unit = c.look_up(&[
            (&["月"], "个月"),
            (&["小时", "钟头"], "小时"),
            (&["星期", "礼拜"], "周"),
            (&["世纪"], "个世纪"),
        ])?;
        Some((infix, Unit::named(unit)?))
    });
    // The 分 of 4分28秒 and 一分半钟 is a minute.
    let timed = { *cursor }
        .attempt(|c| require(c.skip(&["分"]) && (c.sees(&["半钟"]) || unsigned(c).is_some() && c.sees(&["秒"]))))
        .is_some();
    let written = split_unit
        .map(|(_, unit)| unit)
        .or_else(|| unit(cursor))
        .map(|unit| Unit::named("分钟").filter(|_| timed).unwrap_or(unit));
    let unit = match (named_first, written) {
        (Some(first), Some(unit)) if unit.size == Number::ONE && ["CNY", "temperature"].contains(&unit.dimension) => {
            first
        }
        _ => written.or(named_first).unwrap_or(Unit::NONE),
    };
    if written.is_some() && numeral.bound == Bound::Exactly {
        if split_unit.is_some_and(|(infix, _)| infix == "半")
            || (!unit.is_count() && !cursor.sees(&["半年", "半径", "半决赛"]) && cursor.skip(&["半"]))
        {
            numeral = Numeral::plain(numeral.figure.plus(Number::fraction(1, 2)?)?, Number::fraction(1, 10)?);
        } else if split_unit.is_some()
            || (!unit.is_count()
                && cursor
                    .attempt(|c| require(more(c) && c.peek().is_none_or(|c| !is_numeral(c) && c != '了')))
                    .is_some())
        {
            numeral.bound = Bound::Short(numeral.figure.plus(numeral.step.max(numeral.figure.percent(10)?))?);
        } else {
            numeral = smaller_units(cursor, numeral, unit)?;
        }
    }
    cursor.attempt(|c| require(timed && c.skip(&["钟"])));
    cursor.attempt(|c| require(unit.is_currency() && c.skip(&["整"]) && c.peek().is_none_or(|c| !c.is_alphanumeric())));
    let per = cursor.attempt(|c| c.take(&["/", "每"]).and_then(|_| per(c)));
    Some(Amount { per, ..with_unit(numeral, unit) })
}

/// What a rate is for, after 每 or a slash.
pub(super) fn per(cursor: &mut Cursor) -> Option<(Number, Unit)> {
    let count = cursor.attempt(unsigned).map_or(Number::ONE, |numeral| numeral.figure);
    let short = |c: &mut Cursor| {
        Unit::named(c.look_up(&[(&["月"], "个月"), (&["时"], "小时"), (&["s"], "秒"), (&["季度"], "个季度")])?)
    };
    require(count > Number::ZERO)?;
    Some((count, cursor.attempt(short).or_else(|| unit(cursor))?))
}

/// Adds the rest of 2小时30分, 六元五角, 一米八三 or 三成五.
fn smaller_units(cursor: &mut Cursor, mut numeral: Numeral, main: Unit) -> Option<Numeral> {
    let mut last = main;
    while let Some((part, next)) = cursor.attempt(|c| {
        require(!last.is_count() && last.dimension != "ratio")?;
        c.skip(&["又", "零"]);
        let part = unsigned(c).filter(|part| part.bound == Bound::Exactly)?;
        let next = match (unit(c).or_else(|| c.take(&["时"]).and_then(|_| Unit::named("小时")))?, main.dimension) {
            (Unit { name: "分", .. }, "duration") => Unit::named("分钟")?,
            (Unit { name: "分", .. }, "CNY") => Unit::named("分钱")?,
            (next, _) => next,
        };
        (next.dimension == main.dimension && part.figure.times(next.size)? < last.size).then_some((part, next))
    }) {
        let part = part.times(next.size.over(main.size)?)?;
        (numeral, last) = (Numeral::plain(numeral.figure.plus(part.figure)?, part.step), next);
    }
    let tail = cursor.attempt(|c| {
        require(
            ["元", "角", "米", "成"].contains(&last.name)
                && numeral.figure < Number::whole(1000)
                && (last.name == "成" || !c.text[c.at..].starts_with(' ')),
        )?;
        let (value, count) = super::numeral::digits(c).filter(|&(_, count)| count <= 2)?;
        require(
            c.peek().is_none_or(|c| !is_numeral(c) && digit(c).is_none() && !".点月起些直定般样共".contains(c))
                && unit(&mut { *c }).is_none(),
        )?;
        let step = Number::fraction(1, 10_i64.pow(count as u32))?.times(last.size)?.over(main.size)?;
        Some(Numeral::plain(numeral.figure.plus(step.times(Number::whole(value.into()))?)?, step))
    });
    Some(tail.unwrap_or(numeral))
}
