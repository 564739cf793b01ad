//! Times, as intervals on three axes: the date, the day of the week and the clock.

use std::fmt;

use jiff::civil::Date;

use super::Comparison;
use super::comparison::Interval;

/// Dates are counted as if every month had 31 days, so that a date needs no year.
pub(super) const MONTH: i64 = 31;
pub(super) const YEAR: i64 = 12 * MONTH;
pub(super) const HOUR: i64 = 3600;
pub(super) const DAY: i64 = 24 * HOUR;
/// The open end of 2018年以前.
pub(super) const FOREVER: i64 = 1 << 40;

/// What dates are counted from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Frame {
    Calendar,
    /// The start of a year that the text does not name: 3月5日.
    SomeYear,
    /// The start of a month that the text does not name: 5日.
    SomeMonth,
    ThisYear,
    ThisMonth,
    ThisWeek,
    Today,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Dates {
    pub frame: Frame,
    pub days: Interval<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Clock {
    pub seconds: Interval<i64>,
    /// 八点 may be in the morning or the evening.
    pub either_half: bool,
}

/// A date, a clock time or a period.
///
/// ```
/// use yunhan::value::{Comparison, Value};
/// let day: Value = "民国八十五年三月五日".parse()?;
/// assert_eq!(day.to_string(), "1996-03-05");
/// assert_eq!(day.compare(&"上世纪九十年代".parse()?), Comparison::Narrower);
/// # Ok::<(), yunhan::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Time {
    pub(super) dates: Option<Dates>,
    /// One bit a day, Monday lowest; zero if the text names none.
    pub(super) weekdays: u8,
    pub(super) clock: Option<Clock>,
    /// Written with both its ends, so it says that something lasts that long.
    pub(super) is_range: bool,
    /// Something begins then: 自3月起. Two starts compare as the moments that they are.
    pub(super) is_start: bool,
    /// Lunar dates are not converted.
    pub(super) is_lunar: bool,
    /// 前后 has no sharp edge.
    pub(super) is_rough: bool,
}

pub(super) fn day_number(date: Date) -> i64 {
    i64::from(date.year()) * YEAR + i64::from(date.month() - 1) * MONTH + i64::from(date.day() - 1)
}

/// The year, month and day of a day number.
pub(super) fn split(day: i64) -> (i64, i64, i64) {
    (
        day.div_euclid(YEAR),
        day.rem_euclid(YEAR) / MONTH + 1,
        day.rem_euclid(MONTH) + 1,
    )
}

impl Time {
    pub(crate) fn is_range(&self) -> bool {
        self.is_range
    }

    /// Whether the two are periods that begin or end together but not both, and neither is only the other in whole
    /// months or years.
    pub(crate) fn has_one_end_of(&self, other: &Self) -> bool {
        let Some((a, b)) = self
            .dates
            .zip(other.dates)
            .filter(|(a, b)| a.frame == b.frame && self.is_range && other.is_range)
        else {
            return false;
        };
        let rounded = |days: Interval<i64>, cycle: i64| {
            Interval::new(
                days.low.div_euclid(cycle) * cycle,
                (days.high.div_euclid(cycle) + 1) * cycle - 1,
            )
        };
        let is_rounding = [MONTH, YEAR]
            .iter()
            .any(|&cycle| rounded(a.days, cycle) == b.days || rounded(b.days, cycle) == a.days);
        !is_rounding && (a.days.low == b.days.low) != (a.days.high == b.days.high)
    }

    /// Whether this period begins at `time`, or within it.
    pub(crate) fn begins_at(&self, time: &Self) -> bool {
        self.has_edge(time, |interval, size| {
            Interval::new(interval.low, interval.low + size - 1)
        })
    }

    /// Whether this period ends at `time`, or within it.
    pub(crate) fn ends_at(&self, time: &Self) -> bool {
        self.has_edge(time, |interval, size| {
            Interval::new(interval.high + 1 - size, interval.high)
        })
    }

