//! Bounds that exclude each other, and amounts that say more than the text's.

use super::value::{block, conflicts, contradiction, overreaches, pairs};
use super::{Firing, Rule};
use crate::align::Alignment;
use crate::value::{Bound, Comparison};

pub(super) fn apply(alignment: &Alignment) -> Vec<Firing> {
    let fired = pairs(alignment).filter_map(|(pair, theirs, ours)| {
        let (a, b) = theirs.amount().zip(ours.amount())?;
        let hedged = a.bound() != Bound::Exactly || b.bound() != Bound::Exactly;
        let only_the_unit = a.figure() == b.figure() && a.bound() == b.bound();
        // 满299元才包邮 rules out 满199元就包邮.
        let necessary = ["才", "方可", "方能"].iter().any(|cue| alignment.text.around(pair.t).1.contains(cue));
        let lowered = pair.downward
            && pair.same_slot
            && necessary
            && pair.comparison == Comparison::Narrower
            && alignment.hypothesis.around(pair.h).1.contains(['就', '即']);
        // People trade one hedge for another when they repeat a figure, and a case may fall under a rule's threshold.
        let unhedged = a.in_base_unit() == b.in_base_unit()
            || matches!(b.bound(), Bound::About | Bound::UpTo(_))
            || (a.bound(), b.bound()) == (Bound::About, Bound::Nearly)
            || (alignment.is_threshold(pair) && !pair.downward);
        if lowered || (hedged && !only_the_unit && pair.elsewhere.is_none() && conflicts(alignment, pair)) {
            let firing = contradiction(Rule::Range, alignment, pair);
            Some(Firing { sureness: if lowered { 0.99 } else { firing.sureness }, ..firing })
        } else {
            (overreaches(alignment, pair) && !unhedged).then(|| block(Rule::Range, alignment, pair))
        }
    });
    fired.collect()
}
