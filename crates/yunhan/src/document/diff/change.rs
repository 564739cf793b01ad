//! What a diff gives.

use std::str::FromStr;

use serde::Serialize;
use similar::{ChangeTag, TextDiff};

use crate::error::Error;
use crate::finding::Finding;
use crate::language::Language;
use crate::span::Span;

/// How a passage differs between two versions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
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
    /// It says the same in other words or another script.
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
            Self::Narrowed => "收窄",
            Self::Widened => "放宽",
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

/// A run of characters in a changed passage.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "edit", content = "text", rename_all = "snake_case")]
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
pub struct Change {
    /// How it differs.
    pub change: ChangeKind,
    /// Where it stood in the old version.
    pub old: Option<Span>,
    /// Where it stands in the new version.
    pub new: Option<Span>,
    /// Its clause number and heading, in the new version if it is there.
    pub heading: Option<String>,
    /// What the rules found; `text` points into the old version and `hypothesis` into the new.
    pub findings: Vec<Finding>,
    /// The difference, character by character.
    pub edits: Vec<Edit>,
}

pub(super) fn edits(old: &str, new: &str) -> Vec<Edit> {
    let mut edits: Vec<Edit> = Vec::new();
    for change in TextDiff::from_chars(old, new).iter_all_changes() {
        match (edits.last_mut(), change.tag()) {
            (Some(Edit::Kept(run)), ChangeTag::Equal)
            | (Some(Edit::Deleted(run)), ChangeTag::Delete)
            | (Some(Edit::Inserted(run)), ChangeTag::Insert) => *run += change.value(),
            (_, ChangeTag::Equal) => edits.push(Edit::Kept(change.value().into())),
            (_, ChangeTag::Delete) => edits.push(Edit::Deleted(change.value().into())),
            (_, ChangeTag::Insert) => edits.push(Edit::Inserted(change.value().into())),
        }
    }
    edits
}
