//! Clauses, each with the subject, time and setting that it takes from elsewhere.

use std::ops::Range;

use super::term::{Class, Term};
use crate::event::{Event, Role};
use crate::text::Extent;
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
    let is_time = |&term: &usize| matches!(terms[term].class, Class::Value(index) if matches!(mentions[index].value, Value::Time(_)));
    let mut clauses: Vec<Clause> = Vec::with_capacity(extents.len());
    // Clauses with no event that open a sentence (试用期内, 标题：) set the scene for the rest of it.
    let (mut setting, mut opening) = (Vec::new(), true);
    for &extent in extents {
        let sentence = sentences.partition_point(|sentence| sentence.end <= extent.start);
        let previous = clauses.last().filter(|last| last.sentence == sentence);
        if previous.is_none() {
            (setting, opening) = (Vec::new(), true);
        }
        let own = terms_in(terms, extent);
        let events = &events[events.partition_point(|event| event.predicate.start < extent.start)..];
        let events = &events[..events.partition_point(|event| event.predicate.start < extent.end)];
        let arguments = events.iter().flat_map(|event| &event.arguments);
        let borrowed = arguments.filter(|a| {
            a.extent.end <= extent.start && (a.role.is_participant() || matches!(a.role, Role::T | Role::L))
        });
        let mut inherited: Vec<usize> =
            borrowed.flat_map(|argument| terms_in(terms, argument.extent)).chain(setting.iter().copied()).collect();
        if let Some(previous) = previous {
            // 公司营收增长，利润下降: the first clause's opening names and time still hold.
            let leading = previous.terms.clone().take_while(|&term| {
                matches!(terms[term].class, Class::Name | Class::Value(_)) || term == previous.terms.start
            });
            let names_its_own = own.clone().next().is_some_and(|term| terms[term].class == Class::Name);
            let dated = own.clone().chain(inherited.iter().copied()).any(|term| is_time(&term));
            let carried = leading.chain(previous.inherited.iter().copied()).filter(|term| match is_time(term) {
                true => !dated,
                false => {
                    !names_its_own
                        && (terms[*term].class == Class::Name || (events.is_empty() && terms[*term].is_nominal()))
                }
            });
            inherited.extend(carried.collect::<Vec<_>>());
        }
        inherited.sort_unstable();
        inherited.dedup();
        let has_amount = own
            .clone()
            .any(|term| matches!(terms[term].class, Class::Value(index) if mentions[index].value.amount().is_some()));
        opening &= events.is_empty() && !has_amount;
        if opening {
            setting.extend(own.clone());
        }
        clauses.push(Clause { extent, sentence, terms: own, inherited });
    }
    clauses
}
