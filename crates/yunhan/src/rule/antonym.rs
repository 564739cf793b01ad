//! The opposite word is said of the same thing, or a comparison is turned round.

use super::negation::{is_alike, is_partial};
use super::{Effect, Firing, Rule};
use crate::align::{Alignment, MATCH};
use crate::analysis::{Analysis, Class};
use crate::lexicon::Kinship;

pub(super) fn apply(alignment: &Alignment) -> Vec<Firing> {
    let opposites = (0..alignment.hypothesis.terms.len()).filter_map(|h| opposite(alignment, h));
    opposites
        .chain((0..alignment.hypothesis.clauses.len()).filter_map(|clause| reversed_comparison(alignment, clause)))
        .collect()
}

fn opposite(alignment: &Alignment, h: usize) -> Option<Firing> {
    let (text, hypothesis) = (alignment.text, alignment.hypothesis);
    let clause = hypothesis.clause_of(h);
    let rest = clause.frame().filter(|&other| other != h);
    let t = (0..text.terms.len()).find(|&t| {
        let opposed = text.terms[t].entry.zip(hypothesis.terms[h].entry).is_some_and(|(a, b)| a.kinships(b).any(|kinship| kinship == Kinship::Antonym));
        let theirs = text.clause_of(t);
        opposed
            && alignment.best_among(h, theirs.terms.clone()) < MATCH
            && alignment.best_for(t, clause.terms.clone()) < MATCH
            && alignment.says_all(rest.clone(), theirs)
            // 收入增长，利润下降: the text's own clause for the hypothesis's word must be about something else.
            && !(0..text.terms.len()).any(|other| alignment.link(h, other).strength >= MATCH && alignment.says_all(rest.clone(), text.clause_of(other)))
            && !theirs.terms.clone().any(|other| other < t && text.terms[other].class == Class::Noun && alignment.used[other] < 0.4)
    })?;
    let anchors = rest.filter(|&other| hypothesis.terms[other].is_content()).filter_map(|other| {
        alignment.targets[other].filter(|&target| text.clause_of(t).holds(target)).map(|target| (other, target))
    });
    let mut anchors: Vec<(usize, usize)> =
        anchors.filter(|&(other, _)| hypothesis.value(other).is_none_or(|value| value.amount().is_none())).collect();
    anchors.sort_unstable();
    // 甲比乙高 and 乙比甲低 agree, and so do 甲赢了乙 and 乙输给甲.
    let in_order = anchors.is_sorted_by_key(|&(_, target)| target);
    let in_order = in_order && text.around(t).0.contains('比') == hypothesis.around(h).0.contains('比');
    let stated = !text.terms[t].under_negation && !hypothesis.terms[h].under_negation && is_alike(alignment, t, h);
    let predicates = is_said(text, t) && is_said(hypothesis, h) && !is_partial(text, t) && !is_partial(hypothesis, h);
    let voices = text.around(t).0.contains('被') == hypothesis.around(h).0.contains('被');
    (!anchors.is_empty() && in_order && stated && predicates && voices)
        .then(|| Firing::on_terms(Rule::Antonym, Effect::Contradicts, alignment, t, h))
}

/// Whether the word is what its clause says, and not part of what it is about: 出口增长, not 出口额.
fn is_said(analysis: &Analysis, term: usize) -> bool {
    let (_, after) = analysis.around(term);
    let ends = !after.trim_start_matches(['的', '了']).starts_with(char::is_alphanumeric)
        && term > analysis.clause_of(term).terms.start;
    ends || (analysis.event_of(term).is_some() && !after.starts_with('的'))
}

/// 甲比乙高 against 乙比甲高.
fn reversed_comparison(alignment: &Alignment, index: usize) -> Option<Firing> {
    let (text, hypothesis) = (alignment.text, alignment.hypothesis);
    let (ours, theirs) = (&hypothesis.clauses[index], text.clauses.get(alignment.homes[index])?);
    let pivot = |analysis: &Analysis, clause: &crate::analysis::Clause| {
        let words =
            analysis.tokens().iter().map(|token| token.word.extent).filter(|&extent| clause.extent.contains(extent));
        words.into_iter().find(|&extent| {
            ["比", "不如", "不及", "高于", "低于", "大于", "小于", "多于", "少于", "早于", "晚于", "优于"]
                .contains(&&analysis.folded()[extent])
        })
    };
    let (our_pivot, their_pivot) = pivot(hypothesis, ours)
        .zip(pivot(text, theirs))
        .filter(|&(a, b)| hypothesis.folded()[a] == text.folded()[b])?;
    let crosses = |h: usize, left: bool| {
        let stays = theirs
            .terms
            .clone()
            .any(|t| alignment.link(h, t).strength >= 0.9 && (text.terms[t].extent < their_pivot) == left);
        (hypothesis.terms[h].extent < our_pivot) == left
            && hypothesis.terms[h].extent != our_pivot
            && alignment.best_among(h, theirs.terms.clone()) >= 0.9
            && !stays
    };
    let swapped = [true, false].iter().all(|&left| ours.terms.clone().any(|h| crosses(h, left)));
    let negated = ours.terms.clone().any(|h| hypothesis.terms[h].under_negation)
        || theirs.terms.clone().any(|t| text.terms[t].under_negation);
    let trimmed = |analysis: &Analysis, terms: &std::ops::Range<usize>| {
        analysis.terms[terms.start].extent.join(analysis.terms[terms.end - 1].extent)
    };
    let same_words = ours.terms.clone().all(|h| alignment.best_among(h, theirs.terms.clone()) >= 0.9)
        && theirs
            .terms
            .clone()
            .all(|t| alignment.best_for(t, ours.terms.clone()) >= MATCH || !text.terms[t].is_nominal());
    (swapped && !negated && same_words).then(|| Firing {
        sureness: 0.98,
        ..Firing::on_phrases(
            Rule::Antonym,
            Effect::Contradicts,
            alignment,
            trimmed(text, &theirs.terms),
            trimmed(hypothesis, &ours.terms),
        )
    })
}
