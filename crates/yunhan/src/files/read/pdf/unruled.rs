//! Tables that have no lines between their columns: those columns, and which lines of text make one row.

use super::layout::{Span, cover};
use super::lines::{Fragment, Line};
use super::page::{Cell, Table};

// All in ems.
/// Rows further apart than this are not one table.
const WIDEST_ROW_GAP: f32 = 4.0;
/// The lines of a cell that wraps are closer than this.
const WRAPPED_CELL: f32 = 1.7;
/// Lines this close overlap, as a cell of one line does that is centred beside a cell of two.
const INTERLEAVED: f32 = 0.95;
/// A first cell is taken to have wrapped only if it is this wide.
const NARROWEST_WRAPPED: f32 = 3.5;
/// With fewer lines between its rows than this, a table is ruled only under its header and above its total.
const FEWEST_RULES: usize = 3;
/// How many lines of a table may have headings over several columns.
const HEADER_LINES: usize = 3;

/// In ems.
fn gap(above: &Line, below: &Line) -> f32 {
    (below[0].y - above[0].y) / below[0].size
}

/// The table that `lines` begin with, and how many it takes.
pub(super) fn unruled(lines: &[Line]) -> Option<(Table, usize)> {
    // A heading that wraps may begin above the line that the others are centred on.
    let head = match lines {
        [first, second, ..] if first.len() == 1 && gap(first, second) < INTERLEAVED => second,
        _ => &lines[0],
    };
    // Prose after a table runs across its first gutter, or ends a sentence.
    let is_prose = |line: &Line| {
        line.len() == 1
            && line[0].left < head[0].right
            && (line[0].right > head[1].left || line[0].text.ends_with('。'))
    };
    if head.len() < 2 {
        return None;
    }
    let count = 1 + lines
        .windows(2)
        .take_while(|pair| gap(&pair[0], &pair[1]) < WIDEST_ROW_GAP && !is_prose(&pair[1]))
        .count();
    let columns = columns(&lines[..count]);
    let mut rows = rows(&lines[..count], &columns, false);
    let rules = lines[1..count].iter().filter(|line| line[0].is_ruled_off);
    if rules.count() >= FEWEST_RULES.max(rows.len() / 2) {
        rows = self::rows(&lines[..count], &columns, true);
    }
    let is_body = |row: &Row| row.cells[1..].iter().any(|cell| !cell.lines.is_empty());
    rows.truncate(1 + rows.iter().rposition(is_body)?);
    let is_divided = |row: &&Row| {
        row.cells
            .iter()
            .filter(|cell| !cell.lines.is_empty())
            .count()
            > 1
    };
    if rows.iter().filter(is_divided).count() < 2 || columns.len() < 2 {
        return None;
    }
    let taken = rows.iter().map(|row| row.lines).sum();
    let table = Table {
        rows: rows.into_iter().map(|row| row.cells).collect(),
        left: columns[0].0,
        right: columns[columns.len() - 1].1,
        top: lines[0][0].y,
    };
    Some((table, taken))
}

struct Row {
    cells: Vec<Cell>,
    /// How many lines of the page it takes.
    lines: usize,
}

/// `is_ruled` says that most rows have a line above them, so that text without one is likely the rest of a row.
fn rows(lines: &[Line], columns: &[Span], is_ruled: bool) -> Vec<Row> {
    let gap = |index: usize| gap(&lines[index - 1], &lines[index]);
    let firsts = lines
        .iter()
        .map(|line| &line[0])
        .filter(|first| first.left < columns[0].1);
    let edge = firsts.map(|first| first.right).fold(columns[0].1, f32::max);
    let fills_column =
        |first: &Fragment| first.width() >= NARROWEST_WRAPPED && edge - first.right < first.size;
    let is_figure = |fragment: &Fragment| {
        fragment.left > columns[0].1 && fragment.text.starts_with(|c: char| c.is_ascii_digit())
    };
    let mut rows: Vec<Row> = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let cells = cells(line, columns);
        let goes_on = |above: &&mut Row| {
            let is_sparse = line.len() + 1 < columns.len().max(3) && !line.iter().any(is_figure);
            let is_first_of_next = index + 1 < lines.len() && gap(index + 1) < INTERLEAVED;
            let may_wrap =
                cells[0].lines.is_empty() || above.cells[0].lines.last().is_some_and(fills_column);
            let has_wrapped =
                gap(index) < WRAPPED_CELL && is_sparse && may_wrap && !is_first_of_next;
            let is_own_row = !cells[0].lines.is_empty() && line.iter().any(is_figure);
            above.cells.len() == cells.len()
                && !line[0].is_ruled_off
                && (gap(index) < INTERLEAVED || has_wrapped || (is_ruled && !is_own_row))
        };
        match rows.last_mut().filter(goes_on) {
            Some(above) => {
                above.lines += 1;
                above
                    .cells
                    .iter_mut()
                    .zip(cells)
                    .for_each(|(cell, more)| cell.lines.extend(more.lines));
            }
            None => rows.push(Row { cells, lines: 1 }),
        }
    }
    rows
}

/// The fullest lines say where the columns are. The others add one only where none stands.
fn columns(lines: &[Line]) -> Vec<Span> {
    let most = lines.iter().map(Vec::len).max().unwrap_or(0);
    let mut columns = lines
        .iter()
        .filter(|line| line.len() == most)
        .fold(Vec::new(), |covered, line| cover(&covered, line));
    for (row, line) in lines.iter().enumerate() {
        for fragment in line {
            let clear = fragment.size / 2.0;
            let at = columns.partition_point(|column| column.1 < fragment.left - clear);
            let is_clear = columns
                .get(at)
                .is_none_or(|column| column.0 > fragment.right + clear);
            // A heading may be centred between the two columns that it stands over.
            if is_clear && (at == 0 || at == columns.len() || row >= HEADER_LINES) {
                columns.insert(at, (fragment.left, fragment.right));
            }
        }
    }
    columns
}

fn cells(line: &Line, columns: &[Span]) -> Vec<Cell> {
    let blank = Cell {
        lines: Vec::new(),
        columns: 1,
        width: None,
        is_continued: false,
    };
    let (mut cells, mut next): (Vec<Cell>, usize) = (Vec::new(), 0);
    for fragment in line {
        let first = columns.partition_point(|column| column.1 < fragment.left);
        let after = columns.partition_point(|column| column.0 <= fragment.right);
        // A heading that is centred between two columns stands over both.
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
                    lines: vec![fragment.clone()],
                    columns: after - first.max(next),
                    width: None,
                    is_continued: false,
                });
                next = after;
            }
        }
    }
    cells.extend((next..columns.len()).map(|_| blank.clone()));
    cells
}
