//! Puts each sentence of an answer to its sources, as far as the networks' input.

use std::sync::Arc;

use rayon::prelude::*;

use super::account::{Account, Pass};
use super::binding::{Binding, bindings};
use super::citation::cited_sources;
use super::hypothesis::{claim_chances, hypotheses};
use super::namesake::namesakes;
use super::pairing::Pairing;
use super::polarity::opposed_lead;
use super::reading::Reading;
use super::sentence::Reply;
use super::signs::Signs;
use super::sources::{Search, Selection, Sources};
use super::{Checker, foreign};
use crate::error::Result;
use crate::passage::Hit;
use crate::passage::reply::Part;

/// A source is heard by itself if its best passage scores this share of the best of all.
const RIVAL_SOURCE: f32 = 0.6;
const MOST_RIVALS: usize = 3;
/// Passages this near to the evidence for the neighbouring claims are favoured.
const NEARBY: usize = 16;
/// In characters. A sentence this short is sought together with the question.
const FRAGMENT: usize = 16;

/// Which sources a sentence is put to.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Scope {
    All,
    /// Those that it cites.
    Cited(Vec<usize>),
    /// One alone, to see whether the sources disagree.
    Rival(usize),
}

/// One sentence against one choice of sources.
pub(super) struct Inquiry {
    pub sentence: usize,
    pub scope: Scope,
    pub selection: Selection,
    pub account: Account,
    /// One for each of the sentence's figures.
    pub bindings: Vec<Option<Binding>>,
    pub signs: Signs,
    /// The passage that leads in to this very item, and rules otherwise on it than the answer does.
    pub opposed_lead: Option<usize>,
    /// For each clause, the probability that it claims something.
    pub claim_chances: Vec<f32>,
    pub pairing: Pairing,
    pub reading: Option<Reading>,
}

impl Scope {
    fn hears(&self, source: usize) -> bool {
        match self {
            Self::All => true,
            Self::Cited(sources) => sources.contains(&source),
            Self::Rival(rival) => *rival == source,
        }
    }
}

