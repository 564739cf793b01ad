//! How two values, or two intervals, stand to each other.

use serde::Serialize;

/// How one value stands to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Comparison {
    /// They mean the same.
    Equal,
    /// The first says more, and entails the second: a day and its year.
    Narrower,
    /// The second says more, and entails the first.
    Wider,
    /// Both can be true, and neither entails the other.
    Overlapping,
    /// They cannot both be true of one thing.
    Incompatible,
    /// They are not of a kind that can be compared.
    Unknown,
}

impl Comparison {
    /// The comparison with the two values swapped.
    pub fn mirror(self) -> Self {
        match self {
            Self::Narrower => Self::Wider,
            Self::Wider => Self::Narrower,
            same => same,
        }
    }

    /// Whether the first value entails the second.
    pub fn entails(self) -> bool {
        matches!(self, Self::Equal | Self::Narrower)
    }

    /// The comparison of two values that each have two independent parts.
    pub(super) fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Incompatible, _) | (_, Self::Incompatible) => Self::Incompatible,
            (Self::Unknown, _) | (_, Self::Unknown) => Self::Unknown,
            (Self::Equal, part) | (part, Self::Equal) => part,
            (a, b) if a == b => a,
            _ => Self::Overlapping,
        }
    }

    /// The comparison of two values that have several readings: the most agreeable one counts.
    pub(crate) fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Equal, _)
            | (_, Self::Equal)
            | (Self::Narrower, Self::Wider)
            | (Self::Wider, Self::Narrower) => Self::Equal,
            _ => std::cmp::min_by_key(self, other, |&comparison| comparison.distance()),
        }
    }

    /// Orders comparisons from agreement to conflict.
    pub(crate) fn distance(self) -> u8 {
        match self {
            Self::Equal => 0,
            Self::Narrower => 1,
            Self::Wider => 2,
            Self::Overlapping => 3,
            Self::Unknown => 4,
            Self::Incompatible => 5,
        }
    }

    /// Whether the two values are known to have something in common.
    pub(crate) fn is_compatible(self) -> bool {
        !matches!(self, Self::Unknown | Self::Incompatible)
    }
}

/// Everything from `low` to `high`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Interval<T> {
    pub low: T,
    pub high: T,
}

impl<T: Ord + Copy> Interval<T> {
    pub fn new(low: T, high: T) -> Self {
        Self { low, high }
    }

    pub fn compare(self, other: Self) -> Comparison {
        match (
            other.low <= self.low && self.high <= other.high,
            self.low <= other.low && other.high <= self.high,
        ) {
            (true, true) => Comparison::Equal,
            (true, false) => Comparison::Narrower,
            (false, true) => Comparison::Wider,
            _ if self.high < other.low || other.high < self.low => Comparison::Incompatible,
            _ => Comparison::Overlapping,
        }
    }
}
