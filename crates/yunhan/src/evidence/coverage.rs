//! Features of what the text leaves unsaid, and of what the hypothesis leaves out.
//!
//! Sums of weights go in as their roots, so that a long text does not swamp the rest.

use enum_map::EnumMap;

use super::word_class::WordClass;
use crate::align::{Alignment, MATCH};
use crate::conflict::Assessment;
use crate::feature::FeatureVector;

/// Keeps the share of a hypothesis with no terms finite.
const LEAST_WEIGHT: f32 = 0.1;

pub(super) fn put(assessment: &Assessment, dense: &mut FeatureVector) {
    let alignment = &assessment.alignment;
    let (text, hypothesis) = (alignment.text, alignment.hypothesis);
    let mut unsaid = EnumMap::<WordClass, f32>::default();
    let (mut total, mut worst, mut run, mut longest_run) = (0.0_f32, 0.0_f32, 0.0, 0.0_f32);
    for (h, term) in hypothesis.terms.iter().enumerate() {
        let gap = if assessment.is_confirmed(h) {
            0.0
        } else {
            term.weight * (1.0 - alignment.coverage[h])
        };
        unsaid[WordClass::of(hypothesis, h)] += gap;
        total += term.weight;
        worst = worst.max(gap);
        run = if alignment.coverage[h] < MATCH {
            run + gap
        } else {
            0.0
        };
        longest_run = longest_run.max(run);
    }
    let (mut dropped, mut all_dropped) = (EnumMap::<WordClass, f32>::default(), 0.0_f32);
    for (t, term) in text.terms.iter().enumerate() {
        let gap = term.weight * (1.0 - alignment.used[t]);
        all_dropped += gap;
        if alignment.homes.contains(&term.clause) {
            dropped[WordClass::of(text, t)] += gap;
        }
    }
    for (class, weight) in unsaid {
        dense.put(format_args!("unsaid {class}"), weight.sqrt());
    }
    for (class, weight) in dropped {
        dense.put(format_args!("dropped {class}"), weight.sqrt());
    }
    let all_unsaid: f32 = unsaid.values().sum();
    dense.put("share unsaid", all_unsaid / total.max(LEAST_WEIGHT));
    dense.put("all unsaid", all_unsaid.sqrt());
    dense.put("all dropped", all_dropped.sqrt());
    dense.put("worst unsaid word", worst);
    dense.put("longest unsaid run", longest_run.sqrt());
    by_clause(alignment, dense);
    content_words(alignment, dense);
}

fn by_clause(alignment: &Alignment, dense: &mut FeatureVector) {
    let (text, hypothesis) = (alignment.text, alignment.hypothesis);
    let mut strayed = 0.0_f32;
    for (h, term) in hypothesis.terms.iter().enumerate() {
        let home = text.clauses.get(alignment.homes[term.clause]);
        let at_home = home.map_or(0.0, |home| alignment.best_among(h, home.frame()));
        strayed += term.weight * (alignment.coverage[h] - at_home);
    }
    dense.put("said only in other clauses", strayed.max(0.0).sqrt());
    let clauses = hypothesis
        .clauses
        .iter()
        .filter(|clause| !clause.terms.is_empty());
    let shares = clauses.map(|clause| alignment.share(clause.terms.clone(), 0..text.terms.len()));
    dense.put("least said clause", shares.fold(1.0, f32::min));
}

fn content_words(alignment: &Alignment, dense: &mut FeatureVector) {
    let (text, hypothesis) = (alignment.text, alignment.hypothesis);
    let terms = 0..hypothesis.terms.len();
    let said = || {
        terms
            .clone()
            .filter(|&h| hypothesis.terms[h].is_content())
            .map(|h| alignment.coverage[h])
    };
    dense.put("first word said", said().next().unwrap_or(0.0));
    dense.put("last word said", said().next_back().unwrap_or(0.0));
    dense.put("every word said", said().all(|said| said >= MATCH));
    let unsaid = terms
        .clone()
        .filter(|&h| alignment.coverage[h] < MATCH)
        .flat_map(|h| hypothesis.word(h).chars());
    dense.put(
        "new characters",
        (unsaid.filter(|&c| !text.folded().contains(c)).count() as f32).sqrt(),
    );
}
