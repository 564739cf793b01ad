//! The same figure in another unit or currency, or as a change where it was a level.

use super::value::{conflicts, fire, is_direct, pairs};
use super::{Effect, Firing, Rule};
use crate::align::Alignment;
use crate::value::{Aspect, Comparison};

pub(super) fn apply(alignment: &Alignment) -> Vec<Firing> {
    let fired = pairs(alignment).filter_map(|(pair, theirs, ours)| {
        let (a, b) =
            theirs.amount().zip(ours.amount()).filter(|(a, b)| a.figure() == b.figure() && a.bound() == b.bound())?;
        let by_and_to = matches!((a.aspect(), b.aspect()), (Aspect::By, Aspect::To) | (Aspect::To, Aspect::By));
        let points = [a, b].iter().any(|amount| amount.unit.dimension == "points");
        let effect = match pair.comparison {
            _ if pair.elsewhere.is_some() => return None,
            Comparison::Incompatible if conflicts(alignment, pair) => Effect::Contradicts,
            Comparison::Unknown if by_and_to && is_direct(alignment, pair) => Effect::Contradicts,
            Comparison::Unknown
                if is_direct(alignment, pair)
                    && !points
                    && !a.unit.is_count()
                    && !b.unit.is_count()
                    && !a.unit.is_currency() =>
            {
                Effect::Blocks
            }
            _ => return None,
        };
        Some(fire(Rule::Unit, effect, alignment, pair))
    });
    fired.collect()
}
