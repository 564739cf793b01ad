//! What Markdown holds but does not say: comments and struck-out words.

use std::borrow::Cow;
use std::ops::Range;

/// Stands in for an unseen character, so that every other keeps its position.
pub(super) const BLANK: char = '\u{200b}';

pub(super) fn blanked(document: &str) -> Cow<'_, str> {
    let mut unseen: Vec<Range<usize>> = enclosed(document, "<!--", "-->").collect();
    let mut start = 0;
    for line in document.split_inclusive('\n') {
        // 谢谢~~明天见~~ is only a cheerful line.
        let is_struck = |range: &Range<usize>| {
            let inside = &line[range.start + 2..range.end - 2];
            let is_trailing = line[range.end..].trim().is_empty()
                && line[..range.start].ends_with(char::is_alphabetic);
            !inside.is_empty() && inside.trim_matches([' ', '~']) == inside && !is_trailing
        };
        unseen.extend(
            enclosed(line, "~~", "~~")
                .filter(is_struck)
                .map(|range| start + range.start..start + range.end),
        );
        start += line.len();
    }
    if unseen.is_empty() {
        return document.into();
    }
    unseen.sort_unstable_by_key(|range| std::cmp::Reverse(range.start));
    let shown = |(at, c): (usize, char)| {
        while unseen.pop_if(|range| range.end <= at).is_some() {}
        if c != '\n' && unseen.last().is_some_and(|range| range.contains(&at)) {
            BLANK
        } else {
            c
        }
    };
    document.char_indices().map(shown).collect()
}

fn enclosed<'a>(
    text: &'a str,
    opener: &'a str,
    closer: &'a str,
) -> impl Iterator<Item = Range<usize>> + 'a {
    let next = move |from: usize| {
        let start = from + text[from..].find(opener)?;
        let inside = start + opener.len();
        Some(start..inside + text[inside..].find(closer)? + closer.len())
    };
    std::iter::successors(next(0), move |last| next(last.end))
}
