//! What a classifier learns from.

use crate::evidence::Features;
use crate::model::classifier::{Scale, Scaler};

/// Keeps a feature that is nearly always zero from swamping the rest when it is not.
const LEAST_DEVIATION: f64 = 0.1;

#[derive(Clone)]
pub(super) struct Example {
    pub features: Features,
    /// One bit for each class that it may be; a two-way N allows two.
    pub classes: u8,
    /// Examples with the same text share this, and never lie on both sides of a split.
    pub group: u32,
}

impl Example {
    pub fn class(&self) -> usize {
        self.classes.trailing_zeros() as usize
    }

    /// Which of `folds` it falls in.
    pub fn fold(&self, seed: u64, folds: usize) -> usize {
        fastrand::Rng::with_seed(seed ^ u64::from(self.group) << 16).usize(..folds)
    }
}

pub(super) fn fit_scaler(examples: &[Example]) -> Scaler {
    let column = |index: usize| {
        let values = || {
            examples
                .iter()
                .map(|example| f64::from(example.features.dense[index]))
        };
        let mean = values().sum::<f64>() / examples.len() as f64;
        let variance =
            values().map(|value| (value - mean).powi(2)).sum::<f64>() / examples.len() as f64;
        Scale {
            mean: mean as f32,
            factor: variance.sqrt().max(LEAST_DEVIATION).recip() as f32,
        }
    };
    Scaler((0..examples[0].features.dense.len()).map(column).collect())
}
