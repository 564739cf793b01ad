//! Bounds that exclude each other, and amounts that say more than the text's.

use super::firing::{Objection, Quote, Sides};
use crate::align::Alignment;
use crate::conflict::{Assessment, Compared};
use crate::language::Language;
use crate::lexicon::{HasAny, words};
use crate::value::{Bound, Comparison};

const LOWERED_THRESHOLD: f32 = 0.99;

pub(super) fn objections(assessment: &Assessment) -> Vec<Objection> {
    assessment
        .stated()
        .filter_map(|value| objection(&assessment.alignment, value))
        .collect()
}

fn objection(alignment: &Alignment, value: &Compared) -> Option<Objection> {
    let pair = &value.pair;
    let (a, b) = (pair.theirs.amount()?, pair.ours.amount()?);
    if lowers_necessary_threshold(alignment, value) {
        return Some(Objection::contradiction(
            Sides::terms(alignment, pair.t, pair.h),
            LOWERED_THRESHOLD,
            wording,
        ));
    }
    let is_hedged = a.bound() != Bound::Exactly || b.bound() != Bound::Exactly;
    let differs_only_in_unit = a.figure() == b.figure() && a.bound() == b.bound();
    if value.conflicts && is_hedged && !differs_only_in_unit && pair.elsewhere.is_none() {
        return Some(Objection::conflict(alignment, value, wording));
    }
    // People trade one hedge for another when they repeat a figure.
    let is_repeated = a.in_base_unit() == b.in_base_unit()
        || matches!(
            (a.bound(), b.bound()),
            (_, Bound::About | Bound::UpTo(_)) | (Bound::About, Bound::Nearly)
        );
    let is_case_under_rule = value.is_threshold(alignment.text) && !value.is_downward;
    (value.overreaches && !is_repeated && !is_case_under_rule)
        .then(|| Objection::overreach(alignment, value))
}

/// "Only from this much" rules out "already from less".
fn lowers_necessary_threshold(alignment: &Alignment, value: &Compared) -> bool {
    let pair = &value.pair;
    value.is_downward
        && pair.same_slot
        && pair.comparison == Comparison::Narrower
        && alignment.text.after(pair.t).has_any(words!("only then"))
        && alignment.hypothesis.after(pair.h).contains(['就', '即'])
}

fn wording(a: Quote, b: Quote, language: Language) -> String {
    language.pick(
        format!("{a} and {b} exclude each other."),
        format!("{a}与{b}的范围互不相容。"),
    )
}

#[cfg(test)]
mod tests {
    use crate::finding::Rule;
    use crate::rule::assert_says;

    #[test]
    fn bounds_exclude_or_overreach() {
        assert_says(
            Rule::Range,
            &[
                (
                    "报名者不足80人。",
                    "报名者超过90人。",
                    "不足80人 ≠ 超过90人",
                ),
                ("报名者有八十多人。", "报名者有86人。", "八十多人 ⇏ 86人"),
                (
                    "消费满300元可抽奖。",
                    "消费满200元可抽奖。",
                    "满300元 ⇏ 满200元",
                ),
                (
                    "积分满500分才能兑换。",
                    "积分满400分就能兑换。",
                    "满500分 ≠ 满400分",
                ),
                ("报名者有86人。", "报名者超过80人。", ""),
                ("报名者约80人。", "报名者将近80人。", ""),
            ],
        );
    }
}
