//! What an answer says besides its claims: greetings, refusals, questions and connectives.

use std::sync::LazyLock;

use crate::structure::Excerpt;
use crate::text::Text;

static CUES: LazyLock<Vec<(&str, Vec<&str>)>> = LazyLock::new(|| {
    let lines = include_str!("../../../resources/asides.txt")
        .lines()
        .skip(1)
        .filter_map(|line| line.split_once(' '));
    lines
        .map(|(class, cues)| (class, cues.split(' ').collect()))
        .collect()
});

fn cues(class: &str) -> impl Iterator<Item = &'static str> {
    CUES.iter()
        .filter(move |entry| entry.0 == class)
        .flat_map(|entry| entry.1.iter().copied())
}

#[derive(Clone, Copy, PartialEq)]
enum Clause {
    Claim,
    /// A courtesy or a refusal.
    Aside,
    /// It only leads to what follows: 此外, 根据资料.
    Connective,
    /// It belongs to an aside beside it, and is otherwise part of a claim: 关于价格, 如果还想了解.
    Dependent,
}

fn classify(clause: &str) -> Clause {
    let text = Text::new(clause);
    let clause = text.folded().trim_matches(|c: char| !c.is_alphanumeric());
    let has = |class| cues(class).any(|cue| cue.split('+').all(|part| clause.contains(part)));
    let attributes = ["根据", "依据", "按照", "据", "从"]
        .iter()
        .any(|opening| clause.starts_with(opening))
        && has("attribution")
        && !clause.contains(|c: char| c.is_ascii_digit());
    if has("refusal")
        || (has("courtesy")
            && (clause.ends_with("如下") || !clause.contains(|c: char| c.is_ascii_digit())))
    {
        Clause::Aside
    } else if clause.is_empty()
        || (attributes && clause.chars().count() <= 12)
        || cues("connective").any(|cue| cue == clause)
    {
        Clause::Connective
    } else if [
        "如", "若", "请", "关于", "至于", "对于", "建议", "具体", "有", "因此", "所以", "欢迎",
    ]
    .iter()
    .any(|opening| clause.starts_with(opening))
    {
        Clause::Dependent
    } else {
        Clause::Claim
    }
}

/// The part of a sentence that makes a claim, if any does.
pub(super) fn claimed(sentence: &Excerpt) -> Option<Excerpt> {
    if sentence
        .text
        .trim_end_matches(['”', '）', ')'])
        .ends_with(['?', '？'])
    {
        return None;
    }
    let clauses = sentence
        .text
        .split_inclusive(['，', ',', '：', '；'])
        .scan(0, |end, clause| {
            let start = std::mem::replace(end, *end + clause.chars().count());
            Some((classify(clause), start, *end))
        });
    let clauses: Vec<_> = clauses.collect();
    let has_aside = clauses.iter().any(|clause| clause.0 == Clause::Aside);
    let claims = |clause: &&(Clause, usize, usize)| {
        clause.0 == Clause::Claim || (clause.0 == Clause::Dependent && !has_aside)
    };
    let (first, last) = (clauses.iter().find(claims)?, clauses.iter().rfind(claims)?);
    Some(sentence.slice(first.1, last.2))
}
