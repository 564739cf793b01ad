//! How one term of the text bears on one term of the hypothesis.

use crate::analysis::{Analysis, Class};
use crate::lexicon::Kinship;
use crate::tagger::VOCABULARY;
use crate::text::HAN_BYTES;
use crate::value::{Comparison, Value};

/// A link at least this strong means that the text has the hypothesis's word, or one as good.
pub(crate) const MATCH: f32 = 0.6;
/// A link at least this strong is the word itself, a longer form of it, or a listed synonym.
pub(crate) const SURE_MATCH: f32 = 0.9;

// The strength of each kind of link. Their order, and their side of `MATCH`, matter most.
const NARROWER_VALUE: f32 = 0.95;
const SPELLED_OUT: f32 = 0.95;
const SYNONYM: f32 = 0.92;
const INSIDE_WORD: f32 = 0.9;
const NARROWER_WORD: f32 = 0.85;
const INSIDE_VALUE: f32 = 0.8;
const ALLY: f32 = 0.78;
const ABBREVIATION: f32 = 0.75;
const ONE_CHARACTER_MORE: f32 = 0.7;
/// Vectors and shared characters also bring rivals and opposites together, so they never match.
const MOST_FOR_LIKENESS: f32 = 0.55;
const CONVERSE: f32 = 0.5;
const FRAGMENT: f32 = 0.5;
const WIDER_VALUE: f32 = 0.5;
const BROADER_WORD: f32 = 0.45;
const OVERLAPPING_VALUE: f32 = 0.4;

/// The cosine of two unrelated words.
const CHANCE_COSINE: f32 = 0.3;
/// What the share of common characters counts for. In names it says less: 张伟 is not 张敏.
const SHARED_IN_WORDS: f32 = 0.9;
const SHARED_IN_NAMES: f32 = 0.4;

#[derive(Clone, Copy, Default)]
pub(crate) struct Link {
    /// From 0 to 1: how far the text's term stands in for the hypothesis's.
    pub strength: f32,
    pub kinship: Option<Kinship>,
    /// For two values, the text's against the hypothesis's.
    pub comparison: Option<Comparison>,
}

impl Link {
    /// Whether the two words are opposites, or rivals for one place.
    pub fn is_opposed(self) -> bool {
        matches!(self.kinship, Some(Kinship::Antonym | Kinship::Rival))
    }

    /// Whether the two are values that are known to have something in common.
    pub fn is_compatible(self) -> bool {
        self.comparison.is_some_and(Comparison::is_compatible)
    }
}

pub(super) fn link(text: &Analysis, t: usize, hypothesis: &Analysis, h: usize) -> Link {
    let (theirs, ours) = (&text.terms[t], &hypothesis.terms[h]);
    let (a, b) = (text.word(t), hypothesis.word(h));
    let values = [text.value(t), hypothesis.value(h)];
    if let [Some(x), Some(y)] = values {
        return between_values(x.compare(y), a == b);
    }
    if a == b {
        return Link {
            strength: 1.0,
            ..Link::default()
        };
    }
    let kinship = theirs
        .entry
        .zip(ours.entry)
        .and_then(|(x, y)| x.kinships(y).min());
    let spelled = if theirs.characters & ours.characters == 0 {
        0.0
    } else if values
        .iter()
        .flatten()
        .any(|value| !matches!(value, Value::Place(_)))
    {
        INSIDE_VALUE * f32::from(b.len() > HAN_BYTES && a.contains(b))
    } else {
        let both_names = theirs.class == Class::Name && ours.class == Class::Name;
        spelling(a, b, || occurs_at(text, t, b), both_names)
    };
    let has_vectors =
        theirs.word.is_known() && ours.word.is_known() && values.iter().all(Option::is_none);
    let strength = match kinship {
        Some(Kinship::Synonym) => SYNONYM,
        Some(Kinship::Narrower) => NARROWER_WORD,
        Some(Kinship::Ally) => spelled.max(ALLY),
        Some(Kinship::Converse) => CONVERSE,
        Some(Kinship::Broader) => spelled.max(BROADER_WORD),
        Some(Kinship::Antonym | Kinship::Rival) => 0.0,
        None if has_vectors => {
            let likeness = VOCABULARY.cosine(theirs.word, ours.word) - CHANCE_COSINE;
            spelled.max(likeness.clamp(0.0, MOST_FOR_LIKENESS))
        }
        None => spelled,
    };
    Link {
        strength,
        kinship,
        comparison: None,
    }
}

fn between_values(comparison: Comparison, is_spelled_alike: bool) -> Link {
    let strength = match comparison {
        Comparison::Equal => 1.0,
        Comparison::Narrower => NARROWER_VALUE,
        Comparison::Wider => WIDER_VALUE,
        Comparison::Overlapping => OVERLAPPING_VALUE,
        Comparison::Unknown | Comparison::Incompatible => f32::from(is_spelled_alike),
    };
    Link {
        strength,
        kinship: None,
        comparison: Some(comparison),
    }
}

/// Whether the text spells out `word` over term `t`, which jieba cut otherwise.
fn occurs_at(text: &Analysis, t: usize, word: &str) -> bool {
    let (folded, extent) = (text.folded(), text.terms[t].extent);
    let from = folded.ceil_char_boundary((extent.start + 1).saturating_sub(word.len()));
    folded[from..folded.floor_char_boundary(extent.end - 1 + word.len())].contains(word)
}

/// How far the text's word `a` says the hypothesis's word `b`, by their characters alone.
fn spelling(a: &str, b: &str, is_spelled_out: impl Fn() -> bool, both_names: bool) -> f32 {
    let (length_a, length_b) = (a.chars().count(), b.chars().count());
    let abbreviates = |short: &str, long: &str| {
        let mut rest = long.chars();
        short.chars().all(|c| rest.any(|other| other == c))
    };
    if a.contains(b) {
        match (length_a, length_b) {
            (_, 2..) => INSIDE_WORD,
            (2, _) => ABBREVIATION,
            _ => FRAGMENT,
        }
    } else if length_b > 1 && is_spelled_out() {
        SPELLED_OUT
    } else if b.contains(a) {
        if length_b - length_a == 1 {
            ONE_CHARACTER_MORE
        } else {
            FRAGMENT
        }
    } else if a.is_ascii() || b.is_ascii() {
        0.0
    } else if (length_b > 1 && abbreviates(b, a)) || (length_a > 1 && abbreviates(a, b)) {
        ABBREVIATION
    } else {
        let shared =
            b.chars().filter(|&c| a.contains(c)).count() as f32 / length_a.max(length_b) as f32;
        if both_names {
            shared * SHARED_IN_NAMES
        } else {
            (shared * SHARED_IN_WORDS).min(MOST_FOR_LIKENESS)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_matches_what_it_entails_and_nothing_else() {
        for (text, hypothesis, matches) in [
            ("购买", "买", true),
            ("玫瑰", "花", true),
            ("花", "玫瑰", false),
            ("北京大学", "北大", true),
            ("上涨", "下跌", false),
            ("医生", "律师", false),
            ("1.2亿", "12000万", true),
            ("成都", "四川", true),
            ("四川", "成都", false),
            ("35元", "53元", false),
        ] {
            let link = link(&Analysis::given(text), 0, &Analysis::given(hypothesis), 0);
            assert_eq!(link.strength >= MATCH, matches, "{text} for {hypothesis}");
        }
    }
}
