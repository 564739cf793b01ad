//! The paper's three rules. They ask whether values differ, where ours ask whether they are incompatible.

use super::{Effect, Firing, Rule};
use crate::align::Alignment;
use crate::analysis::Analysis;
use crate::event::{Event, Role};
use crate::text::Extent;
use crate::value::{Comparison, Value};

/// Rule 1: both texts have numbers, and some value, unit or range differs.
pub(super) fn numbers(alignment: &Alignment) -> Vec<Firing> {
    first_difference(Rule::PaperNumber, alignment, |value| matches!(value, Value::Amount(_) | Value::Ordinal(_)))
}

/// Rule 3: both texts have times, and some differ.
pub(super) fn times(alignment: &Alignment) -> Vec<Firing> {
    first_difference(Rule::PaperTime, alignment, |value| matches!(value, Value::Time(_)))
}

fn first_difference(rule: Rule, alignment: &Alignment, is_wanted: fn(&Value) -> bool) -> Vec<Firing> {
    let wanted = |analysis: &Analysis| {
        analysis.values().filter(|(_, value)| is_wanted(value)).map(|(term, _)| term).collect::<Vec<_>>()
    };
    let (theirs, ours) = (wanted(alignment.text), wanted(alignment.hypothesis));
    let equal = |h, t| alignment.link(h, t).comparison == Some(Comparison::Equal);
    let h = ours.iter().find(|&&h| !theirs.iter().any(|&t| equal(h, t)));
    let t = theirs.iter().find(|&&t| !ours.iter().any(|&h| equal(h, t))).or(theirs.first());
    h.zip(t).map(|(&h, &t)| Firing::on_terms(rule, Effect::Contradicts, alignment, t, h)).into_iter().collect()
}

/// Rule 2: two events have the same predicate and different places.
pub(super) fn places(alignment: &Alignment) -> Vec<Firing> {
    let (text, hypothesis) = (alignment.text, alignment.hypothesis);
    let same = |a: Extent, b: Extent| {
        let (theirs, ours) = (text.terms_in(a), hypothesis.terms_in(b));
        let aliases = theirs.len() == 1
            && ours.len() == 1
            && alignment.link(ours.start, theirs.start).comparison == Some(Comparison::Equal);
        aliases || text.folded()[a] == hypothesis.folded()[b]
    };
    let fired = hypothesis.events().iter().filter_map(|ours| {
        let twins = text
            .events()
            .iter()
            .filter(|theirs| text.folded()[theirs.predicate] == hypothesis.folded()[ours.predicate]);
        let theirs: Vec<Extent> = twins.flat_map(|theirs| places_of(text, theirs)).collect();
        let place = places_of(hypothesis, ours).find(|&place| !theirs.iter().any(|&other| same(other, place)))?;
        let other = theirs
            .iter()
            .find(|&&other| !places_of(hypothesis, ours).any(|place| same(other, place)))
            .or(theirs.first())?;
        Some(Firing::on_phrases(Rule::PaperPlace, Effect::Contradicts, alignment, *other, place))
    });
    fired.collect()
}

/// The arguments that give a place, in whatever role.
fn places_of<'a>(analysis: &'a Analysis, event: &'a Event) -> impl Iterator<Item = Extent> + 'a {
    let names_place = |extent: Extent| {
        analysis.tokens().iter().any(|token| token.word.tag == "ns" && extent.contains(token.word.extent))
    };
    let holds_place = move |extent: Extent| {
        names_place(extent)
            || analysis.terms_in(extent).any(|term| matches!(analysis.value(term), Some(Value::Place(_))))
    };
    event
        .arguments
        .iter()
        .filter(move |argument| argument.role == Role::L || holds_place(argument.extent))
        .map(|argument| argument.extent)
}
