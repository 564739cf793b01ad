//! The model file: a name, a version, a CRC-32 and a body in postcard's encoding.
//!
//! Postcard writes fields and variants by position. So the body names its features, rules and
//! labels in words, which leaves the library free to add to them and reorder them. A change to
//! [`Body`] or to a classifier needs a new version and a migration; `tests/models/` keeps files of
//! each released version.

use std::{fs::File, io, io::Read, path::Path};

use serde::{Deserialize, Serialize};

use super::claims::ClaimModel;
use super::classifier::Classifier;
use super::{Inputs, Model, Recipe, format1};
use crate::error::{Error, ErrorKind, Result, variant_named};
use crate::lexicon::Fingerprint;

const NAME: &[u8] = b"yunhan model\n";
const VERSION: u32 = 2;

/// A [`Recipe`], with its groups and rules as `Name`s.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredRecipe<Name> {
    pub name: String,
    pub groups: Vec<Name>,
    pub rules: Vec<Name>,
    pub beta: f64,
    pub cost: Option<f64>,
    pub gamma: Option<f64>,
    pub seed: u64,
    pub directed: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Body {
    pub recipe: StoredRecipe<String>,
    pub classes: Vec<String>,
    /// What each of the classifier's dense inputs is.
    pub features: Vec<String>,
    pub classifier: Classifier,
    pub lexicons: Vec<Fingerprint>,
    pub encoder: Option<String>,
    pub encoder_labels: Vec<String>,
    pub claims: Option<ClaimModel>,
}

pub(super) fn damaged() -> Error {
    Error::model("this model file is cut short or damaged; copy or train it again")
}

/// Decodes a body that begins with its recipe.
pub(super) fn decode<'a, Name: Deserialize<'a>, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T> {
    let recipe: StoredRecipe<Name> = postcard::from_bytes(bytes).map_err(|_| damaged())?;
    if !recipe.directed && !cfg!(feature = "training") {
        return Err(Error::model(
            "this model is an SVM, which needs yunhan's `training` feature",
        ));
    }
    postcard::from_bytes(bytes).map_err(|_| damaged())
}

fn names<T: Copy + Into<&'static str>>(items: &[T]) -> Vec<String> {
    items.iter().map(|&item| item.into().to_owned()).collect()
}

fn named<T: Copy + strum::VariantArray + Into<&'static str>>(names: &[String]) -> Result<Vec<T>> {
    names
        .iter()
        .map(|name| variant_named(name).map_err(|_| super::unknown(name)))
        .collect()
}

impl Body {
    fn of(model: Model) -> Self {
        let Recipe {
            name,
            features: groups,
            rules,
            beta,
            cost,
            gamma,
            seed,
            directed,
        } = model.recipe;
        Self {
            recipe: StoredRecipe {
                name,
                groups: names(&groups),
                rules: names(&rules),
                beta,
                cost,
                gamma,
                seed,
                directed,
            },
            classes: names(&model.classes),
            features: model.inputs.names,
            classifier: model.classifier,
            lexicons: model.lexicons,
            encoder: model.encoder,
            encoder_labels: model.encoder_labels,
            claims: model.claims,
        }
    }

    fn into_model(self) -> Result<Model> {
        if self.classes.len() < 2
            || !self
                .classifier
                .has_shape(self.features.len(), self.classes.len())
            || self.claims.as_ref().is_some_and(|claims| {
                claims
                    .stages
                    .iter()
                    .any(|stage| stage.scaler.0.len() != claims.features.len())
            })
        {
            return Err(damaged());
        }
        let StoredRecipe {
            name,
            groups,
            rules,
            beta,
            cost,
            gamma,
            seed,
            directed,
        } = self.recipe;
        let recipe = Recipe {
            name,
            features: named(&groups)?,
            rules: named(&rules)?,
            beta,
            cost,
            gamma,
            seed,
            directed,
        };
        Ok(Model {
            inputs: Inputs::named(self.features, &recipe, !self.lexicons.is_empty())?,
            recipe,
            classes: named(&self.classes)?,
            classifier: self.classifier,
            lexicons: self.lexicons,
            encoder: self.encoder,
            encoder_labels: self.encoder_labels,
            claims: self.claims,
        })
    }

    fn to_bytes(&self) -> Vec<u8> {
        let body = postcard::to_allocvec(self).expect("a model is plain data");
        [
            NAME,
            &VERSION.to_le_bytes(),
            &crc32fast::hash(&body).to_le_bytes(),
            &body,
        ]
        .concat()
    }
}

impl Model {
    /// The bytes of a model file.
    pub fn to_bytes(&self) -> Vec<u8> {
        Body::of(self.clone()).to_bytes()
    }

    /// Reads the bytes of a model file, of this release or an earlier one.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let rest = bytes
            .strip_prefix(NAME)
            .ok_or_else(|| Error::model("this is not a yunhan model file"))?;
        let (version, rest) = rest.split_first_chunk().ok_or_else(damaged)?;
        let version = u32::from_le_bytes(*version);
        if version > VERSION {
            return Err(Error::model(format_args!(
                "this model has format {version}, newer than this yunhan's {VERSION}; upgrade yunhan"
            )));
        }
        let (checksum, body) = rest.split_first_chunk().ok_or_else(damaged)?;
        let body = match version {
            _ if *checksum != crc32fast::hash(body).to_le_bytes() => return Err(damaged()),
            1 => format1::migrate(body)?,
            _ => decode::<String, Body>(body)?,
        };
        body.into_model()
    }

    pub(super) fn open(path: &Path) -> Result<Self> {
        let bytes = read(path).map_err(|error| {
            Error::caused_by(ErrorKind::Model, error)
                .and("a model is accurate, fast or a file that was saved by training")
        });
        bytes
            .and_then(|bytes| Self::from_bytes(&bytes))
            .map_err(|error| error.at(path.display()))
    }
}

/// The name is checked first, so that a large file of another kind is not read whole.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    (&mut file)
        .take(NAME.len() as u64)
        .read_to_end(&mut bytes)?;
    if bytes == NAME {
        file.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reopened(change: impl FnOnce(&mut Body)) -> Result<Model> {
        let mut body = Body::of(Model::named("fast").unwrap());
        change(&mut body);
        Model::from_bytes(&body.to_bytes())
    }

    #[test]
    fn weights_follow_their_names() {
        let model = reopened(|body| body.features.swap(0, 1)).unwrap();
        assert_eq!(model.inputs.columns[..3], [1, 0, 2]);
    }

    #[test]
    fn a_feature_or_rule_that_this_release_lacks_is_named() {
        let errors = [
            reopened(|body| body.features[0] = "length: novel".into()),
            reopened(|body| body.recipe.rules[0] = "novel".into()),
        ];
        for error in errors.map(|result| result.err().unwrap().to_string()) {
            assert!(
                error.contains("novel”") && error.contains("upgrade"),
                "{error}"
            );
        }
    }

    #[test]
    fn weights_without_their_names_are_refused() {
        assert_eq!(
            reopened(|body| body.features.truncate(5)).err(),
            Some(damaged())
        );
    }
}
