//! How one term of the text bears on one term of the hypothesis.

use crate::analysis::{Analysis, Class};
use crate::lexicon::Kinship;
use crate::network::VOCABULARY;
use crate::value::{Comparison, Value};

/// A link at least this strong means that the text has the hypothesis's word, or one as good.
pub(crate) const MATCH: f32 = 0.6;

#[derive(Clone, Copy, Default)]
pub(crate) struct Link {
    /// From 0 to 1: how far the text's term stands in for the hypothesis's.
    pub strength: f32,
    pub kinship: Option<Kinship>,
    /// For two values, the text's against the hypothesis's.
    pub comparison: Option<Comparison>,
}

pub(super) fn link(text: &Analysis, t: usize, hypothesis: &Analysis, h: usize) -> Link {
    let (ours, theirs) = (&text.terms[t], &hypothesis.terms[h]);
    let (a, b) = (text.word(t), hypothesis.word(h));
    let values = (text.value(t), hypothesis.value(h));
    if let (Some(x), Some(y)) = values {
        let comparison = x.compare(y);
        let strength = match comparison {
            Comparison::Equal => 1.0,
            Comparison::Narrower => 0.95,
            Comparison::Wider => 0.5,
            Comparison::Overlapping => 0.4,
            Comparison::Unknown | Comparison::Incompatible => f32::from(a == b),
        };
        return Link { strength, kinship: None, comparison: Some(comparison) };
    }
    if a == b {
        return Link { strength: 1.0, ..Link::default() };
    }
    let kinship = ours.entry.zip(theirs.entry).and_then(|(x, y)| x.kinships(y).min());
    let numeric = |value: Option<&Value>| value.is_some_and(|value| !matches!(value, Value::Place(_)));
    let spelled = match ours.characters & theirs.characters {
        0 => 0.0,
        _ if numeric(values.0) || numeric(values.1) => 0.8 * f32::from(b.len() > 3 && a.contains(b)),
        _ => spelling(a, b, || occurs_at(text, t, b), ours.class == Class::Name && theirs.class == Class::Name),
    };
    let strength = match kinship {
        Some(Kinship::Synonym) => 0.92,
        Some(Kinship::Narrower) => 0.85,
        Some(Kinship::Ally) => spelled.max(0.78),
        Some(Kinship::Converse) => 0.5,
        Some(Kinship::Broader) => spelled.max(0.45),
        Some(Kinship::Antonym | Kinship::Rival) => 0.0,
        None if ours.word.0 == 0 || theirs.word.0 == 0 || values.0.is_some() || values.1.is_some() => spelled,
        // Vectors also bring rivals and opposites together, so they alone never make a match.
        None => spelled.max((VOCABULARY.cosine(ours.word, theirs.word) - 0.3).clamp(0.0, 0.55)),
    };
    Link { strength, kinship, comparison: None }
}

/// Whether the text spells out `word` over term `t`, which jieba cut otherwise.
fn occurs_at(text: &Analysis, t: usize, word: &str) -> bool {
    let (folded, extent) = (text.folded(), text.terms[t].extent);
    let from = folded.ceil_char_boundary((extent.start + 1).saturating_sub(word.len()));
    folded[from..folded.floor_char_boundary(extent.end - 1 + word.len())].contains(word)
}

fn spelling(a: &str, b: &str, spelled_out: impl Fn() -> bool, both_names: bool) -> f32 {
    let (length_a, length_b) = (a.chars().count(), b.chars().count());
    let abbreviates = |short: &str, long: &str| {
        let mut rest = long.chars();
        short.chars().all(|c| rest.any(|other| other == c))
    };
    if a.contains(b) {
        if length_b > 1 {
            0.9
        } else if length_a == 2 {
            0.75
        } else {
            0.5
        }
    } else if length_b > 1 && spelled_out() {
        0.95
    } else if b.contains(a) {
        if length_b - length_a == 1 { 0.7 } else { 0.5 }
    } else if a.is_ascii() || b.is_ascii() {
        0.0
    } else if (length_b > 1 && abbreviates(b, a)) || (length_a > 1 && abbreviates(a, b)) {
        0.75
    } else {
        let shared = b.chars().filter(|&c| a.contains(c)).count() as f32 / length_a.max(length_b) as f32;
        if both_names { shared * 0.4 } else { (shared * 0.9).min(0.55) }
    }
}
