//! The signs that two differing values are, or are not, of the same thing.

use enum_map::{Enum, EnumMap};
use strum::Display;

use super::coexist::is_experienced;
use crate::align::{Alignment, LATER, MATCH, OWN, SHARED, SURE_MATCH, Slot, ValuePair};
use crate::analysis::{Analysis, Class, Stance};
use crate::feature::FeatureVector;
use crate::lexicon::{HasAny, words};
use crate::tagger::Role;
use crate::value::{Amount, Aspect, Comparison, Dimension, Unit, Value};

// Caps that keep every sign near the range 0 to 1.
const MOST_LEAD: f32 = 0.5;
const MOST_WEIGHT: f32 = 3.0;
const MOST_ANCHORS: usize = 4;
const MOST_OTHERS: usize = 2;
const MOST_COMPARABLE: usize = 3;
/// A word replaced after the value is less often its subject than one before it.
const REPLACED_AFTER: f32 = 0.5;
/// Another pair that fits less well than this is no real pair.
const LEAST_FIT: f32 = 0.4;
/// Two shares that add up to one within this are complements: passed and failed.
const COMPLEMENT_SLACK: f64 = 0.005;

pub(crate) fn put(alignment: &Alignment, pair: &ValuePair, signs: &mut FeatureVector) {
    let (ours, theirs) = (
        Slot::new(alignment.hypothesis, pair.h),
        Slot::new(alignment.text, pair.t),
    );
    let fit = alignment.fit_parts(&ours, &theirs);
    signs.put("slot said", fit.said);
    signs.put("slot kept", fit.kept);
    signs.put("same wording before", fit.left);
    signs.put("same wording after", fit.right);
    signs.put(
        "lead over other values",
        pair.lead.clamp(-MOST_LEAD, MOST_LEAD),
    );
    signs.put("same slot", pair.same_slot);
    signs.put(
        "text's slot is restricted",
        alignment.is_restricted(&ours, &theirs),
    );
    differing_words(alignment, &ours, &theirs, signs);
    shared_words(alignment, &ours, &theirs, signs);
    other_values(alignment, pair, signs);
    for (side, analysis, term) in [
        ("text", alignment.text, pair.t),
        ("hypothesis", alignment.hypothesis, pair.h),
    ] {
        let mut put = |name, sign: bool| signs.put(format_args!("{side}: {name}"), sign);
        cues(analysis, term, &mut put);
        standing(analysis, term, &mut put);
    }
    likeness(pair, signs);
    neighbours(alignment, pair, signs);
}

#[derive(Clone, Copy, Enum, Display)]
#[strum(serialize_all = "lowercase")]
enum Kind {
    Names,
    Nouns,
    Predicates,
    Values,
}

