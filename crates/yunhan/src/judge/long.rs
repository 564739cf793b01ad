//! Pairs longer than the window: each sentence of the hypothesis is judged against the parts of the text that bear on it.

use std::sync::Arc;

use super::Judge;
use super::judgement::Outcome;
use super::pipeline::Job;
use super::verdict::{Distribution, Way, certain, likeliest, total};
use crate::error::{Error, Result};
use crate::finding::{Effect, Finding};
use crate::label::{Label, Labels};
use crate::pair::Pair;
use crate::passage::{Index, statements};
use crate::structure::{Excerpt, Quoted, Structure};
use crate::text::Text;

impl Judge {
    pub(super) fn long_outcome(&self, pair: &Pair, both_ways: bool) -> Result<Outcome> {
        let [text, hypothesis] =
            [&pair.text, &pair.hypothesis].map(|side| Text::new(side).folded().to_owned());
        if let Some((_, side)) = [(&text, "text"), (&hypothesis, "hypothesis")]
            .into_iter()
            .find(|(side, _)| side.is_empty())
        {
            return Err(Error::input("the text is empty").at(side));
        }
        if text == hypothesis {
            return Ok(Outcome {
                ways: vec![
                    Way {
                        classified: certain(Label::Entailment),
                        effects: Vec::new()
                    };
                    2
                ],
                ..Outcome::default()
            });
        }
        let [text, hypothesis] =
            [&pair.text, &pair.hypothesis].map(|side| Arc::new(Structure::parse(side)));
        let mut outcome = self.one_way(&text, &hypothesis)?;
        if both_ways {
            let backward = self.one_way(&hypothesis, &text)?;
            outcome.ways.extend(backward.ways);
            let is_known = outcome
                .findings
                .iter()
                .any(|finding| finding.effect == Effect::Contradicts);
            let conflicts = backward
                .findings
                .into_iter()
                .filter(|finding| finding.effect == Effect::Contradicts && !is_known);
            outcome.findings.extend(conflicts.map(Finding::backward));
        }
        outcome.findings.sort_by_key(|finding| finding.effect);
        Ok(outcome)
    }

    fn one_way(&self, text: &Arc<Structure>, hypothesis: &Arc<Structure>) -> Result<Outcome> {
        let window = self.pipeline.window();
        let limit = self.pipeline.longest_passage();
        let index = Index::of_evidence(vec![Arc::clone(text)], limit, &self.watcher)?;
        let mut verdicts = vec![certain(Label::Entailment)];
        let mut whole = Outcome::default();
        let mut parts: Vec<(Excerpt, Excerpt)> = Vec::new();
        let claims = statements(hypothesis, limit, &self.watcher)?;
        if claims.is_empty() {
            verdicts.push(certain(Label::Neutral));
        }
        for claim in claims
            .into_iter()
            .filter(|claim| !index.has_verbatim(claim))
        {
            let chosen = index.select(
                &claim.resolved.text,
                &index.search(&claim.resolved.text),
                window.saturating_sub(claim.resolved.len()),
            );
            match chosen.is_empty() {
                true => {
                    verdicts.push(certain(Label::Neutral));
                    whole.unmatched.push(hypothesis.span(claim.passage.extent));
                    whole.suspects.push(hypothesis.span(claim.passage.extent));
                }
                false => parts.push((index.compose(&chosen), claim.resolved)),
            }
        }
        let jobs: Vec<Job> = parts
            .iter()
            .map(|(premise, claim)| Job::forward(&premise.text, &claim.text))
            .collect();
        for ((premise, claim), outcome) in parts.iter().zip(self.outcomes(&jobs)) {
            let mut outcome = outcome?;
            outcome.relocate(
                Quoted {
                    excerpt: premise,
                    documents: &index.documents,
                },
                Quoted {
                    excerpt: claim,
                    documents: std::slice::from_ref(hypothesis),
                },
                &[],
            );
            verdicts.push(outcome.ways[0].corrected(&|_| true));
            whole.findings.extend(outcome.findings);
            whole.agreements.extend(outcome.agreements);
            whole.unmatched.extend(outcome.unmatched);
            whole.suspects.extend(outcome.suspects);
            if verdicts
                .last()
                .is_some_and(|verdict| likeliest(verdict).contradicts())
            {
                whole.instead = whole.instead.or(outcome.instead);
            }
        }
        whole.ways.push(Way {
            classified: conjunction(&verdicts),
            effects: Vec::new(),
        });
        Ok(whole)
    }
}

/// Sentences are entailed together as surely as the least sure, and contradicted as surely as the surest.
pub(crate) fn conjunction(verdicts: &[Distribution]) -> Distribution {
    let least_entailed = verdicts
        .iter()
        .map(|verdict| total(verdict, Label::entails))
        .fold(1.0, f32::min);
    let contradicted = verdicts
        .iter()
        .map(|verdict| total(verdict, Label::contradicts))
        .fold(0.0, f32::max);
    Labels::Three
        .all()
        .iter()
        .copied()
        .zip([
            least_entailed,
            contradicted,
            (1.0 - least_entailed - contradicted).max(0.0),
        ])
        .collect()
}

impl Outcome {
    /// Points every span at the documents that `premise` and `claim` were taken from, whose `ids` may be known.
    pub(crate) fn relocate(&mut self, premise: Quoted, claim: Quoted, ids: &[&str]) {
        for finding in self.findings.iter_mut().chain(&mut self.instead) {
            let (source, span) = premise.locate(&finding.text);
            (finding.text, finding.hypothesis) = (span, claim.locate(&finding.hypothesis).1);
            finding.source = ids.get(source).map(|&id| id.to_owned());
        }
        for agreement in &mut self.agreements {
            (agreement.text, agreement.hypothesis) = (
                premise.locate(&agreement.text).1,
                claim.locate(&agreement.hypothesis).1,
            );
        }
        self.unmatched
            .iter_mut()
            .chain(&mut self.suspects)
            .for_each(|span| *span = claim.locate(span).1);
    }
}
