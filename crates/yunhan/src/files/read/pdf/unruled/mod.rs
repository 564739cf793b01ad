//! Tables that have no lines between their columns: where one ends, and where its columns are.

mod header;
mod rows;

use super::layout::{Span, cover};
use super::lines::{Fragment, Line};
use super::page::{Cell, Table};
use crate::structure::{is_figure, label_length, marker_length};

// All in ems.
/// Rows further apart than this are not one table.
const WIDEST_ROW_GAP: f32 = 4.0;
/// Lines this close overlap, as a cell of one line does that is centred beside a cell of two.
const INTERLEAVED: f32 = 0.95;
/// Text this many times the size of a table's is the title of something else.
const TITLE_SIZE: f32 = 1.1;

/// In ems.
fn gap(above: &Line, below: &Line) -> f32 {
    (below[0].y - above[0].y) / below[0].size
}

fn has_figure(line: &Line) -> bool {
    line.iter().any(|fragment| is_figure(&fragment.text))
}

/// 单位：万元 beside 币种：人民币, or a row of signatures: each names itself, and they do not stand in the columns of `row`.
fn is_aside(line: &Line, row: &Line) -> bool {
    let is_field = |field: &Fragment| {
        label_length(&field.text).is_some_and(|length| length < field.text.len())
    };
    let overlaps = |(a, b): (&Fragment, &Fragment)| a.left < b.right && b.left < a.right;
    let is_in_line = line.len() == row.len() && line.iter().zip(row).all(overlaps);
    line.len() > 1 && line.iter().all(is_field) && !is_in_line
}

/// The table that `lines` begin with, and how many it takes.
pub(super) fn unruled(lines: &[Line]) -> Option<(Table, usize)> {
    let lines = &lines[..length(lines)?];
    let (heading, body) = lines.split_at(header::length(lines));
    let mut columns = columns(body);
    let names = header::cells(heading, &mut columns);
    if columns.len() < 2 {
        return None;
    }
    let mut rows = rows::rows(body, &columns);
    rows.truncate(1 + rows.iter().rposition(|row| !row.is_label())?);
    let taken = heading.len() + rows.iter().map(|row| row.lines).sum::<usize>();
    let mut cells: Vec<Vec<Cell>> = names.into_iter().collect();
    cells.extend(rows::with_tall_labels(rows));
    let is_divided =
        |row: &&Vec<Cell>| row.iter().filter(|cell| !cell.lines.is_empty()).count() > 1;
    if cells.iter().filter(is_divided).count() < 2 {
        return None;
    }
    let table = Table {
        rows: cells,
        left: columns[0].0,
        right: columns[columns.len() - 1].1,
        top: lines[0][0].y,
    };
    Some((table, taken))
}

/// How many of `lines` may be one table, if the first can begin any.
fn length(lines: &[Line]) -> Option<usize> {
    // A heading that wraps may begin above the line that the others are centred on.
    let head = match lines {
        [first, second, ..] if first.len() == 1 && gap(first, second) < INTERLEAVED => second,
        _ => &lines[0],
    };
    if head.len() < 2 || is_aside(head, lines.get(1)?) {
        return None;
    }
    // Prose after a table runs across its first gutter, or ends a sentence.
    let is_prose = |only: &Fragment| {
        only.left < head[0].right && (only.right > head[1].left || only.text.ends_with('。'))
    };
    // The title of the next table is a band of this one but for the header that follows it.
    let is_title = |at: usize, only: &Fragment| {
        let is_row = |line: &&Line| line.len() > 1 && !is_aside(line, head);
        let next = lines[at + 1..].iter().take(2).find(is_row);
        let is_set_off = only.is_bold || marker_length(&only.text).is_some();
        only.size > TITLE_SIZE * head[0].size
            || (is_set_off
                && has_figure(&lines[at - 1])
                && next.is_some_and(|next| !has_figure(next)))
    };
    let ends = |&at: &usize| {
        gap(&lines[at - 1], &lines[at]) >= WIDEST_ROW_GAP
            || is_aside(&lines[at], head)
            || matches!(&lines[at][..], [only] if is_prose(only) || is_title(at, only))
    };
    Some((1..lines.len()).find(ends).unwrap_or(lines.len()))
}

/// The fullest lines say where the columns are. The others add one only where none stands.
fn columns(lines: &[Line]) -> Vec<Span> {
    let most = lines.iter().map(Vec::len).max().unwrap_or(0);
    let mut columns = lines
        .iter()
        .filter(|line| line.len() == most)
        .fold(Vec::new(), |covered, line| cover(&covered, line));
    for fragment in lines.iter().flatten() {
        let clear = fragment.size / 2.0;
        let at = columns.partition_point(|column| column.1 < fragment.left - clear);
        if columns
            .get(at)
            .is_none_or(|column| column.0 > fragment.right + clear)
        {
            columns.insert(at, (fragment.left, fragment.right));
        }
    }
    columns
}
