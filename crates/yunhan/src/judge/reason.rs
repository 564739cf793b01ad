//! The one sentence that says why a pair has its label.

use super::Judgement;
use crate::finding::{Agreement, Effect};
use crate::label::Label;
use crate::language::Language;

const MOST_QUOTED: usize = 4;

pub(super) fn reason(judgement: &Judgement, language: Language) -> String {
    let label = judgement.label;
    let is_open = !label.entails() && !label.contradicts();
    if let Some(finding) = judgement
        .findings
        .iter()
        .find(|finding| finding.effect == Effect::Contradicts || is_open)
    {
        return finding.phrase.get(language).to_owned();
    }
    let quoted: Vec<String> = judgement
        .unmatched
        .iter()
        .take(MOST_QUOTED)
        .map(|span| format!("“{}”", span.text))
        .collect();
    let mut reason = if quoted.is_empty() || label == Label::Bidirectional {
        with_no_new_words(label, language).to_owned()
    } else {
        with_new_words(label, &quoted.join(language.pick(", ", "、")), language)
    };
    if let Some(Agreement {
        text, hypothesis, ..
    }) = judgement.agreements.first().filter(|_| label.entails())
    {
        let (theirs, ours) = (&text.text, &hypothesis.text);
        reason += &language.pick(
            format!(" “{ours}” follows from “{theirs}”."),
            format!("由“{theirs}”可得“{ours}”。"),
        );
    }
    reason
}

fn with_no_new_words(label: Label, language: Language) -> &'static str {
    match label {
        Label::Bidirectional => {
            language.pick("Each says what the other says.", "两段文字意思相同。")
        }
        _ if label.entails() => language.pick(
            "The text says all that the hypothesis says.",
            "假设的内容文本都已说到。",
        ),
        _ if label.contradicts() => language.pick(
            "What the text says conflicts with this.",
            "与文本的说法冲突。",
        ),
        Label::Reverse => language.pick(
            "The hypothesis says all that the text says, and more.",
            "假设包含文本的全部内容，且说得更多。",
        ),
        _ => language.pick("The text does not say this.", "文本没有这层意思。"),
    }
}

fn with_new_words(label: Label, words: &str, language: Language) -> String {
    match label {
        _ if label.entails() => language.pick(
            format!("The text implies {words}, and says the rest."),
            format!("{words}可由文本推出，其余内容文本已说到。"),
        ),
        _ if label.contradicts() => language.pick(
            format!("The text conflicts with {words}."),
            format!("{words}与文本冲突。"),
        ),
        Label::Reverse => language.pick(
            format!("The hypothesis says all that the text says, and adds {words}."),
            format!("假设包含文本的全部内容，另加{words}。"),
        ),
        _ => language.pick(
            format!("The text does not say {words}."),
            format!("文本没有提到{words}。"),
        ),
    }
}
