//! A sentence and its nearest passages, aligned as a pair: the paper's features, and what the rules find.

use std::sync::LazyLock;

use super::Checker;
use super::condition::omission;
use super::inquiry::Inquiry;
use super::sentence::Reply;
use super::signs::{Sign, Signs};
use super::sources::Sources;
use crate::error::Result;
use crate::evidence::{Extractor, Group};
use crate::finding::{Effect, Finding};
use crate::graph::DEFAULT_BETA;
use crate::judge::{Distribution, Examined, Job, Outcome, conjunction};
use crate::passage::reply::Part;
use crate::span::{Extent, Span};
use crate::structure::{Excerpt, Folded, Quoted};

const EXTRACTOR: Extractor = Extractor {
    groups: &[
        Group::Overlap,
        Group::Statistical,
        Group::Lexical,
        Group::Syntactic,
        Group::Event,
        Group::Alignment,
    ],
    beta: DEFAULT_BETA,
    lexicons: None,
};
pub(super) static FEATURE_NAMES: LazyLock<Vec<String>> = LazyLock::new(|| EXTRACTOR.names());

/// A rule's contradiction that is real this often marks its words.
const MARKED: f32 = 0.5;
/// One that is real this often lets a source speak against the others.
const SURE: f32 = 0.9;
/// In characters: 不可以。 has no words of its own that could be covered.
const YES_OR_NO: usize = 4;
/// Stands for the evidence where no passage shares a word with the claim.
const NOTHING: &str = "。";

/// Words that limit the evidence, and that the claim lacks.
#[derive(Clone)]
pub(super) struct Missing {
    pub source: usize,
    pub span: Span,
    pub weight: f32,
    pub is_worded: bool,
    /// The claim is a copy but for them, and nothing else in the answer or the question touches on them.
    pub is_plain: bool,
}

#[derive(Clone, Default)]
pub(super) struct Pairing {
    /// In the order of [`FEATURE_NAMES`].
    pub features: Vec<f32>,
    /// The pair's own verdict. With a reader, it is empty unless the claim was crosschecked.
    pub distribution: Distribution,
    /// With its spans in the sources and the answer.
    pub outcome: Outcome,
    /// How often the surest contradiction of a rule is real.
    pub sureness: f32,
    pub missing: Option<Missing>,
    /// The sentence's words that are all that it changes of a sentence of the source, and that conflict with it.
    restated: Vec<Extent>,
    /// There is no reader, and the pair's verdict stands as it is: it has no evidence, or the sentence is a mere 不是.
    pub is_final: bool,
}

impl Pairing {
    /// Whether the evidence says all the same words but for a sure conflict. A source on a look-alike product does not.
    pub fn surely_conflicts(&self) -> bool {
        let is_objected_to = |span: &Span| {
            self.outcome
                .findings
                .iter()
                .any(|finding| finding.hypothesis.overlaps(span))
        };
        self.sureness >= SURE && self.outcome.unmatched.iter().all(is_objected_to)
    }

    /// A sentence with several parts has the features of its first, and the faults of all.
    fn and(mut self, other: Self) -> Self {
        if !self.distribution.is_empty() {
            self.distribution = conjunction(&[self.distribution, other.distribution]);
        }
        self.outcome.findings.extend(other.outcome.findings);
        self.outcome.unmatched.extend(other.outcome.unmatched);
        self.outcome.suspects.extend(other.outcome.suspects);
        self.sureness = self.sureness.max(other.sureness);
        self.is_final |= other.is_final;
        self
    }
}

/// The verdict on `part`, given that on its words. 不是 is supported by what contradicts the question.
pub(super) fn of_part(mut distribution: Distribution, part: &Part) -> Distribution {
    if let [entailed, contradicted, _] = &mut distribution[..]
        && part.is_denied
    {
        std::mem::swap(&mut entailed.1, &mut contradicted.1);
    }
    distribution
}

/// One part of one inquiry.
struct Paired<'a> {
    inquiry: usize,
    premise: Excerpt,
    part: &'a Part,
}

