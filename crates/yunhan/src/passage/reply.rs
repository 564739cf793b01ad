//! Reads a short reply (是的，三年。) together with its question, in an answer or in a source's FAQ.

use super::{Passage, Role};
use crate::analysis::{Analysis, Class};
use crate::lexicon::{HasAny, words};
use crate::span::Extent;
use crate::structure::{Excerpt, label_length};
use crate::text::{Text, segment, sentences};

/// A longer answer is taken to be a sentence of its own.
const LONGEST: usize = 16;
/// In characters. A longer question is more than one thing.
const LONGEST_QUESTION: usize = 100;
/// How a question offers both ways, and what it is as a statement and as a denial.
const EITHER_WAY: [[&str; 3]; 12] = [
    ["是不是", "是", "不是"],
    ["是否有", "有", "没有"],
    ["是否为", "为", "不是"],
    ["是否已", "已", "未"],
    ["是否", "", "不"],
    ["有没有", "有", "没有"],
    ["能不能", "能", "不能"],
    ["能否", "能", "不能"],
    ["可不可以", "可以", "不可以"],
    ["会不会", "会", "不会"],
    ["需不需要", "需要", "不需要"],
    ["要不要", "要", "不要"],
];

/// Something that a sentence claims.
#[derive(Clone)]
pub(crate) struct Part {
    pub claim: Excerpt,
    /// The reply says no to it, and no place was found for a negation.
    pub is_denied: bool,
}

impl Part {
    pub fn plain(claim: Excerpt) -> Self {
        Self {
            claim,
            is_denied: false,
        }
    }
}

/// Makes a statement of `reply` if it is a short answer to `before`.
pub(super) fn resolve(before: &mut Passage, reply: &mut Passage) {
    if !(before.role == Role::Question || before.body.text.ends_with(['？', '?']))
        || reply.role != Role::Sentence
    {
        return;
    }
    let unlabelled = |words: &Excerpt| words.after(label_length(&words.text).unwrap_or(0));
    // In a dialogue 我 and 您 change places, so its turns stay as they are.
    if before.role != Role::Question
        && (before.label.is_some() || label_length(&reply.body.text).is_some())
    {
        return;
    }
    let parts = parts(&unlabelled(&before.body).text, &reply.body).unwrap_or_default();
    if parts.is_empty() || parts.iter().any(|part| part.is_denied) {
        return;
    }
    let mut stated = Excerpt::default();
    for part in parts {
        match part.claim.origin() {
            Some(_) => stated.append(&part.claim),
            None => stated.render(&part.claim.text, reply.extent),
        }
    }
    stated.set_source(reply.source);
    reply.body = stated;
    reply.extent = reply.extent.join(before.extent);
    // The statement has the question's words, and the question beside it would blur a denial.
    if before.role == Role::Question {
        reply.heading = before.heading;
    }
    before.role = Role::Question;
}

/// A form's 是否…：否 as a statement.
pub(super) fn answered(line: &Excerpt) -> Option<Excerpt> {
    let (question, answer) = line
        .text
        .trim_end_matches('。')
        .rsplit_once(['：', ':', '？', '?', ' '])?;
    let affirms = affirms(answer.trim()).filter(|_| question.contains("是否"))?;
    let mut stated = Excerpt::default();
    let question = question.trim_end_matches(['：', ':', '？', '?', ' ']);
    stated.render(
        &(statement(question, affirms)? + "。"),
        line.origin().unwrap_or_default(),
    );
    Some(stated)
}

fn affirms(reply: &str) -> Option<bool> {
    let folded = Text::new(reply);
    let word = folded
        .folded()
        .trim_end_matches(['哦', '呢', '呀', '啊', '哈', '~']);
    let lists = [(words!("says yes"), true), (words!("says no"), false)];
    lists
        .into_iter()
        .find(|(words, _)| words.contains(&word))
        .map(|(_, affirms)| affirms)
}

