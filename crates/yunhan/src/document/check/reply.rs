//! Reads a short answer (是的，三年。) together with its question.

use super::Part;
use crate::analysis::Analysis;
use crate::passage::Excerpt;
use crate::text::{Text, sentences};

const YES: [&str; 14] = [
    "是的",
    "是",
    "对的",
    "对",
    "没错",
    "正确",
    "可以",
    "可以的",
    "能",
    "有",
    "有的",
    "会",
    "需要",
    "支持",
];
const NO: [&str; 15] = [
    "不是",
    "不是的",
    "不",
    "否",
    "不对",
    "不可以",
    "不能",
    "不行",
    "没有",
    "不会",
    "不需要",
    "不用",
    "无需",
    "不支持",
    "不必",
];
/// Question words, the longer before the shorter.
const ASKING: [&str; 26] = [
    "多长时间",
    "什么时候",
    "什么时间",
    "什么地方",
    "多少钱",
    "哪一年",
    "哪一天",
    "怎么样",
    "多久",
    "多长",
    "多大",
    "多高",
    "多远",
    "多重",
    "多少",
    "何时",
    "哪里",
    "哪儿",
    "哪年",
    "哪天",
    "哪些",
    "如何",
    "什么",
    "谁",
    "哪",
    "几",
];
/// A longer answer is taken to be a sentence of its own.
const LONGEST: usize = 16;

/// What `answer` claims as a reply to `question`, or `None` if it stands by itself.
pub(super) fn parts(question: &str, answer: &Excerpt) -> Option<Vec<Part>> {
    let (opening, _) = answer
        .text
        .split_once(['，', ',', '。', '！', '!'])
        .unwrap_or((&answer.text, ""));
    let folded = Text::new(opening);
    let affirms = [(&YES[..], true), (&NO, false)]
        .into_iter()
        .find(|(words, _)| words.contains(&folded.folded()))
        .map(|found| found.1);
    let start = affirms.map_or(0, |_| opening.chars().count() + 1);
    let rest = answer.slice(
        start,
        answer
            .text
            .trim_end_matches(['。', '！', '!', '.'])
            .chars()
            .count(),
    );
    let is_fragment = rest.len() <= LONGEST
        && Analysis::new(&rest.text)
            .is_ok_and(|rest| rest.events().iter().all(|event| event.subject().is_none()));
    let question = Text::new(question);
    let asked = sentences(question.folded()).into_iter().map(|extent| {
        question.folded()[extent]
            .trim_start_matches("请问")
            .trim_matches(['?', '。', ',', '呢', '吗', '呀', '啊'])
    });
    let (mut parts, mut is_used) = (Vec::new(), rest.len() == 0);
    for asked in asked.filter(|asked| asked.chars().count() <= 100) {
        match (
            ASKING
                .iter()
                .find_map(|word| asked.split_once(word).map(|sides| (*word, sides))),
            affirms,
        ) {
            (Some((word, (before, after))), _) if is_fragment && !is_used => {
                parts.push(Part::plain(filled(
                    before,
                    &rest,
                    without_measure_word(word, after, &rest.text),
                )));
                is_used = true;
            }
            (None, Some(affirms)) => {
                let statement = [
                    ("是不是", "是"),
                    ("是否", ""),
                    ("有没有", "有"),
                    ("能不能", "能"),
                    ("能否", "能"),
                    ("可不可以", "可以"),
                    ("会不会", "会"),
                    ("需不需要", "需要"),
                    ("要不要", "要"),
                ]
                .iter()
                .fold(asked.to_owned(), |text, (asking, stating)| {
                    text.replace(asking, stating)
                });
                parts.push(Part {
                    claim: filled(&statement, &Excerpt::default(), ""),
                    is_denied: !affirms,
                });
                if is_fragment && !is_used {
                    parts.extend(
                        corrected(&statement, &rest)
                            .map(Part::plain)
                            .inspect(|_| is_used = true),
                    );
                }
            }
            _ => {}
        }
    }
    if !parts.is_empty() && !is_used {
        parts.push(Part::plain(rest));
    }
    Some(parts).filter(|parts| !parts.is_empty())
}

fn filled(before: &str, answer: &Excerpt, after: &str) -> Excerpt {
    let repeated = ["是", "为", "在", "有", "于"].iter().find(|word| {
        answer.text.starts_with(**word) && before.ends_with(['是', '为', '在', '有', '于'])
    });
    let mut claim = Excerpt::default();
    claim.glue(before);
    claim.append(&answer.slice(usize::from(repeated.is_some()), answer.len()));
    claim.glue(after);
    claim.glue("。");
    claim
}

/// The 年 of 几年 and the 个城市 of 哪个城市 go with the question word.
fn without_measure_word<'a>(word: &str, after: &'a str, answer: &str) -> &'a str {
    match word {
        "哪" | "哪些" | "什么" => after.find(['的', '是', '在']).map_or("", |at| &after[at..]),
        "几" | "多少" if !answer.ends_with(|c: char| c.is_ascii_digit()) => {
            crate::value::Unit::leading(after).map_or(after, |(_, length)| &after[length..])
        }
        _ => after,
    }
}

/// The question's statement with the answer's value in place of its own: 不是，两年。
fn corrected(statement: &str, answer: &Excerpt) -> Option<Excerpt> {
    let (asked, given) = (
        Analysis::new(statement).ok()?,
        Analysis::new(&answer.text).ok()?,
    );
    let value = given.mentions().first()?;
    let span = given.text().span(value.extent);
    let (before, after) = match asked
        .mentions()
        .iter()
        .rfind(|mention| mention.value.kind() == value.value.kind())
    {
        Some(old) => (
            &asked.folded()[..old.extent.start],
            &asked.folded()[old.extent.end..],
        ),
        None => return Some(filled(&format!("{statement},"), answer, "")),
    };
    Some(filled(before, &answer.slice(span.start, span.end), after))
}
