//! Makes paragraphs, headings and tables of the items of every page, across the page breaks.

use super::layout::{Item, items};
use super::lines::{Fragment, median};
use super::page::{Cell, Page, Table};
use crate::structure::{Flow, Piece, Unread, ends_sentence, label_length, marker_length};

/// Text this many times the body's size is a heading, and this many times, at the foot of a page, a note.
const HEADING_SIZE: f32 = 1.15;
const NOTE_SIZE: f32 = 0.92;
/// In characters.
const LONGEST_HEADING: usize = 50;
/// In ems. A line that ends this near its column's edge was wrapped there; a Latin word needs more room.
const FULL: f32 = 1.6;
const FULL_BEFORE_WORD: f32 = 6.0;
/// In ems: how far the first line of a paragraph may begin from its second.
const WIDEST_INDENT: f32 = 3.0;
/// Lines this many times the usual distance apart are in different paragraphs.
const PARAGRAPH_GAP: f32 = 1.3;

pub(super) struct Composer {
    flow: Flow,
    body_size: f32,
    /// The sizes of headings, largest first.
    heading_sizes: Vec<f32>,
    /// The usual distance between two lines of a paragraph, in ems.
    leading: f32,
    /// The last line, and how many ems it ends before the edge of its column.
    last: Option<(Fragment, f32)>,
    /// The last table, which waits since the next page may go on with it.
    table: Option<Table>,
    seen: Vec<Unread>,
}

impl Composer {
    pub fn new(pages: &[Page]) -> Self {
        let fragments = || pages.iter().flat_map(|page| page.lines.iter().flatten());
        let by_length =
            |fragment: &Fragment| std::iter::repeat_n(fragment.size, 1 + fragment.text.len() / 12);
        let body_size = median(fragments().flat_map(by_length).collect());
        let mut heading_sizes: Vec<f32> = fragments()
            .map(|fragment| fragment.size.round())
            .filter(|&size| size > HEADING_SIZE * body_size)
            .collect();
        heading_sizes.sort_by(|a, b| b.total_cmp(a));
        heading_sizes.dedup();
        let pairs = pages.iter().flat_map(|page| page.lines.windows(2));
        let wrapped =
            pairs.filter(|pair| !ends_sentence(&pair[0][0].text) && pair[0][0].width() > 12.0);
        let distances: Vec<f32> = wrapped
            .map(|pair| (pair[1][0].y - pair[0][0].y) / pair[0][0].size)
            .filter(|&ems| ems > 0.9)
            .collect();
        let leading = if distances.is_empty() {
            2.0
        } else {
            median(distances)
        };
        Self {
            flow: Flow::default(),
            body_size,
            heading_sizes,
            leading,
            last: None,
            table: None,
            seen: Vec::new(),
        }
    }

    pub fn page(&mut self, mut page: Page) {
        let notes = self.take_notes(&mut page);
        let fragments = || page.lines.iter().flatten();
        let left = fragments()
            .map(|fragment| fragment.left)
            .fold(f32::MAX, f32::min);
        let right = fragments()
            .map(|fragment| fragment.right)
            .fold(0.0, f32::max);
        // The margins are about equal, unless no line of the page is full.
        let page_edge = if right > page.width - 1.5 * left - 2.0 * self.body_size {
            right
        } else {
            page.width - left
        };
        for (index, item) in items(page.lines, page.tables).into_iter().enumerate() {
            match item {
                Item::Line(line, edge) => self.line(line, edge.unwrap_or(page_edge)),
                Item::Table(table) => self.table(table, index == 0),
            }
        }
        let mut rest = Flow::default();
        for fragment in notes.iter().chain(&page.apart) {
            rest.write(&fragment.text);
            rest.break_line();
        }
        // A logo on every page is one picture, however many pages there are.
        for unread in page.unread {
            if unread.what.starts_with("pages") || !self.seen.contains(&unread) {
                self.seen.push(unread.clone());
                rest.skip(unread, Default::default());
            }
        }
        self.flow.defer(rest.finish());
    }

    /// Footnotes would part a sentence that goes on overleaf.
    fn take_notes(&self, page: &mut Page) -> Vec<Fragment> {
        let is_small = |line: &&Vec<Fragment>| {
            line.len() <= 2
                && line[line.len() - 1].size < NOTE_SIZE * self.body_size
                && line[0].y > page.height / 2.0
        };
        let first = page.lines.len() - page.lines.iter().rev().take_while(is_small).count();
        let is_note = page.lines.get(first).is_some_and(|line| {
            line[0]
                .text
                .starts_with(|c: char| c.is_numeric() || "*[注".contains(c))
        });
        let is_last = page.tables.iter().all(|table| {
            page.lines
                .get(first)
                .is_some_and(|line| table.top < line[0].y)
        });
        let notes = page.lines.split_off(if is_note && is_last && first > 0 {
            first
        } else {
            page.lines.len()
        });
        notes
            .iter()
            .map(|line| super::lines::joined(line))
            .collect()
    }

    fn end_table(&mut self) {
        let Some(table) = self.table.take() else {
            return;
        };
        self.flow.start_table();
        (self.last, self.flow.heading) = (None, None);
        for row in &table.rows {
            self.flow.start_row(false);
            for cell in row {
                match cell.is_continued {
                    true => self.flow.continue_cell(cell.columns),
                    false => self.flow.start_cell(cell.columns, 1, false),
                }
                self.cell(cell);
            }
        }
        self.flow.end_table();
    }

