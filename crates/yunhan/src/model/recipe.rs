//! Recipes: choices of evidence, classifier and rules over the one pipeline.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::evidence::{Extractor, Group};
use crate::finding::Rule;
use crate::graph::DEFAULT_BETA;
use crate::lexicon::Lexicons;

/// How a model is made. Parse one by name, then change what you like.
///
/// ```
/// let mut recipe: yunhan::Recipe = "wust-es".parse()?;
/// recipe.beta = 0.5;
/// assert_eq!(recipe.rules, yunhan::Rule::PAPER);
/// # Ok::<(), yunhan::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Recipe {
    /// The name that it started from.
    pub name: String,
    /// The evidence that the classifier sees.
    pub features: Vec<Group>,
    /// The rules that correct the classifier.
    pub rules: Vec<Rule>,
    /// The weight of nodes against edges in formula 7.
    pub beta: f64,
    /// The SVM's C; searched for if `None`.
    pub cost: Option<f64>,
    /// The SVM's γ; searched for if `None`.
    pub gamma: Option<f64>,
    /// Seeds folds, subsamples and initial weights.
    pub seed: u64,
    /// One three-way classifier run both ways, as in the shipped models, and not an SVM on the file's own labels.
    pub(crate) directed: bool,
}

impl FromStr for Recipe {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        use Group::*;
        type Parts<'a> = (&'a [Group], &'a [Rule]);
        let recipes: [(&str, Parts); 7] = [
            ("length", (&[Length], &[])),
            ("overlap", (&[Overlap], &[])),
            ("wust", (&[Length, Statistical, Lexical], &[])),
            (
                "wust-sls",
                (&[Length, Statistical, Lexical, Syntactic], &[]),
            ),
            (
                "wust-es",
                (
                    &[Length, Statistical, Lexical, Syntactic, Event],
                    &Rule::PAPER,
                ),
            ),
            (
                "fast",
                (
                    &[
                        Length,
                        Overlap,
                        Statistical,
                        Lexical,
                        Syntactic,
                        Event,
                        Alignment,
                        Edits,
                    ],
                    &Rule::OURS,
                ),
            ),
            ("accurate", (&[Alignment, Encoder], &Rule::OURS)),
        ];
        let (features, rules) = crate::error::named(name, &recipes)?;
        let directed = rules == Rule::OURS;
        Ok(Self {
            name: name.to_owned(),
            features: features.to_vec(),
            rules: rules.to_vec(),
            beta: DEFAULT_BETA,
            cost: None,
            gamma: None,
            seed: 0,
            directed,
        })
    }
}

impl Recipe {
    pub(crate) fn extractor<'a>(&'a self, lexicons: Option<&'a Lexicons>) -> Extractor<'a> {
        Extractor {
            groups: &self.features,
            beta: self.beta,
            lexicons,
        }
    }

    pub(crate) fn has_encoder(&self) -> bool {
        self.features.contains(&Group::Encoder)
    }
}
