//! An answer's references: the marks that cite its sources, and the list of them at its end.

use super::citation;
use crate::lexicon::{HasAny, words};
use crate::span::Extent;
use crate::text::{Text, raised_digit};

/// A range of more sources than this is no citation.
const LONGEST_RANGE: usize = 20;
/// In characters. A longer line is more than a title and an address.
const LONGEST_ENTRY: usize = 160;

/// One source that an answer cites. [2,3] is two marks with one extent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mark {
    pub extent: Extent,
    /// As it is written.
    pub number: usize,
    /// What its style calls the first source: 0 or 1.
    pub first: usize,
}

/// The numbers of a mark such as [1,3-5], and what its style counts from.
fn numbers(mark: &str) -> (Vec<usize>, usize) {
    let lowered = |c| {
        raised_digit(c)
            .and_then(|digit| char::from_digit(digit, 10))
            .unwrap_or(c)
    };
    let folded = Text::new(&mark.chars().map(lowered).collect::<String>());
    let mark = folded.folded().split('†').next().unwrap_or_default();
    // 【4:0†…】 is the first result of the search in a thread's message 4.
    let search = mark
        .split_once(':')
        .filter(|(message, _)| message.ends_with(|c: char| c.is_ascii_digit()));
    let from_zero = search.is_some()
        || mark.starts_with("##")
        || mark[mark.ceil_char_boundary(1)..].starts_with("id");
    let digits = |part: &str| {
        part.matches(|c: char| c.is_ascii_digit())
            .collect::<String>()
            .parse::<usize>()
            .ok()
    };
    let mut numbers = Vec::new();
    for part in search
        .map_or(mark, |(_, result)| result)
        .split([',', '、', ' '])
    {
        match part
            .split_once('-')
            .and_then(|(low, high)| digits(low).zip(digits(high)))
        {
            Some((low, high)) => numbers.extend((low..=high).take(LONGEST_RANGE)),
            None => numbers.extend(digits(part)),
        }
    }
    (numbers, usize::from(!from_zero))
}

/// The length of the words that `text` begins with, if they name a source by its number: 根据文档2，.
fn attribution(text: &str) -> Option<(usize, Vec<usize>)> {
    let strip = |text: &'_ str, words: &[&str]| {
        words
            .iter()
            .find(|word| text.starts_with(**word))
            .map(|word| word.len())
    };
    let mut at = strip(text, words!("leads to a source"))?;
    let mut numbers = Vec::new();
    loop {
        let next = at
            + strip(&text[at..], &["和", "与", "及", "、"])
                .filter(|_| !numbers.is_empty())
                .unwrap_or(0);
        let Some(name) =
            strip(&text[next..], words!("numbered source")).or((next > at).then_some(0))
        else {
            break;
        };
        let rest = text[next + name..].trim_start_matches([' ', '[', '【']);
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        // 根据资料2023年…, 根据文档3天内…
        if !(1..=2).contains(&digits)
            || crate::value::Unit::begins(&rest[digits..])
            || rest[digits..].starts_with('.')
        {
            break;
        }
        numbers.extend(rest[..digits].parse::<usize>().ok());
        at = text.len() - rest[digits..].trim_start_matches([']', '】']).len();
    }
    at += strip(&text[at..], words!("ends an attribution")).unwrap_or(0);
    at += strip(&text[at..], &["，", ","]).unwrap_or(0);
    (!numbers.is_empty()).then_some((at, numbers))
}

/// The citations of `text`, in order.
pub(crate) fn marks(text: &str) -> Vec<Mark> {
    let mut marks: Vec<Mark> = Vec::new();
    let mut add = |extent: Extent, (numbers, first): (Vec<usize>, usize)| {
        if !marks
            .iter()
            .rev()
            .take(LONGEST_RANGE)
            .any(|mark| mark.extent.contains(extent))
        {
            marks.extend(numbers.into_iter().map(|number| Mark {
                extent,
                number,
                first,
            }));
        }
    };
    let mut bracketed = citation::marks(text).into_iter().peekable();
    for (at, _) in text.char_indices() {
        if let Some((length, numbers)) = attribution(&text[at..]) {
            add(Extent::new(at, at + length), (numbers, 1));
        }
        while let Some(extent) = bracketed.next_if(|extent| extent.start <= at) {
            add(extent, numbers(&text[extent]));
        }
    }
    marks
}

