//! Says which of the text's words, values and events answers to each of the hypothesis's.
//!
//! The weights and thresholds of this module were set by hand on `data/corpus`. The classifiers and
//! the sureness network learned from what they give, so retrain those after changing one.

mod events;
mod fit;
mod link;
mod slot;
mod values;

pub(crate) use events::{EventPair, Parties};
pub(crate) use link::{Link, MATCH, SURE_MATCH};
pub(crate) use slot::{LATER, OWN, SHARED, Slot};
pub(crate) use values::ValuePair;

use crate::analysis::{Analysis, Clause};
use crate::span::Extent;
use crate::tagger::argmax;

/// Among a term's matches, what one gains from each neighbour that matches too, from standing in
/// the clause that says most of the term's own, and from being inherited by that clause.
const FOR_NEIGHBOUR: f32 = 0.2;
const FOR_HOME: f32 = 0.5;
const FOR_INHERITED: f32 = 0.3;

/// What in the text answers to each part of the hypothesis. It has a direction: `h` always indexes
/// the hypothesis's terms, and `t` the text's.
pub(crate) struct Alignment<'a> {
    pub text: &'a Analysis,
    pub hypothesis: &'a Analysis,
    links: Vec<Link>,
    /// For each clause of the hypothesis, the text's clause that says most of it.
    pub homes: Vec<usize>,
    /// For each term of the hypothesis, its strongest link.
    pub coverage: Vec<f32>,
    /// For each term of the text, its strongest link.
    pub used: Vec<f32>,
    /// For each term of the hypothesis that is matched, the likeliest term of the text.
    pub targets: Vec<Option<usize>>,
    pub values: Vec<ValuePair<'a>>,
    pub events: Vec<EventPair<'a>>,
}

impl<'a> Alignment<'a> {
    pub fn new(text: &'a Analysis, hypothesis: &'a Analysis) -> Self {
        let (width, height) = (text.terms.len(), hypothesis.terms.len());
        let row = |h| (0..width).map(move |t| link::link(text, t, hypothesis, h));
        let mut alignment = Self {
            text,
            hypothesis,
            links: (0..height).flat_map(row).collect(),
            homes: Vec::new(),
            coverage: Vec::new(),
            used: Vec::new(),
            targets: Vec::new(),
            values: Vec::new(),
            events: Vec::new(),
        };
        alignment.coverage = (0..height)
            .map(|h| alignment.best_among(h, 0..width))
            .collect();
        alignment.used = (0..width)
            .map(|t| alignment.best_for(t, 0..height))
            .collect();
        alignment.homes = hypothesis
            .clauses
            .iter()
            .map(|clause| alignment.home(clause))
            .collect();
        alignment.targets = (0..height).map(|h| alignment.target(h)).collect();
        alignment.values = values::pair(&alignment);
        alignment.events = events::pair(&alignment);
        alignment
    }

    pub fn link(&self, h: usize, t: usize) -> Link {
        self.links[h * self.text.terms.len() + t]
    }

