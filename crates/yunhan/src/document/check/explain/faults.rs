//! The words at fault in a claim.

use super::Explainer;
use crate::conflict::arithmetic::Figure;
use crate::document::check::account::Standing;
use crate::document::check::reading::{Reading, Word};
use crate::finding::Effect;
use crate::span::{Extent, Span};
use crate::text::segment;

/// A word is at fault if the reader thinks so at least this share as much as of the worst.
const AT_FAULT: f32 = 0.6;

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

impl Explainer<'_> {
    /// The runs of words that the reader holds to be at fault, the worst first.
    pub(super) fn faulty_runs<'r>(&self, reading: &'r Reading) -> Vec<&'r [Word]> {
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

    pub(super) fn run_span(&self, run: &[Word]) -> Option<Span> {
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
        let miscalculated = self.inquiry.account.miscalculated();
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
}
