//! Tells whether one Chinese text follows from, contradicts or is independent of another, and shows why.
//!
//! ```
//! use yunhan::{Judge, Label};
//!
//! let judge = Judge::fast();
//! let same = judge.judge("项目总投资1.2亿元。", "项目总投资12000万元。")?;
//! assert_eq!(same.label, Label::Bidirectional);
//!
//! let wrong = judge.judge("哥哥出生在成都，妹妹出生在昆明。", "妹妹出生在成都。")?;
//! assert_eq!(wrong.label, Label::Conflict);
//! assert_eq!(wrong.findings[0].text.text, "昆明");
//! # Ok::<(), yunhan::Error>(())
//! ```
//!
//! [`Judge::accurate`] adds a neural encoder, which it downloads once. [`Judge::check`] and [`Judge::diff`] work on
//! whole documents, and [`Analysis`] gives one text's events and values.
//!
//! Two Cargo features are on by default. `files` reads and writes files: [`dataset`], documents and
//! reports. `training` fits and scores models, and runs those that are an SVM.
#![deny(missing_docs)]

// The layers, lowest first. Each uses only those before it, which `tests/structure.rs` checks.
// Blank lines keep rustfmt from sorting them.
mod error;

mod language;
pub mod limit;
mod span;
mod watcher;

mod feature;
mod finding;
mod label;
mod pair;

pub mod text;

mod lexicon;

pub mod value;

mod tagger;

pub mod graph;

mod analysis;

mod align;

mod conflict;

mod evidence;

mod model;

mod structure;

mod passage;

mod rule;

mod judge;

pub mod document;

#[cfg(feature = "files")]
mod files;

#[cfg(feature = "training")]
pub mod training;

pub mod event {
    //! Atomic events: a predicate and its arguments.
    pub use crate::tagger::{Argument, Event, Role, read_brackets};
}

pub use analysis::{Analysis, ArgumentReport, EventReport, Reading, Token, ValueReport};
pub use error::{Error, ErrorKind, Remedy, Result};
pub use evidence::Group;
#[cfg(feature = "files")]
pub use files::rows as dataset;
pub use finding::{Agreement, Direction, Effect, Finding, Rule};
pub use judge::{Explanation, Judge, Judgement, Options, fetch};
pub use label::{Label, Labels};
pub use language::Language;
pub use lexicon::Lexicons;
pub use model::{Model, Recipe};
pub use pair::Pair;
pub use tagger::Dependency;
#[cfg(feature = "training")]
pub use training::{Training, evaluate};
pub use watcher::Watcher;
pub use yunhan_encoder::Precision;
