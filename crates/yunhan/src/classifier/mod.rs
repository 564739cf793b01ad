//! Classifiers over features: the paper's RBF SVM, and a small network that is cheap enough for `fast`.

mod perceptron;
mod svm;

use serde::{Deserialize, Serialize};

pub(crate) use perceptron::Perceptron;
pub(crate) use svm::Svm;

use crate::feature::Features;

/// A training example.
pub(crate) struct Example {
    pub features: Features,
    /// One bit for each class that it may be; a two-way N allows two.
    pub classes: u8,
    /// Examples with the same text share this, and never lie on both sides of a split.
    pub group: u32,
}

impl Example {
    fn class(&self) -> usize {
        self.classes.trailing_zeros() as usize
    }

    /// Which of `folds` it falls in.
    fn fold(&self, seed: u64, folds: usize) -> usize {
        fastrand::Rng::with_seed(seed ^ u64::from(self.group) << 16).usize(..folds)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Classifier {
    Svm(Svm),
    Perceptron(Perceptron),
}

impl Classifier {
    /// Whether it has `count` outputs, as a model file claims.
    pub fn has_classes(&self, count: usize) -> bool {
        match self {
            Self::Svm(svm) => svm.has_classes(count),
            Self::Perceptron(_) => count == perceptron::CLASSES,
        }
    }

    /// Each class's probability.
    pub fn predict(&self, features: &Features) -> Vec<f32> {
        match self {
            Self::Svm(svm) => svm.predict(features),
            Self::Perceptron(perceptron) => perceptron.predict(features),
        }
    }
}

/// Brings each dense feature to mean zero and variance one.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Scaler(Vec<(f32, f32)>);

impl Scaler {
    fn fit(examples: &[Example]) -> Self {
        let column = |index: usize| {
            let values = || examples.iter().map(|example| f64::from(example.features.dense[index]));
            let mean = values().sum::<f64>() / examples.len() as f64;
            let variance = values().map(|value| (value - mean).powi(2)).sum::<f64>() / examples.len() as f64;
            // A floor keeps a feature that is nearly always zero from swamping the rest when it is not.
            (mean as f32, variance.sqrt().max(0.1).recip() as f32)
        };
        Self((0..examples[0].features.dense.len()).map(column).collect())
    }

    fn apply(&self, features: &Features) -> Vec<f32> {
        features
            .dense
            .iter()
            .zip(&self.0)
            .map(|(value, (mean, scale))| ((value - mean) * scale).clamp(-6.0, 6.0))
            .collect()
    }
}

pub(crate) fn softmax(scores: &mut [f32]) {
    let top = scores.iter().copied().fold(f32::MIN, f32::max);
    scores.iter_mut().for_each(|score| *score = (*score - top).exp());
    let sum: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= sum);
}
