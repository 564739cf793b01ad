//! Shows why a claim has its verdict: the passages that decide it, the words at fault and the findings.

mod evidence;
mod faults;
mod findings;

pub(super) use evidence::pointed_to;

use super::inquiry::Inquiry;
use super::sentence::{Reply, Sentence};
use super::sources::Sources;
use crate::language::Language;
use crate::span::{Extent, Span};

pub(super) struct Explainer<'a> {
    pub reply: &'a Reply,
    pub sources: &'a Sources<'a>,
    pub inquiry: &'a Inquiry,
    pub language: Language,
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
}
