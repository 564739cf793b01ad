//! The small embedded network that the parser and the labeller share. `training/tagger` makes its weights.

mod layers;
mod vocabulary;
mod weights;

use std::sync::LazyLock;

pub(crate) use layers::{BiLstm, Linear, Rows, argmax, dot};
pub(crate) use vocabulary::{KnownWord, VOCABULARY};
pub(crate) use weights::{bi_lstm, linear, table};

use crate::text::Word;

/// Distances between words are told apart up to this many.
const REACH: isize = 16;

/// The row of a distance table for word `to` as seen from word `from`.
pub(crate) fn distance_row(from: usize, to: usize) -> usize {
    ((to as isize - from as isize).clamp(-REACH, REACH) + REACH) as usize
}

struct Reader {
    first: Rows,
    last: Rows,
    tags: Rows,
    lower: BiLstm,
    upper: BiLstm,
}

static READER: LazyLock<Reader> = LazyLock::new(|| Reader {
    first: table("first"),
    last: table("last"),
    tags: table("tags"),
    lower: bi_lstm("lower"),
    upper: bi_lstm("upper"),
});

/// One state for each word of a sentence.
pub(crate) fn read(folded: &str, words: &[Word]) -> Rows {
    let mut input = Vec::new();
    for word in words {
        let (id, first, last) = VOCABULARY.look_up(&folded[word.extent]);
        input.extend(VOCABULARY.vector(id));
        input.extend_from_slice(READER.first.row(first));
        input.extend_from_slice(READER.last.row(last));
        input.extend_from_slice(READER.tags.row(word.tag_id()));
    }
    let lower = READER
        .lower
        .apply(&Rows::new(input.len() / words.len(), input), words.len());
    let mut states = READER.upper.apply(&lower, words.len());
    states
        .values
        .iter_mut()
        .zip(&lower.values)
        .for_each(|(upper, lower)| *upper += lower);
    states
}
