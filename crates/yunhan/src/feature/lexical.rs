//! Lexical-semantic features: synonyms, antonyms, negation and word similarity.

use super::ratio;
use crate::Lexicons;
use crate::align::Alignment;
use crate::analysis::Analysis;
use crate::lexicon::Kinship;

pub(super) fn add(alignment: &Alignment, lexicons: &Lexicons, dense: &mut Vec<f32>) {
    let (text, hypothesis) = (alignment.text, alignment.hypothesis);
    let (theirs, ours) = (0..text.terms.len(), 0..hypothesis.terms.len());
    let novel: Vec<usize> = ours.clone().filter(|&h| alignment.coverage[h] < 1.0).collect();
    let dropped: Vec<usize> = theirs.clone().filter(|&t| alignment.used[t] < 1.0).collect();
    for kinship in
        [Kinship::Synonym, Kinship::Antonym, Kinship::Converse, Kinship::Narrower, Kinship::Broader, Kinship::Rival]
    {
        let related = novel.iter().filter(|&&h| dropped.iter().any(|&t| alignment.link(h, t).kinship == Some(kinship)));
        dense.push((related.count() as f32).sqrt());
    }
    let negations = |analysis: &Analysis| {
        let mut negators: Vec<_> = analysis.terms.iter().filter_map(|term| term.negation).collect();
        negators.dedup();
        negators.len().min(3) as f32
    };
    let (a, b) = (negations(text), negations(hypothesis));
    let mean = |values: &[f32]| values.iter().sum::<f32>() / values.len().max(1) as f32;
    dense.extend([a, b, (a + b) % 2.0, mean(&alignment.coverage), mean(&alignment.used)]);
    if lexicons.files.is_empty() {
        return;
    }
    for similarity in [Lexicons::cilin, Lexicons::hownet] {
        let table: Vec<Vec<f32>> = novel
            .iter()
            .map(|&h| dropped.iter().map(|&t| similarity(lexicons, hypothesis.word(h), text.word(t))).collect())
            .collect();
        let covered: f32 = table.iter().map(|row| row.iter().copied().fold(0.0, f32::max)).sum();
        let kept: f32 = (0..dropped.len()).map(|t| table.iter().map(|row| row[t]).fold(0.0, f32::max)).sum();
        dense.push(ratio(ours.len() - novel.len(), ours.len()) + covered / ours.len().max(1) as f32);
        dense.push(ratio(theirs.len() - dropped.len(), theirs.len()) + kept / theirs.len().max(1) as f32);
    }
    let opposed =
        novel.iter().filter(|&&h| dropped.iter().any(|&t| lexicons.are_antonyms(hypothesis.word(h), text.word(t))));
    dense.push((opposed.count() as f32).sqrt());
}
