//! Trains a model by a recipe.

use super::example::Example;
use super::{perceptron, svm};
use crate::error::{Error, Result};
use crate::evidence::Group;
use crate::files::rows::Labelled;
use crate::judge::{Job, Options, Pipeline};
use crate::label::{Label, Labels};
use crate::model::classifier::Classifier;
use crate::model::{Inputs, Model, Recipe};

/// A trained model, and the pairs that could not be used.
#[non_exhaustive]
pub struct Training {
    /// The model.
    pub model: Model,
    /// With an encoder, the share of the pairs that it has right by itself, and the cross-validated share that the
    /// model has right. The rules take no part, and a pair with five labels counts once each way.
    pub accuracy: Option<[f64; 2]>,
    /// Each failed pair's position, and why it failed.
    pub failures: Vec<(usize, Error)>,
}

impl Model {
    /// Trains on `pairs`. Of the `options`, those for lexicons, the encoder and threads apply.
    ///
    /// ```
    /// use yunhan::{Label, Model, Options, Pair, dataset::Labelled};
    /// let pairs = [("他住在北京。", "他住北京。", Label::Yes), ("他住在北京。", "猫在睡觉。", Label::No)];
    /// let pairs = pairs.map(|(text, hypothesis, label)| Labelled::new(Pair::new(text, hypothesis), label));
    /// let model = Model::train("overlap".parse()?, &pairs, &Options::default())?.model;
    /// assert_eq!(model.labels(), yunhan::Labels::Two);
    /// # Ok::<(), yunhan::Error>(())
    /// ```
    pub fn train(mut recipe: Recipe, pairs: &[Labelled], options: &Options) -> Result<Training> {
        check(&recipe)?;
        let pipeline = Pipeline::new(&recipe, options)?;
        let targets = Targets::new(&recipe, pairs)?;
        let labels: Vec<Vec<Label>> = pairs
            .iter()
            .map(|pair| targets.each_way(pair.label))
            .collect();
        let jobs: Vec<Job> = pairs
            .iter()
            .zip(&labels)
            .map(|(pair, ways)| Job::new(&pair.pair, ways.len() > 1))
            .collect();
        let found = pipeline.map(&jobs, &options.watcher, |examined| {
            examined.features.clone()
        });
        let (mut examples, mut failures) = (Vec::new(), Vec::new());
        for (index, found) in found.into_iter().enumerate() {
            let group = crc32fast::hash(pairs[index].pair.text.as_bytes());
            let example = |(features, &label)| Example {
                features,
                classes: targets.allowed(label),
                group,
            };
            match found {
                Ok(features) => {
                    examples.extend(features.into_iter().zip(&labels[index]).map(example))
                }
                Err(error) => failures.push((index, error)),
            }
        }
        if examples.is_empty() {
            return Err(failures.swap_remove(0).1.at("no pair could be used"));
        }
        let classifier = pipeline.install(|| {
            if recipe.directed {
                return Classifier::Perceptron(perceptron::train(&examples, recipe.seed));
            }
            let svm = svm::train(&examples, targets.classes.len(), &recipe);
            (recipe.cost, recipe.gamma) = (Some(svm.cost), Some(svm.gamma));
            Classifier::Svm(svm)
        });
        let accuracy = recipe
            .has_encoder()
            .then(|| pipeline.install(|| perceptron::accuracies(&examples, recipe.seed)))
            .flatten();
        let model = Self {
            inputs: Inputs::all(pipeline.extractor()),
            classes: targets.classes,
            classifier,
            lexicons: pipeline.lexicons.files.clone(),
            encoder: options.encoder.clone().filter(|_| recipe.has_encoder()),
            encoder_labels: options.encoder_labels.clone(),
            claims: None,
            recipe,
        };
        Ok(Training {
            model,
            accuracy,
            failures,
        })
    }
}

fn check(recipe: &Recipe) -> Result<()> {
    let mut given = recipe.cost.iter().chain(&recipe.gamma).peekable();
    let fault = if recipe.features.is_empty() {
        "a recipe needs at least one group of features"
    } else if !(0.0..=1.0).contains(&recipe.beta) {
        "beta must be from 0 to 1"
    } else if recipe.directed && given.peek().is_some() {
        "cost and gamma belong to the SVM, which fast and accurate do not use"
    } else if given.any(|value| !(value.is_finite() && *value > 0.0)) {
        "cost and gamma must be above 0"
    } else if !recipe.directed && (recipe.has_encoder() || recipe.features.contains(&Group::Edits))
    {
        "the edits and encoder features need the fast or accurate recipe"
    } else {
        return Ok(());
    };
    Err(Error::usage(fault))
}

/// What the classifier is to tell apart.
struct Targets {
    classes: Vec<Label>,
    is_directed: bool,
}

impl Targets {
    fn new(recipe: &Recipe, pairs: &[Labelled]) -> Result<Self> {
        // An SVM learns one set of labels, so files that differ meet at the coarsest.
        let coarsest = pairs.iter().map(|pair| pair.label.set()).min();
        let set =
            coarsest.ok_or_else(|| Error::input("there are no labelled pairs to train on"))?;
        let is_seen = |class: &Label| pairs.iter().any(|pair| pair.label.coarsened(set) == *class);
        let seen: Vec<Label> = set.all().iter().copied().filter(is_seen).collect();
        if let [only] = seen[..] {
            return Err(Error::input(format_args!(
                "every pair is labelled {only}; training needs at least two labels"
            )));
        }
        let classes = if recipe.directed {
            Labels::Three.all().to_vec()
        } else {
            seen
        };
        Ok(Self {
            classes,
            is_directed: recipe.directed,
        })
    }

    /// A pair's label forwards, and backwards too if a directed classifier can learn from that.
    fn each_way(&self, label: Label) -> Vec<Label> {
        let backward = label
            .swapped()
            .filter(|_| self.is_directed && label.set() == Labels::Five);
        [label].into_iter().chain(backward).collect()
    }

    /// One bit for each class that `label` allows.
    fn allowed(&self, label: Label) -> u8 {
        let allows = |class: Label| class.coarsened(label.set()) == label.coarsened(class.set());
        self.classes
            .iter()
            .enumerate()
            .map(|(index, &class)| u8::from(allows(class)) << index)
            .sum()
    }
}
