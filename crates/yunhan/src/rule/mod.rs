//! Rules that make a verdict a contradiction or block an entailment, and say why. One that is unsure stays silent.
//!
//! Each rule is one file, with its test, its sureness and its wording. A fixed sureness is about how
//! often the rule's contradictions were real on the corpus.

mod antonym;
mod arithmetic;
mod binding;
mod factuality;
mod firing;
mod negation;
mod number;
mod paper;
mod place;
mod range;
mod role;
mod time;
mod unit;

pub(crate) use firing::{Firing, Sides};

use crate::conflict::Assessment;
use crate::finding::Rule;

pub(crate) fn fire(rule: Rule, assessment: &Assessment) -> Vec<Firing> {
    let alignment = &assessment.alignment;
    let objections = match rule {
        Rule::Number => number::objections(assessment),
        Rule::Unit => unit::objections(assessment),
        Rule::Range => range::objections(assessment),
        Rule::Time => time::objections(assessment),
        Rule::Place => place::objections(assessment),
        Rule::Binding => binding::objections(assessment),
        Rule::Arithmetic => arithmetic::objections(assessment),
        Rule::Role => role::objections(alignment),
        Rule::Negation => negation::objections(alignment),
        Rule::Antonym => antonym::objections(alignment),
        Rule::Factuality => factuality::objections(alignment),
        Rule::Word | Rule::Condition => Vec::new(),
        Rule::PaperNumber => paper::numbers(alignment),
        Rule::PaperPlace => paper::places(alignment),
        Rule::PaperTime => paper::times(alignment),
    };
    objections
        .into_iter()
        .map(|objection| Firing { rule, objection })
        .collect()
}

/// Checks a table of a text, a hypothesis and what `rule` says of them: the two sides' words, joined
/// by `≠` for a contradiction and by `⇏` for a block, or nothing if it stays silent.
#[cfg(test)]
#[track_caller]
fn assert_says(rule: Rule, cases: &[(&str, &str, &str)]) {
    let mut wrong = Vec::new();
    for &(text, hypothesis, expected) in cases {
        let sides = [text, hypothesis].map(crate::analysis::Analysis::given);
        let describe = |Firing { objection, .. }: &Firing| {
            let sign = if objection.effect == crate::finding::Effect::Contradicts {
                '≠'
            } else {
                '⇏'
            };
            let firing::Sides { text, hypothesis } = &objection.sides;
            format!(
                "{} {sign} {}",
                &sides[0].folded()[text.extent],
                &sides[1].folded()[hypothesis.extent]
            )
        };
        let said: Vec<String> = fire(rule, &Assessment::new(&sides[0], &sides[1]))
            .iter()
            .map(describe)
            .collect();
        if said.join("; ") != expected {
            wrong.push(format!("{text} {hypothesis}: {said:?}, not {expected:?}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
