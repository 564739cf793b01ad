//! What is judged.

/// A text and a hypothesis.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pair {
    /// What is taken to be true.
    pub text: String,
    /// What may follow from it.
    pub hypothesis: String,
    /// The text's events in bracket notation, one a line, in place of the labeller's.
    pub text_events: Option<String>,
    /// The hypothesis's events, likewise.
    pub hypothesis_events: Option<String>,
}

impl Pair {
    /// A pair whose events the labeller will find.
    pub fn new(text: impl Into<String>, hypothesis: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            hypothesis: hypothesis.into(),
            ..Self::default()
        }
    }
}
