//! Clock times and parts of the day.

use super::cursor::{Cursor, require};
use super::numeral::{is_numeral, small};
use crate::lexicon::words;
use crate::value::comparison::Interval;
use crate::value::time::{Clock, DAY, HOUR};

/// Each part of the day takes in every hour that it can mean.
const PERIODS: &[(&[&str], (i64, i64))] = &[
    (&["凌晨"], (0, 6)),
    (&["清晨", "早晨", "早上", "早间"], (4, 11)),
    (&["上午"], (5, 12)),
    (&["中午", "正午"], (11, 14)),
    (&["下午", "午后"], (12, 19)),
    (&["傍晚", "黄昏"], (16, 20)),
    (&["晚上", "晚间"], (17, 25)),
    (&["夜里", "夜间", "夜晚", "深夜", "半夜", "午夜"], (18, 30)),
];

/// An evening runs on until this hour.
const LATEST_NIGHT: i64 = 5;

const SHORT_PERIODS: &[(&[&str], (i64, i64))] = &[
    (&["晨", "早"], (0, 11)),
    (&["晚"], (17, 25)),
    (&["夜"], (18, 30)),
];

/// `dated` says that a day has been named, and `first` is the start of a range that this ends.
pub(super) fn clock(cursor: &mut Cursor, dated: bool, first: Option<Clock>) -> Option<Clock> {
    let period = cursor.look_up(PERIODS).or_else(|| {
        cursor.attempt(|c| {
            c.look_up(SHORT_PERIODS).filter(|_| {
                (dated && !c.sees(&["于", "已", "就", "了"])) || c.peek().is_some_and(is_numeral)
            })
        })
    });
    let Some((mut second, length, marked)) =
        cursor.attempt(|c| reading(c, dated || period.is_some() || first.is_some()))
    else {
        let (from, to) = period.filter(|_| dated || !cursor.follows(&["早", "晚", "夜", "晨"]))?;
        return Some(Clock {
            seconds: Interval::new(from * HOUR, to * HOUR - 1),
            either_half: false,
        });
    };
    let period = period
        .or_else(|| cursor.look_up(&[(&["am", "a.m."], (0, 12)), (&["pm", "p.m."], (12, 24))]));
    if let Some((from, to)) = period
        && second < 13 * HOUR
    {
        let fits = |second: &i64| (from * HOUR..=to * HOUR).contains(second);
        // The small hours of 晚上2点 are those of the next morning.
        let is_after_midnight = to > 24 && second < LATEST_NIGHT * HOUR;
        let otherwise = if is_after_midnight {
            second + DAY
        } else if from >= 12 {
            second + DAY / 2
        } else {
            second
        };
        second = [second, second + DAY / 2, second - DAY / 2]
            .into_iter()
            .find(fits)
            .unwrap_or(otherwise);
    }
    let either_half = period.is_none() && !marked && (HOUR..13 * HOUR).contains(&second);
    Some(Clock {
        seconds: Interval::new(second, second + length - 1),
        either_half,
    })
}

/// What the clock reads in seconds, how long that reading lasts, and whether it is surely on the 24-hour clock.
fn reading(cursor: &mut Cursor, expected: bool) -> Option<(i64, i64, bool)> {
    let minutes = |c: &mut Cursor| {
        c.look_up(&[(&["半"], 30), (&["一刻"], 15), (&["三刻"], 45)])
            .or_else(|| {
                let zero = c.skip(&["零"]);
                let arabic = c.peek()?.is_ascii_digit();
                let minute = small(c, 59)?;
                // 六点五分钟 is a length of time.
                require(
                    !c.sees(&["分钟"])
                        || c.text[..c.at].trim_end_matches(is_numeral).ends_with('差'),
                )?;
                // 二点五 is a decimal, and 九点二十 is not.
                require(
                    c.skip(&["分钟", "分"])
                        || (minute >= 10 && (expected || !arabic))
                        || (zero && expected),
                )
                .map(|()| minute)
            })
    };
    let early = cursor.attempt(|c| c.take(&["差"]).and_then(|_| minutes(c)));
    let padded = cursor.sees(&["0"]);
    let hour = small(cursor, 24)?;
    let (minute, second) = if cursor.skip(&[":"]) {
        let two = |c: &mut Cursor| {
            super::numeral::digits(c)
                .filter(|&(value, count)| count == 2 && value < 60)
                .map(|(value, _)| value)
        };
        (
            two(cursor)?,
            cursor.attempt(|c| c.take(&[":"]).and_then(|_| two(c))),
        )
    } else if expected
        && cursor.looks_like(|c| {
            require(
                c.skip(&["到", "至", "-", "~"]) && small(c, 24).is_some() && c.sees(&["点", "时"]),
            )
        })
    {
        (0, None)
    } else {
        let mark = cursor.take(&["点钟", "点", "时"])?;
        let late = cursor.attempt(|c| c.take(&["差"]).and_then(|_| minutes(c)));
        let minute = early
            .or(late)
            .map(|minute| -minute)
            .or_else(|| cursor.attempt(minutes));
        let counted = cursor.sees(words!("点 that is no hour"));
        require(
            minute.is_some()
                || mark == "点钟"
                || (!counted && cursor.peek().is_none_or(|c| !is_numeral(c))),
        )?;
        cursor.skip(&["整", "多"]);
        (
            minute.unwrap_or(0),
            cursor.attempt(|c| small(c, 59).filter(|_| c.skip(&["秒"]))),
        )
    };
    let length = if second.is_some() {
        1
    } else if minute != 0 {
        60
    } else {
        HOUR
    };
    Some((
        (hour * HOUR + minute * 60 + second.unwrap_or(0)).max(0),
        length,
        padded,
    ))
}

#[cfg(test)]
mod tests {
    #[test]
    fn clock_times() {
        crate::value::assert_read(&[
            ("下午3点半", "15:30"),
            ("晚上差一刻八点", "19:45"),
            ("08:05:30", "08:05:30"),
            ("9:30pm", "21:30"),
        ]);
    }
}
