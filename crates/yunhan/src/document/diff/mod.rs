//! Compares two versions of a document by what they say.

mod change;
mod context;
mod implied;
mod matching;
mod reason;
mod reference;
mod terms;
#[cfg(test)]
mod tests;
mod tokens;
mod version;
mod wording;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

pub use change::{Change, ChangeKind, Edit, Skipped};

use context::Context;
use matching::Match;
use reason::Reason;
use reference::Renumbering;
use version::Version;

use crate::error::{Error, Result};
use crate::judge::{Job, Judge};
use crate::label::{Label, Labels};
use crate::language::Phrase;
use crate::limit;
use crate::passage::Role;
use crate::structure::{Excerpt, Kind, Quoted};
use crate::text::{common_prefix, common_suffix};

/// In bytes. A longer span is mostly markup, and its edits are shown on its words.
const LONGEST_SPAN: usize = 4000;
/// In characters, both sides together. A row that is edited over more is `changed` without the model.
const LONGEST_CELLS: usize = 160;

/// The two versions, and how their passages answer to each other.
struct Comparison<'a> {
    old: &'a Version,
    new: &'a Version,
    context: Context<'a>,
    renumbering: Renumbering,
}

impl Judge {
    /// Every passage that differs between `old` and `new`, in the new version's order. A change is
    /// [`Reworded`](ChangeKind::Reworded) only if each edit in it is certainly harmless. Renumbering is no change,
    /// and neither is a move that leaves a passage under what governed it.
    ///
    /// ```
    /// use yunhan::document::ChangeKind;
    /// let changes = yunhan::Judge::fast().diff("第三条 违约金为合同总额的5%。", "第四条 违约金为合同总额的8%。")?;
    /// assert_eq!((changes[0].change, changes[0].address.as_deref()), (ChangeKind::Conflict, Some("第四条")));
    /// assert_eq!(changes[0].reason, "“5%” becomes “8%”.");
    /// # Ok::<(), yunhan::Error>(())
    /// ```
    pub fn diff(&self, old: &str, new: &str) -> Result<Vec<Change>> {
        self.require_directed("diff")?;
        limit::check(old, limit::DOCUMENT, "the old document")?;
        limit::check(new, limit::DOCUMENT, "the new document")?;
        self.pipeline.install(|| {
            let (old, new) = rayon::join(
                || Version::new(old, &self.watcher),
                || Version::new(new, &self.watcher),
            );
            let (old, new) = (old?, new?);
            if old.index.passages.is_empty() && new.index.passages.is_empty() {
                return Err(Error::input("neither document has any text"));
            }
            let matches = matching::matches(
                &old.index,
                &new.index,
                2 * version::LONGEST_PASSAGE,
                &self.watcher,
            )?;
            let context = Context::new(&old, &new, &matches);
            let renumbering = Renumbering::new(&old, &new, &context);
            self.changes(
                &Comparison {
                    old: &old,
                    new: &new,
                    context,
                    renumbering,
                },
                &matches,
            )
        })
    }

    fn changes(&self, comparison: &Comparison, matches: &[Match]) -> Result<Vec<Change>> {
        let Comparison { old, new, .. } = comparison;
        let rows =
            [old, new].map(|version| version.rows.values().copied().collect::<FxHashSet<u64>>());
        let examine = |(index, found): (usize, &Match)| {
            let reason = self
                .watcher
                .check()
                .map(|()| comparison.reason(index, found, &rows))
                .transpose()?;
            Some(reason.map(|reason| {
                let edited = || {
                    // The model's cost grows as the square of the values that it is shown, and a row is all values.
                    let is_row = matches!(
                        new.block(found.new.start).kind,
                        Kind::Row(_) | Kind::Record(_)
                    );
                    let window = if is_row {
                        LONGEST_CELLS
                    } else {
                        self.pipeline.window()
                    };
                    edited_part([old.words(&found.old), new.words(&found.new)], window)
                };
                let words = matches!(reason, Reason::Words(_)).then(edited).flatten();
                (self.change(comparison, found, &reason), words)
            }))
        };
        let examined: Vec<(Change, Option<[Excerpt; 2]>)> = matches
            .par_iter()
            .enumerate()
            .filter_map(examine)
            .collect::<Result<_>>()?;
        // The model only says what kind of change it is, and never that it is none.
        let edited = examined.iter().filter_map(|(_, words)| words.as_ref());
        let jobs: Vec<Job> = edited
            .map(|[was, now]| Job {
                both_ways: true,
                ..Job::forward(&was.text, &now.text)
            })
            .collect();
        let mut outcomes = self.outcomes(&jobs).into_iter();
        let mut changes = Vec::new();
        for (mut change, words) in examined {
            if let Some(([was, now], outcome)) =
                words.and_then(|words| Some((words, outcomes.next()?)))
            {
                let mut outcome = outcome?;
                outcome.relocate(
                    Quoted {
                        excerpt: &was,
                        documents: &old.index.documents,
                    },
                    Quoted {
                        excerpt: &now,
                        documents: &new.index.documents,
                    },
                    &[],
                );
                change.change = match outcome.label(Labels::Five) {
                    Label::Conflict => ChangeKind::Conflict,
                    Label::Reverse => ChangeKind::Narrowed,
                    Label::Forward => ChangeKind::Widened,
                    _ => ChangeKind::Changed,
                };
                change.findings = outcome.findings;
            }
            changes.push(change);
        }
        Ok(changes)
    }

