//! Words and parts of speech, from jieba.

use std::sync::LazyLock;

use jieba_rs::Jieba;

use crate::span::Extent;

static JIEBA: LazyLock<Jieba> = LazyLock::new(Jieba::new);

/// A word of folded text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Word {
    /// Where it stands.
    pub extent: Extent,
    /// jieba's part of speech: `n`, `v`, `nr` and so on.
    pub tag: &'static str,
}

const TAGS: [&str; 40] = [
    "x", "n", "v", "m", "uj", "d", "p", "r", "a", "c", "nr", "ns", "vn", "f", "t", "q", "ul", "nz",
    "eng", "b", "l", "i", "j", "nt", "s", "u", "ad", "y", "z", "ng", "nrt", "zg", "k", "uz", "ug",
    "ud", "uv", "an", "e", "o",
];

impl Word {
    /// The tag's position in a fixed list, which is how the network reads it.
    pub fn tag_id(&self) -> usize {
        TAGS.iter()
            .position(|&tag| tag == self.tag)
            .unwrap_or_default()
    }
}

/// A rare tag counts as the class that its first letter names.
fn known(tag: &str) -> &'static str {
    TAGS.iter()
        .find(|&&known| known == tag)
        .or_else(|| TAGS.iter().find(|&&known| tag.starts_with(known)))
        .unwrap_or(&"n")
}

/// The words of one sentence of `folded`, without its spaces.
///
/// ```
/// use yunhan::text::{segment, sentences};
/// let text = "他住在北京。";
/// let words: Vec<&str> = segment(text, sentences(text)[0]).iter().map(|word| &text[word.extent]).collect();
/// assert_eq!(words, ["他", "住", "在", "北京", "。"]);
/// ```
pub fn segment(folded: &str, sentence: Extent) -> Vec<Word> {
    let tagged = JIEBA.tag(&folded[sentence], true);
    let mut words = Vec::with_capacity(tagged.len());
    for token in tagged.iter().filter(|token| !token.word.trim().is_empty()) {
        let (start, end) = (
            sentence.start + token.byte_start,
            sentence.start + token.byte_end,
        );
        // Guessing at an unknown name, jieba often takes the 是 after it too.
        match token
            .word
            .strip_suffix('是')
            .filter(|name| !name.is_empty() && !JIEBA.has_word(token.word))
        {
            Some(name) => words.extend([
                Word {
                    extent: Extent::new(start, start + name.len()),
                    tag: JIEBA
                        .tag(name, true)
                        .last()
                        .filter(|last| last.tag != "x")
                        .map_or("nr", |last| known(last.tag)),
                },
                Word {
                    extent: Extent::new(start + name.len(), end),
                    tag: "v",
                },
            ]),
            None => words.push(Word {
                extent: Extent::new(start, end),
                tag: known(token.tag),
            }),
        }
    }
    words
}

/// Tags words that someone else has segmented and joined with spaces, as a treebank's are.
///
/// ```
/// assert_eq!(yunhan::text::tag_as_given("北京 大学").len(), 2);
/// ```
pub fn tag_as_given(folded: &str) -> Vec<Word> {
    let mut start = 0;
    let words = folded.split(' ').map(|word| {
        let extent = Extent::new(start, start + word.len());
        start = extent.end + 1;
        Word {
            extent,
            tag: segment(folded, extent).last().map_or("x", |last| last.tag),
        }
    });
    words.collect()
}
