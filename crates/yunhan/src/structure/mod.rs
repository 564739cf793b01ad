//! The document model: what a text says, as blocks that know what governs them and where they stand.
//!
//! A reader turns a parser's events into [`Piece`]s through a [`Flow`]. Every format then takes the
//! same three steps, for what people type without markup: tables of tabs or commas (`typed`), lines
//! that were wrapped (`unwrap`), and numbering, lead-ins and questions (`outline`).

mod excerpt;
mod flow;
mod folded;
mod grid;
mod header;
mod html;
mod json;
mod markdown;
mod marker;
mod outline;
mod piece;
mod positions;
mod script;
mod sequence;
mod shape;
mod typed;
mod unwrap;
#[cfg(feature = "files")]
mod writer;

use std::sync::Arc;

pub(crate) use excerpt::Excerpt;
pub(crate) use folded::Folded;
#[cfg(feature = "files")]
pub(crate) use header::is_figure;
#[cfg(feature = "files")]
pub(crate) use {
    flow::Flow, html::has_unread_element, html::read as read_html, markdown::read as read_markdown,
    marker::marker_length, piece::Piece, script::Script, typed::records, unwrap::ends_sentence,
    writer::write,
};
pub(crate) use {
    html::without_tags,
    marker::{Style, cited_clause},
    piece::Unread,
    shape::{label_length, note_mark},
};

use crate::span::{Extent, Span};
use positions::Positions;

/// A document, as blocks in reading order.
#[derive(Debug, Default)]
pub(crate) struct Structure {
    /// What spans count in.
    text: String,
    positions: Positions,
    pub blocks: Vec<Block>,
}

/// A heading, a paragraph, an item or a row.
#[derive(Clone, Debug, Default)]
pub(crate) struct Block {
    pub kind: Kind,
    /// What it says, without its number. A row's words are in its cells.
    pub words: Excerpt,
    /// How it is numbered or bulleted.
    pub number: Option<Number>,
    /// The earlier block that governs it: its heading, lead-in, question or, for a note, its anchor.
    pub parent: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub(crate) enum Kind {
    /// A title or a label. An article that has no title is a heading without words.
    Heading,
    /// Prose, a list item, a lead-in, an answer or a turn of a dialogue.
    #[default]
    Paragraph,
    /// It asserts nothing without the blocks under it.
    Question,
    Note,
    Code,
    /// What a language model wrote to itself before its answer.
    Thought,
    /// The names of a table's columns.
    Header(Vec<Cell>),
    /// A table's row, which its first cell names.
    Row(Vec<Cell>),
    /// The fields of a JSON object.
    Record(Vec<Cell>),
    Unread(Unread),
}

#[derive(Clone, Debug)]
pub(crate) struct Cell {
    /// The name of its column, which may be empty.
    pub column: Arc<Excerpt>,
    pub words: Excerpt,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Number {
    /// As it is cited: 第八条, （三）, 2.1. Empty for a bullet.
    pub text: String,
    pub style: Style,
    /// Its place in its list, from 1.
    pub ordinal: u32,
}

/// An excerpt with the documents that it was taken from.
#[derive(Clone, Copy)]
pub(crate) struct Quoted<'a> {
    pub excerpt: &'a Excerpt,
    pub documents: &'a [Arc<Structure>],
}

impl Quoted<'_> {
    /// The document, and the span of it, that `span` of the excerpt came from.
    pub fn locate(self, span: &Span) -> (usize, Span) {
        let traced =
            |(source, extent): (usize, Extent)| (source, self.documents[source].span(extent));
        self.excerpt.locate(span).map(traced).unwrap_or_default()
    }
}

impl Structure {
    /// Reads plain text, Markdown or JSON.
    pub fn parse(text: &str) -> Self {
        let blocks = json::blocks(text).unwrap_or_else(|| blocks(markdown::read(text)));
        Self {
            blocks,
            ..Self::unread(text)
        }
    }

    /// A text that only spans are wanted of.
    pub fn unread(text: &str) -> Self {
        Self {
            positions: Positions::new(text),
            text: text.to_owned(),
            blocks: Vec::new(),
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn span(&self, extent: Extent) -> Span {
        Span {
            text: self.text[..][extent].to_owned(),
            start: self.positions.at(&self.text, extent.start),
            end: self.positions.at(&self.text, extent.end),
        }
    }

    /// The position in code points of the text's `byte`.
    #[cfg(feature = "files")]
    pub fn position(&self, byte: usize) -> usize {
        self.positions.at(&self.text, byte)
    }

    /// The blocks that govern `block`, innermost first.
    pub fn ancestors(&self, block: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.blocks[block].parent, |&above| {
            self.blocks[above].parent
        })
    }

    /// What could not be read, with how often: `pictures: 2`.
    pub fn skipped(&self) -> Vec<String> {
        let mut counts = std::collections::BTreeMap::<&str, usize>::new();
        for block in &self.blocks {
            if let Kind::Unread(unread) = &block.kind {
                *counts.entry(&unread.what).or_default() += 1;
            }
        }
        let line = |(what, count)| format!("{what}: {count}");
        counts.into_iter().map(line).collect()
    }
}

fn blocks(pieces: Vec<piece::Piece>) -> Vec<Block> {
    outline::blocks(unwrap::join_wrapped(typed::find_tables(pieces)))
}

#[cfg(test)]
impl Structure {
    /// One block a line, indented under its parent.
    pub fn sketch(&self) -> String {
        let cells = |cells: &[Cell]| {
            let named = |cell: &Cell| format!("{}={}", cell.column.text, cell.words.text);
            cells.iter().map(named).collect::<Vec<_>>().join("|")
        };
        let mut lines = Vec::new();
        for (index, block) in self.blocks.iter().enumerate() {
            let words = &block.words.text;
            let said = match &block.kind {
                Kind::Heading => format!("#{words}"),
                Kind::Paragraph => words.clone(),
                Kind::Question => format!("?{words}"),
                Kind::Note => format!("^{words}"),
                Kind::Code => format!("`{words}"),
                Kind::Thought => format!("~{words}"),
                Kind::Header(_) => continue,
                Kind::Row(row) | Kind::Record(row) => cells(row),
                Kind::Unread(unread) => format!("!{}", unread.what),
            };
            let number = block.number.as_ref();
            let number = number.map_or(String::new(), |number| format!("<{}>", number.text));
            let indent = " ".repeat(self.ancestors(index).count());
            lines.push(format!("{indent}{number}{said}"));
        }
        lines.join("\n")
    }
}

/// Checks that each text is read as its sketch.
#[cfg(test)]
#[track_caller]
fn assert_sketches(cases: &[(&str, &str)]) {
    let wrong = cases.iter().filter_map(|&(text, expected)| {
        let found = Structure::parse(text).sketch();
        (found != expected).then(|| format!("{text:?}\n  gave {found:?}\n   not {expected:?}"))
    });
    let wrong: Vec<String> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
