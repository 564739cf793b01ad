//! An answer as the models of `check` see it, so that they learn from exactly that.

use serde::Serialize;

use super::inquiry::{Inquiry, Scope};
use super::sentence::Reply;
use super::sources::Sources;
use super::{Answer, Checker, features, reading};
use crate::error::{Error, Result};
use crate::span::{Extent, Span};
use crate::structure::{Folded, Structure};

pub(crate) use super::verdict::decide;

/// Code points of a document; both are zero for words that stand in none.
type Place = [usize; 2];

/// The reader's input for one answer.
#[derive(Clone, Debug, Serialize)]
pub struct ReaderInput {
    passages: Vec<PassageInput>,
    claims: Vec<ClaimInput>,
}

#[derive(Clone, Debug, Serialize)]
struct PassageInput {
    window: usize,
    source: usize,
    ids: Vec<u32>,
    /// Of each token but the last.
    places: Vec<Place>,
}

#[derive(Clone, Debug, Serialize)]
struct ClaimInput {
    span: Span,
    ids: Vec<u32>,
    signs: Vec<u32>,
    windows: Vec<usize>,
    /// The position and the place of each token of its own words.
    own: Vec<(usize, Place)>,
}

/// The classifier's input for one claim.
#[derive(Clone)]
pub(crate) struct Case {
    pub span: Span,
    /// In the order of the model's features.
    pub dense: Vec<f32>,
    pub prior: [f32; 3],
    /// How many claims its answer is taken to have.
    pub among: usize,
    pub foregone: Option<[f32; 3]>,
}

/// One clause, as the model of asides sees it.
pub(crate) struct Clause {
    pub place: Place,
    pub slots: Vec<usize>,
}

pub(crate) fn feature_names() -> &'static [String] {
    &features::NAMES
}

fn place(words: &Folded, documents: &[std::sync::Arc<Structure>], extent: Extent) -> Place {
    let span = words
        .locate(extent)
        .map(|(source, origin)| documents[source].span(origin));
    span.map_or([0, 0], |span| [span.start, span.end])
}

fn to_all(inquiries: &[Inquiry]) -> impl Iterator<Item = &Inquiry> {
    inquiries
        .iter()
        .filter(|inquiry| inquiry.scope == Scope::All)
}

impl Checker<'_> {
    /// The claims of each answer, as the classifier sees them.
    pub(crate) fn cases(&self, answers: &[Answer]) -> Vec<Result<Vec<Case>>> {
        self.map(answers, |reply, sources, inquiries| {
            let among = super::verdict::claims_at_stake(reply, inquiries);
            let case = |inquiry: &Inquiry| Case {
                span: reply
                    .document
                    .span(reply.sentences[inquiry.sentence].extent),
                dense: self.inputs(inquiry, reply, sources),
                prior: inquiry.prior(),
                among,
                foregone: inquiry.foregone(),
            };
            Ok(to_all(inquiries)
                .filter(|inquiry| inquiry.is_claim())
                .map(case)
                .collect())
        })
    }

    /// The clauses of `answer` that may claim something.
    pub(crate) fn clauses(&self, answer: &Answer) -> Result<Vec<Clause>> {
        let reply = Reply::new(self.judge, answer)?;
        let mut clauses = Vec::new();
        for sentence in reply
            .sentences
            .iter()
            .filter(|sentence| sentence.is_checked)
        {
            for (clause, slots) in sentence.clauses().into_iter().zip(sentence.clause_slots()) {
                clauses.push(Clause {
                    place: place(
                        &sentence.body,
                        std::slice::from_ref(&reply.document),
                        clause,
                    ),
                    slots,
                });
            }
        }
        Ok(clauses)
    }

    pub(crate) fn reader_inputs(&self, answers: &[Answer]) -> Vec<Result<ReaderInput>> {
        self.map_groups(answers, |sources, inquired| {
            let input = |inquired: super::Inquired| {
                inquired
                    .and_then(|(reply, inquiries)| self.reader_input(&reply, sources, &inquiries))
            };
            inquired.into_iter().map(input).collect()
        })
    }

    fn reader_input(
        &self,
        reply: &Reply,
        sources: &Sources,
        inquiries: &[Inquiry],
    ) -> Result<ReaderInput> {
        let reader = self
            .reader
            .ok_or_else(|| Error::usage("this model has no reader"))?;
        let mut input = ReaderInput {
            passages: Vec::new(),
            claims: Vec::new(),
        };
        for inquiry in to_all(inquiries) {
            let (sentence, asked) = (
                &reply.sentences[inquiry.sentence],
                reading::asked(reader, reply, sources, inquiry)?,
            );
            for &window in &asked.query.passages {
                if input.passages.iter().all(|known| known.window != window) {
                    let words = &sources.window(window).words;
                    input.passages.extend(
                        reading::tokenized(reader, sources, window)?
                            .into_iter()
                            .map(|passage| PassageInput {
                                window,
                                source: sources.source_of(window),
                                ids: passage.ids,
                                places: passage
                                    .extents
                                    .into_iter()
                                    .map(|extent| place(words, &sources.index.documents, extent))
                                    .collect(),
                            }),
                    );
                }
            }
            let own = |(at, extent)| {
                (
                    at,
                    place(
                        &sentence.body,
                        std::slice::from_ref(&reply.document),
                        extent,
                    ),
                )
            };
            input.claims.push(ClaimInput {
                span: reply.document.span(sentence.extent),
                ids: asked.query.ids,
                signs: asked.query.signs,
                windows: asked.query.passages,
                own: asked.own.into_iter().map(own).collect(),
            });
        }
        Ok(input)
    }
}
