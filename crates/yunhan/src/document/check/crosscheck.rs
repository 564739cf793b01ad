//! A claim that the reader is not sure of, judged as a pair with its nearest passages.
//!
//! The reader sees all of the evidence, but the evidence cannot look back at the claim. In a pair it can, which binds
//! a figure to its subject better. The two err in different places, and the classifier weighs them.
//!
//! A pair has little of a claim's context. So a longer answer to a question gains next to nothing from it, for twice
//! the time, and is left to the reader.

use super::Verdict;
use super::explain::pointed_to;
use super::hypothesis::hypotheses;
use super::inquiry::{Inquiry, Scope};
use super::pairing::of_part;
use super::sentence::Reply;
use super::sources::Sources;
use super::verdict::{WITHOUT_QUESTION, claims_at_stake};
use super::{Checker, Inquired};
use crate::error::Result;
use crate::judge::{Job, conjunction};
use crate::model::classifier::softmax;
use crate::passage::reply::Part;

/// The reader's probabilities of support at which the pair is worth its time.
const DOUBTFUL: std::ops::Range<f32> = 0.015..0.95;
/// In characters: how long the passages may grow by those that the reader points to.
const EVIDENCE: usize = 280;

impl Inquiry {
    fn is_doubtful(&self) -> bool {
        let mut probabilities = self.prior();
        softmax(&mut probabilities);
        self.is_claim() && self.foregone().is_none() && DOUBTFUL.contains(&probabilities[0])
    }

    /// Its passages, and then what the question gives and what has been worked out.
    fn premise(&self, reply: &Reply, sources: &Sources) -> String {
        let mut passages = self.selection.passages.clone();
        for passage in self
            .reading
            .iter()
            .flat_map(|reading| pointed_to(reading, sources, Verdict::Supported))
        {
            let more = [&passages[..], &[passage]].concat();
            if passages.is_empty()
                || (!passages.contains(&passage) && sources.index.compose(&more).len() <= EVIDENCE)
            {
                passages = more;
            }
        }
        let notes = self.account.notes(
            reply,
            &reply.sentences[self.sentence],
            sources,
            &self.selection,
        );
        [
            sources.index.compose(&passages).text,
            reply.question(),
            notes.join("，"),
        ]
        .join(" ")
    }
}

/// One part of the claim of a doubtful inquiry.
struct Doubt {
    inquiry: usize,
    premise: String,
    part: Part,
}

impl Checker<'_> {
    fn doubts(&self, reply: &Reply, sources: &Sources, inquiries: &[Inquiry]) -> Vec<Doubt> {
        if claims_at_stake(reply, inquiries) > WITHOUT_QUESTION {
            return Vec::new();
        }
        let mut chances: Vec<Vec<f32>> = vec![Vec::new(); reply.sentences.len()];
        for inquiry in inquiries
            .iter()
            .filter(|inquiry| inquiry.scope == Scope::All)
        {
            chances[inquiry.sentence].clone_from(&inquiry.claim_chances);
        }
        let (parts, mut doubts) = (hypotheses(reply, &chances, true), Vec::new());
        for (index, inquiry) in inquiries
            .iter()
            .enumerate()
            .filter(|(_, inquiry)| inquiry.is_doubtful())
        {
            let premise = inquiry.premise(reply, sources);
            for part in &parts[inquiry.sentence] {
                let room = self
                    .judge
                    .pipeline
                    .window()
                    .saturating_sub(part.claim.len());
                doubts.push(Doubt {
                    inquiry: index,
                    premise: premise.chars().take(room).collect(),
                    part: part.clone(),
                });
            }
        }
        doubts
    }

    /// Fills in the pair's verdict for each doubtful inquiry of these answers, which have been read.
    pub(super) fn crosscheck(&self, sources: &Sources, inquired: &mut [Inquired]) -> Result<()> {
        let answers = inquired.iter().flatten();
        let doubts: Vec<Vec<Doubt>> = answers
            .map(|(reply, inquiries)| self.doubts(reply, sources, inquiries))
            .collect();
        // Answers to the same sources often share sentences.
        let mut pairs: Vec<(&str, &str)> = doubts.iter().flatten().map(Doubt::sides).collect();
        pairs.sort_unstable();
        pairs.dedup();
        let outcomes = self.judge.outcomes(
            &pairs
                .iter()
                .map(|(premise, claim)| Job::forward(premise, claim))
                .collect::<Vec<_>>(),
        );
        // A pair that cannot be judged, as one of rare symbols may overflow the window, leaves the reader's verdict.
        let verdict = |doubt: &Doubt| {
            let outcome = outcomes[pairs.binary_search(&doubt.sides()).ok()?]
                .as_ref()
                .ok()?;
            Some(of_part(outcome.ways[0].classified.clone(), &doubt.part))
        };
        for ((_, inquiries), doubts) in inquired.iter_mut().flatten().zip(&doubts) {
            for parts in doubts.chunk_by(|a, b| a.inquiry == b.inquiry) {
                if let Some(verdicts) = parts.iter().map(verdict).collect::<Option<Vec<_>>>() {
                    inquiries[parts[0].inquiry].pairing.distribution = conjunction(&verdicts);
                }
            }
        }
        self.judge.watcher.check()
    }
}

impl Doubt {
    fn sides(&self) -> (&str, &str) {
        (&self.premise, &self.part.claim.text)
    }
}
