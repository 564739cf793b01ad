//! Sets how readily a claim is flagged, and what an answer's risk means, from guesses on answers that were held out.

use serde::Serialize;

use crate::document::MIN_PROBABILITY;
use crate::document::check::lessons::decide;
use crate::model::claims::{leaning, raw_risk, sigmoid};

/// The leans that are tried, in tenths of a logit.
const LEANS: std::ops::RangeInclusive<i8> = -25..=25;
/// A lean is scored together with this many on either side, so that one lucky answer does not choose it.
const SMOOTHED_OVER: usize = 4;
const RISK_STEPS: usize = 3000;
const RISK_RATE: f32 = 0.1;

/// What a classifier makes of a claim, before its lean.
pub(super) struct Guess {
    pub logits: [f32; 3],
    /// How many claims its answer has.
    pub among: usize,
    pub foregone: Option<[f32; 3]>,
    pub is_faulty: Option<bool>,
}

/// An answer's guesses.
pub(super) struct Guessed {
    pub claims: Vec<Guess>,
    pub is_faulty: bool,
}

/// How a model does on labelled answers. Each is a share.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Figures {
    /// Of the sentences that were checked and have no fault.
    pub true_claims_flagged: f64,
    /// Of those that have one.
    pub faults_caught: f64,
    /// Of the faithful answers.
    pub answers_cleared: f64,
    /// Of the faulty ones.
    pub answers_stopped: f64,
}

impl Guess {
    fn probabilities(&self, lean: f32) -> [f32; 3] {
        self.foregone
            .unwrap_or_else(|| leaning(self.logits, lean, self.among))
    }

    fn is_flagged(&self, lean: f32) -> bool {
        decide(self.probabilities(lean), MIN_PROBABILITY, self.among)
            .0
            .is_fault()
    }
}

/// Given whether each thing is faulty and whether it was flagged, the flagged share of the sound ones and of the faulty.
fn flagged(outcomes: impl Iterator<Item = (bool, bool)>) -> [f64; 2] {
    let mut counts = [[0.0_f64; 2]; 2];
    outcomes.for_each(|(is_faulty, is_flagged)| {
        counts[usize::from(is_faulty)][usize::from(is_flagged)] += 1.0
    });
    counts.map(|[passed, flagged]| flagged / (passed + flagged).max(1.0))
}

impl Figures {
    pub(super) fn new(answers: &[Guessed], lean: f32) -> Self {
        let claims = answers.iter().flat_map(|answer| &answer.claims);
        let [true_claims_flagged, faults_caught] =
            flagged(claims.filter_map(|claim| Some((claim.is_faulty?, claim.is_flagged(lean)))));
        let outcome = |answer: &Guessed| {
            (
                answer.is_faulty,
                answer.claims.iter().any(|claim| claim.is_flagged(lean)),
            )
        };
        let [held_up, answers_stopped] = flagged(answers.iter().map(outcome));
        Self {
            true_claims_flagged,
            faults_caught,
            answers_cleared: 1.0 - held_up,
            answers_stopped,
        }
    }

    /// The mean of the four, each turned so that more is better.
    pub fn mean(&self) -> f64 {
        (1.0 - self.true_claims_flagged
            + self.faults_caught
            + self.answers_cleared
            + self.answers_stopped)
            / 4.0
    }
}

fn leans() -> impl Iterator<Item = f32> {
    LEANS.map(|tenths| f32::from(tenths) / 10.0)
}

/// The least lean from `lean` up at which no more than the share `most_flagged` of the true claims is flagged.
pub(super) fn lenient_enough(answers: &[Guessed], lean: f32, most_flagged: f64) -> f32 {
    let is_enough = |&other: &f32| {
        other >= lean && Figures::new(answers, other).true_claims_flagged <= most_flagged
    };
    leans().find(is_enough).unwrap_or(lean)
}

/// The lean with the best figures, and of several the smallest.
pub(super) fn best_lean(answers: &[Guessed]) -> f32 {
    let tried: Vec<(f32, f64)> = leans()
        .map(|lean| (lean, Figures::new(answers, lean).mean()))
        .collect();
    let smoothed = tried.windows(2 * SMOOTHED_OVER + 1).map(|near| {
        (
            near[SMOOTHED_OVER].0,
            near.iter().map(|tried| tried.1).sum::<f64>(),
        )
    });
    let best = smoothed.max_by(|a, b| a.1.total_cmp(&b.1).then(b.0.abs().total_cmp(&a.0.abs())));
    best.map_or(0.0, |(lean, _)| lean)
}

/// Platt's slope and intercept for the risk, as if faithful and faulty answers were equally common.
pub(super) fn risk(answers: &[Guessed], lean: f32) -> [f32; 2] {
    let raw = |answer: &Guessed| {
        raw_risk(
            answer
                .claims
                .iter()
                .map(|claim| claim.probabilities(lean)[0]),
        )
    };
    let sides = [false, true].map(|is_faulty| {
        answers
            .iter()
            .filter(|answer| answer.is_faulty == is_faulty)
            .map(raw)
            .collect::<Vec<_>>()
    });
    let mut fitted = [1.0, 0.0];
    for _ in 0..RISK_STEPS {
        let [slope, intercept] = fitted;
        for (is_faulty, raws) in [false, true].into_iter().zip(&sides) {
            // Platt's targets stay short of certainty, the more so the fewer answers there are.
            let doubt = 1.0 / (raws.len() as f32 + 2.0);
            let target = if is_faulty { 1.0 - doubt } else { doubt };
            for raw in raws {
                let step = RISK_RATE * (target - sigmoid(slope * raw + intercept))
                    / (2 * raws.len()) as f32;
                fitted = [fitted[0] + step * raw, fitted[1] + step];
            }
        }
    }
    fitted
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Answers of one claim, with these logits of support.
    fn answers(sound: &[f32], faulty: &[f32]) -> Vec<Guessed> {
        let answer = |is_faulty| {
            move |&logit: &f32| Guessed {
                claims: vec![Guess {
                    logits: [logit, -20.0, 0.0],
                    among: 4,
                    foregone: None,
                    is_faulty: Some(is_faulty),
                }],
                is_faulty,
            }
        };
        sound
            .iter()
            .map(answer(false))
            .chain(faulty.iter().map(answer(true)))
            .collect()
    }

    #[test]
    fn the_lean_moves_the_border_to_where_the_labels_have_it() {
        let strict = answers(&[2.0, 3.0], &[0.5, 0.9]);
        assert_eq!(Figures::new(&strict, 0.0).faults_caught, 0.0);
        assert_eq!(Figures::new(&strict, best_lean(&strict)).mean(), 1.0);
        assert_eq!(best_lean(&answers(&[3.0], &[-3.0])), 0.0);
    }

    #[test]
    fn a_lean_rises_only_until_few_enough_true_claims_are_flagged() {
        let answers = answers(&[3.0, 3.0, -0.45, -0.95], &[-2.0]);
        let leans = [0.5, 0.25, 0.0].map(|most| lenient_enough(&answers, 0.0, most));
        assert_eq!(leans, [0.0, 0.5, 1.0]);
    }

    #[test]
    fn a_risk_that_is_wrong_one_time_in_four_is_made_to_say_so() {
        let (mostly, rarely) = (
            [5.0, 5.0, 5.0, -5.0].repeat(100),
            [-5.0, -5.0, -5.0, 5.0].repeat(100),
        );
        let [slope, intercept] = risk(&answers(&mostly, &rarely), 0.0);
        assert!((sigmoid(5.0 * slope + intercept) - 0.75).abs() < 0.01);
    }
}
