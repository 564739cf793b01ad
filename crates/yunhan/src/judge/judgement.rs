//! What is said of a pair.

use serde::{Serialize, Serializer};

use super::reason::reason;
use super::verdict::{Distribution, Way, decide, total};
use crate::finding::{Agreement, Finding};
use crate::label::{Label, Labels};
use crate::language::Language;
use crate::span::Span;

/// What the pipeline found, before it is put in a set of labels.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outcome {
    pub ways: Vec<Way>,
    pub findings: Vec<Finding>,
    pub agreements: Vec<Agreement>,
    pub unmatched: Vec<Span>,
}

impl Outcome {
    pub fn label(&self, set: Labels) -> Label {
        decide(&self.ways, set, &|_| true).0
    }
}

/// How a hypothesis stands to a text, and why.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Judgement {
    /// The relation.
    pub label: Label,
    /// Every label of the set with its probability. Near a tie these are adjusted, so that `label`
    /// always has the highest.
    #[serde(serialize_with = "as_map")]
    pub probabilities: Vec<(Label, f32)>,
    /// The main reason, in a sentence.
    pub reason: String,
    /// What the rules found, contradictions first.
    pub findings: Vec<Finding>,
    /// Values that agree although they are spelled differently.
    pub agreements: Vec<Agreement>,
    /// The hypothesis's words that nothing in the text answers to.
    pub unmatched: Vec<Span>,
    #[serde(skip)]
    pub(crate) ways: Vec<Way>,
}

fn as_map<S: Serializer>(distribution: &Distribution, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(
        distribution
            .iter()
            .map(|&(label, probability)| (label, rounded(probability))),
    )
}

/// Seven places, as a double that prints without the noise of its widening.
pub(crate) fn rounded(probability: f32) -> f64 {
    (f64::from(probability) * 1e7).round() / 1e7
}

impl Judgement {
    pub(super) fn new(outcome: Outcome, set: Labels, language: Language) -> Self {
        let Outcome {
            ways,
            findings,
            agreements,
            unmatched,
        } = outcome;
        let (label, probabilities) = decide(&ways, set, &|_| true);
        let mut judgement = Self {
            label,
            probabilities,
            reason: String::new(),
            findings,
            agreements,
            unmatched,
            ways,
        };
        judgement.reason = reason(&judgement, language);
        judgement
    }

    /// The probability of [`label`](Self::label).
    pub fn probability(&self) -> f32 {
        total(&self.probabilities, |label| label == self.label)
    }
}
