//! Accounts for the figures of an answer: each is stated, worked out from others, or neither.
//!
//! [`derived`](super::derived) settles the few workings that one short pair spells out. Here the
//! operands may stand anywhere in the question, the evidence or the answer.

mod calendar;
mod equation;
mod quantity;
mod search;
mod threshold;

pub(crate) use equation::{Equation, equations};
pub(crate) use search::ROUGHLY;
pub(crate) use threshold::comparisons;

use crate::lexicon::words;
use crate::span::Extent;
use crate::text::{Text, segment};
use crate::value::{Amount, Comparison, Date, Mention, Number, Value, find_mentions};

/// A number, time or identifier in a folded text.
#[derive(Clone, Debug)]
pub(crate) struct Figure {
    pub value: Value,
    pub spelling: String,
    pub extent: Extent,
}

/// Where an operand comes from, the likeliest to be meant first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Origin {
    /// The claim itself.
    Claim,
    Question,
    /// The last figure of another claim, which a total would add up.
    Outcome,
    /// Any other figure of another claim.
    Answer,
    /// The passages that are most like the claim.
    Evidence,
    /// The rest of what is read for it.
    Source,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Operand<'a> {
    pub figure: &'a Figure,
    pub origin: Origin,
}

/// How a figure follows from others.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Working {
    /// With the operands as they are written: 8万元×0.03%.
    pub expression: String,
    /// The positions of those that it uses.
    pub operands: Vec<usize>,
}

/// What a search has found for a figure.
pub(crate) enum Reached {
    Surely(Working),
    /// Only among so many like figures that it could be chance.
    Perhaps,
}

fn mentions(folded: &str, today: Option<Date>) -> Vec<Mention> {
    find_mentions(
        folded,
        &segment(folded, Extent::new(0, folded.len())),
        today,
    )
}

/// The figures of `text`, in order.
pub(crate) fn figures(text: &Text, today: Option<Date>) -> Vec<Figure> {
    let folded = text.folded();
    mentions(folded, today)
        .into_iter()
        .filter(|mention| !matches!(mention.value, Value::Place(_)))
        .map(|mention| Figure::new(folded, mention))
        .collect()
}

impl Figure {
    fn new(folded: &str, mut mention: Mention) -> Self {
        // In Chinese text, 1.2 after a Latin word is a version. In an English source, every figure follows one.
        if let Value::Identifier(code) = &mention.value
            && code.chars().all(|c| c.is_ascii_digit() || c == '.')
            && let [alone] = &mentions(code, None)[..]
            && alone.extent.len() == code.len()
        {
            mention.value = alone.value.clone();
        }
        let after = &folded[mention.extent.end..];
        let spaces = after.len() - after.trim_start().len();
        let mut magnitudes = words!("english thousands and up").iter().zip(1..);
        if let Value::Amount(amount) = &mut mention.value
            && let Some((word, power)) =
                magnitudes.find(|(word, _)| after[spaces..].starts_with(**word))
            && let Some(figure) = amount.figure.times(Number::whole(1000_i128.pow(power)))
        {
            amount.figure = figure;
            mention.extent.end += spaces + word.len();
        }
        Self {
            spelling: folded[mention.extent].to_owned(),
            extent: mention.extent,
            value: mention.value,
        }
    }

    /// How this figure stands to `claimed`. A sentence may take the number of a bound or a rate and leave the rest
    /// to its other words, so the same number in the same unit is equal.
    pub fn compare(&self, claimed: &Self) -> Comparison {
        let ends = |amount: &Amount| quantity::ends(amount).map(|end| amount.unit.to_base(end));
        match (&self.value, &claimed.value) {
            _ if self.spelling == claimed.spelling => Comparison::Equal,
            (Value::Amount(a), Value::Amount(b))
                if a.unit.dimension == b.unit.dimension
                    && ends(b).into_iter().all(|end| ends(a).contains(&end)) =>
            {
                Comparison::Equal
            }
            (theirs, ours) => theirs.compare(ours),
        }
    }

    /// How it follows from `operands`, if it does.
    pub fn derive(&self, operands: &[Operand]) -> Option<Reached> {
        match &self.value {
            Value::Amount(amount) => search::derive(amount, operands),
            // 晚上 is no result.
            Value::Time(time) if self.spelling.contains(|c: char| c.is_ascii_digit()) => {
                calendar::derive(time, operands).map(Reached::Surely)
            }
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The working for the last figure of `claim`.
    fn working(question: &str, evidence: &str, claim: &str) -> String {
        let [question, evidence, mut claim] =
            [question, evidence, claim].map(|text| figures(&Text::new(text), None));
        let target = claim.pop().unwrap();
        let pools = [
            (&claim, Origin::Claim),
            (&question, Origin::Question),
            (&evidence, Origin::Evidence),
        ];
        let operands: Vec<Operand> = pools
            .iter()
            .flat_map(|&(pool, origin)| pool.iter().map(move |figure| Operand { figure, origin }))
            .collect();
        match target.derive(&operands) {
            Some(Reached::Surely(working)) => working.expression,
            Some(Reached::Perhaps) => "perhaps".into(),
            None => String::new(),
        }
    }

    #[test]
    fn a_figure_is_worked_out_in_its_own_unit_or_not_at_all() {
        for (question, evidence, claim, expected) in [
            (
                "寄4万元的货",
                "保价费为货值的0.4%。",
                "保价费160元",
                "4万元×0.4%",
            ),
            ("寄4万元的货", "保价费为货值的0.4%。", "保价费180元", ""),
            ("寄4万元的货", "保价费为货值的0.4%。", "要160天", ""),
            ("", "会费每月35元。", "一年共420元", "35元×一年"),
            (
                "",
                "去年招生400人，今年招生460人。",
                "增长15%",
                "(460人-400人)÷400人",
            ),
            (
                "",
                "及格率为91.5%，提高了2.3个百分点。",
                "原为89.2%",
                "91.5%-2.3个百分点",
            ),
            ("原价260元", "会员打八五折。", "实付221元", "260元×八五折"),
            (
                "跑了17公里",
                "起步价13元，含3公里，之后每公里2.6元。",
                "共49.4元",
                "2.6元×(17公里-3公里)+13元",
            ),
            ("3月28日借的", "借期为14天。", "4月11日到期", "3月28日+14天"),
            ("3月28日借的", "借期为14天。", "4月12日到期", ""),
            (
                "",
                "他生于1902年，卒于1979年。",
                "活了77岁",
                "(1979年-1902年)",
            ),
            ("9:40发车", "全程95分钟。", "11:15到", "9:40+95分钟"),
            (
                "",
                "Sales were 1.2 million, up from 900,000.",
                "多了30万",
                "1.2 million-900,000",
            ),
        ] {
            assert_eq!(working(question, evidence, claim), expected, "{claim}");
        }
    }
}
