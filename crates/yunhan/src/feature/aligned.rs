//! Directed features of the alignment: what the text leaves unsaid, says otherwise, or says of something else.

use super::ratio;
use crate::align::{Alignment, MATCH};
use crate::analysis::{Analysis, Class, Stance};
use crate::lexicon::Kinship;
use crate::network::VOCABULARY;
use crate::value::{Bound, Comparison, Value};

const CLASSES: usize = 11;

fn class(analysis: &Analysis, term: usize) -> usize {
    match (analysis.terms[term].class, analysis.value(term)) {
        (_, Some(Value::Amount(_))) => 0,
        (_, Some(Value::Time(_))) => 1,
        (_, Some(Value::Place(_))) => 2,
        (Class::Value(_), _) => 3,
        (Class::Name, _) => 4,
        (Class::Noun, _) => 5,
        (Class::Verb, _) => 6,
        (Class::Adjective, _) => 7,
        (Class::Adverb, _) => 8,
        (Class::Quantifier, _) => 9,
        (Class::Pronoun | Class::Light, _) => 10,
    }
}

pub(super) fn add(alignment: &Alignment, dense: &mut Vec<f32>) {
    coverage(alignment, dense);
    substitutions(alignment, dense);
    order(alignment, dense);
    scope(alignment, dense);
    values(alignment, dense);
    events(alignment, dense);
}

fn coverage(alignment: &Alignment, dense: &mut Vec<f32>) {
    let (text, hypothesis) = (alignment.text, alignment.hypothesis);
    let (mut missing, mut dropped) = ([0.0; CLASSES], [0.0; CLASSES]);
    let (mut total, mut worst, mut run, mut longest_run, mut strayed) = (0.0, 0.0_f32, 0.0, 0.0_f32, 0.0);
    for (h, term) in hypothesis.terms.iter().enumerate() {
        let derived = alignment.derived.iter().any(|derived| derived.h == h && derived.confirms);
        let gap = if derived { 0.0 } else { term.weight * (1.0 - alignment.coverage[h]) };
        let home = text.clauses.get(alignment.homes[term.clause]);
        strayed +=
            term.weight * (alignment.coverage[h] - home.map_or(0.0, |home| alignment.best_among(h, home.frame())));
        missing[class(hypothesis, h)] += gap;
        run = if alignment.coverage[h] < MATCH { run + gap } else { 0.0 };
        (total, worst, longest_run) = (total + term.weight, worst.max(gap), longest_run.max(run));
    }
    for (t, term) in text.terms.iter().enumerate().filter(|(_, term)| alignment.homes.contains(&term.clause)) {
        dropped[class(text, t)] += term.weight * (1.0 - alignment.used[t]);
    }
    let (unsaid, unused) = (
        missing.iter().sum::<f32>(),
        text.terms.iter().zip(&alignment.used).map(|(term, used)| term.weight * (1.0 - used)).sum::<f32>(),
    );
    let clauses = hypothesis.clauses.iter().filter(|clause| !clause.terms.is_empty());
    let weakest_clause =
        clauses.map(|clause| alignment.share(clause.terms.clone(), 0..text.terms.len())).fold(1.0, f32::min);
    let content =
        || (0..hypothesis.terms.len()).filter(|&h| hypothesis.terms[h].is_content()).map(|h| alignment.coverage[h]);
    let letters = || {
        hypothesis
            .terms
            .iter()
            .enumerate()
            .filter(|&(h, _)| alignment.coverage[h] < MATCH)
            .flat_map(|(h, _)| hypothesis.word(h).chars())
    };
    dense.extend(missing.into_iter().chain(dropped).map(f32::sqrt));
    dense.extend([
        unsaid / f32::max(total, 0.1),
        unsaid.sqrt(),
        unused.sqrt(),
        worst,
        longest_run.sqrt(),
        strayed.max(0.0).sqrt(),
        weakest_clause,
    ]);
    dense.extend([
        content().next().unwrap_or(0.0),
        content().next_back().unwrap_or(0.0),
        f32::from(content().all(|said| said >= MATCH)),
    ]);
    dense.push((letters().filter(|&c| !text.folded().contains(c)).count() as f32).sqrt());
}

/// A new word that stands where the text has another is a sign of conflict; one that stands alone, of an addition.
fn substitutions(alignment: &Alignment, dense: &mut Vec<f32>) {
    let (text, hypothesis) = (alignment.text, alignment.hypothesis);
    let mut found = [0.0_f32; 14];
    for h in (0..hypothesis.terms.len()).filter(|&h| alignment.coverage[h] < MATCH && hypothesis.terms[h].is_content())
    {
        let ours = &hypothesis.terms[h];
        let [left, right] = alignment.replaced(h);
        let mut note = |index: usize, value: f32| found[index] = found[index].max(value);
        note(
            usize::from(left.is_some() || right.is_some()) + usize::from(left.is_some() && left == right),
            ours.weight,
        );
        for t in left.into_iter().chain(right) {
            let same_class = class(text, t) == class(hypothesis, h);
            note([3, 3, 4, 3, 4, 5, 6, 7, 7, 7, 7][class(hypothesis, h)], f32::from(same_class));
            note(8, VOCABULARY.cosine(text.terms[t].word, ours.word));
            note(9, f32::from(text.word(t).chars().next_back() == hypothesis.word(h).chars().next_back()));
            note(10, f32::from(matches!(alignment.link(h, t).kinship, Some(Kinship::Antonym | Kinship::Rival))));
            note(11, f32::from(text.word(t).chars().next() == hypothesis.word(h).chars().next()));
        }
        note(if ours.is_nominal() { 12 } else { 13 }, alignment.coverage[h]);
    }
    dense.extend(found);
}

