//! Which rows of a table are its captions, its header and its bands.

use super::Excerpt;
use super::grid::Layout;
use super::shape::label_length;
use crate::lexicon::{HasAny, words};
use crate::text::Text;

const MOST_HEADER_ROWS: usize = 4;

/// The name of a column or of a form's field has at most this many characters.
const LONGEST_NAME: usize = 16;

impl Layout {
    /// The one cell of a row that has no other, if it stands for the whole row.
    pub fn band(&self, row: usize) -> Option<&Excerpt> {
        let places = &self.rows[row];
        let mut filled = places
            .iter()
            .filter(|&&cell| !self.cells[cell].words.is_empty());
        let first = *filled.next()?;
        let cell = &self.cells[first];
        let is_across = places.iter().filter(|&&other| other == first).count() > self.width / 2;
        let is_tall = row > 0 && self.rows[row - 1].contains(&first);
        let is_set_off =
            places[0] == first && (cell.is_bold || cell.words.text.ends_with([':', '：']));
        (self.width > 1
            && !is_tall
            && filled.all(|&other| other == first)
            && (is_across || is_set_off))
            .then_some(&cell.words)
    }

    /// What is typed in `row` if it stands above the header.
    pub fn captions(&self, row: usize) -> Option<Vec<&Excerpt>> {
        let filled = |row: usize| {
            let cells = self.distinct(row).map(|cell| &self.cells[cell].words);
            cells.filter(|words| !words.is_empty()).collect::<Vec<_>>()
        };
        let is_field = |words: &&Excerpt| {
            label_length(&words.text).is_some_and(|length| length < words.text.len())
        };
        // 填报单位：市场部 beside 单位：万元.
        let are_fields = |own: &Vec<&Excerpt>| {
            own.iter().all(is_field)
                && !own.is_empty()
                && row + 1 < self.rows.len()
                && !filled(row + 1).iter().any(is_field)
                && own.len() < self.width
        };
        let title = self.caption(row).map(|title| vec![title]);
        title.or_else(|| Some(filled(row)).filter(are_fields))
    }

    /// The cells of `row`, each once.
    pub fn distinct(&self, row: usize) -> impl Iterator<Item = usize> {
        self.rows[row].chunk_by(usize::eq).map(|same| same[0])
    }

    /// A title or a note on the unit, typed in one cell.
    fn caption(&self, row: usize) -> Option<&Excerpt> {
        let is_marked = self.rows[row]
            .iter()
            .all(|&cell| self.cells[cell].is_header);
        let cells = (0..self.rows[row].len()).map(|column| self.words(row, column));
        let mut filled = cells.filter(|words| !words.is_empty());
        let alone = filled
            .next()
            .filter(|_| filled.next().is_none() && self.width > 2 && !is_marked);
        alone.or(self.band(row).filter(|_| {
            !is_marked || self.rows[row][0] == self.rows[row][self.rows[row].len() - 1]
        }))
    }

    /// How many rows from `top` name the columns.
    pub fn header_rows(&self, top: usize) -> usize {
        let body = self.rows.len() - top;
        let is_marked = |row: &&Vec<usize>| {
            let says =
                |&cell: &usize| self.cells[cell].is_header || self.cells[cell].words.is_empty();
            row.iter().all(says) && row.iter().any(|&cell| self.cells[cell].is_header)
        };
        let mut count = self.rows[top..].iter().take_while(is_marked).count();
        if count == body && body > 1 {
            count = 1;
        }
        if count == 0 && body > 1 && self.looks_like_header(top) {
            count = 1;
        }
        while (1..MOST_HEADER_ROWS).contains(&count)
            && count + 1 < body
            && self.subdivides(top + count)
        {
            count += 1;
        }
        count
    }

