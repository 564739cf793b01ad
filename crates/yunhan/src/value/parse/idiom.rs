//! Words that only look like numbers.

use super::cursor::Cursor;
use super::numeral::is_numeral;
use crate::lexicon::words;
use crate::text::Word;
use crate::value::{Amount, Bound, Number, Unit};

/// Whether Chinese numerals that read as `amount` are really part of a word.
pub(super) fn is_idiom(
    matched: &str,
    amount: &Amount,
    end: Cursor,
    first: Word,
    text: &str,
) -> bool {
    if matched.contains(|c: char| c.is_ascii_digit()) {
        return false;
    }
    let start = Cursor {
        text,
        at: end.at - matched.len(),
    };
    let (bare, alone) = (
        amount.unit == Unit::NONE,
        start.before().is_empty() && end.rest().is_empty(),
    );
    let is_digit = matched.chars().count() == 1;
    // A lone digit is a number where it is what something is, and otherwise part of a word.
    let is_said = (alone || start.follows(&["是", "为", "“", "排名前"]))
        && (end.peek().is_none_or(|c| !c.is_alphanumeric())
            || end.sees(words!("after a lone digit")));
    if is_digit && bare {
        return !("俩仨".contains(matched) || (is_said && !"百千万亿佰仟兆".contains(matched)));
    }
    // 一个 is as often an article as a count.
    let counts = alone || start.follows(words!("makes 一个 a count")) || amount.unit.name == "次";
    let article = matched.starts_with('一')
        && amount.figure == Number::ONE
        && amount.unit.is_count()
        && amount.bound == Bound::Exactly
        && !counts;
    let in_name = bare
        && first.extent.end >= end.at
        && first.tag != "m"
        && !alone
        && amount.bound == Bound::Exactly;
    let run_on = bare && end.peek().is_some_and(is_numeral) && !end.sees(&["一些", "一点"]);
    article
        || in_name
        || run_on
        || (words!("numeral idiom").contains(&matched)
            && !(alone && bare && amount.figure < Number::whole(100)))
}

#[cfg(test)]
mod tests {
    #[test]
    fn words_that_only_look_like_numbers() {
        crate::value::assert_read(&[
            ("万一下雨", ""),
            ("十分满意", ""),
            ("这是一个问题", ""),
            ("只有一个问题", "1个"),
        ]);
    }
}
