//! A change, total or difference that the text's own figures refute.

use super::{Effect, Firing, Rule};
use crate::align::Alignment;

pub(super) fn apply(alignment: &Alignment) -> Vec<Firing> {
    let terms = &alignment.text.terms;
    let refuted = alignment
        .derived
        .iter()
        .filter(|derived| !derived.confirms && alignment.hypothesis.terms[derived.h].negation.is_none());
    let fired = refuted.map(|derived| Firing {
        text: (terms[derived.from.0].extent.join(terms[derived.from.1].extent), format!("={}", derived.result)),
        ..Firing::on_terms(Rule::Arithmetic, Effect::Contradicts, alignment, derived.from.0, derived.h)
    });
    fired.collect()
}
