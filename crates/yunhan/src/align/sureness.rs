//! How sure it is that two differing values are of the same thing, so that they cannot both hold.
//!
//! No one test decides this: another subject, measure, period or occasion each shows in its own way. A small network
//! weighs the signs. `training/slots.py` fits it to labelled pairs.

use std::sync::LazyLock;

use super::slot::{LATER, OWN, SHARED, Slot};
use super::{Alignment, MATCH, ValuePair};
use crate::analysis::{Analysis, Class, Stance};
use crate::event::Role;
use crate::lexicon::Kinship;
use crate::network::dot;
use crate::value::{Amount, Aspect, Bound, Comparison, Unit, Value};

/// For each hidden unit: its weight in the output, its bias, and its weight for each sign.
static UNITS: LazyLock<Vec<Vec<f32>>> = LazyLock::new(|| {
    let unit = |line: &str| line.split(' ').map(|weight| weight.parse().expect("the weights are built in")).collect();
    include_str!("../../resources/slots.txt").lines().skip(1).map(unit).collect()
});

pub(super) fn sureness(signs: &[f32]) -> f32 {
    let logit: f32 = UNITS.iter().map(|unit| unit[0] * (unit[1] + dot(&unit[2..], signs)).max(0.0)).sum();
    1.0 / (1.0 + (-logit).exp())
}

impl Analysis {
    /// The signs for each pair of incompatible values, which `training/slots.py` learns from.
    #[doc(hidden)]
    pub fn conflict_signs(&self, hypothesis: &Self) -> Vec<Vec<f32>> {
        let alignment = Alignment::new(self, hypothesis);
        let conflicts = alignment
            .values
            .iter()
            .filter(|pair| pair.comparison == Comparison::Incompatible && alignment.is_outright(pair));
        conflicts.map(|pair| signs(&alignment, &alignment.values, pair)).collect()
    }
}

pub(super) fn signs(alignment: &Alignment, all: &[ValuePair], pair: &ValuePair) -> Vec<f32> {
    let (text, hypothesis) = (alignment.text, alignment.hypothesis);
    let (ours, theirs) = (Slot::new(hypothesis, pair.h), Slot::new(text, pair.t));
    let mut signs = alignment.fit_parts(&ours, &theirs).to_vec();
    signs.extend([
        pair.lead.clamp(-0.5, 0.5),
        f32::from(pair.same_slot),
        f32::from(alignment.is_restricted(&ours, &theirs)),
    ]);
    words(alignment, &ours, &theirs, &mut signs);
    other_values(alignment, all, pair, &mut signs);
    for (analysis, term) in [(text, pair.t), (hypothesis, pair.h)] {
        signs.extend(setting(analysis, term).map(f32::from));
    }
    signs.extend(likeness(alignment, pair).map(f32::from));
    signs
}

