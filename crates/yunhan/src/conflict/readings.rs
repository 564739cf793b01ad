//! The ways in which a figure of the hypothesis might be worked out from the text's.

use crate::align::{Alignment, MATCH, Slot};
use crate::analysis::{Analysis, Class};
use crate::lexicon::{HasAny, words};
use crate::value::{Amount, Aspect, Bound, Dimension, Number, Unit};

/// An exact amount of the text.
pub(super) struct Given<'a> {
    term: usize,
    amount: &'a Amount,
    /// In the first unit of its dimension.
    base: Number,
}

impl<'a> Given<'a> {
    pub fn all(text: &'a Analysis) -> Vec<Self> {
        let exact = text.values().filter_map(|(term, value)| {
            let amount = value
                .amount()
                .filter(|amount| amount.bound() == Bound::Exactly)?;
            Some(Self {
                term,
                amount,
                base: amount.in_base_unit()?,
            })
        });
        exact.collect()
    }

    fn is_like(&self, other: &Self) -> bool {
        self.amount.unit.dimension == other.amount.unit.dimension
    }

    fn is_change(&self) -> bool {
        self.amount.aspect() == Aspect::By
    }

    /// `base` in this amount's unit.
    fn in_own_unit(&self, base: Option<Number>) -> Option<Amount> {
        Some(exact(base?.over(self.amount.unit.size)?, self.amount.unit))
    }
}

/// One way to read the hypothesis's figure.
pub(super) struct Reading {
    /// The first of the text's terms that it rests on.
    pub first: usize,
    /// The last of them.
    pub last: usize,
    pub result: Amount,
    /// The hypothesis surely means this working, so a figure that none such gives is wrong.
    pub is_meant: bool,
}

/// The readings of `claim`, which is the hypothesis's term `h`.
pub(super) fn readings(
    alignment: &Alignment,
    h: usize,
    claim: &Amount,
    given: &[Given],
) -> Vec<Reading> {
    let labels = given
        .iter()
        .map(|one| Slot::new(alignment.text, one.term).own().collect())
        .collect();
    let mut search = Search {
        alignment,
        h,
        claim,
        given,
        labels,
        found: Vec::new(),
    };
    for (i, a) in given.iter().enumerate() {
        for (j, b) in given.iter().enumerate().skip(i + 1) {
            if a.is_change() || !a.is_like(b) {
                continue;
            }
            if b.is_change() {
                search.level_after_change(i, j);
            } else {
                search.difference(i, j);
                search.sum(i, j);
                search.share(i, j);
                search.remainder(i, j);
            }
        }
        search.total_from(i);
    }
    search.found
}

/// `i` and `j` are always positions in `given`.
struct Search<'a> {
    alignment: &'a Alignment<'a>,
    h: usize,
    claim: &'a Amount,
    given: &'a [Given<'a>],
    /// The terms of each given amount's own slot.
    labels: Vec<Vec<usize>>,
    found: Vec<Reading>,
}

