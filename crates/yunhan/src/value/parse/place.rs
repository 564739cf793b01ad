//! Place names, found along word boundaries so that 南京路 is not 南京.

use super::cursor::Cursor;
use crate::text::Word;
use crate::value::Place;

/// After a place's name, these make it the name of something else.
const OTHER_THINGS: &[&str] = &[
    "路", "街", "大道", "大街", "东路", "西路", "南路", "北路", "中路", "大学", "银行", "饭店", "大厦", "时间", "语",
    "文",
];
const DIVISIONS: &[&str] = &["自治区", "自治州", "特别行政区", "地区", "省", "市", "县", "区", "州", "府", "都", "城"];

/// The place that begins at the first of `words`, and where it ends.
pub(super) fn place(text: &str, words: &[Word]) -> Option<(Place, usize)> {
    let start = words.first()?.extent.start;
    let (mut place, mut end) = longest_name(text, start, words, None).or_else(|| abbreviation(text, words[0]))?;
    // 江西德安: each name must lie in the one before it.
    while let Some(inner) = longest_name(text, end, words, Some(&place)) {
        (place, end) = inner;
    }
    let next = words.iter().take(8).find(|word| word.extent.end > end);
    let whole_words = next.is_none_or(|word| word.extent.start >= end);
    let other_thing = next.is_some_and(|word| word.extent.start == end && OTHER_THINGS.contains(&&text[word.extent]));
    // 广东人 is one word, and still says where someone is from.
    (!other_thing && (whole_words || next.is_some_and(|word| &text[end..word.extent.end] == "人")))
        .then_some((place, end))
}

fn longest_name(text: &str, start: usize, words: &[Word], within: Option<&Place>) -> Option<(Place, usize)> {
    let first = words.iter().take(8).find(|word| word.extent.end > start)?;
    if within.is_none() && !first.tag.starts_with(['n', 'j', 's']) {
        return None;
    }
    let ends = text[start..].char_indices().take(10).take_while(|&(_, c)| crate::text::is_han(c)).skip(1);
    let names = ends.filter_map(|(at, c)| {
        let named = Place::named(&text[start..start + at + c.len_utf8()])?;
        Some((within.map_or(Some(named.clone()), |outer| outer.narrowed_to(&named))?, start + at + c.len_utf8()))
    });
    let (place, end) = names.last()?;
    let mut cursor = Cursor { text, at: end };
    let divided = cursor.skip(DIVISIONS)
        && words.iter().take(8).any(|word| word.extent.end == cursor.at)
        && !cursor.follows(&["都"]);
    Some((place, if divided { cursor.at } else { end }))
}

/// 沪 is Shanghai only where a place is expected.
fn abbreviation(text: &str, word: Word) -> Option<(Place, usize)> {
    let cursor = Cursor { text, at: word.extent.start };
    let expected =
        word.extent.len() == 3 && cursor.follows(&["由", "从", "往", "赴", "抵", "在", "至", "返", "驻", "访"]);
    Some((Place::named(&format!("~{}", expected.then(|| &text[word.extent])?))?, word.extent.end))
}