/// What each slot has that the other lacks, and what the hypothesis puts in place of the text's words.
fn words(alignment: &Alignment, ours: &Slot, theirs: &Slot, signs: &mut Vec<f32>) {
    let (text, hypothesis) = (alignment.text, alignment.hypothesis);
    let kind = |analysis: &Analysis, term: usize| match analysis.terms[term].class {
        Class::Name => Some(0),
        Class::Noun => Some(1),
        Class::Verb | Class::Adjective => Some(2),
        Class::Value(_) => Some(3),
        _ => None,
    };
    let mut sums = [[0.0_f32; 4]; 7];
    for h in (0..hypothesis.terms.len()).filter(|&h| h != ours.term) {
        let Some(kind) = kind(hypothesis, h) else { continue };
        let (weight, near) = (hypothesis.terms[h].weight, ours.nearness(h));
        let gap = weight * (1.0 - alignment.coverage[h] / MATCH).max(0.0);
        sums[usize::from(near < OWN) + usize::from(near < SHARED)][kind] += gap;
        if near >= SHARED {
            sums[3][kind] += weight * (alignment.coverage[h] - alignment.best_among(h, theirs.members(LATER))).max(0.0);
        }
        let opposed = |t: usize| {
            alignment.used[t] < MATCH && matches!(alignment.link(h, t).kinship, Some(Kinship::Antonym | Kinship::Rival))
        };
        if alignment.coverage[h] < 0.9
            && (alignment.replaced(h).iter().flatten().any(|&t| t != theirs.term) || (0..text.terms.len()).any(opposed))
        {
            sums[4][kind] += weight * (1.0 - alignment.coverage[h]) * if h < ours.term { 1.0 } else { 0.5 };
        }
    }
    for t in theirs.members(SHARED) {
        let gap = text.terms[t].weight * (1.0 - alignment.best_for(t, ours.members(LATER)) / MATCH).max(0.0);
        kind(text, t).into_iter().for_each(|kind| sums[5 + usize::from(theirs.nearness(t) < OWN)][kind] += gap);
    }
    signs.extend(sums.as_flattened().iter().map(|sum| sum.min(3.0).sqrt()));
    let mean = |strengths: &[f32], own: usize| {
        (strengths.iter().sum::<f32>() - strengths[own]) / (strengths.len() - 1).max(1) as f32
    };
    let anchors = ours
        .members(SHARED)
        .filter(|&h| hypothesis.terms[h].is_content() && alignment.best_among(h, theirs.members(LATER)) >= MATCH);
    signs.extend([
        mean(&alignment.coverage, ours.term),
        mean(&alignment.used, theirs.term),
        anchors.count().min(4) as f32 / 4.0,
    ]);
}

fn other_values(alignment: &Alignment, all: &[ValuePair], pair: &ValuePair, signs: &mut Vec<f32>) {
    let others = || all.iter().filter(|other| other.h != pair.h);
    let differing = || others().filter(|other| other.comparison == Comparison::Incompatible && other.fit > 0.4);
    let comparable = alignment
        .text
        .values()
        .filter(|&(t, _)| t != pair.t && alignment.link(pair.h, t).comparison != Some(Comparison::Unknown));
    let explained =
        |h: usize| h != pair.h && alignment.link(h, pair.t).comparison.is_some_and(Comparison::is_compatible);
    signs.extend([
        differing().filter(|other| other.elsewhere.is_none()).count().min(2) as f32,
        f32::from(differing().any(|other| other.elsewhere == Some(pair.t))),
        f32::from(differing().any(|other| other.t == pair.t)),
        others().filter(|other| other.comparison.entails()).count().min(2) as f32,
        f32::from(others().any(|other| other.t == pair.t && other.comparison != Comparison::Incompatible)),
        f32::from((0..alignment.hypothesis.terms.len()).any(explained)),
        f32::from(pair.elsewhere.is_some()),
        f32::from(
            pair.elsewhere.is_some_and(|t| alignment.text.terms[t].clause == alignment.text.terms[pair.t].clause),
        ),
        comparable.count().min(3) as f32 / 3.0,
    ]);
}

