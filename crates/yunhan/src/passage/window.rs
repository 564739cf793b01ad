//! Windows: runs of passages that are read as one text.

use std::ops::Range;

use super::{Index, Role};
use crate::structure::Excerpt;
use crate::text::is_han;

/// In characters: how much of a chunk's opening says what it is about.
const SUBJECT: usize = 24;

/// About how many Chinese characters would take as many tokens as `text`.
pub(crate) fn size(text: &str) -> usize {
    let thirds = |c: char| {
        if c.is_ascii_alphabetic() || c == ' ' {
            1
        } else {
            3
        }
    };
    text.chars().map(thirds).sum::<usize>().div_ceil(3)
}

/// Whether `text` is mostly in another language than Chinese.
pub(crate) fn is_foreign(text: &str) -> bool {
    let letters = text
        .chars()
        .filter(|&c| c.is_alphabetic() && !is_han(c))
        .count();
    letters > 4 * text.chars().filter(|&c| is_han(c)).count()
}

impl Index {
    /// Divides each document's passages into even runs of no more than about `most` in [`size`].
    pub fn windows(&self, most: usize) -> Vec<Range<usize>> {
        let (mut windows, mut first) = (Vec::new(), 0);
        for passages in self.passages.chunk_by(|a, b| a.source == b.source) {
            let sizes: Vec<usize> = passages
                .iter()
                .map(|passage| size(&passage.body.text))
                .collect();
            let whole: usize = sizes.iter().sum();
            let even = whole.div_ceil(whole.div_ceil(most).max(1));
            let (mut start, mut filled) = (first, 0);
            for (at, (passage, size)) in (first..).zip(passages.iter().zip(sizes)) {
                // A section is better begun than broken.
                let is_due = filled >= even
                    || (passage.role == Role::Heading && 2 * filled >= even && whole > most);
                if filled > 0 && (is_due || filled + size > most) {
                    windows.push(start..at);
                    (start, filled) = (at, 0);
                }
                filled += size;
            }
            first += passages.len();
            windows.push(start..first);
        }
        windows
    }

    /// What the passages of `window` say, under their headings or else their chunk's opening words.
    pub fn read(&self, window: Range<usize>) -> Excerpt {
        let said = |passage: &usize| {
            matches!(
                self.passages[*passage].role,
                Role::Sentence | Role::Heading | Role::Verbatim
            )
        };
        let words = self.compose(&window.clone().filter(said).collect::<Vec<_>>());
        let own = &self.passages[window.start];
        let first = self
            .passages
            .partition_point(|passage| passage.source < own.source);
        let opening = &self.passages[first];
        if first == window.start
            || self.headings(window.start).any(|heading| heading == first)
            || opening.role == Role::Header
        {
            return words;
        }
        let end = opening
            .body
            .text
            .find(['，', '。', '；', '：'])
            .unwrap_or(opening.body.text.len());
        let mut subject = opening.body.part(0, end).slice(0, SUBJECT);
        subject.glue("…");
        subject.append(&words);
        subject
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::structure::Structure;

    #[test]
    fn a_later_window_keeps_its_heading_or_its_chunks_subject() {
        let chunks = [
            "# 南馆\n周一闭馆。门票四十元。\n\n可以带包入内。不得拍照。",
            "北馆建于湖边，共两层。设有餐厅。全年都免票开放。",
        ];
        let documents = chunks.map(|chunk| Arc::new(Structure::parse(chunk)));
        let index = Index::of_evidence(documents.into(), 60, &Default::default()).unwrap();
        let read: Vec<String> = index
            .windows(16)
            .into_iter()
            .map(|window| index.read(window).text)
            .collect();
        assert_eq!(
            read,
            [
                "南馆：周一闭馆。门票四十元。",
                "南馆：可以带包入内。不得拍照。",
                "北馆建于湖边，共两层。设有餐厅。",
                "北馆建于湖边…全年都免票开放。"
            ]
        );
    }
}
