//! Units of measure, currencies and measure words.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{Dimension, Number};
use crate::lexicon::words;
use crate::span::Extent;
use crate::text::{Text, segment};

/// In characters.
const LONGEST_NAME: usize = 5;
const FREEZING_FAHRENHEIT: i128 = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Unit {
    pub name: &'static str,
    pub dimension: Dimension,
    /// The size in the dimension's first unit.
    pub size: Number,
}

static UNITS: LazyLock<FxHashMap<&'static str, Unit>> = LazyLock::new(|| {
    let mut units = FxHashMap::default();
    for line in include_str!("../../resources/units.tsv").lines().skip(1) {
        let [dimension, size, names] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("bad unit: {line}")
        };
        let size = size
            .split('/')
            .map(|part| Number::whole(part.parse().expect("a size is a fraction")));
        let size = size
            .reduce(|a, b| a.over(b).expect("a size is a fraction"))
            .expect("a unit has a size");
        let dimension = Dimension::named(dimension).expect("a unit has a known dimension");
        let first = names.split(' ').next().unwrap_or_default();
        for name in names.split(' ') {
            units.insert(
                name,
                Unit {
                    name: if dimension == Dimension::Count {
                        name
                    } else {
                        first
                    },
                    dimension,
                    size,
                },
            );
        }
    }
    units
});

impl Unit {
    /// The unit of a number that has none.
    pub const NONE: Self = Self {
        name: "",
        dimension: Dimension::Bare,
        size: Number::ONE,
    };
    /// The unit of a fraction, and of 翻番 and 折 once they are worked out.
    pub const SHARE: Self = Self {
        name: "",
        dimension: Dimension::Ratio,
        size: Number::ONE,
    };

    pub fn named(name: &str) -> Option<Self> {
        UNITS.get(name).copied()
    }

    /// The longest unit that `text` begins with, and its length in bytes.
    pub fn leading(text: &str) -> Option<(Self, usize)> {
        let ends = text
            .char_indices()
            .take(LONGEST_NAME)
            .map(|(at, c)| at + c.len_utf8());
        let in_word = |end: usize| {
            text[..end].ends_with(|c: char| c.is_ascii_alphanumeric())
                && text[end..].starts_with(|c: char| c.is_ascii_alphabetic() || "ωΩ".contains(c))
        };
        ends.filter(|&end| !in_word(end))
            .filter_map(|end| Some((Self::named(&text[..end])?, end)))
            .last()
    }

    /// Whether `text`, as it is written, begins with what follows a figure, and not with a word such as 日本 or 分包.
    pub fn begins(text: &str) -> bool {
        /// In characters: enough for a unit and the word that it may be part of.
        const OPENING: usize = 8;
        let opening = Text::new(&text.trim_start().chars().take(OPENING).collect::<String>());
        let opening = opening.folded();
        let follower = words!("follows a figure")
            .iter()
            .find(|word| opening.starts_with(**word));
        let length = Self::leading(opening)
            .map(|(_, length)| length)
            .or(follower.map(|word| word.len()));
        let words = segment(opening, Extent::new(0, opening.len()));
        let is_other_word = |length| {
            words.first().is_some_and(|word| {
                word.extent.end > length && word.tag.starts_with(['n', 'v', 'a'])
            })
        };
        length.is_some_and(|length| !is_other_word(length))
    }

    pub fn is_currency(self) -> bool {
        matches!(self.dimension, Dimension::Money(_))
    }

    /// Whether it only counts things, or is no unit at all.
    pub fn is_count(self) -> bool {
        matches!(self.dimension, Dimension::Count | Dimension::Bare)
    }

    /// `figure` of this unit in the dimension's first unit.
    pub fn to_base(self, figure: Number) -> Option<Number> {
        let zero = Number::whole(if self.name == "华氏度" {
            FREEZING_FAHRENHEIT
        } else {
            0
        });
        figure.minus(zero)?.times(self.size)
    }
}
