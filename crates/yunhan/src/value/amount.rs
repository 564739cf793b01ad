//! Amounts, and what each way of hedging one allows.

use std::fmt;

use super::comparison::Interval;
use super::unit::Unit;
use super::{Comparison, Number};

/// How an amount stands to its figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The figure itself, to the last written digit.
    Exactly,
    /// 约, 左右.
    About,
    /// 近: a little under the figure.
    Nearly,
    /// 超过.
    Over,
    /// 以上, which may or may not take in the figure.
    Upwards,
    /// 至少.
    AtLeast,
    /// 不足.
    Under,
    /// 以下, which may or may not take in the figure.
    Downwards,
    /// 至多.
    AtMost,
    /// From the figure to this one: 3至5, 三四.
    UpTo(Number),
    /// More than the figure and less than this one: 四百多.
    Short(Number),
}

impl Bound {
    /// For a bound that is open on one side, whether its figure is the lower end.
    pub(crate) fn is_lower(self) -> Option<bool> {
        match self {
            Self::Over | Self::Upwards | Self::AtLeast => Some(true),
            Self::Under | Self::Downwards | Self::AtMost => Some(false),
            _ => None,
        }
    }
}

/// Whether an amount is a change or what the change led to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    /// The text does not say.
    Plain,
    /// 增加了.
    By,
    /// 增加到.
    To,
}

/// A figure with its bound and unit.
///
/// ```
/// use yunhan::value::{Bound, Value};
/// let Value::Amount(amount) = "约1.5万公里".parse()? else { panic!() };
/// assert_eq!((amount.figure().to_f64(), amount.bound(), amount.unit()), (15000.0, Bound::About, "公里"));
/// # Ok::<(), yunhan::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Amount {
    pub(crate) figure: Number,
    /// The value of the last written digit's place.
    pub(crate) step: Number,
    pub(crate) bound: Bound,
    pub(crate) unit: Unit,
    /// For a rate, how much of what it is for: 每10股.
    pub(crate) per: Option<(Number, Unit)>,
    pub(crate) aspect: Aspect,
}

/// A number, nudged down or up by an infinitesimal to make an open end.
type End = (Number, i8);
const BELOW_ALL: End = (Number::whole(i128::MIN + 1), 0);
const ABOVE_ALL: End = (Number::whole(i128::MAX), 0);

/// An amount on a scale that it shares with another.
struct Scaled {
    figure: Number,
    step: Number,
    /// What the writer surely allows.
    core: Interval<End>,
    /// What the writer might allow. Only values outside it conflict.
    reach: Interval<End>,
}

impl Amount {
    pub(crate) fn exactly(figure: Number, step: Number, unit: Unit) -> Self {
        Self { figure, step, bound: Bound::Exactly, unit, per: None, aspect: Aspect::Plain }
    }

    /// The number as written, in [`unit`](Self::unit).
    pub fn figure(&self) -> Number {
        self.figure
    }

    /// How the amount stands to its figure.
    pub fn bound(&self) -> Bound {
        self.bound
    }

