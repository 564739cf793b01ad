//! Rows for spreadsheets.

use std::io::Write;

use rust_xlsxwriter::{Format as Style, Workbook, XlsxError};
use serde_json::Value;

use super::Format;
use crate::failure::{Failure, Result};

/// Excel reads a file as UTF-8 only if it begins with this.
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub fn text(cell: &Value) -> String {
    match cell {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

/// One record of CSV or TSV. A cell that a spreadsheet would run as a formula gets an apostrophe before it.
pub fn delimited(cells: &[Value], format: Format, is_first: bool) -> Vec<u8> {
    let inert = |cell: &Value| match text(cell) {
        text if text
            .trim_start()
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
            && text != "-"
            && text.parse::<f64>().is_err() =>
        {
            format!("'{text}")
        }
        text => text,
    };
    let opening = if is_first {
        BYTE_ORDER_MARK.into()
    } else {
        Vec::new()
    };
    let separator = if format == Format::Tsv { b'\t' } else { b',' };
    let mut writer = csv::WriterBuilder::new()
        .delimiter(separator)
        .terminator(csv::Terminator::CRLF)
        .buffer_capacity(512)
        .from_writer(opening);
    writer
        .write_record(cells.iter().map(inert))
        .expect("memory takes any record");
    writer.into_inner().expect("memory takes any record")
}

/// A workbook of one sheet, kept on disk as it grows.
pub struct Sheet {
    workbook: Workbook,
    rows: u32,
}

impl Sheet {
    pub fn new() -> Result<Self> {
        let mut workbook = Workbook::new();
        workbook
            .add_worksheet_with_constant_memory()
            .map_err(Failure::new)?;
        Ok(Self { workbook, rows: 0 })
    }

    pub fn add(&mut self, cells: &[Value]) -> Result<()> {
        self.try_add(cells).map_err(|error| {
            Failure::new(format_args!(
                "row {}: {error} Write CSV or JSON lines instead.",
                self.rows
            ))
        })?;
        self.rows += 1;
        Ok(())
    }

    fn try_add(&mut self, cells: &[Value]) -> std::result::Result<(), XlsxError> {
        let sheet = self.workbook.worksheet_from_index(0)?;
        for (cell, column) in cells
            .iter()
            .zip(0..=u16::MAX)
            .filter(|(cell, _)| !cell.is_null())
        {
            // Excel keeps 15 digits, so a longer id stays text.
            match cell.as_f64().filter(|number| number.abs() < 1e15) {
                _ if self.rows == 0 => sheet
                    .write_string_with_format(0, column, text(cell), &Style::new().set_bold())?
                    .set_freeze_panes(1, 0),
                Some(number) => sheet.write_number(self.rows, column, number),
                None => sheet.write_string(self.rows, column, text(cell)),
            }?;
        }
        Ok(())
    }

    pub fn save(mut self, output: impl Write + Send) -> Result<()> {
        self.workbook.save_to_writer(output).map_err(Failure::new)
    }
}
