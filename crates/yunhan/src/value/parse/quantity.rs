//! Quantities: a measure, a fraction, a discount or a set phrase.

use super::cursor::{Cursor, require};
use super::measure::{measured, unit, with_unit};
use super::numeral::{signed, small, unsigned};
use crate::lexicon::words;
use crate::value::{Amount, Aspect, Bound, Number, Sense, Unit};

const MOST_DOUBLINGS: i64 = 20;

pub(super) fn quantity(cursor: &mut Cursor) -> Option<Amount> {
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
        let doublings = if cursor.sees(&["番", "倍"]) {
            1
        } else {
            small(cursor, MOST_DOUBLINGS)?
        };
        require(cursor.skip(&["番"]) || (doublings == 1 && cursor.skip(&["倍"])))?;
        return Some(Amount {
            aspect: Aspect::To,
            ..Amount::exactly(
                Number::whole(1 << doublings),
                Number::ONE,
                Unit::named("倍")?,
            )
        });
    }
    if cursor.skip(&["上"]) {
        require(cursor.sees(&["百", "千", "万", "亿"]))?;
        return Some(Amount {
            bound: Bound::AtLeast,
            ..measured(cursor)?
        });
    }
    cursor.take(&["半"])?;
    if cursor.skip(&["百"]) {
        return Some(Amount::exactly(Number::whole(50), Number::ONE, Unit::NONE));
    }
    let unit = unit(cursor)
        .filter(|unit| !unit.is_count() || words!("halved measure word").contains(&unit.name))?;
    Some(Amount::exactly(
        Number::fraction(1, 2)?,
        Number::fraction(1, 10)?,
        unit,
    ))
}

/// 四分之一, 百分之三, 一又二分之一, 3/4.
fn fraction(cursor: &mut Cursor) -> Option<Amount> {
    let mut first = signed(cursor)?;
    let mut whole = None;
    if let Some(denominator) = cursor.attempt(|c| {
        require(c.skip(&["又"]) || c.text[c.at..].starts_with(' ')).and_then(|()| unsigned(c))
    }) {
        (whole, first) = (Some(first.figure), denominator);
    }
    let (numerator, denominator) = if cursor.skip(&["/"]) {
        (
            first,
            unsigned(cursor)
                .filter(|second| !cursor.sees(&["/"]) && is_fraction(first.figure, second.figure))?
                .figure,
        )
    } else {
        require(cursor.skip(&["分"]) && cursor.skip(&["之"]))?;
        let numerator = signed(cursor)?;
        (
            if cursor.skip(&["多"]) {
                numerator.and_more()?
            } else {
                numerator
            },
            first.figure,
        )
    };
    if denominator == Number::whole(100) && whole.is_none() {
        return Some(with_unit(numerator, Unit::named("%")?));
    }
    // A simple fraction is often a rounding: 66.4% is two thirds.
    let mut share = numerator.times(Number::ONE.over(denominator)?)?;
    share.step = share.step.abs()?.min(Number::fraction(1, 50)?);
    if let Some(whole) = whole {
        share.figure = if whole < Number::ZERO {
            whole.minus(share.figure)?
        } else {
            whole.plus(share.figure)?
        };
    }
    let measure = cursor.attempt(|c| unit(c).filter(|unit| !unit.is_count()));
    Some(with_unit(share, measure.unwrap_or(Unit::SHARE)))
}

/// Whether two numbers round a slash are small and simple enough for a fraction, as 120/80 is not.
fn is_fraction(numerator: Number, denominator: Number) -> bool {
    numerator < Number::whole(100)
        && denominator <= Number::whole(1000)
        && (numerator < denominator || denominator < Number::whole(10))
}

/// 八五折 and 8.5折 are 85% of the price.
fn discount(cursor: &mut Cursor) -> Option<Amount> {
    let pair = cursor.attempt(|c| {
        let (value, count) = super::numeral::digits(c)?;
        let value = if count == 1 {
            10 * value + super::numeral::digits(c).filter(|found| found.1 == 1)?.0
        } else {
            value
        };
        (count <= 2).then_some(Number::whole(value.into()))
    });
    let percent = pair.or_else(|| unsigned(cursor)?.figure.times(Number::whole(10)))?;
    require(cursor.skip(&["折"]) && percent < Number::whole(100))?;
    Some(Amount {
        sense: Sense::Discount,
        ..Amount::exactly(percent, Number::ONE, Unit::named("%")?)
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn fractions_discounts_and_set_phrases() {
        crate::value::assert_read(&[
            ("四分之三", "0.75"),
            ("一又二分之一", "1.5"),
            ("百分之三", "3%"),
            ("八五折", "85%"),
            ("过半", ">50%"),
            ("翻两番", "4倍"),
        ]);
    }
}
