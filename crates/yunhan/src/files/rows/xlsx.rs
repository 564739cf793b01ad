//! Excel workbooks.

use std::io::Read;

use super::Records;
use super::row::Columns;
use super::table::{HEAD, Header, is_header};
use crate::error::{Error, Remedy, Result};
use crate::files::workbook::{Cell, Sheet, sheets};
use crate::limit;

pub(super) fn records(
    input: impl Read,
    columns: &mut Columns,
    sheet: Option<&str>,
) -> Result<Records> {
    let mut bytes = Vec::new();
    input.take(limit::UNPACKED).read_to_end(&mut bytes)?;
    let (sheets, names) = sheets(&bytes, |name| sheet.is_none_or(|sheet| sheet == name))?;
    let with_head = |sheet| {
        let mut rest = rows(sheet);
        (rest.by_ref().take(HEAD).collect::<Vec<_>>(), rest)
    };
    let mut sheets: Vec<_> = sheets.into_iter().map(with_head).collect();
    sheets.retain(|(head, _)| !head.is_empty());
    let has_header = |head: &[Vec<String>]| head.iter().any(|row| is_header(row, columns));
    if sheets.iter().any(|(head, _)| has_header(head)) {
        sheets.retain(|(head, _)| has_header(head));
    }
    let Ok([(head, rest)]) = <[_; 1]>::try_from(sheets) else {
        let message = format_args!("choose one sheet that has rows ({})", names.join(", "));
        return Err(Error::input(message.to_string()).with_remedy(Remedy::ChooseSheet));
    };
    let header = Header::find(&head, columns)?;
    let rows = head.into_iter().chain(rest).skip(header.skipped);
    Ok(Box::new(rows.filter_map(move |cells| {
        header.record(cells, None).map(Ok)
    })))
}

/// The rows that are not blank, with each merged cell repeated.
fn rows(sheet: Sheet) -> impl Iterator<Item = Vec<String>> + use<> {
    let width = sheet.width();
    let mut cells = sheet.cells.into_iter().peekable();
    // The cells of this row, and those above that reach it.
    let mut current: Vec<Cell> = Vec::new();
    std::iter::from_fn(move || {
        let number = cells.peek()?.row;
        current.retain(|cell| cell.row + cell.rows > number);
        current.extend(std::iter::from_fn(|| {
            cells.next_if(|cell| cell.row == number)
        }));
        let mut row = vec![String::new(); width];
        for cell in &current {
            // A title across the sheet is no row of equal values.
            let columns = if current.len() == 1 { 1 } else { cell.columns };
            row[cell.column..cell.column + columns].fill(cell.text.clone());
        }
        Some(row)
    })
}