    /// The usual Chinese name of the unit, or the empty string.
    pub fn unit(&self) -> &'static str {
        self.unit.name
    }

    /// What the unit measures: `length`, `duration`, `ratio`, `count` and so on, or a currency's ISO code.
    pub fn dimension(&self) -> &'static str {
        self.unit.dimension
    }

    /// Whether it is a change or a level.
    pub fn aspect(&self) -> Aspect {
        self.aspect
    }

    /// The figure in the first unit of its dimension: metres, kilograms, seconds, and 1 for 100%.
    pub fn in_base_unit(&self) -> Option<Number> {
        self.unit.to_base(self.figure)
    }

    pub(crate) fn compare(&self, other: &Self) -> Comparison {
        if self == other {
            return Comparison::Equal;
        }
        self.try_compare(other).unwrap_or(Comparison::Unknown)
    }

    fn try_compare(&self, other: &Self) -> Option<Comparison> {
        let same_figure = self.figure == other.figure && self.bound == other.bound;
        let (mut a, mut b) = (self.clone(), other.clone());
        if a.unit.dimension != b.unit.dimension {
            a.as_speed();
            b.as_speed();
        }
        if a.unit.dimension != b.unit.dimension {
            if a.unit.is_currency() && b.unit.is_currency() {
                // No rate is known, but it is not one. A bare 元 is also how Taiwan and Hong Kong write their own.
                let local =
                    |x: &Self, y: &Self| x.unit.dimension == "CNY" && ["TWD", "HKD", "MOP"].contains(&y.unit.dimension);
                return (same_figure && !local(&a, &b) && !local(&b, &a)).then_some(Comparison::Incompatible);
            }
            let bare = |x: &Self, y: &Self| x.unit == Unit::NONE && y.unit.dimension != "ratio";
            let age = |x: &Self, y: &Self| x.unit.dimension == "age" && y.unit.name == "年";
            if !(bare(&a, &b) || bare(&b, &a) || age(&a, &b) || age(&b, &a)) {
                return None;
            }
            (a.unit, b.unit) = (Unit::NONE, Unit::NONE);
        }
        let (mut shift_a, mut shift_b) = (Number::ZERO, Number::ZERO);
        match (a.aspect, b.aspect) {
            // Growing by two times is growing to three times.
            (Aspect::By, Aspect::To) if b.unit.name == "倍" => shift_a = Number::ONE,
            (Aspect::To, Aspect::By) if a.unit.name == "倍" => shift_b = Number::ONE,
            (Aspect::By, Aspect::To) | (Aspect::To, Aspect::By) => return None,
            _ => {}
        }
        let (per_a, per_b) = match (a.per, b.per) {
            (Some((_, x)), Some((_, y))) if x.dimension != y.dimension || (x.is_count() && x != y) => {
                (Number::ONE, Number::ONE)
            }
            (Some((m, x)), Some((n, y))) => (m.times(x.size)?, n.times(y.size)?),
            _ => (Number::ONE, Number::ONE),
        };
        let comparison = compare_scaled(&a.scaled(per_a, shift_a)?, &b.scaled(per_b, shift_b)?);
        // Eight hours a day and forty a week: rates over different units need not be proportional.
        let other_basis = matches!((a.per, b.per), (Some((_, x)), Some((_, y))) if x != y && ["duration", "count"].iter().any(|&d| d == x.dimension || d == y.dimension));
        (!(other_basis && !same_figure && comparison == Comparison::Incompatible)).then_some(comparison)
    }

    /// Writes a length per duration as the speed that it is.
    fn as_speed(&mut self) {
        if let (Some((count, per)), "length") = (self.per, self.unit.dimension)
            && let (Some(size), "duration") =
                (count.times(per.size).and_then(|time| self.unit.size.over(time)), per.dimension)
        {
            (self.unit, self.per) = (Unit { name: "", dimension: "speed", size }, None);
        }
    }

    fn scaled(&self, per: Number, shift: Number) -> Option<Scaled> {
        let convert = |figure| self.unit.to_base(figure)?.over(per)?.plus(shift);
        let (n, step) = (convert(self.figure)?, self.step.times(self.unit.size)?.over(per)?);
        let size = self.figure.times(self.unit.size)?.over(per)?;
        let slack = |percent, steps| Some(size.percent(percent)?.max(step.percent(steps)?));
        let around = |by: Number| Some(Interval::new((n.minus(by)?, 0), (n.plus(by)?, 0)));
        let both = |low, high| (Interval::new(low, high), Interval::new(low, high));
        let (core, reach) = match self.bound {
            Bound::Exactly => both((n, 0), (n, 0)),
            Bound::About => {
                (around(slack(5, 50)?.min(size.percent(20)?))?, around(slack(13, 100)?.min(size.percent(30)?))?)
            }
            Bound::Nearly => (
                Interval::new((n.minus(size.percent(10)?)?, 0), (n, -1)),
                Interval::new((n.minus(size.percent(22)?)?, 0), (n, 0)),
            ),
            Bound::Over => both((n, 1), ABOVE_ALL),
            Bound::Upwards => (Interval::new((n, 1), ABOVE_ALL), Interval::new((n, 0), ABOVE_ALL)),
            Bound::AtLeast => both((n, 0), ABOVE_ALL),
            Bound::Under => both(BELOW_ALL, (n, -1)),
            Bound::Downwards => (Interval::new(BELOW_ALL, (n, -1)), Interval::new(BELOW_ALL, (n, 0))),
            Bound::AtMost => both(BELOW_ALL, (n, 0)),
            Bound::UpTo(high) => both((n, 0), (convert(high)?, 0)),
            Bound::Short(high) => both((n, 1), (convert(high)?, -1)),
        };
        Some(Scaled { figure: n, step, core, reach })
    }
}

