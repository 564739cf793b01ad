//! Syntactic features: what the two dependency trees share.

use super::overlap::{Overlap, key};
use crate::analysis::Analysis;
use crate::feature::FeatureVector;

#[derive(Hash)]
struct Arc {
    dependent: u64,
    relation: &'static str,
    head: u64,
}

fn arcs(analysis: &Analysis) -> Vec<Arc> {
    let words: Vec<u64> = analysis
        .tokens()
        .iter()
        .map(|token| key(&analysis.folded()[token.word.extent]))
        .collect();
    let all = analysis
        .tokens()
        .iter()
        .zip(&words)
        .map(|(token, &dependent)| Arc {
            dependent,
            relation: token.dependency.relation,
            head: words[token.dependency.head],
        });
    all.filter(|arc| arc.relation != "punct").collect()
}

pub(super) fn put(text: &Analysis, hypothesis: &Analysis, dense: &mut FeatureVector) {
    let (text, hypothesis) = (arcs(text), arcs(hypothesis));
    let overlap = |item: &dyn Fn(&Arc) -> Option<u64>| {
        Overlap::of(
            text.iter().filter_map(item),
            hypothesis.iter().filter_map(item),
        )
    };
    overlap(&|arc| Some(key(arc))).put("labelled arcs", dense);
    overlap(&|arc| Some(arc.dependent ^ arc.head)).put("linked words", dense);
    for relation in ["root", "nsubj", "obj"] {
        let fillers = overlap(&|arc| (arc.relation == relation).then_some(arc.dependent));
        dense.put(format_args!("same {relation}"), fillers.said);
    }
}
