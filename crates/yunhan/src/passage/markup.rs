//! What a line holds besides its words: Markdown, citation marks and list numbers.

use pulldown_cmark::{Event, Parser, Tag};

use super::excerpt::{Excerpt, Stretch};
use crate::span::Extent;

/// The words of `stretch`.
pub(super) fn words(source: usize, stretch: Stretch) -> Excerpt {
    let text = stretch.text;
    let mut hidden: Vec<Extent> = ["**", "`"]
        .iter()
        .flat_map(|mark| text.match_indices(mark))
        .map(|(at, mark)| Extent::new(at, at + mark.len()))
        .collect();
    hidden.extend(
        text.match_indices(super::unseen::BLANK)
            .map(|(at, blank)| Extent::new(at, at + blank.len())),
    );
    if text.contains("](") || text.contains('<') {
        for (event, range) in Parser::new(text).into_offset_iter() {
            let target = text[range.clone()].rfind("](").map(|at| range.start + at);
            match (event, target) {
                (Event::Start(Tag::Link { .. }), Some(target))
                    if !is_citation(&text[range.start + 1..target]) =>
                {
                    hidden.extend([
                        Extent::new(range.start, range.start + 1),
                        Extent::new(target, range.end),
                    ]);
                }
                (Event::Start(Tag::Link { .. } | Tag::Image { .. }), Some(_))
                | (Event::InlineHtml(_), _) => hidden.push(Extent::new(range.start, range.end)),
                _ => {}
            }
        }
    }
    hidden.extend(
        text.match_indices(['[', '【', '［'])
            .filter_map(|(at, _)| Some(Extent::new(at, at + citation(&text[at..])?))),
    );
    hidden.sort_unstable();
    let (mut shown, mut done) = (Vec::new(), 0);
    for extent in hidden
        .into_iter()
        .chain([Extent::new(text.len(), text.len())])
    {
        shown.extend((done < extent.start).then(|| Extent::new(done, extent.start)));
        done = done.max(extent.end);
    }
    let mut excerpt = Excerpt::default();
    stretch
        .parts(shown)
        .for_each(|part| excerpt.quote(source, part));
    excerpt
}

/// The length of the citation mark that `text` begins with: `[1]`, `【2,3】`, `[^4]`, `[来源5]`.
pub(super) fn citation(text: &str) -> Option<usize> {
    let inside = text.strip_prefix(['[', '【', '［'])?;
    let (end, closer) = inside
        .char_indices()
        .take(24)
        .find(|(_, c)| "]】］".contains(*c))?;
    is_citation(&inside[..end]).then(|| text.len() - inside.len() + end + closer.len_utf8())
}

fn is_citation(inside: &str) -> bool {
    let labels = [
        "^", "来源", "资料", "文档", "文献", "参考", "引用", "注", "citation", "source", "doc",
        "ref",
    ];
    let lower = inside.to_lowercase();
    let numbers = labels
        .iter()
        .fold(lower.as_str(), |rest, label| rest.trim_start_matches(label));
    let numbers = numbers.split('†').next().unwrap_or_default();
    numbers.contains(char::is_numeric)
        && numbers
            .split([',', '，', '、', '-', ':', '：', ' '])
            .all(|number| number.chars().count() <= 3 && number.chars().all(char::is_numeric))
}

/// How a line is numbered or marked.
#[derive(Clone, Copy)]
pub(super) struct Marker {
    /// In bytes.
    pub length: usize,
    /// Lower is further out.
    pub level: u8,
}

pub(super) const LIST_ITEM: u8 = 30;

pub(super) fn marker(line: &str) -> Option<Marker> {
    let at = |rest: &str, level| {
        Some(Marker {
            length: line.len() - rest.len(),
            level,
        })
    };
    let chinese =
        |text| str::trim_start_matches(text, |c| "零〇一二三四五六七八九十百".contains(c));
    let arabic = |text| {
        str::trim_start_matches(text, |c: char| {
            c.is_ascii_digit() || ('０'..='９').contains(&c)
        })
    };
    let past = |text, skip: &dyn Fn(_) -> _| {
        Some(skip(text)).filter(|rest: &&str| (1..=9).contains(&(str::len(text) - rest.len())))
    };
    let number = |text| past(text, &chinese).or_else(|| past(text, &arabic));
    let hashes = line.len() - line.trim_start_matches('#').len();
    if hashes > 0 && hashes <= 6 {
        let rest = line[hashes..].trim_start();
        return at(
            &rest[marker(rest).map_or(0, |inner| inner.length)..],
            hashes as u8,
        );
    }
    if let Some(rest) = line.strip_prefix('第').and_then(number) {
        let level = [("章", 10), ("节", 11), ("節", 11), ("条", 12), ("條", 12)]
            .iter()
            .find_map(|&(unit, level)| Some((rest.strip_prefix(unit)?, level)));
        return level
            .filter(|(rest, _)| {
                rest.is_empty() || rest.starts_with([' ', '　', '：', ':', '、', '\t', '【', '（'])
            })
            .and_then(|(rest, level)| at(rest.trim_start_matches(['：', ':', '、']), level));
    }
    if let Some(rest) = line
        .strip_prefix(['（', '('])
        .and_then(number)
        .and_then(|rest| rest.strip_prefix(['）', ')']))
    {
        return at(
            rest,
            if line.chars().nth(1).is_some_and(|c| c.is_ascii_digit()) {
                25
            } else {
                14
            },
        );
    }
    if let Some(rest) = past(line, &chinese).and_then(|rest| rest.strip_prefix(['、', '．', '.']))
    {
        return at(rest, 13);
    }
    if let Some(mut rest) = past(line, &arabic).filter(|rest| line.len() - rest.len() <= 3) {
        let mut depth = 0;
        while let Some(deeper) = rest.strip_prefix('.').and_then(|rest| past(rest, &arabic)) {
            (rest, depth) = (deeper, depth + 1);
        }
        // 1.2 and a space opens a clause; 1.2亿 does not, and neither does 1.2 亿.
        let counted = rest
            .trim_start()
            .starts_with(['亿', '万', '%', '元', '米', '倍', '吨']);
        let closed = rest
            .strip_prefix(['.', '、', '．', ')', '）'])
            .or(Some(rest).filter(|rest| depth > 0 && rest.starts_with([' ', '　']) && !counted));
        return at(closed?, 20 + depth.min(4));
    }
    let bullet = line
        .strip_prefix(['-', '*', '+', '>'])
        .filter(|rest| rest.starts_with(' '));
    at(
        bullet.or_else(|| line.strip_prefix(|c| "•·●▪".contains(c) || ('①'..='⑳').contains(&c)))?,
        LIST_ITEM,
    )
}
