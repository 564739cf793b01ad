//! Fitting and scoring models, and what the recipes in `training/` need from the library.
//!
//! [`Model::train`](crate::Model::train) fits a model, and [`evaluate`](crate::evaluate) scores one.

pub mod evaluate;
mod example;
mod fit;
pub mod inputs;
mod perceptron;
mod svm;

pub use fit::Training;
