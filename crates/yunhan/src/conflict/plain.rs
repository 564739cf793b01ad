//! Conflicts that need no weighing, where the encoder may still be sure that the two values are one: it reads
//! 8Gb as 8GB and -10 as 10.

use crate::align::{Alignment, MATCH, ValuePair};
use crate::analysis::{Analysis, Class};
use crate::lexicon::{HasAny, words};
use crate::value::{Comparison, Value};

/// Just enough to overrule the surest classifier.
pub(crate) const PLAIN: f32 = 0.99;

pub(super) fn plain_sureness(alignment: &Alignment, pair: &ValuePair) -> f32 {
    let differ = match (pair.theirs, pair.ours) {
        (Value::Time(a), Value::Time(b)) if a.has_one_end_of(b) => {
            pair.comparison == Comparison::Overlapping
        }
        (Value::Ordinal(_) | Value::Identifier(_), _) => false,
        _ => pair.comparison == Comparison::Incompatible,
    };
    let is_plain = differ
        && pair.elsewhere.is_none()
        && (is_only_difference(alignment, pair)
            || has_other_measures(alignment, pair)
            || has_other_sign_or_period(alignment, pair)
            || is_other_setting(alignment));
    if is_plain { PLAIN } else { 0.0 }
}

/// The hypothesis's content words that the text does not have.
fn new_terms<'a>(alignment: &'a Alignment) -> impl Iterator<Item = usize> + 'a {
    let terms = &alignment.hypothesis.terms;
    (0..terms.len()).filter(|&h| alignment.coverage[h] < MATCH && terms[h].is_content())
}

/// The two texts are the same but for this value, which is not what they are about.
fn is_only_difference(alignment: &Alignment, pair: &ValuePair) -> bool {
    let around = |analysis: &Analysis, term: usize| {
        let (folded, extent) = (analysis.folded(), analysis.terms[term].extent);
        (
            folded[..extent.start].to_owned(),
            folded[extent.end..].trim_end_matches('。').to_owned(),
        )
    };
    // 2019年营收5亿 and 2020年营收5亿 can both hold, and so can any two such frames.
    let is_frame = pair.h == 0
        || (pair.ours.amount().is_none()
            && alignment
                .hypothesis
                .values()
                .any(|(h, value)| h > pair.h && value.amount().is_some()));
    !is_frame && around(alignment.text, pair.t) == around(alignment.hypothesis, pair.h)
}

/// The two texts are the same but for several amounts, each of which is a measure of their subject in a clause of its
/// own. In 满100元减20元 and 买2件，送1件 one amount is the case for the other, and two such offers can both hold.
fn has_other_measures(alignment: &Alignment, pair: &ValuePair) -> bool {
    let amounts = |analysis: &Analysis| -> Vec<usize> {
        analysis
            .values()
            .filter(|(_, value)| value.amount().is_some())
            .map(|(term, _)| term)
            .collect()
    };
    let (theirs, ours) = (amounts(alignment.text), amounts(alignment.hypothesis));
    let is_in_place = theirs.len() == ours.len()
        && theirs
            .iter()
            .zip(&ours)
            .any(|(&t, &h)| (t, h) == (pair.t, pair.h));
    let is_measure = |&h: &usize| {
        let clause = &alignment.hypothesis.clause_of(h).terms;
        let is_alone = ours.iter().filter(|other| clause.contains(other)).count() == 1;
        is_alone && h > clause.start && alignment.hypothesis.terms[h - 1].class != Class::Verb
    };
    is_in_place
        && ours.len() > 1
        && ours.iter().all(is_measure)
        && words_between(alignment.text, &theirs) == words_between(alignment.hypothesis, &ours)
}

fn words_between<'a>(analysis: &'a Analysis, terms: &[usize]) -> Vec<&'a str> {
    let (folded, mut done, mut words) = (analysis.folded(), 0, Vec::new());
    for extent in terms.iter().map(|&term| analysis.terms[term].extent) {
        words.push(&folded[done..extent.start]);
        done = extent.end;
    }
    words.push(folded[done..].trim_end_matches('。'));
    words
}

/// -300万 against 300万, or the same sum by the month and by the year.
fn has_other_sign_or_period(alignment: &Alignment, pair: &ValuePair) -> bool {
    let Some((theirs, ours)) = pair.theirs.amount().zip(pair.ours.amount()) else {
        return false;
    };
    let is_other_period =
        theirs.figure() == ours.figure() && theirs.per.zip(ours.per).is_some_and(|(a, b)| a != b);
    // The word that carries the sign or the period may differ too.
    let carries = |h: usize| {
        h == pair.h
            || alignment
                .hypothesis
                .word(h)
                .contains(['利', '年', '月', '周', '日'])
    };
    (theirs.is_opposite(ours) || is_other_period) && new_terms(alignment).all(carries)
}

/// Both the time and the place differ, of an event that has one of each.
fn is_other_setting(alignment: &Alignment) -> bool {
    let is_setting = |h: usize| {
        let differs = |pair: &ValuePair| {
            pair.h == h
                && pair.comparison == Comparison::Incompatible
                && matches!(pair.ours, Value::Time(_) | Value::Place(_))
        };
        h > 0 && alignment.values.iter().any(differs)
    };
    let is_once = |analysis: &Analysis| {
        analysis
            .folded()
            .has_any(words!("happens at one time and place"))
            && !analysis.folded().has_any(words!("one occasion"))
    };
    new_terms(alignment).count() > 1
        && new_terms(alignment).all(is_setting)
        && is_once(alignment.hypothesis)
        && is_once(alignment.text)
}