/// A question of yes or no as a statement or a denial. `None` if there is no sure place for the negation.
fn statement(asked: &str, affirms: bool) -> Option<String> {
    if let Some([asking, yes, no]) = EITHER_WAY
        .iter()
        .find(|[asking, ..]| asked.contains(asking))
    {
        return Some(asked.replacen(asking, if affirms { yes } else { no }, 1));
    }
    if affirms {
        return Some(asked.to_owned());
    }
    let last_clause = Extent::new(asked.rfind(',').map_or(0, |at| at + 1), asked.len());
    let words = segment(asked, last_clause);
    let verb = words
        .iter()
        .find(|word| words!("takes a negation").contains(&&asked[word.extent]))?;
    let (before, after) = asked.split_at(verb.extent.start);
    Some(format!(
        "{before}{}{after}",
        if after.starts_with('有') {
            "没"
        } else {
            "不"
        }
    ))
}

/// What `answer` claims as a reply to `question`, or `None` if it stands by itself.
pub(crate) fn parts(question: &str, answer: &Excerpt) -> Option<Vec<Part>> {
    let opening = answer.text.split(['，', ',', '。', '！', '!']).next()?;
    let affirms = affirms(opening);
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
        && Analysis::new(&rest.text).is_ok_and(|rest| {
            rest.terms.iter().all(|term| term.class != Class::Verb)
                || rest.events().iter().all(|event| event.subject().is_none())
        });
    let question = Text::new(question);
    let (mut parts, mut is_used) = (Vec::new(), rest.is_empty());
    for extent in sentences(question.folded()) {
        let asked = question.folded()[extent].trim_start_matches("请问");
        let asked = asked.trim_matches(['?', '。', ',', '呢', '吗', '呀', '啊']);
        if asked.chars().count() > LONGEST_QUESTION
            || asked.has_any(words!("asks why or how")) && !asked.contains("怎么样")
        {
            continue;
        }
        let gap = words!("question word")
            .iter()
            .find_map(|word| Some((*word, asked.split_once(word)?)));
        match (gap, affirms) {
            (Some((word, (before, after))), _) if is_fragment && !is_used => {
                parts.push(Part::plain(filled(
                    before,
                    &rest,
                    without_measure_word(word, after, &rest.text),
                )));
                is_used = true;
            }
            // To 不能退吗, both 是的 and 不能 mean that it cannot.
            (None, Some(_)) if is_negative(asked) => {}
            (None, Some(affirms)) => {
                let affirmed = statement(asked, true)?;
                let stated = statement(asked, affirms);
                parts.push(Part {
                    is_denied: stated.is_none(),
                    claim: filled(
                        stated.as_ref().unwrap_or(&affirmed),
                        &Excerpt::default(),
                        "",
                    ),
                });
                if let Some(claim) = (is_fragment && !is_used)
                    .then(|| corrected(&affirmed, &rest))
                    .flatten()
                {
                    parts.push(Part::plain(claim));
                    is_used = true;
                }
            }
            _ => {}
        }
    }
    if !parts.is_empty() && !is_used {
        parts.push(Part::plain(filled("", &rest, "")));
    }
    Some(parts).filter(|parts| !parts.is_empty())
}

fn is_negative(asked: &str) -> bool {
    let last_clause = asked.rsplit(',').next().unwrap_or_default();
    let mut negations = last_clause.match_indices(['不', '没']);
    !EITHER_WAY.iter().any(|[asking, ..]| asked.contains(asking))
        && negations.any(|(at, negation)| {
            last_clause[at + negation.len()..].starts_with_any(words!("takes a negation"))
        })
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

#[cfg(test)]
mod tests {
    use crate::passage::composed;

    #[test]
    fn a_question_asserts_only_what_its_answer_says() {
        for (text, stated) in [
            ("问：宠物可以入园吗？\n答：不可以。", "宠物不可以入园。"),
            ("问：是否提供轮椅？\n答：是的。", "提供轮椅。"),
            ("## 停车费是多少？\n每小时5元。", "停车费是每小时5元。"),
            ("园内有餐厅吗？没有。", "园内没有餐厅。"),
            ("问：不能带食物吗？\n答：是的。", "不能带食物吗？是的。"),
        ] {
            assert_eq!(composed(text), [stated]);
        }
    }
}
