//! Finds which passages of the new version stand for which of the old, wherever they have moved.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::passage::{Index, Passage, Role};
use crate::text::Text;
use crate::watcher::Watcher;

/// The least likeness of two passages that stand in different places, and of two that stand in the same place.
const MOVED: f32 = 0.42;
const IN_PLACE: f32 = 0.1;
/// A neighbour joins a split or merged passage if it adds this much likeness.
const WORTH_JOINING: f32 = 0.08;
const MOST_JOINED: usize = 4;

/// Runs of passages that answer to each other. Either may be empty.
pub(super) struct Match {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

impl Match {
    pub fn has_both(&self) -> bool {
        !self.old.is_empty() && !self.new.is_empty()
    }
}

struct Matcher<'a> {
    sides: [&'a Index; 2],
    /// For each passage of each side, a passage of the other that it is matched with.
    partners: [Vec<Option<usize>>; 2],
    matches: Vec<Match>,
}

/// Every passage of both versions, in the new one's order, with what was removed where it stood.
pub(super) fn matches(
    old: &Index,
    new: &Index,
    limit: usize,
    watcher: &Watcher,
) -> Result<Vec<Match>> {
    let mut matcher = Matcher {
        sides: [old, new],
        partners: [old, new].map(|side| vec![None; side.passages.len()]),
        matches: Vec::new(),
    };
    matcher.identical();
    matcher.similar(limit, watcher);
    watcher.check()?;
    let Matcher {
        partners,
        mut matches,
        ..
    } = matcher;
    let mut place = 0;
    for (index, partner) in partners[0].iter().enumerate() {
        match partner {
            Some(partner) => place = partner + 1,
            None => matches.push(Match {
                old: index..index + 1,
                new: place..place,
            }),
        }
    }
    matches.extend(
        (0..partners[1].len())
            .filter(|&index| partners[1][index].is_none())
            .map(|index| Match {
                old: 0..0,
                new: index..index + 1,
            }),
    );
    matches.sort_by_key(|found| (found.new.start, found.new.end, found.old.start));
    Ok(matches)
}

impl Matcher<'_> {
    fn record(&mut self, old: Range<usize>, new: Range<usize>) {
        self.partners[0][old.clone()].fill(Some(new.end - 1));
        self.partners[1][new.clone()].fill(Some(old.end - 1));
        self.matches.push(Match { old, new });
    }

    /// Passages with the same words: first those with the same surroundings, so that a repeated sentence finds its own twin.
    fn identical(&mut self) {
        let hashed = |words: &dyn Fn(&mut DefaultHasher)| {
            let mut hasher = DefaultHasher::new();
            words(&mut hasher);
            hasher.finish()
        };
        let words = self.sides.map(|side| {
            // An item's last mark depends on whether it ends its list.
            let folded = |passage: &Passage| {
                Text::new(&passage.body.text)
                    .folded()
                    .trim_end_matches(['。', ';'])
                    .to_owned()
            };
            side.passages.par_iter().map(folded).collect::<Vec<_>>()
        });
        // How many headings, and how many passages before and after it, must be the same too.
        for (headings, before, after) in [
            (usize::MAX, 1, 1),
            (usize::MAX, 1, 0),
            (0, 1, 1),
            (usize::MAX, 0, 1),
            (0, 1, 0),
            (usize::MAX, 0, 0),
            (1, 0, 0),
            (0, 0, 0),
        ] {
            let key = |side: usize, index: usize| {
                let words = &words[side];
                let surroundings = hashed(&|hasher| {
                    self.sides[side]
                        .headings(index)
                        .take(headings)
                        .for_each(|heading| words[heading].hash(hasher));
                    words[index.saturating_sub(before)..words.len().min(index + after + 1)]
                        .hash(hasher);
                });
                (&words[index], surroundings)
            };
            let mut waiting = FxHashMap::<_, VecDeque<usize>>::default();
            self.unmatched(0)
                .for_each(|old| waiting.entry(key(0, old)).or_default().push_back(old));
            let twins = self
                .unmatched(1)
                .filter_map(|new| Some((waiting.get_mut(&key(1, new))?.pop_front()?, new)));
            for (old, new) in twins.collect::<Vec<_>>() {
                self.record(old..old + 1, new..new + 1);
            }
        }
    }

