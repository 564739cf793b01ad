//! Lays two versions side by side: which blocks stand opposite each other, and which changes lie in them.

use std::ops::Range;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;
use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};

use super::view::{View, excerpts};
use crate::document::Change;
use crate::span::Span;
use crate::structure::Kind;

/// After this, the rest is laid out less neatly.
const PATIENCE: Duration = Duration::from_secs(5);

/// Blocks of the old version, and those of the new that stand beside them.
pub(super) struct Band {
    pub sides: [Range<usize>; 2],
    /// The changes that lie in them, in order. With none, it is an unchanged stretch.
    pub changes: Vec<usize>,
}

/// A block, together with an article's number that stands alone before it.
struct Clause {
    blocks: Range<usize>,
    changes: Vec<usize>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Key {
    /// The words that no change touches.
    Kept(String),
    Change(usize),
}

fn clauses(view: &View, spans: &[Option<&Span>]) -> Vec<Clause> {
    let mut changes: Vec<Vec<usize>> = vec![Vec::new(); view.places.len()];
    for (change, span) in spans.iter().enumerate() {
        span.iter()
            .flat_map(|span| view.touched(span))
            .for_each(|block| changes[block].push(change));
    }
    let (mut clauses, mut start) = (Vec::new(), 0);
    for (at, block) in view.document.blocks.iter().enumerate() {
        if !(matches!(block.kind, Kind::Heading) && block.words.is_empty())
            || at + 1 == changes.len()
        {
            clauses.push(Clause {
                blocks: start..at + 1,
                changes: std::mem::take(&mut changes[at]),
            });
            start = at + 1;
        }
    }
    clauses
}

impl Clause {
    fn key(&self, view: &View, spans: &[Option<&Span>]) -> Key {
        let is_changed = |byte: u32| {
            let position = view.document.position(byte as usize);
            self.changes
                .iter()
                .filter_map(|&change| spans[change])
                .any(|span| (span.start..span.end).contains(&position))
        };
        let words = view.document.blocks[self.blocks.clone()]
            .iter()
            .flat_map(excerpts);
        let characters = words.flat_map(|words| words.text.chars().zip(words.origins()));
        let kept: String = characters
            .filter(|(c, origin)| c.is_alphanumeric() && !origin.is_some_and(is_changed))
            .map(|(c, _)| c)
            .collect();
        match self.changes.first() {
            Some(&change) if kept.is_empty() => Key::Change(change),
            _ => Key::Kept(kept),
        }
    }
}

/// The bands, from top to bottom.
pub(super) fn bands(views: &[View; 2], changes: &[Change]) -> Vec<Band> {
    let spans = [0, 1].map(|side| {
        changes
            .iter()
            .map(|change| [&change.old, &change.new][side].as_ref())
            .collect::<Vec<_>>()
    });
    let [old, new] = [0, 1].map(|side| clauses(&views[side], &spans[side]));
    let keys = |side: usize, clauses: &[Clause]| {
        clauses
            .iter()
            .map(|clause| clause.key(&views[side], &spans[side]))
            .collect::<Vec<_>>()
    };
    let mut bands = Vec::new();
    for operation in capture_diff_slices_deadline(
        Algorithm::Patience,
        &keys(0, &old),
        &keys(1, &new),
        Some(Instant::now() + PATIENCE),
    ) {
        let (tag, was, now) = operation.as_tag_tuple();
        let (mut was, mut now) = (&old[was], &new[now]);
        while !was.is_empty() || !now.is_empty() {
            let has_partner = |clause: &Clause, others: &[Clause]| {
                others.iter().any(|other| {
                    other
                        .changes
                        .iter()
                        .any(|change| clause.changes.contains(change))
                })
            };
            let [takes_old, takes_new] = match (was.first(), now.first()) {
                (Some(_), Some(_)) if tag == DiffTag::Equal => [true, true],
                (Some(a), Some(_)) if has_partner(a, &now[..1]) => [true, true],
                (Some(a), Some(_)) if has_partner(a, now) => [false, true],
                (a, _) => [a.is_some(), a.is_none()],
            };
            add(
                &mut bands,
                [
                    takes_old.then(|| was.split_off_first()).flatten(),
                    takes_new.then(|| now.split_off_first()).flatten(),
                ],
            );
        }
    }
    with_moves_joined(bands)
}

/// A clause that has both moved and changed is shown beside its old self, in its new place.
fn with_moves_joined(mut bands: Vec<Band>) -> Vec<Band> {
    let is_only =
        |band: &Band, side: usize| !band.changes.is_empty() && band.sides[1 - side].is_empty();
    let olds = bands
        .iter()
        .enumerate()
        .filter(|(_, band)| is_only(band, 0));
    let mut olds: FxHashMap<Vec<usize>, usize> =
        olds.map(|(at, band)| (band.changes.clone(), at)).collect();
    for at in 0..bands.len() {
        if is_only(&bands[at], 1)
            && let Some(old) = olds.remove(&bands[at].changes)
        {
            bands[at].sides[0] = std::mem::take(&mut bands[old].sides[0]);
        }
    }
    bands.retain(|band| band.sides.iter().any(|side| !side.is_empty()));
    bands
}

/// Adds a band for these clauses, or lengthens an unchanged stretch by them.
fn add(bands: &mut Vec<Band>, clauses: [Option<&Clause>; 2]) {
    let mut changes: Vec<usize> = clauses
        .iter()
        .flatten()
        .flat_map(|clause| clause.changes.clone())
        .collect();
    changes.sort_unstable();
    changes.dedup();
    let ends = [0, 1].map(|side| bands.last().map_or(0, |last| last.sides[side].end));
    let sides = [0, 1]
        .map(|side| clauses[side].map_or(ends[side]..ends[side], |clause| clause.blocks.clone()));
    match bands.last_mut() {
        Some(last) if last.changes.is_empty() && changes.is_empty() => {
            last.sides = [0, 1].map(|side| last.sides[side].start..sides[side].end)
        }
        _ => bands.push(Band { sides, changes }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_changed_article_stands_beside_its_old_self_whatever_its_number() {
        let old = "第一条 读者凭证入馆。\n第二条 押金为100元。\n第三条 周一闭馆。\n第四条 本办法由图书馆解释。";
        let new = "第一条 为了规范借阅，制定本办法。\n第二条 读者凭证入馆。\n第三条 押金为200元。\n第四条 本办法由图书馆解释。";
        let views = [old, new].map(|text| View::new(text, Default::default()));
        let shown = |band: &Band| {
            let words = |side: usize| {
                views[side].document.blocks[band.sides[side].clone()]
                    .iter()
                    .map(|block| block.words.text.as_str())
                    .collect::<String>()
            };
            format!("{}|{}|{}", words(0), words(1), band.changes.len())
        };
        let found: Vec<String> =
            bands(&views, &crate::judge::Judge::fast().diff(old, new).unwrap())
                .iter()
                .map(shown)
                .collect();
        assert_eq!(
            found,
            [
                "|为了规范借阅，制定本办法。|1",
                "读者凭证入馆。|读者凭证入馆。|0",
                "押金为100元。|押金为200元。|1",
                "周一闭馆。||1",
                "本办法由图书馆解释。|本办法由图书馆解释。|0"
            ]
        );
    }
}
