//! A passage as whole words and whole values, and the edits between two of them.

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::Edit;
use crate::span::Extent;
use crate::text::{Text, segment};
use crate::value::{Value, find_mentions};

pub(super) struct Token {
    /// As it is written.
    pub written: String,
    pub folded: String,
    pub value: Option<Value>,
    /// The part of speech of its first word.
    pub tag: &'static str,
}

/// Between them they have every character of `written`.
pub(super) fn tokens(written: &str) -> Vec<Token> {
    let text = Text::new(written);
    let folded = text.folded();
    let words = segment(folded, Extent::new(0, folded.len()));
    let mentions = find_mentions(folded, &words, None);
    let is_inside = |at: usize| {
        let next = mentions.partition_point(|mention| mention.extent.end <= at);
        mentions
            .get(next)
            .is_some_and(|mention| mention.extent.start < at)
    };
    let mut cuts: Vec<usize> = words
        .iter()
        .flat_map(|word| [word.extent.start, word.extent.end])
        .filter(|&at| !is_inside(at))
        .collect();
    cuts.extend(
        mentions
            .iter()
            .flat_map(|mention| [mention.extent.start, mention.extent.end])
            .chain([0, folded.len()]),
    );
    cuts.sort_unstable();
    cuts.dedup();
    let characters: Vec<char> = written.chars().collect();
    let (mut tokens, mut done) = (Vec::<Token>::new(), 0);
    for cut in cuts.windows(2) {
        let extent = Extent::new(cut[0], cut[1]);
        let end = if cut[1] == folded.len() {
            characters.len()
        } else {
            text.span(extent).end.max(done)
        };
        let mention = mentions
            .binary_search_by_key(&extent, |mention| mention.extent)
            .ok();
        tokens.push(Token {
            written: characters[done..end].iter().collect(),
            folded: folded[extent].to_owned(),
            tag: words
                .get(words.partition_point(|word| word.extent.end <= extent.start))
                .map_or("", |word| word.tag),
            value: mention.map(|index| mentions[index].value.clone()),
        });
        done = end;
    }
    if tokens.is_empty() && !written.is_empty() {
        tokens.push(Token {
            written: written.to_owned(),
            folded: String::new(),
            value: None,
            tag: "",
        });
    }
    tokens
}

pub(super) fn edits(old: &str, new: &str) -> Vec<Edit> {
    let [old, new] = [old, new].map(|text| {
        tokens(text)
            .into_iter()
            .map(|token| token.written)
            .collect::<Vec<_>>()
    });
    let mut edits = Vec::new();
    for operation in capture_diff_slices(Algorithm::Myers, &old, &new) {
        let (tag, was, now) = operation.as_tag_tuple();
        let (was, now) = (old[was].concat(), new[now].concat());
        if tag == DiffTag::Equal {
            edits.push(Edit::Kept(was));
            continue;
        }
        edits.extend((!was.is_empty()).then_some(Edit::Deleted(was)));
        edits.extend((!now.is_empty()).then_some(Edit::Inserted(now)));
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::Edit::*;

    #[test]
    fn words_and_values_are_marked_whole() {
        let expected = [
            Kept("退还".into()),
            Deleted("押金".into()),
            Inserted("租金".into()),
            Kept("，共".into()),
            Deleted("1,500元".into()),
            Inserted("1,800元".into()),
        ];
        assert_eq!(
            super::edits("退还押金，共1,500元", "退还租金，共1,800元"),
            expected
        );
    }
}
