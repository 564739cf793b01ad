//! Chooses the passages that between them say most of a claim, and puts them together as one text.

use super::{Hit, Index, Role};
use crate::lexicon::{HasAny, words};
use crate::structure::Excerpt;
use crate::text::Text;

const MOST_CHOSEN: usize = 4;
/// A passage is chosen only if it adds this share of what the best one gave.
const WORTH_ADDING: f32 = 0.12;
/// What a word still counts for once a chosen passage has it.
const REPEATED: f32 = 0.3;
/// Passages within this many of each other are likely about one matter, and count from one date.
const REACH: usize = 40;
/// In a long source some distant passage always shares a few words by chance, so it counts for only this.
const DISTANT: f32 = 0.25;

fn names_date(text: &str) -> bool {
    let mut units = text.match_indices(['年', '月', '日']);
    units.any(|(at, _)| text[..at].ends_with(|c: char| c.is_ascii_digit()))
}

impl Index {
    /// Of `hits`, those that between them say most of `query` in `budget` characters, the most telling first.
    pub fn select(&self, query: &str, hits: &[Hit], budget: usize) -> Vec<usize> {
        let mut chosen = self.cover(query, hits, budget);
        if names_date(query)
            && let Some(anchor) = chosen.first().and_then(|&first| self.anchor(first))
        {
            chosen.truncate(MOST_CHOSEN - 1);
            self.try_add(&mut chosen, anchor, budget + budget / 4);
        }
        // A sentence leans on the one before it, and the one after it often finishes its thought.
        for passage in chosen.clone().into_iter().take(2) {
            if self.refers_back(passage) {
                self.try_add(&mut chosen, passage - 1, budget);
            }
            if self.refers_back(passage + 1) {
                self.try_add(&mut chosen, passage + 1, budget);
            }
        }
        chosen
    }

    /// Takes the passage that adds most, again and again.
    fn cover(&self, query: &str, hits: &[Hit], budget: usize) -> Vec<usize> {
        let mut weighted = self.weighted(query);
        // The caller may have raised or lowered a hit's score, and that stays.
        let favoured = |hit: &Hit| {
            (
                hit.passage,
                hit.score / self.gain(hit.passage, &weighted).max(1e-6),
            )
        };
        let mut open: Vec<(usize, f32)> = hits.iter().map(favoured).collect();
        let (mut chosen, mut first_gain) = (Vec::<usize>::new(), None);
        while chosen.len() < MOST_CHOSEN {
            let is_distant = |passage: usize| {
                chosen.first().is_some_and(|&first| {
                    passage.abs_diff(first) > REACH
                        && self.passages[passage].source == self.passages[first].source
                })
            };
            let gain = |&(passage, favour): &(usize, f32)| {
                favour
                    * self.gain(passage, &weighted)
                    * if is_distant(passage) { DISTANT } else { 1.0 }
            };
            let gains = open.iter().map(gain).enumerate();
            let Some((index, gain)) = gains.rev().max_by(|a, b| a.1.total_cmp(&b.1)) else {
                break;
            };
            if gain < WORTH_ADDING * *first_gain.get_or_insert(gain) {
                break;
            }
            let (passage, _) = open.remove(index);
            if self.try_add(&mut chosen, passage, budget) {
                for (gram, weight) in &mut weighted {
                    *weight *= 1.0 - (1.0 - REPEATED) * self.holds(passage, *gram);
                }
            }
        }
        chosen
    }

    /// Whether `passage` goes on from the one before it in its paragraph.
    fn refers_back(&self, passage: usize) -> bool {
        let Some([before, own]) = passage
            .checked_sub(1)
            .and_then(|before| self.passages.get(before..=passage))
        else {
            return false;
        };
        let opening: String = own.body.text.chars().take(2).collect();
        (before.source, before.block) == (own.source, own.block)
            && Text::new(&opening)
                .folded()
                .starts_with_any(words!("refers back"))
    }

    /// The earlier passage that says when the 次日 or the 去年 of `passage` was.
    fn anchor(&self, passage: usize) -> Option<usize> {
        let own = &self.passages[passage];
        let said = Text::new(&own.body.text);
        let text = |other: usize| self.passages[other].body.text.as_str();
        let mut dated = (passage.saturating_sub(REACH)..passage)
            .rev()
            .filter(|&other| self.passages[other].source == own.source && names_date(text(other)));
        if said.folded().has_any(words!("counts from the last date")) {
            dated.next()
        } else if said
            .folded()
            .has_any(words!("counts from the document's date"))
        {
            dated.find(|&other| {
                Text::new(text(other))
                    .folded()
                    .starts_with_any(words!("dates a document"))
            })
        } else {
            None
        }
    }

    /// Adds `passage` if it fits; the first is added whatever its length.
    fn try_add(&self, chosen: &mut Vec<usize>, passage: usize, budget: usize) -> bool {
        let is_new = !chosen.contains(&passage) && !self.heads_any(passage, chosen);
        chosen.push(passage);
        let fits = is_new && (chosen.len() == 1 || self.compose(chosen).len() <= budget);
        chosen.truncate(chosen.len() - usize::from(!fits));
        fits
    }

    fn heads_any(&self, passage: usize, others: &[usize]) -> bool {
        others
            .iter()
            .any(|&other| self.headings(other).any(|heading| heading == passage))
    }

    /// The `chosen` passages in the documents' order, each after its headings and its label unless they have been given.
    pub fn compose(&self, chosen: &[usize]) -> Excerpt {
        let mut ordered = chosen.to_vec();
        ordered.sort_unstable();
        ordered.retain(|&passage| !self.heads_any(passage, chosen));
        let (mut excerpt, mut given, mut last_block) = (Excerpt::default(), Vec::new(), None);
        for passage in ordered {
            let own = &self.passages[passage];
            let mut headings: Vec<usize> = self.headings(passage).collect();
            // Of a deep outline, the title and the two nearest headings say enough.
            if headings.len() > 3 {
                headings.drain(2..headings.len() - 1);
            }
            for heading in headings.into_iter().rev() {
                if !given.contains(&heading) {
                    let heading_role = self.passages[heading].role;
                    push_closed(
                        &mut excerpt,
                        &self.passages[heading].body,
                        if heading_role == Role::Question {
                            "？"
                        } else {
                            "："
                        },
                    );
                    given.push(heading);
                }
            }
            if let Some(label) = own
                .label
                .as_ref()
                .filter(|_| last_block != Some((own.source, own.block)))
            {
                excerpt.append(label);
            }
            last_block = Some((own.source, own.block));
            push_closed(&mut excerpt, &own.body, "。");
        }
        excerpt
    }
}

/// Adds `words`, and `mark` unless they end in punctuation of their own.
fn push_closed(excerpt: &mut Excerpt, words: &Excerpt, mark: &str) {
    excerpt.append(words);
    if !excerpt.text.ends_with(|c| "。！？!?”；，：:".contains(c)) {
        excerpt.glue(mark);
    }
}
