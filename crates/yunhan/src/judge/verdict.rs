//! From the classifier's probabilities and the rules' effects to a label.

use crate::finding::{Effect, Rule};
use crate::label::{Label, Labels};
use crate::tagger::argmax;

/// The least probability of a contradiction that a rule finds: the precision that such rules are held to.
const RULE_PRECISION: f32 = 0.95;
/// What is left of an entailment that a rule blocks.
const BLOCKED: f32 = 0.05;

/// A probability for each label of one set.
pub(crate) type Distribution = Vec<(Label, f32)>;

/// One direction of a pair.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Way {
    pub classified: Distribution,
    pub effects: Vec<(Rule, Effect)>,
}

pub(crate) fn likeliest(distribution: &Distribution) -> Label {
    distribution[argmax(&distribution.iter().map(|entry| entry.1).collect::<Vec<_>>())].0
}

pub(crate) fn total(distribution: &Distribution, wanted: impl Fn(Label) -> bool) -> f32 {
    distribution
        .iter()
        .filter(|entry| wanted(entry.0))
        .fold(0.0, |sum, entry| sum + entry.1)
}

/// All of the probability on `label`, in its own set.
pub(crate) fn certain(label: Label) -> Distribution {
    label
        .set()
        .all()
        .iter()
        .map(|&other| (other, f32::from(other == label)))
        .collect()
}

impl Way {
    /// The probabilities after the `heeded` rules.
    pub fn corrected(&self, heeded: &dyn Fn(Rule) -> bool) -> Distribution {
        let mut distribution = self.classified.clone();
        let set = distribution[0].0.set();
        let mut shift = |from: &dyn Fn(Label) -> bool, to: Label, kept: f32| {
            let moved = total(&distribution, from) * (1.0 - kept);
            for (label, probability) in &mut distribution {
                *probability = if *label == to {
                    *probability + moved
                } else if from(*label) {
                    *probability * kept
                } else {
                    *probability
                };
            }
        };
        match self
            .effects
            .iter()
            .filter(|(rule, _)| heeded(*rule))
            .map(|(_, effect)| *effect)
            .min()
        {
            Some(Effect::Contradicts) => {
                let conflict = Label::Conflict.coarsened(set);
                let rest = total(&self.classified, |label| label != conflict);
                shift(
                    &|label| label != conflict,
                    conflict,
                    ((1.0 - RULE_PRECISION) / rest).min(1.0),
                );
            }
            Some(Effect::Blocks) => {
                shift(&Label::entails, Label::Independent.coarsened(set), BLOCKED)
            }
            Some(Effect::Confirms) | None => {}
        }
        distribution
    }
}

/// The label in `set` and every label's probability, from one way or from two three-way ones.
pub(crate) fn decide(
    ways: &[Way],
    set: Labels,
    heeded: &dyn Fn(Rule) -> bool,
) -> (Label, Distribution) {
    let forward = ways[0].corrected(heeded);
    let (label, fine) = match ways.get(1).filter(|_| set > forward[0].0.set()) {
        Some(backward) => {
            let backward = backward.corrected(heeded);
            let joint = forward
                .iter()
                .flat_map(|&(a, p)| backward.iter().map(move |&(b, q)| (joined(a, b), p * q)));
            (
                joined(likeliest(&forward), likeliest(&backward)),
                joint.collect(),
            )
        }
        None => (likeliest(&forward).coarsened(set), forward),
    };
    // Summed as doubles, so that swapping the texts cannot change a last digit.
    let sum = |class: Label| {
        fine.iter()
            .filter(|entry| entry.0.coarsened(set) == class)
            .fold(0.0, |sum, entry| sum + f64::from(entry.1)) as f32
    };
    let mut distribution: Distribution =
        set.all().iter().map(|&class| (class, sum(class))).collect();
    lift(&mut distribution, label);
    (label, distribution)
}

fn joined(forward: Label, backward: Label) -> Label {
    match (forward.entails(), backward.entails()) {
        (true, true) => Label::Bidirectional,
        (true, false) => Label::Forward,
        (false, true) => Label::Reverse,
        _ if forward.contradicts() || backward.contradicts() => Label::Conflict,
        _ => Label::Independent,
    }
}

/// Near a tie, the label that each direction's own choice leads to may not have the largest product. It is then
/// pooled with those above it, so that the label given is always the likeliest one shown.
fn lift(distribution: &mut Distribution, label: Label) {
    const LEAD: f32 = 1e-3;
    let own = total(distribution, |other| other == label);
    let pooled = distribution.iter().filter(|entry| entry.1 >= own);
    let (count, sum) = pooled.fold((0.0, 0.0), |(count, sum), entry| {
        (count + 1.0, sum + f64::from(entry.1))
    });
    for (other, probability) in distribution.iter_mut().filter(|entry| entry.1 >= own) {
        *probability = (sum / f64::from(count)) as f32
            + if *other == label {
                LEAD * (count - 1.0)
            } else {
                -LEAD
            };
    }
}
