//! Model files of format 1, which gave groups, rules and labels by number, and features by position.

use serde::Deserialize;

use super::classifier::Classifier;
use super::file::{Body, StoredRecipe, damaged, decode};
use crate::error::Result;
use crate::lexicon::Fingerprint;

const GROUPS: &str = "length overlap statistical lexical syntactic event alignment edits encoder";
const RULES: &str = "number unit range time place binding arithmetic role negation antonym factuality \
                     paper-number paper-place paper-time";
const LABELS: &str = "F R B C I entailment contradiction neutral Y N";
/// Each group's features in their order. A star marks those that only a model with lexicons has.
const FEATURES: &str = include_str!("../../resources/format-1-features.txt");

#[derive(Deserialize)]
struct Format1 {
    recipe: StoredRecipe<u32>,
    classes: Vec<u32>,
    classifier: Classifier,
    lexicons: Vec<Fingerprint>,
    encoder: Option<String>,
    encoder_labels: Vec<String>,
}

fn named(numbers: &[u32], names: &str) -> Result<Vec<String>> {
    let name = |&number: &u32| {
        names
            .split(' ')
            .nth(number as usize)
            .map(str::to_owned)
            .ok_or_else(damaged)
    };
    numbers.iter().map(name).collect()
}

fn features(group: &str, has_lexicons: bool) -> impl Iterator<Item = String> {
    let all = FEATURES.lines().map(move |line| {
        if has_lexicons {
            line.trim_start_matches('*')
        } else {
            line
        }
    });
    all.filter(move |name| name.split_once(':').is_some_and(|(own, _)| own == group))
        .map(str::to_owned)
}

pub(super) fn migrate(bytes: &[u8]) -> Result<Body> {
    let Format1 {
        recipe,
        classes,
        classifier,
        lexicons,
        encoder,
        encoder_labels,
    } = decode::<u32, _>(bytes)?;
    let StoredRecipe {
        name,
        groups,
        rules,
        beta,
        cost,
        gamma,
        seed,
        directed,
    } = recipe;
    let (groups, rules) = (named(&groups, GROUPS)?, named(&rules, RULES)?);
    Ok(Body {
        claims: None,
        features: groups
            .iter()
            .flat_map(|group| features(group, !lexicons.is_empty()))
            .collect(),
        recipe: StoredRecipe {
            name,
            groups,
            rules,
            beta,
            cost,
            gamma,
            seed,
            directed,
        },
        classes: named(&classes, LABELS)?,
        classifier,
        lexicons,
        encoder,
        encoder_labels,
    })
}
