//! Figures that the text does not give but fixes: changes, totals, differences and shares.

use super::slot::Slot;
use super::{Alignment, MATCH};
use crate::value::{Amount, Aspect, Bound, Comparison, Number, Unit};

/// With more amounts than this, some sum or difference would match by chance.
const MOST_AMOUNTS: usize = 10;
pub(super) const TOTALS: [&str; 7] = ["共", "合计", "总", "加", "累计", "之和", "合起来"];

/// A figure of the hypothesis, worked out from the text's.
pub(crate) struct Derived {
    pub h: usize,
    /// The first and last terms that it is worked out from.
    pub from: (usize, usize),
    pub result: Amount,
    /// Whether the result entails the hypothesis's figure; if not, it refutes it.
    pub confirms: bool,
}

#[derive(Clone, Copy)]
struct Given<'a> {
    term: usize,
    amount: &'a Amount,
    base: Number,
}

/// One way to read the hypothesis's figure.
struct Reading {
    from: (usize, usize),
    /// Any of these will do: 80% to 88% is up 8 points and up 10%.
    results: Vec<Amount>,
    /// The hypothesis surely means this reading, so another figure is wrong.
    is_meant: bool,
}

pub(super) fn derive(alignment: &Alignment) -> Vec<Derived> {
    let exact = alignment.text.values().filter_map(|(term, value)| {
        let amount = value.amount().filter(|amount| amount.bound() == Bound::Exactly)?;
        Some(Given { term, amount, base: amount.in_base_unit()? })
    });
    let given: Vec<Given> = exact.collect();
    if !(2..=MOST_AMOUNTS).contains(&given.len()) {
        return Vec::new();
    }
    let stated = |h: usize| {
        alignment
            .values
            .iter()
            .any(|pair| pair.h == h && pair.comparison.entails() && (pair.same_slot || pair.fit > 0.6))
    };
    let open =
        alignment.hypothesis.values().filter_map(|(h, value)| Some((h, value.amount()?))).filter(|&(h, _)| !stated(h));
    open.filter_map(|(h, claim)| settle(h, claim, readings(alignment, h, claim, &given))).collect()
}

fn settle(h: usize, claim: &Amount, readings: Vec<Reading>) -> Option<Derived> {
    let claim = Amount { aspect: Aspect::Plain, per: None, ..claim.clone() };
    let results = || readings.iter().flat_map(|reading| reading.results.iter().map(move |result| (reading, result)));
    // Almost anything entails 超过1, so an open bound is confirmed only by the reading that is meant.
    let sharp = matches!(claim.bound(), Bound::Exactly | Bound::About | Bound::Nearly | Bound::Short(_));
    if let Some((reading, result)) =
        results().find(|(reading, result)| (sharp || reading.is_meant) && result.compare(&claim).entails())
    {
        return Some(Derived { h, from: reading.from, result: result.clone(), confirms: true });
    }
    // The text's own figures may be rounded.
    let loosely = |result: &Amount| Amount { bound: Bound::About, ..result.clone() }.compare(&claim);
    let near = |result: &Amount| {
        claim.bound() == Bound::Exactly
            && claim
                .in_base_unit()
                .zip(result.in_base_unit())
                .is_some_and(|(a, b)| (a.to_f64() - b.to_f64()).abs() <= 0.02 * b.to_f64().abs())
    };
    let mut meant =
        results().filter(|(reading, result)| reading.is_meant && loosely(result) != Comparison::Unknown).peekable();
    let &(reading, result) = meant.peek()?;
    let refuted = meant.all(|(_, result)| result.compare(&claim) == Comparison::Incompatible && !near(result));
    refuted.then(|| Derived { h, from: reading.from, result: result.clone(), confirms: false })
}