fn compare_scaled(a: &Scaled, b: &Scaled) -> Comparison {
    let exact = |x: &Scaled| x.reach.low == x.reach.high;
    if exact(a) && exact(b) && a.figure != b.figure {
        let rounded = rounding(a, b).or_else(|| rounding(b, a).map(Comparison::mirror));
        return rounded.unwrap_or(Comparison::Incompatible);
    }
    let is_about = |x: &Scaled| x.core.low.0 < x.figure && x.figure < x.core.high.0 && x.core != x.reach;
    if is_about(a) && is_about(b) && a.figure == b.figure {
        return Comparison::Equal;
    }
    match (a.core.compare(b.core), a.reach.compare(b.reach)) {
        (Comparison::Incompatible, reach) if reach != Comparison::Incompatible => Comparison::Overlapping,
        (core, _) => core,
    }
}

/// How `fine` stands to `coarse`, if `coarse` is it rounded to the last written digit.
fn rounding(fine: &Scaled, coarse: &Scaled) -> Option<Comparison> {
    let gap = fine.figure.minus(coarse.figure)?.abs()?;
    // A rounding that loses much (3.4亿 to 3亿) is not wrong, but neither does it follow.
    let close = gap <= coarse.figure.percent(2)?;
    (fine.step < coarse.step
        && gap <= coarse.step.percent(if close { 50 } else { 49 })?
        && gap <= coarse.figure.percent(10)?)
    .then_some(if close { Comparison::Narrower } else { Comparison::Overlapping })
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let as_percent = self.unit.dimension == "ratio" && !["", "倍"].contains(&self.unit.name);
        let show = |n: Number| {
            if as_percent { n.times(self.unit.size).and_then(|n| n.times(Number::whole(100))).unwrap_or(n) } else { n }
        };
        let figure = show(self.figure);
        match self.bound {
            Bound::Exactly => write!(f, "{figure}"),
            Bound::About => write!(f, "≈{figure}"),
            Bound::Nearly => write!(f, "≲{figure}"),
            Bound::Over => write!(f, ">{figure}"),
            Bound::Upwards | Bound::AtLeast => write!(f, "≥{figure}"),
            Bound::Under => write!(f, "<{figure}"),
            Bound::Downwards | Bound::AtMost => write!(f, "≤{figure}"),
            Bound::UpTo(high) => write!(f, "[{figure}, {}]", show(high)),
            Bound::Short(high) => write!(f, "({figure}, {})", show(high)),
        }?;
        f.write_str(if as_percent { "%" } else { self.unit.name })?;
        match self.per {
            Some((count, unit)) if count == Number::ONE => write!(f, "/{}", unit.name),
            Some((count, unit)) => write!(f, "/{count}{}", unit.name),
            None => Ok(()),
        }
    }
}
