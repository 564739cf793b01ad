//! Exact numbers.

use std::fmt;

use num_rational::Ratio;
use num_traits::{CheckedAdd, CheckedDiv, CheckedMul, CheckedSub};

/// An exact fraction. Arithmetic that would overflow gives `None`.
///
/// ```
/// use yunhan::value::Number;
/// assert_eq!(Number::fraction(1, 8).unwrap().to_string(), "0.125");
/// assert_eq!(Number::fraction(2, 6).unwrap().to_string(), "1/3");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Number(Ratio<i128>);

impl Number {
    pub(crate) const ZERO: Self = Self::whole(0);
    pub(crate) const ONE: Self = Self::whole(1);

    /// A whole number.
    pub const fn whole(value: i128) -> Self {
        Self(Ratio::new_raw(value, 1))
    }

    /// `numerator / denominator`, unless the denominator is zero.
    pub fn fraction(numerator: i64, denominator: i64) -> Option<Self> {
        Self::whole(numerator.into()).over(Self::whole(denominator.into()))
    }

    /// The nearest floating-point number.
    pub fn to_f64(self) -> f64 {
        *self.0.numer() as f64 / *self.0.denom() as f64
    }

    pub(crate) fn to_whole(self) -> Option<i128> {
        self.0.is_integer().then(|| *self.0.numer())
    }

    pub(crate) fn plus(self, other: Self) -> Option<Self> {
        self.0.checked_add(&other.0).map(Self)
    }

    pub(crate) fn minus(self, other: Self) -> Option<Self> {
        self.0.checked_sub(&other.0).map(Self)
    }

    pub(crate) fn times(self, other: Self) -> Option<Self> {
        self.0.checked_mul(&other.0).map(Self)
    }

    pub(crate) fn over(self, other: Self) -> Option<Self> {
        self.0.checked_div(&other.0).map(Self)
    }

    pub(crate) fn abs(self) -> Option<Self> {
        if self < Self::ZERO {
            Self::ZERO.minus(self)
        } else {
            Some(self)
        }
    }

    /// `hundredths` per cent of the number's size.
    pub(crate) fn percent(self, hundredths: i64) -> Option<Self> {
        self.abs()?.times(Self::fraction(hundredths, 100)?)
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimal = (0..=18).find_map(|places| {
            Some((
                places,
                self.times(Self::whole(10_i128.pow(places)))?.to_whole()?,
            ))
        });
        match decimal {
            Some((0, whole)) => whole.fmt(f),
            Some((places, scaled)) => {
                let (sign, unit, size) = (
                    if scaled < 0 { "-" } else { "" },
                    10_u128.pow(places),
                    scaled.unsigned_abs(),
                );
                write!(
                    f,
                    "{sign}{}.{:02$}",
                    size / unit,
                    size % unit,
                    places as usize
                )
            }
            None => write!(f, "{}/{}", self.0.numer(), self.0.denom()),
        }
    }
}

/// A count from 1 to 9999 as clauses are numbered: 十二, 一百零三.
pub(crate) fn chinese_numeral(count: usize) -> Option<String> {
    let mut numeral = Some(String::new()).filter(|_| (1..10_000).contains(&count))?;
    for (place, unit) in [(1000, "千"), (100, "百"), (10, "十"), (1, "")] {
        let digit = count / place % 10;
        let has_gap = digit == 0
            && !numeral.is_empty()
            && !numeral.ends_with('零')
            && !count.is_multiple_of(place);
        if has_gap || (digit > 0 && !(place == 10 && count < 20)) {
            numeral.extend("零一二三四五六七八九".chars().nth(digit));
        }
        numeral += if digit > 0 { unit } else { "" };
    }
    Some(numeral)
}
