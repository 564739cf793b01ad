//! One text, taken once through every stage that needs no second text.

mod clause;
mod function_words;
mod report;
mod term;

use std::{fmt, ops::Range};

pub(crate) use clause::Clause;
pub(crate) use function_words::Stance;
pub use report::{ArgumentReport, EventReport, Reading, ValueReport};
pub(crate) use term::{Class, Term};

use crate::event::{self, Event};
use crate::graph::EventGraph;
use crate::syntax::{self, Dependency};
use crate::text::{self, Extent, Text, Word};
use crate::value::{self, Date, Mention, Value};
use crate::{Error, Result, limit};

/// The network reads at most this many characters at a time; a longer sentence is read in parts.
const LONGEST_SENTENCE: usize = 160;

/// A word and its place in the dependency tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    /// The word.
    pub word: Word,
    /// Its head, as an index into [`Analysis::tokens`].
    pub dependency: Dependency,
}

/// A text with its words, trees, values and events.
///
/// ```
/// let analysis = yunhan::Analysis::new("岳恒集团以9亿元收购了青禾乳业。")?;
/// let event = &analysis.reading().events[0];
/// assert_eq!(event.predicate.text, "收购");
/// # Ok::<(), yunhan::Error>(())
/// ```
#[derive(Clone)]
pub struct Analysis {
    text: Text,
    tokens: Vec<Token>,
    mentions: Vec<Mention>,
    events: Vec<Event>,
    pub(crate) terms: Vec<Term>,
    pub(crate) clauses: Vec<Clause>,
}

impl Analysis {
    /// Analyses `text`, which must hold something other than white space.
    pub fn new(text: &str) -> Result<Self> {
        Self::with(text, None, None)
    }

    /// Analyses `text`, and takes its events from bracket notation, one a line, in place of the labeller.
    pub fn with_events(text: &str, notation: &str) -> Result<Self> {
        Self::with(text, Some(notation), None)
    }

    /// Analyses `text`, with its events if they are given, and with `today` for words such as 去年.
    pub fn with(text: &str, notation: Option<&str>, today: Option<Date>) -> Result<Self> {
        limit::check(text, limit::DOCUMENT, "a text")?;
        let text = Text::new(text);
        if text.folded().is_empty() {
            return Err(Error::input("the text is empty"));
        }
        let given = notation.map(|notation| event::read_brackets(&text, notation)).transpose()?;
        let sentences = text::pieces(text.folded(), LONGEST_SENTENCE);
        let words = sentences.iter().map(|&sentence| text::segment(text.folded(), sentence)).collect();
        Ok(Self::build(text, &sentences, words, given, today))
    }

    /// Analyses one sentence that is already divided into `words`, as a treebank's are.
    pub(crate) fn of_words(words: &[&str]) -> Self {
        let text = Text::new(&words.join(" "));
        let (sentence, words) = (Extent::new(0, text.folded().len()), text::tag_as_given(text.folded()));
        Self::build(text, &[sentence], vec![words], None, None)
    }

    fn build(
        text: Text,
        sentences: &[Extent],
        words: Vec<Vec<Word>>,
        given: Option<Vec<Event>>,
        today: Option<Date>,
    ) -> Self {
        let folded = text.folded();
        let mentions = value::find_mentions(folded, &words.concat(), today);
        let (mut tokens, mut events, mut terms, mut clauses) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let mut topic = None;
        for (&sentence, words) in sentences.iter().zip(&words).filter(|(_, words)| !words.is_empty()) {
            let (tree, states) = syntax::parse(folded, words);
            let first = tokens.len();
            let placed = |(&word, arc): (&Word, Dependency)| Token {
                word,
                dependency: Dependency { head: first + arc.head, ..arc },
            };
            tokens.extend(words.iter().zip(tree).map(placed));
            term::add_terms(folded, &tokens[first..], &mentions, &mut terms, &mut clauses);
            if given.is_none() {
                let values = &mentions[mentions.partition_point(|mention| mention.extent.end <= sentence.start)..];
                let values = &values[..values.partition_point(|mention| mention.extent.start < sentence.end)];
                let mut found = event::label(folded, words, &states, values);
                topic = event::resolve(folded, sentence, &mut found, topic);
                events.extend(found);
            }
        }
        let mut events = given.unwrap_or(events);
        events.sort_by_key(|event| event.predicate);
        let clauses = clause::clauses(&clauses, sentences, &terms, &events, &mentions);
        Self { text, tokens, mentions, events, terms, clauses }
    }

    /// The text, folded and original.
    pub fn text(&self) -> &Text {
        &self.text
    }

    /// The words, with their dependency trees.
    pub fn tokens(&self) -> &[Token] {
        &self.tokens
    }

    /// The numbers, times and places.
    pub fn mentions(&self) -> &[Mention] {
        &self.mentions
    }

    /// The events, in the order of their predicates.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The event graph.
    pub fn graph(&self) -> EventGraph<'_> {
        EventGraph::new(&self.text, &self.events)
    }

    pub(crate) fn folded(&self) -> &str {
        self.text.folded()
    }

    /// How a term is spelled.
    pub(crate) fn word(&self, term: usize) -> &str {
        &self.folded()[self.terms[term].extent]
    }

    pub(crate) fn value(&self, term: usize) -> Option<&Value> {
        if let Class::Value(index) = self.terms[term].class { Some(&self.mentions[index].value) } else { None }
    }

    /// Each term that is a value.
    pub(crate) fn values(&self) -> impl Iterator<Item = (usize, &Value)> + Clone {
        (0..self.terms.len()).filter_map(|term| Some((term, self.value(term)?)))
    }

    pub(crate) fn terms_in(&self, extent: Extent) -> Range<usize> {
        clause::terms_in(&self.terms, extent)
    }

    pub(crate) fn clause_of(&self, term: usize) -> &Clause {
        &self.clauses[self.terms[term].clause]
    }

    /// The text of a term's clause before it and after it.
    pub(crate) fn around(&self, term: usize) -> (&str, &str) {
        let (clause, term) = (self.clause_of(term).extent, self.terms[term].extent);
        (&self.folded()[clause.start.min(term.start)..term.start], &self.folded()[term.end..clause.end.max(term.end)])
    }

    /// The event that a term is the predicate of.
    pub(crate) fn event_of(&self, term: usize) -> Option<&Event> {
        self.events.iter().find(|event| event.predicate.overlaps(self.terms[term].extent))
    }
}

impl fmt::Debug for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.reading().fmt(f)
    }
}