    fn unmatched(&self, side: usize) -> impl Iterator<Item = usize> {
        (0..self.partners[side].len()).filter(move |&index| self.partners[side][index].is_none())
    }

    /// The old passages that lie where `new` does, going by the matched passages on either side of it.
    fn in_place(&self, new: usize) -> Vec<usize> {
        let free = |old: &usize| self.partners[0][*old].is_none();
        let before = self.partners[1][..new]
            .iter()
            .rev()
            .take(8)
            .flatten()
            .next()
            .map(|old| old + 1)
            .or((new < 8).then_some(0));
        let after = self.partners[1][new..]
            .iter()
            .take(8)
            .flatten()
            .next()
            .copied()
            .or((new + 8 > self.partners[1].len()).then_some(self.partners[0].len()));
        let forward = before
            .into_iter()
            .flat_map(|start| (start..self.partners[0].len()).take(8).take_while(free));
        forward
            .chain(
                after
                    .into_iter()
                    .flat_map(|end| (0..end).rev().take(8).take_while(free)),
            )
            .collect()
    }

    fn likeness(&self, old: Range<usize>, new: Range<usize>) -> f32 {
        self.sides[0].likeness(old, self.sides[1], new)
    }

    fn similar(&mut self, limit: usize, watcher: &Watcher) {
        let open: Vec<usize> = self.unmatched(1).collect();
        let candidates = open
            .par_iter()
            .filter(|_| watcher.check().is_ok())
            .flat_map_iter(|&new| {
                let near = self.in_place(new);
                let far = self.sides[0]
                    .search(&self.sides[1].passages[new].body.text)
                    .into_iter()
                    .map(|hit| hit.passage)
                    .filter(|&old| self.partners[0][old].is_none());
                let scored = far
                    .take(4)
                    .chain(near.clone())
                    .map(|old| {
                        (
                            self.likeness(old..old + 1, new..new + 1),
                            near.contains(&old),
                            old,
                        )
                    })
                    .collect::<Vec<_>>();
                scored
                    .into_iter()
                    .filter(|&(likeness, near, _)| likeness >= if near { IN_PLACE } else { MOVED })
                    .map(move |(likeness, near, old)| (likeness + 0.15 * f32::from(near), old, new))
            });
        let mut candidates: Vec<(f32, usize, usize)> = candidates.collect();
        candidates.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (_, old, new) in candidates {
            if self.partners[0][old].is_none() && self.partners[1][new].is_none() {
                let [old, new] = self.joined([old..old + 1, new..new + 1], limit);
                self.record(old, new);
            }
        }
    }

    /// Takes in free neighbours on either side for as long as that makes the two more alike.
    fn joined(&self, mut runs: [Range<usize>; 2], limit: usize) -> [Range<usize>; 2] {
        let likeness = |[old, new]: &[Range<usize>; 2]| self.likeness(old.clone(), new.clone());
        loop {
            let grown = [(0, false), (0, true), (1, false), (1, true)]
                .into_iter()
                .filter_map(|(side, forward)| {
                    let Range { start, end } = runs[side];
                    let next = if forward { end } else { start.checked_sub(1)? };
                    let mut grown = runs.clone();
                    grown[side] = start.min(next)..end.max(next + 1);
                    let passages = self.sides[side].passages.get(grown[side].clone())?;
                    let fits = passages.len() <= MOST_JOINED
                        && passages
                            .iter()
                            .map(|passage| passage.body.len())
                            .sum::<usize>()
                            <= limit;
                    (fits
                        && runs[1 - side].len() == 1
                        && self.partners[side][next].is_none()
                        && passages.iter().all(|passage| {
                            passage.role == Role::Sentence && passage.block == passages[0].block
                        }))
                    .then_some(grown)
                });
            match grown.max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
                Some(grown) if likeness(&grown) > likeness(&runs) + WORTH_JOINING => runs = grown,
                _ => return runs,
            }
        }
    }
}
