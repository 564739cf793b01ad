//! The first stage: folding, sentence splitting and segmentation.

mod decode;
mod fold;
mod segment;
mod sentence;
mod span;

pub(crate) use decode::{decode, encoding};
pub use fold::Text;
pub use segment::{Word, segment, tag_as_given};
pub(crate) use sentence::pieces;
pub use sentence::sentences;
pub use span::{Extent, Span};

/// Whether `c` is a Chinese character.
pub(crate) fn is_han(c: char) -> bool {
    matches!(c, '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{323af}' | '〇')
}
