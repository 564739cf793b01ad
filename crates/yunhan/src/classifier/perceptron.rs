//! A network with one hidden layer. Where there is an encoder, it learns a correction to the encoder's logits.

use std::array::from_fn;

use half::f16;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Example, Scaler, softmax};
use crate::feature::{EDIT_SLOTS, Features};
use crate::network::dot;

const HIDDEN: usize = 32;
/// Networks trained from different seeds, whose logits are averaged.
const MEMBERS: usize = 4;
pub(super) const CLASSES: usize = 3;
const EPOCHS: usize = 8;
/// A small file is gone over often enough to take at least this many steps an epoch.
const LEAST_STEPS: usize = 4000;
const RATE: f32 = 0.01;
const DROPOUT: f32 = 0.15;
/// One group in this many is held out, to choose the epoch and the temperature.
const HELD_OUT: usize = 16;

type Row = [f32; HIDDEN];

/// Rows of weights, stored at half precision.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(from = "Vec<[u8; 2]>", into = "Vec<[u8; 2]>")]
struct Weights(Vec<Row>);

impl From<Vec<[u8; 2]>> for Weights {
    fn from(halves: Vec<[u8; 2]>) -> Self {
        Self(halves.as_chunks().0.iter().map(|row| row.map(|half| f16::from_le_bytes(half).to_f32())).collect())
    }
}

