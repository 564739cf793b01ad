//! The classes of term that features count apart.

use enum_map::Enum;
use strum::Display;

use crate::analysis::{Analysis, Class};
use crate::value::Value;

#[derive(Clone, Copy, PartialEq, Enum, Display)]
#[strum(serialize_all = "lowercase")]
pub(super) enum WordClass {
    Amounts,
    Times,
    Places,
    #[strum(to_string = "ranks and identifiers")]
    OtherValues,
    Names,
    Nouns,
    Verbs,
    Adjectives,
    Adverbs,
    Quantifiers,
    #[strum(to_string = "light words")]
    Light,
}

impl WordClass {
    pub const VALUES: [Self; 4] = [Self::Amounts, Self::Times, Self::Places, Self::OtherValues];

    pub fn of(analysis: &Analysis, term: usize) -> Self {
        match (analysis.terms[term].class, analysis.value(term)) {
            (_, Some(Value::Amount(_))) => Self::Amounts,
            (_, Some(Value::Time(_))) => Self::Times,
            (_, Some(Value::Place(_))) => Self::Places,
            (Class::Value(_), _) => Self::OtherValues,
            (Class::Name, _) => Self::Names,
            (Class::Noun, _) => Self::Nouns,
            (Class::Verb, _) => Self::Verbs,
            (Class::Adjective, _) => Self::Adjectives,
            (Class::Adverb, _) => Self::Adverbs,
            (Class::Quantifier, _) => Self::Quantifiers,
            (Class::Pronoun | Class::Light, _) => Self::Light,
        }
    }
}
