//! Numerals: Chinese, Arabic, financial and mixed.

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
    /// The 万 or 亿 that it ends in, which the first half of 3至5万 borrows.
    pub scale: Number,
}

impl Numeral {
    pub fn plain(figure: Number, step: Number) -> Self {
        Self { figure, step, bound: Bound::Exactly, scale: Number::ONE }
    }

    pub fn times(self, factor: Number) -> Option<Self> {
        let bound = match self.bound {
            Bound::UpTo(high) => Bound::UpTo(high.times(factor)?),
            Bound::Short(high) => Bound::Short(high.times(factor)?),
            other => other,
        };
        Some(Self { figure: self.figure.times(factor)?, step: self.step.times(factor)?, bound, scale: factor })
    }

    /// What 多 after it allows: up to one more in its last place that is not zero.
    pub fn and_more(self) -> Option<Self> {
        let places = (0..24).map_while(|power| self.step.times(Number::whole(10_i128.pow(power))));
        let place = places.take_while(|&place| self.figure.over(place).and_then(Number::to_whole).is_some()).last()?;
        Some(Self { bound: Bound::Short(self.figure.plus(place)?), ..self })
    }
}

pub(super) fn digit(c: char) -> Option<i128> {
    let value = ["零〇○", "一壹", "二两贰俩", "三叁仨", "四肆", "五伍", "六陆", "七柒", "八捌", "九玖"]
        .iter()
        .position(|set| set.contains(c));
    value.map(|value| value as i128)
}

fn magnitude(c: char) -> Option<i128> {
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
    let value =
        |c: char| if arabic { c.to_digit(10).map(i128::from) } else { digit(c).filter(|_| !"两俩仨".contains(c)) };
    let run: Vec<_> = cursor.rest().chars().take(9).map_while(|c| Some((c.len_utf8(), value(c)? as i64))).collect();
    require((1..9).contains(&run.len()))?;
    cursor.advance(run.iter().map(|(length, _)| length).sum());
    Some((run.iter().fold(0, |all, (_, one)| all * 10 + one), run.len()))
}

/// A whole number of at most `most`, as in a date.
pub(super) fn small(cursor: &mut Cursor, most: i64) -> Option<i64> {
    cursor.attempt(|cursor| {
        let value = match cursor.peek()?.is_ascii_digit() {
            true => digits(cursor)?.0,
            false => {
                integer(cursor).filter(|numeral| numeral.bound == Bound::Exactly)?.figure.to_whole()?.try_into().ok()?
            }
        };
        (value <= most).then_some(value)
    })
}

/// 1,234.5 and the value of its last place.
fn arabic(cursor: &mut Cursor) -> Option<(Number, Number)> {
    let rest = cursor.rest().as_bytes();
    let run = |from: usize| {
        rest[from.min(rest.len())..].iter().take(MOST_DIGITS + 1).take_while(|b| b.is_ascii_digit()).count()
    };
    let mut end = run(0);
    require(end > 0 || (rest.first() == Some(&b'.') && run(1) > 0))?;
    let grouped = (1..=3).contains(&end);
    while grouped && end <= MOST_DIGITS && rest.get(end) == Some(&b',') && run(end + 1) == 3 {
        end += 4;
    }
    let places = if rest.get(end) == Some(&b'.') { run(end + 1) } else { 0 };
    end += places + usize::from(places > 0);
    let digits = rest[..end].iter().filter(|b| b.is_ascii_digit());
    require(digits.clone().count() <= MOST_DIGITS)?;
    let step = Number::ONE.over(Number::whole(10_i128.pow(places as u32)))?;
    cursor.advance(end);
    Some((Number::whole(digits.fold(0, |all, b| all * 10 + i128::from(b - b'0'))).times(step)?, step))
}

/// A number in the making. Each part has a lowest and a highest reading, which differ for 三四, 几 and 多.
#[derive(Default)]
struct Sum {
    /// Finished parts, and the magnitude that each ended in.
    terms: Vec<([Number; 2], i128)>,
    pending: Option<[Number; 2]>,
    step: Option<Number>,
    after_zero: bool,
    open: bool,
}

impl Sum {
    fn total(parts: impl Iterator<Item = [Number; 2]>) -> Option<[Number; 2]> {
        parts.into_iter().try_fold([Number::ZERO; 2], |[a, b], [c, d]| Some([a.plus(c)?, b.plus(d)?]))
    }

