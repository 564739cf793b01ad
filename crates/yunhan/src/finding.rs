//! What a rule found, as callers see it.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::error::{Error, variant_named};
use crate::language::Phrase;
use crate::span::Span;

/// A rule, by name.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Rule {
    /// Another figure for the same thing.
    Number,
    /// The same figure in another unit.
    Unit,
    /// Bounds that exclude each other, or a claim sharper than the text.
    Range,
    /// Another time for the same event.
    Time,
    /// Another place for the same event.
    Place,
    /// A value that the text gives to another subject or event.
    Binding,
    /// A change, total or difference that the text's figures refute.
    Arithmetic,
    /// Who does what to whom is reversed.
    Role,
    /// One side denies what the other says.
    Negation,
    /// An opposite word, or a reversed comparison.
    Antonym,
    /// What the text plans, reports, supposes or denies is stated as a fact.
    Factuality,
    /// Other words stand where the text has its own. It explains a verdict, and changes none.
    Word,
    /// A claim leaves out a condition that its source sets. It explains a verdict, and changes none.
    Condition,
    /// The paper's rule 1: the numbers of a B pair differ in value, unit or range.
    PaperNumber,
    /// The paper's rule 2: a predicate of a B pair has different places.
    PaperPlace,
    /// The paper's rule 3: the times of a B pair differ.
    PaperTime,
}

impl Rule {
    /// The rules of the shipped models.
    pub const OURS: [Self; 11] = {
        use Rule::*;
        [
            Number, Unit, Range, Time, Place, Binding, Arithmetic, Role, Negation, Antonym,
            Factuality,
        ]
    };
    /// The paper's three, which correct only a B verdict.
    pub const PAPER: [Self; 3] = [Self::PaperNumber, Self::PaperPlace, Self::PaperTime];

    /// Its name in findings and options.
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub(crate) fn is_from_paper(self) -> bool {
        Self::PAPER.contains(&self)
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        variant_named(name)
    }
}

/// What a finding does to the verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Effect {
    /// It makes the verdict a contradiction.
    Contradicts,
    /// It rules out entailment in its direction.
    Blocks,
    /// It shows how a figure is worked out.
    Confirms,
}

/// Which entailment a finding bears on. A contradiction bears on both, and is given as forward.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Direction {
    /// From the text to the hypothesis.
    Forward,
    /// From the hypothesis to the text.
    Backward,
}

/// A rule's reason for changing or confirming a verdict.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Finding {
    /// The rule that fired.
    pub rule: Rule,
    /// What it does to the verdict.
    pub effect: Effect,
    /// Which entailment it bears on.
    pub direction: Direction,
    /// The words in the text.
    pub text: Span,
    /// The words in the hypothesis.
    pub hypothesis: Span,
    /// The normal form of the text's words.
    pub text_normal: String,
    /// The normal form of the hypothesis's words.
    pub hypothesis_normal: String,
    /// A sentence for people.
    pub message: String,
    /// In a check, the id of the source that `text` points into.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    #[serde(skip)]
    pub(crate) phrase: Phrase,
}

/// A value of the hypothesis that follows from the text although it is spelled otherwise.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Agreement {
    /// The value in the text, or the stretch that it is worked out from.
    pub text: Span,
    /// The value in the hypothesis.
    pub hypothesis: Span,
    /// The normal form of the text's value.
    pub text_normal: String,
    /// The normal form of the hypothesis's value.
    pub hypothesis_normal: String,
}

impl Finding {
    /// What was found with the two texts swapped, as it bears on them in their own order.
    pub(crate) fn backward(self) -> Self {
        Self {
            direction: Direction::Backward,
            text: self.hypothesis,
            hypothesis: self.text,
            text_normal: self.hypothesis_normal,
            hypothesis_normal: self.text_normal,
            ..self
        }
    }
}
