//! Whole documents: checking an answer against its sources, and comparing two versions.

pub(crate) mod check;
mod diff;

pub use check::{
    Answer, Check, Citation, Claim, Counts, Evidence, MIN_PROBABILITY, Source, Verdict,
};
pub use diff::{Change, ChangeKind, Edit, Skipped};

// Callers find the readers and reports here. Nothing in this module uses them.
#[cfg(feature = "files")]
pub use crate::files::{
    read::Document,
    report::{check_report, diff_report},
};
