//! Clauses, each with the subject, time and setting that it takes from elsewhere.

use std::ops::Range;

use super::term::{Class, Term};
use crate::span::Extent;
use crate::tagger::{Event, Role};
use crate::value::{Mention, Value};

/// What stands between two commas or stops.
#[derive(Clone)]
pub(crate) struct Clause {
    pub extent: Extent,
    pub sentence: usize,
    pub terms: Range<usize>,
    /// Terms outside it that it speaks of too.
    pub inherited: Vec<usize>,
}

impl Clause {
    /// Its own terms and the inherited ones.
    pub fn frame(&self) -> impl Iterator<Item = usize> + Clone {
        self.terms.clone().chain(self.inherited.iter().copied())
    }

    pub fn holds(&self, term: usize) -> bool {
        self.terms.contains(&term) || self.inherited.contains(&term)
    }
}

/// The terms that overlap `extent`.
pub(crate) fn terms_in(terms: &[Term], extent: Extent) -> Range<usize> {
    let start = terms.partition_point(|term| term.extent.end <= extent.start);
    start..start + terms[start..].partition_point(|term| term.extent.start < extent.end)
}

/// `events` are in the order of their predicates.
pub(super) fn clauses(
    extents: &[Extent],
    sentences: &[Extent],
    terms: &[Term],
    events: &[Event],
    mentions: &[Mention],
) -> Vec<Clause> {
    let terms = Terms {
        all: terms,
        mentions,
    };
    let mut clauses: Vec<Clause> = Vec::with_capacity(extents.len());
    // Clauses with no event that open a sentence (试用期内, 标题：) set the scene for the rest of it.
    let (mut setting, mut is_opening) = (Vec::new(), true);
    for &extent in extents {
        let sentence = sentences.partition_point(|sentence| sentence.end <= extent.start);
        let previous = clauses.last().filter(|last| last.sentence == sentence);
        if previous.is_none() {
            (setting, is_opening) = (Vec::new(), true);
        }
        let events =
            &events[events.partition_point(|event| event.predicate.start < extent.start)..];
        let events = &events[..events.partition_point(|event| event.predicate.start < extent.end)];
        let mut clause = Clause {
            extent,
            sentence,
            terms: terms_in(terms.all, extent),
            inherited: setting.clone(),
        };
        for argument in events.iter().flat_map(|event| &event.arguments) {
            let is_lasting =
                argument.role.is_participant() || matches!(argument.role, Role::T | Role::L);
            if is_lasting && argument.extent.end <= extent.start {
                clause
                    .inherited
                    .extend(terms_in(terms.all, argument.extent));
            }
        }
        if let Some(previous) = previous {
            clause
                .inherited
                .extend(terms.carried(previous, &clause, !events.is_empty()));
        }
        clause.inherited.sort_unstable();
        clause.inherited.dedup();
        is_opening &= events.is_empty()
            && !clause
                .terms
                .clone()
                .any(|term| matches!(terms.value(term), Some(Value::Amount(_))));
        if is_opening {
            setting.extend(clause.terms.clone());
        }
        clauses.push(clause);
    }
    clauses
}

struct Terms<'a> {
    all: &'a [Term],
    mentions: &'a [Mention],
}

impl Terms<'_> {
    fn value(&self, term: usize) -> Option<&Value> {
        let Class::Value(index) = self.all[term].class else {
            return None;
        };
        Some(&self.mentions[index].value)
    }

    /// 公司营收增长，利润下降: the names and time that open `previous` still hold in `clause`, unless
    /// that has its own.
    fn carried(&self, previous: &Clause, clause: &Clause, has_event: bool) -> Vec<usize> {
        let is_time = |term| matches!(self.value(term), Some(Value::Time(_)));
        let is_name = |term: usize| self.all[term].class == Class::Name;
        let has_name = clause.terms.clone().next().is_some_and(is_name);
        let has_time = clause.frame().any(is_time);
        let still_holds = |&term: &usize| match is_time(term) {
            true => !has_time,
            false => !has_name && (is_name(term) || (!has_event && self.all[term].is_nominal())),
        };
        let opens = |&term: &usize| {
            term == previous.terms.start || is_name(term) || self.value(term).is_some()
        };
        let opening = previous.terms.clone().take_while(opens);
        opening
            .chain(previous.inherited.iter().copied())
            .filter(still_holds)
            .collect()
    }
}
