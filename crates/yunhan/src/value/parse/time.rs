//! Times: a date, a weekday and a clock time, and ranges of them.

use super::cursor::{Cursor, require};
use super::date::{Anchors, date};
use super::numeral::{is_numeral, small};
use crate::value::Time;
use crate::value::comparison::Interval;
use crate::value::time::{Clock, DAY, Dates, FOREVER, Frame, HOUR, MONTH, YEAR, split};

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
const SHORT_PERIODS: &[(&[&str], (i64, i64))] = &[(&["晨", "早"], (0, 11)), (&["晚"], (17, 25)), (&["夜"], (18, 30))];

/// Whether a time may begin with `c`, era names aside.
pub(super) fn may_begin(c: char) -> bool {
    is_numeral(c)
        || "今本去前明后同当该次翌隔公西上下这大昨第q首正元腊农年周星礼工双凌清早中午傍黄晚夜深半差商春战秦汉东隋唐宋北南过最未".contains(c)
}

pub(super) fn time(cursor: &mut Cursor, anchors: &Anchors) -> Option<Time> {
    let start = *cursor;
    let mut time = point(cursor, anchors, None)?;
    if let Some(range) = cursor.attempt(|c| range(c, anchors, &time)) {
        return Some(range);
    }
    time.is_start = start.follows(&["自从"])
        || (!cursor.sees(&["起飞", "起义", "起诉", "起火", "起步", "起床"]) && cursor.skip(&["起"]))
        || cursor.sees(&["开始"]);
    if cursor.skip(&["前后", "左右", "许"]) {
        time.is_rough = true;
    }
    let included = cursor.attempt(|c| require(c.skip(&["或", "及"]) && c.sees(&["之", "以"]))).is_some();
    let sides: &[(&[&str], bool)] =
        &[(&["以前", "之前"], true), (&["以后", "之后", "以来"], false), (&["前"], true), (&["后"], false)];
    let in_word = cursor.sees(&[
        "前往", "前来", "前夕", "前期", "后期", "前身", "前任", "后来", "后续", "前三", "前两", "前十", "前半", "后半",
    ]);
    if let Some(before) = (included || !in_word).then(|| cursor.look_up(sides)).flatten() {
        let open =
            |interval: &mut Interval<i64>| if before { interval.low = -FOREVER } else { interval.high = FOREVER };
        match (&mut time.clock, &mut time.dates) {
            (Some(clock), _) => {
                clock.seconds.high =
                    if clock.seconds.high - clock.seconds.low < HOUR { clock.seconds.low } else { clock.seconds.high };
                open(&mut clock.seconds);
            }
            (None, Some(dates)) => open(&mut dates.days),
            _ => {}
        }
    }
    // 一点 alone is "a little".
    require(&start.text[start.at..cursor.at] != "一点" && &start.text[start.at..cursor.at] != "一时")?;
    Some(time)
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

fn point(cursor: &mut Cursor, anchors: &Anchors, first: Option<&Time>) -> Option<Time> {
    let is_rough = cursor.skip(&["农历", "阴历"]);
    let start = cursor.at;
    let dates = cursor.attempt(|c| date(c, anchors));
    let is_rough = is_rough || ["正月", "腊月", "农历"].iter().any(|word| cursor.text[start..cursor.at].contains(word));
    let weekdays = cursor.attempt(|c| {
        let bracketed = dates.is_some() && c.take(&["(", ","]) == Some("(");
        let days = weekday(c)
            .map(|day| 1 << day)
            .or_else(|| c.look_up(&[(&["周末", "双休日"], 0b110_0000), (&["工作日"], 0b1_1111)]))?;
        require(!bracketed || c.skip(&[")"])).map(|()| days)
    });
    let clock = cursor.attempt(|c| clock(c, dates.is_some() || weekdays.is_some(), first.and_then(|time| time.clock)));
    require(dates.is_some() || weekdays.is_some() || clock.is_some())?;
    Some(Time { dates, weekdays: weekdays.unwrap_or(0), clock, is_rough, ..Time::default() })
}

fn clock(cursor: &mut Cursor, dated: bool, first: Option<Clock>) -> Option<Clock> {
    let period = cursor.look_up(PERIODS).or_else(|| {
        cursor.attempt(|c| {
            c.look_up(SHORT_PERIODS)
                .filter(|_| (dated && !c.sees(&["于", "已", "就", "了"])) || c.peek().is_some_and(is_numeral))
        })
    });
    let Some((mut second, length, marked)) =
        cursor.attempt(|c| reading(c, dated || period.is_some() || first.is_some()))
    else {
        let (from, to) = period.filter(|_| dated || !cursor.follows(&["早", "晚", "夜", "晨"]))?;
        return Some(Clock { seconds: Interval::new(from * HOUR, to * HOUR - 1), either_half: false });
    };
    let period = period.or_else(|| cursor.look_up(&[(&["am", "a.m."], (0, 12)), (&["pm", "p.m."], (12, 24))]));
    if let Some((from, to)) = period
        && second < 13 * HOUR
    {
        let fits = |second: &i64| (from * HOUR..=to * HOUR).contains(second);
        second = [second, second + DAY / 2, second - DAY / 2].into_iter().find(fits).unwrap_or(if from >= 12 {
            second + DAY / 2
        } else {
            second
        });
    }
    let either_half = period.is_none() && !marked && (HOUR..13 * HOUR).contains(&second);
    Some(Clock { seconds: Interval::new(second, second + length - 1), either_half })
}

/// What the clock reads in seconds, how long that reading lasts, and whether it is surely on the 24-hour clock.
fn reading(cursor: &mut Cursor, expected: bool) -> Option<(i64, i64, bool)> {
    let minutes = |c: &mut Cursor| {
        c.look_up(&[(&["半"], 30), (&["一刻"], 15), (&["三刻"], 45)]).or_else(|| {
            let zero = c.skip(&["零"]);
            let arabic = c.peek()?.is_ascii_digit();
            let minute = small(c, 59)?;
            // 二点五 is a decimal, and 九点二十 is not.
            require(c.skip(&["分钟", "分"]) || (minute >= 10 && (expected || !arabic)) || (zero && expected))
                .map(|()| minute)
        })
    };
    let early = cursor.attempt(|c| c.take(&["差"]).and_then(|_| minutes(c)));
    let padded = cursor.sees(&["0"]);
    let hour = small(cursor, 24)?;
    let (minute, second) = if cursor.skip(&[":"]) {
        let two = |c: &mut Cursor| {
            super::numeral::digits(c).filter(|&(value, count)| count == 2 && value < 60).map(|(value, _)| value)
        };
        (two(cursor)?, cursor.attempt(|c| c.take(&[":"]).and_then(|_| two(c))))
    } else if expected && { *cursor }
        .attempt(|c| require(c.skip(&["到", "至", "-", "~"]) && small(c, 24).is_some() && c.sees(&["点", "时"])))
        .is_some()
    {
        (0, None)
    } else {
        let mark = cursor.take(&["点钟", "点", "时"])?;
        let late = cursor.attempt(|c| c.take(&["差"]).and_then(|_| minutes(c)));
        let minute = early.or(late).map(|minute| -minute).or_else(|| cursor.attempt(minutes));
        let counted =
            cursor.sees(&["建议", "意见", "要求", "原因", "内容", "看法", "共识", "儿", "点", "期", "间", "代", "候"]);
        require(minute.is_some() || mark == "点钟" || (!counted && cursor.peek().is_none_or(|c| !is_numeral(c))))?;
        cursor.skip(&["整", "多"]);
        (minute.unwrap_or(0), cursor.attempt(|c| small(c, 59).filter(|_| c.skip(&["秒"]))))
    };
    let length = if second.is_some() {
        1
    } else if minute != 0 {
        60
    } else {
        HOUR
    };
    Some(((hour * HOUR + minute * 60 + second.unwrap_or(0)).max(0), length, padded))
}

fn range(cursor: &mut Cursor, anchors: &Anchors, first: &Time) -> Option<Time> {
    cursor.skip(&["起", "开始"]);
    let link = cursor.take(&["至", "到", "~", "--", "-", "——", "—", "和", "与"])?;
    let last =
        point(cursor, &Anchors { last: first.dates.or(anchors.last), ..*anchors }, Some(first)).or_else(|| {
            let day = small(cursor, 31).filter(|&day| day > 0 && cursor.skip(&["日", "号"]))?;
            Some(Time {
                dates: Some(Dates { frame: Frame::SomeMonth, days: Interval::new(day - 1, day - 1) }),
                ..Time::default()
            })
        })?;
    let between = cursor.skip(&["之间", "期间", "间"]);
    require(between || !["和", "与"].contains(&link))?;
    cursor.skip(&["止"]);
    let mut time = Time { is_range: true, ..first.clone() };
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
            let end = (0..3).map(|n| to.seconds.low + n * step).find(|&end| end > from.seconds.low)?;
            let length = to.seconds.high - to.seconds.low;
            time.clock = Some(Clock {
                seconds: Interval::new(from.seconds.low, end + if length >= HOUR { length } else { 0 }),
                ..from
            });
        }
        // 周一到周五晚上9点 is that hour on each day.
        (None, Some(each)) if first.weekdays != 0 && last.weekdays != 0 => time.clock = Some(each),
        _ => require(last.dates.is_some() == first.dates.is_some() && (last.dates.is_some() || last.weekdays != 0))?,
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
        && matches!(from.frame, Frame::Calendar | Frame::SomeYear | Frame::ThisYear)
    {
        high += 31 - day;
    }
    (from.days.low <= high).then_some(Dates { frame: from.frame, days: Interval::new(from.days.low, high) })
}
