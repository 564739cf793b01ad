//! Numerals: Chinese, Arabic, financial and mixed.

use super::cursor::{Cursor, require};
pub(super) use super::digit::{Numeral, digit, digits, is_numeral};
use super::integer::integer;
use super::setting::clause_before;
use crate::lexicon::{HasAny, words};
use crate::text::raised_digit;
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
    if let Some((decimals, count)) = cursor.attempt(decimals) {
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
    numeral = cursor
        .attempt(|c| with_exponent(c, numeral))
        .unwrap_or(numeral);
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
        .or_else(|| cursor.attempt(letter_magnitude))
    {
        Some(factor) => numeral.times(Number::whole(factor)),
        None => Some(numeral),
    }
}

/// What follows the 点 of 三点五, which statutes also print as a dot: 百分之三.五.
fn decimals(cursor: &mut Cursor) -> Option<(i64, usize)> {
    let is_chinese = |c: char| is_numeral(c) && !c.is_ascii();
    let is_dotted = cursor.before().ends_with(is_chinese)
        && cursor
            .before()
            .trim_end_matches(is_chinese)
            .ends_with("分之")
        && cursor.skip(&[".", "·"]);
    require(is_dotted || cursor.skip(&["点"]))?;
    digits(cursor)
}

/// The w of 25w and the M of 3M, where what is counted shows that they are no watts or metres.
fn letter_magnitude(cursor: &mut Cursor) -> Option<i128> {
    let factor = cursor.look_up(&[(&["w"], 10_000), (&["M"], 1_000_000)])?;
    let is_counted = cursor.sees(words!("counted after a letter"))
        || (clause_before(cursor).has_any(words!("counted in ten thousands"))
            && !clause_before(cursor).contains(['功', '速', '宽']));
    (is_counted
        && cursor
            .peek()
            .is_none_or(|c| !c.is_ascii_alphabetic() && c != '/'))
    .then_some(factor)
}

/// The power after ^, or in raised digits.
fn power(cursor: &mut Cursor, is_marked: bool) -> Option<i64> {
    const HIGHEST: i64 = 24;
    if is_marked {
        let sign = if cursor.take(&["--", "-", "+"]) == Some("-") {
            -1
        } else {
            1
        };
        return Some(
            sign * require(cursor.peek()?.is_ascii_digit())
                .and_then(|()| small(cursor, HIGHEST))?,
        );
    }
    let sign = if cursor.take(&["⁻", "⁺"]) == Some("⁻") {
        -1
    } else {
        1
    };
    let mut power = None;
    while let Some((digit, c)) = cursor.peek().and_then(|c| Some((raised_digit(c)?, c))) {
        power =
            Some(Some(power.unwrap_or(0) * 10 + digit as i64).filter(|&power| power <= HIGHEST)?);
        cursor.advance(c.len_utf8());
    }
    Some(sign * power?)
}

/// 2e5, 2×10⁵, 10⁵ and 2^5. A raised figure after any other number may be a note's mark.
fn with_exponent(cursor: &mut Cursor, numeral: Numeral) -> Option<Numeral> {
    let ten = Number::whole(10);
    let is_e = cursor.skip(&["e"]);
    let is_scientific = is_e || cursor.skip(&["×10", "*10", "x10"]);
    let is_marked = is_e || cursor.skip(&["^"]);
    require(is_scientific || is_marked || numeral.figure == ten)?;
    let (base, power) = (
        if is_scientific { ten } else { numeral.figure },
        power(cursor, is_marked)?,
    );
    let factor = (0..power.abs()).try_fold(Number::ONE, |product, _| product.times(base))?;
    let factor = if power < 0 {
        Number::ONE.over(factor)?
    } else {
        factor
    };
    if is_scientific {
        numeral.times(factor)
    } else {
        Some(Numeral::plain(factor, Number::ZERO))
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
