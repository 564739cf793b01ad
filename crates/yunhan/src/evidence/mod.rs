//! The evidence that a classifier sees: named features, in groups that a recipe chooses from, and
//! the encoder's input.
//!
//! A saved model finds its features by name. So a feature may be added anywhere, but one whose
//! meaning changes needs a new name, and the old one stays for the models that have it.

mod coverage;
mod edits;
mod encoder_input;
mod lexical;
mod meaning;
mod overlap;
mod respective;
mod statistical;
mod syntactic;
mod word_class;
mod wording;

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray};

#[cfg(feature = "training")]
pub(crate) use edits::EDIT_SLOTS;
pub(crate) use encoder_input::EncoderInput;

use crate::analysis::Analysis;
use crate::conflict::Assessment;
use crate::error::{Error, variant_named};
use crate::feature::FeatureVector;
use crate::lexicon::Lexicons;

/// A group of features. `docs/paper.md` lists the members of each.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    Display,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Group {
    /// The two lengths alone.
    Length,
    /// Character overlap, the paper's baseline.
    Overlap,
    /// Word overlap, string distances and vector-space similarities.
    Statistical,
    /// Synonyms, antonyms, negation and word similarity.
    Lexical,
    /// Shared dependency arcs.
    Syntactic,
    /// Event-graph similarity, formula 7.
    Event,
    /// Directed coverage, and aligned values, roles, negations and stances.
    Alignment,
    /// The words that the hypothesis adds and drops.
    Edits,
    /// The neural encoder's logits.
    Encoder,
}

impl FromStr for Group {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        variant_named(name)
    }
}

/// One direction of one pair.
#[derive(Clone, Default)]
pub(crate) struct Features {
    /// In the order of [`Extractor::names`].
    pub dense: Vec<f32>,
    /// Hashed edits, as slots of a table.
    pub sparse: Vec<u16>,
    /// The encoder's logits for entailment, contradiction and neutral.
    pub logits: Option<[f32; 3]>,
}

/// Which features to compute.
#[derive(Clone, Copy)]
pub(crate) struct Extractor<'a> {
    pub groups: &'a [Group],
    /// The weight of nodes against edges in formula 7.
    pub beta: f64,
    pub lexicons: Option<&'a Lexicons>,
}

impl Extractor<'_> {
    /// All but the logits, which the judge fills in for many pairs at once.
    pub fn extract(self, assessment: &Assessment) -> Features {
        let mut dense = FeatureVector::default();
        for &group in self.groups {
            self.put(group, assessment, &mut dense);
        }
        let has_edits = self.groups.contains(&Group::Edits);
        let sparse = if has_edits {
            edits::slots(&assessment.alignment)
        } else {
            Vec::new()
        };
        Features {
            dense: dense.values,
            sparse,
            logits: None,
        }
    }

    /// The dense features' names, as `group: name`.
    pub fn names(self) -> Vec<String> {
        let nothing = Analysis::empty();
        let assessment = Assessment::new(&nothing, &nothing);
        let of_group = |&group: &Group| {
            let names = FeatureVector::names(|dense| self.put(group, &assessment, dense));
            names
                .into_iter()
                .map(move |name| format!("{group}: {name}"))
        };
        self.groups.iter().flat_map(of_group).collect()
    }

    fn put(self, group: Group, assessment: &Assessment, dense: &mut FeatureVector) {
        let alignment = &assessment.alignment;
        let (text, hypothesis) = (alignment.text, alignment.hypothesis);
        match group {
            Group::Length => statistical::lengths(text, hypothesis, dense),
            Group::Overlap => statistical::characters(text, hypothesis, dense),
            Group::Statistical => statistical::words(text, hypothesis, dense),
            Group::Lexical => lexical::put(alignment, self.lexicons, dense),
            Group::Syntactic => syntactic::put(text, hypothesis, dense),
            Group::Event => dense.put(
                "graph similarity",
                text.graph().similarity(&hypothesis.graph(), self.beta) as f32,
            ),
            Group::Alignment => {
                coverage::put(assessment, dense);
                wording::substitutions(alignment, dense);
                wording::order(alignment, dense);
                meaning::scope(alignment, dense);
                meaning::values(assessment, dense);
                meaning::events(alignment, dense);
            }
            Group::Edits | Group::Encoder => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_feature_has_a_name_of_its_own_whatever_the_pair() {
        let lexicons = Lexicons::default();
        let extractor = Extractor {
            groups: Group::VARIANTS,
            beta: 0.5,
            lexicons: Some(&lexicons),
        };
        let names = extractor.names();
        assert_eq!(names.iter().collect::<BTreeSet<_>>().len(), names.len());
        for pair in [
            [
                "他去年没有在北京买3本书，但她买了。",
                "她打算明年卖5本书吗？",
            ],
            ["。", "猫"],
        ] {
            let sides = pair.map(Analysis::given);
            let dense = extractor
                .extract(&Assessment::new(&sides[0], &sides[1]))
                .dense;
            assert_eq!(dense.len(), names.len());
            assert!(dense.iter().all(|value| value.is_finite()), "{dense:?}");
        }
    }
}
