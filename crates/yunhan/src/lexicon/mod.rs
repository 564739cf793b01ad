//! What words mean to each other: the built-in lists, and published lexicons that a user supplies.

mod builtin;
mod cilin;
mod cues;
mod external;
mod hownet;
mod label_names;

pub(crate) use builtin::{Entry, Kinship};
pub(crate) use cues::{HasAny, list_named, words};
pub(crate) use external::Fingerprint;
pub use external::Lexicons;
pub(crate) use label_names::label_named;
