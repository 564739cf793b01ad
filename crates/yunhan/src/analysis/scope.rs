//! Reads a sentence into terms and clauses, each term under its negations and stance.

use super::Token;
use super::function_words::{Function, Stance};
use super::term::{Class, PLACE, Term};
use crate::lexicon::words;
use crate::span::Extent;
use crate::tagger::VOCABULARY;
use crate::text::HAN_BYTES;
use crate::value::{Mention, Value};

const CLAUSE_ENDS: [&str; 6] = [",", ";", ":", "。", "!", "?"];
/// A negator opens a relative clause if one of this many words after it heads one.
const RELATIVE_REACH: usize = 3;
/// The most characters after the 不 of a negated word; longer words are idioms.
const LONGEST_STEM: usize = 3;

/// A stance and the word that sets it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Cued {
    stance: Stance,
    cue: Extent,
}

/// What is in force at one point of a sentence.
#[derive(Default)]
struct Scope {
    negations: Vec<Extent>,
    /// The negation opened a relative clause, which 的 will close.
    is_relative: bool,
    clause: Cued,
    sentence: Cued,
}

struct Reader<'a> {
    folded: &'a str,
    tokens: &'a [Token],
    /// The next token to read.
    next: usize,
    terms: &'a mut Vec<Term>,
    clauses: &'a mut Vec<Extent>,
    scope: Scope,
    /// How many brackets are open. Punctuation in them ends no clause.
    brackets: usize,
    /// The open clause's first byte.
    start: usize,
    /// The open clause's first term.
    first_term: usize,
}

/// Adds one sentence's terms to `terms` and its clauses to `clauses`. `mentions` are those of the whole text.
pub(super) fn add_terms(
    folded: &str,
    tokens: &[Token],
    mentions: &[Mention],
    terms: &mut Vec<Term>,
    clauses: &mut Vec<Extent>,
) {
    let (start, end) = (
        tokens[0].word.extent.start,
        tokens[tokens.len() - 1].word.extent.end,
    );
    let first_term = terms.len();
    let mut reader = Reader {
        folded,
        tokens,
        next: 0,
        terms,
        clauses,
        scope: Scope::default(),
        brackets: 0,
        start,
        first_term,
    };
    let mut index = mentions.partition_point(|mention| mention.extent.end <= start);
    while let Some(token) = tokens.get(reader.next) {
        match mentions
            .get(index)
            .filter(|mention| mention.extent.start < token.word.extent.end)
        {
            Some(mention) => {
                reader.read_value(token, mention, index);
                index += 1;
            }
            None => reader.read_word(token),
        }
    }
    if reader.start < end {
        reader.close_clause(end);
    }
}

