//! Which lines of text make one row.

use super::super::layout::Span;
use super::super::lines::{Fragment, Line};
use super::super::page::Cell;
use super::{INTERLEAVED, gap};
use crate::structure::is_figure;

// All in ems.
/// The lines of a cell that wraps are closer than this.
const WRAPPED_CELL: f32 = 1.7;
/// A first cell is taken to have wrapped only if it is this wide, and a whole row only if each cell is this wide.
const NARROWEST_WRAPPED: f32 = 3.5;
const NARROWEST_PROSE: f32 = 7.0;
/// How far a cell may be from the middle of what it is centred on.
const OFF_CENTRE: f32 = 0.4;
/// With fewer lines between its rows than this, a table is ruled only under its header and above its total.
const FEWEST_RULES: usize = 3;

pub(super) struct Row {
    cells: Vec<Cell>,
    /// How many lines of the page it takes.
    pub lines: usize,
}

/// Half way between the first and the last of the baselines of `cells`.
fn level(cells: &[Cell]) -> Option<f32> {
    let ys = || cells.iter().flat_map(|cell| &cell.lines).map(|line| line.y);
    Some((ys().reduce(f32::min)? + ys().reduce(f32::max)?) / 2.0)
}

impl Row {
    /// Whether it has nothing but a first cell.
    pub fn is_label(&self) -> bool {
        self.cells[1..].iter().all(|cell| cell.lines.is_empty())
    }

    fn label(&self) -> &[Fragment] {
        &self.cells[0].lines
    }

    fn extend(&mut self, below: Self) {
        self.lines += below.lines;
        for (cell, more) in self.cells.iter_mut().zip(below.cells) {
            cell.lines.extend(more.lines);
        }
    }

    /// Whether most columns of figures have a whole one both here and in `below`, which is then another row.
    fn has_figures_like(&self, below: &Self) -> bool {
        let is_whole = |line: &Fragment| {
            is_figure(&line.text) && !line.text.ends_with(['-', '–', '~', ',', '.', '/'])
        };
        let has = |cell: &Cell| cell.lines.iter().any(is_whole);
        let pairs = || self.cells.iter().zip(&below.cells).skip(1);
        let both = pairs().filter(|(a, b)| has(a) && has(b)).count();
        2 * both > pairs().filter(|(a, b)| has(a) || has(b)).count()
    }
}

struct Body<'a> {
    lines: &'a [Line],
    columns: &'a [Span],
    /// Where the first column's longest line ends.
    edge: f32,
}

pub(super) fn rows(lines: &[Line], columns: &[Span]) -> Vec<Row> {
    let firsts = lines
        .iter()
        .map(|line| &line[0])
        .filter(|first| first.left < columns[0].1);
    let body = Body {
        lines,
        columns,
        edge: firsts.map(|first| first.right).fold(columns[0].1, f32::max),
    };
    let rows = body.rows(false);
    let rules = lines.iter().filter(|line| line[0].is_ruled_off).count();
    body.with_whole_labels(match rules >= FEWEST_RULES.max(rows.len() / 2) {
        true => body.rows(true),
        false => rows,
    })
}

