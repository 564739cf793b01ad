//! Scores a model on labelled pairs or documents, and the labeller and the parser on their own files.

mod analysis;
mod documents;
mod pairs;
mod scores;

pub use analysis::{EventScores, TreeScores};
pub use documents::{AnswerScores, DocumentScores, KindScore};
pub use pairs::{Mistake, PairScores, PhenomenonScore, RuleScore};
pub use scores::{ClassScore, Scores};

/// `part` over `whole`, or zero if there is no whole.
fn share(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}
