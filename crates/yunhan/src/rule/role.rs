//! Who does what to whom is reversed, or it is the other party who does it.

use super::firing::{Objection, Quote, Sides};
use crate::align::{Alignment, EventPair, MATCH, Parties, SURE_MATCH};
use crate::analysis::Analysis;
use crate::language::Language;
use crate::lexicon::{HasAny, words};
use crate::span::Extent;
use crate::tagger::{Event, Role};

const SURENESS: f32 = 0.96;
/// Two events have the same object if the text says this much of it.
const SAME_OBJECT: f32 = 0.85;
/// They have different agents if it says less than this: 甲方 and 乙方 share a character.
const OTHER_AGENT: f32 = 0.55;

pub(super) fn objections(alignment: &Alignment) -> Vec<Objection> {
    let (text, hypothesis) = (alignment.text, alignment.hypothesis);
    // With other words changed too, it may be another event. Only the agent after 由 may be new.
    let is_new = |&h: &usize| hypothesis.terms[h].is_nominal() && alignment.coverage[h] < MATCH;
    let has_new_words = (0..hypothesis.terms.len()).filter(is_new).count()
        > usize::from(hypothesis.folded().contains('由'));
    if has_new_words
        || [text, hypothesis]
            .iter()
            .any(|side| side.folded().contains("不如"))
    {
        return Vec::new();
    }
    let is_wrong = |pair: &&EventPair| {
        is_one_way(text, pair.text)
            && is_one_way(hypothesis, pair.hypothesis)
            && (is_reversed(alignment, pair) || has_other_agent(alignment, pair))
            && !happens_again(text, pair.text)
    };
    let objection = |pair: &EventPair| {
        Objection::contradiction(
            Sides::phrases(alignment, core(pair.text), core(pair.hypothesis)),
            SURENESS,
            wording,
        )
    };
    alignment
        .events
        .iter()
        .filter(is_wrong)
        .map(objection)
        .collect()
}

/// The predicate and the parties.
fn core(event: &Event) -> Extent {
    event
        .filling(&[Role::A, Role::Th, Role::P, Role::Pt])
        .fold(event.predicate, Extent::join)
}

/// Neither negated nor a relation that holds both ways.
fn is_one_way(analysis: &Analysis, event: &Event) -> bool {
    let is_joint =
        |partner: Extent| analysis.folded()[..partner.start].ends_with_any(words!("jointly with"));
    !event.filling(&[Role::Pt]).any(is_joint)
        && analysis.terms[analysis.terms_in(event.predicate)]
            .iter()
            .all(|term| {
                term.negation.is_none()
                    && term.is_content()
                    && term.entry.is_none_or(|entry| !entry.is_symmetric)
            })
}

/// Whether the text has another event with this predicate, which may be the one meant.
fn happens_again(text: &Analysis, event: &Event) -> bool {
    let predicate = |event: &Event| &text.folded()[event.predicate];
    text.events()
        .iter()
        .any(|other| other != event && predicate(other) == predicate(event))
}

fn is_reversed(alignment: &Alignment, pair: &EventPair) -> bool {
    let (text, hypothesis) = (alignment.text, alignment.hypothesis);
    let on_one_side = |markers: &[&str]| {
        text.folded()[core(pair.text)].has_any(markers)
            != hypothesis.folded()[core(pair.hypothesis)].has_any(markers)
    };
    // 借 and 租 run either way, and only 向 or 给 says which.
    let turns_loan = hypothesis.folded()[pair.hypothesis.predicate].starts_with(['借', '租'])
        && on_one_side(&["给"])
        && on_one_side(words!("from a lender"));
    let should_swap = pair.converse || turns_loan;
    let Some(Parties { doer, other }) = (if should_swap { pair.kept } else { pair.swapped }) else {
        return false;
    };
    // The labeller errs, so word order and voice must tell the same story.
    let position = |extent: Extent| {
        hypothesis
            .terms_in(extent)
            .rev()
            .find_map(|h| alignment.targets[h])
    };
    let Some((first, second)) = position(doer).zip(position(other)) else {
        return false;
    };
    let have_moved = (doer < other) != (first < second);
    let have_swapped = have_moved != on_one_side(words!("passive"));
    let is_relative = |analysis: &Analysis, event: &Event| {
        analysis.folded()[event.predicate.end..core(event).end].starts_with('的')
    };
    have_swapped != should_swap
        && !is_relative(text, pair.text)
        && !is_relative(hypothesis, pair.hypothesis)
}

/// 由 singles out who does it, so another party there contradicts.
fn has_other_agent(alignment: &Alignment, pair: &EventPair) -> bool {
    let (text, hypothesis) = (alignment.text, alignment.hypothesis);
    let singled_out = |analysis: &Analysis, event: &Event| {
        event
            .filling(&[Role::A])
            .next()
            .filter(|agent| analysis.folded()[..agent.start].ends_with('由'))
    };
    let (Some(ours), Some(theirs)) = (
        singled_out(hypothesis, pair.hypothesis),
        singled_out(text, pair.text),
    ) else {
        return false;
    };
    let is_opposed = hypothesis.terms_in(ours).any(|h| {
        text.terms_in(theirs)
            .any(|t| alignment.link(h, t).is_opposed())
    });
    let is_named_elsewhere = hypothesis
        .terms_in(ours)
        .all(|h| alignment.coverage[h] >= SURE_MATCH && hypothesis.terms[h].is_nominal());
    let has_same_object = pair.hypothesis.filling(&[Role::P, Role::Th]).any(|object| {
        pair.text
            .filling(&[Role::P, Role::Th])
            .any(|other| alignment.phrase_share(object, other) >= SAME_OBJECT)
    });
    has_same_object
        && pair.predicate >= MATCH
        && alignment.phrase_share(ours, theirs) < OTHER_AGENT
        && (is_opposed || is_named_elsewhere)
}

fn wording(a: Quote, b: Quote, language: Language) -> String {
    language.pick(
        format!("The parties differ: {a} against {b}."),
        format!("角色不一致：{a}与{b}。"),
    )
}

#[cfg(test)]
mod tests {
    use crate::finding::Rule;
    use crate::rule::assert_says;

    #[test]
    fn reversed_parties_contradict_unless_the_voice_or_the_verb_turns_too() {
        assert_says(
            Rule::Role,
            &[
                (
                    "房东起诉了租客。|[房东 A][起诉 EP][租客 P]",
                    "租客起诉了房东。|[租客 A][起诉 EP][房东 P]",
                    "房东起诉了租客 ≠ 租客起诉了房东",
                ),
                (
                    "房东起诉了租客。|[房东 A][起诉 EP][租客 P]",
                    "租客被房东起诉了。|[租客 P][房东 A][起诉 EP]",
                    "",
                ),
                (
                    "红队战胜了蓝队。|[红队 A][战胜 EP][蓝队 P]",
                    "蓝队输给了红队。|[蓝队 A][输给 EP][红队 P]",
                    "",
                ),
                (
                    "医生与律师结婚了。|[医生 A][律师 Pt][结婚 EP]",
                    "律师与医生结婚了。|[律师 A][医生 Pt][结婚 EP]",
                    "",
                ),
                (
                    "税款由甲方缴纳。|[税款 P][甲方 A][缴纳 EP]",
                    "税款由乙方缴纳。|[税款 P][乙方 A][缴纳 EP]",
                    "税款由甲方缴纳 ≠ 税款由乙方缴纳",
                ),
            ],
        );
    }
}