    /// `edge` takes so many days or seconds from one end of an interval.
    fn has_edge(&self, time: &Self, edge: fn(Interval<i64>, i64) -> Interval<i64>) -> bool {
        // A period of whole months names no day.
        let dates = self.dates.map(|dates| {
            let is_whole = |cycle: &i64| {
                self.clock.is_none()
                    && dates.days.low % cycle == 0
                    && (dates.days.high + 1) % cycle == 0
            };
            let size = [YEAR, MONTH].into_iter().find(is_whole).unwrap_or(1);
            Dates {
                days: edge(dates.days, size),
                ..dates
            }
        });
        let clock = self.clock.map(|clock| {
            let second = edge(clock.seconds, 1).low % DAY;
            Clock {
                seconds: Interval::new(second, second),
                ..clock
            }
        });
        let point = Self {
            dates,
            clock,
            is_lunar: self.is_lunar,
            ..Self::default()
        };
        !time.is_open() && point.compare(time).entails()
    }

    pub(crate) fn is_other_calendar(&self, other: &Self) -> bool {
        self.is_lunar != other.is_lunar
    }

    /// Whether the two give a clock time for different days of the week, as opening hours do.
    pub(crate) fn is_another_schedule(&self, other: &Self) -> bool {
        self.clock.is_some()
            && other.clock.is_some()
            && self.weekdays != other.weekdays
            && self.weekdays.count_ones().max(other.weekdays.count_ones()) > 1
    }

    /// Whether it names a day or a longer stretch of the calendar, and no more.
    pub(crate) fn is_date(&self) -> bool {
        self.clock.is_none() && self.weekdays == 0 && !self.is_range && !self.is_open()
    }

    pub(crate) fn lacks_year(&self) -> bool {
        self.dates
            .is_some_and(|dates| matches!(dates.frame, Frame::SomeYear | Frame::SomeMonth))
    }

    /// Whether the two are periods of one size, as 3月 and 2023年3月 are.
    pub(crate) fn is_as_long_as(&self, other: &Self) -> bool {
        let length = |time: &Self| time.dates.map(|dates| dates.days.high - dates.days.low);
        length(self) == length(other)
    }

    /// Whether it is a deadline or a start: 6月30日前, 2018年以来.
    pub(crate) fn is_open(&self) -> bool {
        let open = |interval: Interval<i64>| interval.low == -FOREVER || interval.high == FOREVER;
        self.dates.is_some_and(|dates| open(dates.days))
            || self.clock.is_some_and(|clock| open(clock.seconds))
    }

    pub(super) fn compare(&self, other: &Self) -> Comparison {
        fn axis<T>(
            a: Option<T>,
            b: Option<T>,
            compare: fn(T, T) -> Comparison,
        ) -> (Comparison, bool) {
            match (a, b) {
                (Some(a), Some(b)) => (compare(a, b), true),
                (Some(_), None) => (Comparison::Narrower, false),
                (None, Some(_)) => (Comparison::Wider, false),
                (None, None) => (Comparison::Equal, false),
            }
        }
        let weekdays = |time: &Self| Some(time.weekdays).filter(|&days| days != 0);
        let axes = [
            axis(self.dates, other.dates, compare_dates),
            axis(weekdays(self), weekdays(other), compare_weekdays),
            axis(self.clock, other.clock, compare_clocks),
        ];
        if !axes.iter().any(|&(_, shared)| shared) {
            return Comparison::Unknown;
        }
        let comparison = axes
            .iter()
            .fold(Comparison::Equal, |all, &(one, _)| all.and(one));
        let near = self
            .dates
            .zip(other.dates)
            .is_none_or(|(a, b)| a.frame != b.frame || (a.days.low - b.days.low).abs() <= 2 * YEAR);
        let within_year = |time: &Self| {
            time.dates
                .is_some_and(|dates| dates.days.high - dates.days.low < YEAR - 1)
        };
        match comparison {
            // A lunar date may or may not fall on a Gregorian one.
            _ if self.is_other_calendar(other)
                && near
                && within_year(self)
                && within_year(other) =>
            {
                Comparison::Overlapping
            }
            Comparison::Incompatible if self.is_other_calendar(other) && near => {
                Comparison::Unknown
            }
            // A period that is given with both its ends is that period, and no longer or shorter one.
            Comparison::Narrower | Comparison::Wider if self.has_one_end_of(other) => {
                Comparison::Overlapping
            }
            Comparison::Incompatible if self.is_rough != other.is_rough && near => {
                Comparison::Unknown
            }
            _ => comparison,
        }
    }
}

