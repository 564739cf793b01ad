//! Citation marks, and the figures in brackets that only look like them.

use crate::lexicon::{HasAny, words};
use crate::span::Extent;
use crate::structure::Excerpt;
use crate::text::{Text, is_han};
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
    let is_measured = is_figure(inside) && Unit::begins(&text[length..]);
    (is_mark && !is_measured).then_some(length)
}

fn is_figure(inside: &str) -> bool {
    inside.trim().starts_with(char::is_numeric)
        && inside.chars().all(|c| c.is_numeric() || ".,% ".contains(c))
}

/// The raised figures that cannot be powers: those after a word, a year or another long figure, and a raised 1.
fn note_marks(text: &str) -> impl Iterator<Item = Extent> {
    let is_raised = |c: char| "⁰¹²³⁴⁵⁶⁷⁸⁹".contains(c);
    text.match_indices(is_raised).filter_map(move |(at, _)| {
        let before = &text[..at];
        let mark = &text[at..][..text[at..]
            .chars()
            .take(3)
            .take_while(|&c| is_raised(c))
            .map(char::len_utf8)
            .sum()];
        let digits = before
            .bytes()
            .rev()
            .take(8)
            .take_while(u8::is_ascii_digit)
            .count();
        let follows_word =
            before.ends_with(|c| (is_han(c) && !"米里尺".contains(c)) || "。，；”）%".contains(c));
        let follows_figure = digits > 0 && !before.ends_with("10") && (digits > 2 || mark == "¹");
        let is_isotope = text[at + mark.len()..].starts_with(|c: char| c.is_ascii_uppercase());
        ((follows_word && !is_isotope) || follows_figure)
            .then_some(Extent::new(at, at + mark.len()))
    })
}

/// `words` without its citation marks, and without the brackets that a contract puts around a figure: 【5】%.
pub(crate) fn without_marks(words: &Excerpt) -> Option<Excerpt> {
    let text = words.text.as_str();
    let mut dropped: Vec<Extent> = Vec::new();
    for (at, opener) in text.match_indices(|c| OPENERS.contains(&c) || c == '#') {
        let figure = bracketed(&text[at..]).filter(|(inside, _)| is_figure(inside));
        let is_stated = text[..at]
            .trim_end()
            .ends_with_any(words!("leads to a figure"));
        match (leading(&text[at..]), figure) {
            (Some(length), figure) if figure.is_none() || !is_stated => {
                dropped.push(Extent::new(text[..at].trim_end().len(), at + length));
            }
            (_, Some((inside, length))) if is_stated || Unit::begins(&text[at + length..]) => {
                dropped.extend([
                    Extent::new(at, at + opener.len()),
                    Extent::new(at + opener.len() + inside.len(), at + length),
                ])
            }
            _ => {}
        }
    }
    dropped.extend(note_marks(text));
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
