//! What the grammars of dates share.

use jiff::{ToSpan, civil::Date};

use super::cursor::{Cursor, require};
use crate::value::comparison::Interval;
use crate::value::time::{Dates, Frame, day_number};

/// What relative dates resolve against.
#[derive(Clone, Copy, Default)]
pub(super) struct Anchors {
    pub today: Option<Date>,
    /// The year that the text calls 今年.
    pub this_year: Option<i64>,
    /// The text's last date, for 次年 and 当天.
    pub last: Option<Dates>,
}

/// `length` days from day `low`.
pub(super) fn dates(frame: Frame, low: i64, length: i64) -> Dates {
    Dates {
        frame,
        days: Interval::new(low, low + length - 1),
    }
}

/// `count` days from the one that is `offset` days after `base`.
pub(super) fn days_after(base: Date, offset: i64, count: i64) -> Option<Dates> {
    let day = |offset: i64| base.checked_add(offset.days()).ok().map(day_number);
    Some(Dates {
        frame: Frame::Calendar,
        days: Interval::new(day(offset)?, day(offset + count - 1)?),
    })
}

/// The day of the week, counted from Monday.
pub(super) fn weekday(cursor: &mut Cursor) -> Option<i64> {
    cursor.attempt(|c| {
        c.take(&["星期", "礼拜", "周"])?;
        let day = c.look_up(&[
            (&["一"], 0),
            (&["二"], 1),
            (&["三"], 2),
            (&["四"], 3),
            (&["五"], 4),
            (&["六"], 5),
            (&["日", "天"], 6),
        ])?;
        require(!c.sees(&["次", "天", "个"])).map(|()| day)
    })
}
