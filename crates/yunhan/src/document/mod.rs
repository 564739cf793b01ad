//! Whole documents: checking an answer against its sources, and comparing two versions.

mod check;
mod diff;

pub use check::{Answer, Check, Claim, Counts, Evidence, MIN_PROBABILITY, Source, Verdict};
pub use diff::{Change, ChangeKind, Edit};

// Callers find the readers and reports here. Nothing in this module uses them.
#[cfg(feature = "files")]
pub use crate::files::{
    read::Document,
    report::{check_report, diff_report},
};
