//! The opposite word is said of the same thing, or a comparison is turned round.

use super::firing::{Objection, Quote, Sides};
use super::negation::{is_alike, is_partial};
use crate::align::{Alignment, MATCH, SURE_MATCH};
use crate::analysis::{Analysis, Class, Clause};
use crate::language::Language;
use crate::lexicon::{Kinship, words};

const OPPOSITE_WORD: f32 = 0.8;
const REVERSED_COMPARISON: f32 = 0.98;
/// A noun of the text with no link this strong has nothing even like it in the hypothesis.
const UNRELATED: f32 = 0.4;

pub(super) fn objections(alignment: &Alignment) -> Vec<Objection> {
    let opposites = (0..alignment.hypothesis.terms.len()).filter_map(|h| opposite(alignment, h));
    let reversed = (0..alignment.hypothesis.clauses.len())
        .filter_map(|clause| reversed_comparison(alignment, clause));
    opposites.chain(reversed).collect()
}

fn opposite(alignment: &Alignment, h: usize) -> Option<Objection> {
    let (text, hypothesis) = (alignment.text, alignment.hypothesis);
    let t = (0..text.terms.len()).find(|&t| is_opposite_in_its_place(alignment, t, h))?;
    let is_plain = |analysis: &Analysis, term: usize| {
        !analysis.terms[term].under_negation
            && is_said(analysis, term)
            && !is_partial(analysis, term)
    };
    // 甲比乙高 and 乙比甲低 agree, and so do 甲赢了乙 and 乙输给甲.
    let is_built_alike = has_subjects_in_order(alignment, t, h)
        && ['比', '被'].iter().all(|&marker| {
            text.before(t).contains(marker) == hypothesis.before(h).contains(marker)
        });
    (is_built_alike && is_plain(text, t) && is_plain(hypothesis, h) && is_alike(alignment, t, h))
        .then(|| Objection::contradiction(Sides::terms(alignment, t, h), OPPOSITE_WORD, wording))
}

/// Whether `t` is an antonym of `h`, in a clause that says all the rest of its clause.
fn is_opposite_in_its_place(alignment: &Alignment, t: usize, h: usize) -> bool {
    let (text, hypothesis) = (alignment.text, alignment.hypothesis);
    let entries = text.terms[t].entry.zip(hypothesis.terms[h].entry);
    if !entries.is_some_and(|(a, b)| a.kinships(b).any(|kinship| kinship == Kinship::Antonym)) {
        return false;
    }
    let (theirs, ours) = (text.clause_of(t), hypothesis.clause_of(h));
    let says_the_rest =
        |clause| alignment.says_all(ours.frame().filter(|&other| other != h), clause);
    let is_other_subject =
        |other: usize| text.terms[other].class == Class::Noun && alignment.used[other] < UNRELATED;
    alignment.best_among(h, theirs.terms.clone()) < MATCH
        && alignment.best_for(t, ours.terms.clone()) < MATCH
        && says_the_rest(theirs)
        // 收入增长，利润下降: the text's own clause for the hypothesis's word must be about something else.
        && !alignment.matches(h).any(|other| says_the_rest(text.clause_of(other)))
        && !(theirs.terms.start..t).any(is_other_subject)
}

/// Whether the two clauses share something to be about, and name what they share in one order.
fn has_subjects_in_order(alignment: &Alignment, t: usize, h: usize) -> bool {
    let hypothesis = alignment.hypothesis;
    let is_subject = |&other: &usize| {
        other != h && hypothesis.terms[other].is_content() && hypothesis.amount(other).is_none()
    };
    let placed = hypothesis
        .clause_of(h)
        .frame()
        .filter(is_subject)
        .filter_map(|other| Some((other, alignment.targets[other]?)));
    let mut shared: Vec<(usize, usize)> = placed
        .filter(|&(_, target)| alignment.text.clause_of(t).holds(target))
        .collect();
    shared.sort_unstable();
    !shared.is_empty() && shared.is_sorted_by_key(|&(_, target)| target)
}

/// Whether the word is what its clause says, and not part of what it is about: 出口增长, not 出口额.
fn is_said(analysis: &Analysis, term: usize) -> bool {
    let after = analysis.after(term);
    let ends_clause = !after
        .trim_start_matches(['的', '了'])
        .starts_with(char::is_alphanumeric)
        && term > analysis.clause_of(term).terms.start;
    ends_clause || (analysis.is_predicate(term) && !after.starts_with('的'))
}

/// 甲比乙高 against 乙比甲高.
fn reversed_comparison(alignment: &Alignment, index: usize) -> Option<Objection> {
    let (text, hypothesis) = (alignment.text, alignment.hypothesis);
    let (ours, theirs) = (
        &hypothesis.clauses[index],
        text.clauses.get(alignment.homes[index])?,
    );
    let pivot = |analysis: &Analysis, clause: &Clause| {
        let mut extents = analysis
            .tokens_in(clause.extent)
            .map(|token| token.word.extent);
        extents.find(|&extent| words!("comparison").contains(&&analysis.folded()[extent]))
    };
    let (our_pivot, their_pivot) = (pivot(hypothesis, ours)?, pivot(text, theirs)?);
    let (our_terms, their_terms) = (
        &hypothesis.terms[ours.terms.clone()],
        &text.terms[theirs.terms.clone()],
    );
    let has_same_words = hypothesis.folded()[our_pivot] == text.folded()[their_pivot]
        && ours
            .terms
            .clone()
            .all(|h| alignment.best_among(h, theirs.terms.clone()) >= SURE_MATCH)
        && theirs.terms.clone().all(|t| {
            alignment.best_for(t, ours.terms.clone()) >= MATCH || !text.terms[t].is_nominal()
        });
    let crosses_from = |is_left: bool| {
        let is_there = |t: usize| (text.terms[t].extent < their_pivot) == is_left;
        ours.terms.clone().any(|h| {
            let extent = hypothesis.terms[h].extent;
            extent != our_pivot
                && (extent < our_pivot) == is_left
                && alignment.best_among(h, theirs.terms.clone().filter(|&t| is_there(t)))
                    < SURE_MATCH
        })
    };
    let is_negated = our_terms
        .iter()
        .chain(their_terms)
        .any(|term| term.under_negation);
    if !has_same_words || is_negated || !crosses_from(true) || !crosses_from(false) {
        return None;
    }
    let [theirs, ours] =
        [their_terms, our_terms].map(|terms| terms[0].extent.join(terms[terms.len() - 1].extent));
    Some(Objection::contradiction(
        Sides::phrases(alignment, theirs, ours),
        REVERSED_COMPARISON,
        wording,
    ))
}

fn wording(a: Quote, b: Quote, language: Language) -> String {
    language.pick(
        format!("{a} is the opposite of {b}."),
        format!("{a}与{b}意思相反。"),
    )
}

#[cfg(test)]
mod tests {
    use crate::finding::Rule;
    use crate::rule::assert_says;

    #[test]
    fn an_opposite_or_a_reversed_comparison_contradicts() {
        assert_says(
            Rule::Antonym,
            &[
                ("水位上升了。", "水位下降了。", "上升 ≠ 下降"),
                ("水位上升了，气温下降了。", "气温下降了。", ""),
                ("水位上升了。", "气温下降了。", ""),
                ("水位没有上升。", "水位下降了。", ""),
                (
                    "火车比汽车快。",
                    "汽车比火车快。",
                    "火车比汽车快 ≠ 汽车比火车快",
                ),
                ("火车比汽车快。", "汽车比火车慢。", ""),
            ],
        );
    }
}
