//! Numerals that are names: digits spoken one by one, and five-year plans.

use super::cursor::{Cursor, require};
use super::numeral::{digit, is_numeral, small};
use crate::lexicon::words;
use crate::value::chinese_numeral;

/// Fewer digits than this are a rough count, as 三四 is.
const FEWEST: usize = 3;
const MOST: usize = 24;

/// 幺二零 as 120.
pub(super) fn digits(cursor: &mut Cursor) -> Option<String> {
    let value = |c: char| {
        if c == '幺' {
            Some(1)
        } else {
            digit(c).filter(|_| !"两俩仨".contains(c))
        }
    };
    let run: Vec<char> = cursor
        .rest()
        .chars()
        .take(MOST)
        .take_while(|&c| value(c).is_some())
        .collect();
    let is_announced =
        cursor.follows(words!("before spoken digits")) || run.iter().any(|c| "幺零〇".contains(*c));
    require(
        run.len() >= FEWEST
            && is_announced
            && !cursor.before().ends_with(|c| is_numeral(c) || c == '点'),
    )?;
    cursor.advance(run.iter().map(|c| c.len_utf8()).sum());
    require(
        cursor
            .peek()
            .is_none_or(|c| !is_numeral(c) && !"年点".contains(c)),
    )?;
    Some(
        run.into_iter()
            .filter_map(value)
            .map(|digit| digit.to_string())
            .collect(),
    )
}

/// 十四五, which is also 第十四个五年规划.
pub(super) fn plan(cursor: &mut Cursor) -> Option<String> {
    let name = |number: usize| Some(chinese_numeral(number)? + "五");
    if cursor.skip(&["第"]) {
        let number = small(cursor, 30)?;
        return cursor
            .take(&["个五年规划", "个五年计划"])
            .and_then(|_| name(number as usize));
    }
    require(cursor.rest().chars().skip(1).take(2).any(|c| c == '五'))?;
    let mut names = (1..=20).rev().filter_map(name);
    let found = names.find(|name| cursor.rest().starts_with(name))?;
    let is_quoted = cursor.follows(&["“"]);
    cursor.advance(found.len());
    // “十五” by itself is as often a day.
    let is_plan = cursor.sees(words!("after a plan's name"))
        || (is_quoted && cursor.sees(&["”"]) && found.starts_with('十') && found != "十五");
    is_plan.then_some(found)
}
