//! The evidence that a classifier sees, in groups that a recipe chooses from.

mod aligned;
mod edits;
mod event;
mod lexical;
mod statistical;
mod syntactic;

use std::str::FromStr;

use serde::{Deserialize, Serialize};

pub(crate) use edits::EDIT_SLOTS;

use crate::align::Alignment;
use crate::{Error, Lexicons};

/// A group of features. `docs/paper.md` lists the members of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Group {
    /// The two lengths alone.
    Length,
    /// Character overlap, the paper's baseline.
    Overlap,
    /// Word overlap, string distances and vector-space similarities.
    Statistical,
    /// Synonyms, antonyms, negation and word similarity.
    Lexical,
    /// Shared dependency arcs.
    Syntactic,
    /// Event-graph similarity, formula 7.
    Event,
    /// Directed coverage, and aligned values, roles, negations and stances.
    Alignment,
    /// The words that the hypothesis adds and drops.
    Edits,
    /// The neural encoder's logits.
    Encoder,
}

impl FromStr for Group {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        use Group::*;
        let names =
            ["length", "overlap", "statistical", "lexical", "syntactic", "event", "alignment", "edits", "encoder"];
        let all: Vec<_> = names
            .into_iter()
            .zip([Length, Overlap, Statistical, Lexical, Syntactic, Event, Alignment, Edits, Encoder])
            .collect();
        crate::named(name, &all)
    }
}

/// One direction of one pair.
#[derive(Clone, Default)]
pub(crate) struct Features {
    pub dense: Vec<f32>,
    /// Indexes below [`EDIT_SLOTS`].
    pub sparse: Vec<u16>,
    /// The encoder's logits for entailment, contradiction and neutral.
    pub logits: Option<[f32; 3]>,
}

pub(crate) fn extract(alignment: &Alignment, groups: &[Group], beta: f64, lexicons: &Lexicons) -> Features {
    let mut features = Features::default();
    let dense = &mut features.dense;
    for group in groups {
        match group {
            Group::Length => dense.extend(statistical::lengths(alignment)),
            Group::Overlap => dense.extend(statistical::overlap(alignment)),
            Group::Statistical => dense.extend(statistical::features(alignment)),
            Group::Lexical => lexical::add(alignment, lexicons, dense),
            Group::Syntactic => dense.extend(syntactic::features(alignment)),
            Group::Event => dense.extend(event::features(alignment, beta)),
            Group::Alignment => aligned::add(alignment, dense),
            Group::Edits => features.sparse = edits::features(alignment),
            // The judge runs the encoder over many pairs at once, and fills its logits in.
            Group::Encoder => {}
        }
    }
    features
}

/// `part` over `whole`, or zero if there is no whole.
fn ratio(part: usize, whole: usize) -> f32 {
    part as f32 / whole.max(1) as f32
}

/// How many of `a` are in `b`, counting repeats no more often than `b` has them. Both are sorted.
fn shared<T: Ord>(a: &[T], b: &[T]) -> usize {
    let (mut i, mut j, mut count) = (0, 0, 0);
    while i < a.len() && j < b.len() {
        let order = a[i].cmp(&b[j]);
        count += usize::from(order.is_eq());
        (i, j) = (i + usize::from(order.is_le()), j + usize::from(order.is_ge()));
    }
    count
}

/// The share of the hypothesis's items that the text has, and the share of the text's that the hypothesis has.
fn overlaps<T: Ord>(text: impl Iterator<Item = T>, hypothesis: impl Iterator<Item = T>) -> [f32; 2] {
    let (mut text, mut hypothesis): (Vec<T>, Vec<T>) = (text.collect(), hypothesis.collect());
    text.sort_unstable();
    hypothesis.sort_unstable();
    let count = shared(&text, &hypothesis);
    [ratio(count, hypothesis.len()), ratio(count, text.len())]
}

/// A word as a number, which sorts and compares faster.
fn key(word: impl std::hash::Hash) -> u64 {
    std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, word)
}
