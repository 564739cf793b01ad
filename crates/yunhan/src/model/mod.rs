//! Models: a recipe and the classifier trained by it.

pub(crate) mod asides;
pub(crate) mod claims;
pub(crate) mod classifier;
mod file;
mod format1;
pub(crate) mod perceptron;
mod recipe;
#[cfg(feature = "training")]
pub(crate) mod svm;

pub use recipe::Recipe;

use classifier::Classifier;
use perceptron::Perceptron;

use crate::error::{Error, Result};
use crate::evidence::{Features, Group};
use crate::label::{Label, Labels};
use crate::lexicon::{Fingerprint, Lexicons};

/// The encoder's logits are divided by this, which makes its probabilities honest on
/// human-written pairs. It was chosen on CFEVER and OCNLI.
const TEMPERATURE: f32 = 1.5;

/// A trained classifier, with its recipe and what it needs to run.
///
/// ```
/// let model = yunhan::Model::named("fast")?;
/// assert_eq!(model.recipe().name, "fast");
/// # Ok::<(), yunhan::Error>(())
/// ```
#[derive(Clone)]
pub struct Model {
    pub(crate) recipe: Recipe,
    /// What each of the classifier's outputs stands for.
    pub(crate) classes: Vec<Label>,
    pub(crate) inputs: Inputs,
    pub(crate) classifier: Classifier,
    pub(crate) lexicons: Vec<Fingerprint>,
    /// The encoder that it was trained with and its labels, where these are not the default ones.
    pub(crate) encoder: Option<String>,
    pub(crate) encoder_labels: Vec<String>,
    /// What it has learned from labelled answers, in place of what is built in.
    pub(crate) claims: Option<claims::ClaimModel>,
}

impl Model {
    /// `accurate`, `fast`, or the path of a model file.
    pub fn named(name: &str) -> Result<Self> {
        match name {
            "fast" => Self::from_bytes(include_bytes!("../../resources/fast.model")),
            "accurate" => Ok(Self {
                recipe: Recipe {
                    features: vec![Group::Encoder],
                    ..name.parse()?
                },
                inputs: Inputs::default(),
                classes: Labels::Three.all().to_vec(),
                classifier: Classifier::Perceptron(Perceptron::identity(TEMPERATURE)),
                lexicons: Vec::new(),
                encoder: None,
                encoder_labels: Vec::new(),
                claims: None,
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
        if self.recipe.directed {
            Labels::Five
        } else {
            self.classes[0].set()
        }
    }

    /// The probability of each of its `classes`, given all that its recipe's groups compute.
    pub(crate) fn predict(&self, features: &Features) -> Vec<f32> {
        let dense = self
            .inputs
            .columns
            .iter()
            .map(|&column| features.dense[column])
            .collect();
        self.classifier.predict(&Features {
            dense,
            sparse: features.sparse.clone(),
            logits: features.logits,
        })
    }

    /// The finest labels that it can give.
    pub fn finest_labels(&self) -> Labels {
        if self.labels() == Labels::Two {
            Labels::Two
        } else {
            Labels::Five
        }
    }
}

/// The dense features that a classifier learned from.
#[derive(Clone, Default)]
pub(crate) struct Inputs {
    names: Vec<String>,
    /// Where each stands among those that this release computes.
    columns: Vec<usize>,
}

impl Inputs {
    /// All that `extractor` computes.
    #[cfg(feature = "training")]
    pub fn all(extractor: crate::evidence::Extractor) -> Self {
        let names = extractor.names();
        Self {
            columns: (0..names.len()).collect(),
            names,
        }
    }

    fn named(names: Vec<String>, recipe: &Recipe, has_lexicons: bool) -> Result<Self> {
        let computed = recipe
            .extractor(has_lexicons.then(Lexicons::default).as_ref())
            .names();
        let columns = crate::feature::columns(names.iter().map(String::as_str), &computed)
            .map_err(unknown)?;
        Ok(Self { names, columns })
    }
}

pub(crate) fn unknown(name: &str) -> Error {
    Error::model(format_args!(
        "this model uses “{name}”, which this yunhan does not have; upgrade yunhan"
    ))
}
