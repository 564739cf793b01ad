//! The built-in word lists.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// How a word of the text stands to a word of the hypothesis. The stronger claims come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kinship {
    Synonym,
    /// X a Y means Y b X.
    Converse,
    Antonym,
    /// The text's word is a kind of the hypothesis's.
    Narrower,
    Broader,
    /// One thing is normally only one of the two.
    Rival,
    /// They oppose the same words, and so point the same way.
    Ally,
}

/// A word's place in a list: which line, and which side of its bar.
#[derive(Clone, Copy)]
struct Seat {
    list: Kinship,
    line: u16,
    right: bool,
}

#[derive(Default)]
pub(crate) struct Entry {
    seats: Vec<Seat>,
    /// One bit for each line, modulo 64, so that most pairs are told apart at once.
    lines: u64,
    /// Its two parties can swap: 结婚, 相邻.
    pub is_symmetric: bool,
}

static ENTRIES: LazyLock<FxHashMap<&'static str, Entry>> = LazyLock::new(|| {
    let mut entries = FxHashMap::<_, Entry>::default();
    for (list, text) in [
        (
            Kinship::Synonym,
            include_str!("../../resources/synonyms.txt"),
        ),
        (
            Kinship::Converse,
            include_str!("../../resources/converses.txt"),
        ),
        (
            Kinship::Antonym,
            include_str!("../../resources/antonyms.txt"),
        ),
        (
            Kinship::Narrower,
            include_str!("../../resources/hypernyms.txt"),
        ),
        (
            Kinship::Rival,
            include_str!("../../resources/exclusive.txt"),
        ),
    ] {
        for (words, line) in text.lines().skip(1).zip(0..) {
            for (side, words) in words.split('|').enumerate() {
                for word in words.split_whitespace() {
                    let entry = entries.entry(word).or_default();
                    entry.seats.push(Seat {
                        list,
                        line,
                        right: side == 1,
                    });
                    entry.lines |= 1 << (line % 64);
                }
            }
        }
    }
    for word in include_str!("../../resources/symmetric.txt")
        .lines()
        .skip(1)
        .flat_map(str::split_whitespace)
    {
        entries.entry(word).or_default().is_symmetric = true;
    }
    entries
});

impl Entry {
    pub fn of(word: &str) -> Option<&'static Self> {
        ENTRIES.get(word)
    }

    /// Every way in which the lists relate this word to `other`.
    pub fn kinships<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Kinship> + 'a {
        let seats = if self.lines & other.lines == 0 {
            &[][..]
        } else {
            &self.seats
        };
        let pairs = seats.iter().flat_map(|a| {
            other
                .seats
                .iter()
                .filter(|b| (a.list, a.line) == (b.list, b.line))
                .map(move |b| (a, b))
        });
        pairs.filter_map(|(a, b)| match (a.list, a.right == b.right) {
            (Kinship::Synonym | Kinship::Rival, _) => Some(a.list),
            (Kinship::Narrower, false) => Some(if a.right {
                Kinship::Narrower
            } else {
                Kinship::Broader
            }),
            (Kinship::Converse | Kinship::Antonym, false) => Some(a.list),
            (Kinship::Antonym, true) => Some(Kinship::Ally),
            _ => None,
        })
    }
}