    fn change(
        &self,
        Comparison { old, new, .. }: &Comparison,
        found: &Match,
        reason: &Reason,
    ) -> Change {
        let (old_span, new_span) = (old.span(&found.old), new.span(&found.new));
        let [was, now] =
            [&old_span, &new_span].map(|span| span.as_ref().map_or("", |span| &span.text));
        let edits = match was == now || was.len().max(now.len()) > LONGEST_SPAN {
            true => tokens::edits(&old.words(&found.old).text, &new.words(&found.new).text),
            false => tokens::edits(was, now),
        };
        let (version, passage) = if found.new.is_empty() {
            (old, found.old.start)
        } else {
            (new, found.new.start)
        };
        Change {
            change: match reason {
                Reason::Added => ChangeKind::Added,
                Reason::Removed => ChangeKind::Removed,
                Reason::Harmless => ChangeKind::Reworded,
                _ => ChangeKind::Changed,
            },
            old: old_span,
            new: new_span,
            address: version.address(passage),
            heading: version.heading(passage),
            reason: reason.spelled_out(self.language()),
            phrase: Phrase::written_by(|language| reason.spelled_out(language)),
            findings: Vec::new(),
            edits,
        }
    }
}

/// What the model is shown: two short sides whole, or else their clauses from the first edit to the last, if those fit `window`.
fn edited_part([was, now]: [Excerpt; 2], window: usize) -> Option<[Excerpt; 2]> {
    const MARKS: [char; 3] = ['，', '；', '。'];
    let fits = |sides: &[Excerpt; 2]| {
        sides[0].len() + sides[1].len() <= window
            && sides.iter().all(|side| !side.text.trim().is_empty())
    };
    let prefix = &was.text[..common_prefix(&was.text, &now.text)];
    let suffix = &was.text
        [was.text.len() - common_suffix(&was.text[prefix.len()..], &now.text[prefix.len()..])..];
    let (start, tail) = (
        prefix.trim_end_matches(|c| !MARKS.contains(&c)).len(),
        suffix.trim_start_matches(|c| !MARKS.contains(&c)).len(),
    );
    let clauses = [&was, &now].map(|side| side.part(start, side.text.len() - tail));
    let is_short = was.len() + now.len() <= window / 3;
    if is_short {
        [[was, now], clauses]
    } else {
        [clauses, [was, now]]
    }
    .into_iter()
    .find(fits)
}

impl Comparison<'_> {
    /// How match `index` differs, if it does. `rows` are the hashed rows of the old version and of the new.
    fn reason(&self, index: usize, found: &Match, rows: &[FxHashSet<u64>; 2]) -> Option<Reason> {
        let row = |version: &Version, passage: usize| {
            version.rows.get(&version.passage(passage).block).copied()
        };
        if !found.has_both() {
            let (version, passage, others) = match found.old.is_empty() {
                true => (self.new, found.new.start, &rows[0]),
                false => (self.old, found.old.start, &rows[1]),
            };
            // A long row falls into other parts once its columns have moved.
            let is_part = |other: usize| {
                version
                    .index
                    .passages
                    .get(other)
                    .is_some_and(|other| other.block == version.passage(passage).block)
            };
            let is_divided = is_part(passage + 1) || is_part(passage.wrapping_sub(1));
            let is_kept =
                is_divided && row(version, passage).is_some_and(|row| others.contains(&row));
            return Some(if is_kept {
                Reason::Harmless
            } else if found.old.is_empty() {
                Reason::Added
            } else {
                Reason::Removed
            });
        }
        let (was, now) = (self.old.words(&found.old), self.new.words(&found.new));
        let (followed, astray) = self.renumbering.follow(&was.text, &now.text);
        let is_same = was.text == now.text;
        let is_same_row = found.old.len() == 1
            && found.new.len() == 1
            && row(self.old, found.old.start)
                .is_some_and(|own| Some(own) == row(self.new, found.new.start));
        let role = |role| {
            self.old.passage(found.old.start).role == role
                || self.new.passage(found.new.start).role == role
        };
        if !is_same && role(Role::Unread) {
            return Some(Reason::Unread);
        }
        if !is_same && role(Role::Verbatim) {
            return Some(Reason::Code);
        }
        let differences = if is_same || is_same_row {
            Vec::new()
        } else {
            wording::differences(&followed, &now.text)
        };
        let targets = |words: &Excerpt| {
            words
                .links
                .iter()
                .map(|link| link.target.clone())
                .collect::<Vec<_>>()
        };
        let unspaced = |words: &Excerpt| words.text.replace(char::is_whitespace, "");
        (!differences.is_empty())
            .then_some(Reason::Words(differences))
            .or(astray.map(Reason::Reference))
            .or((targets(&was) != targets(&now)).then_some(Reason::Link))
            .or_else(|| self.context.change(index))
            .or((unspaced(&was) != unspaced(&now)).then_some(Reason::Harmless))
    }
}
