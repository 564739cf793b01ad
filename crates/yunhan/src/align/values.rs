//! Pairs each value of the hypothesis with the text's value for the same slot.

use super::Alignment;
use super::slot::Slot;
use super::sureness::{signs, sureness};
use crate::analysis::{Analysis, Stance};
use crate::value::{Bound, Comparison, Value};

/// An agreeing value wins its slot unless another fits better by this much.
const BENEFIT_OF_DOUBT: f32 = 0.12;

pub(crate) struct ValuePair {
    pub h: usize,
    pub t: usize,
    /// The text's value against the hypothesis's.
    pub comparison: Comparison,
    pub fit: f32,
    /// How much better it fits than any other of the text's values.
    pub lead: f32,
    /// Word for word, both have the same subject, measure and period.
    pub same_slot: bool,
    /// For values that differ, the probability that they are of the same thing.
    pub sureness: f32,
    /// Where the text gives the hypothesis's value to something else.
    pub elsewhere: Option<usize>,
    /// Both stand under a negation or in a condition, where the wider value entails the narrower.
    pub downward: bool,
}

impl ValuePair {
    /// Whether the text's value, where it stands, entails the hypothesis's.
    pub fn entails(&self) -> bool {
        if self.downward { self.comparison.mirror() } else { self.comparison }.entails()
    }
}

pub(super) fn pair(alignment: &Alignment) -> Vec<ValuePair> {
    let (text, hypothesis) = (alignment.text, alignment.hypothesis);
    if hypothesis.mentions().is_empty() {
        return Vec::new();
    }
    let slots: Vec<Slot> = text.values().map(|(t, _)| Slot::new(text, t)).collect();
    let pairs = hypothesis.values().filter_map(|(h, value)| {
        let ours = Slot::new(hypothesis, h);
        let candidates = slots.iter().filter_map(|theirs| {
            let comparison = alignment.link(h, theirs.term).comparison?;
            let other = text.value(theirs.term)?;
            let comparable = comparison != Comparison::Unknown || is_same_figure(value, other);
            comparable.then(|| (theirs, comparison, alignment.fit(&ours, theirs)))
        });
        let candidates: Vec<_> = candidates.collect();
        let score = |&(theirs, comparison, fit): &(&Slot, Comparison, f32)| {
            let other_unit = text
                .value(theirs.term)
                .and_then(Value::amount)
                .zip(value.amount())
                .is_some_and(|(a, b)| a.unit != b.unit);
            fit + BENEFIT_OF_DOUBT * f32::from(5 - comparison.distance()).sqrt() / 5_f32.sqrt()
                - 0.03 * f32::from(other_unit)
        };
        let &(theirs, comparison, fit) = candidates.iter().rev().max_by(|a, b| score(a).total_cmp(&score(b)))?;
        let agreeing = || {
            candidates
                .iter()
                .filter(|(other, comparison, _)| other.term != theirs.term && *comparison != Comparison::Incompatible)
        };
        // 2016年和2020年都拿过冠军: a slot that holds two values may hold a third.
        let contested = comparison == Comparison::Incompatible
            && candidates.iter().any(|&(other, _, other_fit)| {
                other.term != theirs.term
                    && other_fit > fit - 0.2
                    && alignment.is_same_slot(&ours, other)
                    && (is_listed(text, other.term, theirs.term) || agreeing().any(|found| found.0.term == other.term))
            });
        Some(ValuePair {
            h,
            t: theirs.term,
            comparison,
            fit,
            lead: fit
                - candidates
                    .iter()
                    .filter(|other| other.0.term != theirs.term)
                    .map(|other| other.2)
                    .fold(0.0, f32::max),
            sureness: 0.0,
            same_slot: !contested && alignment.is_same_slot(&ours, theirs),
            elsewhere: agreeing()
                .find(|(_, other, _)| other.entails() && !comparison.entails())
                .map(|(other, ..)| other.term),
            downward: is_downward(text, theirs.term) && is_downward(hypothesis, h),
        })
    });
    let mut pairs: Vec<ValuePair> = pairs.collect();
    for index in 0..pairs.len() {
        if !pairs[index].entails() {
            pairs[index].sureness = sureness(&signs(alignment, &pairs, &pairs[index]));
        }
    }
    pairs
}

impl Alignment<'_> {
    /// Whether the text's value bounds what its sentence holds for.
    pub fn is_threshold(&self, pair: &ValuePair) -> bool {
        is_downward(self.text, pair.t)
            || (self.text.around(pair.t).1.starts_with('的') && self.text.value(pair.t).is_some_and(is_bounded))
    }

    /// Whether both sides state their value outright: not under a negation, in a condition or as one choice of several.
    pub fn is_outright(&self, pair: &ValuePair) -> bool {
        let (theirs, ours) = (&self.text.terms[pair.t], &self.hypothesis.terms[pair.h]);
        let alike = theirs.stance == ours.stance || !(theirs.stance.is_unreal() || ours.stance.is_unreal());
        let chosen = [Stance::Alternative, Stance::False, Stance::Denied].contains(&theirs.stance);
        alike && !chosen && !pair.downward && theirs.negation.is_none() && ours.negation.is_none()
    }
}

/// 5公里 against 5公斤, or 增加了5 against 增加到5.
fn is_same_figure(a: &Value, b: &Value) -> bool {
    a.amount().zip(b.amount()).is_some_and(|(a, b)| a.figure() == b.figure())
}

/// Whether two values are items of one list.
fn is_listed(analysis: &Analysis, a: usize, b: usize) -> bool {
    a.abs_diff(b) == 1 && analysis.terms[a].clause == analysis.terms[b].clause && !analysis.around(a).0.contains("分别")
}

fn is_bounded(value: &Value) -> bool {
    value.amount().is_some_and(|amount| amount.bound().is_lower().is_some() || matches!(amount.bound(), Bound::UpTo(_)))
}

fn is_downward(analysis: &Analysis, term: usize) -> bool {
    let (this, (_, after)) = (&analysis.terms[term], analysis.around(term));
    // 满100元可退 and 60岁以上的，免票 say what holds for everything in the range.
    let has_consequence = after.trim_end_matches(',').ends_with(['的', '者', '时']) && after.ends_with(',')
        || ["可", "即", "就", "才", "者", "须", "应", "免", "享", "需", "均", "一律", "不得", "不予", "包邮"]
            .iter()
            .any(|cue| after.contains(cue));
    let has_consequence = has_consequence && !analysis.around(term).0.ends_with(['可', '需', '须', '应']);
    let threshold = has_consequence && analysis.value(term).is_some_and(is_bounded);
    this.negation.is_some()
        != (threshold
            || (this.stance == Stance::Conditional
                && analysis.clause_of(term).extent.contains(this.cue)
                && analysis.value(term).is_some_and(|value| value.amount().is_none() || is_bounded(value))))
}
