//! Pairs that have HTML tags in them are judged as they would be shown, since < and > are also signs.

use std::sync::Arc;

use super::judgement::Outcome;
use crate::pair::Pair;
use crate::structure::{Excerpt, Quoted, Structure, without_tags};

/// Both sides of a pair without their tags.
pub(super) struct Shown([Excerpt; 2]);

impl Shown {
    /// `None` if neither side has a tag, or if events are given, since they quote the text as it is.
    pub fn of(pair: &Pair) -> Option<Self> {
        let sides = [&pair.text, &pair.hypothesis].map(|side| (side, without_tags(side)));
        let has_events = pair.text_events.is_some() || pair.hypothesis_events.is_some();
        let whole = |side: &str| {
            let mut words = Excerpt::default();
            words.quote(side, 0);
            words
        };
        (!has_events && sides.iter().any(|(_, shown)| shown.is_some()))
            .then(|| Self(sides.map(|(side, shown)| shown.unwrap_or_else(|| whole(side)))))
    }

    pub fn pair(&self) -> Pair {
        Pair::new(&self.0[0].text, &self.0[1].text)
    }

    /// Points the spans of `outcome` back at `pair` as it was given.
    pub fn restore(&self, outcome: &mut Outcome, pair: &Pair) {
        let [text, hypothesis] =
            [&pair.text, &pair.hypothesis].map(|side| [Arc::new(Structure::unread(side))]);
        outcome.relocate(
            Quoted {
                excerpt: &self.0[0],
                documents: &text,
            },
            Quoted {
                excerpt: &self.0[1],
                documents: &hypothesis,
            },
            &[],
        );
    }
}
