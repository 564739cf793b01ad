//! Classifies one short pair and applies the rules to it.

use super::Judge;
use super::judgement::Outcome;
use super::pipeline::Evidence;
use super::verdict::{Distribution, Way, certain, likeliest, total};
use crate::align::{Alignment, MATCH};
use crate::rule::{self, Firing};
use crate::text::{Extent, Span};
use crate::{Direction, Effect, Label, Labels};

impl Judge {
    pub(super) fn outcome(&self, evidence: &Evidence) -> Outcome {
        let [forward, backward] = &evidence.alignments;
        let set = self.model.classes[0].set();
        // Texts that fold to one string agree, and one with no words agrees with nothing else.
        let foregone = match (forward.text, forward.hypothesis) {
            (a, b) if a.folded() == b.folded() => Some(Label::Bidirectional),
            (a, b) if [a, b].iter().any(|side| !side.folded().contains(char::is_alphanumeric)) => {
                Some(Label::Independent)
            }
            _ => None,
        };
        let classified = evidence.features.iter().map(|features| {
            let found = self.model.classifier.predict(features);
            let probability =
                |label| self.model.classes.iter().position(|class| class == label).map_or(0.0, |index| found[index]);
            foregone.map_or_else(
                || set.all().iter().map(|label| (*label, probability(label))).collect(),
                |label| certain(label.coarsened(set)),
            )
        });
        let classified: Vec<Distribution> = classified.collect();
        let is_b = classified.iter().map(likeliest).all(|label| label == Label::Bidirectional.coarsened(set))
            && (set == Labels::Five || classified.len() == 2);
        let rules = self.rules.iter().filter(|rule| foregone.is_none() && (is_b || !rule.is_from_paper()));
        let [ahead, back] = [forward, backward]
            .map(|alignment| rules.clone().flat_map(|rule| rule.apply(alignment)).collect::<Vec<_>>());
        // A contradiction holds both ways, whichever way it was found.
        let is_conflict = |firing: &Firing| firing.effect == Effect::Contradicts;
        let (mut conflicts, forward_blocks): (Vec<_>, Vec<_>) = ahead.into_iter().partition(is_conflict);
        let (mirrored, backward_blocks): (Vec<_>, Vec<_>) = back.into_iter().partition(is_conflict);
        let suspicion = classified
            .iter()
            .map(|way| total(way, |label| label == Label::Conflict.coarsened(set)))
            .fold(0.0, f32::max);
        conflicts.retain(|firing| firing.stands(suspicion) && !firing.is_explained_by(backward));
        conflicts.sort_by(|a, b| b.sureness.total_cmp(&a.sureness));
        for firing in mirrored
            .into_iter()
            .filter(|firing| firing.stands(suspicion) && !firing.is_explained_by(forward))
            .map(Firing::swapped)
        {
            if !conflicts
                .iter()
                .any(|known| known.text.0.overlaps(firing.text.0) || known.hypothesis.0.overlaps(firing.hypothesis.0))
            {
                conflicts.push(firing);
            }
        }
        let mut findings: Vec<_> =
            conflicts.iter().map(|firing| firing.finding(forward, Direction::Forward, self.language)).collect();
        if conflicts.is_empty() {
            findings
                .extend(forward_blocks.iter().map(|firing| firing.finding(forward, Direction::Forward, self.language)));
            // That a vaguer hypothesis does not entail its text is news only where the classifier thought it did.
            let overruled =
                backward_blocks.iter().filter(|_| classified.get(1).is_some_and(|way| likeliest(way).entails()));
            findings.extend(overruled.map(|firing| firing.finding(backward, Direction::Backward, self.language)));
        }
        let way = |(classified, blocks): (_, &Vec<Firing>)| Way {
            classified,
            effects: conflicts.iter().chain(blocks).map(|firing| (firing.rule, firing.effect)).collect(),
        };
        let ways = classified.into_iter().zip([&forward_blocks, &backward_blocks]).map(way).collect();
        Outcome { ways, findings, agreements: rule::agreements(forward), unmatched: unmatched(forward) }
    }
}

/// Runs of the hypothesis's content words that have no match.
fn unmatched(alignment: &Alignment) -> Vec<Span> {
    let mut runs: Vec<Extent> = Vec::new();
    for (h, term) in alignment.hypothesis.terms.iter().enumerate() {
        let derived = alignment.derived.iter().any(|derived| derived.h == h && derived.confirms);
        match runs.last_mut() {
            _ if alignment.coverage[h] >= MATCH || !term.is_content() || derived => {}
            Some(run) if run.end == term.extent.start => run.end = term.extent.end,
            _ => runs.push(term.extent),
        }
    }
    runs.into_iter().map(|run| alignment.hypothesis.text().span(run)).collect()
}
