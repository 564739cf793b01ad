//! A value's slot: the subject, measure and period that it is the value of.

use std::mem::discriminant;
use std::ops::Range;

use crate::analysis::Analysis;
use crate::lexicon::{HasAny, words};

// How closely a term belongs to a value.
/// It stands in the value's clause, and no other value has a better claim to it.
pub(crate) const OWN: f32 = 1.0;
/// It stands earlier in the clause, or the clause inherits it.
pub(crate) const SHARED: f32 = 0.6;
/// It stands later in the clause, with another value.
pub(crate) const LATER: f32 = 0.45;
/// It is another of the subjects before 分别.
const OTHER_SUBJECT: f32 = SENTENCE + 0.1;
const SENTENCE: f32 = 0.25;
pub(super) const TEXT: f32 = 0.1;

pub(crate) struct Slot {
    pub term: usize,
    /// For each term of the same text.
    nearness: Vec<f32>,
}

impl Slot {
    pub fn new(analysis: &Analysis, term: usize) -> Self {
        let clause = analysis.clause_of(term);
        let by_sentence = |other| {
            if analysis.clause_of(other).sentence == clause.sentence {
                SENTENCE
            } else {
                TEXT
            }
        };
        let mut nearness: Vec<f32> = (0..analysis.terms.len()).map(by_sentence).collect();
        for &other in &clause.inherited {
            nearness[other] = SHARED;
        }
        let own = own_terms(analysis, term);
        nearness[clause.terms.start..own.start].fill(SHARED);
        nearness[own.end..clause.terms.end].fill(LATER);
        nearness[own].fill(OWN);
        respectively(analysis, term, &mut nearness);
        nearness[term] = 0.0;
        Self { term, nearness }
    }

    pub fn nearness(&self, term: usize) -> f32 {
        self.nearness[term]
    }

    pub fn members(&self, least: f32) -> impl Iterator<Item = usize> + Clone {
        (0..self.nearness.len()).filter(move |&term| self.nearness[term] >= least)
    }

    /// The terms that are this value's alone.
    pub fn own(&self) -> impl Iterator<Item = usize> + Clone {
        self.members(OWN)
    }
}

/// Whether `other` is a value of the same kind as `term`, and so competes for its words.
pub(super) fn is_rival(analysis: &Analysis, term: usize, other: usize) -> bool {
    analysis.value(other).map(discriminant) == analysis.value(term).map(discriminant)
}

/// The part of its clause that goes with the value `term`. Between two values, words go with the
/// second unless a separator hands some to the first.
fn own_terms(analysis: &Analysis, term: usize) -> Range<usize> {
    let clause = &analysis.clause_of(term).terms;
    let follows_separator = |&right: &usize| {
        let gap = &analysis.folded()
            [analysis.terms[right - 1].extent.end..analysis.terms[right].extent.start];
        gap.contains(' ') || gap.has_any(words!("between two slots"))
    };
    let border = |left: usize, right: usize| (left + 1..=right).rfind(follows_separator);
    let start = match (clause.start..term).rfind(|&other| is_rival(analysis, term, other)) {
        Some(rival) => border(rival, term).unwrap_or(rival + 1),
        None => clause.start,
    };
    let end = match (term + 1..clause.end).find(|&other| is_rival(analysis, term, other)) {
        // The word after a value is what it counts.
        Some(rival) => border(term, rival).unwrap_or((term + 2).min(rival)),
        None => clause.end,
    };
    start..end
}

/// In 甲和乙分别得1分和2分, each value goes with one of the subjects.
fn respectively(analysis: &Analysis, term: usize, nearness: &mut [f32]) {
    let first = analysis.clause_of(term).terms.start;
    let Some(marker) = (first..term).find(|&other| analysis.word(other) == "分别") else {
        return;
    };
    let place = (marker..term)
        .filter(|&other| is_rival(analysis, term, other))
        .count();
    let opens_conjunct = |other: usize| analysis.before(other).ends_with_any(words!("and"));
    if (first..marker).any(opens_conjunct) {
        let mut conjunct = 0;
        for (other, nearness) in nearness.iter_mut().enumerate().take(marker).skip(first) {
            conjunct += usize::from(opens_conjunct(other));
            *nearness = if conjunct == place {
                OWN
            } else {
                OTHER_SUBJECT
            };
        }
    }
    nearness[marker] = SENTENCE;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_owns_the_words_beside_it() {
        for (text, value, own) in [
            ("门票80元，停车10元。", "10元", "停车"),
            ("门票80元、停车10元。", "80元", "门票"),
            ("苹果和香蕉分别卖6元和4元。", "4元", "香蕉"),
        ] {
            let analysis = Analysis::given(text);
            let slot = Slot::new(&analysis, analysis.term(value));
            assert_eq!(
                slot.own()
                    .map(|term| analysis.word(term))
                    .collect::<String>(),
                own,
                "{text}"
            );
        }
    }
}