fn readings(alignment: &Alignment, h: usize, claim: &Amount, given: &[Given]) -> Vec<Reading> {
    let (text, hypothesis) = (alignment.text, alignment.hypothesis);
    let clause = hypothesis.clause_of(h);
    let says = |cues: &[&str]| cues.iter().any(|cue| hypothesis.folded()[clause.extent].contains(cue));
    let about = |term: usize| {
        let ours = clause.frame().filter(|&other| hypothesis.terms[other].is_nominal());
        ours.clone().next().is_some()
            && ours.clone().all(|other| {
                alignment.best_among(other, text.clause_of(term).frame()) >= MATCH
                    || (alignment.coverage[other] >= MATCH
                        && hypothesis.terms[other].class == crate::analysis::Class::Name)
            })
    };
    // The hypothesis names a part if it has a word that only this part's slot has.
    let own: Vec<Vec<usize>> = given.iter().map(|one| Slot::new(text, one.term).own().collect()).collect();
    let named = |index: usize| {
        let only_its = |&&t: &&usize| {
            !own.iter()
                .enumerate()
                .any(|(other, terms)| other != index && terms.iter().any(|&u| text.word(u) == text.word(t)))
        };
        let mut labels = own[index]
            .iter()
            .filter(only_its)
            .filter(|&&t| text.terms[t].is_content() && text.terms[t].class != crate::analysis::Class::Verb);
        labels.next_back().is_some_and(|&t| alignment.best_for(t, clause.frame()) >= MATCH)
    };
    let mut found = Vec::new();
    let totalled = says(&TOTALS) && claim.aspect() != Aspect::By;
    for (i, a) in given.iter().enumerate() {
        let alike = |other: &&Given| other.amount.unit.dimension == a.amount.unit.dimension;
        for (j, b) in given.iter().enumerate().skip(i + 1).filter(|(_, b)| alike(b)) {
            let mut add = |results: Option<Vec<Amount>>, is_meant| {
                found.extend(results.map(|results| Reading { from: (a.term, b.term), results, is_meant }))
            };
            let (before, _) = text.around(a.term);
            let one_sentence = text.clause_of(a.term).sentence == text.clause_of(b.term).sentence && j == i + 1;
            let starts = ["从", "由", "原价", "原来", "原为", "原有"].iter().any(|cue| before.contains(cue))
                && one_sentence
                && a.amount.aspect() != Aspect::By;
            let changed = claim.aspect() == Aspect::By
                || claim.unit.dimension == "points"
                || claim.unit.name == "倍"
                || says(&["幅", "差", "高出", "节省", "便宜", "比"]);
            match (a.amount.aspect() == Aspect::By, b.amount.aspect() == Aspect::By) {
                (false, false) => {
                    if changed {
                        let compared = says(&["比", "相差"]) && claim.aspect() == Aspect::By && named(i) && named(j);
                        add(
                            change(a, b, claim),
                            (starts && claim.aspect() == Aspect::By && about(b.term))
                                || (compared && claim.unit.dimension != "ratio"),
                        );
                    }
                    if totalled {
                        let others = given.iter().enumerate().any(|(k, other)| k != i && k != j && alike(&other));
                        add(a.base.plus(b.base).and_then(|sum| like(a, sum)), !others && named(i) && named(j));
                    }
                    if claim.unit.dimension == "ratio" && says(&["占", "比例", "率", "比重", "的"]) {
                        add(
                            a.base
                                .over(b.base)
                                .zip(b.base.over(a.base))
                                .and_then(|(x, y)| [x, y].into_iter().map(ratio).collect()),
                            false,
                        );
                    }
                    if says(&["剩", "余", "其他", "未"]) {
                        add(a.base.minus(b.base).and_then(Number::abs).and_then(|rest| like(a, rest)), false);
                    }
                }
                (false, true) if one_sentence && claim.aspect() != Aspect::By => {
                    let falls = text.around(b.term).0.contains(['降', '减', '跌', '少', '缩', '滑']);
                    let result = if falls == starts { a.base.minus(b.base) } else { a.base.plus(b.base) };
                    add(
                        result.and_then(|result| like(a, result)),
                        starts && claim.aspect() == Aspect::To && about(a.term),
                    );
                }
                _ => {}
            }
        }
        let parts: Vec<&Given> = given.iter().filter(alike).collect();
        if totalled && parts.len() > 2 && parts[0].term == a.term {
            let sum = parts.iter().try_fold(Number::ZERO, |sum, part| sum.plus(part.base)).and_then(|sum| like(a, sum));
            let is_meant = (0..given.len()).all(|k| !alike(&&given[k]) || named(k));
            found.extend(sum.map(|results| Reading { from: (a.term, parts[parts.len() - 1].term), results, is_meant }));
        }
    }
    found
}

/// A result so finely written that any rounding of it follows.
fn exact(figure: Number, unit: Unit) -> Amount {
    Amount::exactly(figure, Number::ZERO, unit)
}

fn like(given: &Given, base: Number) -> Option<Vec<Amount>> {
    Some(vec![exact(base.over(given.amount.unit.size)?, given.amount.unit)])
}

fn ratio(share: Number) -> Option<Amount> {
    Some(exact(share.times(Number::whole(100))?, Unit::named("%")?))
}

/// The ways to say how far `b` is from `a`.
fn change(a: &Given, b: &Given, claim: &Amount) -> Option<Vec<Amount>> {
    let gap = b.base.minus(a.base)?.abs()?;
    let mut results = like(a, gap)?;
    if a.amount.unit.dimension == "ratio" {
        results.push(exact(gap.times(Number::whole(100))?, Unit::named("百分点")?));
    }
    let relative = if claim.aspect() == Aspect::To {
        [b.base.over(a.base), a.base.over(b.base)]
    } else {
        [
            gap.over(a.base),
            gap.over(b.base).filter(|_| a.amount.aspect() == Aspect::Plain && b.amount.aspect() == Aspect::Plain),
        ]
    };
    results.extend(relative.into_iter().flatten().filter_map(ratio));
    Some(results)
}
