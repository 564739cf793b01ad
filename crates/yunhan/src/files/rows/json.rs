//! JSON lines, and JSON files that hold a list of rows.

use serde_json::Value;

use super::lines::{Line, Lines};
use super::{Fields, Record, Records};
use crate::error::{Error, Result};

pub(super) fn records(mut lines: Lines, first: &str) -> Result<Records> {
    // A first line that is cut short opens a larger document, unless the next line is a row of its own.
    let is_document = match serde_json::from_str::<Value>(first) {
        Ok(value) => rows_of(value).is_ok(),
        Err(_) if first.trim_start().starts_with('[') => true,
        Err(error) => {
            let head = lines
                .by_ref()
                .take(if error.is_eof() { 2 } else { 0 })
                .collect::<Result<Vec<Line>>>()?;
            let goes_on = head
                .get(1)
                .is_some_and(|next| !next.is_blank() && !next.text.starts_with('{'));
            lines.put_back(head);
            goes_on
        }
    };
    if !is_document {
        let record = |line: Line| match line.fault {
            Some(fault) => (Fields::new(), Some(fault)),
            None => record(
                serde_json::from_str(
                    line.text
                        .trim_start_matches('\u{feff}')
                        .trim_end()
                        .trim_end_matches(','),
                )
                .map_err(|error| Error::unreadable(error).at("not valid JSON")),
            ),
        };
        return Ok(Box::new(
            lines
                .filter(|line| {
                    !line
                        .as_ref()
                        .is_ok_and(|line| line.is_blank() || line.text.starts_with(['#', '/']))
                })
                .map(move |line| line.map(record)),
        ));
    }
    let values = serde_json::Deserializer::from_str(&lines.rest()?)
        .into_iter()
        .collect::<Result<Vec<Value>, _>>();
    let values = values.map_err(|error| Error::unreadable(error).at("not valid JSON"))?;
    Ok(Box::new(
        values
            .into_iter()
            .flat_map(|value| rows_of(value).unwrap_or_else(|row| vec![row]))
            .map(|row| Ok(record(Ok(row)))),
    ))
}

/// The rows of a list, or of an object such as `{"data": [...]}` that only wraps one. Anything else comes back.
fn rows_of(mut value: Value) -> Result<Vec<Value>, Value> {
    let wrapped = ["data", "rows", "pairs", "examples", "items", "records"]
        .into_iter()
        .find(|key| value[key].get(0).is_some_and(Value::is_object));
    match if let Some(key) = wrapped {
        value[key].take()
    } else {
        value
    } {
        Value::Array(rows) => Ok(rows),
        other => Err(other),
    }
}

fn record(value: Result<Value>) -> Record {
    match value {
        Ok(Value::Object(fields)) => (fields, None),
        Ok(_) => (
            Fields::new(),
            Some(Error::input("a row must be a JSON object")),
        ),
        Err(error) => (Fields::new(), Some(error)),
    }
}
