//! Classifiers over features: the paper's RBF SVM, and a small network that is cheap enough for `fast`.
//!
//! Model files hold these types field by field, so a change to one needs a new format version.

use serde::{Deserialize, Serialize};

use super::perceptron::{CLASSES, Perceptron};
#[cfg(feature = "training")]
use super::svm::Svm;
use crate::evidence::Features;

/// A scaled feature goes no further from zero than this many standard deviations.
const FURTHEST: f32 = 6.0;

/// Without the `training` feature there is no SVM, but its place among the variants stays taken.
#[cfg(not(feature = "training"))]
#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Svm {}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Classifier {
    Svm(Svm),
    Perceptron(Perceptron),
}

impl Classifier {
    /// Whether it takes so many features and has so many outputs, as a model file claims.
    pub fn has_shape(&self, features: usize, classes: usize) -> bool {
        match *self {
            #[cfg(not(feature = "training"))]
            Self::Svm(ref none) => match *none {},
            #[cfg(feature = "training")]
            Self::Svm(ref svm) => svm.scaler.0.len() == features && svm.has_classes(classes),
            Self::Perceptron(ref perceptron) => {
                perceptron.scaler.0.len() == features && classes == CLASSES
            }
        }
    }

    /// Each class's probability.
    pub fn predict(&self, features: &Features) -> Vec<f32> {
        match *self {
            #[cfg(not(feature = "training"))]
            Self::Svm(ref none) => match *none {},
            #[cfg(feature = "training")]
            Self::Svm(ref svm) => svm.predict(features),
            Self::Perceptron(ref perceptron) => perceptron.predict(features),
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Scale {
    pub mean: f32,
    /// One over the standard deviation.
    pub factor: f32,
}

/// Brings each dense feature to mean zero and variance one.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Scaler(pub Vec<Scale>);

impl Scaler {
    pub fn apply(&self, features: &Features) -> Vec<f32> {
        let scaled = features
            .dense
            .iter()
            .zip(&self.0)
            .map(|(value, scale)| (value - scale.mean) * scale.factor);
        scaled
            .map(|value| value.clamp(-FURTHEST, FURTHEST))
            .collect()
    }
}

pub(crate) fn softmax(scores: &mut [f32]) {
    let top = scores.iter().copied().fold(f32::MIN, f32::max);
    scores
        .iter_mut()
        .for_each(|score| *score = (*score - top).exp());
    let sum: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= sum);
}
