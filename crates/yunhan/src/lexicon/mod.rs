//! What words mean to each other: the built-in lists, and published lexicons that a user supplies.

mod builtin;
mod cilin;
mod external;
mod hownet;

pub(crate) use builtin::{Entry, Kinship};
pub(crate) use external::Fingerprint;
pub use external::Lexicons;
