//! The network's words and characters, and the word vectors, which also measure similarity.

use std::{borrow::Cow, sync::LazyLock};

use rustc_hash::FxHashMap;

use super::weights::bytes;

/// Vectors are stored as whole numbers of this step.
const STEP: f32 = 1.0 / 48.0;

/// A word's rank by frequency. Zero is any word that the network does not know.
pub(crate) type WordId = usize;

/// What the vocabulary knows of a word.
#[derive(Clone, Copy)]
pub(crate) struct KnownWord {
    pub id: WordId,
    /// The length of its vector.
    norm: f32,
}

impl KnownWord {
    pub fn is_known(self) -> bool {
        self.id != 0
    }
}

pub(crate) struct Vocabulary {
    words: FxHashMap<&'static str, u32>,
    characters: FxHashMap<char, u32>,
    vectors: &'static [u8],
    width: usize,
}

pub(crate) static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    let text = |name| std::str::from_utf8(bytes(name).0).expect("the built-in vocabulary is UTF-8");
    let (vectors, width) = bytes("words");
    Vocabulary {
        words: text("word_list").split('\n').zip(0..).collect(),
        characters: text("character_list").chars().zip(0..).collect(),
        vectors,
        width,
    }
});

impl Vocabulary {
    pub fn id(&self, word: &str) -> WordId {
        self.words.get(word).map_or(0, |&id| id as usize)
    }

    /// The ids of a word and of its first and last characters. One zero stands for any run of digits.
    pub(super) fn look_up(&self, word: &str) -> (WordId, usize, usize) {
        let mut shape = Cow::Borrowed(word);
        if word.contains(|c: char| c.is_ascii_digit()) {
            let mut chars: Vec<char> = word
                .chars()
                .map(|c| if c.is_ascii_digit() { '0' } else { c })
                .collect();
            chars.dedup_by(|a, b| *a == '0' && *b == '0');
            shape = Cow::Owned(chars.into_iter().collect());
        }
        let character = |c: Option<char>| {
            c.and_then(|c| self.characters.get(&c))
                .map_or(0, |&id| id as usize)
        };
        (
            self.id(&shape),
            character(shape.chars().next()),
            character(shape.chars().next_back()),
        )
    }

    fn steps(&self, id: WordId) -> impl Iterator<Item = i8> + Clone {
        self.vectors[id * self.width..][..self.width]
            .iter()
            .map(|&byte| byte as i8)
    }

    pub fn vector(&self, id: WordId) -> impl Iterator<Item = f32> {
        self.steps(id).map(|steps| f32::from(steps) * STEP)
    }

    /// `word`, ready to be compared with others.
    pub fn known(&self, word: &str) -> KnownWord {
        let id = self.id(word);
        KnownWord {
            id,
            norm: self.product(id, id).sqrt().max(1.0),
        }
    }

    /// The similarity of two words; zero if either is unknown.
    pub fn cosine(&self, a: KnownWord, b: KnownWord) -> f32 {
        self.product(a.id, b.id) / (a.norm * b.norm)
    }

    fn product(&self, a: WordId, b: WordId) -> f32 {
        self.steps(a)
            .zip(self.steps(b))
            .map(|(a, b)| i32::from(a) * i32::from(b))
            .sum::<i32>() as f32
    }
}
