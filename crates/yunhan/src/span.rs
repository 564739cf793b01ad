//! Positions: byte extents for the stages, code-point spans for users.

use std::ops::Index;

use serde::{Deserialize, Serialize};

/// A stretch of the user's original text, counted in Unicode code points.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Span {
    /// The characters, as the user wrote them.
    pub text: String,
    /// The position of the first character.
    pub start: usize,
    /// The position after the last character.
    pub end: usize,
}

impl Span {
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        self.start < other.end && other.start < self.end
    }

    /// `spans` of one text in order, with those that overlap or touch made one.
    pub(crate) fn merged(mut spans: Vec<Self>) -> Vec<Self> {
        spans.sort_by_key(|span| span.start);
        let mut merged: Vec<Self> = Vec::new();
        for span in spans {
            match merged.last_mut() {
                Some(last) if span.start <= last.end => {
                    last.text
                        .extend(span.text.chars().skip(last.end - span.start));
                    last.end = last.end.max(span.end);
                }
                _ => merged.push(span),
            }
        }
        merged
    }
}

/// A byte range of a string. [`Text::span`](crate::text::Text::span) turns one in folded text into a [`Span`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Extent {
    /// The first byte.
    pub start: usize,
    /// The byte after the last.
    pub end: usize,
}

impl Extent {
    pub(crate) fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    pub(crate) fn len(self) -> usize {
        self.end - self.start
    }

    pub(crate) fn contains(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.start < other.end && other.start < self.end
    }

    /// The smallest extent that holds both.
    pub(crate) fn join(self, other: Self) -> Self {
        Self::new(self.start.min(other.start), self.end.max(other.end))
    }

    /// This extent of `text` without white space at either end.
    pub(crate) fn trim(self, text: &str) -> Self {
        let start = self.end - text[self].trim_start().len();
        Self::new(start, start + text[self].trim().len())
    }
}

impl Index<Extent> for str {
    type Output = str;

    fn index(&self, extent: Extent) -> &str {
        &self[extent.start..extent.end]
    }
}
