//! Sparse features: the common words that the hypothesis adds to the text or drops from it.

use crate::align::{Alignment, MATCH};
use crate::analysis::{Analysis, Token};
use crate::tagger::VOCABULARY;

pub(crate) const EDIT_SLOTS: usize = 1 << 13;

/// Rarer words say more about the topic than about the relation, and are known only by their part of speech.
const COMMON: usize = 3000;
/// In a text of fewer words, even a word dropped from another clause may bear on the hypothesis.
const SHORT_TEXT: usize = 20;

/// CRC-32 is the same on every machine and in every release, as a saved model needs.
fn slot(parts: &[&str]) -> u16 {
    let mut hasher = crc32fast::Hasher::new();
    parts.iter().for_each(|part| hasher.update(part.as_bytes()));
    (hasher.finalize() as usize % EDIT_SLOTS) as u16
}

fn is_common(word: &str) -> bool {
    (1..COMMON).contains(&VOCABULARY.id(word))
}

/// The words of `side` that `other` lacks, given how strongly each term of `side` is linked.
fn unshared<'a>(
    side: &'a Analysis,
    other: &'a Analysis,
    strengths: &'a [f32],
) -> impl Iterator<Item = (&'a Token, &'a str)> {
    let words = side
        .tokens()
        .iter()
        .map(|token| (token, &side.folded()[token.word.extent]));
    words.filter(move |&(token, word)| {
        let mut terms = side.terms_in(token.word.extent);
        !terms.any(|term| strengths[term] >= MATCH || side.value(term).is_some())
            && !other.folded().contains(word)
            && word.starts_with(char::is_alphanumeric)
    })
}

fn edit(sign: &str, token: &Token, word: &str) -> impl Iterator<Item = u16> + use<> {
    let by_word = is_common(word).then(|| slot(&[sign, word]));
    by_word
        .into_iter()
        .chain([slot(&[sign, token.word.tag, token.dependency.relation])])
}

pub(super) fn slots(alignment: &Alignment) -> Vec<u16> {
    let (text, hypothesis) = (alignment.text, alignment.hypothesis);
    let mut slots = Vec::new();
    for (token, word) in unshared(hypothesis, text, &alignment.coverage) {
        slots.extend(edit("+", token, word));
    }
    for (token, word) in unshared(text, hypothesis, &alignment.used) {
        let mut homes = alignment
            .homes
            .iter()
            .filter_map(|&home| text.clauses.get(home));
        if homes.any(|home| home.extent.contains(token.word.extent)) {
            slots.extend(edit("-", token, word));
        } else if is_common(word)
            && !token.word.tag.starts_with('n')
            && text.tokens().len() < SHORT_TEXT
        {
            slots.push(slot(&["elsewhere", word]));
        }
    }
    slots.sort_unstable();
    slots.dedup();
    slots
}
