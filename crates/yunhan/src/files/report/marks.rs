//! Coloured stretches of a document, and words drawn with them.

use std::cell::Cell;
use std::ops::Range;

use maud::{Markup, html};

use crate::span::Span;
use crate::structure::{Excerpt, Structure};

/// A stretch that others may link to, and that leads to `target`.
pub(super) struct Link {
    place: Range<usize>,
    class: &'static str,
    id: String,
    target: String,
    /// It may be drawn in several pieces, of which only the first has the id.
    is_drawn: Cell<bool>,
}

impl Link {
    pub fn new(span: &Span, class: &'static str, id: String, target: String) -> Self {
        Self {
            place: span.start..span.end,
            class,
            id,
            target,
            is_drawn: Cell::new(false),
        }
    }
}

#[derive(Default)]
pub(super) struct Marks {
    links: Vec<Link>,
    faults: Vec<Span>,
}

impl Marks {
    /// Of links that begin at one place, the first is kept.
    pub fn new(mut links: Vec<Link>, faults: Vec<Span>) -> Self {
        links.sort_by_key(|link| link.place.start);
        links.dedup_by_key(|link| link.place.start);
        Self {
            links,
            faults: Span::merged(faults),
        }
    }

    /// The link that covers `position`, and whether that is at fault.
    fn at(&self, position: usize) -> (Option<usize>, bool) {
        let link = self
            .links
            .partition_point(|link| link.place.start <= position)
            .checked_sub(1);
        let fault = self
            .faults
            .get(self.faults.partition_point(|fault| fault.end <= position));
        (
            link.filter(|&link| position < self.links[link].place.end),
            fault.is_some_and(|fault| fault.start <= position),
        )
    }

    pub fn draw(&self, words: &Excerpt, document: &Structure) -> Markup {
        let mut pieces: Vec<((Option<usize>, bool), String)> = Vec::new();
        for (c, origin) in words.text.chars().zip(words.origins()) {
            let marks = origin.map(|byte| self.at(document.position(byte as usize)));
            match pieces.last_mut() {
                Some((last, text)) if marks.is_none_or(|marks| marks == *last) => text.push(c),
                _ => pieces.push((marks.unwrap_or_default(), c.into())),
            }
        }
        html! {
            @for run in pieces.chunk_by(|a, b| a.0.0 == b.0.0) {
                @let words = html! { @for ((_, is_fault), text) in run { @if *is_fault { mark.fault { (text) } } @else { (text) } } };
                @if let Some(link) = run[0].0.0.map(|link| &self.links[link]) {
                    a.mark.(link.class) id=[(!link.is_drawn.replace(true)).then_some(&link.id)] href={ "#" (link.target) } { (words) }
                } @else {
                    (words)
                }
            }
        }
    }
}
