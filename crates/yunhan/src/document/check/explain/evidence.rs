//! The passages that decide a claim.

use super::Explainer;
use crate::document::check::reading::Reading;
use crate::document::check::sources::Sources;
use crate::document::check::{Evidence, Verdict};
use crate::finding::{Effect, Finding};
use crate::passage::Role;

/// A passage is evidence if this share of the claim's words point to it.
const POINTED_TO: f32 = 0.12;
/// What a word at fault counts for in that, against a sound one.
const FAULTY_WORD: f32 = 8.0;
const MOST_EVIDENCE: usize = 4;

/// The passages that the words of a claim point to, the most pointed to first.
pub fn pointed_to(reading: &Reading, sources: &Sources, verdict: Verdict) -> Vec<usize> {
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
        let is_header = |passage: &usize| index.passages[*passage].role == Role::Header;
        if !passages.iter().all(is_header) {
            passages.retain(|passage| !is_header(passage));
        }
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
}
