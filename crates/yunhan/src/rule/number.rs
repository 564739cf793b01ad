//! Another figure, or another rank, for the same thing.

use super::value::{conflicts, fire, pairs};
use super::{Effect, Firing, Rule};
use crate::align::Alignment;
use crate::value::{Bound, Value};

pub(super) fn apply(alignment: &Alignment) -> Vec<Firing> {
    let differing = pairs(alignment).filter(|&(pair, theirs, ours)| {
        let counted = match (theirs, ours) {
            (Value::Amount(a), Value::Amount(b)) => {
                a.bound() == Bound::Exactly && b.bound() == Bound::Exactly && a.figure() != b.figure()
            }
            // 第三工厂 names a thing, and 排名第三 says something of one.
            (Value::Ordinal(_), _) => {
                let (before, after) = alignment.hypothesis.around(pair.h);
                !after.starts_with(char::is_alphanumeric)
                    || after.starts_with(['大', '名', '位'])
                    || (before.contains(['是', '为']) && !after.contains('的'))
            }
            _ => false,
        };
        counted && pair.elsewhere.is_none() && conflicts(alignment, pair)
    });
    differing.map(|(pair, ..)| fire(Rule::Number, Effect::Contradicts, alignment, pair)).collect()
}
