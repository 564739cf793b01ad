//! One page: its text without its watermarks, as lines and ruled tables.

use hayro_interpret::kurbo::Rect;

use super::glyphs::{Canvas, Glyph, turn};
use super::lines::{Fragment, Line, joined, lines, median};
use super::ruled;
use crate::structure::Unread;

/// Text within this many degrees of an edge of the page runs along it.
const TILT: i16 = 5;
/// Faint text this many times the size of the page's own is a watermark.
const WATERMARK_SIZE: f32 = 1.5;

#[derive(Default)]
pub(super) struct Page {
    pub width: f32,
    pub height: f32,
    pub lines: Vec<Line>,
    pub tables: Vec<Table>,
    /// Text that runs another way or lies over the rest, and is read after it.
    pub apart: Vec<Fragment>,
    pub unread: Vec<Unread>,
    pub undecoded: usize,
}

pub(super) struct Table {
    pub rows: Vec<Vec<Cell>>,
    pub left: f32,
    pub right: f32,
    pub top: f32,
}

#[derive(Clone)]
pub(super) struct Cell {
    pub lines: Vec<Fragment>,
    pub columns: usize,
    /// In points, if lines are drawn at its sides.
    pub width: Option<f32>,
    /// It is the rest of the cell above.
    pub is_continued: bool,
}

impl Cell {
    /// One column wide, with no lines at its sides.
    pub fn of(lines: Vec<Fragment>) -> Self {
        Self {
            lines,
            columns: 1,
            width: None,
            is_continued: false,
        }
    }

    fn text(&self) -> String {
        self.lines.iter().map(|line| line.text.as_str()).collect()
    }
}

impl Table {
    pub fn width(&self) -> usize {
        self.rows[0].iter().map(|cell| cell.columns).sum()
    }

    /// Takes in the `rest` of the table from the next page, which may repeat its header and finish its last row.
    pub fn extend(&mut self, rest: Self) {
        let is_repeat = |(own, other): &(&Vec<Cell>, &Vec<Cell>)| {
            own.iter().map(Cell::text).eq(other.iter().map(Cell::text))
        };
        let repeated = self
            .rows
            .iter()
            .zip(&rest.rows)
            .take_while(is_repeat)
            .count();
        let mut rows = rest.rows.into_iter().skip(repeated).peekable();
        let last = self.rows.len() - 1;
        let is_figure = |cell: &Cell| cell.text().starts_with(|c: char| c.is_ascii_digit());
        // The row's figures were all printed above the break, and only its longer cells go on.
        let finishes = |row: &Vec<Cell>| {
            let mut pairs = self.rows[last].iter().zip(row);
            row.len() == self.rows[last].len()
                && !row.iter().any(is_figure)
                && pairs.any(|(above, below)| {
                    below.lines.is_empty() && (is_figure(above) || row[0].lines.is_empty())
                })
        };
        if let Some(row) = rows.next_if(finishes) {
            self.rows[last]
                .iter_mut()
                .zip(row)
                .for_each(|(cell, more)| cell.lines.extend(more.lines));
        }
        self.rows.extend(rows);
    }
}

/// The quarter turn that `glyph` is written at, unless it slants.
fn direction(glyph: &Glyph) -> Option<i16> {
    let nearest = (glyph.angle + 45) / 90 * 90;
    ((glyph.angle - nearest).abs() <= TILT).then_some(nearest % 360)
}

