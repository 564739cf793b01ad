//! A numeral with its unit: 三斤二两, 一个半小时, 港币5元, 60公里每小时.

use super::cursor::{Cursor, require};
use super::numeral::{Numeral, digit, is_numeral, signed, unsigned};
use super::setting::clause_before;
use crate::lexicon::{HasAny, words};
use crate::value::amount::Basis;
use crate::value::{Amount, Bound, Dimension, Number, Unit};

/// 多 after a unit adds less than one of it, or less than this many per cent if that is more.
const MOST_EXCESS: i64 = 10;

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

pub(super) fn with_unit(numeral: Numeral, unit: Unit) -> Amount {
    Amount {
        bound: numeral.bound,
        ..Amount::exactly(numeral.figure, numeral.step, unit)
    }
}

pub(super) fn unit(cursor: &mut Cursor) -> Option<Unit> {
    if cursor.skip(&["个百分点"]) {
        return Unit::named("个百分点");
    }
    let is_length = |cursor: &Cursor| {
        clause_before(cursor).has_any(words!("measured in metres"))
            && !clause_before(cursor).contains('带')
    };
    if cursor.sees(&["M"])
        && is_length(cursor)
        && !cursor.sees(&["Mb", "MB", "Mg"])
        && cursor.skip(&["M"])
    {
        return Unit::named("米");
    }
    let (unit, length) = Unit::leading(cursor.rest())?;
    require(!cursor.sees(words!("unit in another word")))?;
    cursor.advance(length);
    // The 元 of 500元日币 is no yuan.
    let currency = Unit::leading(cursor.rest()).filter(|(other, _)| {
        unit.name == "元" && other.is_currency() && other.dimension != Dimension::YUAN
    });
    Some(currency.map_or(unit, |(currency, length)| {
        cursor.advance(length);
        currency
    }))
}

/// A numeral and its unit, if it has one.
pub(super) fn measured(cursor: &mut Cursor) -> Option<Amount> {
    let named_first = cursor.look_up(CURRENCIES_BEFORE).and_then(Unit::named);
    let mut numeral = rough_numeral(cursor)?;
    let split = cursor.attempt(split_unit);
    // The 分 of 4分28秒 and 一分半钟 is a minute.
    let is_minutes = cursor.looks_like(|c| {
        require(c.skip(&["分"]) && (c.sees(&["半钟"]) || unsigned(c).is_some() && c.sees(&["秒"])))
    });
    let written = split.map(|(_, unit)| unit).or_else(|| unit(cursor));
    let written = if is_minutes {
        written.and(Unit::named("分钟"))
    } else {
        written
    };
    // The 元 of 港币5元 and the 度 of 华氏5度 only repeat what was named first.
    let is_echo = |unit: Unit| {
        unit.size == Number::ONE
            && [Dimension::YUAN, Dimension::Temperature].contains(&unit.dimension)
    };
    let unit = match (named_first, written) {
        (Some(first), Some(unit)) if is_echo(unit) => first,
        _ => written.or(named_first).unwrap_or(Unit::NONE),
    };
    if written.is_some() && numeral.bound == Bound::Exactly {
        numeral = match split
            .map(|(excess, _)| excess)
            .or_else(|| excess_after(cursor, unit))
        {
            Some(excess) => excess.added_to(numeral)?,
            None => smaller_units(cursor, numeral, unit)?,
        };
    }
    cursor.attempt(|c| require(is_minutes && c.skip(&["钟"])));
    cursor.attempt(|c| {
        require(
            unit.is_currency() && c.skip(&["整"]) && c.peek().is_none_or(|c| !c.is_alphanumeric()),
        )
    });
    let per = cursor.attempt(|c| c.take(&["/", "每"]).and_then(|_| per(c)));
    Some(Amount {
        per,
        ..with_unit(numeral, unit)
    })
}

fn skip_more(cursor: &mut Cursor) -> bool {
    !cursor.sees(words!("多 that is no excess")) && cursor.skip(&["多", "余", "出头", "有余"])
}

/// A numeral with any 多 or 来 that follows it.
fn rough_numeral(cursor: &mut Cursor) -> Option<Numeral> {
    let numeral = signed(cursor)?;
    if numeral.bound == Bound::Exactly && skip_more(cursor) {
        return numeral.and_more();
    }
    let is_about = numeral.figure >= Number::whole(10)
        && cursor
            .attempt(|c| require(c.skip(&["来"]) && c.looks_like(unit)))
            .is_some();
    Some(Numeral {
        bound: if is_about {
            Bound::About
        } else {
            numeral.bound
        },
        ..numeral
    })
}

/// What a unit may have in or after it: 一个半小时, 两米多.
#[derive(Clone, Copy)]
enum Excess {
    Half,
    More,
}

