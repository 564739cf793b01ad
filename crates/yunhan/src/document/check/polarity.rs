//! An item that an answer lists as allowed and its source as ruled out, or the other way round.
//!
//! Every word of such an item is in the source, so only the two lead-ins give it away.

use super::sentence::Sentence;
use super::sources::Sources;
use crate::lexicon::{HasAny, words};
use crate::passage::Hit;
use crate::text::{Text, is_han};

/// A passage lists the item if it has this share of the item's pairs of characters.
const SAME_ITEM: f32 = 0.8;

/// What a lead-in says of the items under it.
#[derive(Debug)]
struct Ruling<'a> {
    allows: bool,
    /// What is allowed or ruled out: the 退货 of 不支持退货的商品.
    matter: &'a str,
}

impl<'a> Ruling<'a> {
    /// None unless the folded `lead` is plainly one or the other.
    fn of(lead: &'a str) -> Option<Self> {
        let around = |cues: &[&str]| cues.iter().find_map(|cue| lead.split_once(cue));
        let denial = around(words!("rules out its items"));
        let (before, after) = denial.or_else(|| around(words!("allows its items")))?;
        let is_mixed = [before, after].iter().any(|rest| {
            rest.has_any(words!("clouds a lead-in"))
                || (denial.is_some() && rest.has_any(words!("allows its items")))
        });
        let ends = words!("ends a lead-in's matter")
            .iter()
            .filter_map(|word| after.find(word));
        // Leave in a special case does not conflict with a general ban.
        let is_special = denial.is_none() && before.has_any(words!("sets a special case"));
        let is_plain = !is_mixed && !is_special && !lead.has_any(words!("only looks like leave"));
        is_plain.then(|| Self {
            allows: denial.is_none(),
            matter: &after[..ends.min().unwrap_or(after.len())],
        })
    }
}

/// Whether one of two folded lead-ins allows what the other rules out.
fn are_opposed(leads: [&str; 2]) -> bool {
    let [Some(ours), Some(theirs)] = leads.map(Ruling::of) else {
        return false;
    };
    let covers = |wide: &str, narrow: &str| wide.contains(is_han) && narrow.contains(wide);
    let is_of_cover = |lead: &&str| lead.has_any(words!("speaks of insurance cover"));
    let is_one_matter = covers(ours.matter, theirs.matter)
        || covers(theirs.matter, ours.matter)
        || leads.iter().all(is_of_cover);
    ours.allows != theirs.allows && is_one_matter
}

fn lists(passage: &str, item: &str) -> bool {
    let letters =
        |text: &str| -> Vec<char> { text.chars().filter(|c| c.is_alphanumeric()).collect() };
    let (theirs, ours) = (letters(passage), letters(item));
    let held = ours
        .windows(2)
        .filter(|&pair| theirs.windows(2).any(|other| other == pair));
    ours.len() > 1 && held.count() as f32 >= SAME_ITEM * (ours.len() - 1) as f32
}

/// The lead-in that rules otherwise on `sentence`, if each of the `hits` that lists it stands under such a one.
pub(super) fn opposed_lead(
    sentence: &Sentence,
    sources: &Sources,
    hits: impl Iterator<Item = Hit>,
) -> Option<usize> {
    let (item, passages) = (sentence.body.as_str(), &sources.index.passages);
    let is_ruling = |lead: &&String| sentence.is_item && Ruling::of(lead).is_some();
    let ours = sentence.leads.last().filter(is_ruling)?;
    let folded = |passage: usize| Text::new(&passages[passage].body.text);
    let mut found = None;
    for hit in hits {
        let (passage, words) = (&passages[hit.passage], folded(hit.passage));
        if !lists(words.folded(), item) {
            continue;
        }
        // An item with a ruling or an exception of its own does not take its lead-in's.
        let speaks_for_itself = [words.folded(), item].into_iter().any(|text| {
            text.has_any(words!("rules out its items"))
                || text.has_any(words!("allows its items"))
                || text.has_any(words!("makes an exception"))
        });
        let lead = passage.heading.filter(|_| passage.is_item)?;
        if speaks_for_itself || !are_opposed([ours, folded(lead).folded()]) {
            return None;
        }
        found = found.or(Some(lead));
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lead_ins_are_opposed_only_plainly_and_on_one_matter() {
        for (ours, theirs, opposed) in [
            ("可以随身携带的东西", "禁止携带下列物品乘车:", true),
            ("不支持退换的商品", "以下商品支持七天退换:", true),
            ("这些能报销", "责任免除", true),
            ("不能携带的东西", "禁止携带下列物品乘车:", false),
            ("可以全额退款的情况", "因下列原因无法成行的:", false),
            ("可以解除合同的情形", "员工不得有下列行为:", false),
            ("可以拒赔的情况", "下列损失不予赔偿:", false),
            ("可能影响赔偿的情况", "下列损失不予赔偿:", false),
            ("能退和不能退的", "以下商品支持退换:", false),
            ("可以托运携带的", "下列物品禁止随身携带:", false),
            ("有破损时可以退货", "下列商品不支持退货:", false),
            ("理赔时自行承担的费用", "下列费用不予赔付:", false),
            ("主要功能", "不支持下列功能:", false),
            ("注意事项", "禁止携带下列物品:", false),
        ] {
            assert_eq!(are_opposed([ours, theirs]), opposed, "{ours} {theirs}");
        }
    }
}
