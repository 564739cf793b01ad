//! CSV and TSV.
//!
//! The csv crate lets one stray quote swallow every row after it, and NLI data is full of TSV with bare quotes.
//! Here a record runs over several lines only if that makes it well formed.

use super::lines::{Line, Lines};
use super::row::Columns;
use super::table::{HEAD, Header, is_data, is_header};
use super::{Records, Task};
use crate::error::Result;

const SEPARATORS: [char; 4] = ['\t', ',', ';', '|'];
/// The most lines that one record may run over.
const LONGEST_RECORD: usize = 2000;

enum Split {
    Cells(Vec<String>),
    /// It ends inside quotes.
    Open,
}

/// A quote that is not followed by a separator or the end was never an opening quote, and the cell is taken as it stands.
fn split(record: &str, separator: char, may_go_on: bool) -> Split {
    let (mut cells, mut rest) = (Vec::new(), Some(record));
    while let Some(text) = rest {
        let plain = text
            .split_once(separator)
            .map_or((text, None), |(cell, rest)| (cell, Some(rest)));
        let mut cell = (plain.0.to_owned(), plain.1);
        if let Some(inside) = text.trim_start_matches(' ').strip_prefix('"') {
            let mut end = 0;
            while let Some(quote) = inside[end..]
                .find('"')
                .filter(|quote| inside[end + quote + 1..].starts_with('"'))
            {
                end += quote + 2;
            }
            match inside[end..].find('"').map(|quote| {
                (
                    &inside[..end + quote],
                    inside[end + quote + 1..].trim_start_matches(' '),
                )
            }) {
                None if may_go_on => return Split::Open,
                Some((quoted, after)) if after.is_empty() || after.starts_with(separator) => {
                    cell = (quoted.replace("\"\"", "\""), after.strip_prefix(separator))
                }
                _ => {}
            }
        }
        cells.push(cell.0);
        rest = cell.1;
    }
    Split::Cells(cells)
}

fn cells(line: &str, separator: char) -> Vec<String> {
    if let Split::Cells(cells) = split(line, separator, false) {
        cells
    } else {
        Vec::new()
    }
}

/// The next record's cells, and the lines that it took.
fn next_record(
    lines: &mut Lines,
    separator: char,
    width: Option<usize>,
) -> Result<Option<(Vec<String>, Vec<Line>)>> {
    let Some(first) = lines.next().transpose()? else {
        return Ok(None);
    };
    let (mut record, mut taken) = (first.text.clone(), vec![first]);
    loop {
        let may_close = taken.len() == 1 || taken[taken.len() - 1].text.contains('"');
        match if may_close {
            split(&record, separator, true)
        } else {
            Split::Open
        } {
            Split::Cells(cells) if taken.len() == 1 => return Ok(Some((cells, taken))),
            Split::Cells(cells) => {
                // Two stray quotes can pair up, with whole rows between them.
                let is_row = |line: &Line| {
                    width.is_some_and(|width| {
                        width > 1 && self::cells(&line.text, separator).len() == width
                    })
                };
                let stray = cells
                    .iter()
                    .any(|cell| cell.starts_with('"') && cell.contains('\n'))
                    || (separator == '\t' && taken.iter().all(is_row));
                if !stray && width.is_none_or(|width| cells.len() == width) {
                    return Ok(Some((cells, taken)));
                }
                break;
            }
            Split::Open
                if taken.len() == LONGEST_RECORD || record.len() > crate::limit::REQUEST =>
            {
                break;
            }
            Split::Open => {
                let Some(line) = lines.next().transpose()? else {
                    break;
                };
                record.extend(["\n", &line.text]);
                taken.push(line);
            }
        }
    }
    lines.put_back(taken.split_off(1));
    Ok(Some((cells(&taken[0].text, separator), taken)))
}

/// The separator that makes a header or a row of data of one of the first lines.
fn separator(lines: &mut Lines, columns: &Columns) -> Result<Option<char>> {
    let (mut head, mut found) = (Vec::new(), None);
    while found.is_none() && head.len() < HEAD {
        let Some(line) = lines.next().transpose()? else {
            break;
        };
        let makes = |test: fn(&[String], &Columns) -> bool| {
            let fitting = SEPARATORS
                .into_iter()
                .rev()
                .filter(|&separator| test(&cells(&line.text, separator), columns));
            fitting.max_by_key(|&separator| {
                (
                    separator == '\t' && line.text.contains('\t'),
                    line.text.contains(separator),
                )
            })
        };
        found = makes(is_header).or_else(|| makes(is_data).filter(|_| columns.task != Task::Texts));
        head.push(line);
    }
    let count = |separator: char| {
        head.iter()
            .filter(|line| line.text.contains(separator))
            .count()
    };
    let commonest = SEPARATORS
        .into_iter()
        .rev()
        .max_by_key(|&separator| count(separator))
        .filter(|_| columns.task != Task::Texts || !columns.given.is_empty());
    lines.put_back(head);
    Ok(found.or(commonest))
}

pub(super) fn records(mut lines: Lines, columns: &mut Columns, is_table: bool) -> Result<Records> {
    let Some(separator) = separator(&mut lines, columns)?.or(is_table.then_some('\t')) else {
        // A plain list of texts, one a line.
        let record = |line: Line| {
            (
                [("text".to_owned(), line.text.into())]
                    .into_iter()
                    .collect(),
                line.fault,
            )
        };
        return Ok(Box::new(
            lines
                .filter(|line| !line.as_ref().is_ok_and(Line::is_blank))
                .map(move |line| line.map(record)),
        ));
    };
    let (mut rows, mut taken): (Vec<Vec<String>>, Vec<Vec<Line>>) = (Vec::new(), Vec::new());
    while rows.len() < HEAD
        && !rows
            .last()
            .is_some_and(|row| is_header(row, columns) || is_data(row, columns))
    {
        let Some((cells, lines)) = next_record(&mut lines, separator, None)? else {
            break;
        };
        if cells.iter().any(|cell| !cell.trim().is_empty()) {
            rows.push(cells);
            taken.push(lines);
        }
    }
    if rows.is_empty() {
        return Ok(Box::new(std::iter::empty()));
    }
    let header = Header::find(&rows, columns)?;
    lines.put_back(taken.into_iter().skip(header.skipped).flatten().collect());
    let records = std::iter::from_fn(move || {
        let record = |(cells, taken): (_, Vec<Line>)| match taken[0].is_blank() {
            true => None,
            false => header.record(cells, taken.into_iter().find_map(|line| line.fault)),
        };
        next_record(&mut lines, separator, Some(header.width()))
            .transpose()
            .map(|found| found.map(record))
    });
    Ok(Box::new(records.filter_map(Result::transpose)))
}
