//! A pair, and what is said of it.

use serde::{Serialize, Serializer};

use super::verdict::{Distribution, Way, decide, total};
use crate::text::Span;
use crate::{Agreement, Effect, Finding, Label, Labels, Language, Rule};

/// A text and a hypothesis.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pair {
    /// What is taken to be true.
    pub text: String,
    /// What may follow from it.
    pub hypothesis: String,
    /// The text's events in bracket notation, one a line, in place of the labeller's.
    pub text_events: Option<String>,
    /// The hypothesis's events, likewise.
    pub hypothesis_events: Option<String>,
}

impl Pair {
    /// A pair whose events the labeller will find.
    pub fn new(text: impl Into<String>, hypothesis: impl Into<String>) -> Self {
        Self { text: text.into(), hypothesis: hypothesis.into(), ..Self::default() }
    }
}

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
    /// Every label of the set with its probability.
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
    ways: Vec<Way>,
}

fn as_map<S: Serializer>(distribution: &Distribution, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(distribution.iter().map(|&(label, probability)| (label, rounded(probability))))
}

/// Seven places, as a double that prints without the noise of its widening.
pub(crate) fn rounded(probability: f32) -> f64 {
    (f64::from(probability) * 1e7).round() / 1e7
}

impl Judgement {
    pub(super) fn new(outcome: Outcome, set: Labels, language: Language) -> Self {
        let Outcome { ways, findings, agreements, unmatched } = outcome;
        let (label, probabilities) = decide(&ways, set, &|_| true);
        let mut judgement = Self { label, probabilities, reason: String::new(), findings, agreements, unmatched, ways };
        judgement.reason = judgement.explained(language);
        judgement
    }

    /// The probability of [`label`](Self::label).
    pub fn probability(&self) -> f32 {
        total(&self.probabilities, |label| label == self.label)
    }

    /// Each rule that fired either way, with the strongest of its effects.
    pub(crate) fn effects(&self) -> std::collections::BTreeMap<Rule, Effect> {
        let found = self.findings.iter().map(|finding| (finding.rule, finding.effect));
        let mut effects: Vec<_> = self.ways.iter().flat_map(|way| way.effects.iter().copied()).chain(found).collect();
        effects.sort_unstable_by(|a, b| b.cmp(a));
        effects.into_iter().collect()
    }

    /// The label that it would have had with only the `heeded` rules.
    pub(crate) fn label_with(&self, heeded: &dyn Fn(Rule) -> bool) -> Label {
        decide(&self.ways, self.label.set(), heeded).0
    }

    fn explained(&self, language: Language) -> String {
        let quoted = |spans: &[Span]| {
            spans
                .iter()
                .take(4)
                .map(|span| format!("“{}”", span.text))
                .collect::<Vec<_>>()
                .join(language.pick(", ", "、"))
        };
        let decisive = self.findings.iter().find(|finding| {
            finding.effect == Effect::Contradicts || !(self.label.entails() || self.label.contradicts())
        });
        let (english, chinese) = match (self.label, decisive, &self.unmatched[..]) {
            (_, Some(finding), _) => return finding.message.clone(),
            (Label::Bidirectional, ..) => ("Each says what the other says.".into(), "两段文字意思相同。".into()),
            (label, _, []) if label.entails() => {
                ("The text says all that the hypothesis says.".into(), "假设的内容文本都已说到。".into())
            }
            (label, _, words) if label.entails() => (
                format!("The text implies {}, and says the rest.", quoted(words)),
                format!("{}可由文本推出，其余内容文本已说到。", quoted(words)),
            ),
            (label, _, []) if label.contradicts() => {
                ("The text puts the same words to a conflicting use.".into(), "用词相同，但与文本的说法冲突。".into())
            }
            (label, _, words) if label.contradicts() => {
                (format!("The text conflicts with {}.", quoted(words)), format!("{}与文本冲突。", quoted(words)))
            }
            (Label::Reverse, _, []) => (
                "The hypothesis says all that the text says, and more.".into(),
                "假设包含文本的全部内容，且说得更多。".into(),
            ),
            (Label::Reverse, _, words) => (
                format!("The hypothesis says all that the text says, and adds {}.", quoted(words)),
                format!("假设包含文本的全部内容，另加{}。", quoted(words)),
            ),
            (_, _, []) => (
                "The text has these words, but does not say this with them.".into(),
                "文本有这些词，但没有这层意思。".into(),
            ),
            (_, _, words) => {
                (format!("The text does not say {}.", quoted(words)), format!("文本没有提到{}。", quoted(words)))
            }
        };
        let agreed =
            self.agreements.first().filter(|_| self.label.entails()).map(|Agreement { text, hypothesis, .. }| {
                language.pick(
                    format!(" “{}” follows from “{}”.", hypothesis.text, text.text),
                    format!("由“{}”可得“{}”。", text.text, hypothesis.text),
                )
            });
        language.pick::<String>(english, chinese) + &agreed.unwrap_or_default()
    }
}