impl Search<'_> {
    fn add(
        &mut self,
        i: usize,
        j: usize,
        results: impl IntoIterator<Item = Amount>,
        is_meant: bool,
    ) {
        let (first, last) = (self.given[i].term, self.given[j].term);
        self.found.extend(results.into_iter().map(|result| Reading {
            first,
            last,
            result,
            is_meant,
        }));
    }

    /// Whether the claim's clause has one of the `cues`.
    fn says(&self, cues: &[&str]) -> bool {
        let hypothesis = self.alignment.hypothesis;
        hypothesis.folded()[hypothesis.clause_of(self.h).extent].has_any(cues)
    }

    fn is_change(&self) -> bool {
        self.claim.aspect() == Aspect::By
    }

    fn is_total(&self) -> bool {
        self.says(words!("total")) && !self.is_change()
    }

    /// Whether the claim's clause names things, and none that amount `i` is not about.
    fn is_about(&self, i: usize) -> bool {
        let Alignment {
            text,
            hypothesis,
            coverage,
            ..
        } = self.alignment;
        let mut nouns = hypothesis
            .clause_of(self.h)
            .frame()
            .filter(|&h| hypothesis.terms[h].is_nominal())
            .peekable();
        let is_said = |h: usize| {
            self.alignment
                .best_among(h, text.clause_of(self.given[i].term).frame())
                >= MATCH
                || (coverage[h] >= MATCH && hypothesis.terms[h].class == Class::Name)
        };
        nouns.peek().is_some() && nouns.all(is_said)
    }

    /// Whether the claim's clause has the word that tells amount `i` from the others.
    fn names(&self, i: usize) -> bool {
        let Alignment {
            text, hypothesis, ..
        } = self.alignment;
        let is_shared = |t: usize| {
            let others = self
                .labels
                .iter()
                .enumerate()
                .filter(|&(other, _)| other != i);
            others
                .flat_map(|(_, terms)| terms)
                .any(|&other| text.word(other) == text.word(t))
        };
        let is_label = |&&t: &&usize| {
            !is_shared(t) && text.terms[t].is_content() && text.terms[t].class != Class::Verb
        };
        let label = self.labels[i].iter().rfind(is_label);
        label.is_some_and(|&t| {
            self.alignment
                .best_for(t, hypothesis.clause_of(self.h).frame())
                >= MATCH
        })
    }

    fn are_neighbours(&self, i: usize, j: usize) -> bool {
        let sentence = |one: usize| self.alignment.text.clause_of(self.given[one].term).sentence;
        j == i + 1 && sentence(i) == sentence(j)
    }

    /// Whether amount `i` is what something was before it changed to, or by, amount `j`.
    fn is_start(&self, i: usize, j: usize) -> bool {
        self.alignment
            .text
            .before(self.given[i].term)
            .has_any(words!("starting level"))
            && self.are_neighbours(i, j)
    }

    fn difference(&mut self, i: usize, j: usize) {
        let unit = self.claim.unit;
        if !(self.is_change()
            || unit.dimension == Dimension::Points
            || unit.name == "倍"
            || self.says(words!("difference")))
        {
            return;
        }
        let is_over_time = self.is_start(i, j) && self.is_about(j);
        let is_between = self.says(&["比", "相差"])
            && self.names(i)
            && self.names(j)
            && unit.dimension != Dimension::Ratio;
        let results = differences(&self.given[i], &self.given[j], self.claim.aspect());
        self.add(
            i,
            j,
            results.into_iter().flatten(),
            self.is_change() && (is_over_time || is_between),
        );
    }

    fn sum(&mut self, i: usize, j: usize) {
        if self.is_total() {
            let (a, b) = (&self.given[i], &self.given[j]);
            let are_all = self.given.iter().filter(|other| other.is_like(a)).count() == 2;
            self.add(
                i,
                j,
                a.in_own_unit(a.base.plus(b.base)),
                are_all && self.names(i) && self.names(j),
            );
        }
    }

    fn share(&mut self, i: usize, j: usize) {
        if self.claim.unit.dimension == Dimension::Ratio && self.says(words!("share")) {
            let (a, b) = (self.given[i].base, self.given[j].base);
            let shares: Option<Vec<Amount>> =
                [a.over(b), b.over(a)].into_iter().map(percentage).collect();
            self.add(i, j, shares.into_iter().flatten(), false);
        }
    }

    fn remainder(&mut self, i: usize, j: usize) {
        if self.says(words!("remainder")) {
            let (a, b) = (&self.given[i], &self.given[j]);
            self.add(
                i,
                j,
                a.in_own_unit(a.base.minus(b.base).and_then(Number::abs)),
                false,
            );
        }
    }

    /// The level at the other end of change `j`, from level `i`.
    fn level_after_change(&mut self, i: usize, j: usize) {
        if self.are_neighbours(i, j) && !self.is_change() {
            let (level, change) = (&self.given[i], &self.given[j]);
            let falls = self
                .alignment
                .text
                .before(change.term)
                .has_any(words!("fall"));
            let is_start = self.is_start(i, j);
            let result = if falls == is_start {
                level.base.minus(change.base)
            } else {
                level.base.plus(change.base)
            };
            let is_meant = is_start && self.claim.aspect() == Aspect::To && self.is_about(i);
            self.add(i, j, level.in_own_unit(result), is_meant);
        }
    }

    /// The sum of three or more like amounts, if `i` is the first of them.
    fn total_from(&mut self, i: usize) {
        let given = self.given;
        let parts: Vec<usize> = (0..given.len())
            .filter(|&part| given[part].is_like(&given[i]))
            .collect();
        if let [first, _, .., last] = parts[..]
            && first == i
            && self.is_total()
        {
            let sum = parts
                .iter()
                .try_fold(Number::ZERO, |sum, &part| sum.plus(given[part].base));
            self.add(
                i,
                last,
                given[i].in_own_unit(sum),
                parts.iter().all(|&part| self.names(part)),
            );
        }
    }
}

/// A result so finely written that any rounding of it follows.
fn exact(figure: Number, unit: Unit) -> Amount {
    Amount::exactly(figure, Number::ZERO, unit)
}

fn percentage(share: Option<Number>) -> Option<Amount> {
    Some(exact(share?.times(Number::whole(100))?, Unit::named("%")?))
}

/// The ways to say how far `b` is from `a`: 80% to 88% is up 8 points and up 10%.
fn differences(a: &Given, b: &Given, claimed: Aspect) -> Option<Vec<Amount>> {
    let gap = b.base.minus(a.base)?.abs()?;
    let mut results = vec![a.in_own_unit(Some(gap))?];
    if a.amount.unit.dimension == Dimension::Ratio {
        results.push(exact(
            gap.times(Number::whole(100))?,
            Unit::named("百分点")?,
        ));
    }
    // Either may be the base, unless the text says which came first.
    let is_unordered = a.amount.aspect() == Aspect::Plain && b.amount.aspect() == Aspect::Plain;
    let shares = match claimed {
        Aspect::To => [b.base.over(a.base), a.base.over(b.base)],
        _ => [gap.over(a.base), gap.over(b.base).filter(|_| is_unordered)],
    };
    results.extend(shares.into_iter().filter_map(percentage));
    Some(results)
}
