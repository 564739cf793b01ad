//! Superscripts and subscripts as characters, so that 10 with a raised 6 is never 106.

use std::borrow::Cow;

const LEVEL: &str = "0123456789+-−=()n";
const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿ";
const LOWERED: &str = "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₙ";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Script {
    #[default]
    Level,
    Raised,
    Lowered,
}

impl Script {
    pub fn spell(self, text: &str) -> Cow<'_, str> {
        let forms = match self {
            Self::Level => return text.into(),
            Self::Raised => RAISED,
            Self::Lowered => LOWERED,
        };
        let form = |c: char| {
            forms
                .chars()
                .nth(LEVEL.chars().position(|plain| plain == c)?)
        };
        if let Some(spelled) = text.trim().chars().map(form).collect::<Option<String>>() {
            return spelled.into();
        }
        // What cannot run into a figure before it stays as it is: [1], 注, th.
        match text
            .trim_start()
            .starts_with(|c: char| c.is_ascii_digit() || "+-−".contains(c))
        {
            true if self == Self::Raised => format!("^({})", text.trim()).into(),
            true => format!("_({})", text.trim()).into(),
            false => text.into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Script::*;

    #[test]
    fn figures_never_join_what_they_follow() {
        for (script, text, spelled) in [
            (Raised, "-12", "⁻¹²"),
            (Lowered, "2", "₂"),
            (Raised, "1,2", "^(1,2)"),
            (Raised, "[3]", "[3]"),
        ] {
            assert_eq!(script.spell(text), spelled);
        }
    }
}
