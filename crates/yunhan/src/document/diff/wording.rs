//! Which edits are certainly harmless. The burden of proof lies on "the same": whatever is not shown to be
//! script, punctuation, an equal value, a function word, a synonym or an idle reordering is of substance.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use similar::{Algorithm, DiffTag, capture_diff_slices};

use unicode_normalization::UnicodeNormalization;

use super::tokens::{Token, tokens};
use crate::lexicon::{HasAny, words};
use crate::value::{Amount, Value};

/// Each word of `resources/rewordings.txt`, and the first of its group.
static REWORDINGS: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
    let groups = include_str!("../../../resources/rewordings.txt")
        .lines()
        .filter(|line| !line.starts_with('#'));
    let members = |group: &'static str| {
        group
            .split(' ')
            .map(move |word| (word, group.split(' ').next().unwrap_or(word)))
    };
    groups.flat_map(members).collect()
});

/// A listed word may have been segmented into this many.
const MOST_PARTS: usize = 4;
/// Marks that only pace or set off a sentence.
const PAUSES: &str = ",;:。.!";
const ENCLOSURES: &str = "“”‘’\"'()《》〈〉<>[]【】〔〕 \n";
/// What stands for 、, 和 and their like.
const AND: &str = "&";
const PAUSE: &str = ",";

/// A word as it is compared.
#[derive(Clone)]
struct Term {
    key: String,
    written: String,
    /// It is a verb, or a noun made of one, and so no party.
    is_action: bool,
}

/// The values met so far on either side, by their size, each with whether it is a time limit.
type Values = FxHashMap<String, Vec<(Value, bool)>>;

/// An edit of substance: the words that went, and those that came.
pub(super) type Difference = (String, String);

