//! Rules that make a verdict a contradiction or block an entailment, and say why. One that is unsure stays silent.

mod antonym;
mod arithmetic;
mod binding;
mod factuality;
mod finding;
mod negation;
mod number;
mod paper;
mod place;
mod range;
mod role;
mod time;
mod unit;
mod value;

use std::str::FromStr;

use serde::{Deserialize, Serialize};

pub use finding::{Agreement, Direction, Effect, Finding};
pub(crate) use finding::{Firing, agreements};

use crate::Error;
use crate::align::Alignment;

/// A rule, by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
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
        [Number, Unit, Range, Time, Place, Binding, Arithmetic, Role, Negation, Antonym, Factuality]
    };
    /// The paper's three, which correct only a B verdict.
    pub const PAPER: [Self; 3] = [Self::PaperNumber, Self::PaperPlace, Self::PaperTime];

    /// Its name in findings and in `--rules`.
    pub fn name(self) -> &'static str {
        [
            "number",
            "unit",
            "range",
            "time",
            "place",
            "binding",
            "arithmetic",
            "role",
            "negation",
            "antonym",
            "factuality",
            "paper-number",
            "paper-place",
            "paper-time",
        ][self as usize]
    }

    /// About how often its contradictions are real, for the rules that do not weigh each case.
    fn usual_sureness(self) -> f32 {
        match self {
            _ if self.is_from_paper() => 1.0,
            Self::Factuality => 0.99,
            Self::Arithmetic | Self::Role => 0.96,
            _ => 0.8,
        }
    }

    pub(crate) fn is_from_paper(self) -> bool {
        Self::PAPER.contains(&self)
    }

    pub(crate) fn apply(self, alignment: &Alignment) -> Vec<Firing> {
        match self {
            Self::Number => number::apply(alignment),
            Self::Unit => unit::apply(alignment),
            Self::Range => range::apply(alignment),
            Self::Time => time::apply(alignment),
            Self::Place => place::apply(alignment),
            Self::Binding => binding::apply(alignment),
            Self::Arithmetic => arithmetic::apply(alignment),
            Self::Role => role::apply(alignment),
            Self::Negation => negation::apply(alignment),
            Self::Antonym => antonym::apply(alignment),
            Self::Factuality => factuality::apply(alignment),
            Self::PaperNumber => paper::numbers(alignment),
            Self::PaperPlace => paper::places(alignment),
            Self::PaperTime => paper::times(alignment),
        }
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let all: Vec<_> = Self::OURS.into_iter().chain(Self::PAPER).map(|rule| (rule.name(), rule)).collect();
        crate::named(name, &all)
    }
}