impl Reader<'_> {
    /// Where the last term ends, which may be inside a token.
    fn done(&self) -> usize {
        self.terms.last().map_or(0, |last| last.extent.end)
    }

    /// Reads the mention at `index`, which begins in `token`.
    fn read_value(&mut self, token: &Token, mention: &Mention, index: usize) {
        let start = token.word.extent.start;
        if mention.extent.start >= start + HAN_BYTES && self.done() <= start {
            self.add_word(Extent::new(start, mention.extent.start), token.word.tag);
        }
        let weight = if matches!(mention.value, Value::Place(_)) {
            PLACE
        } else {
            1.0
        };
        self.terms.push(Term {
            weight,
            ..self.term(mention.extent, Class::Value(index))
        });
        let inside = self.tokens[self.next..]
            .iter()
            .take_while(|token| token.word.extent.end <= mention.extent.end);
        self.next += inside.count();
    }

    fn read_word(&mut self, token: &Token) {
        let (extent, tag) = (token.word.extent, token.word.tag);
        let word = &self.folded[extent];
        let rest = Extent::new(extent.start.max(self.done()), extent.end);
        let (length, function) = function_at(self.folded, &self.tokens[self.next..]);
        self.next += length;
        let phrase = extent.join(self.tokens[self.next - 1].word.extent);
        match word {
            "(" => self.brackets += 1,
            ")" => self.brackets = self.brackets.saturating_sub(1),
            _ => {}
        }
        if self.next == self.tokens.len() || (self.brackets == 0 && CLAUSE_ENDS.contains(&word)) {
            match negated_stem(self.folded, token, function).filter(|_| rest == extent) {
                Some(stem) => self.add_negated_word(token, stem),
                None => self.add_word(rest, tag),
            }
            self.close_clause(phrase.end);
            self.open_clause(word);
        } else if rest != extent {
            self.add_word(rest, tag);
        } else if self.sets_stance(function.stance) {
            self.take_stance(function, phrase);
        } else if function.negates && !(word == "非" && self.follows_name()) {
            self.negate(phrase);
        } else if words!("ends a negation").contains(&word)
            || (word == "的" && self.scope.is_relative)
        {
            self.scope.negations.clear();
            self.add_word(extent, tag);
        } else if let Some(stem) = negated_stem(self.folded, token, function) {
            self.add_negated_word(token, stem);
        } else {
            self.add_word(phrase, tag);
        }
    }

    /// The word to be read next, or none.
    fn upcoming(&self) -> &str {
        self.tokens
            .get(self.next)
            .map_or("", |next| &self.folded[next.word.extent])
    }

    /// Whether a person's name stands before the word just read, which may then be its last character.
    fn follows_name(&self) -> bool {
        self.next > 1 && self.tokens[self.next - 2].word.tag == "nr"
    }

    /// Tells 计划投资 from 该计划, and the future 将 from the 将 that means 把.
    fn sets_stance(&self, stance: Stance) -> bool {
        let Token { word, dependency } = self.tokens[self.next - 1];
        let before = &self.folded[..word.extent.start];
        match stance {
            Stance::Asserted => false,
            Stance::Alternative => true,
            Stance::Future if dependency.relation == "case" => false,
            _ => {
                let is_argument =
                    ["nsubj", "obj", "nmod", "compound", "obl"].contains(&dependency.relation);
                let is_noun = (is_argument && word.tag.contains('n'))
                    || before.ends_with('的')
                    || self.upcoming() == "的";
                let is_idiom =
                    &self.folded[word.extent] == "以为" && before.ends_with(['不', '深', '习']);
                !is_noun && !is_idiom
            }
        }
    }

    fn take_stance(&mut self, function: Function, cue: Extent) {
        let stance = function.stance;
        if stance == Stance::Alternative {
            // The first of the alternatives has been read already.
            if let Some(last) = self.terms[self.first_term..].last_mut() {
                (last.stance, last.cue) = (stance, cue);
            }
        } else if function.reaches_sentence_end {
            self.scope.sentence = Cued { stance, cue };
        }
        // The condition of a 要不是 is true; only what follows from it is not.
        let stance = if stance == Stance::Counterfactual {
            Stance::Asserted
        } else {
            stance
        };
        self.scope.clause = self.scope.clause.max(Cued { stance, cue });
    }

    fn negate(&mut self, negator: Extent) {
        let mut following = self.tokens[self.next..].iter().take(RELATIVE_REACH);
        self.scope.is_relative = following.any(|token| token.dependency.relation == "acl")
            || self.terms.len() == self.first_term;
        self.scope.negations.push(negator);
    }

    fn add_negated_word(&mut self, token: &Token, stem: Extent) {
        self.scope
            .negations
            .push(Extent::new(token.word.extent.start, stem.start));
        self.add_word(stem, "v");
        // The 不 of 不合格产品 is over its own word alone.
        let is_modifier = ["amod", "acl", "compound", "nmod"].contains(&token.dependency.relation);
        if is_modifier || !token.word.tag.starts_with(['v', 'd']) {
            self.scope.negations.pop();
        }
    }

    /// A question takes in its whole clause.
    fn close_clause(&mut self, end: usize) {
        let clause = Extent::new(self.start, end);
        let text = self.folded[clause].trim_end_matches(['。', '.', '!', ',']);
        if text.ends_with(['?', '吗']) {
            let last = clause.start + text.len();
            let cue = Extent::new(self.folded.floor_char_boundary(last - 1), last);
            for term in self.terms[self.first_term..]
                .iter_mut()
                .filter(|term| term.stance < Stance::Possible)
            {
                (term.stance, term.cue) = (Stance::Possible, cue);
            }
        }
        self.clauses.push(clause);
        (self.start, self.first_term) = (end, self.terms.len());
    }

    /// Only the sentence's stance outlasts a clause, and not past a semicolon or a contrast.
    fn open_clause(&mut self, after: &str) {
        let restarts = after == ";" || words!("contrast").contains(&self.upcoming());
        let sentence = if restarts {
            Cued::default()
        } else {
            self.scope.sentence
        };
        self.scope = Scope {
            sentence,
            ..Scope::default()
        };
    }

    fn add_word(&mut self, extent: Extent, tag: &str) {
        // The 来 of 他来了 is all that is said, and not the light verb that it is beside another.
        let is_predicate = words!("verb by itself").contains(&&self.folded[extent])
            && !self.folded[extent.end..]
                .trim_start_matches(['了', '过'])
                .starts_with(char::is_alphanumeric)
            && self.terms[self.first_term..]
                .iter()
                .all(|term| !matches!(term.class, Class::Verb | Class::Value(_)));
        let class = if is_predicate {
            Some(Class::Verb)
        } else {
            Class::of(&self.folded[extent], tag)
        };
        if let Some(class) = class {
            self.terms.push(self.term(extent, class));
        }
    }

    fn term(&self, extent: Extent, class: Class) -> Term {
        let Scope {
            negations,
            clause,
            sentence,
            ..
        } = &self.scope;
        let is_true_condition = sentence.stance == Stance::Counterfactual
            && !self.folded[sentence.cue.end..extent.start].contains(',');
        let Cued { stance, cue } = if is_true_condition {
            *clause
        } else {
            *clause.max(sentence)
        };
        Term {
            negation: negations
                .last()
                .copied()
                .filter(|_| negations.len() % 2 == 1),
            under_negation: !negations.is_empty(),
            stance,
            cue,
            ..Term::new(self.folded, extent, class, self.clauses.len())
        }
    }
}

