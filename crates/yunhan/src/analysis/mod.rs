//! One text, taken once through every stage that needs no second text.

mod clause;
mod function_words;
mod report;
mod scope;
mod term;

use std::{fmt, ops::Range};

pub(crate) use clause::Clause;
pub(crate) use function_words::Stance;
pub use report::{ArgumentReport, EventReport, Reading, ValueReport};
pub(crate) use term::{Class, Term};

use crate::error::{Error, Result};
use crate::graph::EventGraph;
use crate::graph::svg::{self, Branch, Node, Tint, Tree};
use crate::lexicon::{HasAny, words};
use crate::limit;
use crate::span::Extent;
use crate::tagger::{self, Argument, Dependency, Event};
use crate::text::{self, Text, Word};
use crate::value::{self, Amount, Date, Mention, Value};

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
        let given = notation
            .map(|notation| tagger::read_brackets(&text, notation))
            .transpose()?;
        let sentences = text::pieces(text.folded(), LONGEST_SENTENCE);
        let words = sentences
            .iter()
            .map(|&sentence| text::segment(text.folded(), sentence))
            .collect();
        Ok(Self::build(text, &sentences, words, given, today))
    }

    /// Analyses one sentence that is already divided into `words`, as a treebank's are.
    #[cfg(feature = "training")]
    pub(crate) fn of_words(words: &[&str]) -> Self {
        let text = Text::new(&words.join(" "));
        let (sentence, words) = (
            Extent::new(0, text.folded().len()),
            text::tag_as_given(text.folded()),
        );
        Self::build(text, &[sentence], vec![words], None, None)
    }

    /// The analysis of no text at all, which needs no dictionary.
    pub(crate) fn empty() -> Self {
        Self::build(Text::default(), &[], Vec::new(), None, None)
    }

    fn build(
        text: Text,
        sentences: &[Extent],
        words: Vec<Vec<Word>>,
        given: Option<Vec<Event>>,
        today: Option<Date>,
    ) -> Self {
        let folded = text.folded();
        let mut mentions = value::find_mentions(folded, &words.concat(), today);
        // The .5 of 约...5 begins in one sentence and ends in the next, and would be a term of both.
        mentions.retain(|mention| {
            let next = sentences.partition_point(|sentence| sentence.start <= mention.extent.start);
            sentences
                .get(next)
                .is_none_or(|next| mention.extent.end <= next.start)
        });
        let (mut tokens, mut events, mut terms, mut clauses) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let mut topic = None;
        for (&sentence, words) in sentences
            .iter()
            .zip(&words)
            .filter(|(_, words)| !words.is_empty())
        {
            let (tree, states) = tagger::parse(folded, words);
            let first = tokens.len();
            let placed = |(&word, arc): (&Word, Dependency)| Token {
                word,
                dependency: Dependency {
                    head: first + arc.head,
                    ..arc
                },
            };
            tokens.extend(words.iter().zip(tree).map(placed));
            scope::add_terms(
                folded,
                &tokens[first..],
                &mentions,
                &mut terms,
                &mut clauses,
            );
            if given.is_none() {
                let values = &mentions
                    [mentions.partition_point(|mention| mention.extent.end <= sentence.start)..];
                let values = &values
                    [..values.partition_point(|mention| mention.extent.start < sentence.end)];
                let mut found = tagger::label(folded, words, &states, values);
                topic = tagger::resolve(folded, sentence, &mut found, topic);
                events.extend(found);
            }
        }
        let mut events = given.unwrap_or(events);
        events.sort_by_key(|event| event.predicate);
        let clauses = clause::clauses(&clauses, sentences, &terms, &events, &mentions);
        Self {
            text,
            tokens,
            mentions,
            events,
            terms,
            clauses,
        }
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

    /// The event graph as SVG: predicates in boxes, arguments in rounded boxes, roles on the edges.
    pub fn to_svg(&self) -> String {
        let trees = self
            .events
            .iter()
            .map(|event| self.tree(event, |_| Tint::Plain, |_| false));
        svg::draw(&trees.collect::<Vec<_>>())
    }

    /// `event` as it is drawn, given the `tint` of some words and whether the edge to an argument `is_shared`.
    pub(crate) fn tree(
        &self,
        event: &Event,
        tint: impl Fn(Extent) -> Tint,
        is_shared: impl Fn(&Argument) -> bool,
    ) -> Tree {
        let node = |extent| Node {
            words: self.text.span(extent).text,
            tint: tint(extent),
        };
        let mut arguments = event.arguments.clone();
        arguments.sort_by_key(|argument| argument.extent);
        let branch = |argument: &Argument| Branch {
            role: argument.role,
            argument: node(argument.extent),
            is_shared: is_shared(argument),
        };
        Tree {
            predicate: node(event.predicate),
            branches: arguments.iter().map(branch).collect(),
        }
    }

    pub(crate) fn folded(&self) -> &str {
        self.text.folded()
    }

    /// How a term is spelled.
    pub(crate) fn word(&self, term: usize) -> &str {
        &self.folded()[self.terms[term].extent]
    }

    pub(crate) fn value(&self, term: usize) -> Option<&Value> {
        if let Class::Value(index) = self.terms[term].class {
            Some(&self.mentions[index].value)
        } else {
            None
        }
    }

    pub(crate) fn amount(&self, term: usize) -> Option<&Amount> {
        self.value(term)?.amount()
    }

    /// Each term that is a value.
    pub(crate) fn values(&self) -> impl Iterator<Item = (usize, &Value)> + Clone {
        (0..self.terms.len()).filter_map(|term| Some((term, self.value(term)?)))
    }

    pub(crate) fn terms_in(&self, extent: Extent) -> Range<usize> {
        clause::terms_in(&self.terms, extent)
    }

    /// The words that lie wholly in `extent`.
    pub(crate) fn tokens_in(&self, extent: Extent) -> impl Iterator<Item = &Token> {
        let first = self
            .tokens
            .partition_point(|token| token.word.extent.start < extent.start);
        self.tokens[first..]
            .iter()
            .take_while(move |token| token.word.extent.end <= extent.end)
    }

    pub(crate) fn clause_of(&self, term: usize) -> &Clause {
        &self.clauses[self.terms[term].clause]
    }

    /// The words of a term's clause, particles and punctuation included.
    pub(crate) fn words_of_clause(&self, term: usize) -> impl Iterator<Item = &str> {
        self.tokens_in(self.clause_of(term).extent)
            .map(|token| &self.folded()[token.word.extent])
    }

    /// The text of a term's clause before it.
    pub(crate) fn before(&self, term: usize) -> &str {
        let start = self.terms[term].extent.start;
        &self.folded()[self.clause_of(term).extent.start.min(start)..start]
    }

    /// The text of a term's clause after it.
    pub(crate) fn after(&self, term: usize) -> &str {
        let end = self.terms[term].extent.end;
        &self.folded()[end..self.clause_of(term).extent.end.max(end)]
    }

    /// Whether a movement or a change starts from the term.
    pub(crate) fn is_origin(&self, term: usize) -> bool {
        self.before(term).ends_with_any(words!("from an origin"))
    }

    /// Whether the term is the predicate of an event.
    pub(crate) fn is_predicate(&self, term: usize) -> bool {
        self.events
            .iter()
            .any(|event| event.predicate.overlaps(self.terms[term].extent))
    }
}

impl fmt::Debug for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.reading().fmt(f)
    }
}

#[cfg(test)]
impl Analysis {
    /// Analyses a test's text. Any events follow it in bracket notation, each after a `|`.
    pub(crate) fn given(case: &str) -> Self {
        match case.split_once('|') {
            Some((text, events)) => Self::with_events(text, &events.replace('|', "\n")),
            None => Self::new(case),
        }
        .unwrap()
    }

    /// The first term that is spelled `word`.
    pub(crate) fn term(&self, word: &str) -> usize {
        (0..self.terms.len())
            .find(|&term| self.word(term) == word)
            .expect(word)
    }
}
