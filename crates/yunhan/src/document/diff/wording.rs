//! Which edits are certainly harmless. The burden of proof lies on "the same": whatever is not shown to be
//! script, punctuation, an equal value, a function word, a synonym or an idle reordering is of substance.

use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::implied::{is_implied, with_verbs_first};
use super::terms::{AND, PAUSE, REWORDINGS, Term, is_idle, of_both, said};
use crate::lexicon::{HasAny, words};

/// An edit of substance: the words that went, and those that came.
pub(super) type Difference = (String, String);

/// The edits from `old` to `new` that are not shown to be harmless.
pub(super) fn differences(old: &str, new: &str) -> Vec<Difference> {
    let [old, new] = of_both([old, new]);
    let found = between(&old, &new);
    let is_only_recast = || between(&with_verbs_first(&old), &with_verbs_first(&new)).is_empty();
    if found.is_empty() || is_only_recast() {
        Vec::new()
    } else {
        found
    }
}

fn between(old: &[Term], new: &[Term]) -> Vec<Difference> {
    let keys = |terms: &[Term]| {
        terms
            .iter()
            .map(|term| term.key.clone())
            .collect::<Vec<_>>()
    };
    let operations = capture_diff_slices(Algorithm::Myers, &keys(old), &keys(new));
    let edits = operations
        .iter()
        .map(|operation| operation.as_tag_tuple())
        .filter(|edit| edit.0 != DiffTag::Equal);
    let edits: Vec<_> = edits
        .map(|(_, was, now)| (was, now))
        .filter(|(was, now)| !is_harmless([old, new], [was, now]))
        .collect();
    // Two edits may be the ends of one move, or one edit that the segmenter has cut apart.
    let (mut found, mut rest) = (Vec::new(), &edits[..]);
    while let Some((was, now)) = rest.first() {
        /// One move makes at most this many edits.
        const MOST_EDITS: usize = 4;
        let is_idle = |count: &usize| {
            let (last_was, last_now) = &rest[count - 1];
            let [was, now] = [was.start..last_was.end, now.start..last_now.end];
            is_harmless([old, new], [&was, &now]) || is_idle_move(old, new, was, now)
        };
        let idle = (1..=rest.len().min(MOST_EDITS)).find(is_idle);
        let written = |terms: &[Term]| {
            terms
                .iter()
                .map(|term| term.written.as_str())
                .collect::<String>()
        };
        found.extend(
            idle.is_none()
                .then(|| (written(&old[was.clone()]), written(&new[now.clone()]))),
        );
        rest = &rest[idle.unwrap_or(1)..];
    }
    found
}

/// Whether the edit that turns the one of these `stretches` into the other is harmless where it stands.
fn is_harmless(sides: [&[Term]; 2], stretches: [&Range<usize>; 2]) -> bool {
    let [was, now] = [0, 1].map(|side| &sides[side][stretches[side].clone()]);
    // 在 before a negation makes it part of a place: 在未开放的展厅.
    let takes_in_negation = |side: usize| {
        let (words, next) = (
            &sides[side][stretches[side].clone()],
            sides[side].get(stretches[side].end),
        );
        words.last().is_some_and(|last| last.key == "在")
            && next.is_some_and(|next| next.key.starts_with_any(words!("has a scope")))
    };
    takes_in_negation(0) == takes_in_negation(1)
        && (are_alike(was, now)
            || is_implied(sides[0], stretches[0], now)
            || is_implied(sides[1], stretches[1], was))
}

/// A comma may come or go, or stand for 和, but 和 may not simply go: 甲方和代理人 is not 甲方代理人.
fn are_alike(old: &[Term], new: &[Term]) -> bool {
    let whole = |terms: &[Term]| {
        terms
            .iter()
            .filter(|term| term.key != PAUSE)
            .map(|term| term.key.as_str())
            .collect::<String>()
    };
    ["", AND]
        .iter()
        .any(|pause| said(old, pause) == said(new, pause))
        || unsegmented(&said(old, "")) == unsegmented(&said(new, ""))
        || unsegmented(&whole(old)) == unsegmented(&whole(new))
}

/// The segmenter glues function words to their neighbours (按规定, 由该), so they are also sought inside words.
fn unsegmented(mut said: &str) -> String {
    /// In characters.
    const LONGEST_WORD: usize = 6;
    let mut plain = String::new();
    while let Some(first) = said.chars().next() {
        let prefixes = said
            .char_indices()
            .take(LONGEST_WORD)
            .map(|(at, c)| &said[..at + c.len_utf8()]);
        let listed = prefixes
            .filter_map(|word| Some((word, *REWORDINGS.get(word)?)))
            .last();
        let own = &said[..first.len_utf8()];
        let (word, usual) = listed.unwrap_or((own, own));
        plain += if [word, usual]
            .iter()
            .any(|word| words!("says nothing even in a word").contains(word))
        {
            ""
        } else {
            usual
        };
        said = &said[word.len()..];
    }
    plain
}

