//! Features of how the hypothesis reworks the text: words put in the place of others, and word order.

use enum_map::{Enum, EnumMap};
use strum::Display;

use super::overlap::ratio;
use super::word_class::WordClass;
use crate::align::{Alignment, MATCH};
use crate::feature::FeatureVector;
use crate::tagger::VOCABULARY;

/// Each is a feature, at its strongest over the hypothesis's new words.
#[derive(Clone, Copy, Enum, Display)]
#[strum(serialize_all = "snake_case")]
enum NewWord {
    ReplacesNothing,
    ReplacesBesideMatch,
    ReplacesBetweenMatches,
    ValueForValue,
    NameForName,
    NounForNoun,
    VerbForVerb,
    ModifierForModifier,
    LikeTheReplaced,
    EndsAsTheReplaced,
    OpposesTheReplaced,
    BeginsAsTheReplaced,
    NounPartlySaid,
    OtherPartlySaid,
}

/// A new word that stands where the text has another is a sign of conflict; one that stands alone, of an addition.
pub(super) fn substitutions(alignment: &Alignment, dense: &mut FeatureVector) {
    let (text, hypothesis) = (alignment.text, alignment.hypothesis);
    let mut found = EnumMap::<NewWord, f32>::default();
    let mut note = |sign: NewWord, strength: f32| found[sign] = found[sign].max(strength);
    for (h, ours) in hypothesis.terms.iter().enumerate() {
        if alignment.coverage[h] >= MATCH || !ours.is_content() {
            continue;
        }
        let replaced = alignment.replaced(h);
        let place = match replaced {
            [None, None] => NewWord::ReplacesNothing,
            [left, right] if left == right => NewWord::ReplacesBetweenMatches,
            _ => NewWord::ReplacesBesideMatch,
        };
        note(place, ours.weight);
        let class = WordClass::of(hypothesis, h);
        for t in replaced.into_iter().flatten() {
            let (old, new) = (text.word(t), hypothesis.word(h));
            note(
                like_for_like(class),
                f32::from(WordClass::of(text, t) == class),
            );
            note(
                NewWord::LikeTheReplaced,
                VOCABULARY.cosine(text.terms[t].word, ours.word),
            );
            note(
                NewWord::EndsAsTheReplaced,
                f32::from(old.chars().next_back() == new.chars().next_back()),
            );
            note(
                NewWord::OpposesTheReplaced,
                f32::from(alignment.link(h, t).is_opposed()),
            );
            note(
                NewWord::BeginsAsTheReplaced,
                f32::from(old.chars().next() == new.chars().next()),
            );
        }
        note(
            if ours.is_nominal() {
                NewWord::NounPartlySaid
            } else {
                NewWord::OtherPartlySaid
            },
            alignment.coverage[h],
        );
    }
    for (sign, strength) in found {
        dense.put(format_args!("new word, {sign}"), strength);
    }
}

fn like_for_like(class: WordClass) -> NewWord {
    match class {
        WordClass::Amounts | WordClass::Times | WordClass::OtherValues => NewWord::ValueForValue,
        WordClass::Places | WordClass::Names => NewWord::NameForName,
        WordClass::Nouns => NewWord::NounForNoun,
        WordClass::Verbs => NewWord::VerbForVerb,
        _ => NewWord::ModifierForModifier,
    }
}

pub(super) fn order(alignment: &Alignment, dense: &mut FeatureVector) {
    let (text, hypothesis) = (alignment.text, alignment.hypothesis);
    let placed = || {
        alignment
            .targets
            .iter()
            .enumerate()
            .filter_map(|(h, t)| Some((h, (*t)?)))
    };
    let (mut steps, mut backward, mut adjacent, mut spliced, mut skipped) = (0, 0, 0, 0, 0);
    for ((h, t), (next_h, next_t)) in placed().zip(placed().skip(1)) {
        steps += 1;
        backward += usize::from(next_t < t);
        adjacent += usize::from(next_t == t + 1);
        let are_apart = !text.clause_of(next_t).holds(t) && !text.clause_of(t).holds(next_t);
        spliced +=
            usize::from(hypothesis.terms[h].clause == hypothesis.terms[next_h].clause && are_apart);
        if text.terms[t].clause == text.terms[next_t].clause {
            skipped += next_t.saturating_sub(t + 1);
        }
    }
    let nouns = || {
        placed()
            .filter(|&(h, _)| hypothesis.terms[h].is_nominal())
            .map(|(_, t)| t)
    };
    let reordered = nouns()
        .zip(nouns().skip(1))
        .filter(|(t, next)| next < t)
        .count();
    dense.put("steps back in the text", ratio(backward, steps));
    dense.put("steps to the next word", ratio(adjacent, steps));
    dense.put("nouns out of order", (reordered as f32).sqrt());
    dense.put("clauses spliced", (spliced as f32).sqrt());
    dense.put("words skipped", (skipped as f32).sqrt());
}
