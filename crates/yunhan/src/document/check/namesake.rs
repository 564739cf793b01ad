//! Chunks about a product whose name is nearly that of the claim's subject: 标准版 beside 专业版.
//!
//! They say the same kind of thing in the same words, so a claim copied from the wrong one would pass. Such a chunk is
//! not heard, unless anything ties the two together.

use std::ops::{Range, RangeInclusive};

use super::sentence::Reply;
use super::sources::Sources;
use crate::lexicon::{HasAny, words};
use crate::passage::{Hit, Passage, Role};
use crate::structure::label_length;
use crate::text::Text;

/// In bytes. A longer source is a document, and its title is not the subject of all that it says.
const LONGEST_CHUNK: usize = 3000;
// In characters: what two names must share, and how long the parts that tell them apart may be.
const LEAST_SHARED: usize = 2;
const TELLING: RangeInclusive<usize> = 2..=5;

/// Chunks on two products of a series are at least this alike. Those on 退货政策 and 售后政策 are not, and add to each other.
const PARALLEL: f32 = 0.4;

/// A source that opens with a title or a label.
struct Chunk {
    source: usize,
    passages: Range<usize>,
    /// Folded.
    name: Vec<char>,
}

impl Chunk {
    fn new(sources: &Sources, source: usize) -> Option<Self> {
        let (passages, text) = (&sources.index.passages, &sources.given[source].text);
        let start = passages.partition_point(|passage| passage.source < source);
        let end = passages.partition_point(|passage| passage.source <= source);
        let name = Text::new(name(&passages[start]).filter(|_| text.len() <= LONGEST_CHUNK)?);
        Some(Self {
            source,
            passages: start..end,
            name: name.folded().trim_end_matches(':').chars().collect(),
        })
    }
}

fn name(first: &Passage) -> Option<&str> {
    let words = first.body.text.as_str();
    match first.role {
        Role::Heading => Some(words),
        Role::Sentence => label_length(words).map(|length| &words[..length]),
        _ => None,
    }
}

/// The parts in which two like names differ.
fn telling_parts(names: [&[char]; 2]) -> Option<[String; 2]> {
    let [a, b] = names;
    let splits_code = |name: &[char], at: usize| {
        let is_code = |at: usize| name.get(at).is_some_and(char::is_ascii_alphanumeric);
        at > 0 && is_code(at - 1) && is_code(at)
    };
    let shared = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let start = (0..=shared).rfind(|&at| !names.iter().any(|name| splits_code(name, at)))?;
    let room = (a.len().min(b.len()) - start).checked_sub(*TELLING.start())?;
    let ends = a.iter().rev().zip(b.iter().rev());
    let shared = ends.take_while(|(a, b)| a == b).count().min(room);
    let end = (0..=shared).rfind(|&length| {
        !names
            .iter()
            .any(|name| splits_code(name, name.len() - length))
    })?;
    let parts = names.map(|name| &name[start..name.len() - end]);
    let is_telling = parts.iter().all(|part| TELLING.contains(&part.len()));
    let is_even = a.len() == b.len();
    let [a, b] = parts.map(String::from_iter);
    // Names in one series swap a word for one as long, or add to it.
    let is_of_a_series = a != b && (is_even || a.contains(&b) || b.contains(&a));
    (is_telling && is_of_a_series && start + end >= LEAST_SHARED).then_some([a, b])
}

/// Whether `text` has `part`, other than within the `other` one: 金卡 is not in 白金卡.
fn mentions(text: &str, part: &str, other: &str) -> bool {
    let within = other.matches(part).count() * text.matches(other).count();
    text.matches(part).count() > within
}

