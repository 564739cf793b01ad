//! What a reader finds, before anything is made of numbering or line breaks.

use super::Excerpt;
use crate::span::Extent;

#[derive(Clone, Debug)]
pub(crate) enum Piece {
    /// A heading by its markup, with its level from 1.
    Heading(u8, Excerpt),
    Line(Line),
    Code(Excerpt),
    Thought(Excerpt),
    Table(Table),
    /// With where it stands.
    Unread(Unread, Extent),
}

#[cfg(feature = "files")]
impl Piece {
    /// A line as part of the note called `name`.
    pub fn into_note(self, name: &str) -> Self {
        let (Self::Line(Line { words: said, .. }) | Self::Heading(_, said)) = self else {
            return self;
        };
        let mut words = Excerpt::from(format!("[^{name}]: ").as_str());
        words.append(&said.after(0));
        Self::Line(Line {
            words,
            ..Line::default()
        })
    }
}

/// A line of prose, with any number or bullet that it begins with.
#[derive(Clone, Debug, Default)]
pub(crate) struct Line {
    pub words: Excerpt,
    /// How many lists the markup puts it in.
    pub depth: u8,
    /// All of it is bold.
    pub is_bold: bool,
    /// Only a line break parts it from the line before, so it may go on with that one's sentence.
    pub is_soft: bool,
}

/// Every row has a cell for each column up to its last; a merged cell is repeated.
#[derive(Clone, Debug, Default)]
pub(crate) struct Table {
    /// Empty if it has no header.
    pub columns: Vec<Excerpt>,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug)]
pub(crate) enum Row {
    Cells(Vec<Excerpt>),
    /// A heading across the table, for the rows below it.
    Band(Excerpt),
}

/// Something that a reader could not read, or that is certainly not content.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Unread {
    /// In the plural: `pictures`.
    pub what: String,
    /// A checksum of what may be content, so that two versions can be told to differ in it.
    pub digest: Option<u32>,
}

impl Unread {
    /// A written text has `![pictures](unread:1a2b3c4d)` in its place.
    pub(super) const SCHEME: &str = "unread:";
    pub const PICTURES: &str = "pictures";
    #[cfg(feature = "files")]
    pub const CHARACTERS: &str = "places with characters that cannot be decoded";

    /// What may say something, with the `bytes` that it is stored as.
    pub fn content(what: &str, bytes: &[u8]) -> Self {
        Self {
            what: what.to_owned(),
            digest: Some(crc32fast::hash(bytes)),
        }
    }

    /// What is no part of what the document says.
    pub fn aside(what: &str) -> Self {
        Self {
            what: what.to_owned(),
            digest: None,
        }
    }
}
