//! Fits the small network by stochastic gradient descent.
//!
//! The settings were chosen by hand, for accuracy on the corpus and on CFEVER.

use std::array::from_fn;
use std::ops::RangeInclusive;

use fastrand::Rng;
use rayon::prelude::*;

use super::example::{Example, fit_scaler};
use crate::evidence::EDIT_SLOTS;
use crate::model::classifier::softmax;
use crate::model::perceptron::{
    CLASSES, HIDDEN, Input, Member, Perceptron, Row, Weights, add_scaled,
};

/// Networks trained from different seeds, whose logits are averaged.
const MEMBERS: u64 = 4;
const EPOCHS: usize = 8;
/// A small file is gone over often enough to take at least this many steps an epoch.
const LEAST_STEPS: usize = 4000;
const RATE: f32 = 0.01;
/// The share of the rate at which dense weights move, and sparse ones, which are seldom touched.
const DENSE_RATE: f32 = 0.5;
const SPARSE_RATE: f32 = 2.0;
const DROPOUT: f32 = 0.15;
/// One fold is held out, to choose the epoch and the temperature. There are as many as leave it
/// about `HELD_OUT` examples.
const FOLDS: RangeInclusive<usize> = 5..=16;
const HELD_OUT: usize = 200;
/// The temperatures tried, in tenths.
const TEMPERATURES: RangeInclusive<u8> = 8..=30;
const LEAST_LIKELIHOOD: f32 = 1e-6;

struct Case<'a> {
    input: Input<'a>,
    classes: u8,
}

/// The probability that `logits` give to the allowed `classes`.
fn likelihood(mut logits: [f32; CLASSES], classes: u8) -> f32 {
    softmax(&mut logits);
    (0..CLASSES)
        .filter(|class| classes >> class & 1 == 1)
        .map(|class| logits[class])
        .sum::<f32>()
        .max(LEAST_LIKELIHOOD)
}

fn loss(cases: &[&Case], logits: impl Fn(&Input) -> [f32; CLASSES]) -> f32 {
    -cases
        .iter()
        .map(|case| likelihood(logits(&case.input), case.classes).ln())
        .sum::<f32>()
}

pub(super) fn train(examples: &[Example], seed: u64) -> Perceptron {
    let scaler = fit_scaler(examples);
    let cases: Vec<Case> = examples
        .iter()
        .map(|example| Case {
            input: Input::new(&scaler, &example.features),
            classes: example.classes,
        })
        .collect();
    let folds = (examples.len() / HELD_OUT).clamp(*FOLDS.start(), *FOLDS.end());
    let (mut held_out, mut fitted) = (Vec::new(), Vec::new());
    for (example, case) in examples.iter().zip(&cases) {
        if example.fold(seed, folds) == 0 {
            &mut held_out
        } else {
            &mut fitted
        }
        .push(case);
    }
    if held_out.is_empty() || fitted.is_empty() {
        fitted.append(&mut held_out);
        held_out.clone_from(&fitted);
    }
    let has_sparse = cases.iter().any(|case| !case.input.sparse.is_empty());
    let members = (0..MEMBERS).into_par_iter().map(|number| {
        let mut random = Rng::with_seed(seed.wrapping_add(number));
        let member = untrained(cases[0].input.dense.len(), has_sparse, &mut random);
        best_epoch(member, &fitted, &held_out, &mut random)
    });
    let mut perceptron = Perceptron {
        members: members.collect(),
        scaler,
        temperature: 1.0,
    };
    let tried = TEMPERATURES
        .map(|tenths| f32::from(tenths) / 10.0)
        .map(|temperature| {
            (
                loss(&held_out, |input| {
                    perceptron.logits(input).map(|logit| logit / temperature)
                }),
                temperature,
            )
        });
    perceptron.temperature = tried
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map_or(1.0, |(_, best)| best);
    perceptron
}

