//! What the sources say instead of a claim's faulty words, and how its figures work out.

use super::Explainer;
use crate::conflict::arithmetic::{Equation, Figure};
use crate::document::check::Verdict;
use crate::document::check::account::Standing;
use crate::document::check::binding::Binding;
use crate::document::check::reading::Reading;
use crate::finding::{Effect, Finding, Rule};
use crate::language::Phrase;
use crate::span::Span;
use crate::value::Comparison;

/// An omission explains an unsupported claim if no more than this share of its words are new.
const FEW_NEW_WORDS: f32 = 0.25;

fn is_marked(span: &Span, faults: &[Span]) -> bool {
    faults.iter().any(|fault| fault.overlaps(span))
}

impl Explainer<'_> {
    /// What the rules and the reader found of a claim with `verdict` and `faults`, and how its figures work out.
    pub fn findings(&self, verdict: Verdict, faults: &[Span]) -> Vec<Finding> {
        let mut findings = self.miscalculations();
        findings.extend(self.opposed_lead());
        if verdict != Verdict::Supported {
            let wanted = if verdict == Verdict::Contradicted {
                Effect::Contradicts
            } else {
                Effect::Blocks
            };
            let bears = |finding: &&Finding| {
                self.inquiry.reading.is_none() || is_marked(&finding.hypothesis, faults)
            };
            let found = self
                .inquiry
                .pairing
                .outcome
                .findings
                .iter()
                .filter(|finding| finding.effect == wanted)
                .filter(bears);
            // A finding in words that the question supplied has no place in the answer but the sentence itself.
            let placed = |finding: &Finding| Finding {
                hypothesis: Some(finding.hypothesis.clone())
                    .filter(|span| self.is_inside(span))
                    .unwrap_or_else(|| self.whole()),
                ..finding.clone()
            };
            findings.extend(found.map(placed));
            // 下降3.8% against 上升3.8% is explained by its verb, though the text has another figure that rises.
            if findings.iter().any(|finding| finding.rule == Rule::Antonym) {
                findings.retain(|finding| finding.rule != Rule::Binding);
            }
        }
        match verdict {
            Verdict::Contradicted if findings.is_empty() => findings.extend(
                self.instead(faults)
                    .or_else(|| self.dropped_condition(faults)),
            ),
            Verdict::Unsupported => findings.extend(self.dropped_condition(faults)),
            _ => {}
        }
        findings.extend(
            self.workings()
                .filter(|working| !is_marked(&working.hypothesis, faults)),
        );
        findings
    }

    fn in_source(&self, source: usize, finding: Finding) -> Finding {
        Finding {
            source: Some(self.sources.given[source].id.clone()),
            ..finding
        }
    }

    /// What the source has in place of the words at fault.
    fn instead(&self, faults: &[Span]) -> Option<Finding> {
        let is_at_fault = |finding: &Finding| {
            self.is_inside(&finding.hypothesis) && is_marked(&finding.hypothesis, faults)
        };
        let aligned = self
            .inquiry
            .pairing
            .outcome
            .instead
            .clone()
            .filter(is_at_fault);
        aligned
            .or_else(|| self.rival_instead(faults))
            .or_else(|| self.pointed_instead(self.inquiry.reading.as_ref()?))
    }

    /// The figure that the source has among the words of a figure at fault.
    fn rival_instead(&self, faults: &[Span]) -> Option<Finding> {
        let mut figures = self.sentence().figures.iter().zip(&self.inquiry.bindings);
        figures.find_map(|(figure, binding)| {
            let (window, rival) = binding.filter(Binding::is_displaced)?.rival;
            let (source, theirs) = self.sources.span(window, rival)?;
            let ours = self.span(figure.extent)?;
            let is_at_fault = is_marked(&ours, faults);
            is_at_fault
                .then(|| self.in_source(source, Finding::instead([theirs, ours], self.language)))
        })
    }

    fn pointed_instead(&self, reading: &Reading) -> Option<Finding> {
        let run = *self.faulty_runs(reading).first()?;
        let (window, pointed) = run
            .iter()
            .max_by(|a, b| a.contradicted.total_cmp(&b.contradicted))?
            .counterpart?;
        let (read, ours) = (self.sources.window(window), self.run_span(run)?);
        let in_claim =
            |figure: &&Figure| run.iter().any(|word| word.extent.overlaps(figure.extent));
        let claimed = self.sentence().figures.iter().find(in_claim);
        let is_rival = |figure: &&Figure| {
            claimed.is_some_and(|claimed| figure.compare(claimed) == Comparison::Incompatible)
        };
        if let Some(rival) = read
            .figures
            .iter()
            .find(|figure| figure.extent.overlaps(pointed))
            .filter(is_rival)
        {
            let (source, theirs) = self.sources.span(window, rival.extent)?;
            return Some(self.in_source(source, Finding::instead([theirs, ours], self.language)));
        }
        // The reader points to the right passage more surely than to the right word.
        let passage = self.sources.passage_at(window, pointed)?;
        let theirs = self.sources.index.span(passage);
        let phrase = Phrase::new(
            format!("“{}” does not agree with “{}”", ours.text, theirs.text),
            format!("“{}”与原文“{}”不符。", ours.text, theirs.text),
        );
        let finding = Finding::plain(
            Rule::Word,
            Effect::Contradicts,
            [theirs, ours],
            phrase,
            self.language,
        );
        Some(self.in_source(self.sources.index.passages[passage].source, finding))
    }

    fn dropped_condition(&self, faults: &[Span]) -> Option<Finding> {
        let missing = self.inquiry.pairing.missing.as_ref()?;
        let new: usize = self
            .unmatched()
            .iter()
            .map(|span| span.end - span.start)
            .sum();
        let words = &missing.span.text;
        let phrase = Phrase::new(
            format!("The source limits this by “{words}”, which is left out."),
            format!("原文有“{words}”的限定，回答没有提。"),
        );
        let finding = Finding::plain(
            Rule::Condition,
            Effect::Blocks,
            [missing.span.clone(), faults.first()?.clone()],
            phrase,
            self.language,
        );
        (new as f32 <= FEW_NEW_WORDS * self.sentence().len() as f32)
            .then(|| self.in_source(missing.source, finding))
    }

    fn opposed_lead(&self) -> Option<Finding> {
        let (index, lead) = (&self.sources.index, self.inquiry.opposed_lead?);
        let (theirs, ours) = (index.span(lead), self.sentence().leads.last()?);
        let words = index.passages[lead].body.text.trim_end_matches(['：', ':']);
        let phrase = Phrase::new(
            format!("The source lists this under “{words}”, not “{ours}”."),
            format!("原文把它列在“{words}”之下，而非“{ours}”。"),
        );
        let finding = Finding::plain(
            Rule::Negation,
            Effect::Contradicts,
            [theirs, self.whole()],
            phrase,
            self.language,
        );
        Some(self.in_source(index.passages[lead].source, finding))
    }

    /// Equations that do not hold. Both of their sides stand in the answer.
    fn miscalculations(&self) -> Vec<Finding> {
        let wrong = self.inquiry.account.miscalculated();
        let finding = |equation: &Equation| {
            let (left, right, result) = (
                self.span(equation.left)?,
                self.span(equation.right)?,
                &equation.result,
            );
            let phrase = Phrase::new(
                format!(
                    "“{}” works out at {result}, not “{}”.",
                    left.text, right.text
                ),
                format!("“{}”算得{result}，而非“{}”。", left.text, right.text),
            );
            Some(Finding {
                text_normal: format!("={result}"),
                ..Finding::plain(
                    Rule::Arithmetic,
                    Effect::Contradicts,
                    [left, right],
                    phrase,
                    self.language,
                )
            })
        };
        wrong.filter_map(finding).collect()
    }

    pub(super) fn workings(&self) -> impl Iterator<Item = Finding> {
        let figures = self
            .sentence()
            .figures
            .iter()
            .zip(&self.inquiry.account.standings);
        figures.filter_map(|(figure, standing)| {
            let Standing::Derived(derivation) = standing else {
                return None;
            };
            let (ours, expression) = (self.span(figure.extent)?, &derivation.expression);
            let operand = derivation
                .operand
                .and_then(|(window, extent)| self.sources.span(window, extent));
            let phrase = Phrase::new(
                format!("“{}” works out as {expression}.", ours.text),
                format!("“{}”由{expression}算得。", ours.text),
            );
            let theirs = operand
                .as_ref()
                .map_or_else(|| ours.clone(), |(_, span)| span.clone());
            Some(Finding {
                text_normal: expression.clone(),
                source: operand.map(|(source, _)| self.sources.given[source].id.clone()),
                ..Finding::plain(
                    Rule::Arithmetic,
                    Effect::Confirms,
                    [theirs, ours],
                    phrase,
                    self.language,
                )
            })
        })
    }
}
