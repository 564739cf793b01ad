//! Numerals: Chinese, Arabic, financial and mixed.

use super::cursor::{Cursor, require};
pub(super) use super::digit::{Numeral, digit, digits, is_numeral};
use super::integer::integer;
use crate::value::{Bound, Number};

/// A whole number of at most `most`, as in a date.
pub(super) fn small(cursor: &mut Cursor, most: i64) -> Option<i64> {
    cursor.attempt(|cursor| {
        let value = match cursor.peek()?.is_ascii_digit() {
            true => digits(cursor)?.0,
            false => integer(cursor)
                .filter(|numeral| numeral.bound == Bound::Exactly)?
                .figure
                .to_whole()?
                .try_into()
                .ok()?,
        };
        (value <= most).then_some(value)
    })
}

/// A number with no sign: 两万三千, 1.2亿, 三点五万, 26万5, 十几, 2e5.
pub(super) fn unsigned(cursor: &mut Cursor) -> Option<Numeral> {
    let mut numeral = integer(cursor)?;
    if let Some((decimals, count)) = cursor.attempt(|c| c.take(&["点"]).and_then(|_| digits(c))) {
        let step = Number::fraction(1, 10_i64.pow(count as u32))?;
        numeral = Numeral::plain(
            numeral
                .figure
                .plus(Number::whole(decimals.into()).times(step)?)?,
            step,
        );
        while let Some(size) = cursor.look_up(&[(&["万"], 10_000), (&["亿"], 100_000_000)]) {
            numeral = numeral.times(Number::whole(size))?;
        }
    }
    let exponent = cursor.attempt(|c| {
        let mark = c.take(&["e", "×10^", "*10^", "^"])?;
        let is_negative = c.take(&["--", "-", "+"]) == Some("-");
        let power = require(c.peek()?.is_ascii_digit()).and_then(|()| small(c, 24))?;
        let factor = (0..power).try_fold(Number::ONE, |product, _| {
            product.times(if mark == "^" {
                numeral.figure
            } else {
                Number::whole(10)
            })
        })?;
        let factor = if is_negative {
            Number::ONE.over(factor)?
        } else {
            factor
        };
        if mark == "^" {
            Some(Numeral::plain(factor, Number::ZERO))
        } else {
            numeral.times(factor)
        }
    });
    numeral = exponent.unwrap_or(numeral);
    // 15k is a salary, and 4K a screen.
    let is_thousands = |c: &mut Cursor| {
        require(
            c.skip(&["k"])
                && c.peek()
                    .is_none_or(|c| !c.is_ascii_alphabetic() && !"屏高超电视分画显金".contains(c)),
        )
    };
    let is_dozens = |c: &mut Cursor| {
        require(
            c.skip(&["打"])
                && c.peek()
                    .is_none_or(|c| !"开算扫击造破包印球架电工车折".contains(c)),
        )
    };
    match cursor
        .attempt(is_thousands)
        .map(|()| 1000)
        .or_else(|| cursor.attempt(is_dozens).map(|()| 12))
    {
        Some(factor) => numeral.times(Number::whole(factor)),
        None => Some(numeral),
    }
}

/// A number with its sign.
pub(super) fn signed(cursor: &mut Cursor) -> Option<Numeral> {
    // A dash after a number or a letter joins a range or a name.
    let dash = !cursor
        .before()
        .ends_with(|c: char| c.is_ascii_alphanumeric() || "%年月日-".contains(c))
        && cursor.skip(&["-"]);
    let negative = dash || cursor.skip(&["负", "零下"]);
    let numeral = unsigned(cursor)?;
    if !negative {
        return Some(numeral);
    }
    let minus = |n| Number::ZERO.minus(n);
    Some(match numeral.bound {
        Bound::UpTo(high) => Numeral {
            figure: minus(high)?,
            bound: Bound::UpTo(minus(numeral.figure)?),
            ..numeral
        },
        Bound::Short(high) => Numeral {
            figure: minus(high)?,
            bound: Bound::Short(minus(numeral.figure)?),
            ..numeral
        },
        _ => Numeral {
            figure: minus(numeral.figure)?,
            ..numeral
        },
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn decimals_exponents_and_signs() {
        crate::value::assert_read(&[
            ("三点五万元", "35000元"),
            ("2e5次", "200000次"),
            ("15k", "15000"),
            ("零下五摄氏度", "-5摄氏度"),
            ("两打", "24"),
        ]);
    }
}
