//! Another time for the same event, or a sharper one than the text gives.

use super::firing::{Objection, Quote};
use crate::align::Alignment;
use crate::conflict::{Assessment, Compared};
use crate::language::Language;
use crate::value::{Comparison, Value};

pub(super) fn objections(assessment: &Assessment) -> Vec<Objection> {
    let own = assessment
        .stated()
        .filter(|value| value.pair.elsewhere.is_none());
    own.filter_map(|value| objection(&assessment.alignment, value))
        .collect()
}

fn objection(alignment: &Alignment, value: &Compared) -> Option<Objection> {
    let pair = &value.pair;
    let (Value::Time(a), Value::Time(b)) = (pair.theirs, pair.ours) else {
        return None;
    };
    if a.is_other_calendar(b) && pair.comparison == Comparison::Overlapping {
        return value
            .overreaches
            .then(|| Objection::overreach(alignment, value));
    }
    // Two periods that are each given with both ends are the same period or not.
    let is_other_period =
        a.is_range() && b.is_range() && pair.comparison == Comparison::Overlapping;
    if value.conflicts || (is_other_period && value.is_direct()) {
        return Some(Objection::conflict(alignment, value, wording));
    }
    // Only dates: what holds from nine to eleven holds at ten.
    let is_sharper =
        value.overreaches && pair.comparison == Comparison::Wider && a.is_date() && b.is_date();
    // A heading may give the year that 6月末 leaves out.
    let is_completed = || {
        a.lacks_year()
            && alignment
                .text
                .values()
                .any(|(t, _)| t != pair.t && alignment.link(pair.h, t).is_compatible())
    };
    (is_sharper && !is_completed()).then(|| Objection::overreach(alignment, value))
}

pub(super) fn wording(a: Quote, b: Quote, language: Language) -> String {
    language.pick(
        format!("The times differ: {a} against {b}."),
        format!("时间不同：{a}与{b}。"),
    )
}

#[cfg(test)]
mod tests {
    use crate::finding::Rule;
    use crate::rule::assert_says;

    #[test]
    fn another_time_contradicts_and_a_sharper_date_does_not_follow() {
        assert_says(
            Rule::Time,
            &[
                ("剧院建于1936年。", "剧院建于1963年。", "1936年 ≠ 1963年"),
                (
                    "剧院建于1936年。",
                    "剧院建于1936年4月。",
                    "1936年 ⇏ 1936年4月",
                ),
                (
                    "展期为5月1日至5月9日。",
                    "展期为5月3日至5月12日。",
                    "5月1日至5月9日 ≠ 5月3日至5月12日",
                ),
                ("剧院建于1936年4月。", "剧院建于1936年。", ""),
                ("剧院在1936年修过。", "剧院在1963年修过。", ""),
            ],
        );
    }
}
