//! Words that a sentence says elsewhere, so that it may leave them out; and phrases that it may turn round.

use std::ops::Range;

use super::terms::{AND, PAUSE, Term, is_idle, said};
use crate::lexicon::{HasAny, words};

/// In terms: no longer stretch is taken for a name or a noun's head.
const LONGEST_PHRASE: usize = 6;
/// In terms: how far off the same words are sought, which keeps a passage without pauses linear.
const REACH: usize = 60;

fn is_joint(term: &Term) -> bool {
    [AND, PAUSE].contains(&term.key.as_str())
}

/// Whether `stretch` of `terms` only repeats what they say elsewhere, so that the `other` version's words may stand for it.
pub(super) fn is_implied(terms: &[Term], stretch: &Range<usize>, other: &[Term]) -> bool {
    let (own, words) = (
        &terms[stretch.clone()],
        said(&terms[stretch.clone()], PAUSE),
    );
    let is_plain = own.len() <= LONGEST_PHRASE
        && !own.iter().any(is_joint)
        && !words.has_any(words!("has a scope"))
        && !words.contains('\0');
    if words.chars().count() < 2 || !is_plain || !said(other, PAUSE).is_empty() {
        return false;
    }
    let (before, after) = (
        &terms[stretch.start.saturating_sub(REACH)..stretch.start],
        &terms[stretch.end..terms.len().min(stretch.end + REACH)],
    );
    let has = |terms: &[Term], word: &str| terms.iter().any(|term| term.key == word);
    let is_subject = stretch.start <= REACH && said(before, PAUSE).starts_with(&words);
    if has(other, "其") {
        return is_subject || (has(own, "该") && said(before, PAUSE).contains(&words));
    }
    if has(other, "该") {
        return after
            .first()
            .is_some_and(|head| said(before, PAUSE).contains(&(words + &head.key)));
    }
    let begins_clause = before.last().is_some_and(|last| last.key == PAUSE);
    (is_subject && begins_clause) || is_shared_head(before, &words, after)
}

/// 阅览室 in 成人阅览室和儿童阅览室, where each item has words of its own before it.
fn is_shared_head(before: &[Term], head: &str, after: &[Term]) -> bool {
    let has_modifier = before
        .last()
        .is_some_and(|last| !is_joint(last) && !is_idle(last));
    let Some((_, rest)) = after.split_first().filter(|(joint, _)| joint.key == AND) else {
        return false;
    };
    let list = rest
        .split(|term| term.key == PAUSE)
        .next()
        .unwrap_or_default();
    has_modifier
        && list
            .split(is_joint)
            .any(|item| said(item, "").find(head).is_some_and(|at| at > 0))
}

/// `terms` with each 对图书进行消毒 as 消毒图书.
pub(super) fn with_verbs_first(terms: &[Term]) -> Vec<Term> {
    let is_among = |list: &'static [&str]| move |term: &Term| list.contains(&term.key.as_str());
    let turned = |clause: &[Term]| {
        let light = clause
            .iter()
            .rposition(is_among(words!("is a light verb")))?;
        let fronted = clause[..light]
            .iter()
            .rposition(is_among(words!("fronts an object")))?;
        let (object, rest) = (&clause[fronted + 1..light], &clause[light + 1..]);
        let verbs = 1 + rest
            .iter()
            .take_while(|term| term.is_action || term.key == AND)
            .collect::<Vec<_>>()
            .iter()
            .rposition(|term| term.is_action)?;
        rest[verbs..]
            .iter()
            .all(|term| is_idle(term) || is_joint(term))
            .then(|| [&clause[..fronted], &rest[..verbs], object, &rest[verbs..]].concat())
    };
    let clauses = terms.split_inclusive(|term| term.key == PAUSE);
    clauses
        .flat_map(|clause| turned(clause).unwrap_or_else(|| clause.to_vec()))
        .collect()
}
