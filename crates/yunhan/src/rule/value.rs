//! What the rules on values share: when two values conflict, and when one fails to entail the other.

use super::{Effect, Firing, Rule};
use crate::align::{Alignment, ValuePair};
use crate::analysis::Stance;
use crate::value::{Comparison, Value};

/// Each pair of values with both its members, the text's first.
pub(super) fn pairs<'a>(alignment: &'a Alignment) -> impl Iterator<Item = (&'a ValuePair, &'a Value, &'a Value)> {
    let open = alignment.values.iter().filter(|pair| !alignment.derived.iter().any(|derived| derived.h == pair.h));
    open.filter_map(|pair| Some((pair, alignment.text.value(pair.t)?, alignment.hypothesis.value(pair.h)?)))
}

/// Whether both sides state their value outright, of the same thing.
pub(super) fn is_direct(alignment: &Alignment, pair: &ValuePair) -> bool {
    let (theirs, ours) = (&alignment.text.terms[pair.t], &alignment.hypothesis.terms[pair.h]);
    let alike = theirs.stance == ours.stance || !(theirs.stance.is_unreal() || ours.stance.is_unreal());
    let chosen = [Stance::Alternative, Stance::False, Stance::Denied].contains(&theirs.stance);
    pair.same_slot && alike && !chosen && !pair.downward && theirs.negation.is_none() && ours.negation.is_none()
}

pub(super) fn conflicts(alignment: &Alignment, pair: &ValuePair) -> bool {
    pair.comparison == Comparison::Incompatible && is_direct(alignment, pair)
}

/// Whether the hypothesis's value says more than the text's, or something else.
pub(super) fn overreaches(alignment: &Alignment, pair: &ValuePair) -> bool {
    let same_polarity =
        alignment.text.terms[pair.t].negation.is_some() == alignment.hypothesis.terms[pair.h].negation.is_some();
    let comparable = !matches!(pair.comparison, Comparison::Unknown | Comparison::Incompatible);
    pair.same_slot && same_polarity && comparable && !pair.entails() && pair.elsewhere.is_none()
}

/// Whether the event may happen again, at another time or place.
pub(super) fn is_repeatable(alignment: &Alignment, pair: &ValuePair) -> bool {
    let clause = |analysis: &crate::Analysis, term: usize| {
        let extent = analysis.clause_of(term).extent;
        let words = analysis.tokens().iter().filter(|token| extent.contains(token.word.extent));
        words.map(|token| &analysis.folded()[token.word.extent]).any(|word| {
            let experienced = word.ends_with('过')
                && !["通过", "经过", "超过", "不过", "度过", "越过", "穿过", "错过"].contains(&word);
            experienced
                || [
                    "曾", "曾经", "也", "又", "还", "再次", "多次", "有时", "设有", "均", "都", "一班", "包括", "之一",
                    "等",
                ]
                .contains(&word)
        })
    };
    clause(alignment.text, pair.t) || clause(alignment.hypothesis, pair.h)
}

pub(super) fn fire(rule: Rule, effect: Effect, alignment: &Alignment, pair: &ValuePair) -> Firing {
    Firing::on_terms(rule, effect, alignment, pair.t, pair.h)
}
