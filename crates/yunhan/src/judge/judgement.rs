//! What is said of a pair.

use serde::{Serialize, Serializer};

use super::reason::reason;
use super::verdict::{Distribution, Way, decide, total};
use crate::finding::{Agreement, Direction, Effect, Finding};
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
    /// The words likeliest to be at fault, where no rule says which.
    pub suspects: Vec<Span>,
    /// What the text says instead, where no rule says.
    pub instead: Option<Finding>,
}

impl Outcome {
    pub fn label(&self, set: Labels) -> Label {
        decide(&self.ways, set, &|_| true).0
    }
}

/// How a hypothesis stands to a text, and why.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Judgement {
    /// The relation.
    pub label: Label,
    /// Every label of the set with its probability. Near a tie these are adjusted, so that `label`
    /// always has the highest.
    #[serde(serialize_with = "as_map")]
    #[cfg_attr(
        feature = "schema",
        schemars(with = "std::collections::BTreeMap<String, f64>")
    )]
    pub probabilities: Vec<(Label, f32)>,
    /// The main reason, in a sentence.
    pub reason: String,
    /// What the rules found, contradictions first.
    pub findings: Vec<Finding>,
    /// Values that agree although they are spelled differently.
    pub agreements: Vec<Agreement>,
    /// The hypothesis's words that nothing in the text answers to.
    pub unmatched: Vec<Span>,
    /// The hypothesis's words at fault; none if it is entailed.
    pub faults: Vec<Span>,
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
            mut findings,
            agreements,
            unmatched,
            suspects,
            instead,
        } = outcome;
        let (label, probabilities) = decide(&ways, set, &|_| true);
        if label.contradicts()
            && !findings
                .iter()
                .any(|finding| finding.effect == Effect::Contradicts)
        {
            findings.splice(..0, instead);
        }
        let forward = findings.iter().filter(|finding| {
            finding.direction == Direction::Forward && !finding.hypothesis.text.is_empty()
        });
        let blamed: Vec<Span> = forward.map(|finding| finding.hypothesis.clone()).collect();
        let faults = match label {
            _ if label.entails() => Vec::new(),
            _ if blamed.is_empty() => suspects,
            _ if label.contradicts() => blamed,
            _ => [blamed, unmatched.clone()].concat(),
        };
        let mut judgement = Self {
            faults: Span::merged(faults),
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

    /// The reason and then the messages of the other findings, in any language.
    pub fn reasons(&self, language: Language) -> Vec<String> {
        let reason = reason(self, language);
        let messages = self
            .findings
            .iter()
            .map(|finding| finding.phrase.get(language));
        let others: Vec<String> = messages
            .filter(|message| *message != reason)
            .map(str::to_owned)
            .collect();
        [vec![reason], others].concat()
    }

    /// The probability of [`label`](Self::label).
    pub fn probability(&self) -> f32 {
        total(&self.probabilities, |label| label == self.label)
    }
}