/// What one side says around its value.
fn setting(analysis: &Analysis, term: usize) -> [bool; 20] {
    let ((before, after), clause, this) = (analysis.around(term), analysis.clause_of(term), &analysis.terms[term]);
    let has = |cues: &[&str]| cues.iter().any(|cue| before.contains(cue) || after.contains(cue));
    let fills = |roles: &[Role]| {
        analysis.events().iter().any(|event| event.filling(roles).any(|argument| argument.overlaps(this.extent)))
    };
    let same_kind = |other: usize| {
        clause.terms.contains(&other) && analysis.value(other).map(Value::kind) == analysis.value(term).map(Value::kind)
    };
    let amount = analysis.value(term).and_then(Value::amount);
    let experienced =
        analysis.tokens().iter().any(|token| token.word.tag == "ug" && clause.extent.contains(token.word.extent));
    [
        experienced || has(&["曾", "也", "又", "再次", "多次", "有时", "过学", "去过", "拿过"]),
        has(&["每"]),
        has(&["只", "仅", "才", "唯一", "首次"]),
        has(&["共", "总", "合计", "累计", "全"]),
        has(&["其中", "部分", "其余", "另", "剩", "还"]),
        has(&["至少", "最多", "最少", "最高", "最低", "最长", "上限", "下限"]),
        has(&["生于", "出生", "位于", "成立", "建于", "创", "逝世", "去世", "总部", "首都", "籍", "始"]),
        has(&["等", "之一", "包括", "设有", "分布"]),
        before.ends_with(['从', '由', '自', '比', '较']) || has(&["原", "此前", "之前", "以前"]),
        before.ends_with(['到', '至', '往']),
        before.is_empty() && !after.is_empty(),
        after.starts_with(['的', '者']),
        same_kind(term + 1) || term.checked_sub(1).is_some_and(same_kind),
        fills(&[Role::A, Role::Th]),
        fills(&[Role::T, Role::L, Role::Q, Role::Att, Role::Go]),
        this.stance != Stance::Asserted,
        amount.is_some_and(|amount| amount.unit == Unit::NONE),
        amount.is_some_and(|amount| {
            !matches!(amount.bound(), Bound::Exactly | Bound::About | Bound::Nearly | Bound::Short(_))
        }),
        analysis.word(term).ends_with('内')
            || matches!(analysis.value(term), Some(Value::Time(time)) if time.is_range() || time.is_open()),
        amount.is_none()
            && clause.frame().any(|other| analysis.value(other).is_some_and(|value| value.amount().is_some())),
    ]
}

/// How the two values, and the words next to them, compare.
fn likeness(alignment: &Alignment, pair: &ValuePair) -> [bool; 16] {
    let (text, hypothesis) = (alignment.text, alignment.hypothesis);
    let (theirs, ours) = (text.value(pair.t), hypothesis.value(pair.h));
    let amounts = theirs.and_then(Value::amount).zip(ours.and_then(Value::amount));
    let both = |test: fn(&Amount, &Amount) -> bool| amounts.is_some_and(|(a, b)| test(a, b));
    let next_noun = |analysis: &Analysis, term: usize| {
        Some(term + 1)
            .filter(|&next| analysis.clause_of(term).terms.contains(&next) && analysis.terms[next].is_nominal())
    };
    let nouns =
        next_noun(hypothesis, pair.h).zip(next_noun(text, pair.t)).map(|(h, t)| alignment.link(h, t).strength >= MATCH);
    let verbs = |analysis: &Analysis, term: usize| {
        analysis.clause_of(term).terms.clone().filter(|&other| analysis.event_of(other).is_some()).collect::<Vec<_>>()
    };
    let their_verbs = verbs(text, pair.t);
    [
        amounts.is_some(),
        matches!(ours, Some(Value::Time(_))),
        matches!(ours, Some(Value::Place(_))),
        matches!(ours, Some(Value::Ordinal(_))),
        both(|a, b| a.unit == b.unit),
        both(|a, b| a.unit.is_count() && a.unit != b.unit),
        both(|a, _| a.unit.is_count()),
        both(|a, b| a.figure().abs() == b.figure().abs()),
        both(|a, b| a.in_base_unit() < b.in_base_unit()),
        both(|a, b| a.per != b.per),
        both(|a, b| (a.aspect() == Aspect::By) != (b.aspect() == Aspect::By)),
        both(|a, b| {
            a.unit.dimension == "ratio"
                && a.in_base_unit()
                    .zip(b.in_base_unit())
                    .is_some_and(|(a, b)| (a.to_f64() + b.to_f64() - 1.0).abs() < 0.005)
        }),
        matches!((theirs, ours), (Some(Value::Time(a)), Some(Value::Time(b))) if a.is_as_long_as(b)),
        nouns == Some(true),
        nouns == Some(false),
        verbs(hypothesis, pair.h).into_iter().any(|h| alignment.best_among(h, their_verbs.iter().copied()) >= MATCH),
    ]
}
