//! Turns a pair of texts into tokens.

use std::ops::Range;

use serde_json::json;
use tokenizers::pipeline::Override;
use tokenizers::{EncodeOptions, Tokenizer};

use crate::checkpoint::Checkpoint;
use crate::error::{At, Result};

/// A pair of texts, ready for [`Encoder::classify`](crate::Encoder::classify).
#[derive(Clone, Debug)]
pub struct Tokens {
    pub(crate) ids: Vec<u32>,
    pub(crate) segments: Vec<u8>,
}

/// A token, and where it stands in its text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    /// The token.
    pub id: u32,
    /// Empty for one that only marks the start of a word.
    pub bytes: Range<usize>,
}

impl Tokens {
    /// Without the `spare` tokens that stand next to a special one. The opening and closing tokens are the special ones.
    pub(crate) fn trimmed(self, spare: impl Fn(u32) -> bool) -> Self {
        let is_special = |at: Option<usize>| {
            at.and_then(|at| self.ids.get(at))
                .is_some_and(|id| [self.ids.first(), self.ids.last()].contains(&Some(id)))
        };
        let kept = (0..self.ids.len()).filter(|&at| {
            !(spare(self.ids[at]) && (is_special(at.checked_sub(1)) || is_special(Some(at + 1))))
        });
        let (ids, segments) = kept
            .map(|at| (self.ids[at], self.segments.get(at).copied().unwrap_or(0)))
            .unzip();
        Self { ids, segments }
    }
}

/// The checkpoint's tokenizer in the form that loads fastest.
pub(crate) fn definition(checkpoint: &Checkpoint) -> Result<String> {
    let json = match checkpoint.has("tokenizer.json") || !checkpoint.has("vocab.txt") {
        true => String::from_utf8(checkpoint.read("tokenizer.json")?).at("tokenizer.json")?,
        false => word_piece(&String::from_utf8(checkpoint.read("vocab.txt")?).at("vocab.txt")?),
    };
    tokenizers::canonicalize_str(&json).at("tokenizer.json")
}

/// BERT's tokenizer, for the many Chinese models that ship only a word list.
fn word_piece(words: &str) -> String {
    let vocabulary: serde_json::Map<_, _> = words
        .lines()
        .zip(0..)
        .map(|(word, id)| (word.to_owned(), json!(id)))
        .collect();
    let definition = json!({
        "version": "1.0",
        "added_tokens": [],
        "normalizer": {"type": "BertNormalizer", "clean_text": true, "handle_chinese_chars": true, "strip_accents": null, "lowercase": true},
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", vocabulary.get("[CLS]")], "sep": ["[SEP]", vocabulary.get("[SEP]")]},
        "model": {"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##", "max_input_chars_per_word": 100, "vocab": vocabulary},
    });
    definition.to_string()
}

/// A [SEP] in a user's text is text, and nothing is cut or padded whatever the file asks for.
fn options(add_special_tokens: bool) -> EncodeOptions {
    let mut options = EncodeOptions::default()
        .with_add_special_tokens(add_special_tokens)
        .with_encode_special_tokens(true);
    (options.padding, options.truncation) = (Override::Off, Override::Off);
    options
}

pub(crate) fn encode(tokenizer: &Tokenizer, first: &str, second: &str) -> Result<Tokens> {
    let encoding = tokenizer
        .encode((first, second), &options(true))
        .wait()
        .at("tokenizing")?
        .remove(0);
    Ok(Tokens {
        ids: encoding.ids().to_vec(),
        segments: encoding.type_ids().unwrap_or_default().to_vec(),
    })
}

/// The library gives no offsets, so each token's spelling is sought in the text.
pub(crate) fn pieces(tokenizer: &Tokenizer, text: &str) -> Result<Vec<Piece>> {
    /// In characters: how many an unknown or respelled token may stand for.
    const REACH: usize = 6;
    let encoding = tokenizer
        .encode(text, &options(false))
        .wait()
        .at("tokenizing")?
        .remove(0);
    let (mut pieces, mut done) = (Vec::<Piece>::new(), 0);
    for &id in encoding.ids() {
        let token = tokenizer.id_to_token(id).unwrap_or_default();
        let spelling = token.trim_start_matches('▁');
        let from = text.len() - text[done..].trim_start().len();
        let mut starts = text[from..]
            .char_indices()
            .take(REACH)
            .map(|(at, _)| from + at);
        let start = starts.find(|&start| text[start..].starts_with(spelling));
        // What was passed over belongs to the token before, which was not found.
        if let Some((last, start)) = pieces
            .last_mut()
            .zip(start)
            .filter(|(last, _)| last.bytes.is_empty())
        {
            last.bytes.end = start;
        }
        let bytes = start.map_or(from..from, |start| start..start + spelling.len());
        done = bytes.end;
        pieces.push(Piece { id, bytes });
    }
    Ok(pieces)
}
