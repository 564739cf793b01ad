//! Another figure, or another rank, for the same thing.

use super::firing::{Objection, Quote};
use crate::align::{Alignment, ValuePair};
use crate::conflict::Assessment;
use crate::language::Language;
use crate::text::digits;
use crate::value::{Bound, Comparison, Value};

pub(super) fn objections(assessment: &Assessment) -> Vec<Objection> {
    let differing = assessment
        .stated()
        .filter(|value| value.conflicts && is_other_figure(&value.pair));
    let alignment = &assessment.alignment;
    let run_together = assessment
        .stated()
        .filter(|value| is_list_run_together(alignment, &value.pair));
    differing
        .map(|value| Objection::conflict(alignment, value, wording))
        .chain(run_together.map(|value| Objection::overreach(alignment, value)))
        .collect()
}

/// Whether the hypothesis's figure is only the digits of several of the text's, which a classifier takes for a copy.
fn is_list_run_together(alignment: &Alignment, pair: &ValuePair) -> bool {
    if pair.comparison != Comparison::Incompatible || pair.elsewhere.is_some() {
        return false;
    }
    let text = alignment.text;
    let ours = digits(alignment.hypothesis.word(pair.h));
    let theirs: Vec<String> = (0..text.terms.len())
        .map(|t| digits(text.word(t)))
        .collect();
    let runs = theirs.split(String::is_empty);
    runs.filter(|run| run.len() > 1)
        .any(|run| run.concat() == ours)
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
                ("成绩是85,90分。", "总分为8590分。", "90分 ⇏ 8590分"),
                ("礼堂有600个座位。", "礼堂有六百个座位。", ""),
                ("礼堂有600个座位。", "食堂有90名员工。", ""),
                ("全县有318,420人。", "全县有32万人。", ""),
            ],
        );
    }
}
