//! A value that the text does give, but to another subject or event.

use super::place::locates;
use super::value::{conflicts, fire, is_repeatable, pairs};
use super::{Effect, Firing, Rule};
use crate::align::Alignment;
use crate::value::Value;

pub(super) fn apply(alignment: &Alignment) -> Vec<Firing> {
    let misplaced = pairs(alignment).filter(|&(pair, theirs, _)| {
        let unique = match theirs {
            Value::Amount(_) => true,
            Value::Time(_) => !is_repeatable(alignment, pair),
            Value::Place(_) => {
                !is_repeatable(alignment, pair)
                    && locates(alignment.text, pair.t)
                    && locates(alignment.hypothesis, pair.h)
            }
            Value::Ordinal(_) | Value::Identifier(_) => false,
        };
        unique && pair.elsewhere.is_some() && conflicts(alignment, pair)
    });
    misplaced.map(|(pair, ..)| fire(Rule::Binding, Effect::Contradicts, alignment, pair)).collect()
}
