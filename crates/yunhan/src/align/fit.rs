//! How well one value's slot answers to another's.

use super::slot::{TEXT, is_rival};
use super::{Alignment, LATER, MATCH, SHARED, Slot};
use crate::analysis::{Analysis, Class};
use crate::lexicon::words;
use crate::value::{Comparison, Value};

// What each part of a fit counts for.
const FOR_SAID: f32 = 0.75;
const FOR_KEPT: f32 = 0.15;
const FOR_WORDING: f32 = 0.1;
/// What it costs if only one of the two values is where a change starts from.
const AGAINST_ORIGIN: f32 = 0.1;
/// The weight of an imagined term that is half said, so that an empty slot fits by a half.
const PRIOR: f32 = 0.04;
/// Wording is compared for this many characters on each side of a value.
const WORDING: usize = 4;
/// A verb or adjective that is linked this strongly may be a loose paraphrase.
const LOOSE_LINK: f32 = 0.3;

/// Each from 0 to 1.
pub(crate) struct FitParts {
    /// How much of the hypothesis's slot the text's says.
    pub said: f32,
    /// How much of the text's slot the hypothesis's keeps.
    pub kept: f32,
    /// How far the characters before the two values agree.
    pub left: f32,
    /// How far those after them do.
    pub right: f32,
}

fn is_amount(analysis: &Analysis, term: usize) -> bool {
    analysis.amount(term).is_some()
}

fn agreement(ours: impl Iterator<Item = char>, theirs: impl Iterator<Item = char>) -> f32 {
    ours.zip(theirs)
        .take(WORDING)
        .take_while(|(a, b)| a == b)
        .count() as f32
        / WORDING as f32
}

