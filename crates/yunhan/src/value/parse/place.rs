//! Place names, found along word boundaries so that 南京路 is not 南京.

use super::cursor::Cursor;
use crate::lexicon::words;
use crate::text::{HAN_BYTES, Word};
use crate::value::Place;

/// An address runs over no more words than this.
const MOST_WORDS: usize = 8;
/// In characters.
const LONGEST_NAME: usize = 10;

/// The place that begins at the first of `words`, and where it ends.
pub(super) fn place(text: &str, words: &[Word]) -> Option<(Place, usize)> {
    let start = words.first()?.extent.start;
    let (mut place, mut end) =
        longest_name(text, start, words, None).or_else(|| abbreviation(text, words[0]))?;
    // 江西德安: each name must lie in the one before it.
    while let Some(inner) = longest_name(text, end, words, Some(&place)) {
        (place, end) = inner;
    }
    let next = words
        .iter()
        .take(MOST_WORDS)
        .find(|word| word.extent.end > end);
    let whole_words = next.is_none_or(|word| word.extent.start >= end);
    let other_thing = next.is_some_and(|word| {
        word.extent.start == end && words!("named after a place").contains(&&text[word.extent])
    });
    // 广东人 is one word, and still says where someone is from.
    (!other_thing && (whole_words || next.is_some_and(|word| &text[end..word.extent.end] == "人")))
        .then_some((place, end))
}

fn longest_name(
    text: &str,
    start: usize,
    words: &[Word],
    within: Option<&Place>,
) -> Option<(Place, usize)> {
    let first = words
        .iter()
        .take(MOST_WORDS)
        .find(|word| word.extent.end > start)?;
    if within.is_none() && !first.tag.starts_with(['n', 'j', 's']) {
        return None;
    }
    let ends = text[start..]
        .char_indices()
        .take(LONGEST_NAME)
        .take_while(|&(_, c)| crate::text::is_han(c))
        .skip(1);
    let names = ends.filter_map(|(at, c)| {
        let named = Place::named(&text[start..start + at + c.len_utf8()])?;
        Some((
            within.map_or(Some(named.clone()), |outer| outer.narrowed_to(&named))?,
            start + at + c.len_utf8(),
        ))
    });
    let (place, end) = names.last()?;
    let mut cursor = Cursor { text, at: end };
    let divided = cursor.skip(words!("division"))
        && words
            .iter()
            .take(MOST_WORDS)
            .any(|word| word.extent.end == cursor.at)
        && !cursor.follows(&["都"]);
    let fits = !divided || place.may_be(&text[end..cursor.at]);
    fits.then_some((place, if divided { cursor.at } else { end }))
}

/// 沪 is Shanghai only where a place is expected.
fn abbreviation(text: &str, word: Word) -> Option<(Place, usize)> {
    let cursor = Cursor {
        text,
        at: word.extent.start,
    };
    let expected = word.extent.len() == HAN_BYTES && cursor.follows(words!("before a place"));
    Some((
        Place::named(&format!("~{}", expected.then(|| &text[word.extent])?))?,
        word.extent.end,
    ))
}
