//! Text as the library's networks will see it, so that the recipes in `training/` learn from exactly that.
//!
//! These follow the library's insides, and may change in any release.

use crate::analysis::Analysis;
use crate::conflict::{Assessment, signs};
use crate::document::Answer;
use crate::error::Result;
use crate::evidence::EncoderInput;
use crate::feature::FeatureVector;
use crate::judge::Judge;
use crate::span::Span;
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

/// For each claim of `answer`: where it stands, and its evidence and its words as the model reads them.
pub fn check_inputs(judge: &Judge, answer: &Answer) -> Result<Vec<(Span, String, String)>> {
    let inputs = judge.plans(answer)?.into_iter().filter_map(|plan| {
        let first = plan.questions.into_iter().next()?;
        Some((plan.span, first.premise.text, first.part.claim.text))
    });
    Ok(inputs.collect())
}
