//! Finds the header of a table, or tells its columns from its data where it has none.

use super::labels::is_label;
use super::row::Columns;
use super::{Field, Fields, Record, Task};
use crate::error::{Error, Remedy, Result};
use crate::lexicon::{HasAny, words};
use crate::text::is_han;

/// The header is looked for in this many rows.
pub(super) const HEAD: usize = 30;

pub(super) struct Header {
    names: Vec<String>,
    /// How many rows, titles and the header itself, come before the data.
    pub skipped: usize,
    /// The names are the file's own.
    is_written: bool,
}

pub(super) fn is_header(cells: &[String], columns: &Columns) -> bool {
    let by_number = columns.required().iter().all(|field| {
        columns
            .given
            .iter()
            .any(|given| given.0 == *field && given.1.parse::<usize>().is_ok())
    });
    let has_all = |columns: &Columns| {
        columns
            .required()
            .iter()
            .all(|&field| columns.find(field, cells.iter()).is_some())
    };
    if by_number {
        has_all(&Columns::usual(columns.task))
    } else {
        has_all(columns)
    }
}

fn is_sentence(cell: &str) -> bool {
    cell.chars().filter(|&c| is_han(c)).nth(6).is_some()
        || (cell.contains(is_han) && cell.trim_end().ends_with(['。', '！', '？', '.']))
}

/// 原文, 改写句 or 问题1.
fn names_texts(cell: &str) -> bool {
    let name = cell
        .trim()
        .trim_end_matches(|c: char| c.is_ascii_alphanumeric());
    name.chars().count() <= 3 && name.ends_with_any(words!("ends the name of a column of texts"))
}

/// Whether the row is surely data, so that no header can follow.
pub(super) fn is_data(cells: &[String], columns: &Columns) -> bool {
    let named = columns
        .given
        .iter()
        .any(|given| given.1.parse::<usize>().is_err());
    !named
        && cells.iter().filter(|cell| is_sentence(cell)).count() >= columns.required().len().max(2)
}

impl Header {
    /// `rows` are the table's first that are not blank.
    pub fn find(rows: &[Vec<String>], columns: &mut Columns) -> Result<Self> {
        columns.is_table = true;
        if let Some(index) = rows.iter().position(|row| is_header(row, columns)) {
            return Ok(Self {
                names: unique(&rows[index]),
                skipped: index + 1,
                is_written: true,
            });
        }
        let wanted = columns
            .required()
            .iter()
            .map(|field| field.name())
            .collect::<Vec<_>>()
            .join(" and ");
        let unclear = |row: &[String]| {
            let shown: Vec<String> = row
                .iter()
                .take(8)
                .map(|cell| cell.chars().take(16).collect())
                .collect();
            Error::input(format_args!(
                "cannot tell which columns hold the {wanted} among [{}]",
                shown.join(" | ")
            ))
            .with_remedy(Remedy::NameColumns)
        };
        let filled = |row: &Vec<String>| row.iter().filter(|cell| !cell.trim().is_empty()).count();
        let first = rows
            .iter()
            .position(|row| filled(row) >= columns.required().len())
            .ok_or_else(|| unclear(&rows[0]))?;
        let (data, last) = (&rows[first..], &rows[rows.len() - 1]);
        let names: Vec<String> = (1..=data[0].len())
            .map(|number| number.to_string())
            .collect();
        // Short cells above sentences are a header in words that are not known here.
        let has_unknown_header = data[0]
            .iter()
            .all(|cell| !is_sentence(cell) && !is_label(cell))
            && (last.iter().any(|cell| is_sentence(cell))
                || data[0].iter().any(|cell| names_texts(cell)))
            && data.len() > 1;
        if columns
            .given
            .iter()
            .any(|given| columns.required().contains(&given.0))
        {
            let header = Self {
                names: if has_unknown_header {
                    unique(&data[0])
                } else {
                    names
                },
                skipped: first + usize::from(has_unknown_header),
                is_written: has_unknown_header,
            };
            return if columns
                .required()
                .iter()
                .all(|&field| columns.find(field, header.names.iter()).is_some())
            {
                Ok(header)
            } else {
                Err(unclear(&data[0]))
            };
        }
        let having = |test: &dyn Fn(&str) -> bool| {
            (0..names.len())
                .filter(|&column| test(&data[0][column]))
                .collect::<Vec<_>>()
        };
        let mut texts = having(&|cell| cell.contains(is_han) && !is_label(cell));
        if texts.len() != columns.required().len() && names.len() == columns.required().len() {
            texts = (0..names.len()).collect();
        }
        if has_unknown_header
            || texts.len() != columns.required().len()
            || columns.task == Task::Answers
        {
            return Err(unclear(&data[0]));
        }
        let after_texts = |column: &usize| *column > texts[texts.len() - 1];
        let label = having(&is_label).into_iter().next().or_else(|| {
            having(&|cell| cell.trim().len() == 1)
                .into_iter()
                .find(after_texts)
        });
        let id = (texts[0] > 0 && label != Some(0)).then_some(0);
        let found = columns
            .required()
            .iter()
            .copied()
            .zip(texts.iter().copied())
            .chain(label.map(|column| (Field::Label, column)))
            .chain(id.map(|column| (Field::Id, column)));
        columns
            .given
            .extend(found.map(|(field, column)| (field, names[column].clone())));
        // With no header to tell a title from a broken row, what stands above the data is reported and not dropped.
        Ok(Self {
            names,
            skipped: 0,
            is_written: false,
        })
    }

    pub fn width(&self) -> usize {
        self.names.len()
    }

    /// `None` for a blank row, and for the header where it is repeated.
    pub fn record(&self, mut cells: Vec<String>, fault: Option<Error>) -> Option<Record> {
        while cells.last().is_some_and(|cell| cell.trim().is_empty()) {
            cells.pop();
        }
        if fault.is_none()
            && (cells.is_empty()
                || (self.is_written && cells.len() > 1 && self.names.starts_with(&unique(&cells))))
        {
            return None;
        }
        let overfull = (cells.len() > self.width()).then(|| {
            Error::input(format_args!(
                "this row has {} cells and the table {}; put quotes round a cell that holds the separator",
                cells.len(),
                self.width()
            ))
        });
        let fields: Fields = self
            .names
            .iter()
            .cloned()
            .zip(
                cells
                    .into_iter()
                    .chain(std::iter::repeat(String::new()))
                    .map(Into::into),
            )
            .collect();
        Some((fields, fault.or(overfull)))
    }
}

/// A blank or repeated name gets its column's number, so that no column is lost.
fn unique(cells: &[String]) -> Vec<String> {
    let mut seen = rustc_hash::FxHashSet::default();
    let name = |(cell, number): (&String, usize)| match cell.trim() {
        "" => number.to_string(),
        name if seen.insert(name.to_owned()) => name.to_owned(),
        name => format!("{name}.{number}"),
    };
    cells.iter().zip(1..).map(name).collect()
}
