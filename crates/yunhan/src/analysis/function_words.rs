//! The closed classes of words that negate, hedge or carry little.

use std::sync::LazyLock;

use enum_map::Enum;
use rustc_hash::FxHashMap;
use strum::{Display, EnumString};

/// How the writer stands to what a stretch of text says.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Enum, EnumString, Display,
)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Stance {
    #[default]
    Asserted,
    Future,
    Permitted,
    Obliged,
    Alternative,
    Planned,
    Possible,
    Reported,
    Conditional,
    Denied,
    /// The consequence of a 要不是, which did not happen.
    Counterfactual,
    /// 以为, 谎称, 差点: it is not so.
    False,
}

impl Stance {
    /// Whether the writer leaves open, or denies, that it happens.
    pub fn is_unreal(self) -> bool {
        self >= Self::Alternative
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Function {
    pub stance: Stance,
    pub reaches_sentence_end: bool,
    pub negates: bool,
    /// It begins like a negation and is none: 不仅, 未来.
    pub affirms: bool,
    pub is_light: bool,
    pub quantifies: bool,
}

static FUNCTIONS: LazyLock<FxHashMap<&'static str, Function>> = LazyLock::new(|| {
    let mut functions = FxHashMap::<_, Function>::default();
    for (class, words) in include_str!("../../resources/function-words.txt")
        .lines()
        .skip(1)
        .filter_map(|line| line.split_once(' '))
    {
        for word in words.split(' ') {
            let function = functions.entry(word.trim_end_matches('*')).or_default();
            function.reaches_sentence_end |= word.ends_with('*');
            match class {
                "negator" => function.negates = true,
                "affirmative" => function.affirms = true,
                "light" => function.is_light = true,
                "quantifier" => function.quantifies = true,
                _ => function.stance = class.parse().expect("any other class is a stance"),
            }
        }
    }
    functions
});

impl Function {
    pub fn of(word: &str) -> Option<Self> {
        FUNCTIONS.get(word).copied()
    }
}
