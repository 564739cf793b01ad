//! The names that data sets and encoders give to labels.

use super::words;
use crate::label::Label;
use crate::text::Text;

/// The label that `name` spells, in any case or script. C, N and 矛盾 each belong to more than one
/// set; only the other labels beside them can say which.
pub(crate) fn label_named(name: &str) -> Option<Label> {
    let folded = Text::new(name).folded().replace([' ', '-'], "_");
    let spellings = [
        (words!("label F"), Label::Forward),
        (words!("label R"), Label::Reverse),
        (words!("label B"), Label::Bidirectional),
        (words!("label C"), Label::Conflict),
        (words!("label I"), Label::Independent),
        (words!("label entailment"), Label::Entailment),
        (words!("label contradiction"), Label::Contradiction),
        (words!("label neutral"), Label::Neutral),
        (words!("label Y"), Label::Yes),
        (words!("label N"), Label::No),
    ];
    let (_, label) = spellings
        .into_iter()
        .find(|(names, _)| names.contains(&folded.as_str()))?;
    Some(label)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_are_read_in_any_spelling() {
        for (name, label) in [
            ("ENTAILMENT", Some(Label::Entailment)),
            ("蘊含", Some(Label::Entailment)),
            ("Not Enough Info", Some(Label::Neutral)),
            ("non-entailment", Some(Label::No)),
            ("LABEL_0", None),
            ("-", None),
        ] {
            assert_eq!(label_named(name), label, "{name}");
        }
    }
}
