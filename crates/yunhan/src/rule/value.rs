//! What the rules on values share: when two values conflict, and when one fails to entail the other.

use super::{Effect, Firing, Rule};
use crate::align::{Alignment, MATCH, ValuePair};
use crate::analysis::Class;
use crate::value::{Comparison, Unit, Value};

/// Less sure than this, two values are taken to be of different things.
const LEAST_SURENESS: f32 = 0.4;

/// Each pair of values with both its members, the text's first.
pub(super) fn pairs<'a>(alignment: &'a Alignment) -> impl Iterator<Item = (&'a ValuePair, &'a Value, &'a Value)> {
    let open = alignment.values.iter().filter(|pair| !alignment.derived.iter().any(|derived| derived.h == pair.h));
    open.filter_map(|pair| Some((pair, alignment.text.value(pair.t)?, alignment.hypothesis.value(pair.h)?)))
}

/// Whether both sides state their value outright, and likely of the same thing.
pub(super) fn is_direct(alignment: &Alignment, pair: &ValuePair) -> bool {
    pair.sureness >= LEAST_SURENESS && alignment.is_outright(pair)
}

pub(super) fn conflicts(alignment: &Alignment, pair: &ValuePair) -> bool {
    pair.comparison == Comparison::Incompatible && is_direct(alignment, pair) && !may_both_hold(alignment, pair)
}

/// Cases where two values can both be true however alike their sentences are.
fn may_both_hold(alignment: &Alignment, pair: &ValuePair) -> bool {
    let (text, hypothesis) = (alignment.text, alignment.hypothesis);
    let sides = [(text, pair.t, &alignment.used), (hypothesis, pair.h, &alignment.coverage)];
    // 老周的爱人 is not 老周.
    let is_relative = sides.iter().any(|&(analysis, term, said)| {
        let owned = |other: usize| {
            analysis.around(other - 1).1.starts_with('的')
                && analysis.terms[other - 1].is_nominal()
                && said[other - 1] >= MATCH
        };
        (analysis.clause_of(term).terms.start + 1..term).any(|other| {
            said[other] < MATCH
                && analysis.word(other).ends_with(KIN)
                && (owned(other) || analysis.terms[other - 1].class == Class::Name)
        })
    });
    let recurs = sides.iter().any(|&(analysis, term, _)| {
        let clause = analysis.clause_of(term).extent;
        let words = analysis
            .tokens()
            .iter()
            .filter(|token| clause.contains(token.word.extent))
            .map(|token| &analysis.folded()[token.word.extent]);
        let experienced = |word: &str| {
            word.ends_with('过') && !["通过", "经过", "超过", "不过", "度过", "越过", "穿过", "错过"].contains(&word)
        };
        let (before, after) = analysis.around(term);
        words.into_iter().any(|word| experienced(word) || ["又", "也", "还"].contains(&word))
            || after.contains("过学")
            || (before.contains('每') && after.contains('有'))
    });
    let (theirs, ours) = (text.around(pair.t), hypothesis.around(pair.h));
    // 由两小时缩短为一小时 leaves the first value behind.
    let is_origin = |(before, _): (&str, &str)| before.ends_with(['从', '由', '自']);
    let arrives = |t: usize| alignment.link(pair.h, t).comparison.is_some_and(Comparison::is_compatible);
    let is_superseded = is_origin(theirs)
        && !is_origin(ours)
        && text.value(pair.t).is_some_and(|value| value.amount().is_some())
        && (pair.t + 1..text.clause_of(pair.t).terms.end).any(arrives)
        && !hypothesis.folded().contains(['原', '前']);
    is_relative
        || is_superseded
        || match (text.value(pair.t), hypothesis.value(pair.h)) {
            (Some(Value::Amount(a)), Some(Value::Amount(b))) => {
                let part_and_whole = |part: &str, whole: &str| {
                    part.contains(['仅', '光']) && part.contains('就') && !whole.contains(['仅', '光'])
                };
                let bare = (a.unit == Unit::NONE) != (b.unit == Unit::NONE)
                    && (a.unit.is_count() && b.unit.is_count() || pair.fit < 0.7);
                bare || part_and_whole(theirs.0, ours.0) || part_and_whole(ours.0, theirs.0)
            }
            (Some(Value::Time(a)), Some(Value::Time(b))) => recurs || a.is_another_schedule(b),
            (Some(Value::Place(_)), _) => {
                let origin = |(before, _): (&str, &str)| before.contains(['籍', '裔']);
                let is_party =
                    sides.iter().any(|&(analysis, term, _)| analysis.around(term).0.is_empty() && pair.fit < 0.75);
                let is_named = pair.elsewhere.is_none() && text.folded().contains(hypothesis.word(pair.h));
                let listed = |(before, after): (&str, &str)| {
                    before.ends_with(['、', '和', '与', '及']) || after.starts_with(['、', '和', '与', '及'])
                };
                recurs
                    || origin(theirs) != origin(ours)
                    || is_party
                    || is_named
                    || listed(theirs)
                    || listed(ours)
                    || pair.fit < 0.5
            }
            _ => false,
        }
}

/// How words for relatives and associates end.
const KIN: [char; 20] = [
    '人', '妻', '夫', '父', '母', '爸', '妈', '子', '儿', '兄', '弟', '姐', '妹', '哥', '友', '亲', '事', '师', '生',
    '婆',
];

/// Whether the hypothesis's value says more than the text's.
pub(super) fn overreaches(alignment: &Alignment, pair: &ValuePair) -> bool {
    let same_polarity =
        alignment.text.terms[pair.t].negation.is_some() == alignment.hypothesis.terms[pair.h].negation.is_some();
    pair.same_slot && same_polarity && pair.comparison.is_compatible() && !pair.entails() && pair.elsewhere.is_none()
}

pub(super) fn contradiction(rule: Rule, alignment: &Alignment, pair: &ValuePair) -> Firing {
    Firing { sureness: pair.sureness, ..Firing::on_terms(rule, Effect::Contradicts, alignment, pair.t, pair.h) }
}

pub(super) fn block(rule: Rule, alignment: &Alignment, pair: &ValuePair) -> Firing {
    Firing::on_terms(rule, Effect::Blocks, alignment, pair.t, pair.h)
}
