//! Terms: the content words and values that alignment matches.

use super::function_words::{Function, Stance};
use crate::lexicon::Entry;
use crate::span::Extent;
use crate::tagger::{KnownWord, VOCABULARY};
use crate::text::HAN_BYTES;

// Weights, set by hand. A word's grows with the logarithm of its rank, and is full near 12,000.
const COMMONEST: f32 = 0.2;
const PER_LOG_RANK: f32 = 0.085;
const LIGHT: f32 = 0.12;
const PRONOUN: f32 = 0.25;
const ADVERB: f32 = 0.6;
/// A value weighs 1, but a place is often only the setting.
pub(super) const PLACE: f32 = 0.9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Name,
    Noun,
    Verb,
    Adjective,
    Adverb,
    Pronoun,
    Quantifier,
    /// A copula, a measure word or the like, which a paraphrase may add or drop.
    Light,
    /// The mention at this index.
    Value(usize),
}

#[derive(Clone)]
pub(crate) struct Term {
    /// Without the 不 of 不合格.
    pub extent: Extent,
    pub class: Class,
    /// From 0 to 1; rarer words weigh more.
    pub weight: f32,
    pub word: KnownWord,
    pub entry: Option<&'static Entry>,
    /// One bit for each character, modulo 64, so that most pairs are told apart at once.
    pub characters: u64,
    pub clause: usize,
    /// The last negation over it, if there is an odd number of them.
    pub negation: Option<Extent>,
    /// Whether any negation is over it, even two that cancel.
    pub under_negation: bool,
    pub stance: Stance,
    /// The word that sets the stance.
    pub cue: Extent,
}

impl Class {
    /// The class of a word with jieba's `tag`, unless it is a particle or punctuation.
    pub(super) fn of(word: &str, tag: &str) -> Option<Self> {
        let function = Function::of(word).unwrap_or_default();
        Some(match tag {
            _ if !word.contains(char::is_alphanumeric) => return None,
            _ if function.quantifies => Self::Quantifier,
            _ if function.is_light => Self::Light,
            "p" | "c" | "y" | "e" | "o" | "k" => return None,
            _ if tag.starts_with('u') => return None,
            "nr" | "ns" | "nt" | "nz" | "nrt" | "eng" | "x" => Self::Name,
            "v" => Self::Verb,
            "a" | "ad" | "an" | "b" | "z" => Self::Adjective,
            "d" | "zg" => Self::Adverb,
            "r" => Self::Pronoun,
            "q" | "m" if word.len() <= HAN_BYTES => Self::Light,
            _ => Self::Noun,
        })
    }

    fn weight(self, word: KnownWord) -> f32 {
        let rarity = match word.is_known() {
            true => (COMMONEST + PER_LOG_RANK * (word.id as f32).ln()).min(1.0),
            false => 1.0,
        };
        match self {
            Self::Light => LIGHT,
            Self::Pronoun => PRONOUN,
            Self::Adverb => ADVERB * rarity,
            _ => rarity,
        }
    }
}

impl Term {
    /// A term that is asserted and affirmed.
    pub(super) fn new(folded: &str, extent: Extent, class: Class, clause: usize) -> Self {
        let spelling = &folded[extent];
        let word = VOCABULARY.known(spelling);
        Self {
            extent,
            class,
            weight: class.weight(word),
            word,
            entry: Entry::of(spelling),
            characters: spelling
                .chars()
                .fold(0, |bits, c| bits | 1 << (u32::from(c) % u64::BITS)),
            clause,
            negation: None,
            under_negation: false,
            stance: Stance::Asserted,
            cue: Extent::default(),
        }
    }

    pub fn is_nominal(&self) -> bool {
        matches!(self.class, Class::Name | Class::Noun)
    }

    pub fn is_content(&self) -> bool {
        !matches!(self.class, Class::Light | Class::Pronoun | Class::Adverb)
    }
}
