//! Features of what the aligned words say: their negations and stances, values and events.

use enum_map::{Enum, EnumMap};
use strum::Display;

use super::overlap::ratio;
use super::word_class::WordClass;
use crate::align::{Alignment, MATCH};
use crate::analysis::{Class, Stance};
use crate::conflict::Assessment;
use crate::feature::FeatureVector;
use crate::lexicon::Kinship;
use crate::value::{Bound, Comparison};

/// More words than this under one operator say nothing more.
const MOST_WEIGHT: f32 = 2.0;
const MOST_UNPAIRED_EVENTS: usize = 3;

#[derive(Clone, Copy, Enum, Display)]
#[strum(serialize_all = "snake_case")]
enum Negation {
    Dropped,
    Added,
    Kept,
    OfAnAntonym,
    OfANewWord,
    DoubledInText,
}

fn negation(alignment: &Alignment, h: usize) -> Option<Negation> {
    let terms = &alignment.text.terms;
    let is_negated = alignment.hypothesis.terms[h].negation.is_some();
    let Some(t) = alignment.targets[h] else {
        let restates = |t: usize| {
            alignment.link(h, t).kinship == Some(Kinship::Antonym)
                && terms[t].negation.is_some() != is_negated
        };
        if (0..terms.len()).any(restates) {
            return Some(Negation::OfAnAntonym);
        }
        return is_negated.then_some(Negation::OfANewWord);
    };
    match (terms[t].negation.is_some(), is_negated) {
        (true, false) => Some(Negation::Dropped),
        (false, true) => Some(Negation::Added),
        (true, true) => Some(Negation::Kept),
        (false, false) => terms[t].under_negation.then_some(Negation::DoubledInText),
    }
}

pub(super) fn scope(alignment: &Alignment, dense: &mut FeatureVector) {
    let mut negations = EnumMap::<Negation, f32>::default();
    let [mut dropped, mut added] = [EnumMap::<Stance, f32>::default(); 2];
    for (h, ours) in alignment
        .hypothesis
        .terms
        .iter()
        .enumerate()
        .filter(|(_, term)| term.class != Class::Light)
    {
        if let Some(negation) = negation(alignment, h) {
            negations[negation] += ours.weight;
        }
        let theirs =
            alignment.targets[h].map_or(Stance::Asserted, |t| alignment.text.terms[t].stance);
        if theirs != ours.stance {
            dropped[theirs] += ours.weight;
            added[ours.stance] += ours.weight;
        }
    }
    let scaled = |weight: f32| weight.min(MOST_WEIGHT).sqrt();
    for (negation, weight) in negations {
        dense.put(format_args!("negation, {negation}"), scaled(weight));
    }
    for (change, weights) in [("dropped", dropped), ("added", added)] {
        for (stance, weight) in weights
            .into_iter()
            .filter(|&(stance, _)| stance != Stance::Asserted)
        {
            dense.put(format_args!("stance {change}, {stance}"), scaled(weight));
        }
    }
}

/// Each is a feature for each kind of value, at its strongest over the hypothesis's values.
#[derive(Clone, Copy, Enum, Display)]
#[strum(serialize_all = "snake_case")]
enum ValueSign {
    FollowsInOtherWords,
    Unpaired,
    AgreesInAnotherSlot,
    ConflictFit,
    ConflictSureness,
    GivenElsewhere,
    Sharper,
    Overlapping,
    ExactButOpen,
}

pub(super) fn values(assessment: &Assessment, dense: &mut FeatureVector) {
    let alignment = &assessment.alignment;
    let (text, hypothesis) = (alignment.text, alignment.hypothesis);
    let mut found = EnumMap::<WordClass, EnumMap<ValueSign, f32>>::default();
    for (h, ours) in hypothesis.values() {
        let signs = &mut found[WordClass::of(hypothesis, h)];
        let mut note = |sign: ValueSign, strength: f32| signs[sign] = signs[sign].max(strength);
        match assessment
            .values
            .iter()
            .find(|value| value.pair.h == h)
            .map(|value| (value, &value.pair))
        {
            _ if assessment.is_confirmed(h) => note(ValueSign::FollowsInOtherWords, 1.0),
            None => note(ValueSign::Unpaired, 1.0 - alignment.coverage[h]),
            Some((value, pair)) if value.entails => {
                let is_respelled =
                    pair.comparison != Comparison::Equal || text.word(pair.t) != hypothesis.word(h);
                note(ValueSign::FollowsInOtherWords, f32::from(is_respelled));
                note(ValueSign::AgreesInAnotherSlot, 1.0 - pair.fit.min(1.0));
            }
            Some((value, pair)) if pair.comparison == Comparison::Incompatible => {
                note(ValueSign::ConflictFit, pair.fit);
                note(
                    ValueSign::ConflictSureness,
                    value.sureness * f32::from(value.is_outright),
                );
                note(
                    ValueSign::GivenElsewhere,
                    f32::from(pair.elsewhere.is_some()),
                );
            }
            Some((_, pair)) => {
                let sign = if pair.comparison == Comparison::Wider {
                    ValueSign::Sharper
                } else {
                    ValueSign::Overlapping
                };
                // From a half, for being there at all, up to 1 for a perfect fit.
                note(sign, 0.5 + pair.fit / 2.0);
                let is_exact = ours
                    .amount()
                    .is_none_or(|amount| amount.bound() == Bound::Exactly);
                note(ValueSign::ExactButOpen, f32::from(is_exact));
            }
        }
    }
    for class in WordClass::VALUES {
        for (sign, strength) in found[class] {
            dense.put(format_args!("{class}, {sign}"), strength);
        }
    }
    let differing = alignment
        .values
        .iter()
        .filter(|pair| pair.comparison == Comparison::Incompatible);
    dense.put("several values differ", differing.count() > 1);
    dense.put(
        "a figure does not work out",
        assessment.refuted().next().is_some(),
    );
}

pub(super) fn events(alignment: &Alignment, dense: &mut FeatureVector) {
    let (pairs, count) = (&alignment.events, alignment.hypothesis.events().len());
    let matched = || pairs.iter().filter(|pair| pair.predicate >= MATCH);
    let subjects = matched().filter_map(|pair| {
        Some(alignment.phrase_share(pair.hypothesis.subject()?, pair.text.subject()?))
    });
    dense.put("hypothesis has no event", count == 0);
    dense.put("text has no event", alignment.text.events().is_empty());
    dense.put(
        "unpaired events",
        (count - pairs.len()).min(MOST_UNPAIRED_EVENTS) as f32,
    );
    dense.put("predicates said", ratio(matched().count(), count));
    dense.put(
        "arguments said",
        pairs.iter().map(|pair| pair.arguments).sum::<f32>() / count.max(1) as f32,
    );
    dense.put(
        "least said arguments",
        matched().map(|pair| pair.arguments).fold(1.0, f32::min),
    );
    dense.put("least said subject", subjects.fold(1.0, f32::min));
    dense.put(
        "parties reversed",
        pairs.iter().any(|pair| {
            if pair.converse {
                pair.kept
            } else {
                pair.swapped
            }
            .is_some()
        }),
    );
    dense.put(
        "parties in place",
        pairs.iter().any(|pair| {
            if pair.converse {
                pair.swapped
            } else {
                pair.kept
            }
            .is_some()
        }),
    );
}
