//! Years, and the eras, dynasties, centuries and decades that they lie in.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::calendar::{Anchors, dates};
use super::cursor::{Cursor, require};
use super::numeral::{digits, small};
use super::relative::further;
use crate::lexicon::words;
use crate::text::HAN_BYTES;
use crate::value::time::{Dates, Frame, YEAR, split};

static ERAS: LazyLock<FxHashMap<&'static str, i64>> = LazyLock::new(|| {
    let rows = include_str!("../../../resources/eras.tsv")
        .lines()
        .filter_map(|line| line.split_once('\t'));
    rows.filter_map(|(name, year)| Some((name, year.parse().ok()?)))
        .collect()
});

struct Dynasty {
    names: Vec<&'static str>,
    first: i64,
    last: i64,
}

static DYNASTIES: LazyLock<Vec<Dynasty>> = LazyLock::new(|| {
    let dynasty = |line: &'static str| {
        let [names, first, last] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("bad dynasty: {line}")
        };
        let [first, last] = [first, last].map(|year| year.parse().expect("a year is a number"));
        Dynasty {
            names: names.split(' ').collect(),
            first,
            last,
        }
    };
    include_str!("../../../resources/dynasties.tsv")
        .lines()
        .skip(1)
        .map(dynasty)
        .collect()
});

/// Era names have from two to four characters.
const ERA_NAME: RangeInclusive<usize> = 2..=4;
/// A two-digit year below this is of the 2000s.
const CENTURY_PIVOT: i64 = 40;

/// The era name that `text` begins with: its length and its first year.
pub(super) fn era(text: &str) -> Option<(usize, i64)> {
    ERA_NAME
        .rev()
        .map(|characters| characters * HAN_BYTES)
        .find_map(|length| Some((length, *ERAS.get(text.get(..length)?)?)))
}

pub(super) fn dynasty(cursor: &mut Cursor) -> Option<Dates> {
    let dynasty = DYNASTIES
        .iter()
        .find(|dynasty| cursor.skip(&dynasty.names))?;
    Some(part_of(
        cursor,
        dynasty.first,
        dynasty.last + 1 - dynasty.first,
    ))
}

/// The `years` from `first`, or the part of them that the next word names. Such words have no sharp edges, so each
/// takes in the most that it can mean, in tenths.
fn part_of(cursor: &mut Cursor, first: i64, years: i64) -> Dates {
    let tenths = cursor.look_up(&[
        (&["中后期", "中晚期", "下半叶", "后半叶"], (4, 10)),
        (&["上半叶", "前半叶", "前期"], (0, 5)),
        (words!("early in a period"), (0, 4)),
        (&["中期", "中叶"], (3, 7)),
        (words!("late in a period"), (6, 10)),
    ]);
    let (from, to) = tenths.unwrap_or((0, 10));
    dates(
        Frame::Calendar,
        (first + years * from / 10) * YEAR,
        (years * to / 10 - years * from / 10) * YEAR,
    )
}

pub(super) fn century(cursor: &mut Cursor) -> Option<Dates> {
    let before_christ = cursor.skip(&["公元前", "西元前", "前"]);
    cursor.skip(&["公元", "西元"]);
    let century = cursor.attempt(|c| {
        let number = c
            .look_up(&[(&["上个", "上"], 20), (&["本"], 21)])
            .or_else(|| small(c, 30))?;
        c.take(&["世纪"]).map(|_| {
            if before_christ {
                -100 * number + 1
            } else {
                100 * (number - 1)
            }
        })
    });
    let decade = cursor.attempt(|c| {
        c.skip(&["的"]);
        let number = c
            .attempt(|c| digits(c).filter(|_| c.sees(&["年代"])))
            .map(|(value, _)| value)
            .or_else(|| small(c, 90))?;
        require(c.skip(&["年代"]) && number % 10 == 0 && !before_christ)?;
        Some(if number >= 100 {
            number
        } else {
            century.unwrap_or(1900) + number
        })
    });
    let (first, years) = decade
        .map(|first| (first, 10))
        .or(century.map(|first| (first, 100)))?;
    Some(part_of(cursor, first, years))
}

