//! Decides what to ask of the judge for each sentence of an answer.

use rayon::prelude::*;

use super::{Answer, aside};
use crate::error::Result;
use crate::judge::Judge;
use crate::passage::reply::{self, Part};
use crate::passage::{Hit, Index, Role, Statement, statements};
use crate::span::Span;
use crate::structure::{Excerpt, Structure};

/// Characters of evidence for one claim. More reads little better, and costs time in proportion.
const EVIDENCE: usize = 190;
/// A source is heard by itself if its best passage scores this share of the best of all.
const RIVAL_SOURCE: f32 = 0.65;
const MOST_SOURCES: usize = 3;
/// Passages this near to the evidence for the neighbouring claims are favoured.
const NEARBY: usize = 16;

/// One claim against one choice of passages.
pub(crate) struct Question {
    pub part: Part,
    pub passages: Vec<usize>,
    pub premise: Excerpt,
    /// The most telling passage by itself, if there are others.
    pub closest: Option<Excerpt>,
    /// It puts the claim to one source alone, to see whether the sources disagree.
    pub is_rival: bool,
}

pub(crate) struct Plan {
    pub span: Span,
    /// Empty if the sentence makes no claim.
    pub questions: Vec<Question>,
}

impl Judge {
    pub(super) fn plan(
        &self,
        answer: &Answer,
        document: &Structure,
        index: &Index,
    ) -> Result<Vec<Plan>> {
        let window = self.pipeline.window();
        let statements = statements(document, self.pipeline.longest_passage(), &self.watcher)?;
        let parts = |(position, statement): (usize, &Statement)| {
            let question = answer.question.as_deref().filter(|_| position == 0);
            question
                .and_then(|question| reply::parts(question, &statement.passage.body))
                .unwrap_or_else(|| {
                    claim(statement, index)
                        .into_iter()
                        .map(Part::plain)
                        .collect()
                })
        };
        let parts: Vec<Vec<Part>> = statements.par_iter().enumerate().map(parts).collect();
        let query = |parts: &Vec<Part>| {
            parts
                .iter()
                .map(|part| part.claim.text.as_str())
                .collect::<String>()
        };
        let hits: Vec<Vec<Hit>> = parts
            .par_iter()
            .map(|parts| self.watcher.check().map(|()| index.search(&query(parts))))
            .collect::<Result<_>>()?;
        let asked = answer
            .question
            .as_deref()
            .map_or(Vec::new(), |question| index.search(question));
        let plans =
            statements
                .par_iter()
                .zip(parts)
                .enumerate()
                .map(|(position, (statement, parts))| {
                    let neighbours = hits[position.saturating_sub(2)..position]
                        .iter()
                        .chain(hits[position + 1..].iter().take(2))
                        .chain([&asked]);
                    let hits = favoured(
                        &hits[position],
                        &neighbours
                            .filter_map(|hits| hits.first())
                            .collect::<Vec<_>>(),
                    );
                    let questions = parts
                        .into_iter()
                        .flat_map(|part| questions(part, index, &hits, window));
                    self.watcher.check()?;
                    Ok(Plan {
                        span: document.span(statement.passage.extent),
                        questions: questions.collect(),
                    })
                });
        plans.collect()
    }
}

fn claim(statement: &Statement, index: &Index) -> Option<Excerpt> {
    let passage = &statement.passage;
    if passage.role != Role::Sentence
        && (passage.role != Role::Heading
            || !statement.says_something
            || passage.body.text.ends_with([':', '：']))
    {
        return None;
    }
    let claimed = aside::claimed(&statement.resolved)?;
    // An item under 产品甲 is about 产品甲; a heading in the answer's own words would only add words to support.
    let heading = statement
        .heading
        .as_ref()
        .filter(|heading| passage.is_item && heading.len() <= 20 && index.knows(&heading.text));
    let mut claim = heading.cloned().unwrap_or_default();
    claim.glue(
        if heading.is_some_and(|heading| !heading.text.ends_with([':', '：'])) {
            "："
        } else {
            ""
        },
    );
    claim.append(&claimed);
    Some(claim)
}

/// An answer tends to stay with one part of its sources, which tells apart passages that read alike.
fn favoured(hits: &[Hit], neighbours: &[&Hit]) -> Vec<Hit> {
    let favour = |hit: &Hit| {
        let near = neighbours
            .iter()
            .filter(|neighbour| neighbour.passage.abs_diff(hit.passage) <= NEARBY)
            .count();
        Hit {
            score: hit.score * [0.55, 0.85, 1.0][near.min(2)],
            ..*hit
        }
    };
    let mut hits: Vec<Hit> = hits.iter().map(favour).collect();
    hits.sort_by(|a, b| b.score.total_cmp(&a.score));
    hits
}

fn questions(part: Part, index: &Index, hits: &[Hit], window: usize) -> Vec<Question> {
    let ask = |hits: &[Hit], is_rival| {
        let passages = index.select(
            &part.claim.text,
            hits,
            EVIDENCE.min(window.saturating_sub(part.claim.len()) * 4 / 5),
        );
        let closest = (passages.len() > 1).then(|| index.compose(&passages[..1]));
        Question {
            premise: index.compose(&passages),
            closest,
            passages,
            part: part.clone(),
            is_rival,
        }
    };
    let source = |hit: &Hit| index.passages[hit.passage].source;
    let mut rivals: Vec<usize> = Vec::new();
    for hit in hits
        .iter()
        .take_while(|hit| hit.score >= RIVAL_SOURCE * hits[0].score)
    {
        rivals.extend(
            Some(source(hit))
                .filter(|source| !rivals.contains(source) && rivals.len() < MOST_SOURCES),
        );
    }
    let alone = rivals.iter().filter(|_| rivals.len() > 1).map(|&rival| {
        ask(
            &hits
                .iter()
                .copied()
                .filter(|hit| source(hit) == rival)
                .collect::<Vec<_>>(),
            true,
        )
    });
    std::iter::once(ask(hits, false)).chain(alone).collect()
}
