//! Classifies one short pair and applies the rules to it.

use super::judgement::Outcome;
use super::pipeline::Examined;
use super::verdict::{Distribution, Way, certain, likeliest, total};
use super::{Judge, faults};
use crate::align::Alignment;
use crate::conflict::Assessment;
use crate::evidence::Features;
use crate::finding::{Agreement, Direction, Effect, Finding, Rule};
use crate::label::{Label, Labels};
use crate::rule::{self, Firing, Sides};

/// Values that fit their slots less well than this agree only by chance, and are not reported.
const LEAST_FIT: f32 = 0.4;

/// What the rules say of one direction.
struct Fired {
    conflicts: Vec<Firing>,
    blocks: Vec<Firing>,
}

impl Fired {
    /// Keeps the contradictions that stand, given the classifier's `suspicion` of one.
    fn new(rules: &[Rule], assessment: &Assessment, opposite: &Alignment, suspicion: f32) -> Self {
        let firings = rules.iter().flat_map(|&rule| rule::fire(rule, assessment));
        let (mut conflicts, blocks): (Vec<_>, Vec<_>) =
            firings.partition(|firing| firing.objection.effect == Effect::Contradicts);
        conflicts.retain(|firing| firing.stands(suspicion) && !firing.is_explained_by(opposite));
        Self { conflicts, blocks }
    }
}

impl Judge {
    pub(crate) fn outcome(&self, examined: &Examined) -> Outcome {
        let [forward, backward] = &examined.assessments;
        let set = self.model.classes[0].set();
        let (classified, rules) = match foregone(&forward.alignment) {
            Some(label) => (
                vec![certain(label.coarsened(set)); examined.features.len()],
                Vec::new(),
            ),
            None => {
                let classified: Vec<Distribution> = examined
                    .features
                    .iter()
                    .map(|one| self.classify(one))
                    .collect();
                let is_b = is_bidirectional(&classified, set);
                (
                    classified,
                    self.rules
                        .iter()
                        .copied()
                        .filter(|rule| is_b || !rule.is_from_paper())
                        .collect(),
                )
            }
        };
        let of_conflict = |way| total(way, |label| label == Label::Conflict.coarsened(set));
        let suspicion = classified.iter().map(of_conflict).fold(0.0, f32::max);
        let ahead = Fired::new(&rules, forward, &backward.alignment, suspicion);
        let back = Fired::new(&rules, backward, &forward.alignment, suspicion);
        let conflicts = merged(ahead.conflicts, back.conflicts);

        let reported = if conflicts.is_empty() {
            &ahead.blocks
        } else {
            &conflicts
        };
        let mut findings: Vec<_> = reported
            .iter()
            .map(|firing| firing.finding(&forward.alignment, Direction::Forward, self.language))
            .collect();
        // That a vaguer hypothesis does not entail its text is news only where the classifier thought it did.
        if conflicts.is_empty()
            && classified
                .get(1)
                .is_some_and(|way| likeliest(way).entails())
        {
            let finding = |firing: &Firing| {
                firing.finding(&backward.alignment, Direction::Backward, self.language)
            };
            findings.extend(back.blocks.iter().map(finding));
        }
        let way = |(classified, blocks): (_, &Vec<Firing>)| Way {
            classified,
            effects: conflicts
                .iter()
                .chain(blocks)
                .map(|firing| (firing.rule, firing.objection.effect))
                .collect(),
        };
        let ways = classified
            .into_iter()
            .zip([&ahead.blocks, &back.blocks])
            .map(way)
            .collect();
        let mut outcome = Outcome {
            ways,
            findings,
            ..Outcome::default()
        };
        let is_entailed = likeliest(&outcome.ways[0].corrected(&|_| true)).entails();
        self.describe(forward, &mut outcome, !is_entailed);
        outcome
    }

