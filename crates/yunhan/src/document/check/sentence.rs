//! The sentences of an answer, each in its place: under its lead-in, after its question and beside its neighbours.

use std::sync::Arc;

use super::Answer;
use crate::conflict::arithmetic::{Figure, figures};
use crate::error::{Error, Result};
use crate::judge::Judge;
use crate::lexicon::{HasAny, words};
use crate::limit;
use crate::passage::reference::{Mark, marks, reference_lines};
use crate::passage::{Role, Statement, statements};
use crate::span::Extent;
use crate::structure::{Block, Excerpt, Folded, Kind, Structure};
use crate::text::{Text, is_han};

// In characters: how much of each kind of context a sentence is read with.
const QUESTION: usize = 120;
const LEAD: usize = 40;
const NEIGHBOUR: usize = 50;
/// An item leans on its lead-in, and on the item before it only if that is this short.
const SIBLING: usize = 24;

/// An answer, ready to be checked.
pub(super) struct Reply {
    pub document: Arc<Structure>,
    pub question: Text,
    pub asked: Vec<Figure>,
    pub sentences: Vec<Sentence>,
}

pub(super) struct Sentence {
    /// Where it stands in the answer.
    pub extent: Extent,
    /// What it says, without markup or citations.
    pub body: Folded,
    /// The same, with a leading pronoun or an omitted subject filled in.
    pub resolved: Excerpt,
    /// What that adds at its start, folded.
    pub subject: String,
    pub role: Role,
    pub is_item: bool,
    /// It is no code, thought, header or reference, so it may claim something.
    pub is_checked: bool,
    /// The headings and the lead-in above it, folded, the nearest last.
    pub leads: Vec<String>,
    /// The end of the sentence before it and, if it limits this one, the one after; folded.
    pub neighbours: String,
    pub figures: Vec<Figure>,
    pub marks: Vec<Mark>,
}

/// `text`, or its two ends if it has over `most` characters.
fn abridged(text: &str, most: usize) -> String {
    let characters: Vec<char> = text.chars().collect();
    if characters.len() <= most {
        return text.to_owned();
    }
    let (head, tail) = (
        &characters[..most / 3],
        &characters[characters.len() - most * 2 / 3..],
    );
    head.iter().chain(&['…']).chain(tail).collect()
}

impl Reply {
    pub fn new(judge: &Judge, answer: &Answer) -> Result<Self> {
        let question = answer.question.as_deref().unwrap_or_default();
        limit::check(&answer.text, limit::DOCUMENT, "an answer")?;
        limit::check(question, limit::SIDE, "a question")?;
        let document = Arc::new(Structure::parse(&answer.text));
        let statements = statements(&document, judge.pipeline.longest_passage(), &judge.watcher)?;
        let is_said = |block: &Block| !matches!(block.kind, Kind::Thought | Kind::Unread(_));
        if statements.is_empty() || !document.blocks.iter().any(is_said) {
            return Err(Error::input("the answer is empty"));
        }
        let references = reference_lines(&answer.text);
        let mut sentences: Vec<Sentence> = statements
            .into_iter()
            .map(|statement| Sentence::new(judge, statement, &references))
            .collect();
        place(&mut sentences);
        for mark in marks(&answer.text)
            .into_iter()
            .filter(|mark| !is_within(mark.extent, &references))
        {
            let owner = owner(&sentences, mark.extent, &answer.text);
            sentences[owner].marks.push(mark);
        }
        let question = Text::new(question);
        Ok(Self {
            document,
            asked: figures(&question, judge.pipeline.today),
            question,
            sentences,
        })
    }

    /// Whether the question, or a sentence near that `at`, may supply the condition `words`: it shares two characters
    /// with them, or the question gives a figure that may meet theirs.
    pub fn touches_on(&self, words: &str, at: usize) -> bool {
        let characters: Vec<char> = words.chars().collect();
        let is_shared = |pair: String| self.texts_near(at).any(|text| text.contains(&pair));
        let has_figure = words.contains(|c: char| c.is_ascii_digit());
        (has_figure && !self.asked.is_empty())
            || characters
                .windows(2)
                .any(|pair| is_shared(pair.iter().collect()))
    }

    /// The sentences around that `at`, itself too, and the question; folded.
    pub fn texts_near(&self, at: usize) -> impl Iterator<Item = &str> {
        const REACH: usize = 12;
        let near = &self.sentences[at.saturating_sub(REACH)..self.sentences.len().min(at + REACH)];
        near.iter()
            .map(|sentence| sentence.body.as_str())
            .chain([self.question.folded()])
    }

    /// The question as the model reads it.
    pub fn question(&self) -> String {
        abridged(self.question.folded(), QUESTION)
    }
}

/// A mark belongs to the sentence that it stands in or after, unless it opens the next: 根据文档2，, or [2] on a new line.
fn owner(sentences: &[Sentence], mark: Extent, text: &str) -> usize {
    let next = sentences.partition_point(|sentence| sentence.extent.start <= mark.start);
    let Some(last) = next.checked_sub(1) else {
        return next;
    };
    let before = text.get(sentences[last].extent.end..mark.start);
    let is_apart =
        before.is_some_and(|before| before.contains('\n') || text[mark].starts_with(is_han));
    let between = sentences
        .get(next)
        .and_then(|next| text.get(mark.start..next.extent.start));
    if is_apart && between.is_some_and(|between| !between.contains('\n')) {
        next
    } else {
        last
    }
}

fn is_within(extent: Extent, lines: &[Extent]) -> bool {
    let line = lines.partition_point(|line| line.end <= extent.start);
    let last = lines.partition_point(|line| line.end < extent.end);
    lines
        .get(line)
        .is_some_and(|line| line.start <= extent.start)
        && lines.get(last).is_some_and(|last| last.start < extent.end)
}

