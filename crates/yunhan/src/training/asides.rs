//! Fits the model of asides by AdaGrad, which suits runs of characters that are mostly rare.

use half::f16;

use crate::document::check::Checker;
use crate::error::Result;
use crate::files::rows::claims::{Expected, LabelledAnswer};
use crate::model::asides::{Asides, SLOTS};
use crate::model::claims::sigmoid;

const EPOCHS: usize = 6;
const RATE: f32 = 0.12;
const DROPOUT: f32 = 0.3;
/// What a clause that claims counts for against one that does not: a missed fault is silent.
const CLAIM_WEIGHT: f32 = 1.5;

pub(super) fn train(checker: &Checker, answers: &[LabelledAnswer]) -> Result<Asides> {
    let mut clauses = Vec::new();
    for labelled in answers {
        for clause in checker.clauses(&labelled.answer)? {
            let middle = clause.place[0].midpoint(clause.place[1]);
            if let Some(gold) = labelled
                .claims
                .iter()
                .find(|gold| gold.place.contains(&middle) && clause.place[1] > 0)
            {
                clauses.push((
                    clause.slots,
                    gold.verdict == Expected::NoClaim || gold.has_in(&gold.asides, middle),
                ));
            }
        }
    }
    // The versions of an answer repeat its other claims.
    clauses.sort_unstable();
    clauses.dedup();
    Ok(fitted(clauses))
}

fn fitted(mut clauses: Vec<(Vec<usize>, bool)>) -> Asides {
    let (mut weights, mut squares) = (vec![0.0_f32; SLOTS], vec![1.0_f32; SLOTS]);
    let mut random = fastrand::Rng::with_seed(0);
    for _ in 0..EPOCHS {
        random.shuffle(&mut clauses);
        for (slots, is_aside) in &clauses {
            let kept: Vec<usize> = slots
                .iter()
                .copied()
                .filter(|_| random.f32() >= DROPOUT)
                .collect();
            let chance =
                sigmoid(kept.iter().map(|&slot| weights[slot]).sum::<f32>() / (1.0 - DROPOUT));
            let error = if *is_aside {
                1.0 - chance
            } else {
                -CLAIM_WEIGHT * chance
            };
            for slot in kept {
                squares[slot] += error * error;
                weights[slot] += RATE * error / squares[slot].sqrt();
            }
        }
    }
    Asides(
        weights
            .into_iter()
            .map(|weight| f16::from_f32(weight).to_le_bytes())
            .collect(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::asides::slots;

    #[test]
    fn a_courtesy_is_learned_from_its_like() {
        let seen = [
            ("祝您旅途愉快", true),
            ("祝您早日康复", true),
            ("票价含保险", false),
            ("周一不开门", false),
        ];
        let model = fitted(
            seen.iter()
                .map(|&(clause, is_aside)| (slots(clause, &[]), is_aside))
                .collect(),
        );
        assert!(
            model.logit(&slots("祝您好运", &[])) > 0.0
                && model.logit(&slots("票价不变", &[])) < 0.0
        );
    }
}
