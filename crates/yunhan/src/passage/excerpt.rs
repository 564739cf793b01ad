//! Text put together from parts of documents, which remembers where each part came from.

use crate::span::{Extent, Span};

/// A stretch of a document, with the position of its first character.
#[derive(Clone, Copy)]
pub(super) struct Stretch<'a> {
    pub text: &'a str,
    pub start: usize,
}

impl<'a> Stretch<'a> {
    pub fn part(self, extent: Extent) -> Self {
        Self {
            text: &self.text[extent],
            start: self.start + self.text[..extent.start].chars().count(),
        }
    }

    /// Its parts at `extents`, which are in order.
    pub fn parts(self, extents: impl IntoIterator<Item = Extent>) -> impl Iterator<Item = Self> {
        extents
            .into_iter()
            .scan((0, self.start), move |(byte, start), extent| {
                *start += self.text[*byte..extent.start].chars().count();
                *byte = extent.start;
                Some(Self {
                    text: &self.text[extent],
                    start: *start,
                })
            })
    }

    /// Its parts between `separators`, each of one byte, trimmed.
    pub fn split(self, separators: &'static [char]) -> impl Iterator<Item = Self> {
        let extents = self.text.split(separators).scan(0, move |at, part| {
            let extent = Extent::new(*at, *at + part.len());
            *at = extent.end + 1;
            Some(extent.trim(self.text))
        });
        self.parts(extents)
    }

    pub fn from(self, byte: usize) -> Self {
        self.part(Extent::new(byte, self.text.len()).trim(self.text))
    }

    pub fn span(self) -> Span {
        Span {
            text: self.text.to_owned(),
            start: self.start,
            end: self.start + self.text.chars().count(),
        }
    }
}

/// A run of characters that is the same in the excerpt and in a document.
#[derive(Clone, Copy, Debug)]
struct Run {
    at: u32,
    length: u32,
    source: u32,
    start: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Excerpt {
    pub text: String,
    length: usize,
    runs: Vec<Run>,
}

impl Excerpt {
    /// In characters.
    pub fn len(&self) -> usize {
        self.length
    }

    pub(super) fn quote(&mut self, source: usize, stretch: Stretch) {
        let at = self.length;
        self.glue(stretch.text);
        self.runs.push(Run {
            at: at as u32,
            length: (self.length - at) as u32,
            source: source as u32,
            start: stretch.start as u32,
        });
    }

    /// Adds words that stand in no document.
    pub fn glue(&mut self, text: &str) {
        self.text += text;
        self.length += text.chars().count();
    }

    pub fn append(&mut self, other: &Self) {
        self.runs.extend(other.runs.iter().map(|run| Run {
            at: run.at + self.length as u32,
            ..*run
        }));
        self.glue(&other.text);
    }

    /// Characters `start..end` of it.
    pub fn slice(&self, start: usize, end: usize) -> Self {
        let text: String = self.text.chars().take(end).skip(start).collect();
        let runs = self.runs.iter().filter_map(|run| {
            let (from, to) = (
                run.at.max(start as u32),
                (run.at + run.length).min(end as u32),
            );
            (from < to).then(|| Run {
                at: from - start as u32,
                length: to - from,
                start: run.start + from - run.at,
                ..*run
            })
        });
        Self {
            length: text.chars().count(),
            text,
            runs: runs.collect(),
        }
    }

    /// The document and span that `span` of the excerpt came from: of its longest run, if it has several.
    pub fn locate(&self, span: &Span) -> (usize, Span) {
        let inside = self.slice(span.start, span.end);
        let of = if inside.runs.is_empty() {
            self
        } else {
            &inside
        };
        let Some(run) = of.runs.iter().max_by_key(|run| run.length) else {
            return (0, Span::default());
        };
        let text = of
            .text
            .chars()
            .skip(run.at as usize)
            .take(run.length as usize)
            .collect();
        (
            run.source as usize,
            Span {
                text,
                start: run.start as usize,
                end: (run.start + run.length) as usize,
            },
        )
    }
}
