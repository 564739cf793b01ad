//! Cases where two differing values can both be true, however alike their sentences are.

use crate::align::{Alignment, MATCH, ValuePair};
use crate::analysis::{Analysis, Class};
use crate::lexicon::{HasAny, words};
use crate::value::{Amount, Unit, Value};

// How well two slots must fit where something else is in doubt. Set by hand on the corpus.
/// One of two amounts has no unit.
const LEAST_FIT_WITHOUT_UNIT: f32 = 0.7;
/// A place opens its clause, and so may be who acts and not where.
const LEAST_FIT_AS_SUBJECT: f32 = 0.75;
/// Any other place: a sentence often has several, in different roles.
const LEAST_FIT_OF_PLACE: f32 = 0.5;

/// One of the two values in its text.
#[derive(Clone, Copy)]
struct Side<'a> {
    analysis: &'a Analysis,
    term: usize,
    /// For each term, how far the other side says it.
    said: &'a [f32],
}

pub(super) fn may_both_hold(alignment: &Alignment, pair: &ValuePair) -> bool {
    let sides = [
        Side {
            analysis: alignment.text,
            term: pair.t,
            said: &alignment.used,
        },
        Side {
            analysis: alignment.hypothesis,
            term: pair.h,
            said: &alignment.coverage,
        },
    ];
    if sides.iter().any(Side::is_of_relative) || is_superseded(alignment, pair) {
        return true;
    }
    match (pair.theirs, pair.ours) {
        (Value::Amount(a), Value::Amount(b)) => {
            lacks_unit(a, b, pair.fit) || is_part_and_whole(sides)
        }
        (Value::Time(a), Value::Time(b)) => {
            sides.iter().any(Side::recurs) || a.is_another_schedule(b)
        }
        (Value::Place(_), _) => sides.iter().any(Side::recurs) || may_be_in_both(sides, pair),
        _ => false,
    }
}

impl Side<'_> {
    fn before(&self) -> &str {
        self.analysis.before(self.term)
    }

    fn after(&self) -> &str {
        self.analysis.after(self.term)
    }

    /// Whether the value is of a relative or associate of the one whom the other side speaks of.
    fn is_of_relative(&self) -> bool {
        let Self {
            analysis,
            term,
            said,
        } = *self;
        let is_owner = |other: usize| {
            let owns =
                analysis.after(other).starts_with('的') && analysis.terms[other].is_nominal();
            (owns && said[other] >= MATCH) || analysis.terms[other].class == Class::Name
        };
        let is_new_kin = |other: usize| {
            said[other] < MATCH
                && analysis
                    .word(other)
                    .ends_with_any(words!("ends a word for kin"))
        };
        (analysis.clause_of(term).terms.start + 1..term)
            .any(|other| is_new_kin(other) && is_owner(other - 1))
    }

    /// Whether the clause tells of one occasion among several.
    fn recurs(&self) -> bool {
        let mut words = self.analysis.words_of_clause(self.term);
        words.any(|word| is_experienced(word) || words!("again").contains(&word))
            || (self.before().contains('每') && self.after().contains('有'))
    }

    fn is_listed(&self) -> bool {
        self.before().ends_with_any(words!("and")) || self.after().starts_with_any(words!("and"))
    }
}

/// Whether the word has the 过 of past experience, at its end or between a verb and its object.
pub(super) fn is_experienced(word: &str) -> bool {
    let has_marker = word == "过" || word.chars().skip(1).any(|c| c == '过');
    has_marker && !word.has_any(words!("过 that is no aspect"))
}

/// 由两小时缩短为一小时 leaves the first value behind.
fn is_superseded(alignment: &Alignment, pair: &ValuePair) -> bool {
    let (text, hypothesis) = (alignment.text, alignment.hypothesis);
    let mut later = pair.t + 1..text.clause_of(pair.t).terms.end;
    text.is_origin(pair.t)
        && !hypothesis.is_origin(pair.h)
        && pair.theirs.amount().is_some()
        && later.any(|t| alignment.link(pair.h, t).is_compatible())
        && !hypothesis.folded().contains(['原', '前'])
}

/// A bare number may count anything.
fn lacks_unit(a: &Amount, b: &Amount, fit: f32) -> bool {
    let both_count = a.unit.is_count() && b.unit.is_count();
    (a.unit == Unit::NONE) != (b.unit == Unit::NONE) && (both_count || fit < LEAST_FIT_WITHOUT_UNIT)
}

/// 仅……就 gives the figure of one part.
fn is_part_and_whole([theirs, ours]: [Side; 2]) -> bool {
    let says_alone = |side: Side| side.before().contains(['仅', '光']);
    let is_part_of =
        |part: Side, whole| says_alone(part) && part.before().contains('就') && !says_alone(whole);
    is_part_of(theirs, ours) || is_part_of(ours, theirs)
}

fn may_be_in_both(sides @ [theirs, ours]: [Side; 2], pair: &ValuePair) -> bool {
    let is_ancestry = |side: Side| side.before().contains(['籍', '裔']);
    let is_subject =
        sides.iter().any(|side| side.before().is_empty()) && pair.fit < LEAST_FIT_AS_SUBJECT;
    let is_also_named = pair.elsewhere.is_none()
        && theirs
            .analysis
            .folded()
            .contains(ours.analysis.word(pair.h));
    is_ancestry(theirs) != is_ancestry(ours)
        || is_subject
        || is_also_named
        || sides.iter().any(Side::is_listed)
        || pair.fit < LEAST_FIT_OF_PLACE
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn differing_values_may_both_hold() {
        for (text, hypothesis, expected) in [
            ("厂长今年52岁。", "厂长今年48岁。", false),
            ("厂长今年52岁。", "厂长的妻子今年48岁。", true),
            ("剧团在长沙成立。", "剧团在南昌成立。", false),
            ("他在长沙当过兵。", "他在南昌当过兵。", true),
            ("剧团到过长沙。", "剧团到过南昌。", true),
            ("剧团在长沙和本地演出。", "剧团在南昌演出。", true),
            ("画家祖籍绍兴。", "画家生于南昌。", true),
            ("仅屋顶就花了3万元。", "修房花了9万元。", true),
            ("食堂工作日7点开门。", "食堂周末9点开门。", true),
        ] {
            let sides = [text, hypothesis].map(Analysis::given);
            let alignment = Alignment::new(&sides[0], &sides[1]);
            let pair = alignment.values.last().expect(hypothesis);
            assert_eq!(
                may_both_hold(&alignment, pair),
                expected,
                "{text}{hypothesis}"
            );
        }
    }
}
