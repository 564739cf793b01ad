//! What is never mere rewording, whatever the classifier thinks: a changed value, party, negation or modal.

use crate::align::{Alignment, MATCH};
use crate::analysis::{Analysis, Class, Stance};
use crate::conflict::Assessment;
use crate::value::{Comparison, Value};

pub(super) fn differs(old: &str, new: &str) -> bool {
    let (Ok(old), Ok(new)) = (Analysis::new(old), Analysis::new(new)) else {
        return true;
    };
    let (forward, backward) = (Assessment::new(&old, &new), Assessment::new(&new, &old));
    // In a light edit every difference was made on purpose; in a free paraphrase, words shift about.
    let edited = |alignment: &Alignment| {
        alignment
            .coverage
            .iter()
            .filter(|&&said| said < 1.0)
            .count()
    };
    let is_light = edited(&forward.alignment).max(edited(&backward.alignment)) <= 2;
    [&forward, &backward].into_iter().any(|assessment| {
        let alignment = &assessment.alignment;
        has_new_value(assessment, is_light)
            || (is_light && (has_other_party(alignment) || has_other_force(alignment)))
            || has_other_duty(alignment)
    })
}

/// Whether two headings name different parties, so that what moved between them is now said of someone else.
pub(super) fn names_other_party(old: &str, new: &str) -> bool {
    Analysis::new(old)
        .ok()
        .zip(Analysis::new(new).ok())
        .is_some_and(|(old, new)| {
            let alignment = Alignment::new(&old, &new);
            (0..new.terms.len())
                .any(|h| new.word(h).ends_with(['方', '人', '告']) && is_opposed(&alignment, h))
        })
}

/// Whether two headings are part of what is said under them: 乙方可以： and 乙方不得：, or 标准版 and 专业版.
pub(super) fn are_alternatives(old: &str, new: &str) -> bool {
    let [a, b] = [old, new].map(|heading| {
        heading
            .chars()
            .filter(|&c| c.is_alphabetic() && !"一二三四五六七八九十".contains(c))
            .collect::<Vec<_>>()
    });
    let are_alike = a.last() == b.last()
        || a.windows(2)
            .any(|pair| b.windows(2).any(|other| pair == other));
    a != b
        && (are_alike
            || [old, new]
                .iter()
                .any(|heading| heading.ends_with([':', '：'])))
}

fn is_opposed(alignment: &Alignment, h: usize) -> bool {
    let opposed = |t: usize| alignment.link(h, t).is_opposed();
    alignment.coverage[h] < MATCH && (0..alignment.text.terms.len()).any(opposed)
}

fn has_new_value(assessment: &Assessment, is_light: bool) -> bool {
    let alignment = &assessment.alignment;
    alignment.hypothesis.values().any(|(h, value)| {
        let derived = assessment.is_confirmed(h);
        let compared = assessment.values.iter().find(|value| value.pair.h == h);
        let pair = compared.map(|value| value.pair);
        let sharp = compared.is_some_and(|value| {
            value.sureness > 0.9 && value.pair.comparison == Comparison::Incompatible
        });
        let unequal = pair.is_none_or(|pair| pair.comparison != Comparison::Equal)
            && !alignment
                .text
                .folded()
                .contains(alignment.hypothesis.word(h));
        !derived
            && (sharp
                || (is_light
                    && unequal
                    && (pair.is_some()
                        || matches!(value, Value::Identifier(_))
                        || alignment
                            .hypothesis
                            .word(h)
                            .contains(|c: char| c.is_ascii_digit()))))
    })
}

fn has_other_party(alignment: &Alignment) -> bool {
    let hypothesis = alignment.hypothesis;
    let named = |analysis: &Analysis, term: usize| {
        analysis.terms[term].class == Class::Name && analysis.word(term).len() > 3
    };
    let dropped_name = (0..alignment.text.terms.len())
        .any(|t| named(alignment.text, t) && alignment.used[t] < MATCH);
    let new_party = (0..hypothesis.terms.len()).any(|h| {
        hypothesis.terms[h].is_nominal()
            && (is_opposed(alignment, h)
                || (dropped_name && named(hypothesis, h) && alignment.coverage[h] < MATCH))
    });
    // 甲方 for 乙方 where the sentence names both.
    let parties = |analysis: &Analysis| {
        analysis
            .folded()
            .match_indices(['甲', '乙', '丙'])
            .map(|found| found.1.to_owned())
            .collect::<Vec<_>>()
    };
    new_party
        || (hypothesis.folded().len() == alignment.text.folded().len()
            && parties(hypothesis) != parties(alignment.text))
}

fn has_other_force(alignment: &Alignment) -> bool {
    let count = |analysis: &Analysis| {
        analysis
            .terms
            .windows(2)
            .filter(|pair| pair[1].negation.is_some() && pair[0].negation != pair[1].negation)
            .count()
            + usize::from(
                analysis
                    .terms
                    .first()
                    .is_some_and(|term| term.negation.is_some()),
            )
    };
    let all_kept = alignment
        .coverage
        .iter()
        .chain(&alignment.used)
        .all(|&said| said >= MATCH);
    let hedged = |analysis: &Analysis| {
        analysis
            .terms
            .iter()
            .any(|term| term.stance.is_unreal() || term.stance == Stance::Permitted)
    };
    all_kept
        && (count(alignment.text) % 2 != count(alignment.hypothesis) % 2
            || hedged(alignment.text) != hedged(alignment.hypothesis))
}

/// 应当 has become 可以.
fn has_other_duty(alignment: &Alignment) -> bool {
    let mut placed =
        alignment.targets.iter().enumerate().filter_map(|(h, t)| {
            Some((&alignment.hypothesis.terms[h], &alignment.text.terms[(*t)?]))
        });
    let has = |analysis: &Analysis, stance| {
        analysis
            .terms
            .iter()
            .filter(|term| term.stance == stance)
            .count()
    };
    let fewer_duties =
        has(alignment.hypothesis, Stance::Obliged) < has(alignment.text, Stance::Obliged);
    fewer_duties
        && placed.any(|(new, old)| {
            new.class == Class::Verb
                && old.stance == Stance::Obliged
                && new.stance == Stance::Permitted
                && !new.under_negation
        })
}
