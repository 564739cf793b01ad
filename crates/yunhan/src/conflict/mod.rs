//! Whether two aligned values can both hold, and the figures that follow from a text's own.
//!
//! This is the one place that decides either. Rules only choose which conflicts are theirs to
//! report, and features only count them.

pub(crate) mod arithmetic;
mod coexist;
mod derived;
mod plain;
mod readings;
pub(crate) mod signs;
mod sureness;
mod values;

pub(crate) use derived::{Derived, Working};
pub(crate) use plain::PLAIN;
pub(crate) use values::Compared;

use crate::align::Alignment;
use crate::analysis::Analysis;

/// An alignment, with what follows from its values.
pub(crate) struct Assessment<'a> {
    pub alignment: Alignment<'a>,
    /// One for each of the alignment's pairs of values.
    pub values: Vec<Compared<'a>>,
    pub derived: Vec<Derived>,
}

impl<'a> Assessment<'a> {
    pub fn new(text: &'a Analysis, hypothesis: &'a Analysis) -> Self {
        let alignment = Alignment::new(text, hypothesis);
        let values = alignment
            .values
            .iter()
            .map(|pair| Compared::new(&alignment, pair))
            .collect();
        Self {
            derived: derived::derive(&alignment),
            values,
            alignment,
        }
    }

    /// The hypothesis's figures that the text's own confirm.
    pub fn confirmed(&self) -> impl Iterator<Item = &Derived> {
        self.derived
            .iter()
            .filter(|derived| derived.working == Working::Confirms)
    }

    /// The hypothesis's figures that the text's own refute.
    pub fn refuted(&self) -> impl Iterator<Item = &Derived> {
        self.derived
            .iter()
            .filter(|derived| derived.working == Working::Refutes)
    }

    /// Whether the hypothesis's term `h` is a figure that the text's own confirm.
    pub fn is_confirmed(&self, h: usize) -> bool {
        self.confirmed().any(|derived| derived.h == h)
    }

    /// The pairs of values that no arithmetic has settled.
    pub fn stated(&self) -> impl Iterator<Item = &Compared<'a>> {
        self.values
            .iter()
            .filter(|value| self.derived.iter().all(|derived| derived.h != value.pair.h))
    }
}
