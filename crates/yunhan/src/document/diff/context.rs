//! What a passage means beyond its own words: what governs it, what it limits, where it stands among steps.

use rustc_hash::{FxHashMap, FxHashSet};
use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::matching::Match;
use super::reason::Reason;
use super::version::Version;
use crate::lexicon::{HasAny, words};
use crate::passage::Role;
use crate::span::Extent;
use crate::structure::Style;
use crate::text::{Text, segment};

pub(super) struct Context<'a> {
    old: &'a Version,
    new: &'a Version,
    /// For each passage of the old version and of the new, the match that it is in, if that has both sides.
    matched: [Vec<Option<usize>>; 2],
    matches: &'a [Match],
    /// The matches that have changed places with others.
    moved: FxHashSet<usize>,
    /// Those that have changed places with others under the same governor.
    reordered: FxHashSet<usize>,
}

/// Those of `sequence` that are out of order, given each one's old place.
fn out_of_order(sequence: &[(usize, usize)]) -> Vec<usize> {
    let mut sorted = sequence.to_vec();
    sorted.sort_unstable();
    let operations = capture_diff_slices(Algorithm::Patience, &sorted, sequence);
    let edits = operations
        .iter()
        .map(|operation| operation.as_tag_tuple())
        .filter(|edit| edit.0 != DiffTag::Equal);
    edits
        .flat_map(|(_, _, now)| &sequence[now])
        .map(|&(_, index)| index)
        .collect()
}

fn folded(text: &str) -> String {
    Text::new(text).folded().to_owned()
}

impl<'a> Context<'a> {
    /// `matches` are in the new version's order.
    pub fn new(old: &'a Version, new: &'a Version, matches: &'a [Match]) -> Self {
        let mut matched = [old, new].map(|version| vec![None; version.index.passages.len()]);
        let (mut all, mut siblings) = (Vec::new(), FxHashMap::<_, Vec<_>>::default());
        for (index, found) in matches
            .iter()
            .enumerate()
            .filter(|(_, found)| found.has_both())
        {
            matched[0][found.old.clone()].fill(Some(index));
            matched[1][found.new.clone()].fill(Some(index));
            all.push((found.old.start, index));
            let parents = (
                old.block(found.old.start).parent,
                new.block(found.new.start).parent,
            );
            siblings
                .entry(parents)
                .or_default()
                .push((found.old.start, index));
        }
        let reordered = siblings
            .values()
            .flat_map(|sequence| out_of_order(sequence));
        Self {
            old,
            new,
            matched,
            matches,
            moved: out_of_order(&all).into_iter().collect(),
            reordered: reordered.collect(),
        }
    }

    /// The new passage that stands for an old one.
    pub fn partner(&self, old: usize) -> Option<usize> {
        Some(self.matches[self.matched[0][old]?].new.start)
    }

    /// Why match `index` says something else, though its own words may not.
    pub fn change(&self, index: usize) -> Option<Reason> {
        let (was, now) = (self.matches[index].old.start, self.matches[index].new.start);
        let label = |version: &Version, passage| {
            version
                .passage(passage)
                .label
                .as_ref()
                .map(|label| label.text.clone())
        };
        let labels = label(self.old, was).zip(label(self.new, now));
        let relabelled =
            labels.filter(|(a, b)| folded(a) != folded(b) && self.moved.contains(&index));
        (self.other_governor(index, was, now))
            .or(relabelled.map(|(a, b)| Reason::Moved(Some(a), Some(b))))
            .or_else(|| self.other_antecedent(was, now))
            .or_else(|| {
                (self.reordered.contains(&index) && self.is_step(now)).then_some(Reason::Order)
            })
    }

