//! The same figure in another unit or currency, or as a change where it was a level.

use super::firing::{Objection, Quote, Sides, does_not_follow};
use crate::align::Alignment;
use crate::conflict::{Assessment, Compared};
use crate::language::Language;
use crate::value::{Amount, Aspect, Comparison, Dimension};

pub(super) fn objections(assessment: &Assessment) -> Vec<Objection> {
    let direct = assessment
        .stated()
        .filter(|value| value.pair.elsewhere.is_none() && value.is_direct());
    direct
        .filter_map(|value| objection(&assessment.alignment, value))
        .chain(other_case(&assessment.alignment))
        .collect()
}

fn objection(alignment: &Alignment, value: &Compared) -> Option<Objection> {
    let (a, b) = (value.pair.theirs.amount()?, value.pair.ours.amount()?);
    if a.figure() != b.figure() || a.bound() != b.bound() {
        return None;
    }
    let is_by_and_to = matches!(
        (a.aspect(), b.aspect()),
        (Aspect::By, Aspect::To) | (Aspect::To, Aspect::By)
    );
    match value.pair.comparison {
        Comparison::Incompatible => Some(Objection::conflict(alignment, value, wording)),
        Comparison::Unknown if is_by_and_to => {
            Some(Objection::conflict(alignment, value, by_and_to))
        }
        Comparison::Unknown if value.pair.same_slot && !is_loose(a) && !is_loose(b) => {
            Some(Objection::overreach(alignment, value))
        }
        _ => None,
    }
}

/// Folding keeps the case only of a symbol that it tells from another, as Co from CO.
fn other_case(alignment: &Alignment) -> Option<Objection> {
    let (text, hypothesis) = (alignment.text, alignment.hypothesis);
    let mut symbols = (0..hypothesis.terms.len()).filter(|&h| {
        hypothesis.value(h).is_none()
            && hypothesis.word(h).is_ascii()
            && !text.folded().contains(hypothesis.word(h))
    });
    symbols.find_map(|h| {
        let t = (0..text.terms.len())
            .find(|&t| text.word(t).eq_ignore_ascii_case(hypothesis.word(h)))?;
        Some(Objection::block(
            Sides::terms(alignment, t, h),
            does_not_follow,
        ))
    })
}

/// People write 5% for 5个百分点, and 元 for their own dollar.
fn is_loose(amount: &Amount) -> bool {
    amount.unit.dimension == Dimension::Points
        || amount.unit.is_count()
        || amount.unit.is_currency()
}

fn wording(a: Quote, b: Quote, language: Language) -> String {
    language.pick(
        format!("The units differ: {a} against {b}."),
        format!("单位不同：{a}与{b}。"),
    )
}

fn by_and_to(a: Quote, b: Quote, language: Language) -> String {
    language.pick(
        format!("One of {a} and {b} is the size of a change, and the other is where it ends."),
        format!("{a}与{b}一个是变动的幅度，一个是变动后的数值。"),
    )
}

#[cfg(test)]
mod tests {
    use crate::finding::Rule;
    use crate::rule::assert_says;

    #[test]
    fn the_same_figure_in_another_unit_contradicts() {
        assert_says(
            Rule::Unit,
            &[
                ("水库蓄水40吨。", "水库蓄水40公斤。", "40吨 ≠ 40公斤"),
                ("学费为900美元。", "学费为900欧元。", "900美元 ≠ 900欧元"),
                ("库存增加了70箱。", "库存增加到70箱。", "70箱 ≠ 70箱"),
                ("样品含有CO。", "样品含有Co。", "co ⇏ Co"),
                ("水库蓄水40公斤。", "水库蓄水40千克。", ""),
                ("利率上调了2个百分点。", "利率上调了2%。", ""),
            ],
        );
    }
}
