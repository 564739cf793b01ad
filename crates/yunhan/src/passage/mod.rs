//! Documents as passages, and the index that finds the ones that bear on a sentence.

pub(crate) mod citation;
mod column;
mod divide;
mod index;
pub(crate) mod reference;
pub(crate) mod reply;
mod row;
mod select;
mod statement;
mod ticks;
pub(crate) mod window;

pub(crate) use divide::{Passage, Role, passages};
pub(crate) use index::{Hit, Index};
pub(crate) use statement::{Statement, statements};

/// The evidence that each passage of `text` gives by itself.
#[cfg(test)]
fn composed(text: &str) -> Vec<String> {
    let document = std::sync::Arc::new(crate::structure::Structure::parse(text));
    let index = Index::of_evidence(vec![document], 60, &Default::default()).unwrap();
    let said =
        (0..index.passages.len()).filter(|&passage| index.passages[passage].role == Role::Sentence);
    said.map(|passage| index.compose(&[passage]).text).collect()
}