pub(super) fn year(cursor: &mut Cursor, anchors: &Anchors) -> Option<Dates> {
    let whole = |frame, year: i64| Some(dates(frame, year * YEAR, YEAR));
    if let Some(offset) = cursor
        .look_up(&[(&["今年", "本年"], 0), (&["去年"], -1), (&["明年"], 1)])
        .or_else(|| further(cursor, "前年", "后年"))
    {
        let now = anchors
            .this_year
            .or(anchors.today.map(|today| today.year().into()));
        return now.map_or(whole(Frame::ThisYear, offset), |now| {
            whole(Frame::Calendar, now + offset)
        });
    }
    if let Some(offset) = cursor.look_up(&[
        (&["同年", "当年", "该年"], 0),
        (&["次年", "翌年", "隔年"], 1),
    ]) {
        let last = anchors
            .last
            .filter(|last| matches!(last.frame, Frame::Calendar | Frame::ThisYear))?;
        return whole(last.frame, split(last.days.low).0 + offset);
    }
    cursor.skip(&["中华"]);
    if let Some((length, first)) = era(cursor.rest()) {
        cursor.advance(length);
        let number = if cursor.skip(&["元"]) {
            1
        } else {
            small(cursor, 200)?
        };
        return cursor
            .take(&["年"])
            .and_then(|_| whole(Frame::Calendar, first + number - 1));
    }
    whole(Frame::Calendar, numbered_year(cursor)?)
}

/// A year by its number, as against a number of years.
fn numbered_year(cursor: &mut Cursor) -> Option<i64> {
    let prefix = cursor.take(words!("before a year"));
    let is_spoken = !cursor.peek()?.is_ascii_digit();
    let (number, count) = digits(cursor)?;
    // 九八年 is a year, and 七八年 or 三五年 perhaps a number of them.
    let is_spoken = is_spoken && number % 10 != number / 10 + 1 && number != 35;
    // The first year of 1995-1997年 has no 年 of its own.
    let opens_range = count == 4
        && cursor.looks_like(|c| {
            require(c.skip(words!("date link")) && digits(c)?.1 == 4 && c.sees(&["年", ")"]))
        });
    let closes_range = count == 4
        && cursor.sees(&[")"])
        && cursor
            .before()
            .trim_end_matches(|c: char| c.is_ascii_digit())
            .ends_with(['-', '—', '~']);
    let bare =
        count == 4 && (1900..2100).contains(&number) && cursor.sees(words!("after a bare year"));
    require(opens_range || closes_range || bare || cursor.skip(&["年度", "年", "财年"]))?;
    let before_month = cursor.looks_like(|c| small(c, 12).and_then(|_| c.take(&["月"])));
    let lasting = cursor.sees(words!("after a number of years")) && number % 50 == 0;
    match (prefix, count) {
        (Some("前"), ..3) => None,
        (Some(prefix), _) => Some(if prefix.ends_with('前') {
            1 - number
        } else {
            number
        }),
        (None, 4) if number < 2200 && !lasting && !(number % 500 == 0 && cursor.sees(&["前"])) => {
            Some(number)
        }
        (None, 3)
            if before_month
                || number % 50 != 0 && !cursor.sees(&["历史", "的历史", "间", "之久"]) =>
        {
            Some(number)
        }
        (None, 2) if number < 10 || before_month || is_spoken => {
            Some(number + if number < CENTURY_PIVOT { 2000 } else { 1900 })
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn years_eras_and_centuries() {
        crate::value::assert_read(&[
            ("民国38年", "1949"),
            ("公元前221年", "-220"),
            ("上世纪八十年代", "1980/1989"),
            ("北宋", "0960/1126"),
            ("有5000年历史", "5000年"),
        ]);
    }
}
