//! The cells of an .xlsx workbook, as Excel shows them.

use std::io::Cursor;

use calamine::{Data, DataRef, Reader, SheetVisible, Xlsx, XlsxError};
use ssfmt::{DateSystem, FormatOptions, NumberFormat};

use super::zipped::check_unpacked_size;
use crate::error::{Error, Result};

pub(super) struct Sheet {
    pub name: String,
    pub is_hidden: bool,
    /// Those that are not blank, by row and then by column.
    pub cells: Vec<Cell>,
}

pub(super) struct Cell {
    pub row: usize,
    pub column: usize,
    pub text: String,
    /// How many it covers: more than one if it is merged.
    pub rows: usize,
    pub columns: usize,
}

impl Sheet {
    pub fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.cells.chunk_by(|a, b| a.row == b.row)
    }

    pub fn width(&self) -> usize {
        self.cells
            .iter()
            .map(|cell| cell.column + 1)
            .max()
            .unwrap_or(0)
    }

    /// Takes out the columns in which no cell begins, since a stray cell far away would make every row huge.
    pub fn close_up(&mut self) {
        let mut used: Vec<usize> = self.cells.iter().map(|cell| cell.column).collect();
        used.sort_unstable();
        used.dedup();
        for cell in &mut self.cells {
            let place = |column: usize| used.partition_point(|&other| other < column);
            (cell.column, cell.columns) = (
                place(cell.column),
                place(cell.column + cell.columns) - place(cell.column),
            );
        }
    }
}

/// The sheets whose names are `wanted`, and the names of them all.
pub(super) fn sheets(
    bytes: &[u8],
    wanted: impl Fn(&str) -> bool,
) -> Result<(Vec<Sheet>, Vec<String>)> {
    check_unpacked_size(bytes)?;
    let unreadable = |error| Error::unreadable(error).at("not an .xlsx workbook");
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut sheets = Vec::new();
    for about in workbook.sheets_metadata().to_vec() {
        if wanted(&about.name) {
            let mut sheet = Sheet {
                cells: cells(&mut workbook, &about.name).map_err(Error::unreadable)?,
                is_hidden: about.visible != SheetVisible::Visible,
                name: about.name,
            };
            sheet.close_up();
            sheets.push(sheet);
        }
    }
    Ok((sheets, workbook.sheet_names()))
}

fn cells(workbook: &mut Xlsx<Cursor<&[u8]>>, sheet: &str) -> Result<Vec<Cell>, XlsxError> {
    let options = FormatOptions {
        date_system: if workbook.has_1904_epoch() {
            DateSystem::Date1904
        } else {
            DateSystem::Date1900
        },
        ..FormatOptions::default()
    };
    let mut reader = match workbook.worksheet_cells_reader(sheet) {
        Err(XlsxError::NotAWorksheet(_)) => return Ok(Vec::new()),
        other => other?,
    };
    let formats = reader
        .styles()
        .iter()
        .map(|style| number_format(style.number_format.as_ref()?));
    let formats: Vec<Option<NumberFormat>> = formats.collect();
    let mut cells = Vec::new();
    while let Some((cell, style)) = reader.next_cell_with_style_id()? {
        let text = shown(
            cell.get_value(),
            formats.get(style).and_then(Option::as_ref),
            &options,
        );
        let (row, column) = cell.get_position();
        if !text.trim().is_empty() {
            cells.push(Cell {
                row: row as usize,
                column: column as usize,
                text,
                rows: 1,
                columns: 1,
            });
        }
    }
    drop(reader);
    cells.sort_by_key(|cell| (cell.row, cell.column));
    for merged in workbook.merge_cells_by_sheet_name(sheet)? {
        let corner = (merged.start.0 as usize, merged.start.1 as usize);
        if let Ok(index) = cells.binary_search_by_key(&corner, |cell| (cell.row, cell.column)) {
            cells[index].rows = merged.end.0.saturating_sub(merged.start.0) as usize + 1;
            cells[index].columns = merged.end.1.saturating_sub(merged.start.1) as usize + 1;
        }
    }
    Ok(cells)
}

/// `None` for General. The built-in dates depend on the locale, and are given here as Chinese Excel has them.
fn number_format(format: &calamine::NumberFormat) -> Option<NumberFormat> {
    let code = match format.format_id {
        Some(14) => "yyyy-mm-dd",
        Some(22) => "yyyy-mm-dd h:mm",
        Some(27 | 36 | 50 | 52 | 57) => r#"yyyy"年"m"月""#,
        Some(28 | 29 | 51 | 53 | 54 | 58) => r#"m"月"d"日""#,
        Some(30) => "m-d-yy",
        Some(31) => r#"yyyy"年"m"月"d"日""#,
        Some(32 | 34 | 55) => r#"h"时"mm"分""#,
        Some(33 | 35 | 56) => r#"h"时"mm"分"ss"秒""#,
        // These two stand for the system's long date and time.
        _ if format.format_code.starts_with("[$-F800]") => r#"yyyy"年"m"月"d"日""#,
        _ if format.format_code.starts_with("[$-F400]") => "h:mm:ss",
        id => id
            .and_then(ssfmt::format_code_from_id)
            .unwrap_or(&format.format_code),
    };
    let is_general = code.eq_ignore_ascii_case("general") || code == "@";
    NumberFormat::parse(code).ok().filter(|_| !is_general)
}

fn shown(value: &DataRef, format: Option<&NumberFormat>, options: &FormatOptions) -> String {
    /// Excel keeps this many digits, so 0.1 + 0.2 shows as 0.3.
    const DIGITS: usize = 15;
    let figure = match value {
        DataRef::Float(figure) => *figure,
        DataRef::DateTime(time) => time.as_f64(),
        DataRef::Int(figure) if format.is_some() => *figure as f64,
        DataRef::Bool(value) => return value.to_string().to_uppercase(),
        other => return Data::from(other.clone()).to_string(),
    };
    match format.and_then(|format| format.try_format(figure, options).ok()) {
        Some(text) => text.trim().to_owned(),
        None if figure.fract() == 0.0 => figure.to_string(),
        None => format!("{figure:.*e}", DIGITS - 1)
            .parse()
            .unwrap_or(figure)
            .to_string(),
    }
}
