//! What the rules on values share: when two values conflict, and when one fails to entail the other.

use super::{Effect, Firing, Rule};
use crate::align::{Alignment, ValuePair};
use crate::value::{Comparison, Value};

/// Less sure than this, two values are taken to be of different things.
const LEAST_SURENESS: f32 = 0.4;

/// Each pair of values with both its members, the text's first.
pub(super) fn pairs<'a>(alignment: &'a Alignment) -> impl Iterator<Item = (&'a ValuePair, &'a Value, &'a Value)> {
    let open = alignment.values.iter().filter(|pair| !alignment.derived.iter().any(|derived| derived.h == pair.h));
    open.filter_map(|pair| Some((pair, alignment.text.value(pair.t)?, alignment.hypothesis.value(pair.h)?)))
}

/// Whether both sides state their value outright, and likely of the same thing.
pub(super) fn is_direct(alignment: &Alignment, pair: &ValuePair) -> bool {
    pair.sureness >= LEAST_SURENESS && alignment.is_outright(pair)
}

pub(super) fn conflicts(alignment: &Alignment, pair: &ValuePair) -> bool {
    pair.comparison == Comparison::Incompatible && is_direct(alignment, pair)
}

/// Whether the hypothesis's value says more than the text's.
pub(super) fn overreaches(alignment: &Alignment, pair: &ValuePair) -> bool {
    let same_polarity =
        alignment.text.terms[pair.t].negation.is_some() == alignment.hypothesis.terms[pair.h].negation.is_some();
    let comparable = !matches!(pair.comparison, Comparison::Unknown | Comparison::Incompatible);
    pair.same_slot && same_polarity && comparable && !pair.entails() && pair.elsewhere.is_none()
}

pub(super) fn contradiction(rule: Rule, alignment: &Alignment, pair: &ValuePair) -> Firing {
    Firing { sureness: pair.sureness, ..Firing::on_terms(rule, Effect::Contradicts, alignment, pair.t, pair.h) }
}

pub(super) fn block(rule: Rule, alignment: &Alignment, pair: &ValuePair) -> Firing {
    Firing::on_terms(rule, Effect::Blocks, alignment, pair.t, pair.h)
}
