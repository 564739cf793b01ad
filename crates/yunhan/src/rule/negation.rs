//! The hypothesis denies what the text says. Run both ways, this covers a denial on either side.

use super::firing::{Objection, Quote, Sides};
use crate::align::{Alignment, SURE_MATCH};
use crate::analysis::{Analysis, Class, Stance};
use crate::conflict::PLAIN;
use crate::language::Language;
use crate::lexicon::{HasAny, words};
use crate::span::Extent;

const SURENESS: f32 = 0.8;
/// To be denied, a word must be the text's own, a synonym or a short form, and no mere likeness.
const SAME_WORD: f32 = 0.75;

pub(super) fn objections(alignment: &Alignment) -> Vec<Objection> {
    let denials = (0..alignment.hypothesis.terms.len()).filter_map(|h| Denial::at(alignment, h));
    let sound =
        denials.filter(|denial| denial.is_plain() && !denial.is_in_text() && denial.is_affirmed());
    let objection = |Denial { t, h, negator, .. }| {
        let ours = negator.join(alignment.hypothesis.terms[h].extent);
        let (theirs, denial) = (alignment.text.folded(), alignment.hypothesis.folded());
        let bare = |text: &str| text.replace(['了', '。'], "");
        let is_only_difference =
            bare(theirs) == bare(&[&denial[..negator.start], &denial[negator.end..]].concat());
        Objection::contradiction(
            Sides::phrases(alignment, alignment.text.terms[t].extent, ours),
            if is_only_difference { PLAIN } else { SURENESS },
            wording,
        )
    };
    sound.map(objection).collect()
}

/// A negation in the hypothesis.
struct Denial<'a> {
    alignment: &'a Alignment<'a>,
    negator: Extent,
    /// The terms under it.
    denied: Vec<usize>,
    /// The first of those that is a content word.
    h: usize,
    /// The text's match for that.
    t: usize,
}

impl<'a> Denial<'a> {
    fn at(alignment: &'a Alignment, h: usize) -> Option<Self> {
        let terms = &alignment.hypothesis.terms;
        let (negator, t) = (terms[h].negation?, alignment.targets[h]?);
        let clause = alignment.hypothesis.clause_of(h).terms.clone();
        let denied: Vec<usize> = clause
            .filter(|&other| terms[other].negation == Some(negator))
            .collect();
        let is_first = denied.iter().find(|&&other| terms[other].is_content()) == Some(&h);
        is_first.then_some(Self {
            alignment,
            negator,
            denied,
            h,
            t,
        })
    }

    /// Whether the hypothesis simply denies that something is so.
    fn is_plain(&self) -> bool {
        let Self { h, negator, .. } = *self;
        let hypothesis = self.alignment.hypothesis;
        let (terms, clause, folded) = (
            &hypothesis.terms,
            hypothesis.clause_of(h),
            hypothesis.folded(),
        );
        let is_predicate =
            matches!(terms[h].class, Class::Verb | Class::Adjective) || hypothesis.is_predicate(h);
        // A comparison with 没有 does not deny the word after it.
        let is_copular = folded[negator].ends_with_any(words!("ends a negated copula"))
            && !folded[clause.extent].contains(['比', '么']);
        let is_doubled = (h + 1..clause.terms.end)
            .any(|other| terms[other].under_negation && terms[other].negation != Some(negator));
        let says_both = (0..terms.len()).any(|other| {
            terms[other].negation.is_none() && hypothesis.word(other) == hypothesis.word(h)
        });
        let has_subject = clause
            .frame()
            .any(|other| other != h && terms[other].class != Class::Light);
        (is_predicate || is_copular)
            && has_subject
            && !is_doubled
            && !says_both
            && !is_partial(hypothesis, h)
    }

