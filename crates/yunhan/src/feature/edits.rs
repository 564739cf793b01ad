//! Sparse features: the common words that the hypothesis adds to the text or drops from it.

use crate::align::{Alignment, MATCH};
use crate::analysis::{Analysis, Token};
use crate::network::VOCABULARY;

pub(crate) const EDIT_SLOTS: usize = 1 << 13;

/// Rarer words say more about the topic than about the relation, and are known only by their part of speech.
const COMMON: usize = 3000;

/// CRC-32 is the same on every machine and in every release, as a saved model needs.
fn slot(parts: &[&str]) -> u16 {
    let mut hasher = crc32fast::Hasher::new();
    parts.iter().for_each(|part| hasher.update(part.as_bytes()));
    (hasher.finalize() as usize % EDIT_SLOTS) as u16
}

pub(super) fn features(alignment: &Alignment) -> Vec<u16> {
    let (text, hypothesis) = (alignment.text, alignment.hypothesis);
    let mut slots = Vec::new();
    let in_home = |token: &Token| {
        alignment
            .homes
            .iter()
            .any(|&home| text.clauses.get(home).is_some_and(|clause| clause.extent.contains(token.word.extent)))
    };
    let mut note =
        |sign: &str, side: &Analysis, other: &Analysis, strengths: &[f32], wanted: &dyn Fn(&Token) -> bool| {
            for token in side.tokens() {
                let (word, mut terms) = (&side.folded()[token.word.extent], side.terms_in(token.word.extent));
                if terms.any(|term| strengths[term] >= MATCH || side.value(term).is_some())
                    || other.folded().contains(word)
                    || !word.starts_with(char::is_alphanumeric)
                {
                    continue;
                }
                let is_common = (1..COMMON).contains(&VOCABULARY.id(word));
                if wanted(token) {
                    slots.push(slot(&[sign, token.word.tag, token.dependency.relation]));
                    slots.extend(is_common.then(|| slot(&[sign, word])));
                } else if is_common && !token.word.tag.starts_with('n') && side.tokens().len() < 20 {
                    slots.push(slot(&["elsewhere", word]));
                }
            }
        };
    note("+", hypothesis, text, &alignment.coverage, &|_| true);
    note("-", text, hypothesis, &alignment.used, &in_home);
    slots.sort_unstable();
    slots.dedup();
    slots
}
