//! What the words before a figure in its clause say of it: 亏损, 最高, 月租.

use super::cursor::{Cursor, require};
use super::numeral::is_numeral;
use crate::lexicon::{HasAny, words};
use crate::value::amount::{Basis, Sense};
use crate::value::{Amount, Aspect, Dimension, Number, Unit};

/// In characters.
const REACH: usize = 16;

/// What stands before `cursor` in its clause.
pub(super) fn clause_before<'a>(cursor: &Cursor<'a>) -> &'a str {
    let before = cursor.before();
    let start = before
        .char_indices()
        .nth_back(REACH)
        .map_or(0, |(at, _)| at);
    before[start..]
        .rsplit([',', ';', '。', '!', '?'])
        .next()
        .unwrap_or_default()
}

pub(super) fn sense(start: &Cursor) -> Sense {
    let mut before = clause_before(start).trim_end_matches('了');
    while let Some(rest) = words!("between a limit and its figure")
        .iter()
        .find_map(|word| before.strip_suffix(word))
    {
        before = rest;
    }
    // 降为 and 降到 lead to a level, and not to a fall.
    let is_level = start.follows(&["为", "到"]) && !before.ends_with(['损', '字', '差']);
    let senses = [
        (words!("names a ceiling"), Sense::Ceiling),
        (words!("names a floor"), Sense::Floor),
        (words!("falls"), Sense::Fall),
    ];
    let found = senses
        .into_iter()
        .find(|(words, sense)| before.ends_with_any(words) && !(is_level && *sense == Sense::Fall));
    found.map_or(Sense::Plain, |(_, sense)| sense)
}

/// The period of 月租, 年利率 and 一年的租金.
pub(super) fn period(start: &Cursor, amount: &Amount) -> Option<Basis> {
    let before = clause_before(start);
    let is_interest = amount.unit.dimension == Dimension::Ratio
        && before.contains(['息', '率'])
        && amount.aspect == Aspect::Plain;
    require(amount.unit.is_currency() || is_interest)?;
    let periods = before.match_indices(['年', '月', '周', '日']).rev();
    let (_, period) = periods.into_iter().find(|&(at, period)| {
        let (earlier, later) = (&before[..at], &before[at + period.len()..]);
        // 2023年收入 and 今年租金 name a year.
        let is_named = |text: &str| {
            text.ends_with(|c| is_numeral(c) || "今去明前后上下本全半当次首同".contains(c))
        };
        let one = earlier
            .trim_end_matches('个')
            .strip_suffix('一')
            .filter(|rest| !is_named(rest) && !rest.ends_with('第'));
        (later.starts_with_any(words!("paid by the period"))
            && !is_named(earlier)
            && !earlier.ends_with('个'))
            || (one.is_some()
                && later
                    .strip_prefix('的')
                    .is_some_and(|rest| rest.starts_with_any(words!("paid by the period"))))
    })?;
    Some(Basis {
        count: Number::ONE,
        unit: Unit::named(if period == "月" { "个月" } else { period })?,
    })
}
