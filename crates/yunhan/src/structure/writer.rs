//! Writes pieces as the text that stands for a file: what its spans count in, and what is sent where only
//! text can be. It is escaped GitHub-flavoured Markdown that reads back as the same blocks.

use super::Excerpt;
use super::marker;
use super::piece::{Line, Piece, Row, Table, Unread};
use super::typed::find_tables;
use super::unwrap::join_wrapped;

/// Deep enough to nest under `100. `.
const INDENT: &str = "     ";

pub(crate) fn write(pieces: Vec<Piece>) -> String {
    let mut writer = Writer::default();
    join_wrapped(find_tables(pieces))
        .iter()
        .for_each(|piece| writer.piece(piece));
    writer.text
}

#[derive(Default)]
struct Writer {
    text: String,
    /// How many Markdown lists the last line is in.
    lists: u8,
    /// The next piece needs a blank line before it.
    is_open: bool,
}

impl Writer {
    fn piece(&mut self, piece: &Piece) {
        if self.is_open {
            self.text.push('\n');
        }
        self.is_open = !matches!(piece, Piece::Heading(..));
        let lists = std::mem::take(&mut self.lists);
        match piece {
            Piece::Heading(level, words) => {
                self.text += &"#".repeat(usize::from(*level).clamp(1, 6));
                self.text.push(' ');
                self.words(words);
            }
            Piece::Line(line) => self.line(line, lists),
            Piece::Code(words) | Piece::Thought(words) => self.words(words),
            Piece::Table(table) => self.table(table),
            Piece::Unread(Unread { what, digest }, _) => {
                let digest = digest
                    .map(|digest| format!("{digest:08x}"))
                    .unwrap_or_default();
                self.text += &format!("![{what}]({}{digest})", Unread::SCHEME);
            }
        }
        self.text.push('\n');
    }

    /// `lists` are open above it.
    fn line(&mut self, line: &Line, lists: u8) {
        let text = &line.words.text;
        let number = marker::read(text).map_or(0, |marker| marker.length);
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        let is_item = text[digits..].starts_with(if digits > 0 { ". " } else { "- " })
            && number == digits + 1;
        self.lists = match is_item {
            true => line.depth.clamp(1, lists + 1),
            false => line.depth.min(lists),
        };
        self.text += &INDENT.repeat(usize::from(self.lists - u8::from(is_item)));
        let start = if is_item { number + 1 } else { 0 };
        self.text += &text[..start];
        self.bold(&line.words.after(start), line.is_bold);
    }

    fn bold(&mut self, words: &Excerpt, is_bold: bool) {
        let mark = if is_bold && !words.is_empty() {
            "**"
        } else {
            ""
        };
        self.text += mark;
        self.words(words);
        self.text += mark;
    }

    fn table(&mut self, table: &Table) {
        let width = |row: &Row| {
            if let Row::Cells(cells) = row {
                cells.len()
            } else {
                2
            }
        };
        let width = table
            .rows
            .iter()
            .map(width)
            .fold(table.columns.len(), usize::max);
        self.cells(&table.columns);
        self.text += &" |".repeat(width - table.columns.len());
        self.text += "\n|";
        self.text += &"---|".repeat(width);
        for row in &table.rows {
            self.text.push('\n');
            match row {
                Row::Cells(cells) => self.cells(cells),
                Row::Band(words) => {
                    self.text += "| ";
                    self.bold(words, true);
                    self.text += " |";
                }
            }
        }
    }

    fn cells(&mut self, cells: &[Excerpt]) {
        self.text.push('|');
        for cell in cells {
            self.text.push(' ');
            self.words(cell);
            self.text += " |";
        }
    }

    fn words(&mut self, words: &Excerpt) {
        let text = words.text.as_str();
        let is_bracketed = text.starts_with('[') && !text.starts_with("[^");
        let has_brackets = !words.links.is_empty() || text.contains("](") || is_bracketed;
        let mut links = words.links.iter().peekable();
        for (at, c) in text.char_indices() {
            if links.peek().is_some_and(|link| link.extent.start == at) {
                self.text.push('[');
            }
            if is_markup(&text[..at], c, &text[at + c.len_utf8()..])
                || (has_brackets && "[]!".contains(c))
            {
                self.text.push('\\');
            }
            self.text.push(if ['\n', '\r', '\0'].contains(&c) {
                ' '
            } else {
                c
            });
            if let Some(link) = links.next_if(|link| link.extent.end == at + c.len_utf8()) {
                let target = link
                    .target
                    .replace(|c: char| c.is_whitespace() || "<>|\\".contains(c), "_");
                self.text += &format!("](<{target}>)");
            }
        }
    }
}

/// Whether Markdown could take `c` for markup, between what stands `before` and `after` it in its line.
fn is_markup(before: &str, c: char, after: &str) -> bool {
    match c {
        '\\' | '*' | '_' | '`' | '|' | '$' => true,
        '<' | '&' => after.starts_with(|c: char| c.is_ascii_alphabetic() || "/!#?".contains(c)),
        '~' => after.starts_with('~') || before.ends_with('~'),
        '#' => before.is_empty() || after.is_empty(),
        '>' | '=' | '{' | ':' => before.is_empty(),
        '-' | '+' => before.is_empty() && !after.starts_with(char::is_alphanumeric),
        '.' | ')' => {
            (1..10).contains(&before.len())
                && before.bytes().all(|byte| byte.is_ascii_digit())
                && (after.is_empty() || after.starts_with([' ', '\t']))
        }
        _ => false,
    }
}
