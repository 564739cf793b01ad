//! An inverted index over passages, by characters and pairs of them.

use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Excerpt, Passage, Statement, passages};
use crate::text::{Text, is_han};

const CANDIDATES: usize = 24;
const MOST_CHOSEN: usize = 4;
/// What a word of the heading counts for, against one of the passage itself.
const HEADING: f32 = 0.6;
/// A passage is chosen only if it adds this share of what the best one gave.
const WORTH_ADDING: f32 = 0.12;
/// What a word still counts for once a chosen passage has it.
const REPEATED: f32 = 0.3;
/// Passages within this many of each other are likely about one matter, and count from one date.
const REACH: usize = 40;
/// In a long source some distant passage always shares a few words by chance, so it counts for only this.
const DISTANT: f32 = 0.25;

type Gram = u32;

#[derive(Clone, Copy)]
pub(crate) struct Hit {
    pub passage: usize,
    pub score: f32,
}

pub(crate) struct Index {
    /// The passages of every document, with `heading` counted over them all.
    pub passages: Vec<Passage>,
    grams: Vec<Vec<Gram>>,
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

fn names_date(text: &str) -> bool {
    text.match_indices(['年', '月', '日'])
        .any(|(at, _)| text[..at].ends_with(|c: char| c.is_ascii_digit()))
}

fn wording(heading: Option<&Excerpt>, body: &Excerpt) -> u64 {
    let folded = |excerpt: &Excerpt| Text::new(&excerpt.text).folded().to_owned();
    std::hash::BuildHasher::hash_one(
        &std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::default(),
        (heading.map(folded), folded(body)),
    )
}

impl Index {
    /// Indexes `documents` in passages of at most `limit` characters.
    pub fn new(documents: &[&str], limit: usize) -> Self {
        let mut all: Vec<Passage> = Vec::new();
        for (source, document) in documents.iter().enumerate() {
            let first = all.len();
            all.extend(
                passages(source, document, limit)
                    .into_iter()
                    .map(|passage| Passage {
                        heading: passage.heading.map(|heading| first + heading),
                        ..passage
                    }),
            );
        }
        let described = |passage: &Passage| {
            (
                grams(&passage.body.text),
                wording(
                    passage.heading.map(|heading| &all[heading].body),
                    &passage.body,
                ),
            )
        };
        let (grams, wordings): (Vec<Vec<Gram>>, Vec<u64>) = all.par_iter().map(described).unzip();
        let mut postings = FxHashMap::<Gram, Vec<u32>>::default();
        for (grams, passage) in grams.iter().zip(0..) {
            grams
                .iter()
                .for_each(|&gram| postings.entry(gram).or_default().push(passage));
        }
        Self {
            passages: all,
            grams,
            postings,
            wordings: wordings.into_iter().collect(),
        }
    }

    /// Whether a document has this very sentence, under the same heading and with nothing to resolve.
    pub fn has_verbatim(&self, statement: &Statement) -> bool {
        self.wordings
            .contains(&wording(statement.heading.as_ref(), &statement.resolved))
    }

    /// Whether every part of `phrase` occurs in the documents.
    pub fn knows(&self, phrase: &str) -> bool {
        grams(phrase)
            .iter()
            .all(|gram| self.postings.contains_key(gram))
    }

