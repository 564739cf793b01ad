//! The words of a hypothesis that are at fault, and what the text has in their place.

use crate::align::{Alignment, MATCH};
use crate::conflict::Assessment;
use crate::finding::{Direction, Effect, Finding, Rule};
use crate::language::{Language, Phrase};
use crate::span::{Extent, Span};
use crate::value::Comparison;

/// Runs of the hypothesis's terms that `is_wanted`.
fn runs(alignment: &Alignment, is_wanted: impl Fn(usize) -> bool) -> Vec<Extent> {
    let mut runs: Vec<Extent> = Vec::new();
    for (h, term) in alignment.hypothesis.terms.iter().enumerate() {
        match runs.last_mut() {
            _ if !is_wanted(h) => {}
            Some(run) if run.end == term.extent.start => run.end = term.extent.end,
            _ => runs.push(term.extent),
        }
    }
    runs
}

fn spans(alignment: &Alignment, runs: Vec<Extent>) -> Vec<Span> {
    runs.into_iter()
        .map(|run| alignment.hypothesis.text().span(run))
        .collect()
}

fn is_unmatched(assessment: &Assessment, h: usize) -> bool {
    assessment.alignment.coverage[h] < MATCH && !assessment.is_confirmed(h)
}

/// Runs of the hypothesis's content words that have no match.
pub(super) fn unmatched(assessment: &Assessment) -> Vec<Span> {
    let alignment = &assessment.alignment;
    let is_wanted =
        |h: usize| alignment.hypothesis.terms[h].is_content() && is_unmatched(assessment, h);
    spans(alignment, runs(alignment, is_wanted))
}

/// Whether the text has the term only outside the clause that says most of its own.
fn has_strayed(alignment: &Alignment, h: usize) -> bool {
    let home = alignment
        .text
        .clauses
        .get(alignment.homes[alignment.hypothesis.terms[h].clause]);
    home.is_some_and(|home| alignment.best_among(h, home.frame()) < MATCH)
}

/// What is likeliest at fault where no rule says: new words, then words from elsewhere, and at last all of it.
pub(super) fn suspects(assessment: &Assessment) -> Vec<Span> {
    let alignment = &assessment.alignment;
    let terms = &alignment.hypothesis.terms;
    let is_denied = |h: usize| {
        alignment.targets[h].is_some_and(|t| {
            alignment.text.terms[t].negation.is_some() != terms[h].negation.is_some()
        })
    };
    let tests: [&dyn Fn(usize) -> bool; 3] = [
        &|h| terms[h].is_content() && is_unmatched(assessment, h),
        &|h| terms[h].is_content() && (has_strayed(alignment, h) || is_denied(h)),
        &|h| is_unmatched(assessment, h),
    ];
    let found = tests
        .iter()
        .map(|test| runs(alignment, test))
        .find(|runs| !runs.is_empty());
    let whole = || {
        terms
            .iter()
            .map(|term| term.extent)
            .reduce(Extent::join)
            .unwrap_or(Extent::new(0, alignment.hypothesis.folded().len()))
    };
    spans(alignment, found.unwrap_or_else(|| vec![whole()]))
}

