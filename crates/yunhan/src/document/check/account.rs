//! Accounts for each figure of a claim by its evidence, its question and the rest of its answer.

use super::sentence::{Reply, Sentence};
use super::sources::{Selection, Sources};
use crate::conflict::arithmetic::{
    Equation, Figure, Operand, Origin, ROUGHLY, Reached, comparisons, equations,
};
use crate::error::Result;
use crate::lexicon::{HasAny, words};
use crate::span::Extent;
use crate::text::digits;
use crate::value::{Comparison, Dimension, Value};
use crate::watcher::Watcher;

/// A claim may use the figures of this many sentences on either side.
const REACH: usize = 6;
/// More notes than this would drown the claim.
const MOST_NOTES: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Standing {
    /// The evidence has it, in this spelling.
    Stated(String),
    /// The question has it.
    Asked,
    /// It is a rounding or a looser form of what the evidence has, in this spelling.
    Follows(String),
    Derived(Derivation),
    /// Another sentence of the answer has accounted for it.
    Repeated,
    /// It lies within a range that the evidence gives.
    Within,
    /// Other figures lead to it, but they lead to many like it.
    Plausible,
    Unfounded,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Derivation {
    pub expression: String,
    /// A window, and the extent of its words, that an operand is from.
    pub operand: Option<(usize, Extent)>,
}

#[derive(Clone, Default)]
pub(super) struct Account {
    /// One for each of the sentence's figures.
    pub standings: Vec<Standing>,
    pub equations: Vec<Equation>,
}

/// The sentences of an answer are gone through three times.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pass {
    First,
    /// A total may stand before its parts.
    Again,
    /// A figure may be worked out from an earlier one that could not be. Any fault is then that one's.
    Trusting,
}

/// A figure of the sources.
struct Found<'a> {
    figure: &'a Figure,
    window: usize,
    origin: Origin,
}

/// The figures that are read for a claim, the likeliest to be meant first.
fn found<'a>(sources: &'a Sources, selection: &Selection) -> Vec<Found<'a>> {
    let near: Vec<usize> = selection
        .passages
        .iter()
        .chain(&selection.asked)
        .copied()
        .collect();
    let mut ranked = Vec::new();
    for &window in &selection.windows {
        let nearest = near
            .iter()
            .position(|&passage| sources.window_of(passage) == window);
        for figure in &sources.window(window).figures {
            let rank = nearest
                .and_then(|_| sources.passage_at(window, figure.extent))
                .and_then(|passage| near.iter().position(|&other| other == passage));
            let origin = if rank.is_some() {
                Origin::Evidence
            } else {
                Origin::Source
            };
            ranked.push((
                rank.unwrap_or(near.len() + nearest.unwrap_or(near.len())),
                Found {
                    figure,
                    window,
                    origin,
                },
            ));
        }
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, found)| found).collect()
}

fn stated(figure: &Figure, found: &[Found], asked: &[Figure]) -> Standing {
    let first = |comparison| {
        found
            .iter()
            .find(|found| found.figure.compare(figure) == comparison)
    };
    let spelled = found
        .iter()
        .find(|found| found.figure.spelling == figure.spelling);
    if let Some(equal) = spelled.or_else(|| first(Comparison::Equal)) {
        Standing::Stated(equal.figure.spelling.clone())
    } else if asked.iter().any(|asked| asked.compare(figure).entails()) {
        Standing::Asked
    } else if let Some(finer) = first(Comparison::Narrower) {
        Standing::Follows(finer.figure.spelling.clone())
    } else if first(Comparison::Wider).is_some_and(|wider| wider.origin == Origin::Evidence) {
        Standing::Within
    } else {
        Standing::Unfounded
    }
}

/// A share or a growth of the row that `sentence` names. A search would take so round a figure as 25% for chance.
fn from_table(
    sentence: &Sentence,
    figure: &Figure,
    sources: &Sources,
    selection: &Selection,
) -> Option<Derivation> {
    let amount = figure.value.amount()?;
    if amount.unit.dimension != Dimension::Ratio {
        return None;
    }
    let claimed = amount.in_base_unit()?.to_f64().abs();
    let step = amount.step.to_f64() * amount.unit.size.to_f64();
    let rounding = (step / 2.0).min(ROUGHLY * claimed);
    let ratios = |&passage: &usize| sources.index.ratios(passage, sentence.body.as_str());
    let mut ratios = selection.passages.iter().flat_map(ratios);
    let ratio = ratios.find(|ratio| (ratio.value - claimed).abs() <= rounding)?;
    Some(Derivation {
        expression: ratio.expression,
        operand: None,
    })
}

impl Standing {
    pub fn is_founded(&self) -> bool {
        !matches!(self, Self::Within | Self::Plausible | Self::Unfounded)
    }
}

