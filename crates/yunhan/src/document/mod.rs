//! Whole documents: reading them, checking an answer against its sources, and comparing two versions.

mod check;
mod diff;
mod html;
mod read;

pub use check::{Answer, Check, Claim, Counts, Evidence, MIN_PROBABILITY, Source, Verdict};
pub use diff::{Change, ChangeKind, Edit};
pub use html::{check_report, diff_report};
pub use read::Document;
