//! Text as the library's networks will see it, so that the recipes in `training/` learn from exactly that.
//!
//! These follow the library's insides, and may change in any release.

use crate::analysis::Analysis;
use crate::conflict::{Assessment, signs};
use crate::document::Answer;
use crate::document::check::Checker;
pub use crate::document::check::lessons::ReaderInput;
use crate::error::Result;
use crate::evidence::EncoderInput;
use crate::feature::FeatureVector;
use crate::judge::Judge;
use crate::value::Comparison;

/// The text and the hypothesis as the encoder reads them.
pub fn encoder_input(text: &Analysis, hypothesis: &Analysis) -> [String; 2] {
    let EncoderInput { text, hypothesis } =
        EncoderInput::respelled(&Assessment::new(text, hypothesis));
    [text, hypothesis]
}

/// For each pair of incompatible values that both sides state outright, its signs by name.
pub fn conflict_signs(text: &Analysis, hypothesis: &Analysis) -> Vec<Vec<(String, f32)>> {
    let Assessment {
        alignment, values, ..
    } = Assessment::new(text, hypothesis);
    let mut found = Vec::new();
    for value in values
        .iter()
        .filter(|value| value.is_outright && value.pair.comparison == Comparison::Incompatible)
    {
        let put = |vector: &mut FeatureVector| signs::put(&alignment, &value.pair, vector);
        let mut vector = FeatureVector::default();
        put(&mut vector);
        found.push(
            FeatureVector::names(put)
                .into_iter()
                .zip(vector.values)
                .collect(),
        );
    }
    found
}

/// The tokens, signs and passages that the reader is given for each sentence of each answer.
pub fn reader_inputs(judge: &Judge, answers: &[Answer]) -> Result<Vec<Result<ReaderInput>>> {
    Ok(Checker::new(judge)?.reader_inputs(answers))
}