impl Checker<'_> {
    /// The inquiries of each sentence that may claim something, the one to all sources first.
    pub(super) fn inquire(&self, reply: &Reply, sources: &Sources) -> Result<Vec<Inquiry>> {
        let chances: Vec<Vec<f32>> = reply
            .sentences
            .iter()
            .map(|sentence| claim_chances(self.model, reply, sentence))
            .collect();
        let parts = hypotheses(reply, &chances, self.reader.is_none());
        let searches = self.searches(reply, sources, &parts)?;
        let unheard: Vec<Vec<usize>> = (0..parts.len())
            .into_par_iter()
            .map(|at| namesakes(reply, at, sources, &searches[at].hits))
            .collect();
        let hears = |at: usize, scope: &Scope, source: usize| {
            scope.hears(source) && !unheard[at].contains(&source)
        };
        let select = |at: usize, scope: &Scope| {
            let longest = parts[at].iter().map(|part| part.claim.len()).max();
            let room = |longest| self.judge.pipeline.window().saturating_sub(longest) * 4 / 5;
            longest.map_or_else(Selection::default, |longest| {
                sources.select(
                    &searches[at],
                    &|source| hears(at, scope, source),
                    room(longest),
                )
            })
        };
        let selections: Vec<Selection> = (0..parts.len())
            .into_par_iter()
            .map(|at| select(at, &Scope::All))
            .collect();
        self.judge.watcher.check()?;
        let accounts = Account::of_all(reply, sources, &selections, &self.judge.watcher)?;
        let inquiry = |at: usize, scope: Scope| {
            let selection = if scope == Scope::All {
                selections[at].clone()
            } else {
                select(at, &scope)
            };
            let account = match scope {
                Scope::All => accounts[at].clone(),
                _ => Account::stated(reply, at, sources, &selection).derived(
                    reply,
                    at,
                    sources,
                    &selection,
                    &accounts,
                    Pass::Trusting,
                ),
            };
            let evidence: Vec<&str> = selection
                .windows
                .iter()
                .map(|&window| sources.window(window).words.as_str())
                .collect();
            let sentence = &reply.sentences[at];
            let bindings = bindings(reply, sentence, sources, &selection);
            let mut signs = Signs::new(sentence, &account, &evidence, reply.question.folded());
            signs.add_bindings(sentence, &bindings);
            let is_heard =
                |hit: &Hit| hears(at, &scope, sources.index.passages[hit.passage].source);
            let hits = searches[at].hits.iter().copied().filter(is_heard);
            Inquiry {
                sentence: at,
                opposed_lead: opposed_lead(sentence, sources, hits),
                bindings,
                signs,
                scope,
                selection,
                account,
                claim_chances: chances[at].clone(),
                pairing: Pairing::default(),
                reading: None,
            }
        };
        let scopes = |at: usize| {
            let cited = cited_sources(&reply.sentences[at].marks, sources);
            let is_narrower = !cited.is_empty() && cited.len() < sources.given.len();
            let rivals = rivals(&searches[at].hits, sources)
                .into_iter()
                .map(Scope::Rival);
            let scopes = [Scope::All]
                .into_iter()
                .chain(is_narrower.then_some(Scope::Cited(cited)))
                .chain(rivals);
            scopes.map(move |scope| inquiry(at, scope))
        };
        let asked = (0..parts.len())
            .into_par_iter()
            .filter(|&at| !parts[at].is_empty());
        let mut inquiries: Vec<Inquiry> = asked.flat_map_iter(scopes).collect();
        self.pair(reply, sources, &parts, &mut inquiries)?;
        // A source that no rule objects to is no rival.
        inquiries.retain(|inquiry| {
            !matches!(inquiry.scope, Scope::Rival(_)) || inquiry.pairing.surely_conflicts()
        });
        Ok(inquiries)
    }

    fn searches(
        &self,
        reply: &Reply,
        sources: &Sources,
        parts: &[Vec<Part>],
    ) -> Result<Vec<Search>> {
        let asked: Arc<[Hit]> = sources.index.search(reply.question.folded()).into();
        let search = |(sentence, parts): (&super::sentence::Sentence, &Vec<Part>)| {
            self.judge.watcher.check()?;
            let mut query: String = parts.iter().map(|part| part.claim.text.as_str()).collect();
            if !parts.is_empty() && sentence.len() <= FRAGMENT && !sentence.is_item {
                query += &reply.question();
            }
            let foreign = match self.reader.filter(|_| !parts.is_empty()) {
                Some(reader) => foreign::nearest(reader, sources, &query)?,
                None => Vec::new(),
            };
            Ok(Search {
                hits: sources.index.search(&query),
                query,
                asked: Arc::clone(&asked),
                foreign,
            })
        };
        let mut searches: Vec<Search> = reply
            .sentences
            .par_iter()
            .zip(parts)
            .map(search)
            .collect::<Result<_>>()?;
        let best: Vec<Option<usize>> = searches
            .iter()
            .map(|search| search.hits.first().map(|hit| hit.passage))
            .collect();
        for (at, search) in searches.iter_mut().enumerate() {
            let around = best[at.saturating_sub(2)..at]
                .iter()
                .chain(best[at + 1..].iter().take(2));
            let neighbours: Vec<usize> = around
                .flatten()
                .copied()
                .chain(asked.first().map(|hit| hit.passage))
                .collect();
            favour(&mut search.hits, &neighbours);
        }
        Ok(searches)
    }
}

/// An answer tends to stay with one part of its sources, which tells apart passages that read alike.
fn favour(hits: &mut [Hit], neighbours: &[usize]) {
    for hit in hits.iter_mut() {
        let near = neighbours
            .iter()
            .filter(|neighbour| neighbour.abs_diff(hit.passage) <= NEARBY)
            .count();
        hit.score *= [0.55, 0.85, 1.0][near.min(2)];
    }
    hits.sort_by(|a, b| b.score.total_cmp(&a.score));
}

/// The sources that match about equally well, if there are several.
fn rivals(hits: &[Hit], sources: &Sources) -> Vec<usize> {
    let mut rivals: Vec<usize> = Vec::new();
    for hit in hits
        .iter()
        .take_while(|hit| hit.score >= RIVAL_SOURCE * hits[0].score)
    {
        let source = sources.index.passages[hit.passage].source;
        if !rivals.contains(&source) && rivals.len() < MOST_RIVALS {
            rivals.push(source);
        }
    }
    if rivals.len() > 1 { rivals } else { Vec::new() }
}
