//! Gathers a reader's events into pieces.

use super::Excerpt;
use super::grid::{Grid, Slot};
use super::piece::{Line, Piece, Unread};
use super::script::Script;
use crate::limit;
use crate::span::Extent;

/// Tables nested deeper than this are read as the text of their cells.
const DEEPEST_TABLE: usize = 16;
/// Lists nested deeper than this are read as one level.
const DEEPEST_LIST: usize = 16;

pub(crate) struct Flow {
    pieces: Vec<Piece>,
    /// The open tables, outermost first.
    tables: Vec<Grid>,
    ignored_tables: usize,
    line: Line,
    /// How many lines the paragraph has had.
    lines: usize,
    /// The line has words that are not bold.
    has_plain: bool,
    /// What waits for the line to end, so as not to part its sentence.
    deferred: Vec<Piece>,
    /// The characters that repeating merged cells may still add.
    room: usize,
    /// The level of the heading that the line is, if it is one.
    pub heading: Option<u8>,
    /// How many lists the line is in.
    pub depth: usize,
    pub is_bold: bool,
    pub script: Script,
}

impl Default for Flow {
    fn default() -> Self {
        Self {
            pieces: Vec::new(),
            tables: Vec::new(),
            ignored_tables: 0,
            line: Line::default(),
            lines: 0,
            has_plain: false,
            deferred: Vec::new(),
            room: limit::DOCUMENT,
            heading: None,
            depth: 0,
            is_bold: false,
            script: Script::Level,
        }
    }
}

impl Flow {
    /// The line so far.
    pub fn words(&mut self) -> &mut Excerpt {
        &mut self.line.words
    }

    /// Adds `text`, which the document has at byte `start`.
    pub fn quote(&mut self, text: &str, start: usize) {
        if self.script == Script::Level {
            self.weigh(text);
            self.line.words.quote(text, start);
        } else {
            self.render(text, Extent::new(start, start + text.len()));
        }
    }

    /// Adds `text`, which the document spells another way at `origin`.
    pub fn render(&mut self, text: &str, origin: Extent) {
        self.weigh(text);
        self.line.words.render(&self.script.spell(text), origin);
    }

    /// Adds `text` from a file that has no text of its own to point into.
    pub fn write(&mut self, text: &str) {
        self.weigh(text);
        self.line.words.glue(&self.script.spell(text));
    }

    /// Makes a link of the line from byte `start` on.
    pub fn link_from(&mut self, start: usize, target: &str) {
        let words = &mut self.line.words;
        words.link_from(words.text.floor_char_boundary(start), target);
    }

    fn weigh(&mut self, text: &str) {
        self.has_plain |= !self.is_bold && text.contains(char::is_alphabetic);
        self.line.is_bold |= self.is_bold;
    }

    /// Ends the line where the next may go on with its sentence.
    pub fn break_line(&mut self) {
        let is_soft = self.flush();
        self.line.is_soft = is_soft && self.heading.is_none();
    }

    /// Ends the line and its paragraph.
    pub fn end_line(&mut self) {
        self.flush();
        self.lines = 0;
        for piece in std::mem::take(&mut self.deferred) {
            self.push(piece);
        }
    }

    /// Ends a paragraph of a format that says only then whether it is a `heading`, and how it is `numbered` at what level.
    #[cfg(feature = "files")]
    pub fn end_paragraph(&mut self, heading: Option<u8>, numbered: Option<(String, usize)>) {
        self.flush();
        let count = std::mem::take(&mut self.lines);
        let pieces = self.destination();
        let mut lines = pieces.split_off(pieces.len().saturating_sub(count));
        if let (Some(Piece::Line(first)), Some((number, level))) = (lines.first_mut(), numbered) {
            let rest = std::mem::replace(&mut first.words, format!("{number} ").as_str().into());
            first.words.append(&rest.after(0));
            first.depth = (level + 1).min(DEEPEST_LIST) as u8;
        }
        for (index, piece) in lines.into_iter().enumerate() {
            pieces.push(match (piece, heading) {
                (Piece::Line(line), Some(level)) if index == 0 => {
                    Piece::Heading(level, line.words.after(0))
                }
                (piece, _) => piece,
            });
        }
        self.end_line();
    }

    /// Whether there was a line.
    fn flush(&mut self) -> bool {
        let mut line = std::mem::take(&mut self.line);
        line.is_bold &= !std::mem::take(&mut self.has_plain);
        line.depth = self.depth.min(DEEPEST_LIST) as u8;
        // A tab at either end is an empty cell.
        let is_padding = |c: char| c != '\t' && (c.is_whitespace() || c == '\u{feff}');
        let text = line.words.text.trim_end_matches(is_padding);
        if text.trim_matches(|c| c == '\t' || is_padding(c)).is_empty() {
            return false;
        }
        let start = text.len() - text.trim_start_matches(is_padding).len();
        line.words = line.words.part(start, text.len());
        self.push(match self.heading {
            Some(level) => Piece::Heading(level, line.words.after(0)),
            None => Piece::Line(line),
        });
        self.lines += 1;
        true
    }

    /// The open cell, or else the document.
    fn destination(&mut self) -> &mut Vec<Piece> {
        let cell = self.tables.last_mut().and_then(Grid::open_cell);
        cell.unwrap_or(&mut self.pieces)
    }

    fn push(&mut self, piece: Piece) {
        self.destination().push(piece);
    }

    /// Adds a piece of its own, after the paragraph so far.
    pub fn add(&mut self, piece: Piece) {
        self.end_line();
        self.push(piece);
    }

    /// Adds `pieces` once the paragraph has ended: a text box, a note.
    pub fn defer(&mut self, pieces: impl IntoIterator<Item = Piece>) {
        self.deferred.extend(pieces);
    }

    /// Notes what is not read, which the document has at `origin`.
    pub fn skip(&mut self, unread: Unread, origin: Extent) {
        self.defer([Piece::Unread(unread, origin)]);
    }

    pub fn is_in_table(&self) -> bool {
        !self.tables.is_empty()
    }

    pub fn start_table(&mut self) {
        self.end_line();
        if self.tables.len() < DEEPEST_TABLE {
            self.tables.push(Grid::default());
        } else {
            self.ignored_tables += 1;
        }
    }

    fn grid(&mut self) -> Option<&mut Grid> {
        self.end_line();
        self.tables.last_mut().filter(|_| self.ignored_tables == 0)
    }

    /// `is_header` if the markup says that the row names the columns.
    pub fn start_row(&mut self, is_header: bool) {
        if let Some(grid) = self.grid() {
            grid.start_row(is_header);
        }
    }

    /// Begins a cell that covers `columns` and `rows`.
    pub fn start_cell(&mut self, columns: usize, rows: usize, is_header: bool) {
        if let Some(grid) = self.grid() {
            grid.start_cell(Slot {
                columns,
                rows,
                is_header,
                ..Slot::default()
            });
        }
    }

    /// Begins a cell that is the rest of the one above it.
    #[cfg(feature = "files")]
    pub fn continue_cell(&mut self, columns: usize) {
        self.start_cell(columns, 0, false);
    }

    pub fn end_table(&mut self) {
        self.end_line();
        if self.ignored_tables > 0 {
            self.ignored_tables -= 1;
        } else if let Some(grid) = self.tables.pop() {
            for piece in grid.into_pieces(&mut self.room) {
                self.push(piece);
            }
        }
    }

    pub fn finish(mut self) -> Vec<Piece> {
        self.end_line();
        self.ignored_tables = 0;
        while self.is_in_table() {
            self.end_table();
        }
        self.pieces
    }
}
