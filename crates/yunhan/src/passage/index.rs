//! An inverted index over passages, by characters and pairs of them.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Passage, Role, Statement, citation, passages, reply};
use crate::error::Result;
use crate::span::Span;
use crate::structure::{Excerpt, Structure};
use crate::text::{Text, is_han};
use crate::watcher::Watcher;

const CANDIDATES: usize = 24;
/// What a word of the heading counts for, against one of the passage itself.
const HEADING: f32 = 0.6;
/// A search visits this many postings at most, the rarest words' first, so that its cost does not grow with the source.
const MOST_VISITED: usize = 6000;
/// Of what a matching heading governs, this many passages are candidates though they share no word themselves.
const MOST_GOVERNED: usize = 32;

pub(super) type Gram = u32;

#[derive(Clone, Copy)]
pub(crate) struct Hit {
    pub passage: usize,
    pub score: f32,
}

pub(crate) struct Index {
    pub documents: Vec<Arc<Structure>>,
    /// The passages of every document, with `heading` counted over them all.
    pub passages: Vec<Passage>,
    grams: Vec<Vec<Gram>>,
    /// What each passage's score is multiplied by.
    discounts: Vec<f32>,
    postings: FxHashMap<Gram, Vec<u32>>,
    /// Each passage's words with its heading's, hashed.
    wordings: FxHashSet<u64>,
}

/// Sorted, with no repeats. The lowest bit marks a single Chinese character.
fn grams(text: &str) -> Vec<Gram> {
    let text = Text::new(text);
    let hash = |part: &str| crc32fast::hash(part.as_bytes()) << 1;
    let mut grams: Vec<Gram> = text
        .folded()
        .split(|c: char| is_han(c) || !(c.is_alphanumeric() || c == '.'))
        .filter(|word| !word.is_empty())
        .map(hash)
        .collect();
    let mut previous = None;
    for c in text.folded().chars() {
        let this = is_han(c).then_some(u32::from(c));
        grams.extend(this.map(|this| this << 1 | 1));
        grams.extend(
            previous
                .zip(this)
                .map(|(a, b): (u32, u32)| (a.wrapping_mul(0x9e37_79b1) ^ b) << 1),
        );
        previous = this;
    }
    grams.sort_unstable();
    grams.dedup();
    grams
}

fn wording(heading: Option<&Excerpt>, body: &Excerpt) -> u64 {
    let folded = |excerpt: &Excerpt| Text::new(&excerpt.text).folded().to_owned();
    std::hash::BuildHasher::hash_one(
        &std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::default(),
        (heading.map(folded), folded(body)),
    )
}

/// A long passage holds more words by chance, and a heading says little by itself.
fn discount(passage: &Passage) -> f32 {
    /// The length of a usual sentence, and the share of the discount that goes by length.
    const USUAL_LENGTH: f32 = 35.0;
    const BY_LENGTH: f32 = 0.15;
    let by_role = match passage.role {
        Role::Sentence | Role::Verbatim => 1.0,
        Role::Heading => 0.5,
        Role::Header => 0.25,
        Role::Question | Role::Unread => 0.0,
    };
    by_role / (1.0 - BY_LENGTH + BY_LENGTH * passage.body.len() as f32 / USUAL_LENGTH)
}

impl Index {
    /// Indexes what `documents` assert, in passages of about `limit` characters at most.
    pub fn of_evidence(
        documents: Vec<Arc<Structure>>,
        limit: usize,
        watcher: &Watcher,
    ) -> Result<Self> {
        let mut all: Vec<Passage> = Vec::new();
        for (source, document) in documents.iter().enumerate() {
            let first = all.len();
            for mut passage in passages(document, source, limit) {
                watcher.check()?;
                passage.heading = passage.heading.map(|heading| first + heading);
                passage.body = citation::without_marks(&passage.body).unwrap_or(passage.body);
                if let Some(before) = all[first..].last_mut() {
                    reply::resolve(before, &mut passage);
                }
                all.push(passage);
            }
        }
        Self::new(documents, all, watcher)
    }

    /// Indexes all that `document` has, as it has it.
    pub fn of_wording(document: Arc<Structure>, limit: usize, watcher: &Watcher) -> Result<Self> {
        let passages = passages(&document, 0, limit);
        Self::new(vec![document], passages, watcher)
    }

    fn new(
        documents: Vec<Arc<Structure>>,
        passages: Vec<Passage>,
        watcher: &Watcher,
    ) -> Result<Self> {
        let described = |passage: &Passage| {
            watcher.check()?;
            let heading = passage.heading.map(|heading| &passages[heading].body);
            let label = passage.label.as_ref().map_or("", |label| &label.text);
            Ok((
                grams(&format!("{label}{}", passage.body.text)),
                wording(heading, &passage.body),
            ))
        };
        let (grams, wordings): (Vec<Vec<Gram>>, Vec<u64>) =
            passages.par_iter().map(described).collect::<Result<_>>()?;
        let mut postings = FxHashMap::<Gram, Vec<u32>>::default();
        for (grams, passage) in grams.iter().zip(0..) {
            for &gram in grams {
                postings.entry(gram).or_default().push(passage);
            }
        }
        Ok(Self {
            documents,
            discounts: passages.iter().map(discount).collect(),
            passages,
            grams,
            postings,
            wordings: wordings.into_iter().collect(),
        })
    }

    /// Whether any passage says anything.
    pub fn has_words(&self) -> bool {
        let has_words = |passage: &Passage| passage.body.text.contains(char::is_alphanumeric);
        self.passages
            .iter()
            .any(|passage| passage.role != Role::Unread && has_words(passage))
    }