impl From<Weights> for Vec<[u8; 2]> {
    fn from(weights: Weights) -> Self {
        weights.0.as_flattened().iter().map(|&value| f16::from_f32(value).to_le_bytes()).collect()
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Member {
    /// A row for each input, the last of which is always one.
    dense: Weights,
    sparse: Weights,
    output: Weights,
    bias: [f32; CLASSES],
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Perceptron {
    scaler: Scaler,
    members: Vec<Member>,
    temperature: f32,
}

struct Input<'a> {
    dense: Vec<f32>,
    sparse: &'a [u16],
    prior: [f32; CLASSES],
}

impl<'a> Input<'a> {
    fn new(scaler: &Scaler, features: &'a Features) -> Self {
        let mut dense = scaler.apply(features);
        let mut probabilities = features.logits.map_or(Vec::new(), Vec::from);
        softmax(&mut probabilities);
        dense.extend(probabilities.into_iter().map(|probability| 3.0 * probability - 1.0).chain([1.0]));
        Self { dense, sparse: &features.sparse, prior: features.logits.unwrap_or_default() }
    }
}

fn add_scaled(sums: &mut Row, row: &Row, factor: f32) {
    sums.iter_mut().zip(row).for_each(|(sum, value)| *sum += value * factor);
}

/// The probability that `logits` give to the allowed `classes`.
fn likelihood(mut logits: [f32; CLASSES], classes: u8) -> f32 {
    softmax(&mut logits);
    (0..CLASSES).filter(|class| classes >> class & 1 == 1).map(|class| logits[class]).sum::<f32>().max(1e-6)
}

impl Perceptron {
    /// Gives the encoder's own probabilities, at `temperature`.
    pub fn identity(temperature: f32) -> Self {
        Self { scaler: Scaler::default(), members: Vec::new(), temperature }
    }

    pub fn train(examples: &[Example], seed: u64) -> Self {
        let scaler = Scaler::fit(examples);
        let inputs: Vec<(Input, u8)> =
            examples.iter().map(|example| (Input::new(&scaler, &example.features), example.classes)).collect();
        let folds = HELD_OUT.min(examples.len() / 200).max(5);
        let (mut held_out, mut fitted): (Vec<usize>, Vec<usize>) =
            (0..examples.len()).partition(|&index| examples[index].fold(seed, folds) == 0);
        if held_out.is_empty() || fitted.is_empty() {
            fitted.append(&mut held_out);
            held_out.clone_from(&fitted);
        }
        let loss = |logits: &dyn Fn(&Input) -> [f32; CLASSES]| {
            -held_out.iter().map(|&index| likelihood(logits(&inputs[index].0), inputs[index].1).ln()).sum::<f32>()
        };
        let members = (0..MEMBERS as u64).into_par_iter().map(|number| {
            let mut random = fastrand::Rng::with_seed(seed.wrapping_add(number));
            let mut member = Member::new(
                inputs[0].0.dense.len(),
                inputs.iter().any(|(input, _)| !input.sparse.is_empty()),
                &mut random,
            );
            let mut best = (loss(&|input| member.logits(input)), member.clone());
            let mut order: Vec<usize> = fitted.iter().copied().cycle().take(fitted.len().max(LEAST_STEPS)).collect();
            for epoch in 0..EPOCHS {
                random.shuffle(&mut order);
                for (step, &index) in order.iter().enumerate() {
                    let done = (epoch * order.len() + step) as f32 / (EPOCHS * order.len()) as f32;
                    member.learn(&inputs[index].0, inputs[index].1, RATE * (1.0 - done), &mut random);
                }
                let found = loss(&|input| member.logits(input));
                if found < best.0 {
                    best = (found, member.clone());
                }
            }
            best.1
        });
        let mut perceptron = Self { members: members.collect(), scaler, temperature: 1.0 };
        let temperatures = (8..=30)
            .map(|tenths| tenths as f32 / 10.0)
            .map(|t| (loss(&|input| perceptron.logits(input).map(|logit| logit / t)), t));
        perceptron.temperature = temperatures.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(1.0, |best| best.1);
        perceptron
    }

    fn logits(&self, input: &Input) -> [f32; CLASSES] {
        let all =
            self.members.iter().map(|member| member.logits(input)).reduce(|a, b| from_fn(|class| a[class] + b[class]));
        all.map_or(input.prior, |sums| sums.map(|sum| sum / self.members.len() as f32))
    }

    pub(super) fn predict(&self, features: &Features) -> Vec<f32> {
        let mut scores = self.logits(&Input::new(&self.scaler, features)).map(|logit| logit / self.temperature);
        softmax(&mut scores);
        scores.to_vec()
    }
}

impl Member {
    fn new(inputs: usize, has_sparse: bool, random: &mut fastrand::Rng) -> Self {
        let spread = (6.0 / inputs as f32).sqrt();
        Self {
            dense: Weights((0..inputs).map(|_| from_fn(|_| (random.f32() - 0.5) * spread)).collect()),
            sparse: Weights(vec![[0.0; HIDDEN]; if has_sparse { EDIT_SLOTS } else { 0 }]),
            output: Weights(vec![[0.0; HIDDEN]; CLASSES]),
            bias: [0.0; CLASSES],
        }
    }

    fn hidden(&self, dense: &[f32], sparse: &[u16]) -> Row {
        let mut sums = [0.0; HIDDEN];
        self.dense.0.iter().zip(dense).for_each(|(row, &value)| add_scaled(&mut sums, row, value));
        sparse
            .iter()
            .filter_map(|&slot| self.sparse.0.get(usize::from(slot)))
            .for_each(|row| add_scaled(&mut sums, row, 1.0));
        sums.map(|sum| sum.max(0.0))
    }

    fn read_out(&self, hidden: &Row, prior: [f32; CLASSES]) -> [f32; CLASSES] {
        from_fn(|class| prior[class] + self.bias[class] + self.output.0.get(class).map_or(0.0, |row| dot(row, hidden)))
    }

    fn logits(&self, input: &Input) -> [f32; CLASSES] {
        self.read_out(&self.hidden(&input.dense, input.sparse), input.prior)
    }

    /// One step of gradient descent. Dropping inputs keeps it from leaning on what holds only in its training data.
    fn learn(&mut self, input: &Input, classes: u8, rate: f32, random: &mut fastrand::Rng) {
        let dense: Vec<f32> = input
            .dense
            .iter()
            .map(|value| if random.f32() < DROPOUT { 0.0 } else { value / (1.0 - DROPOUT) })
            .collect();
        let sparse: Vec<u16> = input.sparse.iter().copied().filter(|_| random.f32() >= DROPOUT).collect();
        let hidden = self.hidden(&dense, &sparse);
        let mut probabilities = self.read_out(&hidden, input.prior);
        let allowed = likelihood(probabilities, classes);
        softmax(&mut probabilities);
        let mut change = [0.0; HIDDEN];
        for (class, probability) in probabilities.into_iter().enumerate() {
            let step = rate * (f32::from(classes >> class & 1) * probability / allowed - probability);
            add_scaled(&mut change, &self.output.0[class], step);
            add_scaled(&mut self.output.0[class], &hidden, step / 2.0);
            self.bias[class] += step;
        }
        let change: Row = from_fn(|unit| if hidden[unit] > 0.0 { change[unit] } else { 0.0 });
        self.dense.0.iter_mut().zip(dense).for_each(|(row, value)| add_scaled(row, &change, value / 2.0));
        sparse.into_iter().for_each(|slot| add_scaled(&mut self.sparse.0[usize::from(slot)], &change, 2.0));
    }
}
