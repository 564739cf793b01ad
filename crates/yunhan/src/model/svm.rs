//! LIBSVM's one-against-one RBF SVM.

use libsvm_rs::probability::{multiclass_probability, sigmoid_predict};
use serde::{Deserialize, Serialize};

use super::classifier::Scaler;
use crate::evidence::Features;

/// LIBSVM's own floor, which keeps its coupling of pairs stable.
const LEAST_PROBABILITY: f64 = 1e-7;

/// One class against another; a positive decision favours the first.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Machine {
    pub classes: (usize, usize),
    pub vectors: Vec<(f32, Vec<f32>)>,
    pub offset: f64,
    pub sigmoid: (f64, f64),
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Svm {
    pub scaler: Scaler,
    pub classes: usize,
    pub cost: f64,
    pub gamma: f64,
    pub machines: Vec<Machine>,
}

impl Svm {
    pub(super) fn has_classes(&self, count: usize) -> bool {
        self.classes == count
            && self
                .machines
                .iter()
                .map(|machine| machine.classes)
                .eq(class_pairs(count))
    }

    pub(super) fn predict(&self, features: &Features) -> Vec<f32> {
        let values = self.scaler.apply(features);
        let mut pairwise = vec![vec![0.0; self.classes]; self.classes];
        for machine in &self.machines {
            let (first, second) = machine.classes;
            pairwise[first][second] = sigmoid_predict(
                machine.decide(&values, self.gamma),
                machine.sigmoid.0,
                machine.sigmoid.1,
            )
            .clamp(LEAST_PROBABILITY, 1.0 - LEAST_PROBABILITY);
            pairwise[second][first] = 1.0 - pairwise[first][second];
        }
        let mut probabilities = vec![0.0; self.classes];
        multiclass_probability(self.classes, &pairwise, &mut probabilities);
        probabilities
            .into_iter()
            .map(|probability| probability as f32)
            .collect()
    }
}

pub(crate) fn class_pairs(classes: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..classes).flat_map(move |first| (first + 1..classes).map(move |second| (first, second)))
}

impl Machine {
    pub fn decide(&self, values: &[f32], gamma: f64) -> f64 {
        let kernel = |vector: &[f32]| {
            (-gamma
                * f64::from(
                    vector
                        .iter()
                        .zip(values)
                        .map(|(a, b)| (a - b) * (a - b))
                        .sum::<f32>(),
                ))
            .exp()
        };
        self.vectors
            .iter()
            .map(|(weight, vector)| f64::from(*weight) * kernel(vector))
            .sum::<f64>()
            - self.offset
    }
}
