//! Times: a date, a weekday and a clock time, and ranges of them.

use super::calendar::{Anchors, weekday};
use super::clock::clock;
use super::cursor::{Cursor, require};
use super::date::date;
use super::numeral::{is_numeral, small};
use super::relative::days_later;
use crate::lexicon::words;
use crate::value::Time;
use crate::value::comparison::Interval;
use crate::value::time::{Clock, DAY, Dates, FOREVER, Frame, HOUR, MONTH, YEAR, split};

/// The first character of every word but a numeral or an era name that can open a time.
const OPENERS: &str = "今本去前明后同当该次翌隔公西上下这大昨第q首正元腊农阴旧闰年周星礼工双凌清早中午傍黄晚夜深半差商春战秦汉东隋唐宋北南过最未";

/// Whether a time may begin with `c`, era names aside.
pub(super) fn may_begin(c: char) -> bool {
    is_numeral(c) || OPENERS.contains(c)
}

pub(super) fn time(cursor: &mut Cursor, anchors: &Anchors) -> Option<Time> {
    let start = *cursor;
    let mut time = point(cursor, anchors, None)?;
    if let Some(range) = cursor.attempt(|c| range(c, anchors, &time)) {
        return Some(range);
    }
    time.is_start = start.follows(&["自从"])
        || (!cursor.sees(words!("起 in another word")) && cursor.skip(&["起"]))
        || cursor.sees(&["开始"]);
    if cursor.skip(&["前后", "左右", "许"]) {
        time.is_rough = true;
    }
    let included = cursor
        .attempt(|c| require(c.skip(&["或", "及"]) && c.sees(&["之", "以"])))
        .is_some();
    let sides: &[(&[&str], bool)] = &[
        (&["以前", "之前"], true),
        (&["以后", "之后", "以来"], false),
        (&["前"], true),
        (&["后"], false),
    ];
    let in_word = cursor.sees(words!("前 or 后 in another word"));
    if let Some(before) = (included || !in_word)
        .then(|| cursor.look_up(sides))
        .flatten()
    {
        let open = |interval: &mut Interval<i64>| {
            if before {
                interval.low = -FOREVER
            } else {
                interval.high = FOREVER
            }
        };
        match (&mut time.clock, &mut time.dates) {
            (Some(clock), _) => {
                clock.seconds.high = if clock.seconds.high - clock.seconds.low < HOUR {
                    clock.seconds.low
                } else {
                    clock.seconds.high
                };
                open(&mut clock.seconds);
            }
            (None, Some(dates)) => open(&mut dates.days),
            _ => {}
        }
    }
    // 一点 alone is "a little".
    require(
        &start.text[start.at..cursor.at] != "一点" && &start.text[start.at..cursor.at] != "一时",
    )?;
    Some(time)
}

fn point(cursor: &mut Cursor, anchors: &Anchors, first: Option<&Time>) -> Option<Time> {
    let is_lunar = cursor.skip(&["农历", "阴历", "旧历"]);
    let start = cursor.at;
    let mut dates = cursor.attempt(|c| date(c, anchors));
    let written = &cursor.text[start..cursor.at];
    let is_lunar = is_lunar
        || ["正月", "腊月", "农历", "闰"]
            .iter()
            .any(|word| written.contains(word))
        || (written.contains("月初") && !written.ends_with('初'));
    let weekdays = cursor.attempt(|c| {
        let bracketed = dates.is_some() && c.take(&["(", ","]) == Some("(");
        let days = weekday(c)
            .map(|day| 1 << day)
            .or_else(|| c.look_up(&[(&["周末", "双休日"], 0b110_0000), (&["工作日"], 0b1_1111)]))?;
        require(!bracketed || c.skip(&[")"])).map(|()| days)
    });
    let mut clock = cursor.attempt(|c| {
        clock(
            c,
            dates.is_some() || weekdays.is_some(),
            first.and_then(|time| time.clock),
        )
    });
    require(dates.is_some() || weekdays.is_some() || clock.is_some())?;
    // 6日晚上12点 is 7日0点, but people give 6日夜里3点 for either morning.
    let mut is_rough = false;
    if let Some(Clock { seconds, .. }) = clock
        .as_mut()
        .filter(|clock| clock.seconds.low >= DAY && first.is_none() && weekdays.is_none())
    {
        let is_midnight = seconds.low < DAY + HOUR;
        is_rough = dates.is_some() && !is_midnight;
        dates = dates.map(|day| {
            Some(day)
                .filter(|day| is_midnight && day.days.low == day.days.high)
                .and_then(|day| days_later(day, 1))
                .unwrap_or(day)
        });
        *seconds = Interval::new(seconds.low - DAY, seconds.high - DAY);
    }
    Some(Time {
        dates,
        weekdays: weekdays.unwrap_or(0),
        clock,
        is_lunar,
        is_rough,
        ..Time::default()
    })
}

