//! Tells the clauses of an answer that claim nothing, by logistic regression on their hashed character runs.
//!
//! Model files hold this type field by field, so a change to it or to the hashing needs a new format version.

use half::f16;
use serde::{Deserialize, Serialize};

pub(crate) const SLOTS: usize = 1 << 17;
const LONGEST_RUN: usize = 3;

/// A weight for each slot, at half precision. With none, every clause is a claim.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Asides(pub Vec<[u8; 2]>);

/// The slots of a folded `clause`, with `traits` of its sentence as further words.
pub(crate) fn slots(clause: &str, traits: &[&str]) -> Vec<usize> {
    let slot = |text: &str| crc32fast::hash(text.as_bytes()) as usize % SLOTS;
    // One figure is as good as another.
    let marked = format!("^{}$", clause.replace(|c: char| c.is_ascii_digit(), "0"));
    let starts: Vec<usize> = marked
        .char_indices()
        .map(|(at, _)| at)
        .chain([marked.len()])
        .collect();
    let runs = (1..=LONGEST_RUN).flat_map(|length| {
        starts
            .windows(length + 1)
            .map(move |run| run[0]..run[length])
    });
    let mut slots: Vec<usize> = runs
        .map(|run| slot(&marked[run]))
        .chain(traits.iter().map(|word| slot(word)))
        .collect();
    slots.sort_unstable();
    slots.dedup();
    slots
}

impl Asides {
    /// The log odds that a clause with these `slots` claims nothing.
    pub fn logit(&self, slots: &[usize]) -> f32 {
        slots
            .iter()
            .filter_map(|&slot| self.0.get(slot))
            .map(|&weight| f16::from_le_bytes(weight).to_f32())
            .sum()
    }
}
