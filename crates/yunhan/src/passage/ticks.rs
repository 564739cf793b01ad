//! Tick boxes in words, so that an option that is only offered is not taken to hold.

use super::reply;
use crate::span::Extent;
use crate::structure::Excerpt;

const EMPTY: &str = "☐□○◯⬜";
const TICKED: &str = "☑☒✅🗹⊠";
/// These are ticks only beside an empty box. Elsewhere they are bullets or roots.
const FILLED: &str = "■●√✓✔⬛◉";
const YES: &str = "✓✔√✅☑";
const NO: &str = "✗✘×✕❌☐";

struct Choice {
    /// With its box.
    whole: Extent,
    words: Extent,
    is_chosen: bool,
}

/// `sentence` with its boxes spelled out: 付款方式：☐现金 ☑转账 is 付款方式：转账，不是现金.
pub(super) fn spelled(sentence: Excerpt) -> Excerpt {
    let spelled = lone_mark(&sentence).or_else(|| options(&sentence));
    spelled.map_or(sentence, |spelled| {
        reply::answered(&spelled).unwrap_or(spelled)
    })
}

/// A tick or a cross that is all of a cell, or all that follows a colon.
fn lone_mark(sentence: &Excerpt) -> Option<Excerpt> {
    let (at, mark) = sentence
        .text
        .trim_end_matches(['\u{fe0f}', '。'])
        .char_indices()
        .next_back()?;
    let word = [(YES, "是"), (NO, "否")]
        .into_iter()
        .find(|(marks, _)| marks.contains(mark))?
        .1;
    let before = sentence.text[..at].trim_end();
    (before.is_empty() || before.ends_with(['：', ':'])).then(|| {
        let mut spelled = sentence.part(0, at);
        spelled.render(word, sentence.after(at).origin().unwrap_or_default());
        spelled
    })
}

/// Each box, and whether it is ticked.
fn boxes(text: &str) -> Vec<(Extent, bool)> {
    let has_empty = text.contains(|c| EMPTY.contains(c));
    // A circle is a box only beside a full one, and otherwise a bullet or a zero.
    let has_full_circle = text.contains(['●', '◉']);
    let mut boxes: Vec<(Extent, bool)> = Vec::new();
    for (at, c) in text.char_indices().filter(|(_, c)| !c.is_alphanumeric()) {
        let is_ticked = match c {
            '○' | '◯' if !has_full_circle => continue,
            '✅' if !has_empty => continue,
            '☒' if text.contains('☑') => false,
            _ if EMPTY.contains(c) => false,
            _ if TICKED.contains(c) || (has_empty && FILLED.contains(c)) => true,
            _ => continue,
        };
        let extent = Extent::new(at, at + c.len_utf8());
        match boxes.last_mut().filter(|(last, _)| last.end == at) {
            // □□□ stands for missing characters.
            Some((_, false)) if !is_ticked => return Vec::new(),
            // □√ is a tick typed beside its box.
            Some(last) => *last = (last.0.join(extent), true),
            None => boxes.push((extent, is_ticked)),
        }
    }
    boxes
}

fn choices(text: &str) -> Option<Vec<Choice>> {
    let boxes = boxes(text);
    let is_break = |c: char| "，。；：:,;".contains(c);
    let is_gap = |c: char| c.is_whitespace() || "、/\u{fe0f}".contains(c);
    let after_last = text[boxes.last()?.0.end..].trim_start_matches(is_gap);
    // 是□ 否☑ has each box after its option.
    let are_after = after_last.is_empty() || after_last.starts_with(is_break);
    let choice = |index: usize| {
        let (own, is_chosen) = boxes[index];
        let words = if are_after {
            let start = index.checked_sub(1).map_or(0, |before| boxes[before].0.end);
            let before = text[start..own.start].trim_end_matches(is_gap);
            let words = before.rsplit(|c| is_break(c) || is_gap(c)).next()?;
            Extent::new(start + before.len() - words.len(), start + before.len())
        } else {
            let end = boxes.get(index + 1).map_or(text.len(), |next| next.0.start);
            let after = text[own.end..end].trim_start_matches(is_gap);
            let words = after.split(is_break).next()?;
            // The name of the next group follows a space: □女 婚否：.
            let is_named = after[words.len()..].starts_with(['：', ':']);
            let words = words
                .rsplit_once(char::is_whitespace)
                .filter(|_| is_named)
                .map_or(words, |split| split.0);
            Extent::new(
                end - after.len(),
                end - after.len() + words.trim_end_matches(is_gap).len(),
            )
        };
        (words.len() > 0).then(|| Choice {
            whole: own.join(words),
            words,
            is_chosen,
        })
    };
    (0..boxes.len()).map(choice).collect()
}

fn options(sentence: &Excerpt) -> Option<Excerpt> {
    let text = sentence.text.as_str();
    let choices = choices(text)?;
    let are_together = |a: &Choice, b: &Choice| {
        text.get(a.whole.end..b.whole.start)
            .is_some_and(|between| !between.contains(char::is_alphanumeric))
    };
    let (mut spelled, mut done) = (Excerpt::default(), 0);
    for group in choices.chunk_by(are_together) {
        spelled.append(&sentence.part(done, group[0].whole.start.max(done)));
        done = group[group.len() - 1].whole.end;
        let (chosen, others): (Vec<&Choice>, Vec<&Choice>) =
            group.iter().partition(|choice| choice.is_chosen);
        // 否 needs no 不是是 beside it.
        let is_opposite = |other: &&Choice| {
            chosen
                .iter()
                .any(|own| are_opposites(&text[own.words], &text[other.words]))
        };
        let others = others.into_iter().filter(|other| !is_opposite(other));
        let mut separator = "";
        for choice in chosen.iter().copied().chain(others) {
            spelled.glue(separator);
            spelled.glue(match (choice.is_chosen, chosen.is_empty()) {
                (true, _) => "",
                (false, true) => "未选择",
                (false, false) => "不是",
            });
            spelled.append(&sentence.part(choice.words.start, choice.words.end));
            separator = "，";
        }
    }
    spelled.append(&sentence.part(done, text.len()));
    Some(spelled)
}

fn are_opposites(a: &str, b: &str) -> bool {
    let denies = |a: &str, b: &str| {
        [("是", "否"), ("有", "无"), ("有", "無")].contains(&(a, b))
            || b.strip_prefix(['不', '未', '非']) == Some(a)
    };
    denies(a, b) || denies(b, a)
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_ticked_option_holds() {
        for (text, spelled) in [
            ("取件：☐自提 ☑快递 ☐跑腿", "取件：快递，不是自提，不是跑腿"),
            (
                "房型：■单间 □套间；含早：是□ 否□",
                "房型：■单间 □套间；含早：是□ 否□",
            ),
            ("性别：□男 √女 住宿：☑是 □否", "性别：女，不是男 住宿：是"),
            ("住宿：是□ 否☑", "住宿：否"),
            ("本店是否提供发票：□是 ☑否", "本店不提供发票。"),
            ("☐我已成年", "未选择我已成年"),
            ("离线模式：✗", "离线模式：否"),
            ("姓名□□□，二○二三年，√2", "姓名□□□，二○二三年，√2"),
        ] {
            assert_eq!(super::spelled(text.into()).text, spelled);
        }
    }
}
