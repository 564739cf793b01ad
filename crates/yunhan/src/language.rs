//! The language of sentences written for people.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::Error;

/// The language of reasons, findings and reports.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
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
    /// The message of an error about a text or a document, or a note of what was skipped, in this language. Names of
    /// files, and whatever else it does not know, stay as they are.
    ///
    /// ```
    /// assert_eq!(yunhan::Language::Chinese.translate("pictures: 2"), "图片：2");
    /// ```
    pub fn translate(self, message: &str) -> String {
        let parts = message
            .split(": ")
            .map(|part| in_chinese(part).unwrap_or_else(|| part.to_owned()));
        match self {
            Self::English => message.to_owned(),
            Self::Chinese => parts.collect::<Vec<_>>().join("："),
        }
    }

    /// Whichever of the two is in this language.
    pub fn pick<T>(self, english: T, chinese: T) -> T {
        if self == Self::English {
            english
        } else {
            chinese
        }
    }
}

/// A sentence in both languages, so that a result can be shown in either without being worked out again.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Phrase {
    english: String,
    chinese: String,
}

impl Phrase {
    pub fn new(english: String, chinese: String) -> Self {
        Self { english, chinese }
    }

    pub fn written_by(write: impl Fn(Language) -> String) -> Self {
        Self::new(write(Language::English), write(Language::Chinese))
    }

    pub fn get(&self, language: Language) -> &str {
        language.pick(&self.english, &self.chinese)
    }
}

fn in_chinese(part: &str) -> Option<String> {
    let mut entries = include_str!("../resources/messages.tsv")
        .lines()
        .filter_map(|line| line.split_once('\t'));
    entries.find_map(|(english, chinese)| match english.split_once("{}") {
        Some((before, after)) => {
            Some(chinese.replace("{}", part.strip_prefix(before)?.strip_suffix(after)?))
        }
        None => (part == english).then(|| chinese.to_owned()),
    })
}

impl FromStr for Language {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        crate::error::named(name, &[("en", Self::English), ("zh", Self::Chinese)])
    }
}
