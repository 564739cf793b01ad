//! A value that the text does give, but to another subject or event.

use super::firing::{Objection, Quote, Sides};
use crate::align::Alignment;
use crate::conflict::Assessment;
use crate::language::Language;
use crate::span::Extent;
use crate::text::{common_prefix, common_suffix};
use crate::value::Value;

const EXCHANGED_WORDS: f32 = 0.9;
/// The most characters in either of two phrases that have changed places.
const LONGEST_PHRASE: usize = 12;

pub(super) fn objections(assessment: &Assessment) -> Vec<Objection> {
    let alignment = &assessment.alignment;
    let misplaced = assessment.stated().filter(|value| {
        value.conflicts
            && value.pair.elsewhere.is_some()
            && !matches!(value.pair.theirs, Value::Identifier(_))
    });
    misplaced
        .map(|value| Objection::conflict(alignment, value, wording))
        .chain(exchanged(alignment))
        .collect()
}

/// Two words have changed places, and all else is as it was: 由甲作词、乙作曲 against 由乙作词、甲作曲.
fn exchanged(alignment: &Alignment) -> Option<Objection> {
    let text = alignment.text;
    let (a, b) = (text.folded(), alignment.hypothesis.folded());
    if a.len() != b.len() {
        return None;
    }
    let start = common_prefix(a, b);
    let end = a.len() - common_suffix(&a[start..], &b[start..]);
    let [first, middle, last] = exchange(&a[start..end], &b[start..end])?;
    let between = Extent::new(start + first.len(), end - last.len());
    // Items of a list, whole clauses and the two sides of one predicate may change places freely, or are the role rule's.
    let has_own_predicates = middle.contains([',', '、', ';'])
        && !middle.starts_with('、')
        && text.terms[text.terms_in(between)]
            .iter()
            .any(|term| term.is_content() && term.extent.start >= between.start);
    let is_phrase = |part: &str| !part.contains([',', '、', ';', '。']);
    let [theirs, ours] = [first, last].map(|part| Extent::new(start, start + part.len()));
    (has_own_predicates && is_phrase(first) && is_phrase(last)).then(|| {
        Objection::contradiction(
            Sides::phrases(alignment, theirs, ours),
            EXCHANGED_WORDS,
            wording,
        )
    })
}

/// `theirs` as X, M and Y, where `ours` is Y, M and X.
fn exchange<'a>(theirs: &'a str, ours: &str) -> Option<[&'a str; 3]> {
    let cuts = || theirs.char_indices().map(|(at, _)| at);
    for x in cuts().skip(1).take(LONGEST_PHRASE) {
        for y in cuts().rev().take(LONGEST_PHRASE).filter(|&y| y > x) {
            let (first, middle, last) = (&theirs[..x], &theirs[x..y], &theirs[y..]);
            if ours
                .strip_prefix(last)
                .and_then(|rest| rest.strip_suffix(first))
                == Some(middle)
            {
                return Some([first, middle, last]);
            }
        }
    }
    None
}

fn wording(a: Quote, b: Quote, language: Language) -> String {
    language.pick(
        format!("{a} and {b} belong to different subjects or events."),
        format!("{a}与{b}分属不同的主体或事件。"),
    )
}

#[cfg(test)]
mod tests {
    use crate::finding::Rule;
    use crate::rule::assert_says;

    #[test]
    fn a_value_or_a_name_given_to_something_else_contradicts() {
        assert_says(
            Rule::Binding,
            &[
                (
                    "门票为80元，停车费为10元。",
                    "停车费为80元。",
                    "10元 ≠ 80元",
                ),
                ("门票为80元，停车费为10元。", "停车费为10元。", ""),
                (
                    "本片由周岚编剧、许嘉导演。",
                    "本片由许嘉编剧、周岚导演。",
                    "周岚 ≠ 许嘉",
                ),
                ("出席的有周岚、许嘉。", "出席的有许嘉、周岚。", ""),
            ],
        );
    }
}