    /// The terms of the text that match `h`.
    pub fn matches(&self, h: usize) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.text.terms.len()).filter(move |&t| self.link(h, t).strength >= MATCH)
    }

    /// The strongest link from `h` to any of the text's `terms`.
    pub fn best_among(&self, h: usize, terms: impl Iterator<Item = usize>) -> f32 {
        terms.map(|t| self.link(h, t).strength).fold(0.0, f32::max)
    }

    /// The strongest link to `t` from any of the hypothesis's `terms`.
    pub fn best_for(&self, t: usize, terms: impl Iterator<Item = usize>) -> f32 {
        terms.map(|h| self.link(h, t).strength).fold(0.0, f32::max)
    }

    /// The share, by weight, of the hypothesis's `terms` that the text's `others` say.
    pub fn share(
        &self,
        terms: impl Iterator<Item = usize>,
        others: impl Iterator<Item = usize> + Clone,
    ) -> f32 {
        let (mut said, mut all) = (0.0, 0.0);
        for h in terms {
            let weight = self.hypothesis.terms[h].weight;
            said += weight * self.best_among(h, others.clone());
            all += weight;
        }
        if all > 0.0 { said / all } else { 0.0 }
    }

    /// How far a phrase of the text says a phrase of the hypothesis.
    pub fn phrase_share(&self, hypothesis: Extent, text: Extent) -> f32 {
        if self.hypothesis.folded()[hypothesis] == self.text.folded()[text] {
            return 1.0;
        }
        self.share(
            self.hypothesis.terms_in(hypothesis),
            self.text.terms_in(text),
        )
    }

    fn home(&self, clause: &Clause) -> usize {
        let score = |other: &Clause| {
            self.share(clause.terms.clone(), other.terms.clone())
                + self.share(clause.frame(), other.frame())
        };
        argmax(&self.text.clauses.iter().map(score).collect::<Vec<_>>())
    }

    fn target(&self, h: usize) -> Option<usize> {
        let home = &self.text.clauses[self.homes[self.hypothesis.terms[h].clause]];
        let beside = |t: usize, step: isize| {
            let (h, t) = (h.checked_add_signed(step)?, t.checked_add_signed(step)?);
            (h < self.hypothesis.terms.len() && t < self.text.terms.len())
                .then(|| self.link(h, t).strength)
        };
        let score = |&t: &usize| {
            let neighbours = beside(t, -1).unwrap_or(0.0) + beside(t, 1).unwrap_or(0.0);
            let place = if home.terms.contains(&t) {
                FOR_HOME
            } else {
                FOR_INHERITED * f32::from(home.holds(t))
            };
            self.link(h, t).strength + FOR_NEIGHBOUR * neighbours + place
        };
        // In reverse, so that the first of equals wins.
        self.matches(h)
            .rev()
            .max_by(|a, b| score(a).total_cmp(&score(b)))
    }

    /// The text's unmatched words that stand where `h` does: after its left neighbour's match, and
    /// before its right one's.
    pub fn replaced(&self, h: usize) -> [Option<usize>; 2] {
        let after_left = h
            .checked_sub(1)
            .and_then(|left| self.targets[left])
            .map(|t| t + 1);
        let before_right = self
            .targets
            .get(h + 1)
            .copied()
            .flatten()
            .and_then(|t| t.checked_sub(1));
        let is_dropped = |&t: &usize| {
            self.text.terms.get(t).is_some_and(|term| term.is_content())
                && self.used[t] < SURE_MATCH
        };
        [
            after_left.filter(is_dropped),
            before_right.filter(is_dropped),
        ]
    }

    /// Whether the text's clause `other` speaks of everything that the hypothesis's `terms` name.
    pub fn says_all(&self, mut terms: impl Iterator<Item = usize>, other: &Clause) -> bool {
        terms.all(|h| {
            !self.hypothesis.terms[h].is_content() || self.best_among(h, other.frame()) >= MATCH
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repeated_word_goes_to_the_clause_that_says_the_rest() {
        let text = Analysis::given("东区的房价上涨，西区的房价下跌。");
        for (hypothesis, clause) in [("东区的房价上涨。", 0), ("西区的房价下跌。", 1)]
        {
            let hypothesis = Analysis::given(hypothesis);
            let target =
                Alignment::new(&text, &hypothesis).targets[hypothesis.term("房价")].unwrap();
            assert_eq!(
                (text.word(target), text.terms[target].clause),
                ("房价", clause)
            );
        }
    }

    #[test]
    fn a_new_word_knows_the_word_that_it_replaces() {
        let text = Analysis::given("村民用玉米酿酒。");
        let hypothesis = Analysis::given("村民用葡萄酿酒。");
        let alignment = Alignment::new(&text, &hypothesis);
        assert_eq!(
            alignment.replaced(hypothesis.term("葡萄"))[1],
            Some(text.term("玉米"))
        );
        assert_eq!(alignment.targets[hypothesis.term("葡萄")], None);
    }
}
