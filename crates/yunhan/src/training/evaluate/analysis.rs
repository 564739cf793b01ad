//! Scores for the event labeller and the dependency parser.

use rayon::prelude::*;
use serde::Serialize;

use super::{ClassScore, share};
use crate::analysis::Analysis;
use crate::error::{Error, Result};
use crate::files::rows::{Field, Row};
use crate::span::Extent;
use crate::tagger::{Event, read_brackets};

/// The labeller's scores. Two spans match if they overlap by at least half of the longer.
#[derive(Clone, Debug, Serialize)]
pub struct EventScores {
    /// How many texts were scored.
    pub count: usize,
    /// Predicates whose spans match.
    pub predicates: ClassScore,
    /// Predicates whose spans are the same to the character.
    pub exact_predicates: ClassScore,
    /// Arguments with the right predicate, the right role and a matching span.
    pub arguments: ClassScore,
}

impl EventScores {
    /// Scores the rows of corpus files, read as [`Task::Texts`](crate::dataset::Task::Texts).
    pub fn new(rows: &[Row]) -> Result<Self> {
        let counted = |row: &Row| {
            count_events(row).map_err(|error| error.at(format_args!("text {}", row.number)))
        };
        let counts = rows.par_iter().map(counted).collect::<Result<Vec<_>>>()?;
        let sum = |of: fn(&Counts) -> usize| counts.iter().map(of).sum();
        let (found, gold) = (sum(|one| one.found), sum(|one| one.gold));
        Ok(Self {
            count: rows.len(),
            predicates: ClassScore::new(sum(|one| one.matching), found, gold),
            exact_predicates: ClassScore::new(sum(|one| one.exact), found, gold),
            arguments: ClassScore::new(
                sum(|one| one.right_arguments),
                sum(|one| one.found_arguments),
                sum(|one| one.gold_arguments),
            ),
        })
    }
}

/// The events of one text.
#[derive(Default)]
struct Counts {
    found: usize,
    gold: usize,
    matching: usize,
    exact: usize,
    found_arguments: usize,
    gold_arguments: usize,
    right_arguments: usize,
}

/// Takes the first of `items` that is `wanted` out of them.
fn take<T>(items: &mut Vec<T>, wanted: impl Fn(&T) -> bool) -> Option<T> {
    items
        .iter()
        .position(wanted)
        .map(|index| items.remove(index))
}

fn count_events(row: &Row) -> Result<Counts> {
    let analysis = Analysis::new(row.text(Field::Text)?)?;
    let lines = row
        .fields
        .get("gold_events")
        .and_then(|events| events.as_array())
        .ok_or_else(|| Error::input("there are no events to score against"))?;
    let mut gold = read_brackets(
        analysis.text(),
        &lines
            .iter()
            .filter_map(|line| line.as_str())
            .collect::<Vec<_>>()
            .join("\n"),
    )?;
    let length = |extent: Extent| analysis.folded()[extent].chars().count();
    let matches = |a: Extent, b: Extent| {
        a.overlaps(b)
            && 2 * length(Extent::new(a.start.max(b.start), a.end.min(b.end)))
                >= length(a).max(length(b))
    };
    let arguments = |events: &[Event]| events.iter().map(|event| event.arguments.len()).sum();
    let mut counts = Counts {
        found: analysis.events().len(),
        gold: gold.len(),
        found_arguments: arguments(analysis.events()),
        gold_arguments: arguments(&gold),
        ..Counts::default()
    };
    for event in analysis.events() {
        let Some(mut twin) = take(&mut gold, |twin| matches(twin.predicate, event.predicate))
        else {
            continue;
        };
        counts.matching += 1;
        counts.exact += usize::from(twin.predicate == event.predicate);
        for ours in &event.arguments {
            let found = take(&mut twin.arguments, |theirs| {
                theirs.role == ours.role && matches(theirs.extent, ours.extent)
            });
            counts.right_arguments += usize::from(found.is_some());
        }
    }
    Ok(counts)
}

/// The parser's score, given the treebank's own words.
#[derive(Clone, Debug, Serialize)]
pub struct TreeScores {
    /// How many words were scored, punctuation included.
    pub count: usize,
    /// The share of words with the right head.
    pub uas: f64,
}

impl TreeScores {
    /// Scores the rows of CoNLL-U files.
    pub fn new(rows: &[Row]) -> Result<Self> {
        let counts = rows.par_iter().map(|row| {
            let tree: Vec<(String, usize)> =
                serde_json::from_value(row.fields.get("gold_tree").cloned().unwrap_or_default())
                    .map_err(Error::unreadable)?;
            let words: Vec<String> = tree
                .iter()
                .map(|(word, _)| word.split_whitespace().collect())
                .collect();
            let analysis =
                Analysis::of_words(&words.iter().map(String::as_str).collect::<Vec<_>>());
            let heads = analysis.tokens().iter().enumerate().map(|(index, token)| {
                if token.dependency.head == index {
                    0
                } else {
                    token.dependency.head + 1
                }
            });
            Ok((
                heads
                    .zip(&tree)
                    .filter(|(head, word)| *head == word.1)
                    .count(),
                tree.len(),
            ))
        });
        let (right, count) =
            counts.try_reduce(|| (0, 0), |a, b| Ok::<_, Error>((a.0 + b.0, a.1 + b.1)))?;
        Ok(Self {
            count,
            uas: share(right, count),
        })
    }
}
