//! Pairs each value of the hypothesis with the text's value for the same slot.

use super::{Alignment, Slot};
use crate::analysis::Analysis;
use crate::value::{Comparison, Value};

/// An agreeing value wins its slot unless another fits better by this much.
const BENEFIT_OF_DOUBT: f32 = 0.12;
/// Between values that fit equally, this favours the one in the hypothesis's own unit.
const OTHER_UNIT: f32 = 0.03;
/// A value that fits less well by no more than this may hold the same slot.
const CLOSE_RIVAL: f32 = 0.2;

#[derive(Clone, Copy)]
pub(crate) struct ValuePair<'a> {
    pub h: usize,
    pub t: usize,
    /// The hypothesis's value.
    pub ours: &'a Value,
    /// The text's value.
    pub theirs: &'a Value,
    /// The text's value against the hypothesis's.
    pub comparison: Comparison,
    pub fit: f32,
    /// How much better it fits than any other of the text's values.
    pub lead: f32,
    /// Word for word, both have the same subject, measure and period.
    pub same_slot: bool,
    /// Where the text gives the hypothesis's value to something else.
    pub elsewhere: Option<usize>,
}

/// A value of the text that could answer to one of the hypothesis.
struct Candidate<'a, 's> {
    slot: &'s Slot,
    value: &'a Value,
    comparison: Comparison,
    fit: f32,
}

impl Candidate<'_, '_> {
    fn score(&self, ours: &Value) -> f32 {
        let farthest = Comparison::Incompatible.distance();
        let agreement = f32::from(farthest - self.comparison.distance()).sqrt();
        let other_unit = self
            .value
            .amount()
            .zip(ours.amount())
            .is_some_and(|(a, b)| a.unit != b.unit);
        self.fit + BENEFIT_OF_DOUBT * agreement / f32::from(farthest).sqrt()
            - OTHER_UNIT * f32::from(other_unit)
    }
}

pub(super) fn pair<'a>(alignment: &Alignment<'a>) -> Vec<ValuePair<'a>> {
    let (text, hypothesis) = (alignment.text, alignment.hypothesis);
    if hypothesis.mentions().is_empty() {
        return Vec::new();
    }
    let slots: Vec<Slot> = text.values().map(|(t, _)| Slot::new(text, t)).collect();
    hypothesis
        .values()
        .filter_map(|(h, value)| best_pair(alignment, h, value, &slots))
        .collect()
}

fn best_pair<'a>(
    alignment: &Alignment<'a>,
    h: usize,
    ours: &'a Value,
    slots: &[Slot],
) -> Option<ValuePair<'a>> {
    let our_slot = Slot::new(alignment.hypothesis, h);
    let candidates = slots.iter().filter_map(|slot| {
        let (comparison, value) = (
            alignment.link(h, slot.term).comparison?,
            alignment.text.value(slot.term)?,
        );
        let is_comparable = comparison != Comparison::Unknown || is_same_figure(ours, value);
        is_comparable.then(|| Candidate {
            slot,
            value,
            comparison,
            fit: alignment.fit(&our_slot, slot),
        })
    });
    let candidates: Vec<Candidate> = candidates.collect();
    // In reverse, so that the first of equals wins.
    let best = candidates
        .iter()
        .rev()
        .max_by(|a, b| a.score(ours).total_cmp(&b.score(ours)))?;
    let t = best.slot.term;
    let others = || candidates.iter().filter(|other| other.slot.term != t);
    // A slot that holds two values may hold a third.
    let shares_slot = |other: &Candidate| {
        other.fit > best.fit - CLOSE_RIVAL
            && alignment.is_same_slot(&our_slot, other.slot)
            && (is_listed(alignment.text, other.slot.term, t)
                || other.comparison != Comparison::Incompatible)
    };
    let is_contested = best.comparison == Comparison::Incompatible && others().any(shares_slot);
    let elsewhere = others().find(|other| other.comparison.entails() && !best.comparison.entails());
    Some(ValuePair {
        h,
        t,
        ours,
        theirs: best.value,
        comparison: best.comparison,
        fit: best.fit,
        lead: best.fit - others().map(|other| other.fit).fold(0.0, f32::max),
        same_slot: !is_contested && alignment.is_same_slot(&our_slot, best.slot),
        elsewhere: elsewhere.map(|other| other.slot.term),
    })
}

/// 5公里 against 5公斤, or 增加了5 against 增加到5.
fn is_same_figure(a: &Value, b: &Value) -> bool {
    a.amount()
        .zip(b.amount())
        .is_some_and(|(a, b)| a.figure() == b.figure())
}

/// Whether two values are items of one list.
fn is_listed(analysis: &Analysis, a: usize, b: usize) -> bool {
    a.abs_diff(b) == 1
        && analysis.terms[a].clause == analysis.terms[b].clause
        && !analysis.before(a).contains("分别")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_paired_by_what_it_is_the_value_of() {
        let stalls = "楼上有商户40家，楼下有商户65家。";
        // The text's value for the slot, and where the text has the hypothesis's own figure.
        for (text, hypothesis, paired, elsewhere) in [
            (stalls, "楼下有商户65家。", "65家", None),
            (stalls, "楼下有商户70家。", "65家", None),
            (stalls, "楼上有商户65家。", "40家", Some("65家")),
            ("水箱高2米，重30公斤。", "水箱重50公斤。", "30公斤", None),
            ("苹果和香蕉分别卖6元和4元。", "香蕉卖5元。", "4元", None),
        ] {
            let sides = [text, hypothesis].map(Analysis::given);
            let pair = Alignment::new(&sides[0], &sides[1]).values[0];
            let word = |t| sides[0].word(t);
            assert_eq!(
                (word(pair.t), pair.elsewhere.map(word)),
                (paired, elsewhere),
                "{hypothesis}"
            );
        }
    }

    #[test]
    fn values_of_different_kinds_are_not_paired() {
        let sides = ["水箱高2米。", "水箱重50公斤。"].map(Analysis::given);
        assert!(Alignment::new(&sides[0], &sides[1]).values.is_empty());
    }
}
