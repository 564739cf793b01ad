//! The paper's bracket notation: `[巩俐 Th][1965年 T][生 EP]`.

use super::{Argument, Event, Role};
use crate::error::{Error, Result};
use crate::span::Extent;
use crate::text::Text;

/// How many occurrences of a span are weighed, so that a text of one repeated word stays cheap.
const MOST_OCCURRENCES: usize = 64;

/// Reads events in bracket notation, one a line, and finds their spans in `text`.
///
/// Whatever stands outside a complete `[span Role]` is passed over, so Table 1 of the paper reads as printed.
///
/// ```
/// use yunhan::{event::read_brackets, text::Text};
/// let events = read_brackets(&Text::new("巩俐1965年生。"), "[巩俐 Th][在[1965年 T][生 EP]")?;
/// assert_eq!(events[0].arguments.len(), 2);
/// # Ok::<(), yunhan::Error>(())
/// ```
pub fn read_brackets(text: &Text, notation: &str) -> Result<Vec<Event>> {
    let mut events = Vec::new();
    for line in notation.lines().filter(|line| !line.trim().is_empty()) {
        events.push(
            read_event(text, line, &events)
                .map_err(|error| error.at(format_args!("event {}", events.len() + 1)))?,
        );
    }
    Ok(events)
}

fn read_event(text: &Text, line: &str, earlier: &[Event]) -> Result<Event> {
    let (mut predicates, mut arguments) = (Vec::new(), Vec::new());
    for (_, inside) in line
        .split_inclusive(']')
        .filter_map(|part| part.strip_suffix(']')?.rsplit_once('['))
    {
        let (span, name) = inside
            .trim()
            .rsplit_once(char::is_whitespace)
            .ok_or_else(|| {
                Error::input(format_args!(
                    "[{inside}] needs a space and a role, as in [北京 L]"
                ))
            })?;
        let places = occurrences(text, span)?;
        match Role::ALL.into_iter().find(|role| role.name() == name) {
            Some(role) => arguments.push((role, places)),
            None if name == "EP" => predicates.push(places),
            None => {
                let known = Role::ALL.map(Role::name).join(" ");
                return Err(Error::input(format_args!(
                    "{name} is not a role; the roles are EP {known}"
                )));
            }
        }
    }
    let [predicates] = predicates.as_slice() else {
        return Err(Error::input(format_args!(
            "an event needs exactly one [… EP], and this has {}",
            predicates.len()
        )));
    };
    // Spans carry no offsets: take the occurrences that lie closest together, and no predicate twice.
    let candidates = predicates.iter().map(|&predicate| {
        let nearest = |(role, places): &(Role, Vec<Extent>)| {
            let extent = places
                .iter()
                .copied()
                .min_by_key(|&place| distance(predicate, place))
                .unwrap_or(predicate);
            Argument {
                role: *role,
                extent,
            }
        };
        Event {
            predicate,
            arguments: arguments.iter().map(nearest).collect(),
        }
    });
    let best = candidates.min_by_key(|event| {
        let taken = earlier
            .iter()
            .rev()
            .take(MOST_OCCURRENCES)
            .any(|other| other.predicate.overlaps(event.predicate));
        (
            taken,
            event
                .arguments
                .iter()
                .map(|argument| distance(event.predicate, argument.extent))
                .sum::<u64>(),
        )
    });
    Ok(best.expect("a span that was found has an occurrence"))
}

fn occurrences(text: &Text, span: &str) -> Result<Vec<Extent>> {
    // Script is folded by phrase, so a span alone may fold otherwise than it does in its text.
    let in_place = || {
        let start = text.original()[..text.original().find(span)?]
            .chars()
            .count();
        Some(text.extent(start, start + span.chars().count())).filter(|extent| extent.len() > 0)
    };
    let folded = Text::new(span);
    let matches = text
        .folded()
        .match_indices(folded.folded())
        .take(MOST_OCCURRENCES);
    let mut found: Vec<Extent> = matches
        .map(|(at, span)| Extent::new(at, at + span.len()))
        .filter(|e| e.len() > 0)
        .collect();
    if found.is_empty() {
        found.extend(in_place());
    }
    if found.is_empty() {
        Err(Error::input(format_args!(
            "“{span}” does not occur in the text"
        )))
    } else {
        Ok(found)
    }
}

fn distance(a: Extent, b: Extent) -> u64 {
    if a.overlaps(b) {
        u32::MAX.into()
    } else {
        (a.start.max(b.start) - a.end.min(b.end)) as u64
    }
}

impl Event {
    /// The event in bracket notation, in the order and spelling of `text`.
    pub fn to_brackets(&self, text: &Text) -> String {
        let mut parts: Vec<_> = self
            .arguments
            .iter()
            .map(|argument| (argument.extent, argument.role.name()))
            .collect();
        parts.push((self.predicate, "EP"));
        parts.sort();
        parts
            .iter()
            .map(|&(extent, role)| format!("[{} {role}]", text.span(extent).text))
            .collect()
    }
}
