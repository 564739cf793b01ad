//! A value that the text does give, but to another subject or event.

use super::value::{conflicts, contradiction, pairs};
use super::{Effect, Firing, Rule};
use crate::align::Alignment;
use crate::text::Extent;
use crate::value::Value;

pub(super) fn apply(alignment: &Alignment) -> Vec<Firing> {
    let misplaced = pairs(alignment).filter(|&(pair, theirs, _)| {
        !matches!(theirs, Value::Identifier(_)) && pair.elsewhere.is_some() && conflicts(alignment, pair)
    });
    misplaced.map(|(pair, ..)| contradiction(Rule::Binding, alignment, pair)).chain(exchanged(alignment)).collect()
}

/// Two words have changed places, and all else is as it was: 由甲作词、乙作曲 against 由乙作词、甲作曲.
fn exchanged(alignment: &Alignment) -> Option<Firing> {
    let (text, hypothesis) = (alignment.text, alignment.hypothesis);
    let (a, b) = (text.folded(), hypothesis.folded());
    let common = |pairs: &mut dyn Iterator<Item = (char, char)>| {
        pairs.take_while(|(x, y)| x == y).map(|(c, _)| c.len_utf8()).sum::<usize>()
    };
    let start = common(&mut a.chars().zip(b.chars()).filter(|_| a.len() == b.len()));
    let end = a.len() - common(&mut a[start..].chars().rev().zip(b[start..].chars().rev()));
    let (theirs, ours) = (&a[start..end], b.get(start..end).filter(|_| a.len() == b.len())?);
    let cuts = || theirs.char_indices().map(|(at, _)| at);
    // The text has X M Y where the hypothesis has Y M X.
    let mut splits =
        cuts().skip(1).take(12).flat_map(|x| cuts().rev().take(12).filter(move |&y| y > x).map(move |y| (x, y)));
    let (x, y) = splits.find(|&(x, y)| {
        ours.strip_prefix(&theirs[y..]).and_then(|rest| rest.strip_suffix(&theirs[..x])) == Some(&theirs[x..y])
    })?;
    let between = text.terms_in(Extent::new(start + x, start + y));
    // Items of a list, whole clauses and the two sides of one predicate may change places freely, or are the role rule's.
    let has_own_predicates =
        between.clone().any(|t| text.terms[t].is_content() && text.terms[t].extent.start >= start + x)
            && theirs[x..y].contains([',', '、', ';']);
    let is_phrase = |part: &str| !part.contains([',', '、', ';', '。']);
    let extents = (Extent::new(start, start + x), Extent::new(start, start + theirs.len() - y));
    (has_own_predicates && is_phrase(&theirs[..x]) && is_phrase(&theirs[y..]) && !theirs[x..y].starts_with('、')).then(
        || Firing {
            sureness: 0.9,
            ..Firing::on_phrases(Rule::Binding, Effect::Contradicts, alignment, extents.0, extents.1)
        },
    )
}
