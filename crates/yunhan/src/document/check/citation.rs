//! Which source each citation names, and whether those of a claim support it.

use super::sentence::Reply;
use super::sources::Sources;
use super::{Citation, Verdict};
use crate::passage::reference::Mark;

/// The source that `mark` names: by its id, by a number that a lone source gives one of its own parts, or by position.
fn named(mark: &Mark, sources: &Sources) -> Option<usize> {
    let given = sources.given;
    let is_numbered_as_given = given
        .iter()
        .zip(1..)
        .all(|(source, position): (_, usize)| source.id == position.to_string());
    let by_id = given
        .iter()
        .position(|source| source.id == mark.number.to_string());
    if let [only] = given {
        let labels = [format!("[{}]", mark.number), format!("【{}】", mark.number)];
        if only.text.lines().any(|line| {
            labels
                .iter()
                .any(|label| line.trim_start().starts_with(label))
        }) {
            return Some(0);
        }
    }
    by_id.filter(|_| !is_numbered_as_given).or(mark
        .number
        .checked_sub(mark.first)
        .filter(|&position| position < given.len()))
}

/// The sources that `marks` name, each once and in order.
pub(super) fn cited_sources(marks: &[Mark], sources: &Sources) -> Vec<usize> {
    let mut cited: Vec<usize> = marks
        .iter()
        .filter_map(|mark| named(mark, sources))
        .collect();
    cited.sort_unstable();
    cited.dedup();
    cited
}

/// The `marks` of a claim, on which the sources that they name give `verdict` together.
pub(super) fn citations(
    marks: &[Mark],
    reply: &Reply,
    sources: &Sources,
    verdict: Verdict,
    supported_by: &[String],
) -> Vec<Citation> {
    let citation = |mark: &Mark| {
        let source = named(mark, sources).map(|source| sources.given[source].id.clone());
        let verdict = if source.is_some() || verdict == Verdict::NoClaim {
            verdict
        } else {
            Verdict::Unsupported
        };
        let is_wrong = verdict != Verdict::Supported;
        let others = supported_by
            .iter()
            .filter(|&id| is_wrong && Some(id) != source.as_ref());
        Citation {
            span: reply.document.span(mark.extent),
            verdict,
            supported_by: others.cloned().collect(),
            source,
        }
    };
    marks.iter().map(citation).collect()
}
