//! Dates and clock times with a period added or taken away, and the periods between them.

use jiff::{Span, Unit as Part};

use super::quantity::{DAY, MONTH, Quantity, YEAR, ends};
use super::{Operand, Origin, Working};
use crate::value::{Dimension, Grain, Moment, Time, Value};

/// With more moments or periods than this, some pair would match by chance.
const MOST_MOMENTS: usize = 4;
const MOST_PERIODS: usize = 6;

/// The first moments among `operands` that `is_wanted`, each with its operand's position.
fn moments(operands: &[Operand], is_wanted: impl Fn(&Moment) -> bool) -> Vec<(usize, Moment)> {
    let mut found: Vec<(usize, Moment)> = Vec::new();
    for (index, operand) in operands.iter().enumerate() {
        if let Value::Time(time) = &operand.figure.value {
            for moment in time.moments().into_iter().filter(&is_wanted) {
                if found.len() < MOST_MOMENTS && found.iter().all(|known| known.1 != moment) {
                    found.push((index, moment));
                }
            }
        }
    }
    found
}

fn span(period: Quantity, grain: Grain) -> Option<Span> {
    let whole = |unit: f64| {
        Some(period.value / unit)
            .filter(|count| count.fract() == 0.0)
            .map(|count| count as i64)
    };
    match grain {
        Grain::Clock => Span::new().try_seconds(whole(1.0).filter(|_| period.value < DAY)?),
        _ if period.size >= MONTH => Span::new().try_months(whole(MONTH)?),
        Grain::Day => Span::new().try_days(whole(DAY)?),
        _ => return None,
    }
    .ok()
}

pub(super) fn derive(time: &Time, operands: &[Operand]) -> Option<Working> {
    let periods = operands.iter().enumerate().filter_map(|(index, operand)| {
        let amount = operand.figure.value.amount()?;
        let both = ends(amount).map(|end| Quantity::at(end, amount));
        (both[0].dimension == Dimension::Duration).then_some((index, both))
    });
    let periods: Vec<_> = periods.take(MOST_PERIODS).collect();
    let mut claimed = time.moments();
    // With its clock time, a date is most often stated.
    let claimed = claimed.pop()?;
    let is_start = |moment: &Moment| match claimed.grain {
        Grain::Clock => moment.grain == Grain::Clock,
        grain => (grain..=Grain::Day).contains(&moment.grain),
    };
    for (start, moment) in moments(operands, is_start) {
        for (index, period) in periods
            .iter()
            .flat_map(|&(index, both)| both.map(|end| (index, end)))
        {
            let Some(span) = span(period, moment.grain) else {
                continue;
            };
            for (sign, span) in [('+', span), ('-', -span)] {
                let moved = moment
                    .at
                    .checked_add(span)
                    .map(|at| Moment { at, ..moment });
                if moved.is_ok_and(|moved| claimed.takes_in(moved) && !claimed.takes_in(moment)) {
                    let [from, by] =
                        [start, index].map(|operand| &operands[operand].figure.spelling);
                    return Some(Working {
                        expression: format!("{from}{sign}{by}"),
                        operands: vec![start, index],
                    });
                }
            }
        }
    }
    None
}

/// The time between each two moments, in the units that people would count it in.
pub(super) fn periods(operands: &[Operand]) -> Vec<(Quantity, Origin, Working)> {
    let mut found = Vec::new();
    for is_clock in [false, true] {
        let moments = moments(operands, |moment| {
            (moment.grain == Grain::Clock) == is_clock
        });
        let pairs = moments
            .iter()
            .flat_map(|a| moments.iter().map(move |b| (a, b)));
        for (&(first, from), &(last, to)) in pairs {
            let Some((count, part)) = from.until(to) else {
                continue;
            };
            let size = match part {
                Part::Year => YEAR,
                Part::Month => MONTH,
                Part::Day => DAY,
                _ => 60.0,
            };
            let [start, end] = [first, last].map(|operand| &operands[operand].figure.spelling);
            let expression = if first == last {
                start.clone()
            } else {
                format!("({end}-{start})")
            };
            let origin = operands[first].origin.max(operands[last].origin);
            // A period that is written with both its days takes in both.
            let counts = [
                Some(count),
                (first == last && part == Part::Day).then_some(count + 1),
            ];
            for count in counts.into_iter().flatten() {
                let working = Working {
                    expression: expression.clone(),
                    operands: vec![first, last],
                };
                found.push((
                    Quantity::of(count as f64 * size, Dimension::Duration, size),
                    origin,
                    working,
                ));
            }
        }
    }
    found
}
