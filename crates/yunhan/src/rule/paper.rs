//! The paper's three rules. They ask whether values differ, where ours ask whether they are incompatible.

use super::firing::{Objection, Sides, Wording};
use super::{number, place, time};
use crate::align::Alignment;
use crate::analysis::Analysis;
use crate::span::Extent;
use crate::tagger::{Event, Role};
use crate::value::{Comparison, Value};

/// The paper weighs nothing: its rules always overrule the classifier.
const CERTAIN: f32 = 1.0;

/// Rule 1: both texts have numbers, and some value, unit or range differs.
pub(super) fn numbers(alignment: &Alignment) -> Vec<Objection> {
    first_difference(alignment, number::wording, |value| {
        matches!(value, Value::Amount(_) | Value::Ordinal(_))
    })
}

/// Rule 3: both texts have times, and some differ.
pub(super) fn times(alignment: &Alignment) -> Vec<Objection> {
    first_difference(alignment, time::wording, |value| {
        matches!(value, Value::Time(_))
    })
}

fn first_difference(
    alignment: &Alignment,
    wording: Wording,
    is_wanted: fn(&Value) -> bool,
) -> Vec<Objection> {
    let wanted = |analysis: &Analysis| {
        analysis
            .values()
            .filter(|(_, value)| is_wanted(value))
            .map(|(term, _)| term)
            .collect::<Vec<_>>()
    };
    let (theirs, ours) = (wanted(alignment.text), wanted(alignment.hypothesis));
    let equal = |h, t| alignment.link(h, t).comparison == Some(Comparison::Equal);
    let h = ours.iter().find(|&&h| !theirs.iter().any(|&t| equal(h, t)));
    let t = theirs
        .iter()
        .find(|&&t| !ours.iter().any(|&h| equal(h, t)))
        .or(theirs.first());
    let sides = h.zip(t).map(|(&h, &t)| Sides::terms(alignment, t, h));
    sides
        .map(|sides| Objection::contradiction(sides, CERTAIN, wording))
        .into_iter()
        .collect()
}

/// Rule 2: two events have the same predicate and different places.
pub(super) fn places(alignment: &Alignment) -> Vec<Objection> {
    let (text, hypothesis) = (alignment.text, alignment.hypothesis);
    let same = |a: Extent, b: Extent| {
        let (theirs, ours) = (text.terms_in(a), hypothesis.terms_in(b));
        let aliases = theirs.len() == 1
            && ours.len() == 1
            && alignment.link(ours.start, theirs.start).comparison == Some(Comparison::Equal);
        aliases || text.folded()[a] == hypothesis.folded()[b]
    };
    let fired = hypothesis.events().iter().filter_map(|ours| {
        let twins = text.events().iter().filter(|theirs| {
            text.folded()[theirs.predicate] == hypothesis.folded()[ours.predicate]
        });
        let theirs: Vec<Extent> = twins.flat_map(|theirs| places_of(text, theirs)).collect();
        let place = places_of(hypothesis, ours)
            .find(|&place| !theirs.iter().any(|&other| same(other, place)))?;
        let other = theirs
            .iter()
            .find(|&&other| !places_of(hypothesis, ours).any(|place| same(other, place)))
            .or(theirs.first())?;
        Some(Objection::contradiction(
            Sides::phrases(alignment, *other, place),
            CERTAIN,
            place::wording,
        ))
    });
    fired.collect()
}

/// The arguments that give a place, in whatever role.
fn places_of<'a>(analysis: &'a Analysis, event: &'a Event) -> impl Iterator<Item = Extent> + 'a {
    let names_place = |extent: Extent| {
        analysis
            .tokens_in(extent)
            .any(|token| token.word.tag == "ns")
    };
    let holds_place = move |extent: Extent| {
        names_place(extent)
            || analysis
                .terms_in(extent)
                .any(|term| matches!(analysis.value(term), Some(Value::Place(_))))
    };
    event
        .arguments
        .iter()
        .filter(move |argument| argument.role == Role::L || holds_place(argument.extent))
        .map(|argument| argument.extent)
}

#[cfg(test)]
mod tests {
    use crate::finding::Rule;
    use crate::rule::assert_says;

    #[test]
    fn values_that_merely_differ_contradict() {
        assert_says(
            Rule::PaperNumber,
            &[
                ("来了86人。", "来了八十多人。", "86人 ≠ 八十多人"),
                ("来了86人。", "来了八十六人。", ""),
            ],
        );
        assert_says(
            Rule::PaperTime,
            &[
                ("他1936年4月来。", "他1936年来。", "1936年4月 ≠ 1936年"),
                ("他来了。", "他1936年来。", ""),
            ],
        );
        assert_says(
            Rule::PaperPlace,
            &[
                (
                    "他住长沙。|[他 A][住 EP][长沙 L]",
                    "他住湖南。|[他 A][住 EP][湖南 L]",
                    "长沙 ≠ 湖南",
                ),
                (
                    "他住长沙。|[他 A][住 EP][长沙 L]",
                    "他去湖南。|[他 A][去 EP][湖南 L]",
                    "",
                ),
            ],
        );
    }
}
