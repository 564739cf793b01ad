//! What a check takes and gives.

use std::collections::BTreeMap;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::finding::Finding;
use crate::language::Language;
use crate::span::Span;

/// A document that an answer should rest on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Source {
    /// What evidence calls it.
    pub id: String,
    /// Plain text or Markdown.
    pub text: String,
}

impl Source {
    /// A source called `id`.
    pub fn new(id: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            id: id.into(),
            text: text.into(),
        }
    }
}

/// An answer to check.
#[derive(Clone, Debug, Default)]
pub struct Answer {
    /// Plain text or Markdown.
    pub text: String,
    /// What it should rest on.
    pub sources: Vec<Source>,
    /// What it replies to, which a short answer needs.
    pub question: Option<String>,
}

/// What the sources say of a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Verdict {
    /// All of it follows from them.
    Supported,
    /// Some of it conflicts with one of them.
    Contradicted,
    /// They leave some of it open.
    Unsupported,
    /// It asserts nothing about the subject, as a greeting, a heading or general advice does not.
    NoClaim,
}

impl Verdict {
    /// Every verdict.
    pub const ALL: [Self; 4] = [
        Self::Supported,
        Self::Contradicted,
        Self::Unsupported,
        Self::NoClaim,
    ];

    /// How files spell it.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether it makes an answer unfaithful.
    pub fn is_fault(self) -> bool {
        matches!(self, Self::Contradicted | Self::Unsupported)
    }

    /// How reports spell it.
    pub fn spelled_out(self, language: Language) -> &'static str {
        match self {
            Self::Supported => language.pick("supported", "有依据"),
            Self::Contradicted => language.pick("contradicted", "有矛盾"),
            Self::Unsupported => language.pick("unsupported", "无依据"),
            Self::NoClaim => language.pick("no claim", "非断言"),
        }
    }
}

impl FromStr for Verdict {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        crate::error::named(name, &Self::ALL.map(|verdict| (verdict.name(), verdict)))
    }
}

/// A passage of a source that bears on a claim.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Evidence {
    /// Where it stands in its source.
    #[serde(flatten)]
    pub span: Span,
    /// The source's id.
    pub source: String,
    /// What it shows. This differs from the claim's verdict where sources disagree.
    pub verdict: Verdict,
    #[serde(skip)]
    pub(crate) source_index: usize,
}

/// A mark such as \[2\] on a claim.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Citation {
    /// Where it stands in the answer.
    #[serde(flatten)]
    pub span: Span,
    /// The id of the source that it names, if there is one.
    pub source: Option<String>,
    /// What that source says of the claim, together with any others that the claim cites.
    pub verdict: Verdict,
    /// If they do not support the claim, the ids of the sources that do.
    pub supported_by: Vec<String>,
}

impl Citation {
    /// A sentence for people about one of a claim's [`wrong_citations`](Claim::wrong_citations).
    pub fn complaint(&self, language: Language) -> String {
        let (mark, others) = (
            &self.span.text,
            self.supported_by.join(language.pick(", ", "、")),
        );
        let fault = match &self.source {
            Some(source) => language.pick(
                format!("{mark} cites source {source}, which does not support this."),
                format!("{mark}所引的来源{source}不支持此句。"),
            ),
            None => language.pick(
                format!("{mark} names no source."),
                format!("{mark}没有对应的来源。"),
            ),
        };
        match others.is_empty() {
            true => fault,
            false => {
                fault
                    + &language.pick(
                        format!(" It rests on source {others}."),
                        format!("依据在来源{others}。"),
                    )
            }
        }
    }
}

/// One sentence of an answer.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Claim {
    /// Where it stands in the answer.
    #[serde(flatten)]
    pub span: Span,
    /// What the sources say of it.
    pub verdict: Verdict,
    /// How sure the verdict is.
    pub probability: f64,
    /// The passages that decide it, the most telling first; if it is unsupported, the nearest one.
    pub evidence: Vec<Evidence>,
    /// What is wrong with it, where `text` is what the source says instead, and how its figures work out.
    pub findings: Vec<Finding>,
    /// Unless it is supported, its words that nothing in the evidence answers to.
    pub unmatched: Vec<Span>,
    /// Its words at fault, unless it is supported or no claim.
    pub faults: Vec<Span>,
    /// Its citations, which change no verdict.
    pub citations: Vec<Citation>,
}

impl Claim {
    pub(super) fn none(span: Span) -> Self {
        Self {
            span,
            verdict: Verdict::NoClaim,
            probability: 1.0,
            evidence: Vec::new(),
            findings: Vec::new(),
            unmatched: Vec::new(),
            faults: Vec::new(),
            citations: Vec::new(),
        }
    }

    /// The evidence that is worth showing: the first two passages, and any that disagree with the verdict.
    pub fn telling_evidence(&self) -> impl Iterator<Item = &Evidence> {
        let ranked = self.evidence.iter().enumerate();
        ranked
            .filter(|(rank, evidence)| *rank < 2 || evidence.verdict != self.verdict)
            .map(|(_, evidence)| evidence)
    }

    /// The citations that name no source, or sources that do not support what others do.
    pub fn wrong_citations(&self) -> impl Iterator<Item = &Citation> {
        self.citations.iter().filter(|citation| {
            citation.source.is_none()
                || (self.verdict == Verdict::Supported && citation.verdict != Verdict::Supported)
        })
    }
}

/// How many claims have each verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each is named for its verdict")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Counts {
    pub supported: usize,
    pub contradicted: usize,
    pub unsupported: usize,
    pub no_claim: usize,
}

impl Counts {
    /// Counts one more claim.
    pub fn add(&mut self, verdict: Verdict) {
        *self.count(verdict) += 1;
    }

    fn count(&mut self, verdict: Verdict) -> &mut usize {
        match verdict {
            Verdict::Supported => &mut self.supported,
            Verdict::Contradicted => &mut self.contradicted,
            Verdict::Unsupported => &mut self.unsupported,
            Verdict::NoClaim => &mut self.no_claim,
        }
    }

    /// How many have `verdict`.
    pub fn of(&self, verdict: Verdict) -> usize {
        *{ *self }.count(verdict)
    }

    /// The share of claims that are supported, if there are any claims.
    pub fn score(&self) -> Option<f64> {
        let claims = self.supported + self.contradicted + self.unsupported;
        (claims > 0).then(|| self.supported as f64 / claims as f64)
    }
}

/// An answer, checked sentence by sentence.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Check {
    /// No claim is contradicted or unsupported.
    pub faithful: bool,
    /// The probability that it has a fault.
    pub risk: f64,
    /// In the answer's order.
    pub claims: Vec<Claim>,
    /// How many have each verdict.
    pub counts: Counts,
    /// The share of claims that are supported; `None` if the answer makes none.
    pub score: Option<f64>,
    /// What could not be read or was set aside, by source: `pictures: 2`.
    pub skipped: BTreeMap<String, Vec<String>>,
}

impl Check {
    /// How reports say whether it is faithful.
    pub fn spelled_out(&self, language: Language) -> &'static str {
        match self.faithful {
            true => language.pick("faithful", "忠实于来源"),
            false => language.pick("not faithful", "不忠实于来源"),
        }
    }
}
