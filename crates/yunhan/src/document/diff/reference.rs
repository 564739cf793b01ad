//! Cross-references: 第三条 means whichever clause has that number, so renumbering can change it or leave it.

use rustc_hash::FxHashMap;

use super::context::Context;
use super::version::Version;
use crate::lexicon::{HasAny, words};
use crate::span::Extent;
use crate::structure::cited_clause;
use crate::text::Text;

/// The figures of a clause's number: 8 for 第八条, 3 and 2 for 3.2.
type Number = Vec<u32>;

/// What each clause of the old version is numbered in the new: `None` if it is gone.
pub(super) struct Renumbering(FxHashMap<Number, Option<Number>>);

fn number(version: &Version, block: usize) -> Option<Number> {
    let text = &version.document().blocks[block].number.as_ref()?.text;
    Some(cited_clause(text)?.0).filter(|_| !text.contains('之'))
}

/// The clauses of this document that `text` cites, each with where it does.
fn references(text: &str) -> Vec<(Number, Extent)> {
    let (mut found, mut is_outside, mut done) = (Vec::new(), false, 0);
    for (at, _) in text.match_indices('第') {
        let Some((number, length)) = cited_clause(&text[at..]) else {
            continue;
        };
        let before = Text::new(&text[done..at]);
        let before = before.folded();
        // 《民法典》第三条、第五条 are both another law's.
        let goes_on = done > 0
            && before
                .chars()
                .all(|c| "、,和与及或者至到第款项一二三四五六七八九十()".contains(c));
        if !goes_on {
            is_outside = before.ends_with_any(words!("names another document"))
                && !before.ends_with_any(words!("names this document"));
        }
        found.extend((!is_outside).then_some((number, Extent::new(at, at + length))));
        done = at + length;
    }
    found
}

impl Renumbering {
    pub fn new(old: &Version, new: &Version, context: &Context) -> Self {
        // A clause goes where most of its words have gone.
        let mut votes = FxHashMap::<usize, FxHashMap<Option<usize>, usize>>::default();
        for passage in 0..old.index.passages.len() {
            if let Some(clause) = old.clause(passage) {
                let target = context
                    .partner(passage)
                    .and_then(|partner| new.clause(partner));
                *votes.entry(clause).or_default().entry(target).or_default() +=
                    old.passage(passage).body.len();
            }
        }
        let (mut numbers, mut repeated) = (FxHashMap::default(), Vec::new());
        for (clause, targets) in votes {
            let kept = targets
                .into_iter()
                .filter_map(|(target, length)| Some((length, target?)))
                .max();
            if let Some(own) = number(old, clause) {
                repeated.extend(
                    numbers
                        .insert(
                            own.clone(),
                            kept.and_then(|(_, target)| number(new, target)),
                        )
                        .map(|_| own),
                );
            }
        }
        // An annex may number its clauses from one again.
        numbers.retain(|number, _| !repeated.contains(number));
        Self(numbers)
    }

    /// Compares the references of two passages in turn. Gives `old` with those that still lead to the same
    /// clause spelled as `new` has them, and the first that reads the same but leads elsewhere.
    pub fn follow(&self, old: &str, new: &str) -> (String, Option<String>) {
        let (mut followed, mut astray, mut done) = (String::new(), None, 0);
        let (was, now) = (references(old), references(new));
        for ((number, extent), (cited, there)) in
            was.iter().zip(&now).filter(|_| was.len() == now.len())
        {
            match self.0.get(number) {
                Some(Some(renumbered)) if renumbered == cited => {
                    followed.extend([&old[done..extent.start], &new[*there]]);
                    done = extent.end;
                }
                Some(Some(_)) if number == cited => {
                    astray = astray.or(Some(new[*there].to_owned()))
                }
                _ => {}
            }
        }
        (followed + &old[done..], astray)
    }
}