impl Checker<'_> {
    /// Fills in the pairing of each of the `inquiries`, and adds to its signs.
    pub(super) fn pair(
        &self,
        reply: &Reply,
        sources: &Sources,
        parts: &[Vec<Part>],
        inquiries: &mut [Inquiry],
    ) -> Result<()> {
        let mut pairs: Vec<Paired> = Vec::new();
        for (index, inquiry) in inquiries.iter().enumerate() {
            let premise = sources.index.compose(&inquiry.selection.passages);
            let premise = if premise.is_empty() {
                NOTHING.into()
            } else {
                premise
            };
            pairs.extend(parts[inquiry.sentence].iter().map(|part| Paired {
                inquiry: index,
                premise: premise.clone(),
                part,
            }));
        }
        let jobs: Vec<Job> = pairs
            .iter()
            .map(|pair| Job::forward(&pair.premise.text, &pair.part.claim.text))
            .collect();
        let found = self
            .pipeline
            .map_numbered(&jobs, &self.judge.watcher, |number, examined| {
                let (pair, inquiry) = (&pairs[number], &inquiries[pairs[number].inquiry]);
                self.pairing(pair, examined, reply, inquiry, sources)
            });
        for (pair, found) in pairs.iter().zip(found) {
            let ((pairing, signs), inquiry) = (found?, &mut inquiries[pair.inquiry]);
            inquiry.signs.add(&signs);
            for &extent in &pairing.restated {
                let sentence = &reply.sentences[inquiry.sentence];
                for figure in inquiry.account.withdraw_workings(sentence, extent) {
                    inquiry.signs.mark_unfounded(figure);
                }
            }
            let known = std::mem::take(&mut inquiry.pairing);
            inquiry.pairing = if known.features.is_empty() {
                pairing
            } else {
                known.and(pairing)
            };
        }
        Ok(())
    }

    fn pairing(
        &self,
        pair: &Paired,
        examined: &Examined,
        reply: &Reply,
        inquiry: &Inquiry,
        sources: &Sources,
    ) -> (Pairing, Signs) {
        let sentence = &reply.sentences[inquiry.sentence];
        let (assessment, hypothesis) = (
            &examined.assessments[0],
            Folded::new(pair.part.claim.clone()),
        );
        let mut signs = Signs::none(sentence);
        signs.add_alignment(assessment, &hypothesis, &sentence.body);
        let (mut outcome, objections) = self.judge.objections(examined);
        let mut pairing = Pairing {
            features: EXTRACTOR.extract(assessment).dense,
            ..Pairing::default()
        };
        let own = |finding: &Finding| {
            sentence.body.shared_with(
                &hypothesis,
                hypothesis
                    .text
                    .extent(finding.hypothesis.start, finding.hypothesis.end),
            )
        };
        // A total differs from the price that it is worked out from. But where nobody gave a case to work on, a
        // sentence of the source with one figure changed is no working, whatever happens to come to that figure.
        let is_restated = |finding: &Finding, sureness: f32| {
            let mut unmatched = outcome.unmatched.iter();
            reply.asked.is_empty()
                && sureness >= MARKED
                && unmatched.all(|span| finding.hypothesis.overlaps(span))
        };
        let is_derived = |extent| inquiry.signs.of(extent) & Sign::Derived.bit() != 0;
        let mut standing = Vec::new();
        for (finding, sureness) in objections.into_iter().filter(|_| !pair.part.is_denied) {
            if finding.effect == Effect::Contradicts && is_restated(&finding, sureness) {
                pairing.restated.extend(own(&finding));
            } else if own(&finding).into_iter().any(is_derived) {
                continue;
            }
            standing.push((finding, sureness));
        }
        for (finding, sureness) in standing {
            let is_conflict = finding.effect == Effect::Contradicts;
            pairing.sureness = pairing
                .sureness
                .max(if is_conflict { sureness } else { 0.0 });
            if !is_conflict || sureness >= MARKED {
                let sign = if is_conflict {
                    Sign::Refuted
                } else {
                    Sign::Blocked
                };
                own(&finding)
                    .into_iter()
                    .for_each(|extent| signs.mark(extent, sign));
                outcome.findings.push(finding);
            }
        }
        if self.reader.is_none() {
            pairing.distribution = of_part(
                self.judge.outcome(examined).ways[0].corrected(&|_| true),
                pair.part,
            );
            pairing.is_final =
                pair.part.is_denied || sentence.len() <= YES_OR_NO || pair.premise.text == NOTHING;
        }
        let premise = Quoted {
            excerpt: &pair.premise,
            documents: &sources.index.documents,
        };
        let context = [
            reply.question.folded(),
            &sentence.leads.concat(),
            &sentence.neighbours,
        ]
        .concat();
        pairing.missing = omission(&assessment.alignment, &context).map(|omission| {
            let (source, span) =
                premise.locate(&assessment.alignment.text.text().span(omission.extent));
            let words = &assessment.alignment.text.folded()[omission.extent];
            let is_plain = outcome.unmatched.is_empty()
                && omission.is_plain(&assessment.alignment)
                && !reply.touches_on(words, inquiry.sentence);
            Missing {
                source,
                span,
                weight: omission.weight,
                is_worded: omission.is_worded,
                is_plain,
            }
        });
        // Words that the question or the lead-in supplied have no place in the sentence.
        let is_own = |span: &Span| {
            hypothesis
                .locate(hypothesis.text.extent(span.start, span.end))
                .is_some()
        };
        outcome.unmatched.retain(is_own);
        outcome.suspects.retain(is_own);
        let ids: Vec<&str> = sources
            .given
            .iter()
            .map(|source| source.id.as_str())
            .collect();
        outcome.relocate(
            premise,
            Quoted {
                excerpt: &pair.part.claim,
                documents: std::slice::from_ref(&reply.document),
            },
            &ids,
        );
        pairing.outcome = outcome;
        (pairing, signs)
    }
}
