//! Numbers built of digits and magnitudes: 两万三千, 1.2亿, 三四十, 四百多万.

use super::cursor::{Cursor, require};
use super::digit::{MOST_DIGITS, Numeral, arabic, digit, is_numeral, magnitude};
use crate::lexicon::words;
use crate::text::HAN_BYTES;
use crate::value::{Bound, Number};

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
        parts
            .into_iter()
            .try_fold([Number::ZERO; 2], |[a, b], [c, d]| {
                Some([a.plus(c)?, b.plus(d)?])
            })
    }

    fn take_digit(&mut self, cursor: &mut Cursor) -> Option<()> {
        require(self.pending.is_none() && !self.open)?;
        let c = cursor.peek()?;
        let (mut figures, mut step) = ([Number::ZERO; 2], Number::ONE);
        if c.is_ascii_digit()
            || (c == '.'
                && self.terms.is_empty()
                && !cursor.before().ends_with(char::is_alphanumeric))
        {
            let spaced = cursor.text[cursor.at..].starts_with(' ');
            let figure;
            (figure, step) = arabic(cursor)?;
            // In 100万 20个 the space ends a number, and in 7万 5千 it does not.
            let fits = |&(_, size): &(_, i128)| {
                figure < Number::whole(size)
                    && (!spaced || cursor.peek().and_then(magnitude).is_some())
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
                (Some(2), _) if c == '两' && !self.terms.is_empty() && !before_magnitude => {
                    return None;
                }
                (Some(low), Some(high))
                    if low > 0
                        && (high == low + 1 || (low, high) == (3, 5))
                        && (low, cursor.peek()) != (2, Some('两')) =>
                {
                    cursor.advance(HAN_BYTES);
                    figures = [low, high].map(Number::whole);
                }
                (Some(value), _) => figures = [Number::whole(value); 2],
                _ if c == '几' && !self.terms.is_empty() => {
                    (figures[1], self.open) = (Number::whole(10), true)
                }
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
            !cursor.sees(words!("unit with 千"))
                || (self.pending.is_none() && self.terms.is_empty()),
        )?;
        require(!{ *cursor }.skip(&["百分点"]))?;
        cursor.advance(HAN_BYTES);
        require(
            size != 1_000_000_000_000
                || cursor
                    .peek()
                    .is_some_and(|c| is_numeral(c) || "元日美韩".contains(c)),
        )?;
        let lower = match size {
            ..10_000 => require(self.terms.last().is_none_or(|&(_, last)| last > size))
                .map(|()| self.terms.len())?,
            _ => self.terms.partition_point(|&(_, last)| last > size),
        };
        let parts = self.terms[lower..]
            .iter()
            .map(|&(figures, _)| figures)
            .chain(self.pending);
        let alone = parts.clone().next().is_none();
        require(!alone || size == 10 || self.terms.is_empty())?;
        let [low, high] = if alone {
            [Number::ONE; 2]
        } else {
            Self::total(parts)?
        };
        let scale = Number::whole(size);
        // 万亿 is one magnitude.
        let doubled = self
            .terms
            .last()
            .filter(|&&(_, last)| self.pending.is_none() && (10_000..=size).contains(&last));
        let term = (
            [low.times(scale)?, high.times(scale)?],
            size.checked_mul(doubled.map_or(1, |&(_, last)| last))?,
        );
        require(term.0[1] < Number::whole(10_i128.pow(MOST_DIGITS as u32)))?;
        let step = self.step.unwrap_or(Number::ONE);
        self.step = Some(if size >= 10_000 || step < Number::ONE {
            step.times(scale)?
        } else {
            step
        });
        self.terms.truncate(lower);
        self.terms.push(term);
        (self.pending, self.after_zero) = (None, false);
        Some(())
    }

    /// 多 or 余 before 万 or 亿.
    fn take_more(&mut self, cursor: &mut Cursor) -> Option<()> {
        require(!self.open && cursor.skip(&["多", "余", "来"]) && cursor.sees(&["万", "亿"]))?;
        let Bound::Short(high) = self.finish()?.and_more()?.bound else {
            return None;
        };
        self.pending = Some([self.finish()?.figure, high]);
        self.terms.clear();
        self.open = true;
        Some(())
    }

    fn finish(&self) -> Option<Numeral> {
        let (mut pending, mut step) = (
            self.pending,
            self.step.or(self.terms.first().map(|_| Number::ONE))?,
        );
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
        let [low, high] = Self::total(
            self.terms
                .iter()
                .map(|&(figures, _)| figures)
                .chain(pending),
        )?;
        let bound = if low == high {
            Bound::Exactly
        } else if self.open {
            Bound::Short(high)
        } else {
            Bound::UpTo(high)
        };
        let scale = self
            .terms
            .last()
            .filter(|&&(_, size)| {
                pending.is_none() && (size >= 10_000 || (size >= 100 && self.terms.len() == 1))
            })
            .map_or(1, |&(_, size)| size);
        Some(Numeral {
            figure: low,
            step,
            bound,
            scale: Number::whole(scale),
        })
    }
}

pub(super) fn integer(cursor: &mut Cursor) -> Option<Numeral> {
    let mut sum = Sum::default();
    if let Some(tens) = cursor.look_up(&[(&["廿"], 20), (&["卅"], 30)]) {
        sum.terms.push(([Number::whole(tens); 2], 10));
    }
    for _ in 0..2 * MOST_DIGITS {
        let step = cursor
            .attempt(|c| sum.take_digit(c))
            .or_else(|| cursor.attempt(|c| sum.take_magnitude(c)));
        if step
            .or_else(|| cursor.attempt(|c| sum.take_more(c)))
            .is_none()
        {
            break;
        }
    }
    sum.finish()
}

#[cfg(test)]
mod tests {
    #[test]
    fn digits_and_magnitudes_add_up() {
        crate::value::assert_read(&[
            ("两万三千元", "23000元"),
            ("一千零五元", "1005元"),
            ("三万八", "38000"),
            ("7万5千元", "75000元"),
            ("三四十人", "[30, 40]人"),
            ("四百多万元", "(4000000, 5000000)元"),
            ("十几人", "(10, 20)人"),
        ]);
    }
}
