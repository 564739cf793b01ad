//! Scores for the event labeller and the dependency parser.

use rayon::prelude::*;
use serde::Serialize;

use super::{ClassScore, share};
use crate::dataset::{Field, Row};
use crate::event::read_brackets;
use crate::text::Extent;
use crate::{Analysis, Error, Result};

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
        let counts =
            rows.par_iter().map(|row| count_events(row).map_err(|error| error.at(format_args!("text {}", row.number))));
        let sums = counts.try_reduce(|| [0; 7], |a, b| Ok(std::array::from_fn(|index| a[index] + b[index])))?;
        let [found, gold, matching, exact, found_arguments, gold_arguments, right_arguments] = sums;
        Ok(Self {
            count: rows.len(),
            predicates: ClassScore::new(matching, found, gold),
            exact_predicates: ClassScore::new(exact, found, gold),
            arguments: ClassScore::new(right_arguments, found_arguments, gold_arguments),
        })
    }
}

fn count_events(row: &Row) -> Result<[usize; 7]> {
    let analysis = Analysis::new(row.text(Field::Text)?)?;
    let lines = row
        .fields
        .get("gold_events")
        .and_then(|events| events.as_array())
        .ok_or_else(|| Error::input("there are no events to score against"))?;
    let gold =
        read_brackets(analysis.text(), &lines.iter().filter_map(|line| line.as_str()).collect::<Vec<_>>().join("\n"))?;
    let length = |extent: Extent| analysis.folded()[extent].chars().count();
    let matches = |a: Extent, b: Extent| {
        a.overlaps(b) && 2 * length(Extent::new(a.start.max(b.start), a.end.min(b.end))) >= length(a).max(length(b))
    };
    let (mut open, mut matching, mut exact, mut right) = (gold.iter().collect::<Vec<_>>(), 0, 0, 0);
    for event in analysis.events() {
        let Some(twin) =
            open.iter().position(|twin| matches(twin.predicate, event.predicate)).map(|index| open.remove(index))
        else {
            continue;
        };
        (matching, exact) = (matching + 1, exact + usize::from(twin.predicate == event.predicate));
        let mut wanted = twin.arguments.clone();
        let mut take = |argument: &&crate::event::Argument| {
            wanted
                .iter()
                .position(|twin| twin.role == argument.role && matches(twin.extent, argument.extent))
                .map(|index| wanted.remove(index))
                .is_some()
        };
        right += event.arguments.iter().filter(&mut take).count();
    }
    let arguments = |events: &[crate::event::Event]| events.iter().map(|event| event.arguments.len()).sum();
    Ok([analysis.events().len(), gold.len(), matching, exact, arguments(analysis.events()), arguments(&gold), right])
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
                    .map_err(Error::input)?;
            let words: Vec<String> = tree.iter().map(|(word, _)| word.split_whitespace().collect()).collect();
            let analysis = Analysis::of_words(&words.iter().map(String::as_str).collect::<Vec<_>>());
            let heads = analysis
                .tokens()
                .iter()
                .enumerate()
                .map(|(index, token)| if token.dependency.head == index { 0 } else { token.dependency.head + 1 });
            Ok((heads.zip(&tree).filter(|(head, word)| *head == word.1).count(), tree.len()))
        });
        let (right, count) = counts.try_reduce(|| (0, 0), |a, b| Ok::<_, Error>((a.0 + b.0, a.1 + b.1)))?;
        Ok(Self { count, uas: share(right, count) })
    }
}
