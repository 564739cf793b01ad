//! Text put together from parts of documents, which remembers where each part came from.

use std::sync::Arc;

use crate::span::{Extent, Span};

/// Bytes of the excerpt that stand for bytes of a document.
#[derive(Clone, Copy, Debug)]
struct Run {
    at: u32,
    length: u32,
    start: u32,
    end: u32,
    source: u32,
    /// The two are the same bytes, so that a part of one is a part of the other. `&lt;` and `<` are not.
    is_verbatim: bool,
}

impl Run {
    fn own(&self) -> Extent {
        Extent::new(self.at as usize, (self.at + self.length) as usize)
    }

    fn origin(&self) -> Extent {
        Extent::new(self.start as usize, self.end as usize)
    }
}

/// Words that lead somewhere.
#[derive(Clone, Debug)]
pub(crate) struct Link {
    pub extent: Extent,
    pub target: Arc<str>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Excerpt {
    pub text: String,
    runs: Vec<Run>,
    /// In order.
    pub links: Vec<Link>,
}

impl From<&str> for Excerpt {
    fn from(text: &str) -> Self {
        Self {
            text: text.to_owned(),
            ..Self::default()
        }
    }
}

impl Excerpt {
    /// In characters.
    pub fn len(&self) -> usize {
        self.text.chars().count()
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// Adds `text`, which its document has at byte `start`.
    pub fn quote(&mut self, text: &str, start: usize) {
        self.push(text, Extent::new(start, start + text.len()), true);
    }

    /// Adds `text`, which its document spells another way at `origin`.
    pub fn render(&mut self, text: &str, origin: Extent) {
        self.push(text, origin, false);
    }

    fn push(&mut self, text: &str, origin: Extent, is_verbatim: bool) {
        let run = Run {
            at: self.text.len() as u32,
            length: text.len() as u32,
            start: origin.start as u32,
            end: origin.end as u32,
            source: 0,
            is_verbatim,
        };
        match self.runs.last_mut() {
            _ if text.is_empty() => {}
            Some(last)
                if is_verbatim
                    && last.is_verbatim
                    && (last.own().end, last.end) == (self.text.len(), run.start) =>
            {
                (last.length, last.end) = (last.length + run.length, run.end);
            }
            _ => self.runs.push(run),
        }
        self.text += text;
    }

    /// Adds words that stand in no document.
    pub fn glue(&mut self, text: &str) {
        self.text += text;
    }

    pub fn append(&mut self, other: &Self) {
        let shift = self.text.len();
        self.runs.extend(other.runs.iter().map(|run| Run {
            at: run.at + shift as u32,
            ..*run
        }));
        self.links.extend(other.links.iter().map(|link| Link {
            extent: Extent::new(link.extent.start + shift, link.extent.end + shift),
            target: Arc::clone(&link.target),
        }));
        self.text += &other.text;
    }

    /// Makes a link of its words from byte `start` on.
    pub fn link_from(&mut self, start: usize, target: &str) {
        let start = start.max(self.links.last().map_or(0, |link| link.extent.end));
        if start < self.text.len() {
            self.links.push(Link {
                extent: Extent::new(start, self.text.len()),
                target: target.into(),
            });
        }
    }

    /// Says which of several documents it is from.
    pub fn set_source(&mut self, source: usize) {
        for run in &mut self.runs {
            run.source = source as u32;
        }
    }

    /// Bytes `start..end` of it.
    pub fn part(&self, start: usize, end: usize) -> Self {
        let clipped = |own: Extent| {
            Extent::new(
                own.start.max(start) - start,
                own.end.min(end).max(start) - start,
            )
        };
        let first = self.runs.partition_point(|run| run.own().end <= start);
        let runs = self.runs[first..].iter();
        let runs = runs
            .take_while(|run| run.own().start.max(start) < end)
            .map(|run| {
                let own = clipped(run.own());
                let mut part = Run {
                    at: own.start as u32,
                    length: own.len() as u32,
                    ..*run
                };
                if run.is_verbatim {
                    part.start += (start as u32).saturating_sub(run.at);
                    part.end = part.start + part.length;
                }
                part
            });
        let first = self.links.partition_point(|link| link.extent.end <= start);
        let links = self.links[first..].iter();
        let links = links
            .take_while(|link| link.extent.start.max(start) < end)
            .map(|link| Link {
                extent: clipped(link.extent),
                target: Arc::clone(&link.target),
            });
        Self {
            text: self.text[start..end].to_owned(),
            runs: runs.collect(),
            links: links.collect(),
        }
    }

    /// `extent` of it, without white space at either end.
    pub fn trimmed(&self, extent: Extent) -> Self {
        let extent = extent.trim(&self.text);
        self.part(extent.start, extent.end)
    }

    /// What follows byte `start`, without white space at either end.
    pub fn after(&self, start: usize) -> Self {
        self.trimmed(Extent::new(start, self.text.len()))
    }

    /// Characters `start..end` of it.
    pub fn slice(&self, start: usize, end: usize) -> Self {
        let byte = |position| {
            let found = self.text.char_indices().nth(position);
            found.map_or(self.text.len(), |(byte, _)| byte)
        };
        self.part(byte(start.min(end)), byte(end))
    }

    /// It without `extents`, which are in order.
    pub fn without(&self, extents: impl IntoIterator<Item = Extent>) -> Self {
        let (mut kept, mut done) = (Self::default(), 0);
        for extent in extents {
            kept.append(&self.part(done, extent.start.max(done)));
            done = done.max(extent.end);
        }
        kept.append(&self.part(done, self.text.len()));
        kept
    }

    /// For each character, the byte of its document that it came from.
    pub fn origins(&self) -> impl Iterator<Item = Option<u32>> {
        self.text.char_indices().map(|(at, _)| {
            let run = self
                .runs
                .get(self.runs.partition_point(|run| run.own().end <= at))?;
            let inside = (at as u32).checked_sub(run.at)?;
            Some(run.start + if run.is_verbatim { inside } else { 0 })
        })
    }

    /// Each stretch of its document that it draws on.
    #[cfg(feature = "files")]
    pub fn stretches(&self) -> impl Iterator<Item = Extent> {
        self.runs.iter().map(Run::origin)
    }

    /// From the first byte of its document that it draws on to the last.
    pub fn origin(&self) -> Option<Extent> {
        self.runs.iter().map(Run::origin).reduce(Extent::join)
    }

    /// The document and the bytes of it that `span` of the excerpt came from. Where it was put together
    /// from several places, the longest stands for it.
    pub fn locate(&self, span: &Span) -> Option<(usize, Extent)> {
        let inside = self.slice(span.start, span.end);
        let runs = if inside.runs.is_empty() {
            &self.runs
        } else {
            &inside.runs
        };
        // Only markup, such as ** or <sup>, lies between runs this close.
        const LONGEST_MARKUP: u32 = 16;
        let goes_on = |a: &Run, b: &Run| {
            (a.source, a.own().end) == (b.source, b.own().start)
                && (a.start..=a.end + LONGEST_MARKUP).contains(&b.start)
        };
        let length = |runs: &&[Run]| runs.iter().map(|run| run.length).sum::<u32>();
        let longest = runs.chunk_by(goes_on).max_by_key(length)?;
        let origin = longest.iter().map(Run::origin).reduce(Extent::join)?;
        Some((longest[0].source as usize, origin))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_is_traced_to_its_document_through_markup() {
        let document = "限额10<sup>6</sup>个";
        let mut words = Excerpt::from("甲：");
        words.quote("限额10", 0);
        words.render("⁶", Extent::new(13, 14));
        words.quote("个", 20);
        let traced = |start, end| {
            let span = Span {
                start,
                end,
                ..Span::default()
            };
            &document[words.locate(&span).unwrap().1]
        };
        assert_eq!(traced(3, 5), "额1");
        assert_eq!(traced(4, 8), "10<sup>6</sup>个");
        assert_eq!(traced(0, 1), document);
    }
}
