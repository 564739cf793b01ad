//! Quantities, and the operations on them that their units allow.

use crate::value::{Amount, Bound, Dimension, Number, Unit};

/// In seconds, as `units.tsv` has them.
pub(super) const DAY: f64 = 86_400.0;
pub(super) const MONTH: f64 = 30.4375 * DAY;
pub(super) const YEAR: f64 = 12.0 * MONTH;

#[derive(Clone, Copy, Debug)]
pub(super) struct Quantity {
    /// In the dimension's first unit, and never negative.
    pub value: f64,
    pub dimension: Dimension,
    /// The size of the unit that it is written in.
    pub size: f64,
    /// What it is a rate for, and how much of that.
    pub per: Option<(Dimension, f64)>,
    /// It says how often one quantity goes into another, which may count anything.
    pub is_quotient: bool,
    /// It is a whole number of times, which multiplies something else and has no unit to be added to.
    pub is_tally: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub(super) enum Operation {
    Plus,
    Minus,
    Times,
    Over,
    Growth,
    Raised,
    Lowered,
    /// What was raised by a share to give this.
    Unraised,
    /// How many whole times it goes in: 每满300元.
    WholeTimes,
    /// The same, with a part counted as a whole: 不足1小时按1小时计.
    BegunTimes,
    /// A yearly amount over some months or days.
    ForPartOfYear,
}

/// The two ends of a range, or a single figure twice.
pub(super) fn ends(amount: &Amount) -> [Number; 2] {
    match amount.bound {
        Bound::UpTo(high) => [amount.figure, high],
        _ => [amount.figure; 2],
    }
}

impl Quantity {
    pub fn new(figure: f64, unit: Unit) -> Self {
        let (dimension, size) = match unit.dimension {
            Dimension::Age => (Dimension::Duration, YEAR),
            Dimension::Points => (Dimension::Ratio, unit.size.to_f64() / 100.0),
            dimension => (dimension, unit.size.to_f64()),
        };
        Self::of(figure.abs() * size, dimension, size)
    }

    pub fn of(value: f64, dimension: Dimension, size: f64) -> Self {
        Self {
            value,
            dimension,
            size,
            per: None,
            is_quotient: false,
            is_tally: false,
        }
    }

    /// One end of `amount`.
    pub fn at(end: Number, amount: &Amount) -> Self {
        let basis = amount
            .per
            .map(|basis| Self::new(basis.count.to_f64(), basis.unit));
        Self {
            per: basis.map(|basis| (basis.dimension, basis.value)),
            ..Self::new(end.to_f64(), amount.unit)
        }
    }

    pub fn written(self) -> f64 {
        self.value / self.size
    }

    fn is_share(self) -> bool {
        self.dimension == Dimension::Ratio
    }

    fn is_number(self) -> bool {
        matches!(self.dimension, Dimension::Bare | Dimension::Count)
    }

    fn is_money(self) -> bool {
        matches!(self.dimension, Dimension::Money(_))
    }

    /// Its value as a quantity like `other`, if it can be one.
    pub fn beside(self, other: Self) -> Option<f64> {
        let is_bare = |a: Self, b: Self| a.dimension == Dimension::Bare && !b.is_share();
        if self.dimension == other.dimension {
            Some(self.value)
        } else if is_bare(self, other) || is_bare(other, self) {
            Some(self.written() * other.size)
        } else {
            (self.is_quotient && (other.is_number() || other.dimension == Dimension::Duration))
                .then_some(self.value * other.size)
        }
    }

