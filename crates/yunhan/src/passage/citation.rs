//! Citation marks, and the figures in brackets that only look like them.

use crate::lexicon::{HasAny, words};
use crate::span::Extent;
use crate::structure::Excerpt;
use crate::text::{Text, is_han, raised_digit};
use crate::value::Unit;

/// In characters, between the brackets.
const LONGEST: usize = 40;
const OPENERS: [char; 3] = ['[', '【', '［'];

/// What stands between the brackets that `text` begins with, and their whole length.
fn bracketed(text: &str) -> Option<(&str, usize)> {
    let inside = text.strip_prefix(OPENERS)?;
    let (end, closer) = inside
        .char_indices()
        .take(LONGEST)
        .find(|(_, c)| "]】］".contains(*c))?;
    Some((
        &inside[..end],
        text.len() - inside.len() + end + closer.len_utf8(),
    ))
}

/// The length of the mark that `text` begins with: `[1]`, `【2,3】`, `[^4]`, `[来源5]`, `[ID:0]`, `##0$$`.
pub(super) fn leading(text: &str) -> Option<usize> {
    if let Some(rest) = text.strip_prefix("##") {
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        return (digits > 0 && rest[digits..].starts_with("$$")).then_some(digits + "##$$".len());
    }
    let (inside, length) = bracketed(text)?;
    let folded = Text::new(inside);
    let labels = words!("names a source").iter();
    let numbers = labels.fold(folded.folded(), |rest, label| {
        rest.trim_start_matches(label)
    });
    let numbers = numbers.split('†').next().unwrap_or_default();
    let is_number =
        |number: &str| number.len() <= 3 && number.bytes().all(|byte| byte.is_ascii_digit());
    let mut parts = numbers.split([',', '、', '-', ':', ' ', '^']);
    let is_mark = numbers.contains(|c: char| c.is_ascii_digit()) && parts.all(is_number);
    let is_measured = is_figure(inside) && has_unit(&text[length..]);
    (is_mark && !is_measured).then_some(length)
}

/// Whether a unit follows on the same line. The 根 of 根据 is none.
fn has_unit(after: &str) -> bool {
    let after = after.trim_start_matches([' ', '\u{3000}']);
    !after.starts_with(char::is_whitespace)
        && !after.starts_with_any(words!("leads to a source"))
        && Unit::begins(after)
}

fn is_figure(inside: &str) -> bool {
    inside.trim().starts_with(char::is_numeric)
        && inside.chars().all(|c| c.is_numeric() || ".,% ".contains(c))
}

/// Whether raised `digits` between `before` and `after` cannot be a power: after a word, a year or another long figure,
/// or as a 1.
fn is_note(before: &str, digits: &str, after: &str) -> bool {
    let figure = before
        .bytes()
        .rev()
        .take(8)
        .take_while(u8::is_ascii_digit)
        .count();
    let follows_word =
        before.ends_with(|c| (is_han(c) && !"米里尺".contains(c)) || "。，；”）%*>".contains(c));
    let follows_figure =
        figure > 0 && !before.ends_with("10") && (figure > 2 || ["¹", "1"].contains(&digits));
    let is_isotope = after.starts_with(|c: char| c.is_ascii_uppercase());
    (follows_word && !is_isotope) || follows_figure
}

/// The raised figures that mark a note, as characters or as markup.
fn note_marks(text: &str) -> impl Iterator<Item = Extent> {
    let is_raised = |c: char| raised_digit(c).is_some();
    let raised = text.match_indices(is_raised).map(move |(at, _)| {
        let length: usize = text[at..]
            .chars()
            .take(3)
            .take_while(|&c| is_raised(c))
            .map(char::len_utf8)
            .sum();
        (Extent::new(at, at + length), &text[at..at + length])
    });
    let enclosed =
        [["<sup>", "</sup>"], ["^(", ")"]]
            .into_iter()
            .flat_map(move |[opener, closer]| {
                text.match_indices(opener).filter_map(move |(at, _)| {
                    let rest = &text[at + opener.len()..];
                    let length = rest
                        .bytes()
                        .take_while(|byte| byte.is_ascii_digit() || b", ".contains(byte))
                        .count();
                    let extent = Extent::new(at, at + opener.len() + length + closer.len());
                    (length > 0 && rest[length..].starts_with(closer))
                        .then_some((extent, &rest[..length]))
                })
            });
    let notes = raised
        .chain(enclosed)
        .filter(|(at, digits)| is_note(&text[..at.start], digits, &text[at.end..]));
    notes.map(|(extent, _)| extent)
}

/// The citation marks of `text`, and the brackets that a contract puts around a figure: 【5】%.
fn marks_and_brackets(text: &str) -> [Vec<Extent>; 2] {
    let (mut marks, mut brackets): (Vec<Extent>, Vec<Extent>) =
        (note_marks(text).collect(), Vec::new());
    for (at, opener) in text.match_indices(|c| OPENERS.contains(&c) || c == '#') {
        let figure = bracketed(&text[at..]).filter(|(inside, _)| is_figure(inside));
        let is_stated = text[..at]
            .trim_end()
            .ends_with_any(words!("leads to a figure"));
        match (leading(&text[at..]), figure) {
            (Some(length), figure) if figure.is_none() || !is_stated => {
                marks.push(Extent::new(at, at + length))
            }
            (_, Some((inside, length))) if is_stated || has_unit(&text[at + length..]) => brackets
                .extend([
                    Extent::new(at, at + opener.len()),
                    Extent::new(at + opener.len() + inside.len(), at + length),
                ]),
            _ => {}
        }
    }
    marks.sort_unstable();
    [marks, brackets]
}

/// The citation marks of `text`, in order.
pub(super) fn marks(text: &str) -> Vec<Extent> {
    let [marks, _] = marks_and_brackets(text);
    marks
}

/// `words` without its citation marks, and without the brackets around a figure.
pub(crate) fn without_marks(words: &Excerpt) -> Option<Excerpt> {
    let [marks, mut dropped] = marks_and_brackets(&words.text);
    dropped.extend(
        marks
            .iter()
            .map(|mark| Extent::new(words.text[..mark.start].trim_end().len(), mark.end)),
    );
    dropped.sort_unstable();
    (!dropped.is_empty()).then(|| words.without(dropped))
}

#[cfg(test)]
mod tests {
    #[test]
    fn marks_go_and_figures_stay() {
        for (text, kept) in [
            ("周一闭馆[1][2,3] [ID:0] ##2$$【4†须知】。", "周一闭馆。"),
            (
                "利率为【3】%，期限【30】日，数量为[12]。",
                "利率为3%，期限30日，数量为12。",
            ),
            ("该报告[2]日本版已出。", "该报告日本版已出。"),
            (
                "建于1987²年，藏书10⁶册³，占地90m²。",
                "建于1987年，藏书10⁶册，占地90m²。",
            ),
            ("见国发[2015]3号文。", "见国发[2015]3号文。"),
        ] {
            assert_eq!(
                super::without_marks(&text.into()).map_or(text.into(), |words| words.text),
                kept
            );
        }
    }
}
