//! Dates, in any of their forms.

use super::calendar::{Anchors, dates};
use super::cursor::{Cursor, require};
use super::numeral::{digits, small};
use super::relative::{counted_from, relative_day, relative_month};
use super::within::{counted_within, within_month, within_year};
use super::year::{century, dynasty, year};
use crate::lexicon::words;
use crate::value::time::{Dates, Frame, MONTH, YEAR, day_number};
use crate::value::{Date, Unit};

pub(super) fn date(cursor: &mut Cursor, anchors: &Anchors) -> Option<Dates> {
    if let Some(found) = cursor
        .attempt(numeric)
        .or_else(|| cursor.attempt(compact))
        .or_else(|| cursor.attempt(either_order))
        .or_else(|| cursor.attempt(century).or_else(|| cursor.attempt(dynasty)))
        .or_else(|| cursor.attempt(|c| relative_day(c, anchors)))
    {
        return Some(found);
    }
    if let Some(found) = anchors
        .today
        .and_then(|today| cursor.attempt(|c| counted_from(c, today)))
    {
        return Some(found);
    }
    if let Some(month) = cursor.attempt(|c| relative_month(c, anchors)) {
        return Some(cursor.attempt(|c| within_month(c, month)).unwrap_or(month));
    }
    if let Some(year) = cursor.attempt(|c| year(c, anchors)) {
        let part = cursor.attempt(|c| {
            c.skip(&["的"]);
            c.attempt(|c| counted_within(c, year))
                .or_else(|| within_year(c, year))
        });
        return Some(part.unwrap_or(year));
    }
    let some_year = dates(Frame::SomeYear, 0, YEAR);
    cursor
        .attempt(|c| {
            require(!c.sees(words!("part of no named year")))
                .and_then(|()| within_year(c, some_year))
        })
        .or_else(|| {
            let day = small(cursor, 31).filter(|&day| day > 0)?;
            // 7日内 is a duration, and 3号窗口 a name.
            let dated = cursor.skip(&["日"]) && !cursor.sees(words!("日 that is no date"));
            (dated && (day > 3 || cursor.before().contains(|c: char| c.is_ascii_digit())))
                .then(|| dates(Frame::SomeMonth, day - 1, 1))
        })
}

/// 2024-03-05, 2024/3/5, 2024.03
fn numeric(cursor: &mut Cursor) -> Option<Dates> {
    let earlier = cursor
        .before()
        .trim_end_matches(['-', '—', '~', '至', '到', ' ']);
    let ends_range = earlier.len() < cursor.before().len()
        && earlier
            .rsplit_once('.')
            .is_some_and(|(_, month)| month.len() <= 2 && month.parse::<u8>().is_ok());
    let (year, _) =
        digits(cursor).filter(|&(year, count)| count == 4 && (1000..2200).contains(&year))?;
    let separator = cursor.take(&["-", "/", "."])?;
    let (month, width) =
        digits(cursor).filter(|&(month, width)| (1..=12).contains(&month) && width <= 2)?;
    let start = year * YEAR + (month - 1) * MONTH;
    match cursor.attempt(|c| {
        c.take(&[separator])
            .and_then(|_| small(c, 31))
            .filter(|&day| day > 0)
    }) {
        Some(day) => Some(dates(Frame::Calendar, start + day - 1, 1)),
        // 2016.03 is a month only as one end of a period, and otherwise a decimal.
        None if separator == "." => {
            let opens_range = cursor.looks_like(|c| {
                require(
                    c.skip(&["至今"])
                        || (c.skip(words!("range link"))
                            && (c.sees(&["今", "至今"])
                                || (digits(c)?.1 == 4 && c.skip(&["."]) && digits(c)?.0 <= 12))),
                )
            });
            let is_measured =
                Unit::leading(cursor.rest()).is_some_and(|(unit, _)| !unit.is_count());
            ((1900..2100).contains(&year) && (opens_range || ends_range) && !is_measured)
                .then(|| dates(Frame::Calendar, start, MONTH))
        }
        None => (width == 2 && !cursor.sees(&["年", "赛季", "学年"]))
            .then(|| dates(Frame::Calendar, start, MONTH)),
    }
}

/// 20240305, where a date is expected.
fn compact(cursor: &mut Cursor) -> Option<Dates> {
    require(cursor.follows(words!("before a date of digits")))?;
    let (number, _) = digits(cursor)
        .filter(|&(number, count)| count == 8 && (1900..2100).contains(&(number / 10_000)))?;
    let date = Date::new(
        (number / 10_000) as i16,
        (number / 100 % 100) as i8,
        (number % 100) as i8,
    )
    .ok()?;
    Unit::leading(cursor.rest())
        .is_none()
        .then(|| dates(Frame::Calendar, day_number(date), 1))
}

/// The three numbers of 25/12/2020.
pub(super) fn year_last(cursor: &mut Cursor) -> Option<[i64; 3]> {
    let mut part =
        || digits(cursor).filter(|&(number, _)| (1..=31).contains(&number) && cursor.skip(&["/"]));
    let (first, second) = (part()?.0, part()?.0);
    digits(cursor)
        .filter(|(year, _)| (1000..2200).contains(year))
        .map(|(year, _)| [first, second, year])
}

/// Such a date, where only one of its numbers can be the month.
fn either_order(cursor: &mut Cursor) -> Option<Dates> {
    let [first, second, year] = year_last(cursor)?;
    let (month, day) = (first.min(second), first.max(second));
    (month <= 12 && (day > 12 || day == month)).then(|| {
        dates(
            Frame::Calendar,
            year * YEAR + (month - 1) * MONTH + day - 1,
            1,
        )
    })
}
