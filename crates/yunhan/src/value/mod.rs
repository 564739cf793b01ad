//! Numbers, units, times and places, read from text and compared by meaning.
//!
//! ```
//! use yunhan::value::{Comparison, Value};
//! let compare = |a: &str, b: &str| Ok::<_, yunhan::Error>(a.parse::<Value>()?.compare(&b.parse()?));
//! assert_eq!(compare("1.2亿", "12000万")?, Comparison::Equal);
//! assert_eq!(compare("2,748,120人", "两百多万人")?, Comparison::Narrower);
//! assert_eq!(compare("近四分之一", "超过25%")?, Comparison::Incompatible);
//! # Ok::<(), yunhan::Error>(())
//! ```

mod amount;
mod comparison;
mod dimension;
mod moment;
mod number;
mod parse;
mod place;
#[cfg(test)]
mod properties;
mod scaled;
mod time;
mod unit;

use std::{fmt, str::FromStr};

pub(crate) use amount::Sense;
pub use amount::{Amount, Aspect, Bound};
pub use comparison::Comparison;
pub(crate) use dimension::Dimension;
pub use jiff::civil::Date;
pub(crate) use moment::{Grain, Moment};
pub use number::Number;
pub(crate) use number::chinese_numeral;
pub(crate) use parse::find_mentions;
pub use place::Place;
pub use time::Time;
pub(crate) use unit::Unit;

use crate::error::Error;
use crate::span::Extent;
use crate::text::{Text, segment};

/// What a stretch of text says about how much, when, where or which.
#[derive(Clone, Debug, PartialEq)]
#[expect(
    clippy::large_enum_variant,
    reason = "most values are amounts, and a text has few"
)]
pub enum Value {
    /// A number, or a range of them, with its unit.
    Amount(Amount),
    /// A rank: 第三.
    Ordinal(Number),
    /// A date, a clock time or a period.
    Time(Time),
    /// A place that the gazetteer knows.
    Place(Place),
    /// Digits that name something and count nothing: 3号窗口, v2.1, A320.
    Identifier(String),
}

/// A [`Value`] and where the text gives it.
#[derive(Clone, Debug, PartialEq)]
pub struct Mention {
    /// Where it stands, with its range words and unit.
    pub extent: Extent,
    /// What it means.
    pub value: Value,
}

impl Value {
    /// How this value stands to `other`. Swapping the two gives the [mirror](Comparison::mirror).
    pub fn compare(&self, other: &Self) -> Comparison {
        let same = |equal| {
            if equal {
                Comparison::Equal
            } else {
                Comparison::Incompatible
            }
        };
        match (self, other) {
            (Self::Amount(a), Self::Amount(b)) => a.compare(b),
            (Self::Ordinal(a), Self::Ordinal(b)) => same(a == b),
            (Self::Time(a), Self::Time(b)) => a.compare(b),
            (Self::Place(a), Self::Place(b)) => a.compare(b),
            (Self::Identifier(a), Self::Identifier(b)) => same(a == b),
            _ => Comparison::Unknown,
        }
    }

    /// Whether the two are one value in two spellings. 以上 and 超过, or 3人 and 3次, may compare as equal but are not.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Amount(a), Self::Amount(b)) => a.is_same(b),
            _ => self == other,
        }
    }

    /// `amount`, `ordinal`, `time`, `place` or `identifier`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Amount(_) => "amount",
            Self::Ordinal(_) => "ordinal",
            Self::Time(_) => "time",
            Self::Place(_) => "place",
            Self::Identifier(_) => "identifier",
        }
    }

    pub(crate) fn amount(&self) -> Option<&Amount> {
        if let Self::Amount(amount) = self {
            Some(amount)
        } else {
            None
        }
    }
}

/// The normal form.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Amount(amount) => amount.fmt(f),
            Self::Ordinal(rank) => write!(f, "#{rank}"),
            Self::Time(time) => time.fmt(f),
            Self::Place(place) => place.fmt(f),
            Self::Identifier(name) => name.fmt(f),
        }
    }
}

fn mentions(text: &str) -> Vec<Mention> {
    let text = Text::new(text);
    let words = segment(text.folded(), Extent::new(0, text.folded().len()));
    find_mentions(text.folded(), &words, None)
}

/// Reads a text that holds exactly one value.
impl FromStr for Value {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match <[Mention; 1]>::try_from(mentions(text)) {
            Ok([mention]) => Ok(mention.value),
            Err(found) => Err(Error::input(format_args!(
                "“{text}” holds {} values, not one",
                found.len()
            ))),
        }
    }
}

/// Checks a table of comparisons, and that every two of its values mirror when they are swapped.
#[cfg(test)]
#[track_caller]
fn assert_compare(cases: &[(&str, Comparison, &str)]) {
    let value = |text: &str| {
        text.parse::<Value>()
            .unwrap_or_else(|error| panic!("{error}"))
    };
    let wrong = cases.iter().filter_map(|&(a, expected, b)| {
        let found = value(a).compare(&value(b));
        (found != expected).then(|| format!("{a} against {b}: {found:?}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
    let values: Vec<Value> = cases
        .iter()
        .flat_map(|&(a, _, b)| [value(a), value(b)])
        .collect();
    for a in &values {
        assert_eq!(a.compare(a), Comparison::Equal, "{a}");
        for b in &values {
            assert_eq!(a.compare(b), b.compare(a).mirror(), "{a} against {b}");
        }
    }
}

/// Checks a table of texts and the normal forms of their values, which `; ` divides.
#[cfg(test)]
#[track_caller]
fn assert_read(cases: &[(&str, &str)]) {
    let wrong = cases.iter().filter_map(|&(text, expected)| {
        let values: Vec<String> = mentions(text)
            .iter()
            .map(|mention| mention.value.to_string())
            .collect();
        (values.join("; ") != expected).then(|| format!("{text}: {values:?}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}
