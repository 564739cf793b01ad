//! Which of the markers that lines begin with are numbers, given those around them.

use super::marker::{self, Marker, Style};
use super::piece::Piece;
use super::{Excerpt, Number};

/// The marker of each heading and line. A doubtful one counts only beside its neighbour in a sequence.
pub(super) fn markers(pieces: &[Piece]) -> Vec<Option<Marker>> {
    let lines = pieces.iter().filter_map(|piece| match piece {
        Piece::Heading(_, words) => Some((words, true)),
        Piece::Line(line) => Some((&line.words, false)),
        _ => None,
    });
    let read = |(words, is_heading): (&Excerpt, bool)| {
        // 360. by itself is a figure.
        let mut marker = marker::read(&words.text).filter(|marker| {
            marker.length < words.text.len() || marker.style.is_division() || is_heading
        })?;
        marker.is_doubtful &= !(is_heading && marker.figures.len() > 1);
        Some(marker)
    };
    let mut markers: Vec<Option<Marker>> = lines.map(read).collect();
    // The last line of each style, and the last that could be the clause above 2.1.
    let (mut last, mut top) = (Vec::<(Style, usize)>::new(), None);
    for index in 0..markers.len() {
        let Some(marker) = markers[index].clone() else {
            continue;
        };
        let before = last
            .iter()
            .find(|entry| entry.0 == marker.style)
            .map(|entry| entry.1);
        let follows = |&before: &usize| {
            markers[before].as_ref().is_some_and(|before| {
                match (&before.figures[..], &marker.figures[..]) {
                    (&[a], &[b]) => a + 1 == b,
                    (&[a, x], &[b, y]) => (a, x + 1) == (b, y) || (a + 1, 1) == (b, y),
                    _ => false,
                }
            })
        };
        let sequence = before.filter(follows).map(|before| [before, index]);
        let opens_clause = top
            .is_some_and(|top| marker.figures == [top, 1])
            .then_some([index; 2]);
        for member in sequence.or(opens_clause).into_iter().flatten() {
            markers[member]
                .iter_mut()
                .for_each(|marker| marker.is_doubtful = false);
        }
        if marker.style <= Style::Chinese || marker.style == Style::Decimal(1) {
            top = Some(marker.figures[0]);
        }
        last.retain(|entry| entry.0 != marker.style);
        last.push((marker.style, index));
    }
    let sure = |marker: Option<Marker>| marker.filter(|marker| !marker.is_doubtful);
    markers.into_iter().map(sure).collect()
}

pub(super) fn number(marker: &Marker, line: &str) -> Number {
    let written = line[..marker.length].trim_end_matches(['、', '.', '．', '：', ':', ' ']);
    Number {
        text: if marker.style == Style::Bullet {
            ""
        } else {
            written
        }
        .to_owned(),
        style: marker.style,
        ordinal: marker.figures[marker.figures.len() - 1],
    }
}
