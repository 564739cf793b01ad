//! Labels as files spell them.

use serde_json::Value;

use super::{Field, Layout, Row};
use crate::error::{Error, Remedy, Result};
use crate::label::Label;
use crate::lexicon::label_named;
use crate::pair::Pair;

/// In bytes. A longer cell is not worth folding to see whether it is a label.
const LONGEST_LABEL: usize = 24;

/// A pair and its right answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Labelled {
    /// The pair.
    pub pair: Pair,
    /// The right answer.
    pub label: Label,
    /// The row's id.
    pub id: Value,
    /// What the pair tests, if the file says.
    pub phenomenon: Option<String>,
}

impl Labelled {
    /// A labelled pair with no id or phenomenon.
    pub fn new(pair: Pair, label: Label) -> Self {
        Self {
            pair,
            label,
            id: Value::Null,
            phenomenon: None,
        }
    }
}

/// The labelled pairs of one or more files.
#[derive(Debug, Default)]
pub struct LabelledSet {
    /// The usable pairs.
    pub pairs: Vec<Labelled>,
    /// How many rows were labelled `-`, as those are whose annotators did not agree.
    pub skipped: usize,
    /// The id of each row that could not be used, and why.
    pub failures: Vec<(Value, Error)>,
}

pub(super) fn is_label(cell: &str) -> bool {
    cell.len() < LONGEST_LABEL && label_named(cell).is_some()
}

/// Reads the labels of one file together, since C, N and 矛盾 each belong to more than one set.
pub(super) fn resolve(names: &[String]) -> Vec<Option<Label>> {
    let labels: Vec<Option<Label>> = names.iter().map(|name| label_named(name)).collect();
    let has = |wanted: &[Label]| labels.iter().flatten().any(|label| wanted.contains(label));
    let five = has(&[
        Label::Forward,
        Label::Reverse,
        Label::Bidirectional,
        Label::Independent,
    ]);
    let three = !five
        && (has(&[Label::Entailment])
            || (has(&[Label::Conflict]) && has(&[Label::No]) && !has(&[Label::Yes])));
    let initials = three && has(&[Label::Conflict]);
    let settle = |label| match label {
        Label::Contradiction if five => Label::Conflict,
        Label::Conflict if three => Label::Contradiction,
        Label::No if initials => Label::Neutral,
        other => other,
    };
    labels.iter().map(|label| label.map(settle)).collect()
}

impl LabelledSet {
    /// Adds the rows of one file.
    pub fn add(&mut self, rows: impl Iterator<Item = Result<Row>>, layout: &Layout) -> Result<()> {
        let (mut found, mut names, mut has_labels) = (Vec::new(), Vec::new(), false);
        for row in rows {
            let row = row?;
            has_labels |= row.entry(Field::Label).is_some();
            let name = row.get(Field::Label).map(|label| {
                label
                    .as_str()
                    .map_or_else(|| label.to_string(), |name| name.trim().to_owned())
            });
            match (row.pair(), name) {
                (Err(error), _) => self.failures.push((row.id(), error)),
                (_, None) => self
                    .failures
                    .push((row.id(), Error::input("there is no label"))),
                (_, Some(name)) if name == "-" => self.skipped += 1,
                (Ok(pair), Some(name)) => match by_number(&name, &layout.label_order)? {
                    None => self.skipped += 1,
                    Some(name) => {
                        names.push(name);
                        found.push((
                            pair,
                            row.id(),
                            row.get(Field::Phenomenon)
                                .and_then(Value::as_str)
                                .map(str::to_owned),
                        ));
                    }
                },
            }
        }
        if !has_labels && !self.failures.is_empty() && self.pairs.is_empty() {
            return Err(Error::input(format_args!(
                "no row has a label and a pair ({})",
                self.failures[0].1
            ))
            .with_remedy(Remedy::NameColumns));
        }
        for (((pair, id, phenomenon), label), name) in
            found.into_iter().zip(resolve(&names)).zip(&names)
        {
            match label {
                Some(label) => self.pairs.push(Labelled { pair, label, id, phenomenon }),
                None => self.failures.push((
                    id,
                    Error::input(format_args!(
                        "“{name}” is not a label; use F R B C I, entailment contradiction neutral, or Y N"
                    )),
                )),
            }
        }
        Ok(())
    }
}

/// The name that a numeric label stands for, `None` for the -1 of a hidden label, and any other label as it is.
fn by_number(name: &str, order: &[String]) -> Result<Option<String>> {
    let Ok(number) = name.parse::<f64>() else {
        return Ok(Some(name.to_owned()));
    };
    let mut meanings = order.iter().zip(0..).map(|(entry, index)| {
        entry
            .split_once('=')
            .map_or((f64::from(index), entry.as_str()), |(key, name)| {
                (key.trim().parse().unwrap_or(f64::NAN), name)
            })
    });
    match meanings.find(|meaning| meaning.0 == number) {
        Some((_, name)) => Ok(Some(name.to_owned())),
        None if number == -1.0 => Ok(None),
        None => Err(Error::input(format_args!(
            "the label {name} is a number, and data sets number their labels differently; give the order from 0"
        )).with_remedy(Remedy::OrderLabels)),
    }
}
