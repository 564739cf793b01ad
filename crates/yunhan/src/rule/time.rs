//! Another time for the same event, or a sharper one than the text gives.

use super::value::{conflicts, fire, is_direct, is_repeatable, overreaches, pairs};
use super::{Effect, Firing, Rule};
use crate::align::{Alignment, ValuePair};
use crate::value::{Comparison, Value};

pub(super) fn apply(alignment: &Alignment) -> Vec<Firing> {
    let fired = pairs(alignment).filter_map(|(pair, theirs, ours)| {
        let (Value::Time(a), Value::Time(b)) = (theirs, ours) else { return None };
        // Two periods that are each given with both ends are the same period or not.
        let other_period =
            a.is_range() && b.is_range() && pair.comparison == Comparison::Overlapping && is_direct(alignment, pair);
        if (other_period || conflicts(alignment, pair)) && pair.elsewhere.is_none() {
            let sure = !is_repeatable(alignment, pair) && !dates_a_measure(alignment, pair);
            return Some(fire(Rule::Time, if sure { Effect::Contradicts } else { Effect::Blocks }, alignment, pair));
        }
        // What holds from nine to eleven holds at ten.
        (overreaches(alignment, pair) && !a.is_range() && !a.is_open())
            .then(|| fire(Rule::Time, Effect::Blocks, alignment, pair))
    });
    fired.collect()
}

/// 2023年招生900人 and 2024年招生1100人 are about different years.
pub(super) fn dates_a_measure(alignment: &Alignment, pair: &ValuePair) -> bool {
    let hypothesis = alignment.hypothesis;
    let governed = hypothesis.values().filter(|&(h, _)| h != pair.h && hypothesis.clause_of(h).holds(pair.h));
    governed.into_iter().any(|(h, _)| !alignment.values.iter().any(|other| other.h == h && other.comparison.entails()))
}
