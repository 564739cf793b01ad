//! Shows why a claim has its verdict: the passages that decide it, the words at fault and the findings.

use super::account::Standing;
use super::binding::Binding;
use super::inquiry::Inquiry;
use super::reading::{Reading, Word};
use super::sentence::{Reply, Sentence};
use super::sources::Sources;
use super::{Evidence, Verdict};
use crate::conflict::arithmetic::{Equation, Figure};
use crate::finding::{Effect, Finding, Rule};
use crate::language::{Language, Phrase};
use crate::passage::Role;
use crate::span::{Extent, Span};
use crate::text::segment;
use crate::value::Comparison;

/// A word is at fault if the reader thinks so at least this share as much as of the worst.
const AT_FAULT: f32 = 0.6;
/// A passage is evidence if this share of the claim's words point to it.
const POINTED_TO: f32 = 0.12;
/// What a word at fault counts for in that, against a sound one.
const FAULTY_WORD: f32 = 8.0;
const MOST_EVIDENCE: usize = 4;
/// An omission explains an unsupported claim if no more than this share of its words are new.
const FEW_NEW_WORDS: f32 = 0.25;

pub(super) struct Explainer<'a> {
    pub reply: &'a Reply,
    pub sources: &'a Sources<'a>,
    pub inquiry: &'a Inquiry,
    pub language: Language,
}

/// The extent of the whole words and figures of `text` that `extent` touches.
fn whole_words(text: &str, figures: &[Figure], extent: Extent) -> Extent {
    let words = segment(text, Extent::new(0, text.len()))
        .into_iter()
        .map(|word| word.extent);
    let touched = words
        .chain(figures.iter().map(|figure| figure.extent))
        .filter(|word| word.overlaps(extent));
    touched.fold(extent, Extent::join)
}

/// The passages that the words of a claim point to, the most pointed to first.
pub(super) fn pointed_to(reading: &Reading, sources: &Sources, verdict: Verdict) -> Vec<usize> {
    let mut votes: Vec<(usize, f32)> = Vec::new();
    for word in &reading.words {
        let Some(passage) = word
            .counterpart
            .and_then(|(window, extent)| sources.passage_at(window, extent))
        else {
            continue;
        };
        let weight = word.supported
            + if verdict == Verdict::Contradicted {
                FAULTY_WORD * word.contradicted
            } else {
                0.1 * word.fault()
            };
        match votes.iter_mut().find(|(known, _)| *known == passage) {
            Some((_, votes)) => *votes += weight,
            None => votes.push((passage, weight)),
        }
    }
    let all: f32 = votes.iter().map(|(_, votes)| votes).sum();
    votes.sort_by(|a, b| b.1.total_cmp(&a.1));
    votes
        .into_iter()
        .filter(|(_, votes)| *votes >= POINTED_TO * all)
        .map(|(passage, _)| passage)
        .collect()
}

