//! Who does what to whom is reversed, or it is the other party who does it.

use super::{Effect, Firing, Rule};
use crate::align::{Alignment, EventPair, MATCH};
use crate::analysis::Analysis;
use crate::event::{Event, Role};
use crate::lexicon::Kinship;
use crate::text::Extent;

pub(super) fn apply(alignment: &Alignment) -> Vec<Firing> {
    // With other words changed too, it may be another event.
    let hypothesis = alignment.hypothesis;
    let new_words = (0..hypothesis.terms.len())
        .filter(|&h| hypothesis.terms[h].is_nominal() && alignment.coverage[h] < MATCH)
        .count();
    if new_words > usize::from(hypothesis.folded().contains('由'))
        || [alignment.text, hypothesis].iter().any(|side| side.folded().contains("不如"))
    {
        return Vec::new();
    }
    let comparable = alignment
        .events
        .iter()
        .filter(|pair| is_plain(alignment.text, pair.text) && is_plain(alignment.hypothesis, pair.hypothesis));
    let reversed = comparable.filter(|pair| is_reversed(alignment, pair) || has_other_agent(alignment, pair));
    reversed
        .map(|pair| {
            Firing::on_phrases(Rule::Role, Effect::Contradicts, alignment, core(pair.text), core(pair.hypothesis))
        })
        .collect()
}

/// The predicate and the parties.
fn core(event: &Event) -> Extent {
    event.filling(&[Role::A, Role::Th, Role::P, Role::Pt]).fold(event.predicate, Extent::join)
}

/// Neither negated nor a relation that holds both ways.
fn is_plain(analysis: &Analysis, event: &Event) -> bool {
    let predicate = &analysis.terms[analysis.terms_in(event.predicate)];
    let joint = event
        .filling(&[Role::Pt])
        .any(|partner| analysis.folded()[..partner.start].ends_with(['与', '和', '跟', '同', '距', '离']));
    !joint
        && predicate.iter().all(|term| {
            term.negation.is_none() && term.is_content() && term.entry.is_none_or(|entry| !entry.is_symmetric)
        })
}

fn is_reversed(alignment: &Alignment, pair: &EventPair) -> bool {
    let (text, hypothesis) = (alignment.text, alignment.hypothesis);
    let marked = |analysis: &Analysis, event: &Event, markers: &[&str]| {
        let stretch = &analysis.folded()[core(event)];
        markers.iter().any(|marker| stretch.contains(marker))
    };
    let differs = |markers: &[&str]| marked(text, pair.text, markers) != marked(hypothesis, pair.hypothesis, markers);
    // 借 and 租 run either way, and only 向 or 给 says which.
    let lends = hypothesis.folded()[pair.hypothesis.predicate].starts_with(['借', '租'])
        && differs(&["给"])
        && differs(&["向", "从", "跟"]);
    let Some((doer, other)) = (if pair.converse || lends { pair.kept } else { pair.swapped }) else { return false };
    // The labeller errs, so word order and voice must tell the same story.
    let position = |extent: Extent| hypothesis.terms_in(extent).rev().find_map(|h| alignment.targets[h]);
    let Some((first, second)) = position(doer).zip(position(other)) else { return false };
    let moved = (doer < other) != (first < second);
    let voice = differs(&["被", "由", "遭", "受", "所"]);
    let relative =
        |analysis: &Analysis, event: &Event| analysis.folded()[event.predicate.end..core(event).end].starts_with('的');
    let also_stated = text
        .events()
        .iter()
        .any(|event| event != pair.text && text.folded()[event.predicate] == text.folded()[pair.text.predicate]);
    (moved != voice) != (pair.converse || lends)
        && !relative(text, pair.text)
        && !relative(hypothesis, pair.hypothesis)
        && !also_stated
}

/// 运费由甲方承担 against 运费由乙方承担.
fn has_other_agent(alignment: &Alignment, pair: &EventPair) -> bool {
    let (text, hypothesis) = (alignment.text, alignment.hypothesis);
    let (Some(ours), Some(theirs)) = (pair.hypothesis.filling(&[Role::A]).next(), pair.text.filling(&[Role::A]).next())
    else {
        return false;
    };
    let singled_out =
        hypothesis.folded()[..ours.start].ends_with('由') && text.folded()[..theirs.start].ends_with('由');
    let (our_terms, their_terms) = (hypothesis.terms_in(ours), text.terms_in(theirs));
    let opposed = our_terms.clone().any(|h| {
        their_terms.clone().any(|t| matches!(alignment.link(h, t).kinship, Some(Kinship::Antonym | Kinship::Rival)))
    });
    let named_elsewhere = our_terms.clone().all(|h| alignment.coverage[h] >= 0.9 && hypothesis.terms[h].is_nominal());
    let same_object = pair.hypothesis.filling(&[Role::P, Role::Th]).any(|object| {
        pair.text.filling(&[Role::P, Role::Th]).any(|other| alignment.phrase_share(object, other) >= 0.85)
    });
    let also_stated = text
        .events()
        .iter()
        .any(|event| event != pair.text && text.folded()[event.predicate] == text.folded()[pair.text.predicate]);
    singled_out
        && same_object
        && !also_stated
        && pair.predicate >= MATCH
        && alignment.phrase_share(ours, theirs) < 0.55
        && (opposed || named_elsewhere)
}
