//! Accuracy, precision, recall and F: formulas 8 to 11 of the paper.

use serde::{Serialize, Serializer};

use super::share;

/// The standard score that leaves 2.5% in each tail.
const Z_95: f64 = 1.96;

/// Precision, recall and their harmonic mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct ClassScore {
    /// The share of what was found that is right.
    pub precision: f64,
    /// The share of what is right that was found.
    pub recall: f64,
    /// Their harmonic mean.
    pub f1: f64,
    /// How many there were to find.
    pub support: usize,
}

impl ClassScore {
    pub(super) fn new(right: usize, found: usize, support: usize) -> Self {
        Self {
            precision: share(right, found),
            recall: share(right, support),
            f1: share(2 * right, found + support),
            support,
        }
    }
}

/// How well predicted labels match the right ones.
///
/// ```
/// let scores = yunhan::evaluate::Scores::new(&["Y", "N"], [("Y", "Y"), ("N", "Y")]);
/// assert_eq!((scores.accuracy, scores.classes[0].1.precision), (0.5, 0.5));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Scores {
    /// How many were scored.
    pub count: usize,
    /// The share that are right.
    pub accuracy: f64,
    /// Wilson's 95% interval for the accuracy.
    pub accuracy_interval: [f64; 2],
    /// The mean F1 of the classes that have examples.
    pub macro_f1: f64,
    /// Each class's scores.
    #[serde(serialize_with = "as_map")]
    pub classes: Vec<(&'static str, ClassScore)>,
    /// A row for each right class, with a count for each predicted one.
    #[serde(serialize_with = "as_nested_map")]
    pub confusion: Vec<(&'static str, Vec<usize>)>,
}

pub(super) fn as_map<S: Serializer>(
    entries: &[(impl Serialize, impl Serialize)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(entries.iter().map(|(key, value)| (key, value)))
}

fn as_nested_map<S: Serializer>(
    rows: &[(&str, Vec<usize>)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let named = |counts: &[usize]| {
        rows.iter()
            .zip(counts)
            .map(|(row, &count)| (row.0.to_owned(), count.into()))
            .collect::<serde_json::Map<_, _>>()
    };
    serializer.collect_map(rows.iter().map(|(class, counts)| (class, named(counts))))
}

impl Scores {
    /// Scores pairs of a right and a predicted class, each of which is one of `classes`.
    pub fn new<'a>(
        classes: &[&'static str],
        outcomes: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Self {
        let mut confusion: Vec<_> = classes
            .iter()
            .map(|&class| (class, vec![0; classes.len()]))
            .collect();
        let position = |name: &str| classes.iter().position(|&class| class == name);
        for (gold, predicted) in outcomes
            .into_iter()
            .filter_map(|(gold, predicted)| position(gold).zip(position(predicted)))
        {
            confusion[gold].1[predicted] += 1;
        }
        let score = |(index, (class, row)): (usize, &(_, Vec<usize>))| {
            (
                *class,
                ClassScore::new(
                    row[index],
                    confusion.iter().map(|row| row.1[index]).sum(),
                    row.iter().sum(),
                ),
            )
        };
        let classes: Vec<(&str, ClassScore)> = confusion.iter().enumerate().map(score).collect();
        let count = classes.iter().map(|class| class.1.support).sum();
        let accuracy = share(
            confusion
                .iter()
                .enumerate()
                .map(|(index, row)| row.1[index])
                .sum(),
            count,
        );
        let present = classes.iter().filter(|class| class.1.support > 0);
        let macro_f1 = present.clone().fold(0.0, |sum, class| sum + class.1.f1)
            / present.count().max(1) as f64;
        let (z, n) = (Z_95, count.max(1) as f64);
        let (centre, spread) = (
            accuracy + z * z / (2.0 * n),
            z * (accuracy * (1.0 - accuracy) / n + z * z / (4.0 * n * n)).sqrt(),
        );
        let accuracy_interval =
            [centre - spread, centre + spread].map(|end| (end / (1.0 + z * z / n)).clamp(0.0, 1.0));
        Self {
            count,
            accuracy,
            accuracy_interval,
            macro_f1,
            classes,
            confusion,
        }
    }
}
