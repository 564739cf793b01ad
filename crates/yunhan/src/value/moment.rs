//! The ends of a time as points on the calendar or the clock, which can be counted with.

use jiff::Unit as Part;
use jiff::civil::{Date, DateTime};

use super::Time;
use super::time::{DAY, FOREVER, Frame, MONTH, YEAR, split};

/// Stands for a year that the text does not name. It is no leap year, as most are not.
const SOME_YEAR: i16 = 2001;
/// Days further apart than this are counted in years.
const MOST_DAYS: i64 = 400;

/// How finely a moment is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Grain {
    Year,
    Month,
    Day,
    Clock,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Moment {
    pub at: DateTime,
    pub grain: Grain,
    pub has_year: bool,
}

impl Time {
    /// Its dates and then its clock times: both ends of a period, and otherwise the one that it names.
    pub(crate) fn moments(&self) -> Vec<Moment> {
        let mut moments = Vec::new();
        let named = |low: i64, high: i64| {
            let ends = [low, high].into_iter().filter(|end| end.abs() != FOREVER);
            ends.take(if self.is_range { 2 } else { 1 })
        };
        let is_counted =
            |frame| [Frame::Calendar, Frame::SomeYear, Frame::SomeMonth].contains(&frame);
        if let Some(dates) = self
            .dates
            .filter(|dates| is_counted(dates.frame) && !self.is_lunar)
        {
            let (low, high) = (dates.days.low, dates.days.high);
            let is_whole = |cycle| {
                (low == -FOREVER || low % cycle == 0)
                    && (high == FOREVER || (high + 1) % cycle == 0)
            };
            let grains = [(YEAR, Grain::Year), (MONTH, Grain::Month)];
            let grain = grains
                .into_iter()
                .find(|(cycle, _)| is_whole(*cycle))
                .map_or(Grain::Day, |(_, grain)| grain);
            let has_year = dates.frame == Frame::Calendar;
            for (year, month, day) in named(low, high).map(split) {
                let year = if has_year {
                    i16::try_from(year).ok()
                } else {
                    Some(SOME_YEAR)
                };
                let (month, day) = (
                    if grain > Grain::Year { month } else { 1 },
                    if grain > Grain::Month { day } else { 1 },
                );
                let date = year.and_then(|year| Date::new(year, month as i8, day as i8).ok());
                moments.extend(date.map(|date| Moment {
                    at: date.into(),
                    grain,
                    has_year,
                }));
            }
        }
        if let Some(clock) = self.clock {
            for second in named(clock.seconds.low, clock.seconds.high) {
                let since = jiff::SignedDuration::from_mins(second.rem_euclid(DAY) / 60);
                let at = DateTime::from(jiff::civil::date(SOME_YEAR, 1, 1)).saturating_add(since);
                moments.push(Moment {
                    at,
                    grain: Grain::Clock,
                    has_year: false,
                });
            }
        }
        moments
    }
}

impl Moment {
    /// Whether `other` falls in the year, month, day or minute that this names.
    pub fn takes_in(self, other: Self) -> bool {
        let (a, b) = (self.at, other.at);
        match self.grain {
            Grain::Clock => a.time() == b.time(),
            Grain::Year => other.has_year && a.year() == b.year(),
            grain => {
                (a.year() == b.year() || !(self.has_year && other.has_year))
                    && a.month() == b.month()
                    && (grain == Grain::Month || a.day() == b.day())
            }
        }
    }

    /// How many whole years, months, days or minutes later `other` is, if it is later.
    pub fn until(self, other: Self) -> Option<(i64, Part)> {
        let in_year = |moment: Self, of: Self| match (moment.has_year, of.has_year) {
            (false, true) if of.grain == Grain::Year => None,
            (false, true) => moment.at.with().year(of.at.year()).build().ok(),
            _ => Some(moment.at),
        };
        let (from, to) = (in_year(self, other)?, in_year(other, self)?);
        let years = i64::from(to.year() - from.year());
        let minutes = from.duration_until(to).as_mins();
        let counted = match self.grain.min(other.grain) {
            Grain::Clock => (minutes, Part::Minute),
            Grain::Day if minutes * 60 / DAY <= MOST_DAYS => (minutes * 60 / DAY, Part::Day),
            Grain::Day => (
                i64::from(from.until((Part::Year, to)).ok()?.get_years()),
                Part::Year,
            ),
            Grain::Month => (
                12 * years + i64::from(to.month() - from.month()),
                Part::Month,
            ),
            Grain::Year => (years, Part::Year),
        };
        Some(counted).filter(|(count, _)| *count > 0)
    }
}
