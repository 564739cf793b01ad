//! Dates counted from today, or from the last date in the text.

use jiff::{ToSpan, civil::Date};

use super::calendar::{Anchors, dates, days_after, weekday};
use super::cursor::{Cursor, require};
use super::numeral::small;
use crate::value::comparison::Interval;
use crate::value::time::{Dates, Frame, MONTH, YEAR, day_number, split};

pub(super) fn relative_month(cursor: &mut Cursor, anchors: &Anchors) -> Option<Dates> {
    let from = |frame, day: i64, offset: i64| {
        Some(dates(
            frame,
            (day.div_euclid(MONTH) + offset) * MONTH,
            MONTH,
        ))
    };
    if let Some(offset) = cursor.look_up(&[(&["同月", "当月"], 0), (&["次月", "翌月"], 1)])
    {
        let last = anchors.last.filter(|last| {
            last.days.high - last.days.low < MONTH
                && matches!(last.frame, Frame::Calendar | Frame::SomeYear)
        })?;
        return from(last.frame, last.days.low, offset);
    }
    let offset = cursor.look_up(&[
        (&["本月", "这个月"], 0),
        (&["上上个月", "上上月"], -2),
        (&["上个月", "上月"], -1),
        (&["下下个月", "下下月"], 2),
        (&["下个月", "下月"], 1),
    ])?;
    anchors
        .today
        .map_or(from(Frame::ThisMonth, 0, offset), |today| {
            from(Frame::Calendar, day_number(today), offset)
        })
}

/// 5天前, 过去十年 and 未来两周, which are dates once today is known.
pub(super) fn counted_from(cursor: &mut Cursor, today: Date) -> Option<Dates> {
    let opens_clause = !cursor.before().ends_with(char::is_alphanumeric);
    let stretch = cursor
        .look_up(&[(&["过去", "最近"], -1), (&["未来", "今后"], 1)])
        .or_else(|| {
            cursor
                .look_up(&[(&["前"], -1), (&["后"], 1)])
                .filter(|_| opens_clause)
        });
    require(!cursor.sees(&["0"]))?;
    let count = small(cursor, 500)?;
    let span = cursor.look_up(&[
        (&["天"], count.days()),
        (&["周", "个星期"], count.weeks()),
        (&["个月"], count.months()),
        (&["年"], count.years()),
    ])?;
    let moved = |sign: i64| {
        today
            .checked_add(span.checked_mul(sign).ok()?)
            .ok()
            .map(day_number)
    };
    // 收货7天后 counts from something else, so only 前 makes a date.
    let (one, other) = match stretch {
        Some(sign) => (moved(sign)?, day_number(today)),
        None => cursor
            .take(&["之前", "以前", "前"])
            .and_then(|_| moved(-1))
            .map(|day| (day, day))?,
    };
    Some(Dates {
        frame: Frame::Calendar,
        days: Interval::new(one.min(other), one.max(other)),
    })
}

/// The day that is `offset` after the single day `last`.
pub(super) fn days_later(last: Dates, offset: i64) -> Option<Dates> {
    let (year, month, day) = split(last.days.low);
    match last.frame {
        Frame::Calendar => days_after(
            Date::new(year.try_into().ok()?, month as i8, day as i8).ok()?,
            offset,
            1,
        ),
        Frame::SomeYear => {
            let next = days_after(Date::new(2001, month as i8, day as i8).ok()?, offset, 1)?;
            Some(dates(Frame::SomeYear, next.days.low % YEAR, 1))
        }
        frame => Some(dates(frame, last.days.low + offset, 1)),
    }
}

/// 前天, 大前天 and 大大前天: each 大 goes one further.
pub(super) fn further(cursor: &mut Cursor, back: &'static str, ahead: &'static str) -> Option<i64> {
    cursor.attempt(|c| {
        let extra = (0..3).take_while(|_| c.skip(&["大"])).count() as i64;
        c.look_up(&[(&[back], -2 - extra), (&[ahead], 2 + extra)])
    })
}

pub(super) fn relative_day(cursor: &mut Cursor, anchors: &Anchors) -> Option<Dates> {
    if let Some(offset) = cursor.look_up(&[
        (&["当天", "当日", "同日"], 0),
        (&["次日", "翌日", "第二天", "隔天"], 1),
    ]) {
        let last = anchors
            .last
            .filter(|last| last.days.low == last.days.high)?;
        return days_later(last, offset);
    }
    let week = cursor.attempt(|c| {
        let weeks = c.look_up(&[
            (&["上上"], -2),
            (&["下下"], 2),
            (&["上"], -1),
            (&["下"], 1),
            (&["本", "这"], 0),
        ])?;
        c.skip(&["个"]);
        let mut day = weekday(c);
        if day.is_none() {
            c.take(&["周", "星期", "礼拜"])?;
            // 上周星期四, 下周的周一
            day = c.attempt(|c| {
                c.skip(&["的"]);
                weekday(c)
            });
        }
        let (first, count) = day
            .map(|day| (day, 1))
            .or_else(|| c.take(&["末"]).map(|_| (5, 2)))
            .unwrap_or((0, 7));
        Some((weeks * 7 + first, count))
    });
    if let Some((offset, count)) = week {
        let from_today = |today: Date| {
            days_after(
                today,
                offset - i64::from(today.weekday().to_monday_zero_offset()),
                count,
            )
        };
        return anchors
            .today
            .map_or(Some(dates(Frame::ThisWeek, offset, count)), from_today);
    }
    let offset = further(cursor, "前天", "后天").or_else(|| {
        let offset = cursor.look_up(&[(&["今"], 0), (&["昨"], -1), (&["明"], 1)])?;
        require(
            !cursor.sees(&["日头条"])
                && (cursor.skip(&["天", "日"]) || cursor.sees(&["晚", "早", "晨", "夜"])),
        )
        .map(|()| offset)
    })?;
    anchors
        .today
        .map_or(Some(dates(Frame::Today, offset, 1)), |today| {
            days_after(today, offset, 1)
        })
}

#[cfg(test)]
mod tests {
    #[test]
    fn dates_count_from_today_or_from_the_last_date() {
        crate::value::assert_read(&[
            ("后天", "today+2"),
            ("上个月", "month-1"),
            ("下周二", "monday+8"),
            ("2020年2月28日出发，次日到达", "2020-02-28; 2020-02-29"),
        ]);
    }
}
