//! How much two bags of items have in common.

use std::hash::{BuildHasher, Hash};

use crate::feature::FeatureVector;

/// `part` over `whole`, or zero if there is no whole.
pub(super) fn ratio(part: usize, whole: usize) -> f32 {
    part as f32 / whole.max(1) as f32
}

/// A word as a number, which sorts and compares faster.
pub(super) fn key(word: impl Hash) -> u64 {
    rustc_hash::FxBuildHasher.hash_one(word)
}

#[derive(Clone, Copy)]
pub(super) struct Overlap {
    /// The share of the hypothesis's items that the text has.
    pub said: f32,
    /// The share of the text's items that the hypothesis has.
    pub kept: f32,
}

impl Overlap {
    /// An item that is repeated counts as often as both sides have it.
    pub fn of<T: Ord>(text: impl Iterator<Item = T>, hypothesis: impl Iterator<Item = T>) -> Self {
        let (mut text, mut hypothesis): (Vec<T>, Vec<T>) = (text.collect(), hypothesis.collect());
        text.sort_unstable();
        hypothesis.sort_unstable();
        let (mut t, mut h, mut shared) = (0, 0, 0);
        while t < text.len() && h < hypothesis.len() {
            let order = text[t].cmp(&hypothesis[h]);
            shared += usize::from(order.is_eq());
            t += usize::from(order.is_le());
            h += usize::from(order.is_ge());
        }
        Self {
            said: ratio(shared, hypothesis.len()),
            kept: ratio(shared, text.len()),
        }
    }

    pub fn put(self, items: &str, dense: &mut FeatureVector) {
        dense.put(format_args!("{items} said"), self.said);
        dense.put(format_args!("{items} kept"), self.kept);
    }
}
