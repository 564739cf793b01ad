//! Excel workbooks.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use calamine::{Data, Reader, Xlsx};

use super::Records;
use super::row::Columns;
use super::table::{HEAD, Header, is_header};
use crate::error::{Error, Remedy, Result};
use crate::files::zipped::check_unpacked_size;
use crate::limit;

pub(super) fn records(
    input: impl Read,
    columns: &mut Columns,
    sheet: Option<&str>,
) -> Result<Records> {
    let mut bytes = Vec::new();
    input.take(limit::UNPACKED).read_to_end(&mut bytes)?;
    check_unpacked_size(&bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes))
        .map_err(|error| Error::unreadable(error).at("not an .xlsx workbook"))?;
    let names = workbook.sheet_names();
    let wanted = names
        .iter()
        .filter(|name| sheet.is_none_or(|sheet| sheet == *name));
    let mut sheets = wanted
        .map(|name| Ok((name, rows(&mut workbook, name).map_err(Error::unreadable)?)))
        .collect::<Result<Vec<_>>>()?;
    sheets.retain(|(_, rows)| !rows.is_empty());
    let has_header = |(_, rows): &(_, Vec<Vec<String>>)| {
        rows.iter().take(HEAD).any(|row| is_header(row, columns))
    };
    if sheets.iter().any(has_header) {
        sheets.retain(has_header);
    }
    let Ok([(_, rows)]) = <[_; 1]>::try_from(sheets) else {
        return Err(Error::input(format_args!(
            "choose one sheet that has rows ({})",
            names.join(", ")
        ))
        .with_remedy(Remedy::ChooseSheet));
    };
    let header = Header::find(&rows[..rows.len().min(HEAD)], columns)?;
    Ok(Box::new(rows.into_iter().skip(header.skipped).filter_map(
        move |cells| header.record(cells, None).map(Ok),
    )))
}

/// The rows and columns that are not blank. Cells are read one by one, since a stray one far away would make a dense range huge.
fn rows(
    workbook: &mut Xlsx<Cursor<Vec<u8>>>,
    sheet: &str,
) -> Result<Vec<Vec<String>>, calamine::XlsxError> {
    let (mut cells, mut columns) = (Vec::new(), BTreeMap::new());
    let mut reader = match workbook.worksheet_cells_reader(sheet) {
        Err(calamine::XlsxError::NotAWorksheet(_)) => return Ok(Vec::new()),
        other => other?,
    };
    while let Some(cell) = reader.next_cell()? {
        let text = match Data::from(cell.get_value().clone()) {
            Data::DateTime(time) if time.is_datetime() => match time.to_ymd_hms_milli() {
                (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
                (year, month, day, hour, minute, second, _) => {
                    format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
                }
            },
            other => other.to_string(),
        };
        if !text.trim().is_empty() {
            columns.insert(cell.get_position().1, 0);
            cells.push((cell.get_position(), text));
        }
    }
    columns
        .values_mut()
        .enumerate()
        .for_each(|(index, place)| *place = index);
    let row = |cells: &mut [((u32, u32), String)]| {
        let mut row = vec![String::new(); columns.len()];
        cells
            .iter_mut()
            .for_each(|((_, column), text)| row[columns[column]] = std::mem::take(text));
        row
    };
    Ok(cells.chunk_by_mut(|a, b| a.0.0 == b.0.0).map(row).collect())
}
