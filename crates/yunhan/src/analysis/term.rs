//! Terms: the content words and values that alignment matches, each under its negations and stance.

use super::Token;
use super::function_words::{Function, Stance};
use crate::lexicon::Entry;
use crate::network::{VOCABULARY, WordId};
use crate::text::Extent;
use crate::value::{Mention, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Name,
    Noun,
    Verb,
    Adjective,
    Adverb,
    Pronoun,
    Quantifier,
    /// A copula, a measure word or the like, which a paraphrase may add or drop.
    Light,
    /// The mention at this index.
    Value(usize),
}

#[derive(Clone)]
pub(crate) struct Term {
    /// Without the 不 of 不合格.
    pub extent: Extent,
    pub class: Class,
    /// From 0 to 1; rarer words weigh more.
    pub weight: f32,
    /// Its id and its vector's norm.
    pub word: (WordId, f32),
    pub entry: Option<&'static Entry>,
    /// One bit for each character, modulo 64, so that most pairs are told apart at once.
    pub characters: u64,
    pub clause: usize,
    /// The last negation over it, if there is an odd number of them.
    pub negation: Option<Extent>,
    /// Whether any negation is over it, even two that cancel.
    pub under_negation: bool,
    pub stance: Stance,
    /// The word that sets the stance.
    pub cue: Extent,
}

impl Term {
    pub fn is_nominal(&self) -> bool {
        matches!(self.class, Class::Name | Class::Noun)
    }

    pub fn is_content(&self) -> bool {
        !matches!(self.class, Class::Light | Class::Pronoun | Class::Adverb)
    }
}

/// What is in force at one point of a sentence.
#[derive(Default)]
struct Scope {
    negations: Vec<Extent>,
    /// The negation opened a relative clause, which 的 will close.
    relative: bool,
    clause: (Stance, Extent),
    sentence: (Stance, Extent),
}

/// Adds one sentence's terms to `terms` and its clauses to `clauses`. `mentions` are those of the whole text.
pub(super) fn add_terms(
    folded: &str,
    tokens: &[Token],
    mentions: &[Mention],
    terms: &mut Vec<Term>,
    clauses: &mut Vec<Extent>,
) {
    let (mut scope, mut depth, mut index) = (Scope::default(), 0_usize, 0);
    let (mut start, mut first_term) = (tokens[0].word.extent.start, terms.len());
    let mut next_mention = mentions.partition_point(|mention| mention.extent.end <= start);
    while let Some(token) = tokens.get(index) {
        let (extent, clause) = (token.word.extent, clauses.len());
        let word = &folded[extent];
        if let Some(mention) = mentions.get(next_mention).filter(|mention| mention.extent.start < extent.end) {
            if mention.extent.start >= extent.start + 3
                && terms.last().is_none_or(|last| last.extent.end <= extent.start)
            {
                add_word(
                    folded,
                    Extent::new(extent.start, mention.extent.start),
                    token.word.tag,
                    clause,
                    &scope,
                    terms,
                );
            }
            let weight = if matches!(mention.value, Value::Place(_)) { 0.9 } else { 1.0 };
            terms.push(Term { weight, ..term(folded, mention.extent, Class::Value(next_mention), clause, &scope) });
            next_mention += 1;
            index += tokens[index..].iter().take_while(|token| token.word.extent.end <= mention.extent.end).count();
            continue;
        }
        let rest = Extent::new(extent.start.max(terms.last().map_or(0, |last| last.extent.end)), extent.end);
        let (length, function) = function_at(folded, &tokens[index..]);
        let phrase = extent.join(tokens[index + length - 1].word.extent);
        index += length;
        depth = if word == "(" { depth + 1 } else { depth.saturating_sub(usize::from(word == ")")) };
        if index == tokens.len() || (depth == 0 && [",", ";", ":", "。", "!", "?"].contains(&word)) {
            add_word(folded, rest, token.word.tag, clause, &scope, terms);
            close_clause(folded, Extent::new(start, phrase.end), &mut terms[first_term..], clauses);
            (start, first_term) = (phrase.end, terms.len());
            let restarts = word == ";"
                || tokens.get(index).is_some_and(|next| {
                    ["但", "但是", "结果", "可是", "不过", "然而", "其实"].contains(&&folded[next.word.extent])
                });
            scope = Scope { sentence: if restarts { Default::default() } else { scope.sentence }, ..Scope::default() };
        } else if rest != extent {
            add_word(folded, rest, token.word.tag, clause, &scope, terms);
        } else if function.stance != Stance::Asserted && sets_stance(folded, tokens, index - 1, function.stance) {
            match function.stance {
                Stance::Alternative => terms[first_term..]
                    .iter_mut()
                    .rev()
                    .take(1)
                    .for_each(|term| (term.stance, term.cue) = (Stance::Alternative, phrase)),
                _ if function.reaches_sentence_end => scope.sentence = (function.stance, phrase),
                _ => {}
            }
            scope.clause = scope.clause.max((
                if function.stance == Stance::Counterfactual { Stance::Asserted } else { function.stance },
                phrase,
            ));
        } else if function.negates && !(word == "非" && index > 1 && tokens[index - 2].word.tag == "nr") {
            let head = tokens[index..].iter().take(3).any(|token| token.dependency.relation == "acl");
            scope.relative = head || terms.len() == first_term;
            scope.negations.push(phrase);
        } else if ["而", "而是", "但", "却", "只", "就", "才", "也", "并", "且"].contains(&word)
            || (word == "的" && scope.relative)
        {
            scope.negations.clear();
            add_word(folded, extent, token.word.tag, clause, &scope, terms);
        } else if let Some(stem) = negated_stem(folded, token, function) {
            scope.negations.push(Extent::new(extent.start, stem.start));
            add_word(folded, stem, "v", clause, &scope, terms);
            // The 不 of 不合格产品 is over its own word alone.
            if !token.word.tag.starts_with(['v', 'd'])
                || ["amod", "acl", "compound", "nmod"].contains(&token.dependency.relation)
            {
                scope.negations.pop();
            }
        } else {
            add_word(folded, phrase, token.word.tag, clause, &scope, terms);
        }
    }
    if let Some(last) = tokens.last().filter(|last| start < last.word.extent.end) {
        close_clause(folded, Extent::new(start, last.word.extent.end), &mut terms[first_term..], clauses);
    }
}

