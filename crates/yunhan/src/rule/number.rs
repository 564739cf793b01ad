//! Another figure, or another rank, for the same thing.

use super::value::{conflicts, contradiction, pairs};
use super::{Firing, Rule};
use crate::align::Alignment;
use crate::value::{Bound, Value};

pub(super) fn apply(alignment: &Alignment) -> Vec<Firing> {
    let differing = pairs(alignment).filter(|&(pair, theirs, ours)| {
        let counted = match (theirs, ours) {
            (Value::Amount(a), Value::Amount(b)) => {
                a.bound() == Bound::Exactly && b.bound() == Bound::Exactly && a.figure() != b.figure()
            }
            _ => matches!(ours, Value::Ordinal(_)),
        };
        counted && pair.elsewhere.is_none() && conflicts(alignment, pair)
    });
    differing.map(|(pair, ..)| contradiction(Rule::Number, alignment, pair)).collect()
}
