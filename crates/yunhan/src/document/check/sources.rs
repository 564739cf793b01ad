//! The sources of an answer, and what of them is read for a claim.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::Source;
use super::binding::Grams;
use super::foreign::Vocabulary;
use crate::conflict::arithmetic::{Figure, figures};
use crate::error::{Error, Result};
use crate::judge::{Judge, Reader};
use crate::limit;
use crate::passage::window::size;
use crate::passage::{Hit, Index};
use crate::span::{Extent, Span};
use crate::structure::{Folded, Structure};
use crate::value::Date;

/// Sources up to this [`size`] in all are read whole for every claim, as the chunks of a retriever mostly are.
const SHORT: usize = 1500;
/// The size of a window of short sources, which holds most chunks whole, and of long ones.
const WIDE: usize = 320;
const NARROW: usize = 150;
/// Of long sources, a claim reads this many windows.
const MOST_WINDOWS: usize = 5;
/// Characters of the passages that are aligned with a claim, word by word.
const ALIGNED: usize = 190;

pub(super) struct Window {
    pub words: Folded,
    pub figures: Vec<Figure>,
    pub grams: Grams,
}

pub(super) struct Sources<'a> {
    pub given: &'a [Source],
    pub index: Index,
    /// The passages of each window.
    ranges: Vec<Range<usize>>,
    windows: Vec<OnceLock<Window>>,
    pub is_short: bool,
    pub foreign: Vocabulary,
    today: Option<Date>,
}

/// What is read for one claim.
#[derive(Clone, Default)]
pub(super) struct Selection {
    /// The passages that between them say most of it, the most telling first.
    pub passages: Vec<usize>,
    /// The passages most like the question.
    pub asked: Vec<usize>,
    /// In order.
    pub windows: Vec<usize>,
}

/// What a claim's evidence is sought by.
pub(super) struct Search {
    pub query: String,
    pub hits: Vec<Hit>,
    /// The hits of the question.
    pub asked: Arc<[Hit]>,
    /// The windows in another language that are most like it.
    pub foreign: Vec<usize>,
}

impl<'a> Sources<'a> {
    pub fn new(judge: &Judge, reader: Option<&Reader>, given: &'a [Source]) -> Result<Self> {
        for source in given {
            limit::check(&source.text, limit::DOCUMENT, "a document")
                .map_err(|error| error.at(&source.id))?;
        }
        let documents = given
            .iter()
            .map(|source| Arc::new(Structure::parse(&source.text)));
        let index = Index::of_evidence(
            documents.collect(),
            judge.pipeline.longest_passage(),
            &judge.watcher,
        )?;
        // An empty file is a mistake, where no chunks at all are a retriever's answer.
        if !index.has_words() && !given.is_empty() {
            return Err(Error::input("the source has no text"));
        }
        let is_short = index
            .passages
            .iter()
            .map(|passage| size(&passage.body.text))
            .sum::<usize>()
            <= SHORT;
        let ranges = index.windows(if is_short { WIDE } else { NARROW });
        let mut sources = Self {
            given,
            foreign: Vocabulary::default(),
            windows: ranges.iter().map(|_| OnceLock::new()).collect(),
            ranges,
            index,
            is_short,
            today: judge.pipeline.today,
        };
        if let Some(reader) = reader {
            sources.foreign = Vocabulary::new(reader, &sources)?;
        }
        Ok(sources)
    }

    pub fn count(&self) -> usize {
        self.ranges.len()
    }

    pub fn window(&self, window: usize) -> &Window {
        self.windows[window].get_or_init(|| {
            let words = Folded::new(self.index.read(self.ranges[window].clone()));
            Window {
                figures: figures(&words.text, self.today),
                grams: Grams::new(words.as_str()),
                words,
            }
        })
    }

    pub fn passages_of(&self, window: usize) -> Range<usize> {
        self.ranges[window].clone()
    }

    pub fn source_of(&self, window: usize) -> usize {
        self.index.passages[self.ranges[window].start].source
    }

    pub fn window_of(&self, passage: usize) -> usize {
        self.ranges.partition_point(|range| range.end <= passage)
    }

    /// The passage of `window` that `extent` of its words is from, unless that is a heading of an earlier one.
    pub fn passage_at(&self, window: usize, extent: Extent) -> Option<usize> {
        let (_, origin) = self.window(window).words.locate(extent)?;
        self.passages_of(window)
            .find(|&passage| self.index.passages[passage].extent.overlaps(origin))
    }

    /// The source, and the span of it, that `extent` of a window's words is from.
    pub fn span(&self, window: usize, extent: Extent) -> Option<(usize, Span)> {
        let (source, origin) = self.window(window).words.locate(extent)?;
        Some((source, self.index.documents[source].span(origin)))
    }

    /// What to read of the sources that `is_heard`. `room` is how many characters may be aligned.
    pub fn select(
        &self,
        search: &Search,
        is_heard: &dyn Fn(usize) -> bool,
        room: usize,
    ) -> Selection {
        let heard = |hits: &[Hit]| -> Vec<Hit> {
            hits.iter()
                .copied()
                .filter(|hit| is_heard(self.index.passages[hit.passage].source))
                .collect()
        };
        let hits = heard(&search.hits);
        let passages = self.index.select(&search.query, &hits, ALIGNED.min(room));
        let asked: Vec<usize> = heard(&search.asked)
            .iter()
            .take(2)
            .map(|hit| hit.passage)
            .collect();
        let mut windows: Vec<usize> = Vec::new();
        if self.is_short {
            windows.extend((0..self.count()).filter(|&window| is_heard(self.source_of(window))));
        } else {
            let foreign = search
                .foreign
                .iter()
                .copied()
                .filter(|&window| is_heard(self.source_of(window)));
            let near = passages
                .iter()
                .copied()
                .chain(asked.first().copied())
                .chain(hits.iter().take(3).map(|hit| hit.passage));
            // The sentence after the best one may hold its exception.
            let next = passages.first().map(|first| first + 1).filter(|&next| {
                self.index
                    .passages
                    .get(next)
                    .is_some_and(|next| is_heard(next.source))
            });
            for window in foreign.chain(near.chain(next).map(|passage| self.window_of(passage))) {
                if windows.len() < MOST_WINDOWS + search.foreign.len() / 2
                    && !windows.contains(&window)
                {
                    windows.push(window);
                }
            }
            windows.sort_unstable();
        }
        Selection {
            passages,
            asked,
            windows,
        }
    }
}
