//! Atomic events: a predicate and its arguments.

mod anaphora;
mod bracket;
mod labeller;
mod role;
mod spans;

pub(crate) use anaphora::{is_anaphor, resolve};
pub use bracket::read_brackets;
pub(crate) use labeller::label;
pub use role::Role;

use crate::span::Extent;

/// One predicate and its arguments, as extents of folded text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    /// The verb, adjective or relational noun.
    pub predicate: Extent,
    /// Its arguments. One that the text omits, or gives as a pronoun, points at its antecedent.
    pub arguments: Vec<Argument>,
}

/// An argument of an [`Event`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Argument {
    /// What it is to the predicate.
    pub role: Role,
    /// Where it stands.
    pub extent: Extent,
}

impl Event {
    /// The arguments that have one of `roles`.
    pub(crate) fn filling<'a>(&'a self, roles: &'a [Role]) -> impl Iterator<Item = Extent> + 'a {
        self.arguments
            .iter()
            .filter(|argument| roles.contains(&argument.role))
            .map(|argument| argument.extent)
    }

    /// Who or what the event is about.
    pub(crate) fn subject(&self) -> Option<Extent> {
        self.filling(&[Role::A, Role::Th]).next()
    }
}
