//! CSV and .xlsx files as documents: each sheet is a heading over its tables.

use super::too_long;
use crate::error::{Error, Result};
use crate::files::workbook::{Cell, Sheet, sheets};
use crate::files::zipped::checksums;
use crate::limit;
use crate::structure::{Flow, Piece, Unread, records};

/// A cell takes at least two characters of a document's text.
const MOST_CELLS: usize = limit::DOCUMENT / 2;

pub(super) fn read_delimited(text: &str) -> Result<Vec<Piece>> {
    /// The separator is told from this many bytes.
    const SAMPLE: usize = 1 << 14;
    limit::check(text, limit::DOCUMENT, "a document")?;
    // Excel may name the separator on a line of its own.
    let text = text
        .strip_prefix("sep=")
        .and_then(|rest| rest.split_once('\n'))
        .map_or(text, |split| split.1);
    let evenness = |&separator: &u8| {
        let widths: Vec<usize> = records(&text[..text.floor_char_boundary(SAMPLE)], separator)
            .iter()
            .map(Vec::len)
            .collect();
        let even = widths
            .windows(2)
            .filter(|pair| pair[0] == pair[1] && pair[0] > 1)
            .count();
        (even, widths.first().copied())
    };
    let separator = b"|;\t,"
        .iter()
        .copied()
        .max_by_key(evenness)
        .unwrap_or(b',');
    let mut cells = Vec::new();
    for (row, record) in records(text, separator).into_iter().enumerate() {
        let filled = record
            .into_iter()
            .enumerate()
            .filter(|(_, (text, _))| !text.is_empty());
        cells.extend(filled.map(|(column, (text, _))| Cell {
            row,
            column,
            text,
            rows: 1,
            columns: 1,
        }));
    }
    super::decimal::to_points(&mut cells, separator);
    let mut sheet = Sheet {
        name: String::new(),
        is_hidden: false,
        cells,
    };
    sheet.close_up();
    let (mut flow, mut room) = (Flow::default(), MOST_CELLS);
    write_sheet(&sheet, &mut flow, &mut room)?;
    Ok(flow.finish())
}

pub(super) fn read_workbook(bytes: &[u8]) -> Result<Vec<Piece>> {
    if checksums(bytes, |name| name.starts_with("xl/")).is_empty() {
        return Err(Error::input(
            "this zip file is neither a Word document nor a workbook; save it as .docx, .xlsx, PDF, HTML or text",
        ));
    }
    let (mut sheets, _) = sheets(bytes, |_| true)?;
    sheets.retain(|sheet| !sheet.cells.is_empty());
    let (mut flow, mut room) = (Flow::default(), MOST_CELLS);
    for sheet in &sheets {
        if sheet.is_hidden {
            flow.skip(Unread::aside("hidden sheets"), Default::default());
            continue;
        }
        let name = sheet.name.trim_end_matches(|c: char| c.is_ascii_digit());
        if sheets.len() > 1 || !["Sheet", "工作表"].contains(&name) {
            flow.add(Piece::Heading(1, sheet.name.as_str().into()));
        }
        write_sheet(sheet, &mut flow, &mut room)?;
    }
    let drawn = checksums(bytes, |name| {
        name.starts_with("xl/media/") || name.starts_with("xl/charts/chart")
    });
    for digest in drawn {
        flow.skip(
            Unread {
                what: Unread::PICTURES.into(),
                digest: Some(digest),
            },
            Default::default(),
        );
    }
    Ok(flow.finish())
}

/// `room` is the cells that the document may still have.
fn write_sheet(sheet: &Sheet, flow: &mut Flow, room: &mut usize) -> Result<()> {
    let rows: Vec<&[Cell]> = sheet.rows().collect();
    // For each column, the row after the last that a cell above covers.
    let mut covered = vec![0; sheet.width()];
    flow.start_table();
    for (index, row) in rows.iter().enumerate() {
        let number = row[0].row;
        if index > 0
            && number > rows[index - 1][0].row + 1
            && begins_table(rows[index - 1], &rows[index..])
        {
            flow.end_table();
            flow.start_table();
        }
        flow.start_row(false);
        let mut column = 0;
        for cell in *row {
            *room = room
                .checked_sub(cell.column.saturating_sub(column) + cell.columns)
                .ok_or_else(too_long)?;
            for _ in (column..cell.column).filter(|&blank| covered[blank] <= number) {
                flow.start_cell(1, 1, false);
            }
            // Blank rows are left out, so a tall cell covers only those that are not.
            let tall = rows[index..].partition_point(|below| below[0].row < number + cell.rows);
            flow.start_cell(cell.columns, tall, false);
            column = cell.column + cell.columns;
            covered[cell.column..column].fill(number + cell.rows);
            for line in cell.text.lines() {
                flow.write(line);
                flow.break_line();
            }
        }
    }
    flow.end_table();
    Ok(())
}

/// Whether a blank row parts a table of figures from another, which has a header of its own.
fn begins_table(above: &[Cell], below: &[&[Cell]]) -> bool {
    /// A title and a note on the unit may come first.
    const CAPTIONS: usize = 2;
    let has_figure = |row: &[Cell]| {
        row.iter().skip(1).any(|cell| {
            cell.text
                .chars()
                .all(|c| c.is_ascii_digit() || ".,%-".contains(c))
        })
    };
    let header = below
        .iter()
        .take(CAPTIONS + 1)
        .position(|row| row.len() > 1);
    has_figure(above)
        && header.is_some_and(|at| {
            !has_figure(below[at])
                && below
                    .get(at + 1)
                    .is_some_and(|next| has_figure(next) && next.len() <= below[at].len() + 1)
        })
}
