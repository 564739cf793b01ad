//! The user's own fields, carried from an input row to its output row.

use serde::Serialize;
use serde_json::Value;
use yunhan::dataset::{Field, Fields, Row};

use crate::failure::advised;
use crate::output::json_line;

/// Keys of results. An input field with one of these names, such as a gold `label`, is carried as `input_label`.
const RESERVED: [&str; 22] = [
    "label",
    "probability",
    "probabilities",
    "reason",
    "findings",
    "agreements",
    "unmatched",
    "faults",
    "faithful",
    "risk",
    "drawings",
    "reasons",
    "explanation",
    "events",
    "values",
    "claims",
    "counts",
    "score",
    "skipped",
    "error",
    "rules",
    "other_fields",
];

/// The row's `id`, then its other fields in their order.
pub fn carried(row: &Row) -> Fields {
    let key = |field| row.entry(field).map(|entry| entry.0);
    let (id, source) = (
        key(Field::Id),
        key(Field::Source).filter(|_| row.entry(Field::Answer).is_some()),
    );
    let mut fields = Fields::from_iter([("id".to_owned(), row.id())]);
    for (name, value) in row
        .fields
        .iter()
        .filter(|(name, _)| Some(*name) != id && Some(*name) != source)
    {
        let mut name = name.clone();
        while RESERVED.contains(&name.as_str())
            || name.starts_with("p(")
            || fields.contains_key(&name)
        {
            name.insert_str(0, "input_");
        }
        fields.insert(name, value.clone());
    }
    fields
}

/// The output row for `row`, as a line of JSON.
pub fn json_row(row: &Row, result: Result<&impl Serialize, &yunhan::Error>) -> Vec<u8> {
    #[derive(Serialize)]
    struct Output<T> {
        #[serde(flatten)]
        carried: Fields,
        #[serde(flatten)]
        result: Option<T>,
        #[serde(skip_serializing_if = "Option::is_none")]
        error: Option<String>,
    }
    json_line(&Output {
        carried: carried(row),
        result: result.ok(),
        error: result.err().map(advised),
    })
    .into_bytes()
}

/// The carried columns of a table, which its first row decides.
pub struct Columns {
    names: Vec<String>,
    /// JSON rows may have fields that the first did not; they go together into one more column.
    has_rest: bool,
}

impl Columns {
    pub fn new(first: Option<&Row>, is_table: bool) -> Self {
        let names = first
            .filter(|row| !row.fields.is_empty())
            .map(|row| carried(row).into_iter().map(|entry| entry.0).collect());
        Self {
            names: names.unwrap_or_else(|| ["id", "text", "hypothesis"].map(String::from).into()),
            has_rest: !is_table,
        }
    }

    /// The header, with the names of the `results` after the carried ones.
    pub fn header(&self, results: Vec<String>) -> Vec<Value> {
        self.names
            .iter()
            .cloned()
            .chain(results)
            .chain(self.has_rest.then(|| "other_fields".into()))
            .map(Value::from)
            .collect()
    }

    pub fn cells(&self, row: &Row, results: Vec<Value>) -> Vec<Value> {
        let mut fields = carried(row);
        let mut cells: Vec<Value> = self
            .names
            .iter()
            .map(|name| fields.shift_remove(name).unwrap_or_default())
            .chain(results)
            .collect();
        cells.extend(self.has_rest.then(|| {
            if fields.is_empty() {
                Value::Null
            } else {
                fields.into()
            }
        }));
        cells
    }
}