/// The sources, of those that the `hits` are in, that are about a namesake of what sentence `at` speaks of.
pub(super) fn namesakes(reply: &Reply, at: usize, sources: &Sources, hits: &[Hit]) -> Vec<usize> {
    let sentence = &reply.sentences[at];
    let mut found: Vec<usize> = hits
        .iter()
        .map(|hit| sources.index.passages[hit.passage].source)
        .collect();
    found.sort_unstable();
    found.dedup();
    let said = [
        &sentence.leads.join(":"),
        &sentence.subject,
        sentence.body.as_str(),
    ]
    .join(" ");
    if found.len() < 2 || said.has_any(words!("sets beside another")) {
        return Vec::new();
    }
    let chunks: Vec<Chunk> = found
        .into_iter()
        .filter_map(|source| Chunk::new(sources, source))
        .collect();
    // Few chunks get past their names, so the rest of one is folded only then.
    let text = |chunk: &Chunk| Text::new(&sources.given[chunk.source].text);
    let is_namesake = |theirs: &Chunk, ours: &Chunk| {
        telling_parts([&ours.name, &theirs.name]).is_some_and(|[own, other]| {
            let mut context = reply.texts_near(at).chain([said.as_str()]);
            let (index, name) = (&sources.index, String::from_iter(&ours.name));
            // The brand may be left out, but nothing after it.
            let short_name = name.find(&own).map_or(&name[..], |start| &name[start..]);
            mentions(&said, &own, &other)
                && said.contains(short_name)
                && index.likeness(ours.passages.clone(), index, theirs.passages.clone()) >= PARALLEL
                && !mentions(text(theirs).folded(), &own, &other)
                && !mentions(text(ours).folded(), &other, &own)
                && !context.any(|text| mentions(text, &other, &own))
        })
    };
    let namesakes = chunks
        .iter()
        .filter(|theirs| chunks.iter().any(|ours| is_namesake(theirs, ours)));
    namesakes.map(|chunk| chunk.source).collect()
}

#[cfg(test)]
mod tests {
    use super::super::{Answer, Source};
    use super::*;
    use crate::judge::Judge;

    #[test]
    fn like_names_differ_in_a_short_part() {
        for (names, parts) in [
            (["云记标准版", "云记专业版"], Some(["标准", "专业"])),
            (["净水器r100参数", "净水器r150参数"], Some(["r100", "r150"])),
            (["山居大床房", "山居豪华大床房"], Some(["大床", "豪华大床"])),
            (["退货", "换货"], None),
            (["云记发票说明", "云记新用户说明"], None),
            (["云记标准版", "云记标准版"], None),
            (["云记标准版", "云记的发票和退款问题"], None),
        ] {
            let [a, b] = names.map(|name| name.chars().collect::<Vec<_>>());
            let parts = parts.map(|parts| parts.map(String::from));
            assert_eq!(telling_parts([&a, &b]), parts, "{names:?}");
        }
    }

    #[test]
    fn a_namesake_is_not_heard_unless_something_ties_it_in() {
        let (judge, standard) = (Judge::fast(), "云记标准版：每月12元。可导出文本。");
        let plain = "云记专业版：每月30元。可导出表格。";
        let tied = "云记专业版：每月30元。含标准版。可导出表格。";
        let unlike = "云记付费版：下单之后七天内，凭订单号向客服申请发票。";
        for (other, question, answer, unheard) in [
            (plain, "", "标准版可导出表格。", vec![1]),
            (plain, "", "专业版可导出文本。", vec![0]),
            (tied, "", "专业版可导出文本。", vec![]),
            (plain, "和专业版差多少？", "标准版每月少18元。", vec![]),
            (plain, "", "标准版每月更便宜。", vec![]),
            (plain, "", "可导出表格。", vec![]),
            (plain, "", "按标准可导出表格。", vec![]),
            (unlike, "", "标准版每月可开发票。", vec![]),
        ] {
            let given = [Source::new("1", standard), Source::new("2", other)];
            let sources = Sources::new(&judge, None, &given).unwrap();
            let hits = sources.index.search(answer);
            let answer = Answer {
                text: answer.into(),
                question: Some(question.into()),
                ..Answer::default()
            };
            let reply = Reply::new(&judge, &answer).unwrap();
            let found = namesakes(&reply, 0, &sources, &hits);
            assert_eq!(found, unheard, "{}", answer.text);
        }
    }
}
