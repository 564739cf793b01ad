//! The value parser against the Chinese specifications of Microsoft's Recognizers-Text, which are not in this repository.
//!
//! A case passes if every value that it expects is found with the right figure, bounds or dates. A case that expects
//! nothing passes if no value of its kind is found. Nothing is left out: what the parser does not read is a miss.

use std::{env, fs, path::PathBuf};

use serde_json::Value as Json;
use yunhan::Analysis;
use yunhan::value::{Amount, Bound, Value};

fn cases(name: &str) -> Vec<Json> {
    let public =
        env::var_os("YUNHAN_PUBLIC").expect("YUNHAN_PUBLIC names the folder of public data");
    let text =
        fs::read_to_string(PathBuf::from(public).join(format!("values/{name}Model.json"))).unwrap();
    serde_json::from_str(text.trim_start_matches('\u{feff}')).unwrap()
}

fn values(case: &Json) -> Vec<Value> {
    let today = case["Context"]["ReferenceDateTime"]
        .as_str()
        .map(|moment| moment[..10].parse().unwrap());
    let analysis = Analysis::with(case["Input"].as_str().unwrap(), None, today).unwrap();
    analysis
        .mentions()
        .iter()
        .map(|mention| mention.value.clone())
        .collect()
}

fn close(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-9 * b.abs()
}

fn figures(amount: &Amount) -> Vec<f64> {
    let upper = if let Bound::UpTo(high) | Bound::Short(high) = amount.bound() {
        Some(high)
    } else {
        None
    };
    [amount.figure()]
        .into_iter()
        .chain(upper)
        .map(|figure| figure.to_f64())
        .collect()
}

fn has_number(kind: &str, expected: &Json, found: &Value) -> bool {
    let wanted = expected["Resolution"]["value"].as_str().unwrap_or_default();
    let number = |text: &str| text.trim_end_matches('%').parse::<f64>().ok();
    let is_figure = |figure: f64| number(wanted).is_some_and(|wanted| close(figure, wanted));
    match (kind, found) {
        ("Ordinal" | "Number", Value::Ordinal(rank)) => is_figure(rank.to_f64()),
        ("Number", Value::Amount(amount)) => {
            figures(amount).into_iter().any(is_figure)
                || is_figure(amount.in_base_unit().unwrap().to_f64())
        }
        // The specification takes the numbers inside a date or an identifier one by one.
        ("Number", other) => other
            .to_string()
            .split(|c: char| !c.is_ascii_digit())
            .filter_map(number)
            .any(is_figure),
        ("Percent", Value::Amount(amount)) => {
            let scale = if amount.unit() == "个百分点" {
                1.0
            } else {
                100.0 * amount.in_base_unit().unwrap().to_f64() / amount.figure().to_f64()
            };
            is_of_kind(kind, found)
                && figures(amount)
                    .into_iter()
                    .any(|figure| is_figure(if figure == 0.0 { 0.0 } else { figure * scale }))
        }
        ("NumberRange", Value::Amount(amount)) => {
            let (low, high) = wanted[1..wanted.len() - 1].split_once(',').unwrap();
            let is = |end: &str, figure: f64| number(end).is_some_and(|end| close(figure, end));
            match (amount.bound(), figures(amount).as_slice()) {
                (Bound::Over | Bound::AtLeast | Bound::Upwards, &[figure]) => {
                    is(low, figure) && high.is_empty()
                }
                (Bound::Under | Bound::AtMost | Bound::Downwards, &[figure]) => {
                    is(high, figure) && low.is_empty()
                }
                // 五百多 has no upper end there, and is under 600 here.
                (bound, &[from, to]) => {
                    is(low, from)
                        && (is(high, to) || (high.is_empty() && matches!(bound, Bound::Short(_))))
                }
                (_, figures) => is(low, figures[0]) && is(high, figures[0]),
            }
        }
        (_, Value::Amount(amount)) => {
            is_of_kind(kind, found) && figures(amount).into_iter().any(is_figure)
        }
        _ => false,
    }
}

fn is_of_kind(kind: &str, value: &Value) -> bool {
    let Value::Amount(amount) = value else {
        return (kind, value.kind()) == ("DateTime", "time")
            || (kind, value.kind()) == ("Ordinal", "ordinal");
    };
    let dimension = amount.dimension();
    match kind {
        "Number" => ["", "count"].contains(&dimension),
        "NumberRange" => amount.bound() != Bound::Exactly,
        "Percent" => ["ratio", "points"].contains(&dimension),
        "Currency" => dimension.starts_with(char::is_uppercase),
        "Age" => ["age", "duration"].contains(&dimension),
        "Temperature" => dimension == "temperature",
        "Dimension" => !["", "count"].contains(&dimension),
        _ => false,
    }
}

