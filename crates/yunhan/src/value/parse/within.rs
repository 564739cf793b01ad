//! Parts of a year or a month: quarters, seasons, months, weeks and days.

use super::calendar::{dates, days_after};
use super::cursor::{Cursor, require};
use super::numeral::{is_numeral, small};
use crate::lexicon::words;
use crate::value::time::{Dates, Frame, MONTH, split};

pub(super) fn within_year(cursor: &mut Cursor, year: Dates) -> Option<Dates> {
    let months = |first: i64, count: i64| {
        dates(
            year.frame,
            year.days.low + (first - 1) * MONTH,
            count * MONTH,
        )
    };
    if cursor.skip(&["元旦"]) {
        return Some(dates(year.frame, year.days.low, 1));
    }
    let quarter = cursor.attempt(|c| {
        let running = c.skip(&["前"]);
        c.skip(&["第"]);
        let number = if c.skip(&["q"]) {
            small(c, 4)?
        } else if c.skip(&["首季度", "首季"]) {
            1
        } else {
            small(c, 4).filter(|_| c.skip(&["季度"]))?
        };
        (number > 0).then(|| {
            if running {
                months(1, 3 * number)
            } else {
                months(3 * number - 2, 3)
            }
        })
    });
    let month = cursor.attempt(|c| {
        require(quarter.is_none())?;
        c.skip(&["农历", "闰"]);
        let number = c
            .look_up(&[(&["正", "元"], 1), (&["腊"], 12)])
            .or_else(|| small(c, 12))
            .filter(|&number| number > 0)?;
        let opens_range = c.looks_like(|c| {
            require(c.skip(words!("date link")) && small(c, 12)? > number && c.sees(&["月"]))
        });
        require(opens_range || c.skip(&["月份", "月"]))?;
        Some(months(number, 1))
    });
    if let Some(month) = month {
        return Some(cursor.attempt(|c| within_month(c, month)).unwrap_or(month));
    }
    quarter.or_else(|| {
        require(!cursor.sees(words!("season in another word")))?;
        let (first, count) = cursor.look_up(&[
            (&["上半年", "前半年"], (1, 6)),
            (&["下半年", "后半年"], (7, 6)),
            (&["全年", "度"], (1, 12)),
            (&["年初", "初"], (1, 3)),
            (words!("end of a year"), (11, 2)),
            (&["年中"], (5, 4)),
            (&["春天", "春季", "春"], (2, 4)),
            (&["夏天", "夏季", "夏"], (5, 4)),
            (&["秋天", "秋季", "秋"], (8, 4)),
        ])?;
        Some(months(first, count))
    })
}

pub(super) fn within_month(cursor: &mut Cursor, month: Dates) -> Option<Dates> {
    let day = cursor.attempt(|c| {
        let lunar = c.skip(&["初"]);
        let day = small(c, 31).filter(|&day| day > 0)?;
        let unmarked = lunar
            || c.peek().is_none_or(|c| "-—~至到,。、".contains(c))
            || (day > 9
                && !c.before().ends_with(|c: char| c.is_ascii_digit())
                && c.peek().is_some_and(|c| !is_numeral(c)));
        require(c.skip(&["日", "号"]) || unmarked).map(|()| (day, 1))
    });
    let parts: &[(&[&str], _)] = &[
        (&["上旬", "初"], (1, 10)),
        (&["中旬"], (11, 10)),
        (&["下旬", "底", "末"], (21, 11)),
    ];
    let (first, count) = day.or_else(|| cursor.look_up(parts))?;
    Some(dates(month.frame, month.days.low + first - 1, count))
}

/// 第三个月, 前2个月, 最后4个月 and 第二周 of `year`.
pub(super) fn counted_within(cursor: &mut Cursor, year: Dates) -> Option<Dates> {
    let (mark, count) = (
        cursor.take(&["第", "前", "最后"])?,
        small(cursor, 53).filter(|&count| count > 0)?,
    );
    let run = |all: i64| {
        match mark {
            "第" => Some((count - 1, 1)),
            "前" => Some((0, count)),
            _ => Some((all - count, count)),
        }
        .filter(|_| count <= all)
    };
    if cursor.skip(&["个月"]) || (mark == "前" && cursor.skip(&["月"])) {
        return run(12)
            .map(|(first, count)| dates(year.frame, year.days.low + first * MONTH, count * MONTH));
    }
    require(year.frame == Frame::Calendar && cursor.skip(&["周"]))?;
    let monday = jiff::civil::ISOWeekDate::new(
        split(year.days.low).0.try_into().ok()?,
        1,
        jiff::civil::Weekday::Monday,
    )
    .ok()?;
    run(monday.weeks_in_year().into())
        .and_then(|(first, count)| days_after(monday.date(), 7 * first, 7 * count))
}

#[cfg(test)]
mod tests {
    #[test]
    fn parts_of_a_year() {
        crate::value::assert_read(&[
            ("2023年第二季度", "2023-04/2023-06"),
            ("2023年下半年", "2023-07/2023-12"),
            ("3月上旬", "XXXX-03-01/XXXX-03-10"),
            ("2023年前两个月", "2023-01/2023-02"),
        ]);
    }
}
