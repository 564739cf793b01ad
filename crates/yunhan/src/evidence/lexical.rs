//! Lexical-semantic features: synonyms, antonyms, negation and word similarity.

use super::overlap::{Overlap, ratio};
use crate::align::Alignment;
use crate::analysis::Analysis;
use crate::feature::FeatureVector;
use crate::lexicon::{Kinship, Lexicons};

const MOST_NEGATIONS: usize = 3;

/// The terms on each side that the other does not have as they are.
struct Changed {
    new: Vec<usize>,
    dropped: Vec<usize>,
}

impl Changed {
    /// The root of how many new words are so `related` to a dropped one.
    fn count(&self, related: impl Fn(usize, usize) -> bool) -> f32 {
        (self
            .new
            .iter()
            .filter(|&&h| self.dropped.iter().any(|&t| related(h, t)))
            .count() as f32)
            .sqrt()
    }

    /// The overlap of words, where a changed one counts for its best `similarity` to another.
    fn overlap(&self, alignment: &Alignment, similarity: impl Fn(&str, &str) -> f32) -> Overlap {
        let (text, hypothesis) = (alignment.text, alignment.hypothesis);
        let row = |&h: &usize| {
            self.dropped
                .iter()
                .map(|&t| similarity(hypothesis.word(h), text.word(t)))
                .collect()
        };
        let table: Vec<Vec<f32>> = self.new.iter().map(row).collect();
        let said: f32 = table
            .iter()
            .map(|row| row.iter().copied().fold(0.0, f32::max))
            .sum();
        let kept: f32 = (0..self.dropped.len())
            .map(|t| table.iter().map(|row| row[t]).fold(0.0, f32::max))
            .sum();
        let share = |all: usize, changed: usize, similar: f32| {
            ratio(all - changed, all) + similar / all.max(1) as f32
        };
        Overlap {
            said: share(hypothesis.terms.len(), self.new.len(), said),
            kept: share(text.terms.len(), self.dropped.len(), kept),
        }
    }
}

pub(super) fn put(alignment: &Alignment, lexicons: Option<&Lexicons>, dense: &mut FeatureVector) {
    let (text, hypothesis) = (alignment.text, alignment.hypothesis);
    let inexact = |strengths: &[f32]| {
        (0..strengths.len())
            .filter(|&term| strengths[term] < 1.0)
            .collect()
    };
    let changed = Changed {
        new: inexact(&alignment.coverage),
        dropped: inexact(&alignment.used),
    };
    for (name, kinship) in [
        ("synonyms", Kinship::Synonym),
        ("antonyms", Kinship::Antonym),
        ("converses", Kinship::Converse),
        ("broader words", Kinship::Narrower),
        ("narrower words", Kinship::Broader),
        ("rival words", Kinship::Rival),
    ] {
        dense.put(
            name,
            changed.count(|h, t| alignment.link(h, t).kinship == Some(kinship)),
        );
    }
    let (theirs, ours) = (negations(text), negations(hypothesis));
    dense.put("negations in the text", theirs);
    dense.put("negations in the hypothesis", ours);
    dense.put("odd number of negations", (theirs + ours) % 2.0);
    let mean = |values: &[f32]| values.iter().sum::<f32>() / values.len().max(1) as f32;
    Overlap {
        said: mean(&alignment.coverage),
        kept: mean(&alignment.used),
    }
    .put("like words", dense);
    if let Some(lexicons) = lexicons {
        changed
            .overlap(alignment, |a, b| lexicons.cilin(a, b))
            .put("Cilin words", dense);
        changed
            .overlap(alignment, |a, b| lexicons.hownet(a, b))
            .put("HowNet words", dense);
        dense.put(
            "listed antonyms",
            changed.count(|h, t| lexicons.are_antonyms(hypothesis.word(h), text.word(t))),
        );
    }
}

fn negations(analysis: &Analysis) -> f32 {
    let mut negators: Vec<_> = analysis
        .terms
        .iter()
        .filter_map(|term| term.negation)
        .collect();
    negators.dedup();
    negators.len().min(MOST_NEGATIONS) as f32
}
