//! Amounts: a quantity with its range words, and whether it is a change or a level.

use super::cursor::{Cursor, require};
use super::numeral::{is_numeral, signed};
use super::quantity::quantity;
use super::setting;
use crate::lexicon::{HasAny, words};
use crate::value::{Amount, Aspect, Bound, Dimension, Number, Sense, Unit};

/// The first character of every word but a numeral that can open an amount. Most characters are
/// ruled out by this, before any list is tried.
const OPENERS: &str =
    "大小不至最起年>≥未没顶<≤超多高突逾少低差接约≈将近满人¥r新台n港hu$美€£华摄.-负几数半过对翻上比";

/// Whether an amount may begin with `c`.
pub(super) fn may_begin(c: char) -> bool {
    is_numeral(c) || OPENERS.contains(c)
}

pub(super) fn amount(cursor: &mut Cursor) -> Option<Amount> {
    let start = *cursor;
    let mut amount = cursor.attempt(compared).or_else(|| bounded(cursor))?;
    // 大于20并且小于35
    let upper = cursor.attempt(|c| {
        require(amount.bound.is_lower().is_some())?;
        c.skip(&[","]);
        c.skip(words!("and also"));
        let other = c.attempt(compared).or_else(|| bounded(c))?;
        let (low, high) = if amount.bound.is_lower()? {
            (&amount, &other)
        } else {
            (&other, &amount)
        };
        // 六个月以上二年以下
        let is_converted = low.unit.dimension == high.unit.dimension && !low.unit.is_count();
        let low = &match is_converted {
            true => Amount {
                figure: low.figure.times(low.unit.size)?.over(high.unit.size)?,
                unit: high.unit,
                ..low.clone()
            },
            false => low.clone(),
        };
        let same_unit = low.unit == high.unit || [low.unit, high.unit].contains(&Unit::NONE);
        require(
            low.bound.is_lower()?
                && !high.bound.is_lower()?
                && low.figure < high.figure
                && same_unit,
        )?;
        let bound = if low.bound == Bound::Over {
            Bound::Short(high.figure)
        } else {
            Bound::UpTo(high.figure)
        };
        Some(Amount {
            bound,
            unit: if high.unit == Unit::NONE {
                low.unit
            } else {
                high.unit
            },
            ..low.clone()
        })
    });
    amount = upper.unwrap_or(amount);
    if amount.aspect == Aspect::Plain {
        amount.aspect = aspect(start, &amount);
    }
    if amount.sense == Sense::Plain {
        amount.sense = setting::sense(&start);
    }
    Some(amount)
}

fn aspect(start: Cursor, amount: &Amount) -> Aspect {
    let before = start.before().trim_end_matches('了');
    let changes = |text: &str| text.ends_with_any(words!("change"));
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

fn bound_before(cursor: &mut Cursor) -> Option<Bound> {
    cursor.look_up(&[
        (words!("at least, before"), Bound::AtLeast),
        (words!("at most, before"), Bound::AtMost),
        (words!("over"), Bound::Over),
        (words!("under"), Bound::Under),
        (words!("about"), Bound::About),
        (&["将近", "近"], Bound::Nearly),
    ])
}

fn bound_after(cursor: &mut Cursor) -> Option<Bound> {
    cursor.look_up(&[
        (words!("at least, after"), Bound::AtLeast),
        (words!("at most, after"), Bound::AtMost),
        (&["以上", "之上"], Bound::Upwards),
        (&["以下", "之下"], Bound::Downwards),
        (&["左右", "上下"], Bound::About),
    ])
}

/// 比三十大
fn compared(cursor: &mut Cursor) -> Option<Amount> {
    cursor.take(&["比"])?;
    let amount = quantity(cursor).filter(|amount| amount.bound == Bound::Exactly)?;
    cursor.skip(&["还要", "还", "要", "更"]);
    let bound = cursor.look_up(&[
        (&["大", "高", "多"], Bound::Over),
        (&["小", "低", "少"], Bound::Under),
    ])?;
    require(
        cursor.peek().is_none_or(|c| !is_numeral(c) || c == '一') && !cursor.sees(&["了", "出"]),
    )?;
    Some(Amount { bound, ..amount })
}

fn bounded(cursor: &mut Cursor) -> Option<Amount> {
    let start = *cursor;
    let before = bound_before(cursor);
    if before.is_some() {
        cursor.skip(words!("after a bound"));
    }
    let mut amount = quantity(cursor)?;
    if let Some(upper) = cursor.attempt(|c| range_end(c, &amount)) {
        amount = upper;
    }
    let after = bound_after(cursor).or_else(|| {
        require(amount.unit.dimension.is_time())?;
        cursor.skip(&["内"]).then_some(Bound::Exactly)
    });
    // 近三年 is the last three years, and 最近 and 附近 bound nothing.
    let recent = amount.unit.dimension == Dimension::Duration
        && (cursor.sees(&["来"])
            || start
                .before()
                .chars()
                .next_back()
                .is_none_or(|c| !c.is_alphanumeric()));
    require(!(start.sees(&["近"]) && (recent || start.follows(&["最", "附", "靠", "邻"]))))?;
    // 大约十点 is a time.
    require(before.is_none() || amount.unit != Unit::NONE || !cursor.sees(&["点"]))?;
    if amount.bound == Bound::Exactly {
        // 7天之内 is a time limit of seven days, as 7天内 is.
        let limit = after == Some(Bound::AtMost)
            && cursor.follows(&["内"])
            && amount.unit.dimension.is_time();
        amount.bound = before
            .or(after.filter(|_| !limit))
            .unwrap_or(Bound::Exactly);
    }
    Some(amount)
}

/// The rest of 3至5万元, as the whole range.
fn range_end(cursor: &mut Cursor, first: &Amount) -> Option<Amount> {
    let link = cursor.take(words!("range link"))?;
    let ahead = *cursor;
    let mut second = quantity(cursor)?;
    // In 1和2间 it is no measure word.
    let is_between =
        ["和", "与"].contains(&link) && second.unit.name == "间" && first.unit == Unit::NONE;
    second.unit = if is_between { Unit::NONE } else { second.unit };
    require(is_between || cursor.skip(&["之间", "间", "不等"]) || !["和", "与"].contains(&link))?;
    require(first.bound == Bound::Exactly && second.bound == Bound::Exactly)?;
    let mut low = first.figure;
    if first.unit == Unit::NONE {
        let scale = signed(&mut { ahead }).map_or(Number::ONE, |numeral| numeral.scale);
        low = low
            .times(scale)
            .filter(|&scaled| scaled < second.figure)
            .unwrap_or(low);
    } else {
        require(first.unit.dimension == second.unit.dimension || second.unit == Unit::NONE)?;
        low = if second.unit == Unit::NONE {
            low
        } else {
            low.times(first.unit.size)?.over(second.unit.size)?
        };
    }
    let unit = if second.unit == Unit::NONE {
        first.unit
    } else {
        second.unit
    };
    (low < second.figure).then_some(Amount {
        figure: low,
        bound: Bound::UpTo(second.figure),
        unit,
        ..second
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn bounds_and_ranges() {
        crate::value::assert_read(&[
            ("至少5人", "≥5人"),
            ("30天以下", "≤30天"),
            ("7天之内", "7天"),
            ("3至5万元", "[30000, 50000]元"),
            ("大于20并且小于35", "(20, 35)"),
        ]);
    }
}