fn range(cursor: &mut Cursor, anchors: &Anchors, first: &Time) -> Option<Time> {
    cursor.skip(&["起", "开始"]);
    let link = cursor.take(words!("range link"))?;
    let last = point(
        cursor,
        &Anchors {
            last: first.dates.or(anchors.last),
            ..*anchors
        },
        Some(first),
    )
    .or_else(|| {
        let day = small(cursor, 31).filter(|&day| day > 0 && cursor.skip(&["日", "号"]))?;
        Some(Time {
            dates: Some(Dates {
                frame: Frame::SomeMonth,
                days: Interval::new(day - 1, day - 1),
            }),
            ..Time::default()
        })
    })?;
    let between = cursor.skip(&["之间", "期间", "间"]);
    require(between || !["和", "与"].contains(&link))?;
    cursor.skip(&["止"]);
    let mut time = Time {
        is_range: true,
        ..first.clone()
    };
    match (first.dates, last.dates) {
        (Some(from), Some(to)) => time.dates = Some(date_range(from, to)?),
        (None, Some(to)) => require(first.clock.is_some() && to.days.low == to.days.high)?,
        _ => {}
    }
    if first.weekdays != 0 && last.weekdays != 0 && first.dates.is_none() {
        let (from, to) = (first.weekdays.trailing_zeros(), last.weekdays.ilog2());
        time.weekdays = (0..=(to + 7 - from) % 7).fold(0, |days, n| days | 1 << ((from + n) % 7));
    } else if last.dates.is_some() {
        time.weekdays = 0;
    }
    match (first.clock, last.clock) {
        (Some(from), Some(to)) => {
            let step = if to.either_half { DAY / 2 } else { DAY };
            let step = if last.dates.is_some() { DAY } else { step };
            let end = (0..3)
                .map(|n| to.seconds.low + n * step)
                .find(|&end| end > from.seconds.low)?;
            let length = to.seconds.high - to.seconds.low;
            time.clock = Some(Clock {
                seconds: Interval::new(
                    from.seconds.low,
                    end + if length >= HOUR { length } else { 0 },
                ),
                ..from
            });
        }
        // 周一到周五晚上9点 is that hour on each day.
        (None, Some(each)) if first.weekdays != 0 && last.weekdays != 0 => time.clock = Some(each),
        _ => require(
            last.dates.is_some() == first.dates.is_some()
                && (last.dates.is_some() || last.weekdays != 0),
        )?,
    }
    Some(time)
}

/// The end of a range borrows the year and month that it leaves out.
fn date_range(from: Dates, to: Dates) -> Option<Dates> {
    let cycle = match to.frame {
        Frame::SomeMonth => MONTH,
        Frame::SomeYear => YEAR,
        frame => require(frame == from.frame).map(|()| 0)?,
    };
    let mut high = to.days.high;
    if cycle > 0 {
        high += from.days.low.div_euclid(cycle) * cycle;
        high += if high < from.days.low { cycle } else { 0 };
    }
    // 6月30日 ends its month as 7月31日 does.
    let (_, month, day) = split(high);
    let last_day = if month == 2 {
        28
    } else if [4, 6, 9, 11].contains(&month) {
        30
    } else {
        31
    };
    if day >= last_day
        && from.days.low % MONTH == 0
        && matches!(
            from.frame,
            Frame::Calendar | Frame::SomeYear | Frame::ThisYear
        )
    {
        high += 31 - day;
    }
    (from.days.low <= high).then_some(Dates {
        frame: from.frame,
        days: Interval::new(from.days.low, high),
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn ranges_and_open_ends() {
        crate::value::assert_read(&[
            ("3月5日至9日", "XXXX-03-05/XXXX-03-09"),
            ("周一到周三", "Mon,Tue,Wed"),
            ("2018年以前", "../2018"),
            ("3月起", "XXXX-03/.."),
        ]);
    }
}