impl Alignment<'_> {
    /// From 0 to about 1: how well the text's slot `theirs` answers to the hypothesis's slot `ours`.
    pub(super) fn fit(&self, ours: &Slot, theirs: &Slot) -> f32 {
        let FitParts {
            said,
            kept,
            left,
            right,
        } = self.fit_parts(ours, theirs);
        let one_is_origin =
            self.hypothesis.is_origin(ours.term) != self.text.is_origin(theirs.term);
        FOR_SAID * said + FOR_KEPT * kept + FOR_WORDING * (left + right)
            - AGAINST_ORIGIN * f32::from(one_is_origin)
    }

    pub fn fit_parts(&self, ours: &Slot, theirs: &Slot) -> FitParts {
        let (text, hypothesis) = (self.text, self.hypothesis);
        let (mut said, mut our_weight) = (PRIOR / 2.0, PRIOR);
        for h in ours.members(LATER) {
            let (near, weight) = (ours.nearness(h), hypothesis.terms[h].weight);
            // A word that stands further from the text's value than from ours counts for less.
            let strength = |t| self.link(h, t).strength * (theirs.nearness(t) / near).min(1.0);
            said += weight * near * theirs.members(TEXT).map(strength).fold(0.0, f32::max);
            our_weight += weight * near;
        }
        let (mut kept, mut their_weight) = (PRIOR / 2.0, PRIOR);
        for t in theirs.own() {
            kept += text.terms[t].weight * self.best_for(t, ours.members(SHARED));
            their_weight += text.terms[t].weight;
        }
        FitParts {
            said: said / our_weight,
            kept: kept / their_weight,
            left: agreement(
                hypothesis.before(ours.term).chars().rev(),
                text.before(theirs.term).chars().rev(),
            ),
            right: agreement(
                hypothesis.after(ours.term).chars(),
                text.after(theirs.term).chars(),
            ),
        }
    }

    /// Whether the two slots are surely one: the same subject, measure and period.
    pub(super) fn is_same_slot(&self, ours: &Slot, theirs: &Slot) -> bool {
        let measures = is_amount(self.hypothesis, ours.term);
        let (mut is_anchored, mut paraphrased) = (false, 0);
        for h in ours
            .members(SHARED)
            .filter(|&h| self.hypothesis.terms[h].is_content())
        {
            let is_found = theirs
                .members(TEXT)
                .filter(|&t| theirs.nearness(t) >= LATER || self.is_unclaimed(t, theirs))
                .any(|t| self.stands_for(h, t, measures));
            match self.hypothesis.terms[h].class {
                _ if is_found => is_anchored |= self.best_among(h, theirs.members(LATER)) >= MATCH,
                Class::Value(_) if is_amount(self.hypothesis, h) && self.coverage[h] >= MATCH => {}
                Class::Verb | Class::Adjective if self.may_paraphrase(h, theirs) => {
                    paraphrased += 1
                }
                _ => return false,
            }
        }
        is_anchored && paraphrased <= 1 && !self.is_restricted(ours, theirs)
    }

    /// Whether the new word `h` is like one that the slot drops, or replaces nothing in it.
    fn may_paraphrase(&self, h: usize, slot: &Slot) -> bool {
        let terms = &self.text.terms;
        let is_similar = |t| {
            self.link(h, t).strength >= LOOSE_LINK && self.used[t] < MATCH && !terms[t].is_nominal()
        };
        let is_dropped = |t: usize| {
            terms[t].is_content() && self.used[t] < MATCH && self.text.value(t).is_none()
        };
        self.coverage[h] < MATCH
            && (slot.members(LATER).any(is_similar) || !slot.own().any(is_dropped))
    }

    /// A subject named further off is still this slot's, unless it is some other value's or the slot has its own.
    fn is_unclaimed(&self, t: usize, slot: &Slot) -> bool {
        let terms = &self.text.terms;
        let mut clause = self.text.clause_of(t).terms.clone();
        let is_claimed =
            clause.any(|other| other != slot.term && is_rival(self.text, slot.term, other));
        let has_subject = slot.members(SHARED).any(|other| {
            other < slot.term && terms[other].is_nominal() && self.used[other] < MATCH
        });
        let is_topic = terms[t].class == Class::Name || t == 0;
        t < slot.term && !has_subject && (!is_claimed || is_topic) && terms[t].class != Class::Verb
    }

    fn stands_for(&self, h: usize, t: usize, measures: bool) -> bool {
        match (
            self.link(h, t).comparison,
            self.hypothesis.value(h),
            self.text.value(t),
        ) {
            // A quarter's figure is not the year's, nor a city's the province's.
            (
                Some(Comparison::Narrower | Comparison::Wider),
                Some(Value::Time(a)),
                Some(Value::Time(b)),
            ) => !measures || a.is_as_long_as(b),
            (Some(Comparison::Narrower), Some(Value::Place(_)), _) => {
                !measures || self.text.word(t).contains(self.hypothesis.word(h))
            }
            _ => self.link(h, t).strength >= MATCH,
        }
    }

    /// Whether the text's value is of something more particular: one phase of a project, or
    /// somebody's relative.
    pub fn is_restricted(&self, ours: &Slot, theirs: &Slot) -> bool {
        let terms = &self.text.terms;
        let is_kept = |t: usize| self.best_for(t, ours.members(TEXT)) >= MATCH;
        let measures = is_amount(self.text, theirs.term);
        theirs.own().filter(|&t| !is_kept(t)).any(|t| {
            let modifies_kept = terms.get(t + 1).is_some_and(|next| {
                next.extent.start == terms[t].extent.end && next.is_nominal() && is_kept(t + 1)
            });
            let follows_kept = theirs
                .members(SHARED)
                .any(|other| other < t && terms[other].is_nominal() && is_kept(other));
            match (terms[t].class, self.text.value(t)) {
                (Class::Quantifier, _) => !words!("merely").contains(&self.text.word(t)),
                (Class::Name, _) | (_, Some(Value::Ordinal(_) | Value::Identifier(_))) => {
                    t < theirs.term && follows_kept
                }
                (Class::Noun, _) if t < theirs.term => follows_kept || (modifies_kept && measures),
                (Class::Noun | Class::Adjective | Class::Verb, _) => {
                    modifies_kept && measures && t == theirs.term + 1
                }
                _ => false,
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slot_is_the_same_only_with_the_same_subject_measure_and_period() {
        for (text, hypothesis, is_same) in [
            ("仓库的租金为800元。", "仓库的租金为900元。", true),
            ("仓库的租金为800元。", "车位的租金为900元。", false),
            ("仓库的租金为800元。", "仓库的押金为900元。", false),
            ("去年第三季度的租金为800元。", "去年的租金为900元。", false),
            ("部分仓库的租金为800元。", "仓库的租金为900元。", false),
        ] {
            let sides = [text, hypothesis].map(Analysis::given);
            let alignment = Alignment::new(&sides[0], &sides[1]);
            assert_eq!(
                alignment.values.last().unwrap().same_slot,
                is_same,
                "{text}{hypothesis}"
            );
        }
    }
}