    fn weight(&self, gram: Gram) -> f32 {
        let holders = self.postings.get(&gram).map_or(0, Vec::len) as f32;
        ((self.passages.len() as f32 + 1.0) / (holders + 0.5)).ln_1p()
            * if gram & 1 == 1 { 0.5 } else { 1.0 }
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
    fn holds(&self, passage: usize, gram: Gram) -> f32 {
        let has = |passage: usize| self.grams[passage].binary_search(&gram).is_ok();
        if has(passage) {
            1.0
        } else {
            HEADING * f32::from(self.headings(passage).any(has))
        }
    }

    /// A long passage holds more words by chance, and a heading says little by itself.
    fn discount(&self, passage: usize) -> f32 {
        let own = &self.passages[passage];
        (if own.is_heading {
            if own.is_item { 0.25 } else { 0.5 }
        } else {
            1.0
        }) / (0.85 + 0.15 * own.body.len() as f32 / 35.0)
    }

    /// The passages most like `query`, best first.
    pub fn search(&self, query: &str) -> Vec<Hit> {
        let weighted: Vec<(Gram, f32)> = grams(query)
            .into_iter()
            .map(|gram| (gram, self.weight(gram)))
            .collect();
        let mut scores = vec![0.0_f32; self.passages.len()];
        for (gram, weight) in &weighted {
            self.postings
                .get(gram)
                .into_iter()
                .flatten()
                .for_each(|&passage| scores[passage as usize] += weight);
        }
        let rough = |passage: usize| {
            scores[passage]
                + HEADING
                    * self
                        .headings(passage)
                        .map(|heading| scores[heading])
                        .fold(0.0, f32::max)
        };
        let hits = (0..scores.len())
            .map(|passage| Hit {
                passage,
                score: rough(passage) * self.discount(passage),
            })
            .filter(|hit| hit.score > 0.0);
        let exact = |hit: Hit| Hit {
            score: self.gain(hit.passage, &weighted),
            ..hit
        };
        best(
            best(hits.collect(), 2 * CANDIDATES)
                .into_iter()
                .map(exact)
                .collect(),
            CANDIDATES,
        )
    }

    fn gain(&self, passage: usize, weighted: &[(Gram, f32)]) -> f32 {
        weighted
            .iter()
            .map(|&(gram, weight)| weight * self.holds(passage, gram))
            .sum::<f32>()
            * self.discount(passage)
    }

    /// Of `hits`, those that between them say most of `query` in `budget` characters, the most telling first.
    pub fn select(&self, query: &str, hits: &[Hit], budget: usize) -> Vec<usize> {
        let mut weighted: Vec<(Gram, f32)> = grams(query)
            .into_iter()
            .map(|gram| (gram, self.weight(gram)))
            .collect();
        // The caller may have raised or lowered a hit's score, and that stays.
        let mut open: Vec<(usize, f32)> = hits
            .iter()
            .map(|hit| {
                (
                    hit.passage,
                    hit.score / self.gain(hit.passage, &weighted).max(1e-6),
                )
            })
            .collect();
        let (mut chosen, mut first_gain) = (Vec::<usize>::new(), None);
        while chosen.len() < MOST_CHOSEN {
            let nearness = |passage: usize| match chosen.first() {
                Some(&first)
                    if passage.abs_diff(first) > REACH
                        && self.passages[passage].source == self.passages[first].source =>
                {
                    DISTANT
                }
                _ => 1.0,
            };
            let gains = open.iter().enumerate().map(|(index, &(passage, favour))| {
                (
                    index,
                    favour * nearness(passage) * self.gain(passage, &weighted),
                )
            });
            let Some((index, gain)) = gains.rev().max_by(|a, b| a.1.total_cmp(&b.1)) else {
                break;
            };
            if gain < WORTH_ADDING * *first_gain.get_or_insert(gain) {
                break;
            }
            let (passage, _) = open.remove(index);
            if self.try_add(&mut chosen, passage, budget) {
                weighted.iter_mut().for_each(|(gram, weight)| {
                    *weight *= 1.0 - (1.0 - REPEATED) * self.holds(passage, *gram)
                });
            }
        }
        if names_date(query)
            && let Some(anchor) = chosen.first().and_then(|&first| self.anchor(first))
        {
            chosen.truncate(MOST_CHOSEN - 1);
            self.try_add(&mut chosen, anchor, budget + budget / 4);
        }
        // A sentence leans on the one before it, and the one after it often finishes its thought.
        for passage in chosen.clone().into_iter().take(2) {
            let refers_back = |passage: usize| {
                self.passages[passage].body.text.starts_with([
                    '该', '該', '其', '他', '她', '它', '此', '这', '這', '但', '上', '另',
                ])
            };
            let beside = |other: usize| {
                self.passages.get(other).is_some_and(|other| {
                    (other.source, other.line)
                        == (self.passages[passage].source, self.passages[passage].line)
                })
            };
            if passage > 0 && beside(passage - 1) && refers_back(passage) {
                self.try_add(&mut chosen, passage - 1, budget);
            }
            if beside(passage + 1) && refers_back(passage + 1) {
                self.try_add(&mut chosen, passage + 1, budget);
            }
        }
        chosen
    }

    /// The earlier passage that says when the 次日 or the 去年 of `passage` was.
    fn anchor(&self, passage: usize) -> Option<usize> {
        let own = &self.passages[passage];
        let says = |cues: &[&str]| cues.iter().any(|cue| own.body.text.contains(cue));
        let mut earlier = (passage.saturating_sub(REACH)..passage)
            .rev()
            .filter(|&other| self.passages[other].source == own.source);
        let text = |other: usize| self.passages[other].body.text.as_str();
        if says(&[
            "次日",
            "次年",
            "翌日",
            "翌年",
            "同年",
            "当天",
            "当日",
            "當天",
            "第二天",
            "第二年",
        ]) {
            earlier.find(|&other| names_date(text(other)))
        } else if says(&[
            "去年", "今年", "明年", "昨天", "今天", "明天", "上周", "本周", "下周", "下月",
        ]) {
            earlier.find(|&other| {
                names_date(text(other))
                    && ["日期", "时间", "時間"]
                        .iter()
                        .any(|label| text(other).starts_with(label))
            })
        } else {
            None
        }
    }

    /// Adds `passage` if it fits; the first is added whatever its length.
    fn try_add(&self, chosen: &mut Vec<usize>, passage: usize, budget: usize) -> bool {
        let is_new = !chosen.iter().any(|&other| {
            other == passage || self.headings(other).any(|heading| heading == passage)
        });
        chosen.push(passage);
        let fits = is_new && (chosen.len() == 1 || self.compose(chosen).len() <= budget);
        chosen.truncate(chosen.len() - usize::from(!fits));
        fits
    }

    /// The `chosen` passages in the documents' order, each after its title and nearest heading unless they have been given.
    pub fn compose(&self, chosen: &[usize]) -> Excerpt {
        let mut ordered = chosen.to_vec();
        ordered.sort_unstable();
        let (mut excerpt, mut given) = (Excerpt::default(), Vec::new());
        for &passage in ordered.iter().filter(|&&passage| {
            !chosen
                .iter()
                .any(|&other| self.headings(other).any(|heading| heading == passage))
        }) {
            let mut headings: Vec<usize> = self.headings(passage).collect();
            headings.reverse();
            // Of a deep outline, the title and the two nearest headings say enough.
            headings.drain(
                headings.len().min(1)..headings.len().saturating_sub(2).max(headings.len().min(1)),
            );
            for heading in headings
                .into_iter()
                .filter(|heading| !given.contains(heading))
                .collect::<Vec<_>>()
            {
                excerpt.append(&self.passages[heading].body);
                excerpt.glue(if excerpt.text.ends_with(['：', ':', '？', '?']) {
                    ""
                } else {
                    "："
                });
                given.push(heading);
            }
            excerpt.append(&self.passages[passage].body);
            excerpt.glue(
                if excerpt
                    .text
                    .ends_with(['。', '！', '？', '!', '?', '”', '；', '，', '：'])
                {
                    ""
                } else {
                    "。"
                },
            );
        }
        excerpt
    }
}

fn best(mut hits: Vec<Hit>, count: usize) -> Vec<Hit> {
    let order = |a: &Hit, b: &Hit| b.score.total_cmp(&a.score).then(a.passage.cmp(&b.passage));
    if hits.len() > count {
        hits.select_nth_unstable_by(count, order);
        hits.truncate(count);
    }
    hits.sort_by(order);
    hits
}
