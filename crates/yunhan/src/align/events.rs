//! Pairs each event of the hypothesis with the text's, and compares who fills which role.

use super::{Alignment, MATCH};
use crate::event::{Event, Role};
use crate::lexicon::Kinship;
use crate::text::Extent;

pub(crate) struct EventPair<'a> {
    pub hypothesis: &'a Event,
    pub text: &'a Event,
    /// How far the text's predicate stands in for the hypothesis's.
    pub predicate: f32,
    /// The predicates are converses, so the parties should swap.
    pub converse: bool,
    /// The share of the hypothesis's arguments that the text's event has in a like role.
    pub arguments: f32,
    /// The hypothesis's two parties, if the text has each in the other's role.
    pub swapped: Option<(Extent, Extent)>,
    /// The hypothesis's two parties, if the text has each in the same role.
    pub kept: Option<(Extent, Extent)>,
}

/// Roles that a paraphrase may trade for each other.
fn is_like(a: Role, b: Role) -> bool {
    use Role::*;
    a == b
        || [&[A, Th][..], &[P, Th, Att, Con], &[P, Pt, Go], &[L, Go, So, Att, P], &[Q, Go, Att, P], &[T, Att]]
            .iter()
            .any(|group| group.contains(&a) && group.contains(&b))
}

pub(super) fn pair<'a>(alignment: &Alignment<'a>) -> Vec<EventPair<'a>> {
    let pairs = alignment.hypothesis.events().iter().filter_map(|ours| {
        let candidates = alignment.text.events().iter().map(|theirs| compare(alignment, ours, theirs));
        let score = |pair: &EventPair| pair.predicate + pair.arguments + f32::from(pair.converse) * 0.4;
        candidates.rev().filter(|pair| score(pair) >= 0.5).max_by(|a, b| score(a).total_cmp(&score(b)))
    });
    pairs.collect()
}

fn compare<'a>(alignment: &Alignment, ours: &'a Event, theirs: &'a Event) -> EventPair<'a> {
    let best = ours.arguments.iter().map(|argument| {
        let alike = theirs.arguments.iter().filter(|other| is_like(argument.role, other.role));
        alike.map(|other| alignment.phrase_share(argument.extent, other.extent)).fold(0.0, f32::max)
    });
    let arguments = best.sum::<f32>() / ours.arguments.len().max(1) as f32;
    let mut links = alignment
        .hypothesis
        .terms_in(ours.predicate)
        .flat_map(|h| alignment.text.terms_in(theirs.predicate).map(move |t| alignment.link(h, t)));
    let converse = links.any(|link| link.kinship == Some(Kinship::Converse));
    let predicate = alignment.phrase_share(ours.predicate, theirs.predicate);
    let (mut swapped, mut kept) = (None, None);
    if let (Some(doer), Some(their_doer), true) = (ours.subject(), theirs.subject(), predicate >= MATCH || converse) {
        let says = |a: Extent, b: Extent| alignment.phrase_share(a, b);
        for role in [Role::Pt, Role::P, Role::Att] {
            let (Some(other), Some(their_other)) = (
                ours.filling(&[role]).next(),
                theirs
                    .filling(&[role])
                    .next()
                    .or_else(|| theirs.filling(&[Role::P, Role::Pt]).next().filter(|_| role != Role::Att)),
            ) else {
                continue;
            };
            let (straight, crossed) = (
                [says(doer, their_doer), says(other, their_other)],
                [says(doer, their_other), says(other, their_doer)],
            );
            let wins = |a: [f32; 2], b: [f32; 2]| a[0].min(a[1]) >= 0.8 && a[0] > b[0] + 0.15 && a[1] > b[1] + 0.15;
            swapped = swapped.or((role != Role::Att && wins(crossed, straight)).then_some((doer, other)));
            kept = kept.or(wins(straight, crossed).then_some((doer, other)));
        }
    }
    EventPair { hypothesis: ours, text: theirs, predicate, converse, arguments, swapped, kept }
}