/// The share of `examples` that their own logits have right, and the share that a network has right which learned from
/// other texts. `None` if they are all of too few texts.
pub(super) fn accuracies(examples: &[Example], seed: u64) -> Option<[f64; 2]> {
    let is_right = |example: &Example, scores: &[f32]| {
        let best = (0..CLASSES).max_by(|&a, &b| scores[a].total_cmp(&scores[b]));
        best.is_some_and(|best| example.classes >> best & 1 == 1)
    };
    let right_in = |fold: usize| {
        // Another seed than that of the fold which chooses the epoch.
        let (held_out, fitted): (Vec<Example>, Vec<Example>) = examples
            .iter()
            .cloned()
            .partition(|example| example.fold(!seed, super::claims::FOLDS) == fold);
        let network = (!fitted.is_empty()).then(|| train(&fitted, seed))?;
        Some(
            held_out
                .iter()
                .filter(|example| is_right(example, &network.predict(&example.features)))
                .count(),
        )
    };
    let before = examples
        .iter()
        .filter(|example| is_right(example, &example.features.logits.unwrap_or_default()))
        .count();
    let after: usize = (0..super::claims::FOLDS)
        .into_par_iter()
        .map(right_in)
        .sum::<Option<usize>>()?;
    Some([before, after].map(|right| right as f64 / examples.len() as f64))
}

fn untrained(inputs: usize, has_sparse: bool, random: &mut Rng) -> Member {
    // Half the range of He's uniform initialisation.
    let spread = (6.0 / inputs as f32).sqrt();
    Member {
        dense: Weights(
            (0..inputs)
                .map(|_| from_fn(|_| (random.f32() - 0.5) * spread))
                .collect(),
        ),
        sparse: Weights(vec![[0.0; HIDDEN]; if has_sparse { EDIT_SLOTS } else { 0 }]),
        output: Weights(vec![[0.0; HIDDEN]; CLASSES]),
        bias: [0.0; CLASSES],
    }
}

/// `member` as it was after the epoch that did best on the `held_out` cases.
fn best_epoch(
    mut member: Member,
    fitted: &[&Case],
    held_out: &[&Case],
    random: &mut Rng,
) -> Member {
    let (mut best, mut least_loss) = (member.clone(), loss(held_out, |input| member.logits(input)));
    let mut order: Vec<&Case> = fitted
        .iter()
        .copied()
        .cycle()
        .take(fitted.len().max(LEAST_STEPS))
        .collect();
    for epoch in 0..EPOCHS {
        random.shuffle(&mut order);
        for (step, case) in order.iter().enumerate() {
            let done = (epoch * order.len() + step) as f32 / (EPOCHS * order.len()) as f32;
            learn(&mut member, case, RATE * (1.0 - done), random);
        }
        let found = loss(held_out, |input| member.logits(input));
        if found < least_loss {
            (best, least_loss) = (member.clone(), found);
        }
    }
    best
}

/// One step. Dropping inputs keeps the network from leaning on what holds only in its training data.
fn learn(member: &mut Member, Case { input, classes }: &Case, rate: f32, random: &mut Rng) {
    let dropped_out = |value: &f32| {
        if random.f32() < DROPOUT {
            0.0
        } else {
            value / (1.0 - DROPOUT)
        }
    };
    let dense: Vec<f32> = input.dense.iter().map(dropped_out).collect();
    let sparse: Vec<u16> = input
        .sparse
        .iter()
        .copied()
        .filter(|_| random.f32() >= DROPOUT)
        .collect();
    let hidden = member.hidden(&dense, &sparse);
    let mut probabilities = member.read_out(&hidden, input.prior);
    let allowed = likelihood(probabilities, *classes);
    softmax(&mut probabilities);
    let mut change = [0.0; HIDDEN];
    for (class, probability) in probabilities.into_iter().enumerate() {
        let target = f32::from(classes >> class & 1) * probability / allowed;
        let step = rate * (target - probability);
        add_scaled(&mut change, &member.output.0[class], step);
        add_scaled(&mut member.output.0[class], &hidden, step * DENSE_RATE);
        member.bias[class] += step;
    }
    let change: Row = from_fn(|unit| {
        if hidden[unit] > 0.0 {
            change[unit]
        } else {
            0.0
        }
    });
    for (row, value) in member.dense.0.iter_mut().zip(dense) {
        add_scaled(row, &change, value * DENSE_RATE);
    }
    for slot in sparse {
        add_scaled(
            &mut member.sparse.0[usize::from(slot)],
            &change,
            SPARSE_RATE,
        );
    }
}
