//! Semantic roles.

use serde::Serialize;
use strum::IntoStaticStr;

/// What an argument is to its predicate. The variants are spelled as in bracket notation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, IntoStaticStr)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Role {
    /// Agent: who acts.
    A,
    /// Patient: what is affected, made, perceived or owned.
    P,
    /// Theme: what is described, exists, moves or changes by itself.
    Th,
    /// Attribute: what the theme is, is called or becomes.
    Att,
    /// Partner: recipient, addressee, counterpart or standard of comparison.
    Pt,
    /// Time.
    T,
    /// Location.
    L,
    /// Source of a movement or of a change in value.
    So,
    /// Goal of a movement or of a change in value.
    Go,
    /// The amount, count, share, rank or duration asserted.
    Q,
    /// Result complement.
    R,
    /// Manner, instrument, basis or source of the information.
    M,
    /// Cause, purpose or condition.
    Ca,
    /// What is said, thought or ordered.
    Con,
    /// Negation word.
    Neg,
    /// Modal word.
    Mod,
}

impl Role {
    /// Every role, in the order of the labeller's outputs.
    pub const ALL: [Role; 16] = {
        use Role::*;
        [A, P, Th, Att, Pt, T, L, So, Go, Q, R, M, Ca, Con, Neg, Mod]
    };

    /// The role's name in bracket notation.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether the role is filled by someone or something that takes part in the event.
    pub(crate) fn is_participant(self) -> bool {
        matches!(self, Self::A | Self::P | Self::Th | Self::Pt)
    }
}