    fn take_digit(&mut self, cursor: &mut Cursor) -> Option<()> {
        require(self.pending.is_none() && !self.open)?;
        let c = cursor.peek()?;
        let (mut figures, mut step) = ([Number::ZERO; 2], Number::ONE);
        if c.is_ascii_digit()
            || (c == '.' && self.terms.is_empty() && !cursor.before().ends_with(char::is_alphanumeric))
        {
            let spaced = cursor.text[cursor.at..].starts_with(' ');
            let figure;
            (figure, step) = arabic(cursor)?;
            // In 100万 20个 the space ends a number, and in 7万 5千 it does not.
            let fits = |&(_, size): &(_, i128)| {
                figure < Number::whole(size) && (!spaced || cursor.peek().and_then(magnitude).is_some())
            };
            require(self.terms.last().is_none_or(fits))?;
            figures = [figure; 2];
        } else {
            cursor.advance(c.len_utf8());
            let before_magnitude = cursor.peek().and_then(magnitude).is_some();
            match (digit(c), cursor.peek().and_then(digit)) {
                (Some(0), _) if cursor.sees(&["十"]) || !self.terms.is_empty() => {
                    self.after_zero = true;
                    return require(cursor.peek().is_some_and(|c| is_numeral(c) || c == '几'));
                }
                // In 三十两 it is the weight.
                (Some(2), _) if c == '两' && !self.terms.is_empty() && !before_magnitude => return None,
                (Some(low), Some(high))
                    if low > 0
                        && (high == low + 1 || (low, high) == (3, 5))
                        && (low, cursor.peek()) != (2, Some('两')) =>
                {
                    cursor.advance(3);
                    figures = [low, high].map(Number::whole);
                }
                (Some(value), _) => figures = [Number::whole(value); 2],
                _ if c == '几' && !self.terms.is_empty() => (figures[1], self.open) = (Number::whole(10), true),
                _ if "几数".contains(c) && before_magnitude && self.terms.is_empty() => {
                    figures = [2, 10].map(Number::whole)
                }
                _ => return None,
            }
        }
        (self.pending, self.step) = (Some(figures), Some(step));
        Some(())
    }

    fn take_magnitude(&mut self, cursor: &mut Cursor) -> Option<()> {
        let size = magnitude(cursor.peek()?)?;
        // 五千瓦 is the same either way, but 3千米 should keep its unit, and 5兆 is data unless money follows.
        require(
            !cursor.sees(&["千米", "千克", "千瓦", "千卡", "千焦", "千伏", "千帕", "千赫", "千字节"])
                || (self.pending.is_none() && self.terms.is_empty()),
        )?;
        require(!{ *cursor }.skip(&["百分点"]))?;
        cursor.advance(3);
        require(size != 1_000_000_000_000 || cursor.peek().is_some_and(|c| is_numeral(c) || "元日美韩".contains(c)))?;
        let lower = match size {
            ..10_000 => require(self.terms.last().is_none_or(|&(_, last)| last > size)).map(|()| self.terms.len())?,
            _ => self.terms.partition_point(|&(_, last)| last > size),
        };
        let parts = self.terms[lower..].iter().map(|&(figures, _)| figures).chain(self.pending);
        let alone = parts.clone().next().is_none();
        require(!alone || size == 10 || self.terms.is_empty())?;
        let [low, high] = if alone { [Number::ONE; 2] } else { Self::total(parts)? };
        let scale = Number::whole(size);
        // 万亿 is one magnitude.
        let doubled = self.terms.last().filter(|&&(_, last)| self.pending.is_none() && (10_000..=size).contains(&last));
        let term = ([low.times(scale)?, high.times(scale)?], size.checked_mul(doubled.map_or(1, |&(_, last)| last))?);
        require(term.0[1] < Number::whole(10_i128.pow(MOST_DIGITS as u32)))?;
        let step = self.step.unwrap_or(Number::ONE);
        self.step = Some(if size >= 10_000 || step < Number::ONE { step.times(scale)? } else { step });
        self.terms.truncate(lower);
        self.terms.push(term);
        (self.pending, self.after_zero) = (None, false);
        Some(())
    }

    /// 多 or 余 before 万 or 亿.
    fn take_more(&mut self, cursor: &mut Cursor) -> Option<()> {
        require(!self.open && cursor.skip(&["多", "余", "来"]) && cursor.sees(&["万", "亿"]))?;
        let Bound::Short(high) = self.finish()?.and_more()?.bound else { return None };
        self.pending = Some([self.finish()?.figure, high]);
        self.terms.clear();
        self.open = true;
        Some(())
    }

