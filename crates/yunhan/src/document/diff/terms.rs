//! A passage's words as they are compared: synonyms by the first of their group, and equal values alike.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::tokens::{Token, tokens};
use crate::lexicon::words;
use crate::value::{Amount, Value};

/// Each word of `resources/rewordings.txt`, and the first of its group.
pub(super) static REWORDINGS: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
    let groups = include_str!("../../../resources/rewordings.txt")
        .lines()
        .filter(|line| !line.starts_with('#'));
    let members = |group: &'static str| {
        group
            .split(' ')
            .map(move |word| (word, group.split(' ').next().unwrap_or(word)))
    };
    groups.flat_map(members).collect()
});

/// A listed word may have been segmented into this many.
const MOST_PARTS: usize = 4;
/// Marks that only pace or set off a sentence.
const PAUSES: &str = ",;:。.!";
const ENCLOSURES: &str = "“”‘’\"'()《》〈〉<>[]【】〔〕 \n";
/// What stands for 、, 和 and their like.
pub(super) const AND: &str = "&";
pub(super) const PAUSE: &str = ",";

/// A word as it is compared.
#[derive(Clone)]
pub(super) struct Term {
    pub key: String,
    pub written: String,
    /// It is a verb, or a noun made of one, and so no party.
    pub is_action: bool,
}

/// The values met so far on either side, by their size, each with whether it is a time limit.
type Values = FxHashMap<String, Vec<(Value, bool)>>;

pub(super) fn of_both(texts: [&str; 2]) -> [Vec<Term>; 2] {
    let mut values = Values::default();
    texts.map(|text| terms(&tokens(&with_day_ranges(text)), &mut values))
}

/// 1日、2日、3日 as 1日至3日.
fn with_day_ranges(text: &str) -> String {
    let is_digit = |c: char| c.is_ascii_digit();
    let (mut joined, mut run) = (String::new(), 0);
    for item in text.split('、') {
        let last = joined
            .strip_suffix('日')
            .map(|rest| (rest.trim_end_matches(is_digit).len(), rest));
        let day = item
            .split_once('日')
            .and_then(|(day, _)| day.parse::<u32>().ok());
        match last.filter(|&(start, rest)| {
            day.is_some() && rest[start..].parse().ok().map(|last: u32| last + 1) == day
        }) {
            Some((start, _)) if run > 0 => joined.truncate(start),
            Some(_) => (joined, run) = (joined + "至", 1),
            None => {
                (joined, run) = (
                    if joined.is_empty() {
                        joined
                    } else {
                        joined + "、"
                    },
                    0,
                )
            }
        }
        joined += item;
    }
    joined
}

fn terms(tokens: &[Token], values: &mut Values) -> Vec<Term> {
    let (mut terms, mut at) = (Vec::new(), 0);
    while at < tokens.len() {
        let listed = (1..=MOST_PARTS.min(tokens.len() - at))
            .rev()
            .find_map(|count| {
                let parts = &tokens[at..at + count];
                let word: String = parts.iter().map(|token| token.folded.as_str()).collect();
                Some((count, *REWORDINGS.get(word.as_str())?))
                    .filter(|_| parts.iter().all(|part| part.value.is_none()))
            });
        let (count, key) = match (&tokens[at].value, listed) {
            // Codes that differ only in case are different codes.
            (Some(Value::Identifier(code)), _)
                if code.contains(|c: char| c.is_ascii_alphabetic()) =>
            {
                (1, format!("\0{}\0", tokens[at].written.trim().nfkc()))
            }
            (Some(value), _) => (1, value_key(value, &tokens[at].folded, values)),
            (None, Some((count, word))) => (count, word_key(word)),
            (None, None) => (1, plain_key(tokens, at)),
        };
        let written = tokens[at..at + count]
            .iter()
            .map(|token| token.written.as_str())
            .collect();
        let is_action = tokens[at].tag.starts_with('v')
            && !words!("has a scope").iter().any(|word| key.contains(word));
        terms.push(Term {
            key,
            written,
            is_action,
        });
        at += count;
    }
    terms
}

fn value_key(value: &Value, folded: &str, values: &mut Values) -> String {
    let size = value.amount().and_then(Amount::in_base_unit);
    let size = size.map_or_else(|| value.to_string(), |size| size.to_string());
    let (is_limit, alike) = (
        folded.ends_with('内'),
        values.entry(size.clone()).or_default(),
    );
    let known = alike
        .iter()
        .position(|other| other.0.is_same(value) && other.1 == is_limit);
    alike.extend(known.is_none().then(|| (value.clone(), is_limit)));
    format!("\0{size}/{}\0", known.unwrap_or(alike.len() - 1))
}

fn word_key(word: &str) -> String {
    if words!("joins like things").contains(&word) {
        AND
    } else {
        word
    }
    .to_owned()
}

fn plain_key(tokens: &[Token], at: usize) -> String {
    /// A Latin word of at most this many letters may be a symbol, whose case tells it from another.
    const LONGEST_SYMBOL: usize = 3;
    let Token {
        written, folded, ..
    } = &tokens[at];
    let before = at
        .checked_sub(1)
        .map_or("", |before| &tokens[before].folded);
    let after = tokens.get(at + 1).map_or("", |after| &after.folded);
    let is_latin = |c: char| c.is_ascii_alphanumeric();
    let is_mark = |marks: &str| folded.chars().all(|c| marks.contains(c));
    // Between figures, or after a negation, a mark changes what is said: 1,2 and 12, 不，同意 and 不同意.
    let is_telling = (before.ends_with(is_latin) && after.starts_with(is_latin) && folded != " ")
        || (words!("negative prefix").contains(&before) && !after.is_empty() && is_mark(PAUSES))
        || (folded.contains(['<', '>'])
            && (after.starts_with(is_latin) || before.ends_with(is_latin)));
    match () {
        _ if is_telling && is_mark("、,") => AND.to_owned(),
        _ if is_telling => folded.clone(),
        _ if is_mark(ENCLOSURES) => String::new(),
        _ if is_mark(PAUSES) => PAUSE.to_owned(),
        _ if is_mark("—-―─") => "-".to_owned(),
        _ if folded.len() <= LONGEST_SYMBOL && folded.is_ascii() => written.trim().nfkc().collect(),
        _ => word_key(folded),
    }
}

pub(super) fn is_idle(term: &Term) -> bool {
    term.key.is_empty() || words!("says nothing").contains(&term.key.as_str())
}

/// What `terms` say, run together so that it does not matter how they were segmented.
pub(super) fn said(terms: &[Term], pause: &str) -> String {
    let mut keys: Vec<&str> = terms
        .iter()
        .filter(|term| !is_idle(term))
        .map(|term| if term.key == PAUSE { pause } else { &term.key })
        .collect();
    keys.dedup_by(|a, b| *a == AND && *b == AND);
    keys.concat()
}