impl Excess {
    fn added_to(self, numeral: Numeral) -> Option<Numeral> {
        let Numeral { figure, step, .. } = numeral;
        Some(match self {
            Self::Half => Numeral::plain(
                figure.plus(Number::fraction(1, 2)?)?,
                Number::fraction(1, 10)?,
            ),
            Self::More => Numeral {
                bound: Bound::Short(figure.plus(step.max(figure.percent(MOST_EXCESS)?))?),
                ..numeral
            },
        })
    }
}

/// 个半小时, 个多月
fn split_unit(cursor: &mut Cursor) -> Option<(Excess, Unit)> {
    cursor.take(&["个"])?;
    let excess = cursor.look_up(&[(&["半"], Excess::Half), (&["多"], Excess::More)])?;
    let name = cursor.look_up(&[
        (&["月"], "个月"),
        (&["小时", "钟头"], "小时"),
        (&["星期", "礼拜"], "周"),
        (&["世纪"], "个世纪"),
    ])?;
    Some((excess, Unit::named(name)?))
}

fn excess_after(cursor: &mut Cursor, unit: Unit) -> Option<Excess> {
    require(!unit.is_count())?;
    if !cursor.sees(words!("begins with half")) && cursor.skip(&["半"]) {
        return Some(Excess::Half);
    }
    cursor.attempt(|c| {
        (skip_more(c) && c.peek().is_none_or(|c| !is_numeral(c) && c != '了'))
            .then_some(Excess::More)
    })
}

/// What a rate is for, after 每 or a slash.
pub(super) fn per(cursor: &mut Cursor) -> Option<Basis> {
    let count = cursor
        .attempt(unsigned)
        .map_or(Number::ONE, |numeral| numeral.figure);
    let short = |c: &mut Cursor| {
        Unit::named(c.look_up(&[
            (&["月"], "个月"),
            (&["时"], "小时"),
            (&["s"], "秒"),
            (&["季度"], "个季度"),
        ])?)
    };
    require(count > Number::ZERO)?;
    Some(Basis {
        count,
        unit: cursor.attempt(short).or_else(|| unit(cursor))?,
    })
}

/// Adds the rest of 2小时30分, 六元五角, 一米八三 or 三成五.
fn smaller_units(cursor: &mut Cursor, mut numeral: Numeral, main: Unit) -> Option<Numeral> {
    let mut last = main;
    while let Some((part, next)) = cursor.attempt(|c| {
        require(!last.is_count() && last.dimension != Dimension::Ratio)?;
        c.skip(&["又", "零"]);
        let part = unsigned(c).filter(|part| part.bound == Bound::Exactly)?;
        let next = match (
            unit(c).or_else(|| c.take(&["时"]).and_then(|_| Unit::named("小时")))?,
            main.dimension,
        ) {
            (Unit { name: "分", .. }, Dimension::Duration) => Unit::named("分钟")?,
            (Unit { name: "分", .. }, Dimension::YUAN) => Unit::named("分钱")?,
            (next, _) => next,
        };
        (next.dimension == main.dimension && part.figure.times(next.size)? < last.size)
            .then_some((part, next))
    }) {
        let part = part.times(next.size.over(main.size)?)?;
        (numeral, last) = (
            Numeral::plain(numeral.figure.plus(part.figure)?, part.step),
            next,
        );
    }
    let tail = cursor.attempt(|c| {
        require(
            ["元", "角", "米", "成"].contains(&last.name)
                && numeral.figure < Number::whole(1000)
                && (last.name == "成" || !c.text[c.at..].starts_with(' ')),
        )?;
        let (value, count) = super::numeral::digits(c).filter(|&(_, count)| count <= 2)?;
        require(
            c.peek().is_none_or(|c| {
                !is_numeral(c) && digit(c).is_none() && !".点月起些直定般样共".contains(c)
            }) && unit(&mut { *c }).is_none(),
        )?;
        let step = Number::fraction(1, 10_i64.pow(count as u32))?
            .times(last.size)?
            .over(main.size)?;
        Some(Numeral::plain(
            numeral
                .figure
                .plus(step.times(Number::whole(value.into()))?)?,
            step,
        ))
    });
    Some(tail.unwrap_or(numeral))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_unit_takes_its_parts_and_its_rate() {
        crate::value::assert_read(&[
            ("三斤二两", "3.2斤"),
            ("一米八三", "1.83米"),
            ("4分30秒", "4.5分钟"),
            ("两个半月", "2.5个月"),
            ("两米多", "(2, 3)米"),
            ("港币5元", "5港元"),
            ("3元每斤", "3元/斤"),
        ]);
    }
}
