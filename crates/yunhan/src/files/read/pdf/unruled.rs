//! Tables that have no lines: their columns, and which lines of text make one row.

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

/// The table that `lines` begin with, and how many it takes.
pub(super) fn unruled(lines: &[Line]) -> Option<(Table, usize)> {
    let is_close = |pair: &[Line]| pair[1][0].y - pair[0][0].y < WIDEST_ROW_GAP * pair[0][0].size;
    // Prose after a table runs across its first gutter, or ends a sentence.
    let is_prose = |line: &Line| {
        line.len() == 1
            && line[0].left < lines[0][0].right
            && (line[0].right > lines[0][1].left || line[0].text.ends_with('。'))
    };
    if lines[0].len() < 2 {
        return None;
    }
    let count = 1 + lines
        .windows(2)
        .take_while(|pair| is_close(pair) && !is_prose(&pair[1]))
        .count();
    let columns = columns(&lines[..count]);
    let mut rows = rows(&lines[..count], &columns);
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
        is_ruled: false,
    };
    Some((table, taken))
}

struct Row {
    cells: Vec<Cell>,
    /// How many lines of the page it takes.
    lines: usize,
}

fn rows(lines: &[Line], columns: &[Span]) -> Vec<Row> {
    let gap = |index: usize| (lines[index][0].y - lines[index - 1][0].y) / lines[index][0].size;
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
            above.cells.len() == cells.len() && (gap(index) < INTERLEAVED || has_wrapped)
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

/// The fullest rows say where the columns are. The others add one only where none stands.
fn columns(lines: &[Line]) -> Vec<Span> {
    let most = lines.iter().map(Vec::len).max().unwrap_or(0);
    let mut columns = lines
        .iter()
        .filter(|line| line.len() == most)
        .fold(Vec::new(), |covered, line| cover(&covered, line));
    for fragment in lines.iter().flatten() {
        let at = columns.partition_point(|column| column.1 < fragment.left - fragment.size);
        if columns
            .get(at)
            .is_none_or(|column| column.0 > fragment.right + fragment.size)
            && (at == 0 || at == columns.len())
        {
            columns.insert(at, (fragment.left, fragment.right));
        }
    }
    columns
}

fn cells(line: &Line, columns: &[Span]) -> Vec<Cell> {
    let blank = Cell {
        lines: Vec::new(),
        columns: 1,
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
                    is_continued: false,
                });
                next = after;
            }
        }
    }
    cells.extend((next..columns.len()).map(|_| blank.clone()));
    cells
}
