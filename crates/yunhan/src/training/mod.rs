//! Fitting and scoring models, and what the recipes in `training/` need from the library.
//!
//! [`Model::train`](crate::Model::train) fits a model to pairs, [`Judge::adapt`](crate::Judge::adapt) fits one to
//! answers, and [`evaluate`](crate::evaluate) scores one.

mod adapt;
mod asides;
mod calibrate;
mod claims;
pub mod evaluate;
mod example;
mod fit;
pub mod inputs;
mod perceptron;
mod svm;

pub use adapt::{Adaptation, built_in_claims};
pub use calibrate::Figures;
pub use fit::Training;
