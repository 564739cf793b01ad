//! Models: a recipe and the classifier trained by it.

mod file;
mod recipe;
mod train;

use serde::{Deserialize, Serialize};

pub use recipe::Recipe;
pub use train::Training;

use crate::classifier::{Classifier, Perceptron};
use crate::lexicon::Fingerprint;
use crate::{Group, Label, Labels, Result};

/// The encoder's logits are divided by this, which makes its probabilities honest on human-written pairs.
const TEMPERATURE: f32 = 1.5;

/// A trained classifier, with its recipe and what it needs to run.
///
/// ```
/// let model = yunhan::Model::named("fast")?;
/// assert_eq!(model.recipe().name, "fast");
/// # Ok::<(), yunhan::Error>(())
/// ```
#[derive(Clone, Serialize, Deserialize)]
pub struct Model {
    pub(crate) recipe: Recipe,
    /// What each of the classifier's outputs stands for.
    pub(crate) classes: Vec<Label>,
    pub(crate) classifier: Classifier,
    pub(crate) lexicons: Vec<Fingerprint>,
    /// The encoder that it was trained with and its labels, where these are not the default ones.
    pub(crate) encoder: Option<String>,
    pub(crate) encoder_labels: Vec<String>,
}

impl Model {
    /// `accurate`, `fast`, or the path of a model file.
    pub fn named(name: &str) -> Result<Self> {
        match name {
            "fast" => Self::from_bytes(include_bytes!("../../resources/fast.model")),
            "accurate" => Ok(Self {
                recipe: Recipe { features: vec![Group::Encoder], ..name.parse()? },
                classes: Labels::Three.all().to_vec(),
                classifier: Classifier::Perceptron(Perceptron::identity(TEMPERATURE)),
                lexicons: Vec::new(),
                encoder: None,
                encoder_labels: Vec::new(),
            }),
            path => Self::open(path.as_ref()),
        }
    }

    /// How it was made. An SVM's cost and gamma are those that the search found.
    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    /// The labels that it gives unless others are asked for.
    pub fn labels(&self) -> Labels {
        if self.recipe.directed { Labels::Five } else { self.classes[0].set() }
    }

    /// The finest labels that it can give.
    pub fn finest_labels(&self) -> Labels {
        if self.labels() == Labels::Two { Labels::Two } else { Labels::Five }
    }
}
