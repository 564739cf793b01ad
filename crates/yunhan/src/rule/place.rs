//! Another place for the same event, or a smaller one than the text gives.

use super::value::{block, conflicts, contradiction, overreaches, pairs};
use super::{Effect, Firing, Rule};
use crate::align::{Alignment, MATCH};
use crate::value::{Comparison, Value};

pub(super) fn apply(alignment: &Alignment) -> Vec<Firing> {
    let places =
        pairs(alignment).filter(|(pair, theirs, _)| matches!(theirs, Value::Place(_)) && pair.elsewhere.is_none());
    let known = places.filter_map(|(pair, ..)| match pair.comparison {
        _ if conflicts(alignment, pair) => Some(contradiction(Rule::Place, alignment, pair)),
        Comparison::Wider if overreaches(alignment, pair) => Some(block(Rule::Place, alignment, pair)),
        _ => None,
    });
    known.chain(unlisted(alignment)).collect()
}

/// Places that the gazetteer lacks conflict where a sentence gives the one location of something, and is otherwise the same.
fn unlisted(alignment: &Alignment) -> Option<Firing> {
    let (text, hypothesis) = (alignment.text, alignment.hypothesis);
    let (a, b) = (text.folded(), hypothesis.folded());
    let cue = ["地点是", "地点为", "地点在", "位于", "坐落于", "坐落在", "生于", "出生在"]
        .iter()
        .find_map(|cue| Some(b.find(cue)? + cue.len()))?;
    let common_end: usize =
        a.chars().rev().zip(b.chars().rev()).take_while(|(x, y)| x == y).map(|(c, _)| c.len_utf8()).sum();
    let (theirs, ours) =
        (a.get(cue..a.len() - common_end).filter(|_| a.starts_with(&b[..cue]))?, b.get(cue..b.len() - common_end)?);
    let is_site = |name: &str| {
        name.ends_with(['市', '县', '镇', '村', '乡', '区', '街', '路', '站', '岛', '港'])
            && !name.contains([',', '、', '的'])
    };
    let extents = [theirs, ours].map(|name| crate::text::Extent::new(cue, cue + name.len()));
    let related = hypothesis
        .terms_in(extents[1])
        .all(|h| alignment.best_among(h, text.terms_in(extents[0])) >= MATCH && !hypothesis.word(h).ends_with('市'));
    // A village may lie in a county that the lists do not know, so only like divisions, or two under one name, conflict.
    let comparable =
        theirs.chars().next_back() == ours.chars().next_back() || theirs.chars().take(2).eq(ours.chars().take(2));
    let listed = text.terms_in(extents[0]).all(|t| text.value(t).is_some())
        && hypothesis.terms_in(extents[1]).all(|h| hypothesis.value(h).is_some());
    let nested = theirs.contains(ours) || ours.contains(theirs);
    (is_site(theirs) && is_site(ours) && comparable && !related && !listed && !nested).then(|| Firing {
        sureness: 0.99,
        ..Firing::on_phrases(Rule::Place, Effect::Contradicts, alignment, extents[0], extents[1])
    })
}