/// The text's words and the hypothesis's that most plainly stand in one place and differ.
pub(super) fn substitution(assessment: &Assessment) -> Option<[Span; 2]> {
    let alignment = &assessment.alignment;
    let (text, hypothesis) = (alignment.text, alignment.hypothesis);
    let is_open = |&h: &usize| {
        hypothesis.terms[h].is_content()
            && (is_unmatched(assessment, h) || has_strayed(alignment, h))
    };
    let open = || (0..hypothesis.terms.len()).filter(is_open);
    let differing = assessment.stated().filter(|value| {
        value.pair.comparison == Comparison::Incompatible && is_open(&value.pair.h)
    });
    let value = differing
        .max_by(|a, b| a.sureness.total_cmp(&b.sureness))
        .map(|value| (value.pair.t, value.pair.h));
    let opposed = || {
        open().find_map(|h| {
            Some((
                (0..text.terms.len()).find(|&t| alignment.link(h, t).is_opposed())?,
                h,
            ))
        })
    };
    let between = |h: usize| match alignment.replaced(h) {
        [Some(first), Some(last)]
            if first <= last && text.terms[first].clause == text.terms[last].clause =>
        {
            Some((first, last, h))
        }
        _ => None,
    };
    let beside = |h: usize| {
        alignment
            .replaced(h)
            .into_iter()
            .flatten()
            .next()
            .map(|t| (t, t, h))
    };
    // The text's words that the hypothesis leaves out, in the clause that says most of it.
    let left_out = |h: usize| {
        let home = text
            .clauses
            .get(alignment.homes[hypothesis.terms[h].clause])?;
        let unused = home
            .terms
            .clone()
            .filter(|&t| text.terms[t].is_content() && alignment.used[t] < MATCH);
        unused
            .max_by(|&a, &b| {
                alignment
                    .link(h, a)
                    .strength
                    .total_cmp(&alignment.link(h, b).strength)
            })
            .map(|t| (t, t, h))
    };
    let (first, last, h) = value
        .or_else(opposed)
        .map(|(t, h)| (t, t, h))
        .or_else(|| open().find_map(between))
        .or_else(|| open().find_map(beside))
        .or_else(|| open().find_map(left_out))?;
    let ours = runs(alignment, |other| is_open(&other))
        .into_iter()
        .find(|run| run.contains(hypothesis.terms[h].extent));
    let ours = ours
        .filter(|_| hypothesis.value(h).is_none())
        .unwrap_or(hypothesis.terms[h].extent);
    Some([
        text.text()
            .span(text.terms[first].extent.join(text.terms[last].extent)),
        hypothesis.text().span(ours),
    ])
}

/// The text's clause that says most of the hypothesis's first.
pub(super) fn nearest_clause(alignment: &Alignment) -> Option<Span> {
    let home = alignment.text.clauses.get(*alignment.homes.first()?)?;
    let words = home
        .terms
        .clone()
        .map(|t| alignment.text.terms[t].extent)
        .reduce(Extent::join)?;
    Some(alignment.text.text().span(words))
}

impl Finding {
    /// One that no rule of a pair makes, and whose words have no normal form but their own.
    pub(crate) fn plain(
        rule: Rule,
        effect: Effect,
        [text, hypothesis]: [Span; 2],
        phrase: Phrase,
        language: Language,
    ) -> Self {
        let normal = |span: &Span| crate::text::Text::new(&span.text).folded().to_owned();
        Self {
            rule,
            effect,
            direction: Direction::Forward,
            text_normal: normal(&text),
            hypothesis_normal: normal(&hypothesis),
            text,
            hypothesis,
            message: phrase.get(language).to_owned(),
            phrase,
            source: None,
        }
    }

    /// Says that the text has the first of `sides` in place of the second.
    pub(crate) fn instead(sides: [Span; 2], language: Language) -> Self {
        let [theirs, ours] = [&sides[0].text, &sides[1].text];
        let phrase = Phrase::new(
            format!("The text says “{theirs}”, not “{ours}”."),
            format!("原文是“{theirs}”，而非“{ours}”。"),
        );
        Self::plain(Rule::Word, Effect::Contradicts, sides, phrase, language)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::Analysis;

    #[test]
    fn a_replaced_word_is_paired_with_what_it_replaces() {
        for (text, hypothesis, expected) in [
            ("这本画册有180页。", "这本画册有810页。", "180页/810页"),
            ("她的舅舅是一名厨师。", "她的舅舅是一名司机。", "厨师/司机"),
            (
                "公司把仓库卖给了同行。",
                "公司把码头卖给了同行。",
                "仓库/码头",
            ),
            ("他养了猫。", "他养了猫。", ""),
        ] {
            let sides = [text, hypothesis].map(|side| Analysis::new(side).unwrap());
            let found = substitution(&Assessment::new(&sides[0], &sides[1]));
            assert_eq!(
                found.map_or(String::new(), |[a, b]| format!("{}/{}", a.text, b.text)),
                expected
            );
        }
    }
}