impl Page {
    pub fn new(canvas: Canvas, area: Rect) -> Self {
        let Canvas {
            mut glyphs,
            mut rules,
            pictures,
            drawing,
            undecoded,
            ..
        } = canvas;
        let mut page = Self {
            undecoded: undecoded.len() / size_of::<u32>(),
            ..Self::default()
        };
        page.set_aside(&mut glyphs, !pictures.is_empty());
        let has_text = glyphs.iter().any(|glyph| !glyph.character.is_whitespace());
        let what = if has_text {
            Unread::PICTURES
        } else {
            "pages with no text layer"
        };
        match has_text {
            true => page.unread.extend(pictures.iter().map(|&digest| Unread {
                what: what.into(),
                digest: Some(digest),
            })),
            false => page.unread.push(Unread {
                what: what.into(),
                digest: pictures.iter().copied().chain(drawing).reduce(|a, b| a ^ b),
            }),
        }
        page.unread.extend(
            (!undecoded.is_empty()).then(|| Unread::content(Unread::CHARACTERS, &undecoded)),
        );

        let mut directions = [0, 90, 180, 270];
        directions.sort_by_cached_key(|&angle| {
            std::cmp::Reverse(
                glyphs
                    .iter()
                    .filter(|glyph| direction(glyph) == Some(angle))
                    .count(),
            )
        });
        for &angle in &directions[1..] {
            let mut other: Vec<Glyph> = glyphs
                .extract_if(.., |glyph| direction(glyph) == Some(angle))
                .collect();
            turn(&mut other, &mut [], angle, area);
            page.apart
                .extend(lines(other, &[]).iter().map(|line| joined(line)));
        }
        let area = turn(&mut glyphs, &mut rules, directions[0], area);
        (page.width, page.height) = (area.width() as f32, area.height() as f32);
        page.apart.extend(
            lines(overlaid(&mut glyphs), &[])
                .iter()
                .map(|line| joined(line)),
        );
        let mut strikes: Vec<Rect> = rules
            .iter()
            .copied()
            .filter(|rule| rule.width() > rule.height())
            .collect();
        strikes.sort_by(|a, b| a.center().y.total_cmp(&b.center().y));
        page.tables = ruled::tables(&mut glyphs, &rules, &strikes);
        page.lines = lines(glyphs, &strikes);
        page
    }

    /// Takes out watermarks, and text that is not shown. Over a picture, that is what OCR has read.
    fn set_aside(&mut self, glyphs: &mut Vec<Glyph>, has_picture: bool) {
        let is_plain = |glyph: &&Glyph| !glyph.is_faint && direction(glyph).is_some();
        let usual_size = median(
            glyphs
                .iter()
                .filter(is_plain)
                .map(|glyph| glyph.size)
                .collect(),
        );
        let is_watermark = |glyph: &mut Glyph| {
            let is_large = usual_size > 0.0 && glyph.size > WATERMARK_SIZE * usual_size;
            glyph.is_watermark || direction(glyph).is_none() || (glyph.is_faint && is_large)
        };
        let mut words = String::new();
        for glyph in glyphs.extract_if(.., is_watermark) {
            // A watermark repeats its words, and is named by the first few.
            if glyph.character.is_alphanumeric() && words.chars().count() < 16 {
                words.push(glyph.character);
            }
        }
        if !words.is_empty() {
            self.unread.push(Unread::aside(&format!(
                "watermarks and slanted text ({words})"
            )));
        }
        if !has_picture
            && glyphs.iter().any(|glyph| !glyph.is_invisible)
            && glyphs.extract_if(.., |glyph| glyph.is_invisible).count() > 0
        {
            self.unread.push(Unread::aside("hidden text"));
        }
    }
}

/// Takes out the faint text of a page if any of it lies across other text, so that the two are not shuffled together.
fn overlaid(glyphs: &mut Vec<Glyph>) -> Vec<Glyph> {
    /// In points: about half a character.
    const SQUARE: f32 = 5.0;
    let square = |glyph: &Glyph| {
        (
            ((glyph.x + glyph.width / 2.0) / SQUARE) as i32,
            (glyph.y / SQUARE) as i32,
        )
    };
    let visible = |is_faint: bool| {
        glyphs
            .iter()
            .filter(move |glyph| glyph.is_faint == is_faint && !glyph.character.is_whitespace())
    };
    let faint: rustc_hash::FxHashSet<_> = visible(true).map(square).collect();
    match visible(false).any(|glyph| faint.contains(&square(glyph))) {
        true => glyphs.extract_if(.., |glyph| glyph.is_faint).collect(),
        false => Vec::new(),
    }
}
