//! Long texts as passages: their structure, and the index that finds the ones that bear on a sentence.

mod excerpt;
mod index;
mod markup;
mod statement;
mod structure;
mod table;
mod unseen;

pub(crate) use excerpt::Excerpt;
pub(crate) use index::{Hit, Index};
pub(crate) use statement::{Statement, statements};
pub(crate) use structure::{Passage, passages};