    /// Where a passage stands in its document.
    pub fn span(&self, passage: usize) -> Span {
        let passage = &self.passages[passage];
        self.documents[passage.source].span(passage.extent)
    }

    /// Whether a document has this very sentence, under the same heading and with nothing to resolve.
    pub fn has_verbatim(&self, statement: &Statement) -> bool {
        self.wordings
            .contains(&wording(statement.headings.first(), &statement.resolved))
    }

    fn holders(&self, gram: Gram) -> &[u32] {
        self.postings.get(&gram).map_or(&[], Vec::as_slice)
    }

    /// The words of `query`, each weighed by its rarity. A single character counts for half.
    pub(super) fn weighted(&self, query: &str) -> Vec<(Gram, f32)> {
        let weight = |gram: Gram| {
            let rarity =
                (self.passages.len() as f32 + 1.0) / (self.holders(gram).len() as f32 + 0.5);
            (gram, rarity.ln_1p() * if gram & 1 == 1 { 0.5 } else { 1.0 })
        };
        grams(query).into_iter().map(weight).collect()
    }

    /// From 0 to 1: how much a run of these passages and a run of `other`'s have in common (Dice's coefficient).
    pub fn likeness(&self, ours: Range<usize>, other: &Self, theirs: Range<usize>) -> f32 {
        let (ours, theirs): (FxHashSet<Gram>, FxHashSet<Gram>) = (
            self.grams[ours].concat().into_iter().collect(),
            other.grams[theirs].concat().into_iter().collect(),
        );
        2.0 * ours.intersection(&theirs).count() as f32 / (ours.len() + theirs.len()).max(1) as f32
    }

    /// The headings over a passage, innermost first.
    pub fn headings(&self, passage: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.passages[passage].heading, |&heading| {
            self.passages[heading].heading
        })
    }

    /// How far a passage has `gram`: in itself, in a heading, or not at all.
    pub(super) fn holds(&self, passage: usize, gram: Gram) -> f32 {
        let has = |passage: usize| self.grams[passage].binary_search(&gram).is_ok();
        if has(passage) {
            1.0
        } else {
            HEADING * f32::from(self.headings(passage).any(has))
        }
    }

    pub(super) fn gain(&self, passage: usize, weighted: &[(Gram, f32)]) -> f32 {
        let held = weighted
            .iter()
            .map(|&(gram, weight)| weight * self.holds(passage, gram));
        held.sum::<f32>() * self.discounts[passage]
    }

    /// The passages most like `query`, best first.
    pub fn search(&self, query: &str) -> Vec<Hit> {
        let weighted = self.weighted(query);
        let scores = self.rough_scores(&weighted);
        let score = |passage: usize| scores.get(&(passage as u32)).copied().unwrap_or(0.0);
        let hit = |passage: usize| {
            let above = self.headings(passage).map(score).fold(0.0, f32::max);
            Hit {
                passage,
                score: (score(passage) + HEADING * above) * self.discounts[passage],
            }
        };
        let mut hits: Vec<Hit> = scores
            .keys()
            .map(|&passage| hit(passage as usize))
            .collect();
        let unweighed = scores.iter().map(|(&passage, &score)| Hit {
            passage: passage as usize,
            score,
        });
        let mut governed: Vec<usize> = Vec::new();
        for heading in best(unweighed.collect(), CANDIDATES) {
            let below = (heading.passage + 1..self.passages.len()).take(MOST_GOVERNED);
            let below = below.take_while(|&passage| {
                self.headings(passage).any(|above| above == heading.passage)
            });
            governed.extend(below.filter(|&passage| score(passage) == 0.0));
        }
        governed.sort_unstable();
        governed.dedup();
        hits.extend(governed.into_iter().map(hit));
        hits.retain(|hit| hit.score > 0.0);
        let exact = |hit: Hit| Hit {
            score: self.gain(hit.passage, &weighted),
            ..hit
        };
        best(
            best(hits, 2 * CANDIDATES).into_iter().map(exact).collect(),
            CANDIDATES,
        )
    }

    fn rough_scores(&self, weighted: &[(Gram, f32)]) -> FxHashMap<u32, f32> {
        let mut lists: Vec<(&[u32], f32)> = weighted
            .iter()
            .map(|&(gram, weight)| (self.holders(gram), weight))
            .collect();
        lists.sort_by_key(|(holders, _)| holders.len());
        let (mut scores, mut left) = (FxHashMap::<u32, f32>::default(), MOST_VISITED);
        for (holders, weight) in lists {
            // Part of a list would favour the passages that come first, so it serves only where there is nothing else.
            if holders.len() > left && scores.len() >= CANDIDATES {
                break;
            }
            let visited = &holders[..holders.len().min(left).min(if holders.len() > left {
                4 * CANDIDATES
            } else {
                left
            })];
            visited
                .iter()
                .for_each(|&passage| *scores.entry(passage).or_default() += weight);
            left -= visited.len();
        }
        scores
    }
}

fn best(mut hits: Vec<Hit>, count: usize) -> Vec<Hit> {
    let order = |a: &Hit, b: &Hit| b.score.total_cmp(&a.score).then(a.passage.cmp(&b.passage));
    if hits.len() > count {
        hits.select_nth_unstable_by(count, order);
        hits.truncate(count);
    }
    hits.sort_by(order);
    hits.shrink_to_fit();
    hits
}
