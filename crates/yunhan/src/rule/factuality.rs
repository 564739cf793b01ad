//! What the text only plans, reports, supposes or denies is stated as a fact.

use super::firing::{Normal, Objection, Quote, Sides};
use crate::align::{Alignment, MATCH};
use crate::analysis::{Analysis, Class, Stance};
use crate::language::Language;
use crate::tagger::Event;

const SURENESS: f32 = 0.99;

pub(super) fn objections(alignment: &Alignment) -> Vec<Objection> {
    let hypothesis = alignment.hypothesis;
    // A hypothesis that hedges at all may be hedging this, and one with new words may be about something else.
    let is_bare_restatement =
        hypothesis
            .terms
            .iter()
            .zip(&alignment.coverage)
            .all(|(term, &said)| {
                term.stance == Stance::Asserted
                    && !term.under_negation
                    && (said >= MATCH || term.class == Class::Light)
            });
    let events = if is_bare_restatement {
        hypothesis.events()
    } else {
        &[]
    };
    events
        .iter()
        .find_map(|event| objection(alignment, event))
        .into_iter()
        .collect()
}

fn objection(alignment: &Alignment, event: &Event) -> Option<Objection> {
    let (text, hypothesis) = (alignment.text, alignment.hypothesis);
    let h = core(hypothesis, event)?;
    let t = alignment.targets[h]?;
    let (theirs, ours) = (&text.terms[t], &hypothesis.terms[h]);
    // Doubt about 他的钱 still takes it that 他有钱.
    let is_presupposed = !ours.extent.overlaps(event.predicate)
        && !text.folded()[text.clause_of(t).extent].contains(&hypothesis.folded()[event.predicate]);
    let is_stated_as_fact = alignment
        .matches(h)
        .all(|other| text.terms[other].stance.is_unreal())
        && !hypothesis.folded().contains(&text.folded()[theirs.cue])
        && !is_presupposed
        && !only_describes(text, t)
        && !hypothesis.after(h).starts_with('的')
        && alignment.says_all(hypothesis.clause_of(h).terms.clone(), text.clause_of(t));
    if !is_stated_as_fact {
        return None;
    }
    let mut sides = Sides::phrases(
        alignment,
        theirs.cue.join(theirs.extent),
        event.predicate.join(ours.extent),
    );
    sides.text.normal = Normal::Stated(format!("{}: {}", theirs.stance, text.word(t)));
    Some(match theirs.stance {
        Stance::False | Stance::Counterfactual => {
            Objection::contradiction(sides, SURENESS, is_not_so)
        }
        _ => Objection::block(sides, is_not_stated),
    })
}

/// The word that an event turns on: its predicate, or for 是 and 有, the last word of its clause.
fn core(analysis: &Analysis, event: &Event) -> Option<usize> {
    let predicate = analysis.terms_in(event.predicate).next()?;
    if analysis.terms[predicate].is_content() {
        Some(predicate)
    } else {
        analysis.clause_of(predicate).terms.clone().next_back()
    }
}

/// Whether the stance over `t` does not bear on its happening. A plan inside a relative clause ends at its 的.
fn only_describes(text: &Analysis, t: usize) -> bool {
    let term = &text.terms[t];
    let since_cue = text
        .folded()
        .get(term.cue.end..term.extent.start)
        .unwrap_or_default();
    (term.stance == Stance::Planned && since_cue.contains('的'))
        || term.under_negation
        || text.after(t).starts_with('的')
}

fn is_not_stated(a: Quote, b: Quote, language: Language) -> String {
    language.pick(
        format!("{a} does not state {b} as a fact."),
        format!("{a}并未把{b}当作事实。"),
    )
}

fn is_not_so(a: Quote, b: Quote, language: Language) -> String {
    language.pick(
        format!("{a} means that {b} is not so."),
        format!("{a}表明{b}并非事实。"),
    )
}

#[cfg(test)]
mod tests {
    use crate::finding::Rule;
    use crate::rule::assert_says;

    #[test]
    fn what_is_unreal_does_not_follow_and_what_is_false_contradicts() {
        assert_says(
            Rule::Factuality,
            &[
                (
                    "学校打算扩建操场。",
                    "学校扩建了操场。|[学校 A][扩建 EP][操场 P]",
                    "打算扩建 ⇏ 扩建",
                ),
                (
                    "商家谎称扩建了厂房。",
                    "商家扩建了厂房。|[商家 A][扩建 EP][厂房 P]",
                    "谎称扩建 ≠ 扩建",
                ),
                (
                    "学校打算扩建操场。",
                    "学校计划扩建操场。|[学校 A][扩建 EP][操场 P]",
                    "",
                ),
                (
                    "学校已经扩建操场。",
                    "学校扩建了操场。|[学校 A][扩建 EP][操场 P]",
                    "",
                ),
            ],
        );
    }
}