impl Kind {
    fn of(class: Class) -> Option<Self> {
        match class {
            Class::Name => Some(Self::Names),
            Class::Noun => Some(Self::Nouns),
            Class::Verb | Class::Adjective => Some(Self::Predicates),
            Class::Value(_) => Some(Self::Values),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Enum, Display)]
enum Difference {
    #[strum(to_string = "added to the slot")]
    AddedOwn,
    #[strum(to_string = "added near the slot")]
    AddedShared,
    #[strum(to_string = "added further off")]
    AddedDistant,
    #[strum(to_string = "said only outside the text's slot")]
    SaidElsewhere,
    #[strum(to_string = "that replace others")]
    Replacing,
    #[strum(to_string = "dropped from the slot")]
    DroppedOwn,
    #[strum(to_string = "dropped near the slot")]
    DroppedShared,
}

/// From 0 to 1: how far a link of this `strength` falls short of a match.
fn shortfall(strength: f32) -> f32 {
    (1.0 - strength / MATCH).max(0.0)
}

/// What each slot has that the other lacks, and what the hypothesis puts in place of the text's words.
fn differing_words(alignment: &Alignment, ours: &Slot, theirs: &Slot, signs: &mut FeatureVector) {
    let (text, hypothesis) = (alignment.text, alignment.hypothesis);
    let mut weights = EnumMap::<Difference, EnumMap<Kind, f32>>::default();
    for (h, term) in hypothesis
        .terms
        .iter()
        .enumerate()
        .filter(|&(h, _)| h != ours.term)
    {
        let Some(kind) = Kind::of(term.class) else {
            continue;
        };
        let (said, near) = (alignment.coverage[h], ours.nearness(h));
        let added = match near {
            OWN.. => Difference::AddedOwn,
            SHARED.. => Difference::AddedShared,
            _ => Difference::AddedDistant,
        };
        weights[added][kind] += term.weight * shortfall(said);
        if near >= SHARED {
            let in_slot = alignment.best_among(h, theirs.members(LATER));
            weights[Difference::SaidElsewhere][kind] += term.weight * (said - in_slot).max(0.0);
        }
        let takes_place = || {
            alignment
                .replaced(h)
                .iter()
                .flatten()
                .any(|&t| t != theirs.term)
        };
        let opposes = |t: usize| alignment.used[t] < MATCH && alignment.link(h, t).is_opposed();
        if said < SURE_MATCH && (takes_place() || (0..text.terms.len()).any(opposes)) {
            let place = if h < ours.term { 1.0 } else { REPLACED_AFTER };
            weights[Difference::Replacing][kind] += term.weight * (1.0 - said) * place;
        }
    }
    for t in theirs.members(SHARED) {
        let Some(kind) = Kind::of(text.terms[t].class) else {
            continue;
        };
        let dropped = if theirs.nearness(t) < OWN {
            Difference::DroppedShared
        } else {
            Difference::DroppedOwn
        };
        weights[dropped][kind] +=
            text.terms[t].weight * shortfall(alignment.best_for(t, ours.members(LATER)));
    }
    for (difference, by_kind) in weights {
        for (kind, weight) in by_kind {
            signs.put(
                format_args!("{kind} {difference}"),
                weight.min(MOST_WEIGHT).sqrt(),
            );
        }
    }
}

fn shared_words(alignment: &Alignment, ours: &Slot, theirs: &Slot, signs: &mut FeatureVector) {
    let mean_without = |strengths: &[f32], own: usize| {
        (strengths.iter().sum::<f32>() - strengths[own]) / (strengths.len() - 1).max(1) as f32
    };
    let is_anchor = |&h: &usize| {
        alignment.hypothesis.terms[h].is_content()
            && alignment.best_among(h, theirs.members(LATER)) >= MATCH
    };
    let anchors = ours.members(SHARED).filter(is_anchor).count();
    signs.put(
        "rest of the hypothesis said",
        mean_without(&alignment.coverage, ours.term),
    );
    signs.put(
        "rest of the text kept",
        mean_without(&alignment.used, theirs.term),
    );
    signs.put(
        "words in both slots",
        anchors.min(MOST_ANCHORS) as f32 / MOST_ANCHORS as f32,
    );
}

fn other_values(alignment: &Alignment, pair: &ValuePair, signs: &mut FeatureVector) {
    let text = alignment.text;
    let others = || alignment.values.iter().filter(|other| other.h != pair.h);
    let differing = || {
        others()
            .filter(|other| other.comparison == Comparison::Incompatible && other.fit > LEAST_FIT)
    };
    let new = differing()
        .filter(|other| other.elsewhere.is_none())
        .count();
    signs.put("other values that differ", new.min(MOST_OTHERS) as f32);
    signs.put(
        "two values have swapped",
        differing().any(|other| other.elsewhere == Some(pair.t)),
    );
    signs.put(
        "text's value differs from another too",
        differing().any(|other| other.t == pair.t),
    );
    let agreeing = others().filter(|other| other.comparison.entails()).count();
    signs.put("other values that agree", agreeing.min(MOST_OTHERS) as f32);
    let is_taken =
        others().any(|other| other.t == pair.t && other.comparison != Comparison::Incompatible);
    signs.put("text's value is paired with another", is_taken);
    let agrees = |h: usize| h != pair.h && alignment.link(h, pair.t).is_compatible();
    signs.put(
        "text's value agrees with another",
        (0..alignment.hypothesis.terms.len()).any(agrees),
    );
    signs.put("hypothesis's value is elsewhere", pair.elsewhere.is_some());
    let is_beside = pair
        .elsewhere
        .is_some_and(|t| text.terms[t].clause == text.terms[pair.t].clause);
    signs.put("hypothesis's value is in the same clause", is_beside);
    let is_comparable =
        |t| t != pair.t && alignment.link(pair.h, t).comparison != Some(Comparison::Unknown);
    let comparable = text.values().filter(|&(t, _)| is_comparable(t)).count();
    signs.put(
        "comparable values in the text",
        comparable.min(MOST_COMPARABLE) as f32 / MOST_COMPARABLE as f32,
    );
}

/// The words around one side's value.
fn cues(analysis: &Analysis, term: usize, put: &mut impl FnMut(&'static str, bool)) {
    let (before, after) = (analysis.before(term), analysis.after(term));
    let has = |cues| before.has_any(cues) || after.has_any(cues);
    let is_experienced = analysis.words_of_clause(term).any(is_experienced);
    put(
        "one occasion of several",
        is_experienced || has(words!("one occasion")),
    );
    put("each", has(&["每"]));
    put("only", has(words!("only")));
    put("total", has(words!("whole")));
    put("part", has(words!("part")));
    put("limit", has(words!("limit")));
    put("happens once", has(words!("happens once")));
    put("open list", has(words!("open list")));
    put(
        "former value",
        analysis.is_origin(term) || before.ends_with(['比', '较']) || has(words!("formerly")),
    );
    put("goal", before.ends_with_any(words!("to a goal")));
    put("opens its clause", before.is_empty() && !after.is_empty());
    put("modifies a noun", after.starts_with(['的', '者']));
}

/// What one side's value is, and what part it plays.
fn standing(analysis: &Analysis, term: usize, put: &mut impl FnMut(&'static str, bool)) {
    let (clause, this, amount) = (
        analysis.clause_of(term),
        &analysis.terms[term],
        analysis.amount(term),
    );
    let fills = |roles: &[Role]| {
        analysis.events().iter().any(|event| {
            event
                .filling(roles)
                .any(|argument| argument.overlaps(this.extent))
        })
    };
    let is_same_kind = |other: usize| {
        clause.terms.contains(&other)
            && analysis.value(other).map(Value::kind) == analysis.value(term).map(Value::kind)
    };
    let is_period = matches!(analysis.value(term), Some(Value::Time(time)) if time.is_range() || time.is_open());
    put(
        "beside one of its kind",
        is_same_kind(term + 1) || term.checked_sub(1).is_some_and(is_same_kind),
    );
    put("subject", fills(&[Role::A, Role::Th]));
    put(
        "asserted of its event",
        fills(&[Role::T, Role::L, Role::Q, Role::Att, Role::Go]),
    );
    put("under a stance", this.stance != Stance::Asserted);
    put(
        "no unit",
        amount.is_some_and(|amount| amount.unit == Unit::NONE),
    );
    put(
        "bound or range",
        amount.is_some_and(|amount| !amount.bound().is_sharp()),
    );
    put(
        "period or deadline",
        analysis.word(term).ends_with('内') || is_period,
    );
    put(
        "setting of an amount",
        amount.is_none() && clause.frame().any(|other| analysis.amount(other).is_some()),
    );
}

/// How the two values compare.
fn likeness(pair: &ValuePair, signs: &mut FeatureVector) {
    let amounts = pair.theirs.amount().zip(pair.ours.amount());
    let both = |test: fn(&Amount, &Amount) -> bool| amounts.is_some_and(|(a, b)| test(a, b));
    signs.put("amounts", amounts.is_some());
    signs.put("times", matches!(pair.ours, Value::Time(_)));
    signs.put("places", matches!(pair.ours, Value::Place(_)));
    signs.put("ranks", matches!(pair.ours, Value::Ordinal(_)));
    signs.put("same unit", both(|a, b| a.unit == b.unit));
    signs.put(
        "another measure word",
        both(|a, b| a.unit.is_count() && a.unit != b.unit),
    );
    signs.put("a count", both(|a, _| a.unit.is_count()));
    signs.put(
        "same figure but for its sign",
        both(|a, b| a.figure().abs() == b.figure().abs()),
    );
    signs.put(
        "hypothesis's amount is larger",
        both(|a, b| a.in_base_unit() < b.in_base_unit()),
    );
    signs.put("another rate", both(|a, b| a.per != b.per));
    signs.put(
        "a change and a level",
        both(|a, b| (a.aspect() == Aspect::By) != (b.aspect() == Aspect::By)),
    );
    signs.put("complementary shares", both(are_complements));
    let is_as_long =
        matches!((pair.theirs, pair.ours), (Value::Time(a), Value::Time(b)) if a.is_as_long_as(b));
    signs.put("periods of one length", is_as_long);
}

fn are_complements(a: &Amount, b: &Amount) -> bool {
    let sum = a
        .in_base_unit()
        .zip(b.in_base_unit())
        .map(|(a, b)| a.to_f64() + b.to_f64());
    a.unit.dimension == Dimension::Ratio
        && sum.is_some_and(|sum| (sum - 1.0).abs() < COMPLEMENT_SLACK)
}

/// How the words next to the two values compare.
fn neighbours(alignment: &Alignment, pair: &ValuePair, signs: &mut FeatureVector) {
    let (text, hypothesis) = (alignment.text, alignment.hypothesis);
    let next_noun = |analysis: &Analysis, term: usize| {
        let next = term + 1;
        (analysis.clause_of(term).terms.contains(&next) && analysis.terms[next].is_nominal())
            .then_some(next)
    };
    let nouns = next_noun(hypothesis, pair.h).zip(next_noun(text, pair.t));
    let nouns_match = nouns.map(|(h, t)| alignment.link(h, t).strength >= MATCH);
    signs.put("same noun after", nouns_match == Some(true));
    signs.put("another noun after", nouns_match == Some(false));
    let their_predicates = text
        .clause_of(pair.t)
        .terms
        .clone()
        .filter(|&t| text.is_predicate(t));
    let mut our_predicates = hypothesis
        .clause_of(pair.h)
        .terms
        .clone()
        .filter(|&h| hypothesis.is_predicate(h));
    signs.put(
        "same predicate",
        our_predicates.any(|h| alignment.best_among(h, their_predicates.clone()) >= MATCH),
    );
}
