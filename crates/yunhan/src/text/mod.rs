//! The first stage: folding, sentence splitting and segmentation.

mod decode;
mod distinct;
mod fold;
mod segment;
mod sentence;

pub(crate) use decode::decode;
#[cfg(feature = "files")]
pub(crate) use decode::encoding;
pub use fold::Text;
pub use segment::{Word, segment, tag_as_given};
pub(crate) use sentence::pieces;
pub use sentence::sentences;

pub use crate::span::{Extent, Span};

/// The bytes of a common Chinese character in UTF-8.
pub(crate) const HAN_BYTES: usize = 3;

/// Whether `c` is a Chinese character.
pub(crate) fn is_han(c: char) -> bool {
    matches!(c, '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{323af}' | '〇')
}

/// The bytes that `a` and `b` both begin with.
pub(crate) fn common_prefix(a: &str, b: &str) -> usize {
    common_bytes(a.chars().zip(b.chars()))
}

/// The bytes that `a` and `b` both end with.
pub(crate) fn common_suffix(a: &str, b: &str) -> usize {
    common_bytes(a.chars().rev().zip(b.chars().rev()))
}

fn common_bytes(pairs: impl Iterator<Item = (char, char)>) -> usize {
    pairs
        .take_while(|(a, b)| a == b)
        .map(|(c, _)| c.len_utf8())
        .sum()
}

/// The digit that `c` is, if it is a raised one.
pub(crate) fn raised_digit(c: char) -> Option<u32> {
    "⁰¹²³⁴⁵⁶⁷⁸⁹"
        .chars()
        .zip(0..)
        .find_map(|(raised, digit)| (raised == c).then_some(digit))
}

/// The Arabic digits of `text`, run together.
pub(crate) fn digits(text: &str) -> String {
    text.chars().filter(char::is_ascii_digit).collect()
}
