//! What a caller may set.

use std::path::PathBuf;

use yunhan_encoder::Precision;

use crate::finding::Rule;
use crate::label::Labels;
use crate::language::Language;
use crate::value::Date;
use crate::watcher::Watcher;

/// How a [`Judge`](crate::Judge) is set up. Start from the default and change what you need.
///
/// ```
/// let mut options = yunhan::Options::default();
/// options.labels = Some(yunhan::Labels::Three);
/// let judge = yunhan::Judge::new(yunhan::Model::named("fast")?, &options)?;
/// assert_eq!(judge.labels(), yunhan::Labels::Three);
/// # Ok::<(), yunhan::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The labels to give; by default the model's own.
    pub labels: Option<Labels>,
    /// The language of reasons and findings.
    pub language: Language,
    /// The day that 去年 and 明天 count from. Without it they stay relative.
    pub today: Option<Date>,
    /// Zero takes every core.
    pub threads: usize,
    /// A folder of published lexicons, for training with them or for a model that was.
    pub lexicons: Option<PathBuf>,
    /// A Hugging Face name or a folder, in place of the default encoder.
    pub encoder: Option<String>,
    /// The encoder's labels in the order of its outputs, where its `config.json` does not name them.
    pub encoder_labels: Vec<String>,
    /// How the encoder computes.
    pub precision: Precision,
    /// Rules to use in place of the model's.
    pub rules: Option<Vec<Rule>>,
    /// Runs the default encoder as its makers published it, to measure what the adapter adds.
    pub without_adapter: bool,
    /// Shows the encoder each value as it is written, to measure what respelling adds.
    pub without_respelling: bool,
    /// Follows long work, and can stop it.
    pub watcher: Watcher,
}