    /// Whether `row` names the columns under a wide cell of the row above.
    fn subdivides(&self, row: usize) -> bool {
        let (above, own) = (&self.rows[row - 1], &self.rows[row]);
        let is_divided = |column: usize| {
            above[column - 1] == above[column]
                && !self.words(row - 1, column).is_empty()
                && own.get(column).is_some_and(|&cell| cell != own[column - 1])
        };
        // CSV and Markdown cannot merge cells, and leave blanks beside a wide one.
        let has_figures =
            |row: usize| (1..self.width).any(|column| is_figure(&self.words(row, column).text));
        let fills_blank = (1..self.width).any(|column| {
            self.words(row - 1, column).is_empty() && !self.words(row, column).is_empty()
        });
        if fills_blank && !has_figures(row) && has_figures(row + 1) {
            return true;
        }
        let has_corner = own[0] == above[0] || self.words(row, 0).is_empty();
        (1..above.len()).any(is_divided)
            && (has_corner
                || (0..own.len()).all(|column| !is_figure(&self.words(row, column).text)))
    }

    /// Whether an unmarked first row names the columns, and is not the first line of a form.
    fn looks_like_header(&self, top: usize) -> bool {
        let text = |row: usize, column: usize| self.words(row, column).text.as_str();
        let is_bold = |row: usize| self.rows[row].iter().all(|&cell| self.cells[cell].is_bold);
        let is_name = |column: usize| {
            let name = Text::new(text(top, column));
            let name = name.folded().split('(').next().unwrap_or_default();
            let name = name.replace(char::is_whitespace, "");
            name.chars().count() <= LONGEST_NAME
                && name.ends_with_any(words!("ends a column's name"))
        };
        if text(top, 0).is_empty() || (is_bold(top) && !is_bold(top + 1)) {
            return true;
        }
        if self.width == 2 {
            let heads_figures = |column: usize| {
                !is_figure(text(top, column))
                    && self.rows.len() - top > 2
                    && (top + 1..self.rows.len()).all(|row| is_figure(text(row, column)))
            };
            return is_name(1) || is_period(text(top, 1)) || (0..2).any(heads_figures);
        }
        let starts: Vec<usize> = (0..self.width)
            .filter(|&at| {
                at == 0
                    || self.rows[top].get(at) != self.rows[top].get(at - 1)
                    || text(top, at).is_empty()
            })
            .collect();
        let is_field = |&[name, value]: &[usize; 2]| {
            (is_name(name) || text(top, name).ends_with([':', '：']))
                && !is_name(value)
                && !is_period(text(top, value))
        };
        let (fields, rest) = starts.as_chunks();
        // A form's rows are divided each in its own way, and its first may end with the place for a photograph.
        let is_irregular = (top + 1..self.rows.len()).any(|row| {
            (2..starts.len()).contains(&self.distinct(row).count())
                && self.rows[row].len() == self.width
        });
        let is_form = fields.len() > 1
            && ((rest.is_empty() && fields.iter().all(is_field))
                || (is_irregular && fields[..2].iter().all(is_field)));
        let repeats_below = |column: usize| {
            let is_bare = |text: &str| is_figure(text) && !text.contains(char::is_alphabetic);
            is_bare(text(top, column)) && is_figure(text(top + 1, column))
        };
        !is_form && (is_name(0) || !(1..self.width).any(repeats_below))
    }
}

/// An amount, as a body's cells have and a header's have not.
pub(crate) fn is_figure(text: &str) -> bool {
    let figure = text.trim_start_matches(|c: char| "-−+(（¥￥$约≤≥<> ".contains(c));
    figure.starts_with(|c: char| c.is_ascii_digit()) && !is_period(text)
}

/// 2023, 2023年末, 3月, 第一季度.
fn is_period(text: &str) -> bool {
    let is_year = |figure: &str| {
        figure
            .parse()
            .is_ok_and(|year: u32| (1900..2100).contains(&year))
    };
    let (figure, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    (is_year(figure)
        && (rest.is_empty() || rest.starts_with(['年', 'Q', 'H', 'E', 'A']))
        && !rest.contains('日'))
        || rest == "月"
        || rest.ends_with("季度")
}