    fn finish(&self) -> Option<Numeral> {
        let (mut pending, mut step) = (self.pending, self.step.or(self.terms.first().map(|_| Number::ONE))?);
        // 三万八 leaves out the 千.
        if let (Some([low, high]), Some(&(_, size))) = (pending, self.terms.last())
            && !self.after_zero
            && high <= Number::whole(10)
            && step == Number::ONE
        {
            let place = Number::whole(size / 10);
            pending = Some([low.times(place)?, high.times(place)?]);
            step = if size >= 10_000 { place } else { step };
        }
        let [low, high] = Self::total(self.terms.iter().map(|&(figures, _)| figures).chain(pending))?;
        let bound = if low == high {
            Bound::Exactly
        } else if self.open {
            Bound::Short(high)
        } else {
            Bound::UpTo(high)
        };
        let scale =
            self.terms.last().filter(|&&(_, size)| size >= 10_000 && pending.is_none()).map_or(1, |&(_, size)| size);
        Some(Numeral { figure: low, step, bound, scale: Number::whole(scale) })
    }
}

fn integer(cursor: &mut Cursor) -> Option<Numeral> {
    let mut sum = Sum::default();
    if let Some(tens) = cursor.look_up(&[(&["廿"], 20), (&["卅"], 30)]) {
        sum.terms.push(([Number::whole(tens); 2], 10));
    }
    for _ in 0..2 * MOST_DIGITS {
        let step = cursor.attempt(|c| sum.take_digit(c)).or_else(|| cursor.attempt(|c| sum.take_magnitude(c)));
        if step.or_else(|| cursor.attempt(|c| sum.take_more(c))).is_none() {
            break;
        }
    }
    sum.finish()
}

/// A number with no sign: 两万三千, 1.2亿, 三点五万, 26万5, 十几, 2e5.
pub(super) fn unsigned(cursor: &mut Cursor) -> Option<Numeral> {
    let mut numeral = integer(cursor)?;
    if let Some((decimals, count)) = cursor.attempt(|c| c.take(&["点"]).and_then(|_| digits(c))) {
        let step = Number::fraction(1, 10_i64.pow(count as u32))?;
        numeral = Numeral::plain(numeral.figure.plus(Number::whole(decimals.into()).times(step)?)?, step);
        while let Some(size) = cursor.look_up(&[(&["万"], 10_000), (&["亿"], 100_000_000)]) {
            numeral = numeral.times(Number::whole(size))?;
        }
    }
    let exponent = cursor.attempt(|c| {
        let mark = c.take(&["e", "×10^", "*10^", "^"])?;
        let is_negative = c.take(&["--", "-", "+"]) == Some("-");
        let power = require(c.peek()?.is_ascii_digit()).and_then(|()| small(c, 24))?;
        let factor = (0..power).try_fold(Number::ONE, |product, _| {
            product.times(if mark == "^" { numeral.figure } else { Number::whole(10) })
        })?;
        let factor = if is_negative { Number::ONE.over(factor)? } else { factor };
        if mark == "^" { Some(Numeral::plain(factor, Number::ZERO)) } else { numeral.times(factor) }
    });
    numeral = exponent.unwrap_or(numeral);
    // 15k is a salary, and 4K a screen.
    let is_thousands = |c: &mut Cursor| {
        require(
            c.skip(&["k"]) && c.peek().is_none_or(|c| !c.is_ascii_alphabetic() && !"屏高超电视分画显金".contains(c)),
        )
    };
    let is_dozens = |c: &mut Cursor| {
        require(c.skip(&["打"]) && c.peek().is_none_or(|c| !"开算扫击造破包印球架电工车折".contains(c)))
    };
    match cursor.attempt(is_thousands).map(|()| 1000).or_else(|| cursor.attempt(is_dozens).map(|()| 12)) {
        Some(factor) => numeral.times(Number::whole(factor)),
        None => Some(numeral),
    }
}

/// A number with its sign.
pub(super) fn signed(cursor: &mut Cursor) -> Option<Numeral> {
    // A dash after a number or a letter joins a range or a name.
    let dash = !cursor.before().ends_with(|c: char| c.is_ascii_alphanumeric() || "%年月日-".contains(c))
        && cursor.skip(&["-"]);
    let negative = dash || cursor.skip(&["负", "零下"]);
    let numeral = unsigned(cursor)?;
    if !negative {
        return Some(numeral);
    }
    let minus = |n| Number::ZERO.minus(n);
    Some(match numeral.bound {
        Bound::UpTo(high) => Numeral { figure: minus(high)?, bound: Bound::UpTo(minus(numeral.figure)?), ..numeral },
        Bound::Short(high) => Numeral { figure: minus(high)?, bound: Bound::Short(minus(numeral.figure)?), ..numeral },
        _ => Numeral { figure: minus(numeral.figure)?, ..numeral },
    })
}
