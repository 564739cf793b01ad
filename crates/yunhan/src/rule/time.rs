//! Another time for the same event, or a sharper one than the text gives.

use super::value::{block, conflicts, contradiction, is_direct, overreaches, pairs};
use super::{Firing, Rule};
use crate::align::Alignment;
use crate::value::{Comparison, Value};

pub(super) fn apply(alignment: &Alignment) -> Vec<Firing> {
    let fired = pairs(alignment).filter(|(pair, ..)| pair.elsewhere.is_none()).filter_map(|(pair, theirs, ours)| {
        let (Value::Time(a), Value::Time(b)) = (theirs, ours) else { return None };
        // Two periods that are each given with both ends are the same period or not.
        let other_period =
            a.is_range() && b.is_range() && pair.comparison == Comparison::Overlapping && is_direct(alignment, pair);
        if other_period || conflicts(alignment, pair) {
            return Some(contradiction(Rule::Time, alignment, pair));
        }
        // A heading may give the year that 6月末 leaves out.
        let is_completed = a.lacks_year()
            && alignment.text.values().any(|(t, _)| {
                t != pair.t && alignment.link(pair.h, t).comparison.is_some_and(Comparison::is_compatible)
            });
        // What holds from nine to eleven holds at ten.
        (overreaches(alignment, pair)
            && a.is_date()
            && b.is_date()
            && pair.comparison == Comparison::Wider
            && !is_completed)
            .then(|| block(Rule::Time, alignment, pair))
    });
    fired.collect()
}