/// The longest function word at the start of `tokens`, which jieba may have cut up, and how many tokens it takes.
fn function_at(folded: &str, tokens: &[Token]) -> (usize, Function) {
    let joined = |length: usize| {
        Some((
            length,
            Function::of(
                &folded[tokens[0]
                    .word
                    .extent
                    .join(tokens.get(length - 1)?.word.extent)],
            )?,
        ))
    };
    let operator = |(_, function): &(usize, Function)| {
        function.stance != Stance::Asserted || function.negates || function.affirms
    };
    joined(3)
        .filter(operator)
        .or_else(|| joined(2).filter(operator))
        .or_else(|| joined(1))
        .unwrap_or((1, Function::default()))
}

/// What follows the 不 of a word such as 不合格.
fn negated_stem(folded: &str, token: &Token, function: Function) -> Option<Extent> {
    let (extent, tag) = (token.word.extent, token.word.tag);
    let stem = words!("negative prefix")
        .iter()
        .find_map(|prefix| folded[extent].strip_prefix(prefix))?;
    let is_short = (HAN_BYTES..=LONGEST_STEM * HAN_BYTES).contains(&stem.len());
    let named = ["nr", "ns", "nt", "nz", "nrt", "i", "j"].contains(&tag);
    (is_short && !function.affirms && !named && VOCABULARY.id(stem) != 0)
        .then(|| Extent::new(extent.end - stem.len(), extent.end))
}

#[cfg(test)]
mod tests {
    use crate::analysis::{Analysis, Stance};

    #[test]
    fn a_negation_reaches_to_the_end_of_its_clause_or_a_contrast() {
        for (text, word, is_negated) in [
            ("他没有签字。", "签字", true),
            ("他没有签字，她盖章了。", "盖章", false),
            ("他不是经理而是司机。", "司机", false),
            ("他不是没有签字。", "签字", false),
            ("他不仅签字了。", "签字", false),
            ("这批货不合格。", "合格", true),
        ] {
            let analysis = Analysis::given(text);
            assert_eq!(
                analysis.terms[analysis.term(word)].negation.is_some(),
                is_negated,
                "{text}"
            );
        }
    }

    #[test]
    fn a_stance_reaches_over_its_clause_or_its_sentence() {
        for (text, word, stance) in [
            ("学校打算扩建操场。", "扩建", Stance::Planned),
            ("学校打算扩建操场，家长很满意。", "满意", Stance::Asserted),
            ("如果下雨，比赛取消。", "取消", Stance::Conditional),
            ("要不是下雨，比赛就结束了。", "下雨", Stance::Asserted),
            ("要不是下雨，比赛就结束了。", "结束", Stance::Counterfactual),
            ("比赛取消了吗？", "取消", Stance::Possible),
        ] {
            let analysis = Analysis::given(text);
            assert_eq!(analysis.terms[analysis.term(word)].stance, stance, "{text}");
        }
    }
}