fn compare_dates(a: Dates, b: Dates) -> Comparison {
    if a.frame == b.frame {
        // 12月28日至1月3日 runs into the next year, where the other may lie too.
        let cycle = match a.frame {
            Frame::SomeYear => YEAR,
            Frame::SomeMonth => MONTH,
            _ => return a.days.compare(b.days),
        };
        let beside = |own: Interval<i64>, other: Interval<i64>| {
            let is_later = (cycle..FOREVER).contains(&other.high)
                && (0..other.low).contains(&own.low)
                && own.high < other.low;
            let by = if is_later { cycle } else { 0 };
            Interval::new(own.low + by, own.high + by)
        };
        return beside(a.days, b.days).compare(beside(b.days, a.days));
    }
    within_cycle(a, b)
        .or_else(|| within_cycle(b, a).map(Comparison::mirror))
        .unwrap_or(Comparison::Unknown)
}

/// Compares `full` with a date that lacks its year or month, by dropping that from `full` too.
fn within_cycle(full: Dates, partial: Dates) -> Option<Comparison> {
    let cycle = match (full.frame, partial.frame) {
        (Frame::Calendar | Frame::ThisYear, Frame::SomeYear) => YEAR,
        (
            Frame::Calendar | Frame::ThisYear | Frame::SomeYear | Frame::ThisMonth,
            Frame::SomeMonth,
        ) => MONTH,
        _ => return None,
    };
    let Interval { low, high } = full.days;
    let start = if low == -FOREVER { high } else { low }.div_euclid(cycle) * cycle;
    let moved = |day: i64| {
        if day.abs() == FOREVER {
            day
        } else {
            day - start
        }
    };
    let days = Interval::new(moved(low), moved(high));
    let fits = (days.high < cycle || high == FOREVER) && days != Interval::new(0, cycle - 1);
    (fits && (partial.days.high < cycle || partial.days.high == FOREVER))
        .then(|| days.compare(partial.days).and(Comparison::Narrower))
}

fn compare_weekdays(a: u8, b: u8) -> Comparison {
    match a & b {
        _ if a == b => Comparison::Equal,
        0 => Comparison::Incompatible,
        shared if shared == a => Comparison::Narrower,
        shared if shared == b => Comparison::Wider,
        _ => Comparison::Overlapping,
    }
}

fn compare_clocks(a: Clock, b: Clock) -> Comparison {
    let shifted = |clock: Clock, by: i64| {
        let moved = |second: i64| {
            if second.abs() == FOREVER {
                second
            } else {
                second + by
            }
        };
        Interval::new(moved(clock.seconds.low), moved(clock.seconds.high))
    };
    let readings = |clock: Clock, other: Clock| {
        let evening = (clock.either_half && !other.either_half).then(|| shifted(clock, DAY / 2));
        let next_day = (DAY..FOREVER)
            .contains(&other.seconds.high)
            .then(|| shifted(clock, DAY));
        [Some(clock.seconds), evening, next_day]
            .into_iter()
            .flatten()
    };
    let all = readings(a, b).flat_map(|x| readings(b, a).map(move |y| x.compare(y)));
    all.fold(Comparison::Incompatible, Comparison::or)
}