impl Account {
    /// Accounts for every sentence of `reply`.
    pub fn of_all(
        reply: &Reply,
        sources: &Sources,
        selections: &[Selection],
        watcher: &Watcher,
    ) -> Result<Vec<Self>> {
        let mut accounts: Vec<Self> = (0..selections.len())
            .map(|at| Self::stated(reply, at, sources, &selections[at]))
            .collect();
        for pass in [Pass::First, Pass::Again, Pass::Trusting] {
            for (at, selection) in selections.iter().enumerate() {
                watcher.check()?;
                let gained = |account: &Self| {
                    account
                        .standings
                        .iter()
                        .any(|standing| matches!(standing, Standing::Derived(_)))
                };
                if pass != Pass::Again || accounts[at..].iter().take(REACH + 1).any(gained) {
                    accounts[at] = accounts[at]
                        .clone()
                        .derived(reply, at, sources, selection, &accounts, pass);
                }
            }
        }
        Ok(accounts)
    }

    /// What sentence `at` has from `selection` and the question as they stand.
    pub fn stated(reply: &Reply, at: usize, sources: &Sources, selection: &Selection) -> Self {
        let sentence = &reply.sentences[at];
        if sentence.figures.is_empty() || !sentence.is_checked {
            return Self::default();
        }
        let found = found(sources, selection);
        Self {
            standings: sentence
                .figures
                .iter()
                .map(|figure| stated(figure, &found, &reply.asked))
                .collect(),
            equations: equations(sentence.body.as_str()),
        }
    }

    /// With what can be worked out besides, given the `others`' accounts.
    pub fn derived(
        mut self,
        reply: &Reply,
        at: usize,
        sources: &Sources,
        selection: &Selection,
        others: &[Self],
        pass: Pass,
    ) -> Self {
        if self.standings.iter().all(Standing::is_founded) {
            return self;
        }
        let (sentence, found) = (&reply.sentences[at], found(sources, selection));
        let is_trusting = pass == Pass::Trusting;
        let (founded, neighbours) = (
            neighbours(reply, at, others, false),
            neighbours(reply, at, others, is_trusting),
        );
        for (index, figure) in sentence.figures.iter().enumerate() {
            if self.standings[index].is_founded() {
                continue;
            }
            let equation = self
                .equations
                .iter()
                .find(|equation| equation.right.overlaps(figure.extent));
            if let Some(equation) = equation {
                let expression = sentence.body.as_str()[equation.left].replace(' ', "");
                if equation.holds {
                    self.standings[index] = Standing::Derived(Derivation {
                        expression,
                        operand: None,
                    });
                }
                continue;
            }
            let own = sentence.figures.iter().zip(&self.standings).enumerate();
            // Without a question, the case that a rule is applied to stands in the claim itself, before the result.
            let own = own.filter(|(other, (_, standing))| {
                standing.is_founded() || (*other < index && (is_trusting || reply.asked.is_empty()))
            });
            let mut own: Vec<_> = own.collect();
            own.sort_by_key(|(other, _)| other.abs_diff(index));
            let mut operands: Vec<Operand> = own
                .into_iter()
                .map(|(_, (figure, _))| Operand {
                    figure,
                    origin: Origin::Claim,
                })
                .collect();
            operands.extend(reply.asked.iter().map(|figure| Operand {
                figure,
                origin: Origin::Question,
            }));
            operands.extend(&neighbours);
            let given = operands.len();
            operands.extend(found.iter().map(|found| Operand {
                figure: found.figure,
                origin: found.origin,
            }));
            if founded
                .iter()
                .any(|other| other.figure.compare(figure).entails())
            {
                self.standings[index] = Standing::Repeated;
            } else if let Some(derivation) = from_table(sentence, figure, sources, selection) {
                self.standings[index] = Standing::Derived(derivation);
            } else if let Some(reached) = figure.derive(&operands) {
                let Reached::Surely(working) = reached else {
                    self.standings[index] = Standing::Plausible;
                    continue;
                };
                let is_used = |found: &&Found| {
                    working
                        .operands
                        .iter()
                        .any(|&used| operands[used].figure.spelling == found.figure.spelling)
                };
                let from_sources = working
                    .operands
                    .iter()
                    .find_map(|used| found.get(used.checked_sub(given)?));
                let operand = from_sources
                    .or_else(|| found.iter().find(is_used))
                    .map(|found| (found.window, found.figure.extent));
                self.standings[index] = Standing::Derived(Derivation {
                    expression: working.expression,
                    operand,
                });
            }
        }
        self
    }

    /// The written equations that do not hold.
    pub fn miscalculated(&self) -> impl Iterator<Item = &Equation> {
        self.equations.iter().filter(|equation| !equation.holds)
    }