/// The edits from `old` to `new` that are not shown to be harmless.
pub(super) fn differences(old: &str, new: &str) -> Vec<Difference> {
    let mut values = Values::default();
    let [old, new] = [old, new].map(|text| terms(&tokens(&with_day_ranges(text)), &mut values));
    let keys = |terms: &[Term]| {
        terms
            .iter()
            .map(|term| term.key.clone())
            .collect::<Vec<_>>()
    };
    let operations = capture_diff_slices(Algorithm::Myers, &keys(&old), &keys(&new));
    let edits = operations
        .iter()
        .map(|operation| operation.as_tag_tuple())
        .filter(|edit| edit.0 != DiffTag::Equal);
    let edits: Vec<_> = edits
        .map(|(_, was, now)| (was, now))
        .filter(|(was, now)| !are_alike(&old[was.clone()], &new[now.clone()]))
        .collect();
    // Two edits may be the ends of one move, or one edit that the segmenter has cut apart.
    let (mut found, mut rest) = (Vec::new(), &edits[..]);
    while let Some((was, now)) = rest.first() {
        /// One move makes at most this many edits.
        const MOST_EDITS: usize = 4;
        let is_idle = |count: &usize| {
            let (last_was, last_now) = &rest[count - 1];
            let [was, now] = [was.start..last_was.end, now.start..last_now.end];
            are_alike(&old[was.clone()], &new[now.clone()]) || is_idle_move(&old, &new, was, now)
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

/// 1日、2日、3日 as 1日至3日.
fn with_day_ranges(text: &str) -> String {
    let is_digit = |c: char| c.is_ascii_digit();
    let (mut joined, mut run) = (String::new(), 0);
    for item in text.split('、') {
        let last = joined
            .strip_suffix('日')
            .map(|rest| (rest.trim_end_matches(is_digit).len(), rest));
        let day = item
            .split_once('日')
            .and_then(|(day, _)| day.parse::<u32>().ok());
        match last.filter(|&(start, rest)| {
            day.is_some() && rest[start..].parse().ok().map(|last: u32| last + 1) == day
        }) {
            Some((start, _)) if run > 0 => joined.truncate(start),
            Some(_) => (joined, run) = (joined + "至", 1),
            None => {
                (joined, run) = (
                    if joined.is_empty() {
                        joined
                    } else {
                        joined + "、"
                    },
                    0,
                )
            }
        }
        joined += item;
    }
    joined
}

fn terms(tokens: &[Token], values: &mut Values) -> Vec<Term> {
    let (mut terms, mut at) = (Vec::new(), 0);
    while at < tokens.len() {
        let listed = (1..=MOST_PARTS.min(tokens.len() - at))
            .rev()
            .find_map(|count| {
                let parts = &tokens[at..at + count];
                let word: String = parts.iter().map(|token| token.folded.as_str()).collect();
                Some((count, *REWORDINGS.get(word.as_str())?))
                    .filter(|_| parts.iter().all(|part| part.value.is_none()))
            });
        let (count, key) = match (&tokens[at].value, listed) {
            // Codes that differ only in case are different codes.
            (Some(Value::Identifier(code)), _)
                if code.contains(|c: char| c.is_ascii_alphabetic()) =>
            {
                (1, format!("\0{}\0", tokens[at].written.trim().nfkc()))
            }
            (Some(value), _) => (1, value_key(value, &tokens[at].folded, values)),
            (None, Some((count, word))) => (count, word_key(word)),
            (None, None) => (1, plain_key(tokens, at)),
        };
        let written = tokens[at..at + count]
            .iter()
            .map(|token| token.written.as_str())
            .collect();
        let is_action = tokens[at].tag.starts_with('v')
            && !words!("has a scope").iter().any(|word| key.contains(word));
        terms.push(Term {
            key,
            written,
            is_action,
        });
        at += count;
    }
    terms
}

fn value_key(value: &Value, folded: &str, values: &mut Values) -> String {
    let size = value.amount().and_then(Amount::in_base_unit);
    let size = size.map_or_else(|| value.to_string(), |size| size.to_string());
    let (is_limit, alike) = (
        folded.ends_with('内'),
        values.entry(size.clone()).or_default(),
    );
    let known = alike
        .iter()
        .position(|other| other.0.is_same(value) && other.1 == is_limit);
    alike.extend(known.is_none().then(|| (value.clone(), is_limit)));
    format!("\0{size}/{}\0", known.unwrap_or(alike.len() - 1))
}

fn word_key(word: &str) -> String {
    if words!("joins like things").contains(&word) {
        AND
    } else {
        word
    }
    .to_owned()
}

fn plain_key(tokens: &[Token], at: usize) -> String {
    /// A Latin word of at most this many letters may be a symbol, whose case tells it from another.
    const LONGEST_SYMBOL: usize = 3;
    let Token {
        written, folded, ..
    } = &tokens[at];
    let before = at
        .checked_sub(1)
        .map_or("", |before| &tokens[before].folded);
    let after = tokens.get(at + 1).map_or("", |after| &after.folded);
    let is_latin = |c: char| c.is_ascii_alphanumeric();
    let is_mark = |marks: &str| folded.chars().all(|c| marks.contains(c));
    // Between figures, or after a negation, a mark changes what is said: 1,2 and 12, 不，同意 and 不同意.
    let is_telling = (before.ends_with(is_latin) && after.starts_with(is_latin) && folded != " ")
        || (words!("negative prefix").contains(&before) && !after.is_empty() && is_mark(PAUSES))
        || (folded.contains(['<', '>'])
            && (after.starts_with(is_latin) || before.ends_with(is_latin)));
    match () {
        _ if is_telling && is_mark("、,") => AND.to_owned(),
        _ if is_telling => folded.clone(),
        _ if is_mark(ENCLOSURES) => String::new(),
        _ if is_mark(PAUSES) => PAUSE.to_owned(),
        _ if is_mark("—-―─") => "-".to_owned(),
        _ if folded.len() <= LONGEST_SYMBOL && folded.is_ascii() => written.trim().nfkc().collect(),
        _ => word_key(folded),
    }
}

fn is_idle(term: &Term) -> bool {
    term.key.is_empty() || words!("says nothing").contains(&term.key.as_str())
}

/// What `terms` say, run together so that it does not matter how they were segmented.
fn said(terms: &[Term], pause: &str) -> String {
    let mut keys: Vec<&str> = terms
        .iter()
        .filter(|term| !is_idle(term))
        .map(|term| if term.key == PAUSE { pause } else { &term.key })
        .collect();
    keys.dedup_by(|a, b| *a == AND && *b == AND);
    keys.concat()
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
fn is_idle_move(
    old: &[Term],
    new: &[Term],
    was: std::ops::Range<usize>,
    now: std::ops::Range<usize>,
) -> bool {
    /// In terms. A longer stretch is a clause, and not a phrase.
    const LONGEST: usize = 24;
    let has_order = old
        .iter()
        .any(|term| term.written.has_any(words!("gives an order")));
    let is_bounded = |range: &std::ops::Range<usize>, terms: &[Term]| {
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
        assert_ne!(differences("先登记、缴费。", "先缴费、登记。"), []);
    }
}
