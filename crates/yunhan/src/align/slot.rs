//! A value's slot: the subject, measure and period that it is the value of.

use std::mem::discriminant;

use super::{Alignment, MATCH};
use crate::analysis::{Analysis, Class};
use crate::value::{Comparison, Value};

/// How closely a term belongs to a value.
pub(super) const OWN: f32 = 1.0;
pub(super) const SHARED: f32 = 0.6;
pub(super) const LATER: f32 = 0.45;
const SENTENCE: f32 = 0.25;
const TEXT: f32 = 0.1;

const SEPARATORS: [&str; 10] = ["、", "和", "与", "及", "而", "但", "比", "较", "并", " "];

pub(super) struct Slot {
    pub term: usize,
    /// For each term of the same text.
    nearness: Vec<f32>,
}

impl Slot {
    pub fn new(analysis: &Analysis, term: usize) -> Self {
        let (clause, terms) = (analysis.clause_of(term), &analysis.terms);
        let in_sentence = |other: usize| analysis.clause_of(other).sentence == clause.sentence;
        let mut nearness: Vec<f32> =
            (0..terms.len()).map(|other| if in_sentence(other) { SENTENCE } else { TEXT }).collect();
        clause.inherited.iter().for_each(|&other| nearness[other] = SHARED);
        let kind = analysis.value(term).map(discriminant);
        let is_rival = |&other: &usize| analysis.value(other).map(discriminant) == kind;
        let separated = |right: usize| {
            let gap = &analysis.folded()[terms[right - 1].extent.end..terms[right].extent.start];
            SEPARATORS.iter().any(|separator| gap.contains(separator))
        };
        // Between two values, words go with the second unless a separator hands some to the first.
        let border = |left: usize, right: usize| (left + 1..=right).rev().find(|&other| separated(other));
        let from = (clause.terms.start..term)
            .rfind(is_rival)
            .map_or(clause.terms.start, |rival| border(rival, term).unwrap_or(rival + 1));
        let to = (term + 1..clause.terms.end)
            .find(is_rival)
            .map_or(clause.terms.end, |rival| border(term, rival).unwrap_or((term + 2).min(rival)));
        for other in clause.terms.clone() {
            nearness[other] = if other < from {
                SHARED
            } else if other < to {
                OWN
            } else {
                LATER
            };
        }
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

/// In 甲和乙分别得1分和2分, each value goes with one of the subjects.
fn respectively(analysis: &Analysis, term: usize, nearness: &mut [f32]) {
    let clause = analysis.clause_of(term);
    let Some(marker) = clause.terms.clone().find(|&other| analysis.word(other) == "分别") else { return };
    let kind = analysis.value(term).map(discriminant);
    if term < marker {
        return;
    }
    let place = (marker..term).filter(|&other| analysis.value(other).map(discriminant) == kind).count();
    let opens_conjunct = |other: usize| analysis.around(other).0.ends_with(['、', '和', '与', '及']);
    let (mut conjunct, is_listed) = (0, (clause.terms.start..marker).any(opens_conjunct));
    for other in (clause.terms.start..marker).filter(|_| is_listed) {
        conjunct += usize::from(opens_conjunct(other));
        nearness[other] = if conjunct == place { OWN } else { SENTENCE + 0.1 };
    }
    nearness[marker] = SENTENCE;
}

impl Alignment<'_> {
    /// From 0 to about 1: how well the text's slot `theirs` answers to the hypothesis's slot `ours`.
    pub(super) fn fit(&self, ours: &Slot, theirs: &Slot) -> f32 {
        let [said, kept, left, right] = self.fit_parts(ours, theirs);
        let is_origin = |analysis: &Analysis, slot: &Slot| analysis.around(slot.term).0.ends_with(['从', '由', '自']);
        0.75 * said + 0.15 * kept + 0.1 * (left + right)
            - 0.1 * f32::from(is_origin(self.hypothesis, ours) != is_origin(self.text, theirs))
    }

    /// How much of our slot theirs says, how much of theirs ours keeps, and how far the wording agrees on each side.
    pub(super) fn fit_parts(&self, ours: &Slot, theirs: &Slot) -> [f32; 4] {
        let (mut said, mut all) = (0.02, 0.04);
        for h in ours.members(LATER) {
            let (near, weight) = (ours.nearness[h], self.hypothesis.terms[h].weight);
            let best = theirs
                .members(TEXT)
                .map(|t| self.link(h, t).strength * (theirs.nearness[t] / near).min(1.0))
                .fold(0.0, f32::max);
            (said, all) = (said + weight * near * best, all + weight * near);
        }
        let (mut kept, mut total) = (0.02, 0.04);
        for t in theirs.own() {
            let weight = self.text.terms[t].weight;
            (kept, total) = (kept + weight * self.best_for(t, ours.members(SHARED)), total + weight);
        }
        let ((before_h, after_h), (before_t, after_t)) =
            (self.hypothesis.around(ours.term), self.text.around(theirs.term));
        let left = before_h.chars().rev().zip(before_t.chars().rev()).take(4).take_while(|(a, b)| a == b).count();
        let right = after_h.chars().zip(after_t.chars()).take(4).take_while(|(a, b)| a == b).count();
        [said / all, kept / total, left as f32 / 4.0, right as f32 / 4.0]
    }

    /// Whether the two slots are surely one: the same subject, measure and period.
    pub(super) fn is_same_slot(&self, ours: &Slot, theirs: &Slot) -> bool {
        let is_amount = |analysis: &Analysis, term| matches!(analysis.value(term), Some(Value::Amount(_)));
        let measures = is_amount(self.hypothesis, ours.term);
        let (mut anchored, mut loose) = (false, 0);
        for h in ours.members(SHARED).filter(|&h| self.hypothesis.terms[h].is_content()) {
            let near = |t: usize| theirs.nearness[t] >= LATER;
            let found = theirs
                .members(TEXT)
                .filter(|&t| near(t) || self.is_unclaimed(t, theirs))
                .any(|t| self.stands_for(h, t, measures));
            let similar = || {
                theirs.members(LATER).any(|t| {
                    self.link(h, t).strength >= 0.3 && self.used[t] < MATCH && !self.text.terms[t].is_nominal()
                })
            };
            let alone = || {
                !theirs
                    .own()
                    .any(|t| self.text.terms[t].is_content() && self.used[t] < MATCH && self.text.value(t).is_none())
            };
            match self.hypothesis.terms[h].class {
                _ if found => anchored |= self.best_among(h, theirs.members(LATER)) >= MATCH,
                Class::Value(_) if is_amount(self.hypothesis, h) && self.coverage[h] >= MATCH => {}
                Class::Verb | Class::Adjective if self.coverage[h] < MATCH && (similar() || alone()) => loose += 1,
                _ => return false,
            }
        }
        anchored && loose <= 1 && !self.is_restricted(ours, theirs)
    }

    /// A subject named further off is still this slot's, unless it is some other value's or the slot has its own.
    fn is_unclaimed(&self, t: usize, slot: &Slot) -> bool {
        let kind = self.text.value(slot.term).map(discriminant);
        let claimed = self
            .text
            .clause_of(t)
            .terms
            .clone()
            .any(|other| other != slot.term && self.text.value(other).map(discriminant) == kind);
        let own_subject = slot
            .members(SHARED)
            .any(|other| other < slot.term && self.text.terms[other].is_nominal() && self.used[other] < MATCH);
        t < slot.term
            && !own_subject
            && (!claimed || self.text.terms[t].class == Class::Name || t == 0)
            && self.text.terms[t].class != Class::Verb
    }

    fn stands_for(&self, h: usize, t: usize, measures: bool) -> bool {
        match (self.link(h, t).comparison, self.hypothesis.value(h), self.text.value(t)) {
            // A quarter's figure is not the year's, nor a city's the province's.
            (Some(Comparison::Narrower | Comparison::Wider), Some(Value::Time(a)), Some(Value::Time(b))) => {
                !measures || a.is_as_long_as(b)
            }
            (Some(Comparison::Narrower), Some(Value::Place(_)), _) => {
                !measures || self.text.word(t).contains(self.hypothesis.word(h))
            }
            _ => self.link(h, t).strength >= MATCH,
        }
    }

    /// Whether the text's value is of something more particular: 一期工程's, or 老周的爱人's.
    pub(super) fn is_restricted(&self, ours: &Slot, theirs: &Slot) -> bool {
        let terms = &self.text.terms;
        let is_kept = |t: usize| self.best_for(t, ours.members(TEXT)) >= MATCH;
        let measures = self.text.value(theirs.term).is_some_and(|value| value.amount().is_some());
        theirs.own().filter(|&t| !is_kept(t)).any(|t| {
            let touches_next = terms
                .get(t + 1)
                .is_some_and(|next| next.extent.start == terms[t].extent.end && next.is_nominal() && is_kept(t + 1));
            let after_kept =
                theirs.members(SHARED).any(|other| other < t && terms[other].is_nominal() && is_kept(other));
            match (terms[t].class, self.text.value(t)) {
                (Class::Quantifier, _) => !["只", "只有"].contains(&self.text.word(t)),
                (_, Some(Value::Ordinal(_) | Value::Identifier(_))) => t < theirs.term && after_kept,
                (Class::Noun, _) if t < theirs.term => after_kept || (touches_next && measures),
                (Class::Name, _) => t < theirs.term && after_kept,
                (Class::Noun | Class::Adjective | Class::Verb, _) => touches_next && measures && t == theirs.term + 1,
                _ => false,
            }
        })
    }
}
