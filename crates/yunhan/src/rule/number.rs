//! Another figure, or another rank, for the same thing.

use super::firing::{Objection, Quote};
use crate::align::ValuePair;
use crate::conflict::Assessment;
use crate::language::Language;
use crate::value::{Bound, Value};

pub(super) fn objections(assessment: &Assessment) -> Vec<Objection> {
    let differing = assessment
        .stated()
        .filter(|value| value.conflicts && is_other_figure(&value.pair));
    differing
        .map(|value| Objection::conflict(&assessment.alignment, value, wording))
        .collect()
}

fn is_other_figure(pair: &ValuePair) -> bool {
    let is_counted = match (pair.theirs, pair.ours) {
        (Value::Amount(a), Value::Amount(b)) => {
            a.bound() == Bound::Exactly && b.bound() == Bound::Exactly && a.figure() != b.figure()
        }
        (_, ours) => matches!(ours, Value::Ordinal(_)),
    };
    is_counted && pair.elsewhere.is_none()
}

pub(super) fn wording(a: Quote, b: Quote, language: Language) -> String {
    language.pick(
        format!("The amounts differ: {a} against {b}."),
        format!("数量不同：{a}与{b}。"),
    )
}

#[cfg(test)]
mod tests {
    use crate::finding::Rule;
    use crate::rule::assert_says;

    #[test]
    fn another_figure_or_rank_contradicts() {
        assert_says(
            Rule::Number,
            &[
                ("礼堂有600个座位。", "礼堂有900个座位。", "600个 ≠ 900个"),
                ("该校排名第三。", "该校排名第五。", "第三 ≠ 第五"),
                ("礼堂有600个座位。", "礼堂有六百个座位。", ""),
                ("礼堂有600个座位。", "食堂有90名员工。", ""),
                ("全县有318,420人。", "全县有32万人。", ""),
            ],
        );
    }
}