    /// Whether the text denies it too, or the two speak of different times or conditions.
    fn is_in_text(&self) -> bool {
        let Alignment {
            text,
            hypothesis,
            used,
            ..
        } = self.alignment;
        let is_echo = text
            .folded()
            .contains(&hypothesis.folded()[self.negator.join(hypothesis.terms[self.h].extent)]);
        // 免收 already denies what 不收 does.
        let mut theirs = text.clause_of(self.t).terms.clone();
        let is_implied = theirs
            .any(|t| used[t] < SURE_MATCH && text.word(t).has_any(words!("implies a denial")));
        let on_one_side =
            |word: &&str| text.folded().contains(word) != hypothesis.folded().contains(word);
        is_echo
            || is_implied
            || words!("another time or a condition")
                .iter()
                .any(on_one_side)
    }

    /// Whether the text says all that is denied, of the same subject, and never with a negation.
    fn is_affirmed(&self) -> bool {
        let Self {
            alignment, h, t, ..
        } = *self;
        let (text, hypothesis) = (alignment.text, alignment.hypothesis);
        let (terms, clause, last) = (
            &hypothesis.terms,
            hypothesis.clause_of(h),
            self.denied[self.denied.len() - 1],
        );
        // A negated relative clause is about the noun that follows it, whatever else is said of that.
        let is_relative = hypothesis
            .after(last)
            .trim_start_matches(['过', '了'])
            .starts_with('的')
            && last + 1 < clause.terms.end;
        let about = if is_relative { h..=last + 1 } else { 0..=last };
        let is_said = |other: usize| match terms[other].class {
            Class::Light => true,
            Class::Adverb if other < h => true,
            _ => alignment.best_among(other, text.clause_of(t).frame()) >= SAME_WORD,
        };
        let is_never_negated = |&other: &usize| {
            !terms[other].is_content()
                || alignment
                    .matches(other)
                    .all(|t| text.terms[t].negation.is_none())
        };
        clause
            .frame()
            .filter(|other| about.contains(other))
            .all(is_said)
            && self.denied.iter().all(is_never_negated)
            && is_alike(alignment, t, h)
    }
}

/// Whether the two are both facts, or both permissions, duties or plans.
pub(super) fn is_alike(alignment: &Alignment, t: usize, h: usize) -> bool {
    let (theirs, ours) = (&alignment.text.terms[t], &alignment.hypothesis.terms[h]);
    let is_modal = |negator: Extent| {
        alignment.hypothesis.folded()[negator].has_any(words!("modal in a negator"))
    };
    match (theirs.stance, ours.stance) {
        (Stance::Planned, Stance::Planned) => true,
        (Stance::Future | Stance::Permitted | Stance::Obliged, Stance::Asserted) => {
            ours.negation.is_some_and(is_modal)
        }
        (a, b) => a == b && !a.is_unreal(),
    }
}

/// Whether the clause speaks of only some things.
pub(super) fn is_partial(analysis: &Analysis, term: usize) -> bool {
    analysis.clause_of(term).frame().any(|other| {
        analysis.terms[other].class == Class::Quantifier
            && !words!("universal").contains(&analysis.word(other))
    })
}

fn wording(a: Quote, b: Quote, language: Language) -> String {
    language.pick(
        format!("One denies what the other says: {a} against {b}."),
        format!("一方肯定，一方否定：{a}与{b}。"),
    )
}

#[cfg(test)]
mod tests {
    use crate::finding::Rule;
    use crate::rule::assert_says;

    #[test]
    fn a_plain_denial_of_what_the_text_says_contradicts() {
        assert_says(
            Rule::Negation,
            &[
                ("村民支持搬迁。", "村民不支持搬迁。", "支持 ≠ 不支持"),
                ("游客可以拍照。", "游客不得拍照。", "拍照 ≠ 不得拍照"),
                ("村民支持搬迁。", "商户不支持搬迁。", ""),
                ("村民不支持搬迁。", "村民没有支持搬迁。", ""),
                ("部分村民支持搬迁。", "部分村民不支持搬迁。", ""),
                ("村民支持搬迁。", "村民以前不支持搬迁。", ""),
                ("村民打算搬迁。", "村民没有搬迁。", ""),
            ],
        );
    }
}
