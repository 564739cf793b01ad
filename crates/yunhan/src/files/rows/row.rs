//! A row, and the names that its fields go by.

use std::sync::Arc;

use serde_json::Value;

use super::Task;
use crate::document::{Answer, Source};
use crate::error::{Error, Remedy, Result, variant_named};
use crate::lexicon::words;
use crate::pair::Pair;

/// A row's fields as its file has them, in its order.
pub type Fields = serde_json::Map<String, Value>;

/// A field that means something to yunhan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
#[allow(missing_docs, reason = "each is named for its column")]
pub enum Field {
    Text,
    Hypothesis,
    Label,
    Id,
    TextEvents,
    HypothesisEvents,
    Phenomenon,
    Source,
    Answer,
    Question,
}

/// Whether `key` is `name`, whatever its case, width and spacing.
fn is_spelling_of(key: &str, name: &str) -> bool {
    let plain = |text| {
        str::chars(text)
            .filter(|&c| !c.is_whitespace() && !"_-\u{feff}\u{200b}".contains(c))
            .map(|c| match c {
                '\u{ff01}'..='\u{ff5e}' => {
                    char::from((c as u32 - 0xfee0) as u8).to_ascii_lowercase()
                }
                _ => c.to_ascii_lowercase(),
            })
    };
    plain(key).eq(plain(name))
}

impl Field {
    /// Its name in yunhan's own files.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Its usual names, the surest first.
    fn names(self) -> &'static [&'static str] {
        match self {
            Self::Text => words!("column text"),
            Self::Hypothesis => words!("column hypothesis"),
            Self::Label => words!("column label"),
            Self::Id => words!("column id"),
            Self::TextEvents => words!("column text events"),
            Self::HypothesisEvents => words!("column hypothesis events"),
            Self::Phenomenon => words!("column phenomenon"),
            Self::Source => words!("column source"),
            Self::Answer => words!("column answer"),
            Self::Question => words!("column question"),
        }
    }
}

/// Which column holds which field.
pub(super) struct Columns {
    pub task: Task,
    /// Columns that the user named, or that were told from a table with no header.
    pub given: Vec<(Field, String)>,
    pub is_table: bool,
}

impl Columns {
    pub fn new(task: Task, given: &[String]) -> Result<Self> {
        let in_order: &[Field] = match task {
            Task::Pairs => &[Field::Text, Field::Hypothesis, Field::Label],
            Task::Texts => &[Field::Text],
            Task::Answers => &[Field::Source, Field::Answer, Field::Question],
        };
        let given = given
            .iter()
            .enumerate()
            .map(|(index, column)| match column.split_once('=') {
                Some((field, column)) => Ok((variant_named(field)?, column.to_owned())),
                None => Ok((
                    *in_order.get(index).ok_or_else(|| {
                        Error::usage(
                            "too many columns are named in order; write the rest as id=NAME",
                        )
                    })?,
                    column.clone(),
                )),
            });
        Ok(Self {
            given: given.collect::<Result<_>>()?,
            ..Self::usual(task)
        })
    }

    pub fn usual(task: Task) -> Self {
        Self {
            task,
            given: Vec::new(),
            is_table: false,
        }
    }

    pub fn required(&self) -> &'static [Field] {
        match self.task {
            Task::Pairs => &[Field::Text, Field::Hypothesis],
            Task::Texts => &[Field::Text],
            Task::Answers => &[Field::Source, Field::Answer],
        }
    }

    /// The position of `field` among `keys`.
    pub fn find<'a>(
        &self,
        field: Field,
        keys: impl Iterator<Item = &'a String> + Clone,
    ) -> Option<usize> {
        let named = |name: &str| keys.clone().position(|key| is_spelling_of(key, name));
        match self.given.iter().find(|given| given.0 == field) {
            Some((_, column)) => named(column).or_else(|| {
                column
                    .parse::<usize>()
                    .ok()?
                    .checked_sub(1)
                    .filter(|&index| index < keys.clone().count())
            }),
            None => field.names().iter().copied().find_map(named),
        }
    }
}

/// One row of a file.
#[derive(Clone)]
pub struct Row {
    /// Its position among the rows, from 1. Titles, headers and blank lines are not counted.
    pub number: usize,
    /// Every field, for passing on.
    pub fields: Fields,
    pub(super) fault: Option<Error>,
    pub(super) columns: Arc<Columns>,
}

impl Row {
    /// A row of `fields`, as a request or a program gives them.
    pub fn new(fields: Fields) -> Self {
        Self {
            number: 1,
            fields,
            fault: None,
            columns: Arc::new(Columns::usual(Task::Pairs)),
        }
    }

    /// The key and value of `field`, under whichever name the row has it.
    pub fn entry(&self, field: Field) -> Option<(&String, &Value)> {
        self.fields
            .iter()
            .nth(self.columns.find(field, self.fields.keys())?)
    }

    /// The value of `field`, unless it is missing, null or blank.
    pub fn get(&self, field: Field) -> Option<&Value> {
        self.entry(field).map(|entry| entry.1).filter(|value| {
            !value.is_null() && value.as_str().is_none_or(|text| !text.trim().is_empty())
        })
    }

    /// Its `id`, or else its number.
    pub fn id(&self) -> Value {
        self.get(Field::Id)
            .cloned()
            .unwrap_or_else(|| self.number.into())
    }

    /// The text of `field`, which it must have.
    pub fn text(&self, field: Field) -> Result<&str> {
        self.fault.clone().map_or(Ok(()), Err)?;
        match self.entry(field) {
            Some((_, Value::String(text))) => Ok(text),
            Some((key, _)) => Err(Error::input(format_args!("{key} must be a string"))),
            None => Err(Error::input(format_args!("there is no {}", field.name()))
                .with_remedy(Remedy::NameColumns)),
        }
    }

    /// Events in bracket notation, one a line, from a string or a list of strings.
    pub fn events(&self, field: Field) -> Result<Option<String>> {
        let lines = |value: &Value| match value {
            Value::Array(events) => events
                .iter()
                .map(Value::as_str)
                .collect::<Option<Vec<_>>>()
                .map(|events| events.join("\n")),
            other => other.as_str().map(str::to_owned),
        };
        self.get(field)
            .map(|value| {
                lines(value).ok_or_else(|| {
                    Error::input(format_args!(
                        "{} must be a string or a list of strings",
                        field.name()
                    ))
                })
            })
            .transpose()
    }

    /// The row as a pair to judge.
    pub fn pair(&self) -> Result<Pair> {
        let pair = Pair::new(self.text(Field::Text)?, self.text(Field::Hypothesis)?);
        Ok(Pair {
            text_events: self.events(Field::TextEvents)?,
            hypothesis_events: self.events(Field::HypothesisEvents)?,
            ..pair
        })
    }

    /// The row as an answer to check.
    pub fn answer(&self) -> Result<Answer> {
        Ok(Answer {
            text: self.text(Field::Answer)?.to_owned(),
            question: self.question()?,
            sources: self.sources()?,
        })
    }

    pub(super) fn question(&self) -> Result<Option<String>> {
        let text = |_| self.text(Field::Question).map(str::to_owned);
        self.get(Field::Question).map(text).transpose()
    }

    pub(super) fn sources(&self) -> Result<Vec<Source>> {
        self.fault.clone().map_or(Ok(()), Err)?;
        match self.get(Field::Source) {
            Some(given) => super::chunks::sources(given),
            None => Ok(vec![Source::new("1", self.text(Field::Source)?)]),
        }
    }
}