/// Whether the edits that span `was` and `now` only exchange two neighbours whose order says nothing.
fn is_idle_move(old: &[Term], new: &[Term], was: Range<usize>, now: Range<usize>) -> bool {
    /// In terms. A longer stretch is a clause, and not a phrase.
    const LONGEST: usize = 24;
    let has_order = old
        .iter()
        .any(|term| term.written.has_any(words!("gives an order")));
    let is_bounded = |range: &Range<usize>, terms: &[Term]| {
        let is_edge = |term: Option<&Term>| {
            term.is_none_or(|term| {
                term.key.is_empty() || [AND, PAUSE].contains(&term.key.as_str()) || is_idle(term)
            })
        };
        is_edge(range.start.checked_sub(1).map(|before| &terms[before]))
            || is_edge(terms.get(range.end))
    };
    let is_listed = is_bounded(&was, old) || was.len() == 3;
    let (old, new) = (&old[was], &new[now]);
    if old.len() > LONGEST {
        return false;
    }
    let items = |terms: &[Term]| {
        let mut items: Vec<String> = terms
            .split(|term| term.key == AND)
            .map(|item| said(item, PAUSE))
            .collect();
        items.sort_unstable();
        items
    };
    let is_one_clause = |terms: &[Term]| terms.iter().all(|term| term.key != PAUSE);
    if is_listed
        && !has_order
        && is_one_clause(old)
        && old.iter().any(|term| term.key == AND)
        && items(old) == items(new)
    {
        return true;
    }
    (1..old.len()).any(|cut| {
        let (first, second) = old.split_at(cut);
        let is_free = |phrase: &[Term], other: &[Term]| {
            is_adjunct(phrase)
                && is_one_clause(other)
                && !other
                    .iter()
                    .any(|term| term.written.has_any(words!("has a scope")))
        };
        let are_paired = !has_order
            && [first, second]
                .iter()
                .all(|part| matches!(part, [term] if term.is_action));
        said(second, "") + &said(first, "") == said(new, "")
            && (are_paired || is_free(first, second) || is_free(second, first))
    })
}

/// Whether the phrase says when, where or on what ground, or is a plain modal, and so may stand elsewhere in its clause.
fn is_adjunct(phrase: &[Term]) -> bool {
    let said = said(phrase, "");
    let is_modal = words!("moves freely").contains(&said.as_str());
    let inside = &phrase[..phrase.len() - 1];
    let is_one_clause = inside.iter().skip(1).all(|term| term.key != PAUSE);
    is_modal
        || (said.starts_with_any(words!("opens an adjunct"))
            && phrase.len() > 1
            && is_one_clause
            && !said.has_any(words!("has a scope")))
}

#[cfg(test)]
mod tests {
    use super::differences;

    #[test]
    fn only_what_is_shown_to_be_harmless_is() {
        for (old, new) in [
            ("承租人應於十五日內遷出。", "承租人应当在15日内迁出"),
            ("押金为1.2万元，可退。", "押金为12,000元；可以退。"),
            ("馆内禁止吸烟、饮食。", "馆内不得吸烟和饮食。"),
            ("适用于图书、期刊。", "适用于期刊、图书。"),
            ("读者应当在闭馆前离开。", "读者在闭馆前应当离开。"),
            ("依照本馆的规定办理。", "依照本馆规定办理。"),
            ("馆员应当对图书进行消毒。", "馆员应当消毒图书。"),
            (
                "成人阅览室和儿童阅览室周一关闭。",
                "成人和儿童阅览室周一关闭。",
            ),
            (
                "读者损坏图书的，读者应当赔偿。",
                "读者损坏图书的，应当赔偿。",
            ),
            (
                "读者遗失证件的，注销读者的账户。",
                "读者遗失证件的，注销其账户。",
            ),
        ] {
            assert_eq!(differences(old, new), [], "{old}");
        }
        for (old, new, difference) in [
            ("可以续借。", "应当续借。", ("可以", "应当")),
            ("须出示证件和回执。", "须出示证件或回执。", ("和", "或")),
            ("通知读者和监护人。", "通知读者的监护人。", ("和", "的")),
            ("应于七日内归还。", "应于七日归还。", ("七日内", "七日")),
            (
                "十人以上可预约。",
                "超过十人可预约。",
                ("十人以上", "超过十人"),
            ),
            ("限借三本。", "限借三次。", ("三本", "三次")),
            ("温度为±5", "温度为5", ("±", "")),
            ("不，可以外借。", "不可以外借。", ("不，可以", "不可以")),
        ] {
            let found = differences(old, new);
            assert!(
                found.len() == 1
                    && difference.0.contains(&found[0].0)
                    && difference.1.contains(&found[0].1),
                "{old}: {found:?}"
            );
        }
        assert_ne!(differences("出租人通知承租人。", "承租人通知出租人。"), []);
        for (old, new) in [
            (
                "读者起诉出版社的，出版社应当举证。",
                "读者起诉出版社的，应当举证。",
            ),
            (
                "读者委托他人的，核对他人的证件。",
                "读者委托他人的，核对其证件。",
            ),
            ("馆员对读者进行评价。", "读者评价馆员。"),
            (
                "未登记在展厅摄影的，没收器材。",
                "在未登记的展厅摄影的，没收器材。",
            ),
        ] {
            assert_ne!(differences(old, new), [], "{old}");
        }
        assert_ne!(differences("先登记、缴费。", "先缴费、登记。"), []);
    }
}
