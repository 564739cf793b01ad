//! Words that limit a source's sentence, and that a claim made of the rest of it leaves out.

use crate::align::{Alignment, MATCH};
use crate::analysis::Stance;
use crate::lexicon::{HasAny, words};
use crate::span::Extent;

/// A claim is made of a sentence if that says this share of it.
const LEAST_SHARE: f32 = 0.6;
/// What words count for that only stand before those of the claim, against those that are worded as a condition.
const UNWORDED: f32 = 0.4;
/// Less than this weight is no condition.
const LEAST_WEIGHT: f32 = 0.3;

/// Words of the aligned text that the hypothesis lacks.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Omission {
    pub extent: Extent,
    pub weight: f32,
    /// They are worded as a condition, and do not only qualify what follows.
    pub is_worded: bool,
}

impl Omission {
    /// Whether the words limit who or what a clause holds for, and the hypothesis has all the rest of that clause.
    pub fn is_plain(&self, alignment: &Alignment) -> bool {
        let text = alignment.text;
        let (omitted, words) = (text.terms_in(self.extent), &text.folded()[self.extent]);
        let clause = text.clause_of(omitted.start).terms.clone();
        let follows = omitted.end..clause.end;
        let is_kept = |t: usize| alignment.used[t] >= MATCH || !text.terms[t].is_content();
        let limits = words.has_any(words!("picks out some"));
        limits && !follows.is_empty() && follows.clone().all(is_kept)
    }
}

/// The weightiest omission, leaving aside the words that `context` has.
pub(super) fn omission(alignment: &Alignment, context: &str) -> Option<Omission> {
    let (text, claim) = (alignment.text, 0..alignment.hypothesis.terms.len());
    let sentences = crate::text::sentences(text.folded())
        .into_iter()
        .flat_map(|sentence| {
            let cases = text.folded()[sentence].split_inclusive(';');
            cases.scan(sentence.start, |end, case| {
                Some(Extent::new(std::mem::replace(end, *end + case.len()), *end))
            })
        });
    let shares = sentences.map(|sentence| {
        (
            alignment.share(claim.clone(), text.terms_in(sentence)),
            sentence,
        )
    });
    let (_, sentence) = shares
        .filter(|(share, _)| *share >= LEAST_SHARE)
        .max_by(|a, b| a.0.total_cmp(&b.0))?;
    let terms: Vec<usize> = text.terms_in(sentence).collect();
    let is_used = |t: usize| alignment.used[t] >= MATCH;
    let is_missing =
        |t: usize| !(is_used(t) || (text.terms[t].is_content() && context.contains(text.word(t))));
    let last_used = *terms
        .iter()
        .rfind(|&&t| is_used(t) && text.terms[t].is_content())?;
    let runs = terms.chunk_by(|&a, &b| {
        is_missing(a) == is_missing(b) && text.terms[a].clause == text.terms[b].clause
    });
    let omissions = runs.filter(|run| is_missing(run[0])).filter_map(|run| {
        let (first, last) = (run[0], run[run.len() - 1]);
        let extent = text.terms[first].extent.join(text.terms[last].extent);
        let clause = &text.folded()[text.clause_of(first).extent];
        let is_bounded = |&t: &usize| {
            text.amount(t)
                .is_some_and(|amount| amount.bound().is_lower().is_some())
        };
        let is_worded = run
            .iter()
            .any(|&t| text.terms[t].stance == Stance::Conditional)
            || clause.starts_with_any(words!("restricts"))
            || clause
                .trim_end_matches(',')
                .ends_with_any(words!("ends a case"))
            || clause.contains("除外")
            || (first < last_used && run.iter().any(is_bounded));
        // A heading or a label names the subject, which a claim need not repeat.
        let is_label = clause.ends_with(':') || text.folded()[extent.end..].starts_with(':');
        let weight: f32 = run
            .iter()
            .filter(|&&t| text.terms[t].is_content())
            .map(|&t| text.terms[t].weight)
            .sum();
        let weight = weight * if is_worded { 1.0 } else { UNWORDED };
        ((is_worded || first < last_used) && !is_label && weight >= LEAST_WEIGHT).then_some(
            Omission {
                extent,
                weight,
                is_worded,
            },
        )
    });
    omissions.max_by(|a, b| a.weight.total_cmp(&b.weight))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::Analysis;

    #[test]
    fn what_limits_the_sentence_is_missed_unless_the_context_has_it() {
        for (text, claim, context, missed) in [
            ("住宿满三晚赠送早餐。", "住宿赠送早餐。", "", "满三晚"),
            ("持学生证的，门票半价。", "门票半价。", "", "持学生证"),
            ("持学生证的，门票半价。", "门票半价。", "我持学生证", ""),
            ("门票半价，停车免费。", "门票半价。", "", ""),
        ] {
            let sides = [text, claim].map(|side| Analysis::new(side).unwrap());
            let found = omission(&Alignment::new(&sides[0], &sides[1]), context);
            assert_eq!(
                found.map_or("", |found| &sides[0].folded()[found.extent]),
                missed,
                "{text}"
            );
        }
    }
}