impl Explainer<'_> {
    fn sentence(&self) -> &Sentence {
        &self.reply.sentences[self.inquiry.sentence]
    }

    fn whole(&self) -> Span {
        self.reply.document.span(self.sentence().extent)
    }

    fn is_inside(&self, span: &Span) -> bool {
        let whole = self.whole();
        whole.start <= span.start && span.start < span.end && span.end <= whole.end
    }

    /// Where `extent` of the sentence's words stands in the answer, unless it is a column's name or the like.
    fn span(&self, extent: Extent) -> Option<Span> {
        let sentence = self.sentence();
        let text = sentence.body.as_str();
        let is_own = |&at: &Extent| {
            sentence
                .body
                .locate(at)
                .is_some_and(|(_, origin)| sentence.extent.contains(origin))
        };
        let characters = text[extent]
            .char_indices()
            .map(|(at, c)| Extent::new(extent.start + at, extent.start + at + c.len_utf8()));
        let origins = characters
            .filter(is_own)
            .filter_map(|at| sentence.body.locate(at));
        Some(
            self.reply
                .document
                .span(origins.map(|(_, origin)| origin).reduce(Extent::join)?),
        )
    }

    pub fn unmatched(&self) -> Vec<Span> {
        self.inquiry
            .pairing
            .outcome
            .unmatched
            .iter()
            .filter(|span| self.is_inside(span))
            .cloned()
            .collect()
    }

    /// The passages that decide the claim, the most telling first. For an unsupported one, the nearest.
    pub fn evidence(&self, verdict: Verdict, findings: &[Finding]) -> Vec<Evidence> {
        let index = &self.sources.index;
        let pointed = self
            .inquiry
            .reading
            .as_ref()
            .map(|reading| pointed_to(reading, self.sources, verdict));
        let mut passages = pointed
            .filter(|passages| !passages.is_empty())
            .unwrap_or_else(|| self.inquiry.selection.passages.clone());
        // A row's columns are named in the header, which alone says nothing.
        passages.sort_by_key(|&passage| index.passages[passage].role == Role::Header);
        let is_quoted = |passage: usize, finding: &Finding| {
            finding.source.as_ref() == Some(&self.sources.given[index.passages[passage].source].id)
                && index.span(passage).overlaps(&finding.text)
        };
        if let Some(finding) = findings
            .iter()
            .find(|finding| finding.effect != Effect::Confirms)
        {
            let read = self
                .inquiry
                .selection
                .windows
                .iter()
                .flat_map(|&window| self.sources.passages_of(window));
            let quoted = passages
                .iter()
                .copied()
                .chain(read)
                .find(|&passage| is_quoted(passage, finding));
            passages.retain(|&passage| Some(passage) != quoted);
            passages.splice(..0, quoted);
        }
        passages.truncate(if verdict == Verdict::Unsupported {
            1
        } else {
            MOST_EVIDENCE
        });
        let mut evidence: Vec<Evidence> = Vec::new();
        for passage in passages {
            let (source_index, span) = (index.passages[passage].source, index.span(passage));
            if !evidence
                .iter()
                .any(|known| known.source_index == source_index && known.span == span)
            {
                evidence.push(Evidence {
                    span,
                    source: self.sources.given[source_index].id.clone(),
                    verdict,
                    source_index,
                });
            }
        }
        evidence
    }

    /// The runs of words that the reader holds to be at fault, the worst first.
    fn faulty_runs<'r>(&self, reading: &'r Reading) -> Vec<&'r [Word]> {
        let worst = |words: &[Word]| words.iter().map(Word::fault).fold(0.0, f32::max);
        let least = AT_FAULT * worst(&reading.words);
        let mut runs: Vec<&[Word]> = reading
            .words
            .split(|word| word.fault() < least)
            .filter(|run| !run.is_empty())
            .collect();
        runs.sort_by(|a, b| worst(b).total_cmp(&worst(a)));
        runs
    }

    fn run_span(&self, run: &[Word]) -> Option<Span> {
        let sentence = self.sentence();
        let extent = run.iter().map(|word| word.extent).reduce(Extent::join)?;
        self.span(whole_words(
            sentence.body.as_str(),
            &sentence.figures,
            extent,
        ))
        .filter(|span| span.text.contains(char::is_alphanumeric))
    }

    /// The words at fault in a claim that is not supported, in order.
    pub fn faults(&self) -> Vec<Span> {
        if self.inquiry.opposed_lead.is_some() {
            return vec![self.whole()];
        }
        let (sentence, outcome) = (self.sentence(), &self.inquiry.pairing.outcome);
        let miscalculated = self
            .inquiry
            .account
            .equations
            .iter()
            .filter(|equation| !equation.holds);
        let unfounded = sentence
            .figures
            .iter()
            .zip(&self.inquiry.account.standings)
            .filter(|(_, standing)| matches!(standing, Standing::Unfounded | Standing::Plausible));
        let candidates: [Vec<Span>; 5] = [
            miscalculated
                .filter_map(|equation| self.span(equation.right))
                .collect(),
            self.inquiry
                .reading
                .iter()
                .flat_map(|reading| self.faulty_runs(reading))
                .filter_map(|run| self.run_span(run))
                .collect(),
            outcome
                .findings
                .iter()
                .filter(|finding| finding.effect == Effect::Contradicts)
                .map(|finding| finding.hypothesis.clone())
                .collect(),
            unfounded
                .filter_map(|(figure, _)| self.span(figure.extent))
                .collect(),
            outcome.suspects.clone(),
        ];
        let inside = candidates.into_iter().map(|spans| {
            spans
                .into_iter()
                .filter(|span| self.is_inside(span))
                .collect::<Vec<_>>()
        });
        let spans = inside
            .into_iter()
            .find(|spans| !spans.is_empty())
            .unwrap_or_else(|| vec![self.whole()]);
        Span::merged(spans)
    }

    /// Whether each of the words that would be at fault is a figure that has a working.
    pub fn blames_only_workings(&self) -> bool {
        let derived: Vec<Span> = self.workings().map(|working| working.hypothesis).collect();
        let is_derived = |fault: &Span| {
            derived
                .iter()
                .any(|figure| figure.start <= fault.start && fault.end <= figure.end)
        };
        !derived.is_empty() && self.faults().iter().all(is_derived)
    }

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
                self.inquiry.reading.is_none()
                    || faults
                        .iter()
                        .any(|fault| fault.overlaps(&finding.hypothesis))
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
        findings.extend(self.workings().filter(|working| {
            !faults
                .iter()
                .any(|fault| fault.overlaps(&working.hypothesis))
        }));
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
            self.is_inside(&finding.hypothesis)
                && faults
                    .iter()
                    .any(|fault| fault.overlaps(&finding.hypothesis))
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
            let is_at_fault = faults.iter().any(|fault| fault.overlaps(&ours));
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
        let wrong = self
            .inquiry
            .account
            .equations
            .iter()
            .filter(|equation| !equation.holds);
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

    fn workings(&self) -> impl Iterator<Item = Finding> {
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