/// The lines of `answer` that only list its sources.
pub(crate) fn reference_lines(answer: &str) -> Vec<Extent> {
    let (mut found, mut start, mut is_listing) = (Vec::new(), 0, false);
    for line in answer.split_inclusive('\n') {
        let extent = Extent::new(start, start + line.len());
        start = extent.end;
        let is_decoration = |c: char| !c.is_alphanumeric() && !"[【《".contains(c);
        let words = line.trim_start_matches(is_decoration).trim_end();
        if words.is_empty() {
            continue;
        }
        let (label, entries) = words.split_once(['：', ':']).unwrap_or((words, ""));
        let is_label = words!("heads a list of sources")
            .contains(&Text::new(label.trim_matches(|c: char| !c.is_alphanumeric())).folded());
        let entry = if is_label {
            entries.trim_start_matches(is_decoration)
        } else {
            words
        };
        let is_marked = citation::leading(entry).is_some();
        let is_title = entry.starts_with_any(&["《", "[", "http"])
            || entry.starts_with_any(words!("numbered source"));
        // A sentence that has a mark before it, or stands under such a heading, is still a sentence.
        let is_entry = entry.chars().nth(LONGEST_ENTRY).is_none()
            && !entry.trim_end_matches('。').contains(['。', '！']);
        let is_plain = !entry.contains(['，', '。']);
        let is_listed = is_listing
            && !line.starts_with('#')
            && line
                .trim_start()
                .starts_with(|c: char| c.is_ascii_digit() || "-*•".contains(c));
        is_listing = match is_label {
            true => entry.is_empty() || (is_entry && (is_marked || is_title)),
            false if is_listing => is_entry && (is_marked || is_title || (is_listed && is_plain)),
            false => {
                is_marked
                    && is_entry
                    && is_plain
                    && answer[..extent.start]
                        .contains(&entry[..citation::leading(entry).unwrap_or(0)])
            }
        };
        found.extend(is_listing.then_some(extent));
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_style_of_mark_has_its_own_numbering() {
        for (text, positions) in [
            ("周一闭馆[1][3]。", &[0, 2][..]),
            ("周一闭馆[1,3-4]。", &[0, 2, 3]),
            ("周一闭馆 [ID:0] ##2$$。", &[0, 2]),
            ("周一闭馆【2†须知】【7:0†source】。", &[1, 0]),
            ("周一闭馆<sup>2</sup>，周二开放<sup>[3]</sup>。", &[1, 2]),
            ("根据文档2和文档3，周一闭馆。", &[1, 2]),
            ("据资料[4]显示，周一闭馆。", &[3]),
            ("利率为【3】%，期限[30]天，占地90m<sup>2</sup>。", &[]),
            ("根据资料2023年已停用，根据文档3天内可退。", &[]),
        ] {
            let found: Vec<usize> = marks(text)
                .iter()
                .map(|mark| mark.number - mark.first)
                .collect();
            assert_eq!(found, positions, "{text}");
        }
    }

    #[test]
    fn a_list_of_sources_ends_where_a_sentence_begins() {
        for (answer, lines) in [
            (
                "周一闭馆[1]。\n\n**参考资料**\n- [1] 入馆须知\n- 《票务规定》\n门票40元。",
                3,
            ),
            ("周一闭馆[2]。\n[2] 入馆须知", 1),
            ("📚 来源：[1] 入馆须知；[2] 票价表", 1),
            ("来源：云南高山茶园", 0),
            ("依据：\n1. 馆内每周一检修，不对外开放。", 1),
            ("[1] 周一闭馆", 0),
        ] {
            assert_eq!(reference_lines(answer).len(), lines, "{answer}");
        }
    }
}