    fn line(&mut self, line: Fragment, edge: f32) {
        self.end_table();
        let is_title = line.text.chars().count() <= LONGEST_HEADING && !line.text.contains('。');
        let level = self
            .heading_sizes
            .iter()
            .position(|&size| size == line.size.round())
            .filter(|_| is_title);
        let heading = level.map(|level| level.min(5) as u8 + 1);
        match self.last.take().filter(|_| heading == self.flow.heading) {
            Some((last, room)) => self.part(&last, room, &line),
            None => self.flow.end_line(),
        }
        (self.flow.heading, self.flow.is_bold) = (heading, line.is_bold);
        self.flow.write(&line.text);
        let room = (edge - line.right) / line.size;
        self.last = Some((line, room));
    }

    /// Puts between two lines what their places say: nothing, a line break, or the end of a paragraph.
    fn part(&mut self, last: &Fragment, room: f32, line: &Fragment) {
        let is_latin = |c: char| c.is_ascii_alphanumeric();
        let is_full = room
            < if line.text.starts_with(is_latin) {
                FULL_BEFORE_WORD
            } else {
                FULL
            };
        let is_resized = last.size.max(line.size) > HEADING_SIZE * last.size.min(line.size)
            && line.width() > 3.0;
        let is_apart = is_resized || (line.y - last.y) / last.size > PARAGRAPH_GAP * self.leading;
        let is_indented = line.left > last.left + last.size / 2.0;
        let is_finished =
            ends_sentence(&last.text) && !line.text.starts_with(['。', '，', '）', '”']);
        let is_item = marker_length(&line.text).is_some() && (is_finished || room >= FULL);
        // A signature and its date end at the margin too, but each begins where it likes.
        let shift = (line.left - last.left) / last.size;
        let may_hang = marker_length(&last.text)
            .or(label_length(&last.text))
            .is_some();
        let is_shifted = line.y > last.y
            && self.flow.heading.is_none()
            && (shift < -WIDEST_INDENT || (shift > WIDEST_INDENT && !may_hang));
        if is_apart || is_item || is_shifted || (is_finished && (is_indented || !is_full)) {
            self.flow.end_line();
        } else if !is_full
            || (last.is_bold != line.is_bold && last.width() < 20.0)
            || last.width() < 6.0
        {
            self.flow.break_line();
        } else {
            self.flow.write(between(&last.text, &line.text));
        }
    }

    fn table(&mut self, table: Table, begins_page: bool) {
        match self
            .table
            .as_mut()
            .filter(|open| begins_page && open.width() == table.width())
        {
            Some(open) => open.extend(table),
            None => {
                self.end_table();
                self.table = Some(table);
            }
        }
    }

    /// A cell's lines were wrapped, but two whole figures on two lines are two.
    fn cell(&mut self, cell: &Cell) {
        for (index, line) in cell.lines.iter().enumerate() {
            if let Some(last) = index.checked_sub(1).map(|last| &cell.lines[last]) {
                let is_digit = |c: char| c.is_ascii_digit();
                let are_figures = last.text.ends_with(is_digit) && line.text.starts_with(is_digit);
                match are_figures && !cell.width.is_some_and(|width| is_cut(last, line, width)) {
                    true => self.flow.break_line(),
                    false => self.flow.write(between(&last.text, &line.text)),
                }
            }
            self.flow.is_bold = line.is_bold;
            self.flow.write(&line.text);
        }
    }

    /// `running` are the headers and footers.
    pub fn finish(mut self, running: Vec<String>) -> Vec<Piece> {
        self.end_table();
        let mut margins = Flow::default();
        for text in running {
            margins.write(&text);
            margins.end_line();
        }
        self.flow.defer(
            margins
                .finish()
                .into_iter()
                .map(|piece| piece.into_note(crate::files::read::MARGINS)),
        );
        self.flow.finish()
    }
}

/// Whether `next` is the rest of the number `last`, which was too long for a cell `width` points wide.
fn is_cut(last: &Fragment, next: &Fragment, width: f32) -> bool {
    /// In ems: a cell's padding and one more digit.
    const NO_ROOM: f32 = 1.6;
    let text = &last.text;
    let is_half_a_group = !text.contains('.')
        && text
            .rsplit_once(',')
            .is_some_and(|(_, group)| group.len() < 3);
    let is_full = text
        .chars()
        .all(|c| c.is_ascii_digit() || ",.-".contains(c))
        && width / last.size - last.width() < NO_ROOM;
    is_half_a_group || (is_full && 3 * next.text.len() < text.len())
}

/// Only Latin words have a space where they were wrapped.
fn between(last: &str, next: &str) -> &'static str {
    let is_letter = |c: char| c.is_ascii_alphabetic();
    let is_spaced = last.ends_with(|c: char| c.is_ascii_graphic() && c != '-')
        && next.starts_with(|c: char| c.is_ascii_graphic())
        && (last.ends_with(is_letter) || next.starts_with(is_letter));
    if is_spaced { " " } else { "" }
}
