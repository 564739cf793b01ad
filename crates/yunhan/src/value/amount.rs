//! Amounts: a figure, a bound and a unit.

use std::fmt;

use super::unit::Unit;
use super::{Dimension, Number};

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
    /// Whether it stays close to its figure, as an open bound or a range does not.
    pub(crate) fn is_sharp(self) -> bool {
        matches!(
            self,
            Self::Exactly | Self::About | Self::Nearly | Self::Short(_)
        )
    }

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

/// What the words around a figure make of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sense {
    Plain,
    /// 亏损 and 下降, which say what a minus sign does.
    Fall,
    /// 八折 is what is left of a price.
    Discount,
    /// 最高 and 最低 give the end of a range.
    Ceiling,
    Floor,
}

/// What a rate is for: 每10股.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Basis {
    pub count: Number,
    pub unit: Unit,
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
    pub(crate) per: Option<Basis>,
    pub(crate) aspect: Aspect,
    pub(crate) sense: Sense,
}

impl Amount {
    pub(crate) fn exactly(figure: Number, step: Number, unit: Unit) -> Self {
        Self {
            figure,
            step,
            bound: Bound::Exactly,
            unit,
            per: None,
            aspect: Aspect::Plain,
            sense: Sense::Plain,
        }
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
        self.unit.dimension.name()
    }

    /// Whether it is a change or a level.
    pub fn aspect(&self) -> Aspect {
        self.aspect
    }

    /// The figure in the first unit of its dimension: metres, kilograms, seconds, and 1 for 100%.
    pub fn in_base_unit(&self) -> Option<Number> {
        self.unit.to_base(self.figure)
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let as_percent =
            self.unit.dimension == Dimension::Ratio && !["", "倍"].contains(&self.unit.name);
        let show = |n: Number| {
            if as_percent {
                n.times(self.unit.size)
                    .and_then(|n| n.times(Number::whole(100)))
                    .unwrap_or(n)
            } else {
                n
            }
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
            Some(Basis { count, unit }) if count == Number::ONE => write!(f, "/{}", unit.name),
            Some(Basis { count, unit }) => write!(f, "/{count}{}", unit.name),
            None => Ok(()),
        }
    }
}
