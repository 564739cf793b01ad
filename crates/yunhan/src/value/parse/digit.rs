//! Digits, magnitudes and runs of them.

use super::cursor::{Cursor, require};
use crate::value::{Bound, Number};

/// More digits than this name something; they do not count it.
pub(super) const MOST_DIGITS: usize = 24;

#[derive(Clone, Copy)]
pub(super) struct Numeral {
    pub figure: Number,
    /// The value of the last written digit's place.
    pub step: Number,
    /// `UpTo` for 三四十, `Short` for 四百多, and otherwise `Exactly`.
    pub bound: Bound,
    /// The magnitude that it ends in, which the first half of 3至5万 borrows.
    pub scale: Number,
}

impl Numeral {
    pub fn plain(figure: Number, step: Number) -> Self {
        Self {
            figure,
            step,
            bound: Bound::Exactly,
            scale: Number::ONE,
        }
    }

    pub fn times(self, factor: Number) -> Option<Self> {
        let bound = match self.bound {
            Bound::UpTo(high) => Bound::UpTo(high.times(factor)?),
            Bound::Short(high) => Bound::Short(high.times(factor)?),
            other => other,
        };
        Some(Self {
            figure: self.figure.times(factor)?,
            step: self.step.times(factor)?,
            bound,
            scale: factor,
        })
    }

    /// What 多 after it allows: up to one more in its last place that is not zero.
    pub fn and_more(self) -> Option<Self> {
        let places = (0..24).map_while(|power| self.step.times(Number::whole(10_i128.pow(power))));
        let place = places
            .take_while(|&place| self.figure.over(place).and_then(Number::to_whole).is_some())
            .last()?;
        Some(Self {
            bound: Bound::Short(self.figure.plus(place)?),
            ..self
        })
    }
}

pub(super) fn digit(c: char) -> Option<i128> {
    let value = [
        "零〇○",
        "一壹",
        "二两贰俩",
        "三叁仨",
        "四肆",
        "五伍",
        "六陆",
        "七柒",
        "八捌",
        "九玖",
    ]
    .iter()
    .position(|set| set.contains(c));
    value.map(|value| value as i128)
}

pub(super) fn magnitude(c: char) -> Option<i128> {
    Some(match c {
        '十' | '拾' => 10,
        '百' | '佰' => 100,
        '千' | '仟' => 1000,
        '万' => 10_000,
        '亿' => 100_000_000,
        '兆' => 1_000_000_000_000,
        _ => return None,
    })
}

pub(super) fn is_numeral(c: char) -> bool {
    c.is_ascii_digit() || digit(c).is_some() || magnitude(c).is_some() || matches!(c, '廿' | '卅')
}

/// Digits read one by one, as in a year: their value and how many there are.
pub(super) fn digits(cursor: &mut Cursor) -> Option<(i64, usize)> {
    let arabic = cursor.peek()?.is_ascii_digit();
    let value = |c: char| {
        if arabic {
            c.to_digit(10).map(i128::from)
        } else {
            digit(c).filter(|_| !"两俩仨".contains(c))
        }
    };
    let run: Vec<_> = cursor
        .rest()
        .chars()
        .take(9)
        .map_while(|c| Some((c.len_utf8(), value(c)? as i64)))
        .collect();
    require((1..9).contains(&run.len()))?;
    cursor.advance(run.iter().map(|(length, _)| length).sum());
    Some((
        run.iter().fold(0, |all, (_, one)| all * 10 + one),
        run.len(),
    ))
}

/// 1,234.5 and the value of its last place.
pub(super) fn arabic(cursor: &mut Cursor) -> Option<(Number, Number)> {
    let rest = cursor.rest().as_bytes();
    let run = |from: usize| {
        rest[from.min(rest.len())..]
            .iter()
            .take(MOST_DIGITS + 1)
            .take_while(|b| b.is_ascii_digit())
            .count()
    };
    let mut end = run(0);
    require(end > 0 || (rest.first() == Some(&b'.') && run(1) > 0))?;
    let grouped = (1..=3).contains(&end);
    while grouped && end <= MOST_DIGITS && rest.get(end) == Some(&b',') && run(end + 1) == 3 {
        end += 4;
    }
    // 1 234 567, but not the 400 820 999 of a telephone.
    let is_spaced = end < 3 || rest.get(end..end + 2) == Some(b" 0");
    while grouped
        && is_spaced
        && end <= MOST_DIGITS
        && rest.get(end) == Some(&b' ')
        && run(end + 1) == 3
    {
        end += 4;
    }
    let places = if rest.get(end) == Some(&b'.') {
        run(end + 1)
    } else {
        0
    };
    end += places + usize::from(places > 0);
    let digits = rest[..end].iter().filter(|b| b.is_ascii_digit());
    require(digits.clone().count() <= MOST_DIGITS)?;
    let step = Number::ONE.over(Number::whole(10_i128.pow(places as u32)))?;
    cursor.advance(end);
    Some((
        Number::whole(digits.fold(0, |all, b| all * 10 + i128::from(b - b'0'))).times(step)?,
        step,
    ))
}
