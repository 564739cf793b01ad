//! The event-semantic feature.

use crate::align::Alignment;

/// Formula 7.
pub(super) fn features(alignment: &Alignment, beta: f64) -> [f32; 1] {
    [alignment.text.graph().similarity(&alignment.hypothesis.graph(), beta) as f32]
}
