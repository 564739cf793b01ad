//! What units measure.

use std::str::FromStr;

use strum::{EnumString, IntoStaticStr};

/// Units convert only within one dimension.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Dimension {
    /// A number with no unit.
    #[strum(serialize = "")]
    Bare,
    /// A measure word.
    Count,
    Length,
    Area,
    Mass,
    Volume,
    Duration,
    #[strum(serialize = "working days")]
    WorkingDays,
    Age,
    Speed,
    Power,
    Energy,
    Temperature,
    Data,
    #[strum(serialize = "data rate")]
    DataRate,
    Frequency,
    Voltage,
    Current,
    Resistance,
    Charge,
    Pressure,
    Loudness,
    Ratio,
    /// Percentage points.
    Points,
    /// Rates of exchange vary, so each currency is a dimension of its own.
    #[strum(disabled)]
    Money(Currency),
}

/// By ISO 4217 code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "UPPERCASE")]
pub(crate) enum Currency {
    Aud,
    Brl,
    Btc,
    Cad,
    Chf,
    Cny,
    Eur,
    Frf,
    Gbp,
    Hkd,
    Inr,
    Jpy,
    Krw,
    Mop,
    Myr,
    Ngn,
    Rub,
    Sgd,
    Thb,
    Twd,
    Usd,
    Vnd,
}

impl Dimension {
    pub const YUAN: Self = Self::Money(Currency::Cny);

    /// The dimension that `units.tsv` calls `name`.
    pub fn named(name: &str) -> Option<Self> {
        Self::from_str(name)
            .or_else(|_| Currency::from_str(name).map(Self::Money))
            .ok()
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Money(currency) => currency.into(),
            _ => self.into(),
        }
    }

    /// Whether it is a length of time, on the calendar or in working days.
    pub fn is_time(self) -> bool {
        matches!(self, Self::Duration | Self::WorkingDays)
    }

    /// Whether its own people write this currency as a bare 元.
    pub fn is_local_yuan(self) -> bool {
        matches!(
            self,
            Self::Money(Currency::Twd | Currency::Hkd | Currency::Mop)
        )
    }
}
