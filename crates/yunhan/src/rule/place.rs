//! Another place for the same event, or a smaller one than the text gives.

use super::firing::{Objection, Quote, Sides};
use crate::align::{Alignment, MATCH};
use crate::conflict::Assessment;
use crate::language::Language;
use crate::lexicon::{HasAny, words};
use crate::span::Extent;
use crate::text::common_suffix;
use crate::value::{Comparison, Value};

const UNLISTED_PLACES: f32 = 0.99;
/// Two names that begin with this many of the same characters lie under one name.
const NAME: usize = 2;

pub(super) fn objections(assessment: &Assessment) -> Vec<Objection> {
    let alignment = &assessment.alignment;
    let mut objections = Vec::new();
    for value in assessment.stated() {
        if !matches!(value.pair.theirs, Value::Place(_)) || value.pair.elsewhere.is_some() {
            continue;
        }
        if value.conflicts {
            objections.push(Objection::conflict(alignment, value, wording));
        } else if value.overreaches && value.pair.comparison == Comparison::Wider {
            objections.push(Objection::overreach(alignment, value));
        }
    }
    objections.extend(unlisted(alignment));
    objections
}

/// Places that the gazetteer lacks conflict where a sentence gives the one location of something, and is otherwise the same.
fn unlisted(alignment: &Alignment) -> Option<Objection> {
    let (text, hypothesis) = (alignment.text, alignment.hypothesis);
    let (a, b) = (text.folded(), hypothesis.folded());
    let start = words!("the one location")
        .iter()
        .find_map(|cue| Some(b.find(cue)? + cue.len()))?;
    if !a.starts_with(&b[..start]) {
        return None;
    }
    let ending = common_suffix(a, b);
    let (their_name, our_name) = (
        a.get(start..a.len() - ending)?,
        b.get(start..b.len() - ending)?,
    );
    let [theirs, ours] = [their_name, our_name].map(|name| Extent::new(start, start + name.len()));
    let is_matched = hypothesis
        .terms_in(ours)
        .all(|h| alignment.best_among(h, text.terms_in(theirs)) >= MATCH);
    let are_listed = text.terms_in(theirs).all(|t| text.value(t).is_some())
        && hypothesis
            .terms_in(ours)
            .all(|h| hypothesis.value(h).is_some());
    (are_separate_sites(their_name, our_name) && !is_matched && !are_listed).then(|| {
        Objection::contradiction(
            Sides::phrases(alignment, theirs, ours),
            UNLISTED_PLACES,
            wording,
        )
    })
}

/// A village may lie in a county that the lists do not know, so only like divisions, or two under one name, are separate.
fn are_separate_sites(a: &str, b: &str) -> bool {
    let is_site =
        |name: &str| name.ends_with_any(words!("ends a site")) && !name.contains([',', '、', '的']);
    let are_alike = a.chars().next_back() == b.chars().next_back()
        || a.chars().take(NAME).eq(b.chars().take(NAME));
    is_site(a) && is_site(b) && are_alike && !a.contains(b) && !b.contains(a)
}

pub(super) fn wording(a: Quote, b: Quote, language: Language) -> String {
    language.pick(
        format!("The places differ: {a} against {b}."),
        format!("地点不同：{a}与{b}。"),
    )
}

#[cfg(test)]
mod tests {
    use crate::finding::Rule;
    use crate::rule::assert_says;

    #[test]
    fn another_place_contradicts_and_a_smaller_one_does_not_follow() {
        assert_says(
            Rule::Place,
            &[
                (
                    "剧团的总部位于长沙。",
                    "剧团的总部位于南昌。",
                    "长沙 ≠ 南昌",
                ),
                (
                    "剧团的总部位于湖南。",
                    "剧团的总部位于长沙。",
                    "湖南 ⇏ 长沙",
                ),
                ("剧团的总部位于长沙。", "剧团的总部位于湖南。", ""),
                ("剧团到过长沙。", "剧团到过南昌。", ""),
                (
                    "茶厂位于青溪渡口村。",
                    "茶厂位于青溪石桥镇。",
                    "青溪渡口村 ≠ 青溪石桥镇",
                ),
                ("茶厂位于渡口村。", "茶厂位于石桥镇。", ""),
            ],
        );
    }
}
