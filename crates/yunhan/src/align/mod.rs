//! Matches the hypothesis's words, values and events with the text's.

mod derived;
mod events;
mod link;
mod respell;
mod slot;
mod sureness;
mod values;

pub(crate) use derived::Derived;
pub(crate) use events::EventPair;
pub(crate) use link::{Link, MATCH};
pub(crate) use respell::unstopped;
pub(crate) use values::ValuePair;

use crate::analysis::{Analysis, Clause};
use crate::text::Extent;

/// What in the text answers to each part of the hypothesis. It has a direction: `h` always indexes the
/// hypothesis's terms, and `t` the text's.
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
    pub values: Vec<ValuePair>,
    pub derived: Vec<Derived>,
    pub events: Vec<EventPair<'a>>,
}

impl<'a> Alignment<'a> {
    pub fn new(text: &'a Analysis, hypothesis: &'a Analysis) -> Self {
        let (width, height) = (text.terms.len(), hypothesis.terms.len());
        let links = (0..height).flat_map(|h| (0..width).map(move |t| link::link(text, t, hypothesis, h))).collect();
        let mut alignment = Self {
            text,
            hypothesis,
            links,
            homes: Vec::new(),
            coverage: Vec::new(),
            used: Vec::new(),
            targets: Vec::new(),
            values: Vec::new(),
            derived: Vec::new(),
            events: Vec::new(),
        };
        alignment.coverage = (0..height).map(|h| alignment.best_among(h, 0..width)).collect();
        alignment.used = (0..width).map(|t| alignment.best_for(t, 0..height)).collect();
        alignment.homes = hypothesis.clauses.iter().map(|clause| alignment.home(clause)).collect();
        alignment.targets = (0..height).map(|h| alignment.target(h)).collect();
        alignment.values = values::pair(&alignment);
        alignment.derived = derived::derive(&alignment);
        alignment.events = events::pair(&alignment);
        alignment
    }

    pub fn link(&self, h: usize, t: usize) -> Link {
        self.links[h * self.text.terms.len() + t]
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
    pub fn share(&self, terms: impl Iterator<Item = usize>, others: impl Iterator<Item = usize> + Clone) -> f32 {
        let (said, all) = terms.fold((0.0, 0.0), |(said, all), h| {
            let weight = self.hypothesis.terms[h].weight;
            (said + weight * self.best_among(h, others.clone()), all + weight)
        });
        if all > 0.0 { said / all } else { 0.0 }
    }

    /// How far a phrase of the text says a phrase of the hypothesis.
    pub fn phrase_share(&self, hypothesis: Extent, text: Extent) -> f32 {
        let same = self.hypothesis.folded()[hypothesis] == self.text.folded()[text];
        if same { 1.0 } else { self.share(self.hypothesis.terms_in(hypothesis), self.text.terms_in(text)) }
    }

    fn home(&self, clause: &Clause) -> usize {
        let score = |other: &Clause| {
            self.share(clause.terms.clone(), other.terms.clone()) + self.share(clause.frame(), other.frame())
        };
        crate::network::argmax(&self.text.clauses.iter().map(score).collect::<Vec<_>>())
    }

    fn target(&self, h: usize) -> Option<usize> {
        let home = &self.text.clauses[self.homes[self.hypothesis.terms[h].clause]];
        let beside = |t: usize, step: isize| {
            let (h, t) = (h.checked_add_signed(step)?, t.checked_add_signed(step)?);
            (h < self.hypothesis.terms.len() && t < self.text.terms.len()).then(|| self.link(h, t).strength)
        };
        let score = |&t: &usize| {
            let context = beside(t, -1).unwrap_or(0.0) + beside(t, 1).unwrap_or(0.0);
            self.link(h, t).strength
                + 0.2 * context
                + if home.terms.contains(&t) { 0.5 } else { 0.3 * f32::from(home.holds(t)) }
        };
        let matched = (0..self.text.terms.len()).rev().filter(|&t| self.link(h, t).strength >= MATCH);
        matched.max_by(|a, b| score(a).total_cmp(&score(b)))
    }

    /// The text's unmatched words that stand where `h` does: after its left neighbour's match, and before its right one's.
    pub fn replaced(&self, h: usize) -> [Option<usize>; 2] {
        let after_left = h.checked_sub(1).and_then(|left| self.targets[left]).map(|t| t + 1);
        let before_right = self.targets.get(h + 1).copied().flatten().and_then(|t| t.checked_sub(1));
        [after_left, before_right]
            .map(|t| t.filter(|&t| self.text.terms.get(t).is_some_and(|term| term.is_content()) && self.used[t] < 0.9))
    }

    /// Whether the text's clause `other` speaks of everything that the hypothesis's `terms` name.
    pub fn says_all(&self, mut terms: impl Iterator<Item = usize>, other: &Clause) -> bool {
        terms.all(|h| !self.hypothesis.terms[h].is_content() || self.best_among(h, other.frame()) >= MATCH)
    }
}
