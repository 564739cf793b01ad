//! What the pipeline knows of each character of a claim before any network reads it.
//!
//! The reader has learned a vector for each sign by its position here, so retrain it after changing one.

use super::account::{Account, Standing};
use super::binding::Binding;
use super::sentence::Sentence;
use crate::align::MATCH;
use crate::conflict::Assessment;
use crate::span::Extent;
use crate::structure::Folded;
use crate::value::Comparison;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sign {
    // Which part of the reader's input a token is in.
    Own,
    Lead,
    Question,
    Neighbour,
    Note,
    // It is in a run of so many characters that the evidence has too.
    Copied1,
    Copied2,
    Copied4,
    Copied8,
    /// It is in a pair of characters that the question has.
    Echoed,
    /// Its word, or one as good, is in the passages most like the claim.
    Aligned,
    /// And in the clause of them that says most of its own.
    AtHome,
    /// Those passages have its opposite or its rival.
    Opposed,
    Figure,
    Stated,
    Asked,
    Follows,
    Derived,
    Repeated,
    /// It lies within a range that the evidence gives, or might be worked out.
    Within,
    Unfounded,
    /// The evidence has an agreeing value for the same thing, or one that cannot hold with it.
    Agrees,
    Differs,
    /// A rule objects to it.
    Refuted,
    Blocked,
    /// In the evidence, it fits the words around it better than any other figure of its kind, or worse than one.
    InPlace,
    OutOfPlace,
    /// Another figure has half of those words around it.
    Displaced,
}

impl Sign {
    pub const fn bit(self) -> u32 {
        1 << self as u32
    }
}

/// A token has one of these only if all of its characters have it.
const OF_ALL: u32 = Sign::Copied1.bit()
    | Sign::Copied2.bit()
    | Sign::Copied4.bit()
    | Sign::Copied8.bit()
    | Sign::Echoed.bit();

/// The signs of each byte of a sentence's folded words.
#[derive(Clone, Default)]
pub(super) struct Signs(Vec<u32>);

impl Signs {
    pub fn none(sentence: &Sentence) -> Self {
        Self(vec![0; sentence.body.as_str().len()])
    }

    pub fn new(sentence: &Sentence, account: &Account, evidence: &[&str], question: &str) -> Self {
        let text = sentence.body.as_str();
        let mut signs = Self::none(sentence);
        let starts: Vec<usize> = text
            .char_indices()
            .map(|(at, _)| at)
            .chain([text.len()])
            .collect();
        for first in 0..starts.len() - 1 {
            let run =
                |length: usize| Some(Extent::new(starts[first], *starts.get(first + length)?));
            for (length, sign) in [
                (1, Sign::Copied1),
                (2, Sign::Copied2),
                (4, Sign::Copied4),
                (8, Sign::Copied8),
            ] {
                match run(length)
                    .filter(|&run| evidence.iter().any(|window| window.contains(&text[run])))
                {
                    Some(run) => signs.mark(run, sign),
                    None => break,
                }
            }
            if let Some(pair) = run(2).filter(|&pair| question.contains(&text[pair])) {
                signs.mark(pair, Sign::Echoed);
            }
        }
        for (figure, standing) in sentence.figures.iter().zip(&account.standings) {
            let sign = match standing {
                Standing::Stated(_) => Sign::Stated,
                Standing::Asked => Sign::Asked,
                Standing::Follows(_) => Sign::Follows,
                Standing::Derived(_) => Sign::Derived,
                Standing::Repeated => Sign::Repeated,
                Standing::Within | Standing::Plausible => Sign::Within,
                Standing::Unfounded => Sign::Unfounded,
            };
            signs.mark(figure.extent, Sign::Figure);
            signs.mark(figure.extent, sign);
        }
        for equation in &account.equations {
            signs.mark(
                equation.right,
                if equation.holds {
                    Sign::Derived
                } else {
                    Sign::Refuted
                },
            );
        }
        signs
    }

    pub fn add_bindings(&mut self, sentence: &Sentence, bindings: &[Option<Binding>]) {
        for (figure, binding) in sentence.figures.iter().zip(bindings) {
            let Some(binding) = binding else { continue };
            for (sign, holds) in [
                (Sign::InPlace, binding.is_in_place()),
                (Sign::OutOfPlace, binding.is_out_of_place()),
                (Sign::Displaced, binding.is_displaced()),
            ] {
                if holds {
                    self.mark(figure.extent, sign);
                }
            }
        }
    }

    pub fn mark_unfounded(&mut self, figure: Extent) {
        for signs in &mut self.0[figure.start..figure.end] {
            *signs = *signs & !(Sign::Derived.bit() | Sign::Within.bit()) | Sign::Unfounded.bit();
        }
    }

    pub fn mark(&mut self, extent: Extent, sign: Sign) {
        self.0[extent.start..extent.end]
            .iter_mut()
            .for_each(|signs| *signs |= sign.bit());
    }

    /// Adds what aligning `hypothesis`, which has the words of `body` among others, has shown.
    pub fn add_alignment(&mut self, assessment: &Assessment, hypothesis: &Folded, body: &Folded) {
        let alignment = &assessment.alignment;
        for (h, term) in alignment.hypothesis.terms.iter().enumerate() {
            let home = alignment.text.clauses.get(alignment.homes[term.clause]);
            let values = || assessment.values.iter().filter(|value| value.pair.h == h);
            let known = [
                (Sign::Aligned, alignment.coverage[h] >= MATCH),
                (
                    Sign::AtHome,
                    home.is_some_and(|home| alignment.best_among(h, home.frame()) >= MATCH),
                ),
                (
                    Sign::Opposed,
                    home.is_some_and(|home| {
                        home.frame().any(|t| alignment.link(h, t).is_opposed())
                    }),
                ),
                (Sign::Derived, assessment.is_confirmed(h)),
                (
                    Sign::Agrees,
                    values().any(|value| value.entails && value.pair.same_slot),
                ),
                (
                    Sign::Differs,
                    values().any(|value| {
                        value.pair.comparison == Comparison::Incompatible && value.is_direct()
                    }),
                ),
            ];
            for extent in body.shared_with(hypothesis, term.extent) {
                known
                    .iter()
                    .filter(|(_, holds)| *holds)
                    .for_each(|&(sign, _)| self.mark(extent, sign));
            }
        }
    }

    /// The signs of a token or a word.
    pub fn of(&self, extent: Extent) -> u32 {
        let bytes = || self.0[extent.start..extent.end].iter();
        let (any, all) = (
            bytes().fold(0, |any, signs| any | signs),
            bytes().fold(OF_ALL, |all, signs| all & signs),
        );
        Sign::Own.bit() | (any & (all | !OF_ALL))
    }

    /// Whether some word has both signs.
    pub fn has_both(&self, a: Sign, b: Sign) -> bool {
        self.0
            .iter()
            .any(|signs| signs & a.bit() != 0 && signs & b.bit() != 0)
    }

    pub fn add(&mut self, other: &Self) {
        self.0
            .iter_mut()
            .zip(&other.0)
            .for_each(|(own, other)| *own |= other);
    }
}
