//! An excerpt as the later stages read it, which still knows where each character came from.

use super::Excerpt;
use crate::span::Extent;
use crate::text::Text;

#[derive(Clone, Debug, Default)]
pub(crate) struct Folded {
    pub excerpt: Excerpt,
    pub text: Text,
    /// For each character of the excerpt, the byte of its document that it came from.
    origins: Vec<Option<u32>>,
}

impl Folded {
    pub fn new(excerpt: Excerpt) -> Self {
        Self {
            text: Text::new(&excerpt.text),
            origins: excerpt.origins().collect(),
            excerpt,
        }
    }

    pub fn as_str(&self) -> &str {
        self.text.folded()
    }

    fn origins(&self, extent: Extent) -> impl Iterator<Item = u32> {
        let span = self.text.span(extent);
        self.origins[span.start..span.end].iter().flatten().copied()
    }

    /// The document, and the bytes of it, that `extent` came from, unless it was all added.
    pub fn locate(&self, extent: Extent) -> Option<(usize, Extent)> {
        self.origins(extent).next()?;
        self.excerpt.locate(&self.text.span(extent))
    }

    /// The characters of this that came from where `extent` of `other`, an excerpt of the same document, did.
    pub fn shared_with(&self, other: &Self, extent: Extent) -> Vec<Extent> {
        let wanted: Vec<u32> = other.origins(extent).collect();
        let is_wanted =
            |at: &usize| self.origins[*at].is_some_and(|origin| wanted.contains(&origin));
        (0..self.origins.len())
            .filter(is_wanted)
            .map(|at| self.text.extent(at, at + 1))
            .collect()
    }
}
