//! Trains a model by a recipe.

use super::{Model, Recipe};
use crate::classifier::{Classifier, Example, Perceptron, Svm};
use crate::dataset::Labelled;
use crate::judge::{Job, Pipeline};
use crate::{Error, Label, Labels, Options, Result};

/// A trained model, and the pairs that could not be used.
#[non_exhaustive]
pub struct Training {
    /// The model.
    pub model: Model,
    /// Each failed pair's position, and why it failed.
    pub failures: Vec<(usize, Error)>,
}

/// The three-way classes that `label` allows, as bits in the order of [`Labels::all`].
fn allowed(label: Label) -> u8 {
    let classes = Labels::Three.all().iter().enumerate();
    classes
        .filter(|(_, class)| class.coarsened(label.set()) == label.coarsened(Labels::Three))
        .map(|(index, _)| 1 << index)
        .sum()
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
        recipe.check()?;
        let pipeline = Pipeline::new(&recipe, options)?;
        // An SVM learns one set of labels, so files that differ meet at the coarsest.
        let set = pairs
            .iter()
            .map(|pair| pair.label.set())
            .min()
            .ok_or_else(|| Error::input("there are no labelled pairs to train on"))?;
        let seen: Vec<Label> = set
            .all()
            .iter()
            .copied()
            .filter(|&class| pairs.iter().any(|pair| pair.label.coarsened(set) == class))
            .collect();
        if seen.len() < 2 {
            return Err(Error::input(format_args!(
                "every pair is labelled {}; training needs at least two labels",
                seen[0]
            )));
        }
        let classes = if recipe.directed { Labels::Three.all().to_vec() } else { seen };
        let backward =
            |pair: &Labelled| pair.label.swapped().filter(|_| recipe.directed && pair.label.set() == Labels::Five);
        let jobs: Vec<Job> = pairs.iter().map(|pair| Job::new(&pair.pair, backward(pair).is_some())).collect();
        let (mut examples, mut failures) = (Vec::new(), Vec::new());
        for (index, (pair, found)) in
            pairs.iter().zip(pipeline.map(&jobs, &options.watcher, |evidence| evidence.features.clone())).enumerate()
        {
            let group = crc32fast::hash(pair.pair.text.as_bytes());
            let example = |(features, label): (_, Label)| {
                let position = classes.iter().position(|&class| class == label.coarsened(set)).unwrap_or(0);
                Example { features, classes: if recipe.directed { allowed(label) } else { 1 << position }, group }
            };
            match found {
                Ok(features) => examples.extend(
                    features.into_iter().zip([Some(pair.label), backward(pair)].into_iter().flatten()).map(example),
                ),
                Err(error) => failures.push((index, error)),
            }
        }
        if examples.is_empty() {
            return Err(failures.swap_remove(0).1.at("no pair could be used"));
        }
        let classifier = pipeline.install(|| {
            if recipe.directed {
                return Classifier::Perceptron(Perceptron::train(&examples, recipe.seed));
            }
            let svm = Svm::train(&examples, classes.len(), recipe.cost, recipe.gamma, recipe.seed);
            (recipe.cost, recipe.gamma) = (Some(svm.cost), Some(svm.gamma));
            Classifier::Svm(svm)
        });
        let (lexicons, encoder) =
            (pipeline.lexicons.files.clone(), options.encoder.clone().filter(|_| recipe.has_encoder()));
        let model =
            Self { recipe, classes, classifier, lexicons, encoder, encoder_labels: options.encoder_labels.clone() };
        Ok(Training { model, failures })
    }
}
