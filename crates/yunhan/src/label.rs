//! The three sets of labels, and how a finer one maps onto a coarser.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::error::Error;
use crate::language::Language;

/// A set of labels, from the coarsest to the finest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Labels {
    /// `Y` and `N`.
    Two,
    /// `entailment`, `contradiction` and `neutral`.
    Three,
    /// `F`, `R`, `B`, `C` and `I`.
    Five,
}

/// How a hypothesis stands to a text.
///
/// ```
/// use yunhan::{Label, Labels};
/// assert_eq!(Label::Reverse.coarsened(Labels::Three), Label::Neutral);
/// assert_eq!(Label::Reverse.to_string(), "R");
/// ```
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    IntoStaticStr,
    VariantArray,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Label {
    /// The text entails the hypothesis, and not the reverse.
    #[serde(rename = "F")]
    #[strum(serialize = "F")]
    Forward,
    /// The hypothesis entails the text, and not the reverse.
    #[serde(rename = "R")]
    #[strum(serialize = "R")]
    Reverse,
    /// Each entails the other.
    #[serde(rename = "B")]
    #[strum(serialize = "B")]
    Bidirectional,
    /// They cannot both be true.
    #[serde(rename = "C")]
    #[strum(serialize = "C")]
    Conflict,
    /// Each says something that the other leaves open.
    #[serde(rename = "I")]
    #[strum(serialize = "I")]
    Independent,
    /// The text entails the hypothesis.
    #[serde(rename = "entailment")]
    #[strum(serialize = "entailment")]
    Entailment,
    /// The text contradicts the hypothesis.
    #[serde(rename = "contradiction")]
    #[strum(serialize = "contradiction")]
    Contradiction,
    /// The text leaves the hypothesis open.
    #[serde(rename = "neutral")]
    #[strum(serialize = "neutral")]
    Neutral,
    /// The text entails the hypothesis.
    #[serde(rename = "Y")]
    #[strum(serialize = "Y")]
    Yes,
    /// The text does not entail the hypothesis.
    #[serde(rename = "N")]
    #[strum(serialize = "N")]
    No,
}

impl Labels {
    /// The labels of this set.
    pub fn all(self) -> &'static [Label] {
        use Label::*;
        match self {
            Self::Two => &[Yes, No],
            Self::Three => &[Entailment, Contradiction, Neutral],
            Self::Five => &[Forward, Reverse, Bidirectional, Conflict, Independent],
        }
    }
}

impl FromStr for Labels {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        crate::error::named(
            name,
            &[
                ("five", Self::Five),
                ("three", Self::Three),
                ("two", Self::Two),
            ],
        )
    }
}

impl Label {
    /// The set that it belongs to.
    pub fn set(self) -> Labels {
        [Labels::Two, Labels::Three]
            .into_iter()
            .find(|set| set.all().contains(&self))
            .unwrap_or(Labels::Five)
    }

    /// Whether it says that the text entails the hypothesis.
    pub fn entails(self) -> bool {
        matches!(
            self,
            Self::Forward | Self::Bidirectional | Self::Entailment | Self::Yes
        )
    }

    /// Whether it says that the two cannot both be true.
    pub fn contradicts(self) -> bool {
        matches!(self, Self::Conflict | Self::Contradiction)
    }

    /// What it comes to in `set`. It stays as it is if that is no coarser than its own.
    pub fn coarsened(self, set: Labels) -> Self {
        match set {
            _ if set >= self.set() => self,
            Labels::Two => {
                if self.entails() {
                    Self::Yes
                } else {
                    Self::No
                }
            }
            _ if self.entails() => Self::Entailment,
            _ if self.contradicts() => Self::Contradiction,
            _ => Self::Neutral,
        }
    }

    /// The label of the same pair with its texts swapped, where that follows.
    #[cfg(feature = "training")]
    pub(crate) fn swapped(self) -> Option<Self> {
        match self {
            Self::Forward => Some(Self::Reverse),
            Self::Reverse => Some(Self::Forward),
            Self::Bidirectional | Self::Conflict | Self::Independent | Self::Contradiction => {
                Some(self)
            }
            _ => None,
        }
    }

    /// How files spell it.
    pub fn code(self) -> &'static str {
        self.into()
    }

    /// Its meaning in a few words.
    pub fn spelled_out(self, language: Language) -> &'static str {
        match self {
            Self::Forward => language.pick("forward entailment", "正向蕴含"),
            Self::Reverse => language.pick("reverse entailment", "逆向蕴含"),
            Self::Bidirectional => language.pick("bidirectional entailment", "双向蕴含"),
            Self::Conflict | Self::Contradiction => language.pick("contradiction", "矛盾"),
            Self::Independent => language.pick("independence", "独立"),
            Self::Entailment | Self::Yes => language.pick("entailment", "蕴含"),
            Self::Neutral => language.pick("neutral", "中立"),
            Self::No => language.pick("no entailment", "不蕴含"),
        }
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.code())
    }
}
