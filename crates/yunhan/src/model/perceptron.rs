//! A network with one hidden layer. Where there is an encoder, it learns a correction to the encoder's logits.

use std::array::from_fn;

use half::f16;
use serde::{Deserialize, Serialize};

use super::classifier::{Scaler, softmax};
use crate::evidence::Features;
use crate::tagger::dot;

pub(crate) const HIDDEN: usize = 32;
pub(crate) const CLASSES: usize = 3;

pub(crate) type Row = [f32; HIDDEN];

/// Rows of weights, stored at half precision.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(from = "Vec<[u8; 2]>", into = "Vec<[u8; 2]>")]
pub(crate) struct Weights(pub Vec<Row>);

impl From<Vec<[u8; 2]>> for Weights {
    fn from(halves: Vec<[u8; 2]>) -> Self {
        Self(
            halves
                .as_chunks()
                .0
                .iter()
                .map(|row| row.map(|half| f16::from_le_bytes(half).to_f32()))
                .collect(),
        )
    }
}

impl From<Weights> for Vec<[u8; 2]> {
    fn from(weights: Weights) -> Self {
        weights
            .0
            .as_flattened()
            .iter()
            .map(|&value| f16::from_f32(value).to_le_bytes())
            .collect()
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Member {
    /// A row for each input, the last of which is always one.
    pub dense: Weights,
    pub sparse: Weights,
    pub output: Weights,
    pub bias: [f32; CLASSES],
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Perceptron {
    pub scaler: Scaler,
    pub members: Vec<Member>,
    pub temperature: f32,
}

pub(crate) struct Input<'a> {
    pub dense: Vec<f32>,
    pub sparse: &'a [u16],
    pub prior: [f32; CLASSES],
}

impl<'a> Input<'a> {
    pub fn new(scaler: &Scaler, features: &'a Features) -> Self {
        let mut dense = scaler.apply(features);
        let mut probabilities = features.logits.map_or(Vec::new(), Vec::from);
        softmax(&mut probabilities);
        // Centred like the other inputs: no opinion at all is zero.
        dense.extend(
            probabilities
                .into_iter()
                .map(|probability| CLASSES as f32 * probability - 1.0),
        );
        dense.push(1.0);
        Self {
            dense,
            sparse: &features.sparse,
            prior: features.logits.unwrap_or_default(),
        }
    }
}

pub(crate) fn add_scaled(sums: &mut Row, row: &Row, factor: f32) {
    sums.iter_mut()
        .zip(row)
        .for_each(|(sum, value)| *sum += value * factor);
}

impl Perceptron {
    /// Gives the encoder's own probabilities, at `temperature`.
    pub fn identity(temperature: f32) -> Self {
        Self {
            scaler: Scaler::default(),
            members: Vec::new(),
            temperature,
        }
    }

    pub fn logits(&self, input: &Input) -> [f32; CLASSES] {
        let all = self
            .members
            .iter()
            .map(|member| member.logits(input))
            .reduce(|a, b| from_fn(|class| a[class] + b[class]));
        all.map_or(input.prior, |sums| {
            sums.map(|sum| sum / self.members.len() as f32)
        })
    }

    pub fn predict(&self, features: &Features) -> Vec<f32> {
        let mut scores = self
            .logits(&Input::new(&self.scaler, features))
            .map(|logit| logit / self.temperature);
        softmax(&mut scores);
        scores.to_vec()
    }
}

impl Member {
    pub fn hidden(&self, dense: &[f32], sparse: &[u16]) -> Row {
        let mut sums = [0.0; HIDDEN];
        self.dense
            .0
            .iter()
            .zip(dense)
            .for_each(|(row, &value)| add_scaled(&mut sums, row, value));
        sparse
            .iter()
            .filter_map(|&slot| self.sparse.0.get(usize::from(slot)))
            .for_each(|row| add_scaled(&mut sums, row, 1.0));
        sums.map(|sum| sum.max(0.0))
    }

    pub fn read_out(&self, hidden: &Row, prior: [f32; CLASSES]) -> [f32; CLASSES] {
        from_fn(|class| {
            prior[class]
                + self.bias[class]
                + self.output.0.get(class).map_or(0.0, |row| dot(row, hidden))
        })
    }

    pub fn logits(&self, input: &Input) -> [f32; CLASSES] {
        self.read_out(&self.hidden(&input.dense, input.sparse), input.prior)
    }
}