/// Whether a normal form has the dates and clock times of a TIMEX, or a duration its length.
fn has_time(expected: &Json, found: &Value) -> bool {
    expected["Resolution"]["values"]
        .as_array()
        .into_iter()
        .flatten()
        .any(|reading| {
            let (timex, normal) = (
                reading["timex"].as_str().unwrap_or_default(),
                found.to_string(),
            );
            if let Value::Amount(amount) = found {
                // Their month is 30 days and their year 365.
                let seconds = reading["value"]
                    .as_str()
                    .and_then(|seconds| seconds.parse::<f64>().ok())
                    .filter(|_| amount.dimension() == "duration");
                return seconds.is_some_and(|seconds| {
                    (amount.in_base_unit().unwrap().to_f64() / seconds - 1.0).abs() < 0.02
                });
            }
            let ends: Vec<&str> = timex.trim_matches(['(', ')']).split(',').take(2).collect();
            let open = reading["Mod"].as_str().is_some_and(|side| {
                ["before", "after", "since", "until"]
                    .iter()
                    .any(|word| side.starts_with(word))
            });
            let starts_right = match reading["start"]
                .as_str()
                .filter(|_| timex.contains("-W") && !timex.starts_with('X') && !open)
            {
                Some(start) => normal.starts_with(start),
                None => has_moment(ends[0], normal.trim_start_matches("../"), true),
            };
            found.kind() == "time"
                && starts_right
                && open == normal.contains("..")
                && ends.get(1).is_none_or(|end| has_end(end, &normal))
        })
}

fn has_moment(timex: &str, normal: &str, is_start: bool) -> bool {
    let (date, clock) = timex.split_once('T').unwrap_or((timex, ""));
    let weekday = date.strip_prefix("XXXX-WXX-").and_then(|day| {
        ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"].get(day.parse::<usize>().ok()? - 1)
    });
    let date = date.replace("XX90", "1990");
    let written = if is_start {
        normal
    } else {
        normal.split_once('/').map_or(normal, |ends| ends.1)
    };
    let date = date.replace("-SU", "-05/");
    let is_dated =
        |date: &str| written.starts_with(date) || (!is_start && normal.starts_with(date));
    let has_date = weekday.map_or_else(
        || {
            is_dated(&date)
                || [3, 6].iter().any(|&cut| {
                    date.ends_with(&"-01-01"[6 - cut..]) && is_dated(&date[..date.len() - cut])
                })
        },
        |day| normal.contains(day),
    );
    let hours = match clock {
        "MO" => 4..=6,
        "MI" => 11..=11,
        "AF" => 12..=12,
        "EV" | "NI" => 16..=18,
        _ => {
            return has_date
                && normal.contains(&if clock.len() == 2 {
                    format!("{clock}:00")
                } else {
                    clock.trim_end_matches(":00").to_owned()
                });
        }
    };
    has_date
        && hours
            .into_iter()
            .any(|hour| normal.contains(&format!("{hour:02}:00/")))
}

/// Their period ends either on its last day or on the first after it.
fn has_end(timex: &str, normal: &str) -> bool {
    let day_before = timex
        .replace("XX00", "2000")
        .replace("XXXX", "2001")
        .parse::<yunhan::value::Date>()
        .ok()
        .and_then(|day| day.yesterday().ok());
    let last = normal.rsplit('/').next().unwrap().replace("XXXX", "2001");
    has_moment(timex, normal, false)
        || day_before.is_some_and(|day| day.to_string().starts_with(&last))
}

/// The share of the cases of `kinds` that pass.
fn share(kinds: &[&str]) -> f64 {
    let (mut passed, mut count) = (0, 0);
    for (kind, case) in kinds
        .iter()
        .flat_map(|&kind| cases(kind).into_iter().map(move |case| (kind, case)))
    {
        let (found, expected) = (values(&case), case["Results"].as_array().unwrap());
        let has = |expected: &Json| {
            found.iter().any(|value| {
                if kind == "DateTime" {
                    has_time(expected, value)
                } else {
                    has_number(kind, expected, value)
                }
            })
        };
        let passes = if expected.is_empty() {
            !found.iter().any(|value| is_of_kind(kind, value))
        } else {
            expected.iter().all(has)
        };
        if !passes {
            let wanted = expected.iter().filter(|one| !has(one)).map(|one| {
                one["Resolution"]["values"][0]["timex"]
                    .as_str()
                    .or(one["Resolution"]["value"].as_str())
                    .unwrap_or("?")
            });
            eprintln!(
                "{kind} {} wants {:?}, has {:?}",
                case["Input"],
                wanted.collect::<Vec<_>>(),
                found.iter().map(Value::to_string).collect::<Vec<_>>()
            );
        }
        (passed, count) = (passed + usize::from(passes), count + 1);
    }
    println!("{kinds:?}: {passed} of {count}");
    passed as f64 / count as f64
}

#[test]
#[ignore = "needs the public data; .ci/run runs it"]
fn numbers_percentages_and_units() {
    assert!(
        share(&[
            "Number",
            "NumberRange",
            "Ordinal",
            "Percent",
            "Currency",
            "Dimension",
            "Temperature",
            "Age"
        ]) >= 0.95
    );
}

#[test]
#[ignore = "needs the public data; .ci/run runs it"]
fn dates_and_times() {
    assert!(share(&["DateTime"]) >= 0.85);
}