    /// Adds what the alignment shows whatever the rules find, and if the hypothesis `may_fail`, where.
    fn describe(&self, assessment: &Assessment, outcome: &mut Outcome, may_fail: bool) {
        outcome.agreements = agreements(assessment);
        outcome.unmatched = faults::unmatched(assessment);
        if may_fail {
            outcome.suspects = faults::suspects(assessment);
            let whole = || {
                Some([
                    faults::nearest_clause(&assessment.alignment)?,
                    outcome.suspects.first()?.clone(),
                ])
            };
            outcome.instead = faults::substitution(assessment)
                .or_else(whole)
                .map(|sides| Finding::instead(sides, self.language));
        }
    }

    /// What the alignment shows of a pair that is not classified, and all that the rules object to, with how often each is real.
    pub(crate) fn objections(&self, examined: &Examined) -> (Outcome, Vec<(Finding, f32)>) {
        let [forward, backward] = &examined.assessments;
        let rules: Vec<Rule> = self
            .rules
            .iter()
            .copied()
            .filter(|rule| !rule.is_from_paper())
            .collect();
        let ahead = Fired::new(&rules, forward, &backward.alignment, 1.0);
        let back = Fired::new(&rules, backward, &forward.alignment, 1.0);
        let firings = merged(ahead.conflicts, back.conflicts)
            .into_iter()
            .chain(ahead.blocks);
        let found = |firing: Firing| {
            (
                firing.finding(&forward.alignment, Direction::Forward, self.language),
                firing.objection.sureness,
            )
        };
        let mut outcome = Outcome::default();
        self.describe(forward, &mut outcome, true);
        (outcome, firings.map(found).collect())
    }

    /// A probability for every label of the model's set, even one that it never saw.
    fn classify(&self, features: &Features) -> Distribution {
        let (classes, found) = (&self.model.classes, self.model.predict(features));
        let probability = |label| {
            classes
                .iter()
                .position(|&class| class == label)
                .map_or(0.0, |index| found[index])
        };
        classes[0]
            .set()
            .all()
            .iter()
            .map(|&label| (label, probability(label)))
            .collect()
    }
}

/// Texts that fold to one string agree, and one with no words agrees with nothing else.
fn foregone(alignment: &Alignment) -> Option<Label> {
    let sides = [alignment.text.folded(), alignment.hypothesis.folded()];
    if sides[0] == sides[1] {
        return Some(Label::Bidirectional);
    }
    sides
        .iter()
        .any(|side| !side.contains(char::is_alphanumeric))
        .then_some(Label::Independent)
}

fn is_bidirectional(classified: &[Distribution], set: Labels) -> bool {
    let has_both_ways = set == Labels::Five || classified.len() == 2;
    has_both_ways
        && classified
            .iter()
            .all(|way| likeliest(way) == Label::Bidirectional.coarsened(set))
}

/// A contradiction holds both ways, whichever way it was found. The surest forward one comes first.
fn merged(mut forward: Vec<Firing>, backward: Vec<Firing>) -> Vec<Firing> {
    forward.sort_by(|a, b| b.objection.sureness.total_cmp(&a.objection.sureness));
    for firing in backward.into_iter().map(Firing::swapped) {
        if !forward.iter().any(|known| known.overlaps(&firing)) {
            forward.push(firing);
        }
    }
    forward
}

fn agreements(assessment: &Assessment) -> Vec<Agreement> {
    let alignment = &assessment.alignment;
    let (text, hypothesis) = (alignment.text, alignment.hypothesis);
    let entailing = assessment
        .values
        .iter()
        .filter(|value| value.entails)
        .map(|value| &value.pair);
    let respelled = entailing
        .filter(|pair| pair.fit >= LEAST_FIT && text.word(pair.t) != hypothesis.word(pair.h));
    let stated = respelled.map(|pair| Sides::terms(alignment, pair.t, pair.h));
    let derived = assessment
        .confirmed()
        .map(|derived| Sides::derived(alignment, derived));
    let agreement = |sides: Sides| Agreement {
        text: text.text().span(sides.text.extent),
        hypothesis: hypothesis.text().span(sides.hypothesis.extent),
        text_normal: sides.text.normal.to_string(),
        hypothesis_normal: sides.hypothesis.normal.to_string(),
    };
    stated.chain(derived).map(agreement).collect()
}
