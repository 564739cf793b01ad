//! One small network, and the dependency trees and events that it gives.

mod event;
mod network;
mod syntax;

pub use event::{Argument, Event, Role, read_brackets};
pub(crate) use event::{is_anaphor, label, resolve};
pub(crate) use network::{KnownWord, VOCABULARY, argmax, dot};
pub use syntax::Dependency;
pub(crate) use syntax::parse;