    /// Takes back what a search has found for the figures of `sentence` at `extent`, and says where they stand.
    pub fn withdraw_workings(&mut self, sentence: &Sentence, extent: Extent) -> Vec<Extent> {
        let mut withdrawn = Vec::new();
        for (figure, standing) in sentence.figures.iter().zip(&mut self.standings) {
            let is_sought = matches!(standing, Standing::Derived(_) | Standing::Plausible);
            if is_sought && figure.extent.overlaps(extent) && self.equations.is_empty() {
                *standing = Standing::Unfounded;
                withdrawn.push(figure.extent);
            }
        }
        withdrawn
    }

    /// What the encoder cannot work out for itself, in words that it can read.
    pub fn notes(
        &self,
        reply: &Reply,
        sentence: &Sentence,
        sources: &Sources,
        selection: &Selection,
    ) -> Vec<String> {
        let mut notes = Vec::new();
        for equation in self.miscalculated() {
            notes.push(format!(
                "{}={}",
                sentence.body.as_str()[equation.left].replace(' ', ""),
                equation.result
            ));
        }
        let figures = || sentence.figures.iter().zip(&self.standings);
        for (figure, standing) in figures() {
            let is_written = self
                .equations
                .iter()
                .any(|equation| equation.right.overlaps(figure.extent));
            let is_alike = |theirs: &str| {
                theirs.contains(&figure.spelling)
                    || figure.spelling.contains(theirs)
                    || (!digits(theirs).is_empty() && digits(theirs) == digits(&figure.spelling))
            };
            match standing {
                Standing::Derived(derivation) if !is_written => {
                    notes.push(format!("{}={}", derivation.expression, figure.spelling))
                }
                Standing::Stated(theirs) | Standing::Follows(theirs) if !is_alike(theirs) => {
                    notes.push(format!("{theirs}即{}", figure.spelling))
                }
                // The encoder does not know a minus sign from a dash.
                Standing::Stated(theirs) if theirs.starts_with('-') => {
                    let before = &sentence.body.as_str()[..figure.extent.start];
                    let mut losses = words!("falls").iter();
                    let loss = losses.find(|loss| before.ends_with(**loss));
                    notes.extend(loss.map(|loss| format!("{theirs}即{loss}{}", figure.spelling)));
                }
                _ => {}
            }
        }
        let is_new = |standing: &Standing| {
            matches!(
                standing,
                Standing::Within | Standing::Plausible | Standing::Derived(_) | Standing::Unfounded
            )
        };
        let cases = reply.asked.iter().chain(
            figures()
                .filter(|(_, standing)| is_new(standing))
                .map(|(figure, _)| figure),
        );
        let cases: Vec<&Figure> = cases
            .filter(|figure| matches!(figure.value, Value::Amount(_) | Value::Time(_)))
            .collect();
        if !cases.is_empty() {
            let found = found(sources, selection);
            let is_own = |found: &&Found| {
                found.origin == Origin::Evidence
                    && sources
                        .passage_at(found.window, found.figure.extent)
                        .is_some_and(|passage| selection.passages.contains(&passage))
            };
            let limits: Vec<&Figure> = found
                .iter()
                .filter(is_own)
                .map(|found| found.figure)
                .collect();
            notes.extend(
                cases
                    .iter()
                    .flat_map(|case| comparisons(case, limits.iter().copied())),
            );
        }
        notes.truncate(MOST_NOTES);
        let claim = sentence.body.as_str();
        if let Some(&first) = selection
            .passages
            .first()
            .filter(|_| claim.has_any(words!("superlative")))
        {
            notes.extend(sources.index.rankings(first, claim));
        }
        notes
    }
}

/// The figures that the sentences around `at` have accounted for: those before it and then those after, the nearest first.
fn neighbours<'a>(
    reply: &'a Reply,
    at: usize,
    accounts: &[Account],
    is_trusting: bool,
) -> Vec<Operand<'a>> {
    let mut operands = Vec::new();
    for other in (at.saturating_sub(REACH)..at)
        .rev()
        .chain(at + 1..reply.sentences.len().min(at + REACH + 1))
    {
        let figures = &reply.sentences[other].figures;
        let last = figures
            .iter()
            .rposition(|figure| figure.value.amount().is_some());
        for (index, (figure, standing)) in figures
            .iter()
            .zip(&accounts[other].standings)
            .enumerate()
            .rev()
        {
            let origin = match standing {
                Standing::Repeated => continue,
                Standing::Within | Standing::Plausible | Standing::Unfounded
                    if !is_trusting || other > at =>
                {
                    continue;
                }
                _ if Some(index) == last => Origin::Outcome,
                _ => Origin::Answer,
            };
            operands.push(Operand { figure, origin });
        }
    }
    operands
}