    fn other_governor(&self, index: usize, was: usize, now: usize) -> Option<Reason> {
        let governors = [self.old.passage(was).heading, self.new.passage(now).heading];
        let [old_match, new_match] = [0, 1].map(|side| self.matched[side][governors[side]?]);
        if old_match == new_match {
            // They are one, or each is reported as removed or added.
            return None;
        }
        // A heading that is put in or taken out above a passage is reported by itself.
        let is_lost =
            |side: usize, found: Option<usize>| governors[side].is_some() && found.is_none();
        let governs_there = |found: Option<usize>, is_old: bool| {
            found.is_some_and(|found| match is_old {
                true => self.matches[found]
                    .new
                    .clone()
                    .any(|passage| self.new.governors.contains(&passage)),
                false => self.matches[found]
                    .old
                    .clone()
                    .any(|passage| self.old.governors.contains(&passage)),
            })
        };
        let stays = !self.moved.contains(&index);
        if stays
            && (is_lost(0, old_match)
                || is_lost(1, new_match)
                || !(governs_there(old_match, true) || governs_there(new_match, false)))
        {
            return None;
        }
        let [from, to] = [(self.old, governors[0]), (self.new, governors[1])]
            .map(|(version, governor)| Some(version.passage(governor?).body.text.clone()));
        let [a, b] = [&from, &to].map(|words| folded(words.as_deref().unwrap_or_default()));
        let is_general = |heading: &str| {
            heading.is_empty()
                || words!("heads anything").contains(&heading.replace(' ', "").as_str())
        };
        // An article stands by itself in any chapter, unless the chapters are those of different parties.
        let is_chapter = |version: &Version, governor: Option<usize>, passage| {
            governor.is_none_or(|governor| version.is_above_article(governor, passage))
        };
        let are_chapters =
            is_chapter(self.old, governors[0], was) && is_chapter(self.new, governors[1], now);
        let are_of_parties = party(&a).zip(party(&b)).is_some_and(|(a, b)| a != b);
        let is_same_path = a == b && {
            let path = |version: &Version, passage| {
                version
                    .index
                    .headings(passage)
                    .map(|above| folded(&version.passage(above).body.text))
                    .collect::<Vec<_>>()
            };
            path(self.old, was) == path(self.new, now) && self.old.address(governors[0]?).is_none()
        };
        let is_idle =
            is_same_path || (is_general(&a) && is_general(&b)) || (are_chapters && !are_of_parties);
        (!is_idle).then_some(Reason::Moved(from, to))
    }

    /// A proviso, or any sentence that leans on the one before it, now follows another.
    fn other_antecedent(&self, was: usize, now: usize) -> Option<Reason> {
        let own = self.new.passage(now);
        let said = folded(&own.body.text);
        let said = said.trim_end_matches(['。', ';', '.']);
        let is_proviso = said.starts_with_any(words!("leans on the sentence before"))
            || said.ends_with_any(words!("ends a proviso"));
        let opens = |version: &Version, passage: usize| {
            passage == 0
                || version.clause(passage) != version.clause(passage - 1)
                || version.passage(passage).heading == Some(passage - 1)
        };
        if own.role != Role::Sentence
            || (opens(self.old, was) && opens(self.new, now))
            || (own.is_item && !is_proviso)
        {
            return None;
        }
        let (before_was, before_now) = (was.checked_sub(1)?, now.checked_sub(1)?);
        let antecedents = [self.matched[0][before_was], self.matched[1][before_now]];
        // A sentence with no subject of its own takes that of its article.
        let has_left_clause = self.old.clause(was).is_some()
            && !opens(self.old, was)
            && !opens(self.new, now)
            && antecedents.iter().all(Option::is_some)
            && self
                .partner(before_was)
                .is_some_and(|partner| self.new.clause(partner) != self.new.clause(now))
            && antecedents[1].is_some_and(|found| {
                self.old.clause(self.matches[found].old.start) != self.old.clause(was)
            });
        (antecedents[0] != antecedents[1] && (is_proviso || has_left_clause)).then(|| {
            Reason::Antecedent(
                self.old.passage(before_was).body.text.clone(),
                self.new.passage(before_now).body.text.clone(),
            )
        })
    }

    /// Whether the passage is one of several whose order matters.
    fn is_step(&self, passage: usize) -> bool {
        let own = self.new.passage(passage);
        let above: String = self
            .new
            .index
            .headings(passage)
            .take(2)
            .map(|above| folded(&self.new.passage(above).body.text))
            .collect();
        let said = folded(&own.body.text);
        let style = self
            .new
            .block(passage)
            .number
            .as_ref()
            .map(|number| number.style);
        // An instruction opens with no subject.
        let is_instruction = matches!(
            style,
            Some(Style::Decimal(1) | Style::InBrackets | Style::Circled)
        ) && !above.has_any(words!("leads to alternatives"))
            && segment(&said, Extent::new(0, said.len()))
                .first()
                .is_some_and(|word| !word.tag.starts_with(['n', 'r', 'm', 't']));
        style != Some(Style::Article)
            && (is_instruction
                || said.starts_with_any(words!("opens a step"))
                || ((own.is_item || style.is_some()) && above.has_any(words!("gives an order"))))
    }
}

/// The party that a heading begins with: the 出租人 of 出租人的义务.
fn party(heading: &str) -> Option<&str> {
    /// In characters.
    const LONGEST: usize = 5;
    let mut opening = heading.char_indices().take(LONGEST).skip(1);
    let (at, ending) = opening.find(|&(_, c)| "方人者".contains(c))?;
    Some(&heading[..at + ending.len_utf8()])
}