    /// How many times `other` holds what this is a rate for, or simply its number.
    fn multiplier(self, other: Self) -> Option<f64> {
        match self.per {
            _ if other.is_share() => Some(other.value),
            Some((dimension, basis)) if dimension == other.dimension => {
                // A month is 30 days to pay for, and a year 365.
                let is_calendar =
                    dimension == Dimension::Duration && other.size >= MONTH && basis < MONTH;
                Some(match is_calendar {
                    true => (other.size / basis).floor() * other.written(),
                    false => other.value / basis,
                })
            }
            _ if other.is_money() => None,
            _ => (self.is_money() || self.is_number() || self.is_share() || other.is_number())
                .then(|| other.written()),
        }
    }
}

impl Operation {
    pub fn apply(self, a: Quantity, b: Quantity) -> Option<Quantity> {
        let are_added_numbers = self.is_sum() && a.is_number() && b.is_number();
        if (a.is_tally || (b.is_tally && self != Self::Times)) && !are_added_numbers {
            return None;
        }
        let like = |value: f64| Quantity {
            value,
            is_quotient: false,
            ..a
        };
        let alike = || b.beside(a).filter(|_| !b.is_quotient || a.is_share());
        let is_rate = b.is_share() && b.value < 1.0 && !b.is_quotient && !a.is_share();
        let times = || alike().filter(|_| !a.is_share()).map(|b| a.value / b);
        let count = |value: f64| Quantity {
            is_tally: true,
            ..Quantity::of(value, Dimension::Bare, 1.0)
        };
        // A bare number takes the unit of what it is added to.
        let sum = |value: f64| match a.dimension == Dimension::Bare && !b.is_number() {
            true => Quantity::of(value * b.size, b.dimension, b.size),
            false => like(value),
        };
        let result = match self {
            Self::Plus => sum(a.value + alike()?),
            Self::Minus => sum(a.value - alike()?),
            Self::Times if a.is_share() && b.is_number() && !b.is_quotient => {
                like(a.value * b.value)
            }
            Self::Times if b.is_share() => like(a.value * b.value),
            Self::Times => Quantity {
                per: None,
                ..like(a.value * a.multiplier(b)?)
            },
            Self::Over => match (times(), b.per) {
                (Some(times), Some((dimension, basis))) => {
                    Quantity::of(times * basis, dimension, basis)
                }
                (Some(times), None) if a.dimension == b.dimension => Quantity {
                    is_quotient: true,
                    ..Quantity::of(times, Dimension::Ratio, 1.0)
                },
                _ => like(a.value / a.multiplier(b)?),
            },
            Self::Growth => Quantity::of((times()? - 1.0).abs(), Dimension::Ratio, 1.0),
            Self::Raised if is_rate => like(a.value * (1.0 + b.value)),
            Self::Lowered if is_rate => like(a.value * (1.0 - b.value)),
            Self::Unraised if is_rate => like(a.value / (1.0 + b.value)),
            Self::WholeTimes => count(times().filter(|times| times.fract() > 0.0)?.floor()),
            Self::BegunTimes => count(
                times()
                    .filter(|times| *times > 1.0 && times.fract() > 0.0)?
                    .ceil(),
            ),
            Self::ForPartOfYear
                if a.is_money()
                    && b.dimension == Dimension::Duration
                    && (DAY..YEAR).contains(&b.size) =>
            {
                like(
                    a.value
                        * if b.size == DAY {
                            b.written() / 365.0
                        } else {
                            b.value / YEAR
                        },
                )
            }
            _ => return None,
        };
        // What changes nothing explains nothing.
        (result.value > 0.0 && result.value.is_finite() && result.value != a.value)
            .then_some(result)
    }

    /// Whether its result needs brackets before it is multiplied or taken away.
    pub fn is_sum(self) -> bool {
        matches!(self, Self::Plus | Self::Minus)
    }

    pub fn spelled(self, a: &str, b: &str, is_fall: bool) -> String {
        match self {
            Self::Plus => format!("{a}+{b}"),
            Self::Minus => format!("{a}-{b}"),
            Self::Times => format!("{a}×{b}"),
            Self::Over => format!("{a}÷{b}"),
            Self::Growth if is_fall => format!("({b}-{a})÷{b}"),
            Self::Growth => format!("({a}-{b})÷{b}"),
            Self::Raised => format!("{a}×(1+{b})"),
            Self::Lowered => format!("{a}×(1-{b})"),
            Self::Unraised => format!("{a}÷(1+{b})"),
            Self::WholeTimes => format!("⌊{a}÷{b}⌋"),
            Self::BegunTimes => format!("⌈{a}÷{b}⌉"),
            Self::ForPartOfYear => format!("{a}×({b}÷1年)"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::Value;

    fn quantity(text: &str) -> Quantity {
        let value: Value = text.parse().unwrap();
        let amount = value.amount().unwrap();
        Quantity::at(amount.figure, amount)
    }

    #[test]
    fn no_step_loses_a_unit_on_the_way() {
        let fee = quantity("7元");
        let hours = Operation::BegunTimes
            .apply(quantity("130分钟"), quantity("60分钟"))
            .unwrap();
        assert_eq!(Operation::Times.apply(fee, hours).unwrap().written(), 21.0);
        assert!(Operation::Plus.apply(hours, fee).is_none());
        assert!(Operation::Times.apply(hours, quantity("5件")).is_none());
        let rest = Operation::Minus.apply(quantity("20"), fee).unwrap();
        assert_eq!((rest.written(), rest.dimension), (13.0, fee.dimension));
        let share = Operation::Over
            .apply(quantity("2年"), quantity("3年"))
            .unwrap();
        assert!(Operation::Raised.apply(fee, share).is_none());
    }
}