impl Body<'_> {
    fn has_wrapped_label(&self, row: &Row) -> bool {
        row.label().last().is_some_and(|last| {
            last.width() >= NARROWEST_WRAPPED && self.edge - last.right < last.size
        })
    }

    /// Whether every cell of `row` is words that run to the end of its column, as on a slide's cards.
    fn has_wrapped_prose(&self, row: &Row) -> bool {
        let is_full = |(cell, column): (&Cell, &Span)| {
            cell.lines.last().is_some_and(|last| {
                last.width() >= NARROWEST_PROSE && column.1 - last.right < last.size
            })
        };
        row.cells.iter().zip(self.columns).all(is_full)
    }

    /// `is_ruled` says that most rows have a line above them, so that text without one is likely the rest of a row.
    fn rows(&self, is_ruled: bool) -> Vec<Row> {
        let gap = |at: usize| gap(&self.lines[at - 1], &self.lines[at]);
        let mut rows: Vec<Row> = Vec::new();
        for (at, line) in self.lines.iter().enumerate() {
            let own = Row {
                cells: cells(line, self.columns),
                lines: 1,
            };
            let has_figure = line
                .iter()
                .any(|cell| cell.left > self.columns[0].1 && is_figure(&cell.text));
            let goes_on = |above: &&mut Row| {
                let is_sparse = line.len() + 1 < self.columns.len().max(3) && !has_figure;
                let is_first_of_next = at + 1 < self.lines.len() && gap(at + 1) < INTERLEAVED;
                let may_wrap = own.label().is_empty() || self.has_wrapped_label(above);
                let is_shorter = |(cell, column): (&Cell, &Span)| {
                    cell.lines
                        .iter()
                        .all(|line| column.1 - line.right >= line.size)
                };
                let has_wrapped = (is_sparse && may_wrap && !is_first_of_next)
                    || (self.has_wrapped_prose(above)
                        && !has_figure
                        && own.cells.iter().zip(self.columns).all(is_shorter));
                let is_own_row = !own.label().is_empty() && has_figure;
                above.cells.len() == own.cells.len()
                    && !line[0].is_ruled_off
                    && !above.has_figures_like(&own)
                    && (gap(at) < INTERLEAVED
                        || (gap(at) < WRAPPED_CELL && has_wrapped)
                        || (is_ruled && !is_own_row))
            };
            match rows.last_mut().filter(goes_on) {
                Some(above) => above.extend(own),
                None => rows.push(own),
            }
        }
        rows
    }

    /// A label of many lines has as many above its row's figures as below them.
    fn with_whole_labels(&self, rows: Vec<Row>) -> Vec<Row> {
        let mut whole: Vec<Row> = Vec::new();
        for row in rows {
            let goes_round = |above: &Row, own: &Row| {
                let (first, last) = (above.label().first()?, row.label().last()?);
                let off_centre = (first.y + last.y) / 2.0 - level(&own.cells[1..])?;
                Some(
                    above.is_label()
                        && row.is_label()
                        && self.has_wrapped_label(above)
                        && self.has_wrapped_label(own)
                        && off_centre.abs() < OFF_CENTRE * first.size
                        && !last.is_ruled_off,
                )
            };
            match &whole[..] {
                [.., above, own]
                    if goes_round(above, own) == Some(true)
                        && above.cells.len() == own.cells.len() =>
                {
                    let rest = whole.split_off(whole.len() - 1).into_iter().chain([row]);
                    let above = whole.len() - 1;
                    rest.for_each(|part| whole[above].extend(part));
                }
                _ => whole.push(row),
            }
        }
        whole
    }
}

/// The cells of `rows`. If each first cell is centred on a run of them, it is merged across that run.
pub(super) fn with_tall_labels(mut rows: Vec<Row>) -> Vec<Vec<Cell>> {
    if let Some(runs) = runs(&rows) {
        let mut labels = rows
            .iter()
            .filter(|row| !row.label().is_empty())
            .map(|row| row.cells[0].clone())
            .collect::<Vec<_>>()
            .into_iter();
        rows.retain(|row| !row.is_label());
        for (at, row) in rows.iter_mut().enumerate() {
            let label = runs.binary_search(&at).ok().and_then(|_| labels.next());
            row.cells[0] = label.unwrap_or_else(|| Cell {
                is_continued: true,
                ..Cell::of(Vec::new())
            });
        }
    }
    rows.into_iter().map(|row| row.cells).collect()
}

/// Where each label's run begins among the rows that have more than a label, if the runs take in all of those.
fn runs(rows: &[Row]) -> Option<Vec<usize>> {
    let levels: Vec<f32> = rows
        .iter()
        .filter_map(|row| level(&row.cells[1..]))
        .collect();
    let (mut starts, mut start) = (Vec::new(), 0);
    for row in rows.iter().filter(|row| !row.label().is_empty()) {
        let last = 2.0 * level(&row.cells[..1])? - levels.get(start)?;
        let reach = 2.0 * OFF_CENTRE * row.label()[0].size;
        let end = levels.partition_point(|&level| level < last - reach);
        if end < start || levels.get(end)? - last > reach {
            return None;
        }
        starts.push(std::mem::replace(&mut start, end + 1));
    }
    let has_plain_first = |row: &Row| row.cells[0].columns == 1;
    (start == levels.len() && rows.iter().all(has_plain_first)).then_some(starts)
}

fn cells(line: &Line, columns: &[Span]) -> Vec<Cell> {
    let blank = Cell::of(Vec::new());
    let (mut cells, mut next): (Vec<Cell>, usize) = (Vec::new(), 0);
    for fragment in line {
        let first = columns.partition_point(|column| column.1 < fragment.left);
        let after = columns.partition_point(|column| column.0 <= fragment.right);
        // What is centred between two columns stands in both.
        let (first, after) = if first < after {
            (first, after)
        } else {
            (first.saturating_sub(1), (first + 1).min(columns.len()))
        };
        match cells
            .last_mut()
            .and_then(|cell| cell.lines.last_mut())
            .filter(|_| after <= next)
        {
            Some(last) => last.absorb(fragment),
            None => {
                cells.extend((next..first).map(|_| blank.clone()));
                cells.push(Cell {
                    columns: after - first.max(next),
                    ..Cell::of(vec![fragment.clone()])
                });
                next = after;
            }
        }
    }
    cells.extend((next..columns.len()).map(|_| blank.clone()));
    cells
}