fn order(alignment: &Alignment, dense: &mut Vec<f32>) {
    let placed = || alignment.targets.iter().enumerate().filter_map(|(h, t)| Some((h, (*t)?)));
    let steps = || placed().zip(placed().skip(1));
    let nominal: Vec<usize> =
        placed().filter(|&(h, _)| alignment.hypothesis.terms[h].is_nominal()).map(|(_, t)| t).collect();
    let (text, hypothesis) = (&alignment.text.terms, &alignment.hypothesis.terms);
    let spliced = steps().filter(|&((h, t), (next_h, next_t))| {
        hypothesis[h].clause == hypothesis[next_h].clause
            && !alignment.text.clause_of(next_t).holds(t)
            && !alignment.text.clause_of(t).holds(next_t)
    });
    let skipped = steps()
        .filter(|&((_, t), (_, next))| text[t].clause == text[next].clause)
        .map(|((_, t), (_, next))| next.saturating_sub(t + 1));
    dense.extend([
        ratio(steps().filter(|&((_, t), (_, next))| next < t).count(), steps().count()),
        ratio(steps().filter(|&((_, t), (_, next))| next == t + 1).count(), steps().count()),
        (nominal.windows(2).filter(|pair| pair[1] < pair[0]).count() as f32).sqrt(),
        (spliced.count() as f32).sqrt(),
        (skipped.sum::<usize>() as f32).sqrt(),
    ]);
}

fn scope(alignment: &Alignment, dense: &mut Vec<f32>) {
    let (mut polarity, mut lost, mut gained) = ([0.0_f32; 6], [0.0_f32; Stance::COUNT], [0.0_f32; Stance::COUNT]);
    for (h, ours) in alignment.hypothesis.terms.iter().enumerate().filter(|(_, term)| term.class != Class::Light) {
        let theirs = alignment.targets[h].map(|t| &alignment.text.terms[t]);
        let opposed = || {
            (0..alignment.text.terms.len()).any(|t| {
                alignment.link(h, t).kinship == Some(Kinship::Antonym)
                    && alignment.text.terms[t].negation.is_some() != ours.negation.is_some()
            })
        };
        let index = match (theirs.map(|term| term.negation.is_some()), ours.negation.is_some()) {
            (Some(true), false) => Some(0),
            (Some(false), true) => Some(1),
            (Some(true), true) => Some(2),
            (None, _) if opposed() => Some(3),
            (None, true) => Some(4),
            _ => theirs.filter(|term| term.under_negation).map(|_| 5),
        };
        index.into_iter().for_each(|index| polarity[index] += ours.weight);
        let their_stance = theirs.map_or(Stance::Asserted, |term| term.stance);
        if their_stance != ours.stance {
            lost[their_stance as usize] += ours.weight;
            gained[ours.stance as usize] += ours.weight;
        }
    }
    dense.extend(polarity.iter().chain(&lost[1..]).chain(&gained[1..]).map(|weight| weight.min(2.0).sqrt()));
}

fn values(alignment: &Alignment, dense: &mut Vec<f32>) {
    let mut found = [[0.0_f32; 9]; 4];
    for (h, value) in alignment.hypothesis.values() {
        let (row, pair) =
            (&mut found[class(alignment.hypothesis, h)], alignment.values.iter().find(|pair| pair.h == h));
        let mut note = |index: usize, strength: f32| row[index] = row[index].max(strength);
        match pair {
            _ if alignment.derived.iter().any(|derived| derived.h == h && derived.confirms) => note(0, 1.0),
            None => note(1, 1.0 - alignment.coverage[h]),
            Some(pair) if pair.entails() => {
                note(
                    0,
                    f32::from(
                        pair.comparison != Comparison::Equal
                            || alignment.text.word(pair.t) != alignment.hypothesis.word(h),
                    ),
                );
                note(2, 1.0 - pair.fit.min(1.0));
            }
            Some(pair) if pair.comparison == Comparison::Incompatible => {
                note(3, pair.fit);
                note(4, pair.sureness * f32::from(alignment.is_outright(pair)));
                note(5, f32::from(pair.elsewhere.is_some()));
            }
            Some(pair) => {
                note(if pair.comparison == Comparison::Wider { 6 } else { 7 }, 0.5 + pair.fit / 2.0);
                note(8, f32::from(value.amount().is_none_or(|amount| amount.bound() == Bound::Exactly)));
            }
        }
    }
    dense.extend(found.as_flattened());
    let conflicts = alignment.values.iter().filter(|pair| pair.comparison == Comparison::Incompatible).count();
    dense.extend([f32::from(conflicts > 1), f32::from(alignment.derived.iter().any(|derived| !derived.confirms))]);
}

fn events(alignment: &Alignment, dense: &mut Vec<f32>) {
    let (pairs, count) = (&alignment.events, alignment.hypothesis.events().len());
    let matched = || pairs.iter().filter(|pair| pair.predicate >= MATCH);
    let subjects =
        matched().filter_map(|pair| Some(alignment.phrase_share(pair.hypothesis.subject()?, pair.text.subject()?)));
    dense.extend([
        f32::from(count == 0),
        f32::from(alignment.text.events().is_empty()),
        (count - pairs.len()).min(3) as f32,
        ratio(matched().count(), count),
        pairs.iter().map(|pair| pair.arguments).sum::<f32>() / count.max(1) as f32,
        matched().map(|pair| pair.arguments).fold(1.0, f32::min),
        subjects.fold(1.0, f32::min),
        f32::from(pairs.iter().any(|pair| if pair.converse { pair.kept } else { pair.swapped }.is_some())),
        f32::from(pairs.iter().any(|pair| if pair.converse { pair.swapped } else { pair.kept }.is_some())),
    ]);
}
