//! What a line looks like: a phrase, a label, a question, a note.

use super::marker::Style;
use crate::lexicon::{HasAny, words};
use crate::span::Extent;

/// In characters: the name before a colon, and that of a note.
const LONGEST_NAME: usize = 12;
const LONGEST_NOTE_NAME: usize = 20;

pub(super) fn has_colon(text: &str) -> bool {
    text.ends_with(['：', ':'])
}

pub(super) fn has_figure(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

/// Words that are no sentence. They may end in a colon.
pub(super) fn is_phrase(text: &str, longest: usize) -> bool {
    let bare = text.trim_end_matches(['：', ':']);
    let is_english_sentence = bare.ends_with('.') && bare.contains(' ');
    bare.chars().nth(longest).is_none()
        && !is_english_sentence
        && !bare.contains(['。', '；', ';', '！', '!', '？', '?', '：', ':', '，'])
}

/// The bytes of the speaker or the name that `text` begins with, colon and all: 客服：, 年费：.
pub(crate) fn label_length(text: &str) -> Option<usize> {
    let mut characters = text.char_indices().take(LONGEST_NAME + 1);
    let (at, colon) = characters.find(|(_, c)| "：:，。；！？,“".contains(*c))?;
    let end = at + colon.len_utf8();
    let is_clock_or_url = colon == ':'
        && (text[..at].ends_with(|c: char| c.is_ascii_digit()) || text[end..].starts_with('/'));
    (at > 0 && "：:".contains(colon) && !is_clock_or_url).then_some(end)
}

/// The name and the length of the mark, `[^1]`, that `text` begins with.
pub(crate) fn note_mark(text: &str) -> Option<(&str, usize)> {
    let inside = text.strip_prefix("[^")?;
    let end = inside
        .bytes()
        .take(LONGEST_NOTE_NAME)
        .position(|byte| byte == b']')?;
    (end > 0).then(|| (&inside[..end], end + "[^]".len()))
}

/// The same, of a note's own `[^1]:`.
pub(super) fn note_definition(text: &str) -> Option<(&str, usize)> {
    let (name, length) = note_mark(text)?;
    text[length..]
        .starts_with(':')
        .then_some((name, length + 1))
}

/// The length of the `Q1：` or `答：` that `text` begins with, given the `names` that it may have.
pub(super) fn role_length(text: &str, names: &[&str]) -> Option<usize> {
    let length = label_length(text).or_else(|| {
        let digits = text
            .get(1..)?
            .bytes()
            .take_while(u8::is_ascii_digit)
            .count();
        (digits > 0 && text[1 + digits..].starts_with(['.', ':'])).then_some(digits + 2)
    })?;
    let name = text[..length]
        .trim_end_matches(|c: char| c.is_numeric() || "：:. 一二三四五六七八九十".contains(c));
    names
        .contains(&name.to_lowercase().as_str())
        .then_some(length)
}

/// The title that a clause opens with, and the bytes that it takes: 【违约责任】…, or 一、活动时间。….
pub(super) fn run_in_title(text: &str, style: Style) -> Option<(Extent, usize)> {
    /// In characters.
    const LONGEST: usize = 8;
    if style == Style::Article {
        let inside = text.strip_prefix(['【', '〔'])?;
        let end = text.len() - inside.len() + inside.find(['】', '〕'])?;
        return Some((
            Extent::new(text.len() - inside.len(), end),
            end + '】'.len_utf8(),
        ));
    }
    let (end, stop) = text
        .char_indices()
        .take(LONGEST + 1)
        .find(|&(_, c)| c == '。')?;
    let (title, length) = (&text[..end], end + stop.len_utf8());
    let is_title = style <= Style::ChineseInBrackets
        && length < text.len()
        && !title.contains(char::is_numeric)
        && !title.has_any(words!("makes a clause"));
    is_title.then_some((Extent::new(0, end), length))
}