/// ISO 8601 where it has a form, with X for what the text leaves out and a slash between the ends of a period.
impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ends = |interval: Interval<i64>, show: &dyn Fn(i64) -> String| {
            let [low, high] = [interval.low, interval.high].map(|end| {
                if end.abs() == FOREVER {
                    "..".into()
                } else {
                    show(end)
                }
            });
            if low == high {
                low
            } else {
                format!("{low}/{high}")
            }
        };
        let mut parts = Vec::new();
        if let Some(Dates { frame, days }) = self.dates {
            let whole = |cycle| {
                (days.low == -FOREVER || days.low % cycle == 0)
                    && (days.high == FOREVER || (days.high + 1) % cycle == 0)
            };
            parts.push(ends(days, &|number| {
                let (year, month, day) = split(number);
                let day = if whole(MONTH) {
                    String::new()
                } else {
                    format!("-{day:02}")
                };
                let month = if whole(YEAR) {
                    String::new()
                } else {
                    format!("-{month:02}{day}")
                };
                match frame {
                    Frame::Calendar => format!("{year:04}{month}"),
                    Frame::SomeYear => format!("XXXX{month}"),
                    Frame::SomeMonth => format!("XXXX-XX{day}"),
                    Frame::ThisYear => format!("year{year:+}{month}"),
                    Frame::ThisMonth => format!("month{:+}{day}", number.div_euclid(MONTH)),
                    Frame::ThisWeek => format!("monday{number:+}"),
                    Frame::Today => format!("today{number:+}"),
                }
            }));
        }
        if self.weekdays != 0 {
            let names = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]
                .into_iter()
                .enumerate();
            parts.push(
                names
                    .filter(|(i, _)| self.weekdays >> i & 1 == 1)
                    .map(|(_, name)| name)
                    .collect::<Vec<_>>()
                    .join(","),
            );
        }
        if let Some(Clock { seconds, .. }) = self.clock {
            let one_hour = seconds.low % HOUR == 0 && seconds.high == seconds.low + HOUR - 1;
            let seconds = if one_hour {
                Interval::new(seconds.low, seconds.low)
            } else {
                seconds
            };
            parts.push(ends(seconds, &|second| {
                let minute = format!("{:02}:{:02}", second / HOUR % 24, second / 60 % 60);
                if seconds.low % 60 == 0 {
                    minute
                } else {
                    format!("{minute}:{:02}", second % 60)
                }
            }));
        }
        f.write_str(&(parts.join(" ") + if self.is_start { "/.." } else { "" }))
    }
}

#[cfg(test)]
mod tests {
    use crate::value::Comparison::*;
    use crate::value::assert_compare;

    #[test]
    fn a_period_begins_and_ends_no_more_sharply_than_it_is_written() {
        let time = |text: &str| match text.parse() {
            Ok(crate::value::Value::Time(time)) => time,
            other => panic!("{text} is {other:?}"),
        };
        for (period, other, edges) in [
            ("7月2日23点至7月3日4点", "7月3日凌晨4点", (false, true)),
            ("7月2日23点至7月3日4点", "7月2日凌晨4点", (false, false)),
            ("7月2日23点至7月3日4点", "7月2日", (true, false)),
            ("2011年5月至2014年8月", "2014年", (false, true)),
            ("2011年5月至2014年8月", "2014年8月31日", (false, false)),
            ("2011年5月至2014年8月", "2013年", (false, false)),
        ] {
            let (ours, theirs) = (time(period), time(other));
            let found = (ours.begins_at(&theirs), ours.ends_at(&theirs));
            assert_eq!(found, edges, "{period} {other}");
        }
    }

    #[test]
    fn times_compare_as_intervals() {
        assert_compare(&[
            ("2024-03-05", Equal, "二〇二四年三月五日"),
            ("25/12/2020", Equal, "2020年12月25日"),
            ("03/04/2020", Unknown, "2020年3月4日"),
            ("周一到周五晚上9点", Incompatible, "工作日晚上10点"),
            ("康熙三年", Equal, "1664年"),
            ("2023年Q3", Equal, "2023年7月到9月"),
            ("1986年", Narrower, "上世纪八十年代"),
            ("1986年", Incompatible, "19世纪"),
            ("1100年", Narrower, "北宋"),
            ("公元前260年", Incompatible, "公元260年"),
            ("晚上差一刻八点", Equal, "19:45"),
            ("上午10点", Narrower, "上午9点到11点"),
            ("周六", Narrower, "周末"),
            ("1月2日", Narrower, "12月28日到1月3日"),
            ("1月4日", Incompatible, "12月28日到1月3日"),
            ("11月至2月", Wider, "1月"),
            ("去年3月", Incompatible, "去年下半年"),
            ("去年", Unknown, "2023年"),
        ]);
    }
}
