//! The language of sentences written for people.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::Error;

/// The language of reasons, findings and reports.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    /// `en`.
    #[default]
    #[serde(rename = "en")]
    English,
    /// `zh`.
    #[serde(rename = "zh")]
    Chinese,
}

impl Language {
    /// Whichever of the two is in this language.
    pub fn pick<T>(self, english: T, chinese: T) -> T {
        if self == Self::English {
            english
        } else {
            chinese
        }
    }
}

impl FromStr for Language {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        crate::error::named(name, &[("en", Self::English), ("zh", Self::Chinese)])
    }
}