/// The longest function word at the start of `tokens`, which jieba may have cut up, and how many tokens it takes.
fn function_at(folded: &str, tokens: &[Token]) -> (usize, Function) {
    let joined = |length: usize| {
        Some((length, Function::of(&folded[tokens[0].word.extent.join(tokens.get(length - 1)?.word.extent)])?))
    };
    let operator =
        |(_, function): &(usize, Function)| function.stance != Stance::Asserted || function.negates || function.affirms;
    joined(3)
        .filter(operator)
        .or_else(|| joined(2).filter(operator))
        .or_else(|| joined(1))
        .unwrap_or((1, Function::default()))
}

/// Tells 计划投资 from 该计划, and the future 将 from the 将 that means 把.
fn sets_stance(folded: &str, tokens: &[Token], index: usize, stance: Stance) -> bool {
    let token = &tokens[index];
    let next = tokens.get(index + 1).map_or("", |next| &folded[next.word.extent]);
    let nominal = ["nsubj", "obj", "nmod", "compound", "obl"].contains(&token.dependency.relation)
        && token.word.tag.contains('n');
    let before = &folded[..token.word.extent.start];
    let idiom = &folded[token.word.extent] == "以为" && before.ends_with(['不', '深', '习']);
    stance == Stance::Alternative
        || !(nominal
            || idiom
            || before.ends_with('的')
            || next == "的"
            || (stance == Stance::Future && token.dependency.relation == "case"))
}

/// What follows the 不 of a word such as 不合格.
fn negated_stem(folded: &str, token: &Token, function: Function) -> Option<Extent> {
    let (extent, tag) = (token.word.extent, token.word.tag);
    let stem =
        folded[extent].strip_prefix(['不', '没', '未', '无', '非']).filter(|stem| (3..=9).contains(&stem.len()))?;
    let named = ["nr", "ns", "nt", "nz", "nrt", "i", "j"].contains(&tag);
    (!function.affirms && !named && VOCABULARY.id(stem) != 0).then(|| Extent::new(extent.end - stem.len(), extent.end))
}

/// A question, a wish and a choice made after the fact take in their whole clause.
fn close_clause(folded: &str, clause: Extent, terms: &mut [Term], clauses: &mut Vec<Extent>) {
    let text = folded[clause].trim_end_matches(['。', '.', '!', ',']);
    let stance = match text {
        _ if text.ends_with(['?', '吗']) => Stance::Possible,
        _ if text.ends_with("其中一个") => Stance::Alternative,
        _ => Stance::Asserted,
    };
    for term in terms.iter_mut().filter(|term| term.stance < stance) {
        (term.stance, term.cue) =
            (stance, Extent::new(folded.floor_char_boundary(clause.start + text.len() - 1), clause.start + text.len()));
    }
    clauses.push(clause);
}

fn add_word(folded: &str, extent: Extent, tag: &str, clause: usize, scope: &Scope, terms: &mut Vec<Term>) {
    let word = &folded[extent];
    let function = Function::of(word).unwrap_or_default();
    let class = match tag {
        _ if !word.contains(char::is_alphanumeric) => return,
        _ if function.quantifies => Class::Quantifier,
        _ if function.is_light => Class::Light,
        "p" | "c" | "y" | "e" | "o" | "k" => return,
        _ if tag.starts_with('u') => return,
        "nr" | "ns" | "nt" | "nz" | "nrt" | "eng" | "x" => Class::Name,
        "v" => Class::Verb,
        "a" | "ad" | "an" | "b" | "z" => Class::Adjective,
        "d" | "zg" => Class::Adverb,
        "r" => Class::Pronoun,
        "q" | "m" if word.len() <= 3 => Class::Light,
        _ => Class::Noun,
    };
    terms.push(term(folded, extent, class, clause, scope));
}

fn term(folded: &str, extent: Extent, class: Class, clause: usize, scope: &Scope) -> Term {
    let word = &folded[extent];
    let id = VOCABULARY.id(word);
    let rarity = if id == 0 { 1.0 } else { (0.2 + 0.085 * (id as f32).ln()).min(1.0) };
    // The condition of a 要不是 is true; only what follows from it is not.
    let in_cause =
        scope.sentence.0 == Stance::Counterfactual && !folded[scope.sentence.1.end..extent.start].contains(',');
    let (stance, cue) = if in_cause { scope.clause } else { scope.clause.max(scope.sentence) };
    Term {
        extent,
        class,
        weight: match class {
            Class::Light => 0.12,
            Class::Pronoun => 0.25,
            Class::Adverb => 0.6 * rarity,
            _ => rarity,
        },
        word: (id, VOCABULARY.norm(id)),
        entry: Entry::of(word),
        characters: word.chars().fold(0, |bits, c| bits | 1 << (c as u32 % 64)),
        clause,
        negation: scope.negations.last().copied().filter(|_| scope.negations.len() % 2 == 1),
        under_negation: !scope.negations.is_empty(),
        stance,
        cue,
    }
}
