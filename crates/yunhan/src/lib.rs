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
#![deny(missing_docs)]

mod align;
mod analysis;
mod classifier;
pub mod dataset;
pub mod document;
mod error;
pub mod evaluate;
pub mod event;
mod explanation;
mod feature;
pub mod graph;
mod judge;
mod label;
mod language;
mod lexicon;
pub mod limit;
mod model;
mod network;
mod passage;
mod rule;
mod syntax;
pub mod text;
pub mod value;

pub use analysis::{Analysis, ArgumentReport, EventReport, Reading, Token, ValueReport};
pub use error::{Error, ErrorKind, Result};
pub use explanation::Explanation;
pub use feature::Group;
pub use judge::{Judge, Judgement, Options, Pair, Watcher, fetch};
pub use label::{Label, Labels};
pub use language::Language;
pub use lexicon::Lexicons;
pub use model::{Model, Recipe, Training};
pub use rule::{Agreement, Direction, Effect, Finding, Rule};
pub use syntax::Dependency;
pub use yunhan_encoder::Precision;

use error::named;
