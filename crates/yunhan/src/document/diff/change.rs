//! What a diff gives.

use std::str::FromStr;

use serde::Serialize;

use crate::error::Error;
use crate::finding::Finding;
use crate::language::{Language, Phrase};
use crate::span::Span;
use crate::structure::Structure;

/// How a passage differs between two versions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum ChangeKind {
    /// The two cannot both be true.
    Conflict,
    /// The new entails the old: it says more.
    Narrowed,
    /// The old entails the new: it says less.
    Widened,
    /// Neither entails the other.
    Changed,
    /// Only the new version has it.
    Added,
    /// Only the old version has it.
    Removed,
    /// Each edit in it is certainly harmless: script, punctuation, an equal value, a function word, a synonym.
    Reworded,
}

impl ChangeKind {
    /// Every kind.
    pub const ALL: [Self; 7] = [
        Self::Conflict,
        Self::Narrowed,
        Self::Widened,
        Self::Changed,
        Self::Added,
        Self::Removed,
        Self::Reworded,
    ];

    /// How files spell it.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// How reports spell it.
    pub fn spelled_out(self, language: Language) -> &'static str {
        let chinese = match self {
            Self::Conflict => "冲突",
            // Narrowed and widened read backwards to a lawyer.
            Self::Narrowed => return language.pick("says more", "内容增多"),
            Self::Widened => return language.pick("says less", "内容减少"),
            Self::Changed => "变更",
            Self::Added => "新增",
            Self::Removed => "删除",
            Self::Reworded => "改写",
        };
        language.pick(self.name(), chinese)
    }
}

impl FromStr for ChangeKind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        crate::error::named(name, &Self::ALL.map(|kind| (kind.name(), kind)))
    }
}

/// A run of whole words and values in a changed passage.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "edit", content = "text", rename_all = "snake_case")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Edit {
    /// Both versions have it.
    Kept(String),
    /// Only the old one has it.
    Deleted(String),
    /// Only the new one has it.
    Inserted(String),
}

/// One passage that differs between two versions.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Change {
    /// How it differs.
    pub change: ChangeKind,
    /// Where it stood in the old version.
    pub old: Option<Span>,
    /// Where it stands in the new version.
    pub new: Option<Span>,
    /// The numbers that lead to it, in the new version if it is there: 第八条第二款（三）.
    pub address: Option<String>,
    /// Its clause number and heading, in the new version if it is there.
    pub heading: Option<String>,
    /// What changed, in a sentence.
    pub reason: String,
    /// What the rules found; `text` points into the old version and `hypothesis` into the new.
    pub findings: Vec<Finding>,
    /// The difference, word by word.
    pub edits: Vec<Edit>,
    #[serde(skip)]
    pub(crate) phrase: Phrase,
}

impl Change {
    /// Its address and the words of its heading, as reports show them.
    pub fn place(&self) -> String {
        let (address, heading) = (
            self.address.as_deref().unwrap_or_default(),
            self.heading.as_deref().unwrap_or_default(),
        );
        // The heading begins with a number that the address has.
        let (number, title) = heading.split_once(' ').unwrap_or((heading, ""));
        let title = if address.contains(number) {
            title
        } else {
            heading
        };
        format!("{address} {title}").trim().to_owned()
    }
}

/// What could not be read of each version, or was set aside, with how often: `pictures: 2`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[allow(missing_docs, reason = "each is named for its version")]
pub struct Skipped {
    pub old: Vec<String>,
    pub new: Vec<String>,
}

impl Skipped {
    /// Of two versions' texts.
    pub fn new(old: &str, new: &str) -> Self {
        let [old, new] = [old, new].map(|text| Structure::parse(text).skipped());
        Self { old, new }
    }
}
