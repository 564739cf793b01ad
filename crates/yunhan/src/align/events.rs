//! Pairs each event of the hypothesis with the text's, and compares who fills which role.

use super::{Alignment, MATCH};
use crate::lexicon::Kinship;
use crate::span::Extent;
use crate::tagger::{Event, Role};

/// Two events are paired if their predicate and arguments, each from 0 to 1, add up to this.
const LEAST_SCORE: f32 = 0.5;
/// What a converse predicate adds, to make up for its weak link.
const FOR_CONVERSE: f32 = 0.4;
/// A party is found in a role if the text says this much of it there, and this much more than in
/// the other role.
const LEAST_PARTY_SHARE: f32 = 0.8;
const LEAST_PARTY_LEAD: f32 = 0.15;

/// The two parties of one of the hypothesis's events.
#[derive(Clone, Copy)]
pub(crate) struct Parties {
    pub doer: Extent,
    pub other: Extent,
}

pub(crate) struct EventPair<'a> {
    pub hypothesis: &'a Event,
    pub text: &'a Event,
    /// How far the text's predicate stands in for the hypothesis's.
    pub predicate: f32,
    /// The predicates are converses, so the parties should swap.
    pub converse: bool,
    /// The share of the hypothesis's arguments that the text's event has in a like role.
    pub arguments: f32,
    /// The parties, if the text has each in the other's role.
    pub swapped: Option<Parties>,
    /// The parties, if the text has each in the same role.
    pub kept: Option<Parties>,
}

/// Roles that a paraphrase may trade for each other.
fn is_like(a: Role, b: Role) -> bool {
    use Role::*;
    const GROUPS: [&[Role]; 6] = [
        &[A, Th],
        &[P, Th, Att, Con],
        &[P, Pt, Go],
        &[L, Go, So, Att, P],
        &[Q, Go, Att, P],
        &[T, Att],
    ];
    a == b
        || GROUPS
            .iter()
            .any(|group| group.contains(&a) && group.contains(&b))
}

pub(super) fn pair<'a>(alignment: &Alignment<'a>) -> Vec<EventPair<'a>> {
    let score = |pair: &EventPair| {
        pair.predicate + pair.arguments + f32::from(pair.converse) * FOR_CONVERSE
    };
    let best = |ours| {
        // In reverse, so that the first of equals wins.
        let candidates = alignment
            .text
            .events()
            .iter()
            .rev()
            .map(|theirs| compare(alignment, ours, theirs));
        candidates
            .filter(|pair| score(pair) >= LEAST_SCORE)
            .max_by(|a, b| score(a).total_cmp(&score(b)))
    };
    alignment
        .hypothesis
        .events()
        .iter()
        .filter_map(best)
        .collect()
}

fn compare<'a>(alignment: &Alignment, ours: &'a Event, theirs: &'a Event) -> EventPair<'a> {
    let shares = ours.arguments.iter().map(|argument| {
        let alike = theirs
            .arguments
            .iter()
            .filter(|other| is_like(argument.role, other.role));
        alike
            .map(|other| alignment.phrase_share(argument.extent, other.extent))
            .fold(0.0, f32::max)
    });
    let converse = alignment.hypothesis.terms_in(ours.predicate).any(|h| {
        let mut terms = alignment.text.terms_in(theirs.predicate);
        terms.any(|t| alignment.link(h, t).kinship == Some(Kinship::Converse))
    });
    let mut pair = EventPair {
        hypothesis: ours,
        text: theirs,
        predicate: alignment.phrase_share(ours.predicate, theirs.predicate),
        converse,
        arguments: shares.sum::<f32>() / ours.arguments.len().max(1) as f32,
        swapped: None,
        kept: None,
    };
    if pair.predicate >= MATCH || converse {
        for role in [Role::Pt, Role::P, Role::Att] {
            place_parties(alignment, &mut pair, role);
        }
    }
    pair
}

/// Finds whether the subject and the filler of `role` have kept or swapped their places.
fn place_parties(alignment: &Alignment, pair: &mut EventPair, role: Role) {
    let parties = |event: &Event, roles: &[Role]| {
        Some(Parties {
            doer: event.subject()?,
            other: event.filling(roles).next()?,
        })
    };
    let is_attribute = role == Role::Att;
    let as_object = || parties(pair.text, &[Role::P, Role::Pt]).filter(|_| !is_attribute);
    let (Some(ours), Some(theirs)) = (
        parties(pair.hypothesis, &[role]),
        parties(pair.text, &[role]).or_else(as_object),
    ) else {
        return;
    };
    let says = |a, b| alignment.phrase_share(a, b);
    let straight = [says(ours.doer, theirs.doer), says(ours.other, theirs.other)];
    let crossed = [says(ours.doer, theirs.other), says(ours.other, theirs.doer)];
    let wins = |a: [f32; 2], b: [f32; 2]| {
        a.into_iter()
            .zip(b)
            .all(|(a, b)| a >= LEAST_PARTY_SHARE && a > b + LEAST_PARTY_LEAD)
    };
    // 甲是乙 and 乙是甲 say the same.
    if !is_attribute && wins(crossed, straight) {
        pair.swapped.get_or_insert(ours);
    }
    if wins(straight, crossed) {
        pair.kept.get_or_insert(ours);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::Analysis;

    #[test]
    fn parties_keep_or_swap_their_roles() {
        let text = Analysis::given("房东起诉了租客。|[房东 A][起诉 EP][租客 P]");
        for (hypothesis, kept, swapped) in [
            ("租客被房东起诉了。|[租客 P][房东 A][起诉 EP]", true, false),
            ("租客起诉了房东。|[租客 A][起诉 EP][房东 P]", false, true),
            ("房东起诉了银行。|[房东 A][起诉 EP][银行 P]", false, false),
        ] {
            let ours = Analysis::given(hypothesis);
            let pair = &Alignment::new(&text, &ours).events[0];
            assert_eq!(
                (pair.kept.is_some(), pair.swapped.is_some()),
                (kept, swapped),
                "{hypothesis}"
            );
        }
    }

    #[test]
    fn an_unrelated_event_has_no_pair() {
        let sides = ["猫睡了。|[猫 A][睡 EP]", "股价涨了。|[股价 Th][涨 EP]"].map(Analysis::given);
        assert!(Alignment::new(&sides[0], &sides[1]).events.is_empty());
    }
}
