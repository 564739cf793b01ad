//! The same figure in another unit or currency, or as a change where it was a level.

use super::value::{block, contradiction, is_direct, pairs};
use super::{Firing, Rule};
use crate::align::Alignment;
use crate::value::{Amount, Aspect, Comparison};

pub(super) fn apply(alignment: &Alignment) -> Vec<Firing> {
    let fired = pairs(alignment)
        .filter(|(pair, ..)| pair.elsewhere.is_none() && is_direct(alignment, pair))
        .filter_map(|(pair, theirs, ours)| {
            let (a, b) = theirs
                .amount()
                .zip(ours.amount())
                .filter(|(a, b)| a.figure() == b.figure() && a.bound() == b.bound())?;
            let by_and_to = matches!((a.aspect(), b.aspect()), (Aspect::By, Aspect::To) | (Aspect::To, Aspect::By));
            // People write 5% for 5个百分点, and 元 for their own dollar.
            let is_loose = |amount: &&Amount| {
                amount.unit.dimension == "points" || amount.unit.is_count() || amount.unit.is_currency()
            };
            match pair.comparison {
                Comparison::Incompatible => Some(contradiction(Rule::Unit, alignment, pair)),
                Comparison::Unknown if by_and_to => Some(contradiction(Rule::Unit, alignment, pair)),
                Comparison::Unknown if pair.same_slot && ![a, b].iter().any(is_loose) => {
                    Some(block(Rule::Unit, alignment, pair))
                }
                _ => None,
            }
        });
    fired.collect()
}
