//! Syntactic features: what the two dependency trees share.

use super::{key, overlaps};
use crate::align::Alignment;
use crate::analysis::Analysis;

/// Each arc's dependent, relation and head.
fn arcs(analysis: &Analysis) -> Vec<(u64, &'static str, u64)> {
    let words: Vec<u64> = analysis.tokens().iter().map(|token| key(&analysis.folded()[token.word.extent])).collect();
    let all = analysis
        .tokens()
        .iter()
        .zip(&words)
        .map(|(token, &word)| (word, token.dependency.relation, words[token.dependency.head]));
    all.filter(|arc| arc.1 != "punct").collect()
}

pub(super) fn features(alignment: &Alignment) -> impl Iterator<Item = f32> {
    let (text, hypothesis) = (arcs(alignment.text), arcs(alignment.hypothesis));
    let labelled = overlaps(text.iter().map(key), hypothesis.iter().map(key));
    let unlabelled = overlaps(text.iter().map(|arc| arc.0 ^ arc.2), hypothesis.iter().map(|arc| arc.0 ^ arc.2));
    let same_filler = ["root", "nsubj", "obj"].map(|relation| {
        let fillers = |arcs: &[(u64, &str, u64)]| {
            arcs.iter().filter(|arc| arc.1 == relation).map(|arc| arc.0).collect::<Vec<_>>().into_iter()
        };
        overlaps(fillers(&text), fillers(&hypothesis))[0]
    });
    labelled.into_iter().chain(unlabelled).chain(same_filler)
}
