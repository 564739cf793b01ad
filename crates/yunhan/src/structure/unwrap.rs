//! Joins lines that were wrapped, and leaves a list of one item a line as it is.

use super::marker;
use super::piece::{Line, Piece};
use super::shape::{label_length, note_definition};
use crate::lexicon::{HasAny, words};
use crate::span::Extent;
use crate::text::{Text, is_han, segment};

/// Nobody wraps text at fewer columns than this. A Chinese character takes two.
const NARROWEST_PAGE: usize = 28;
/// A line is full if it has this share of the widest one's columns.
const FULL: f32 = 0.85;
/// A line of fewer columns is a label or an item, whatever words it has.
const SHORTEST_CLAUSE: usize = 16;
/// Characters on each side of a break that are searched for a word across it.
const AROUND: usize = 4;

/// Whether `text` ends as a sentence, a lead-in or an item does.
pub(crate) fn ends_sentence(text: &str) -> bool {
    let text = text.trim_end_matches(|c: char| "”’」』）)】\"*".contains(c) || c.is_whitespace());
    text.ends_with(|c| "。！？；：…!?;:".contains(c))
        || text
            .strip_suffix('.')
            .is_some_and(|before| before.ends_with(char::is_alphabetic))
}

fn columns(text: &str) -> usize {
    text.chars().map(|c| if c.is_ascii() { 1 } else { 2 }).sum()
}

pub(super) fn join_wrapped(pieces: Vec<Piece>) -> Vec<Piece> {
    let (mut joined, mut paragraph) = (Vec::new(), Vec::new());
    for piece in pieces {
        if !matches!(&piece, Piece::Line(line) if line.is_soft) {
            joined.extend(unwrapped(std::mem::take(&mut paragraph)));
        }
        match piece {
            Piece::Line(line) => paragraph.push(line),
            other => joined.push(other),
        }
    }
    joined.extend(unwrapped(paragraph));
    joined
}

fn unwrapped(lines: Vec<Line>) -> impl Iterator<Item = Piece> {
    let texts: Vec<&str> = lines.iter().map(|line| line.words.text.as_str()).collect();
    let widest = texts.iter().map(|text| columns(text)).max().unwrap_or(0);
    // Backwards, since a break is a wrap only if a later line finishes the sentence.
    let mut goes_on = vec![false; lines.len()];
    let mut is_finished = false;
    for index in (1..lines.len()).rev() {
        is_finished |= ends_sentence(texts[index]) || texts[index].contains('。');
        let follows_title = lines[index - 1].is_bold && !lines[index].is_bold;
        goes_on[index] =
            !follows_title && is_wrap(texts[index - 1], texts[index], widest, is_finished);
        is_finished &= goes_on[index];
    }
    let mut joined: Vec<Line> = Vec::new();
    for (line, goes_on) in lines.into_iter().zip(goes_on) {
        match joined.last_mut().filter(|_| goes_on) {
            Some(last) => {
                let is_latin = |c: char| c.is_ascii_alphabetic() || ",)".contains(c);
                let (before, after) = (&last.words.text, &line.words.text);
                let is_spaced = (before.ends_with(is_latin) || after.starts_with(is_latin))
                    && before.ends_with(|c: char| c.is_ascii() && c != '-')
                    && after.starts_with(|c: char| c.is_ascii());
                last.words.glue(if is_spaced { " " } else { "" });
                last.words.append(&line.words);
            }
            None => joined.push(line),
        }
    }
    joined.into_iter().map(Piece::Line)
}

/// `is_finished` if `next`, or a line that goes on from it, ends a sentence.
fn is_wrap(line: &str, next: &str, widest: usize, is_finished: bool) -> bool {
    let width = columns(line);
    let is_full = width >= NARROWEST_PAGE && width as f32 >= FULL * widest as f32;
    let begins_anew = marker::read(next).is_some_and(|marker| !(marker.is_doubtful && is_full))
        || note_definition(next).is_some()
        || next.starts_with(['[', '#', '□', '☐', '☑']);
    if ends_sentence(line) || begins_anew {
        return false;
    }
    if next.starts_with(|c| "，。、；：！？）》”%％".contains(c))
        || line.ends_with(['（', '《', '“'])
    {
        return true;
    }
    let is_digit = |c: char| c.is_ascii_digit();
    if line.ends_with(is_digit) && next.starts_with(is_digit) {
        return is_full && is_finished;
    }
    let own = &line[marker::read(line).map_or(0, |marker| marker.length)..];
    if label_length(next).is_some() && !(is_full && label_length(own).is_none()) {
        return false;
    }
    let edge = |characters: Vec<char>| {
        Text::new(&String::from_iter(characters))
            .folded()
            .to_owned()
    };
    let mut ending: Vec<char> = own.chars().rev().take(AROUND).collect();
    ending.reverse();
    let (ending, opening) = (edge(ending), edge(next.chars().take(AROUND).collect()));
    let across = format!("{ending}{opening}");
    let words = segment(&across, Extent::new(0, across.len()));
    let last = words.iter().find(|word| word.extent.end >= ending.len());
    let last = last.map_or("", |word| &across[word.extent.start..ending.len()]);
    if ending.ends_with([',', '、'])
        || words!("cannot end a sentence").contains(&last) && is_finished
    {
        return true;
    }
    let splits_word = ending.ends_with(is_han)
        && !words.iter().any(|word| word.extent.end == ending.len())
        && columns(own) > 2 * AROUND;
    let is_clause = columns(own) >= SHORTEST_CLAUSE
        && (own.contains(['，', '。', ',']) || own.has_any(words!("makes a clause")));
    let is_lower_case = next.starts_with(|c: char| c.is_ascii_lowercase()) && own.is_ascii();
    let is_title = own.ends_with_any(words!("ends a title")) && !own.contains(['，', '。']);
    is_finished
        && (splits_word
            || is_lower_case
            || (!is_title && (is_full || is_clause))
            || words.iter().any(|word| {
                word.extent.start == ending.len()
                    && words!("cannot begin a sentence").contains(&&across[..][word.extent])
            }))
}

#[cfg(test)]
mod tests {
    use crate::structure::assert_sketches;

    #[test]
    fn a_break_in_an_unfinished_sentence_does_not_end_it() {
        assert_sketches(&[
            ("特价票不\n可以改签。", "特价票不可以改签。"),
            (
                "承租人应当在收到通知后三十\n日内搬离。",
                "承租人应当在收到通知后三十日内搬离。",
            ),
            ("押金\n的数额另定。", "押金的数额另定。"),
            (
                "Tickets are not\nrefundable.",
                "Tickets are not refundable.",
            ),
            (
                "（一）未经出租人书面同意，将房屋\n转租；\n（二）欠租。",
                "<（一）>未经出租人书面同意，将房屋转租；\n<（二）>欠租。",
            ),
        ]);
    }

    #[test]
    fn one_item_a_line_stays_a_list() {
        assert_sketches(&[
            ("早餐\n午餐\n晚餐", "早餐\n午餐\n晚餐"),
            ("墨水，6元\n宣纸，8元", "墨水，6元\n宣纸，8元"),
            ("押金：300\n500元以下免押。", "押金：300\n500元以下免押。"),
            (
                "地点：三楼会议室和二楼的报告厅\n备注：请准时到场。",
                "地点：三楼会议室和二楼的报告厅\n备注：请准时到场。",
            ),
        ]);
    }
}