/// `words` without 根据文档2，, whose number is no figure.
fn unattributed(words: &Excerpt) -> Excerpt {
    let kept = words.without(marks(&words.text).iter().map(|mark| mark.extent));
    if kept.text.contains(char::is_alphanumeric) {
        kept
    } else {
        words.clone()
    }
}

impl Sentence {
    fn new(judge: &Judge, statement: Statement, references: &[Extent]) -> Self {
        let Statement {
            passage,
            headings,
            resolved,
        } = statement;
        let body = Folded::new(unattributed(&passage.body));
        let mut leads: Vec<String> = Vec::new();
        for lead in passage.label.iter().chain(&headings) {
            let room = LEAD.saturating_sub(leads.iter().map(|lead| lead.chars().count()).sum());
            let lead = Text::new(&unattributed(lead).text);
            if leads.is_empty() || lead.folded().chars().count() <= room {
                leads.insert(
                    0,
                    abridged(lead.folded().trim_end_matches([':', '。']), LEAD),
                );
            }
        }
        let resolved = unattributed(&resolved);
        let shared = resolved
            .text
            .chars()
            .rev()
            .zip(body.excerpt.text.chars().rev());
        let added = resolved.len() - shared.take_while(|(a, b)| a == b).count();
        Self {
            subject: Text::new(&resolved.slice(0, added).text)
                .folded()
                .to_owned(),
            extent: passage.extent,
            figures: figures(&body.text, judge.pipeline.today),
            body,
            resolved,
            role: passage.role,
            is_item: passage.is_item,
            is_checked: !matches!(passage.role, Role::Verbatim | Role::Header)
                && !is_within(passage.extent, references),
            leads,
            neighbours: String::new(),
            marks: Vec::new(),
        }
    }

    /// In characters.
    pub fn len(&self) -> usize {
        self.body.excerpt.len()
    }

    /// Its clauses, which cover all of its folded words.
    pub fn clauses(&self) -> Vec<Extent> {
        let text = self.body.as_str();
        let in_figure = |at: usize| {
            self.figures
                .iter()
                .any(|figure| figure.extent.contains(Extent::new(at, at + 1)))
        };
        let mut ends: Vec<usize> = text
            .match_indices([',', ';', ':', '~', '!', '?', '。'])
            .filter(|(at, _)| !in_figure(*at))
            .map(|(at, mark)| at + mark.len())
            .collect();
        ends.push(text.len());
        let mut clauses: Vec<Extent> = Vec::new();
        for end in ends {
            let clause = Extent::new(clauses.last().map_or(0, |last| last.end), end);
            match clauses.last_mut() {
                Some(last) if !text[clause].contains(char::is_alphanumeric) => last.end = end,
                _ => clauses.push(clause),
            }
        }
        clauses
    }
}

/// Gives each sentence its neighbours.
fn place(sentences: &mut [Sentence]) {
    let checked: Vec<usize> = (0..sentences.len())
        .filter(|&at| sentences[at].is_checked)
        .collect();
    for (position, &at) in checked.iter().enumerate() {
        let own = &sentences[at];
        let before = position
            .checked_sub(1)
            .map(|before| &sentences[checked[before]])
            .filter(|before| {
                let is_lead = own
                    .leads
                    .last()
                    .is_some_and(|lead| before.body.as_str().trim_end_matches([':', '。']) == lead);
                !is_lead && (!own.is_item || !before.is_item || before.len() <= SIBLING)
            });
        let after = checked.get(position + 1).map(|&after| &sentences[after]);
        let limits = |after: &&Sentence| {
            after
                .body
                .as_str()
                .trim_start_matches(|c: char| !c.is_alphanumeric())
                .starts_with_any(words!("limits what went before"))
        };
        let neighbours = before.into_iter().chain(after.filter(limits));
        sentences[at].neighbours = neighbours
            .map(|neighbour| abridged(neighbour.body.as_str(), NEIGHBOUR))
            .collect::<Vec<_>>()
            .join(" ");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reply(text: &str) -> Reply {
        Reply::new(
            &Judge::fast(),
            &Answer {
                text: text.into(),
                ..Answer::default()
            },
        )
        .unwrap()
    }

    #[test]
    fn a_sentence_knows_its_lead_in_its_neighbours_and_its_marks() {
        let reply = reply(
            "## 行李\n可以随身带：\n- 雨伞[2]\n\n根据文档1，托运免费。不过只限一件。\n\n来源：[1] 乘机须知",
        );
        let [_, _, item, free, _, reference] = &reply.sentences[..] else {
            panic!("{} sentences", reply.sentences.len());
        };
        assert_eq!(
            (&item.leads[..], item.marks[0].number),
            (&["行李".to_owned(), "可以随身带".to_owned()][..], 2)
        );
        assert_eq!(
            (
                free.body.as_str(),
                free.neighbours.as_str(),
                free.marks[0].number
            ),
            ("托运免费。", "雨伞 不过只限一件。", 1)
        );
        assert!(!reference.is_checked && reference.marks.is_empty());
    }

    #[test]
    fn a_figure_is_never_divided_between_clauses() {
        let reply = reply("好的，9:30前交1,200元。");
        let sentence = &reply.sentences[0];
        let clauses: Vec<&str> = sentence
            .clauses()
            .into_iter()
            .map(|clause| &sentence.body.as_str()[clause])
            .collect();
        assert_eq!(clauses, ["好的,", "9:30前交1,200元。"]);
    }
}
