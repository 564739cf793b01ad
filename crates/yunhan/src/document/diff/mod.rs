//! Compares two versions of a document by what they say.

mod change;
mod matching;
mod substance;

use std::ops::Range;

use rustc_hash::FxHashSet;

pub use change::{Change, ChangeKind, Edit};

use matching::Match;

use crate::error::{Error, Result};
use crate::judge::{Job, Judge};
use crate::label::{Label, Labels};
use crate::limit;
use crate::passage::{Index, Role};
use crate::span::Span;
use crate::structure::{Excerpt, Quoted, Structure};
use crate::text::Text;

/// One version: its passages, and its characters for cutting spans from.
struct Version {
    index: Index,
    headings: FxHashSet<String>,
}

impl Version {
    fn new(text: &str, judge: &Judge) -> Result<Self> {
        let index = Index::of_wording(
            Structure::parse(text).into(),
            judge.pipeline.longest_passage(),
            &judge.watcher,
        )?;
        let headings = index
            .passages
            .iter()
            .filter(|passage| passage.role == Role::Heading)
            .map(|passage| passage.body.text.clone())
            .collect();
        Ok(Self { index, headings })
    }

    fn span(&self, run: &Range<usize>) -> Option<Span> {
        let passages = &self.index.passages[run.clone()];
        Some(self.index.documents[0].span(passages.first()?.extent.join(passages.last()?.extent)))
    }

    fn words(&self, run: &Range<usize>) -> Excerpt {
        let mut words = Excerpt::default();
        self.index.passages[run.clone()]
            .iter()
            .for_each(|passage| words.append(&passage.body));
        words
    }

    fn heading(&self, run: &Range<usize>) -> Option<&str> {
        Some(
            &self.index.passages[self.index.passages[run.clone()].first()?.heading?]
                .body
                .text,
        )
    }

    fn place(&self, run: &Range<usize>) -> Option<String> {
        let passage = self.index.passages[run.clone()].first()?;
        let heading = if passage.role == Role::Heading {
            Some(passage.body.text.as_str())
        } else {
            self.heading(run)
        };
        let document = &self.index.documents[0];
        let mut blocks = std::iter::once(passage.block).chain(document.ancestors(passage.block));
        let number = blocks.find_map(|block| document.blocks[block].number.as_ref());
        Some(
            format!(
                "{} {}",
                number.map_or("", |number| &number.text),
                heading.unwrap_or_default()
            )
            .trim()
            .to_owned(),
        )
        .filter(|place| !place.is_empty())
    }
}

impl Judge {
    /// Every passage that differs between `old` and `new`, in the new version's order. One that has only moved or
    /// been renumbered is no change.
    ///
    /// ```
    /// use yunhan::document::ChangeKind;
    /// let changes = yunhan::Judge::fast().diff("第三条 违约金为合同总额的5%。", "第四条 违约金为合同总额的8%。")?;
    /// assert_eq!((changes[0].change, changes[0].heading.as_deref()), (ChangeKind::Conflict, Some("第四条")));
    /// # Ok::<(), yunhan::Error>(())
    /// ```
    pub fn diff(&self, old: &str, new: &str) -> Result<Vec<Change>> {
        self.require_directed("diff")?;
        limit::check(old, limit::DOCUMENT, "the old document")?;
        limit::check(new, limit::DOCUMENT, "the new document")?;
        self.pipeline.install(|| {
            let (old, new) = (Version::new(old, self)?, Version::new(new, self)?);
            if old.index.passages.is_empty() && new.index.passages.is_empty() {
                return Err(Error::input("neither document has any text"));
            }
            self.compare(&old, &new)
        })
    }

    fn compare(&self, old: &Version, new: &Version) -> Result<Vec<Change>> {
        let (mut changes, mut open): (Vec<Change>, Vec<(usize, [Excerpt; 2])>) =
            (Vec::new(), Vec::new());
        for Match { old: was, new: now } in
            matching::matches(&old.index, &new.index, self.pipeline.window() / 2)
        {
            let (spans, words) = (
                [old.span(&was), new.span(&now)],
                [old.words(&was), new.words(&now)],
            );
            let [before, after] = spans
                .each_ref()
                .map(|span| span.as_ref().map_or("", |span| &span.text));
            let reassigned = old
                .heading(&was)
                .zip(new.heading(&now))
                .is_some_and(|(a, b)| {
                    // A heading that was only renamed is reported by itself, and not again with each sentence.
                    let has_moved = new.headings.contains(a) && old.headings.contains(b);
                    a != b
                        && (substance::names_other_party(a, b)
                            || (has_moved && substance::are_alternatives(a, b)))
                });
            let change = match (before, after) {
                ("", _) => ChangeKind::Added,
                (_, "") => ChangeKind::Removed,
                _ if reassigned => ChangeKind::Changed,
                _ if before == after && words[0].text == words[1].text => continue,
                _ => ChangeKind::Reworded,
            };
            let (edits, [old_span, new_span]) = (change::edits(before, after), spans);
            if change == ChangeKind::Reworded
                && Text::new(&words[0].text).folded() != Text::new(&words[1].text).folded()
            {
                open.push((changes.len(), words));
            }
            changes.push(Change {
                change,
                old: old_span,
                new: new_span,
                heading: new.place(&now).or_else(|| old.place(&was)),
                findings: Vec::new(),
                edits,
            });
        }
        let jobs: Vec<Job> = open
            .iter()
            .map(|(_, [before, after])| Job {
                both_ways: true,
                ..Job::forward(&before.text, &after.text)
            })
            .collect();
        for ((index, [before, after]), outcome) in open.iter().zip(self.outcomes(&jobs)) {
            let mut outcome = outcome?;
            outcome.relocate(
                Quoted {
                    excerpt: before,
                    documents: &old.index.documents,
                },
                Quoted {
                    excerpt: after,
                    documents: &new.index.documents,
                },
                &[],
            );
            changes[*index].change = match outcome.label(Labels::Five) {
                Label::Conflict => ChangeKind::Conflict,
                Label::Reverse => ChangeKind::Narrowed,
                Label::Forward => ChangeKind::Widened,
                Label::Bidirectional if !substance::differs(&before.text, &after.text) => {
                    ChangeKind::Reworded
                }
                _ => ChangeKind::Changed,
            };
            changes[*index].findings = outcome.findings;
        }
        // A long table row is several passages with one span.
        changes.dedup_by(|next, kept| {
            (&next.old, &next.new, next.change) == (&kept.old, &kept.new, kept.change)
                && next.findings.is_empty()
        });
        Ok(changes)
    }
}
