//! What changed, in a sentence.

use super::wording::Difference;
use crate::language::Language;
use crate::lexicon::words;
use crate::text::Text;

/// A reason names this many edits, and quotes this many characters of each.
const MOST_NAMED: usize = 3;
const LONGEST_QUOTE: usize = 24;

pub(super) enum Reason {
    Added,
    Removed,
    Harmless,
    Words(Vec<Difference>),
    /// From under one heading, lead-in or label to under another.
    Moved(Option<String>, Option<String>),
    /// The sentences that it followed and follows.
    Antecedent(String, String),
    Order,
    /// The reference that now leads to another clause.
    Reference(String),
    Link,
    Unread,
    Code,
}

fn quoted(text: &str) -> String {
    let text = text.trim().trim_end_matches(['。', '：', '；']);
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("“{}…”", &text[..end]),
        None => format!("“{text}”"),
    }
}

/// What a modal makes of its sentence.
fn force(words: &str, language: Language) -> Option<&'static str> {
    let text = Text::new(words);
    let forces = [
        (words!("forbids"), language.pick("a prohibition", "禁止")),
        (words!("exempts"), language.pick("an exemption", "免除")),
        (words!("obliges"), language.pick("a duty", "义务")),
        (words!("permits"), language.pick("a permission", "许可")),
    ];
    forces
        .into_iter()
        .find(|(modals, _)| modals.contains(&text.folded()))
        .map(|(_, force)| force)
}

fn edit((old, new): &Difference, language: Language) -> String {
    let named = |words: &str| match force(words, language) {
        Some(force) => language.pick(
            format!("{} ({force})", quoted(words)),
            format!("{}（{force}）", quoted(words)),
        ),
        None => quoted(words),
    };
    let (was, now) = (named(old), named(new));
    match (old.trim().is_empty(), new.trim().is_empty()) {
        (true, _) => language.pick(format!("{now} is added"), format!("增加{now}")),
        (_, true) => language.pick(format!("{was} is removed"), format!("删去{was}")),
        _ => language.pick(format!("{was} becomes {now}"), format!("{was}改为{now}")),
    }
}

impl Reason {
    pub fn spelled_out(&self, language: Language) -> String {
        let fixed = |english: &str, chinese: &str| language.pick(english, chinese).to_owned();
        match self {
            Self::Added => fixed("Only the new version has this.", "仅新版有此内容。"),
            Self::Removed => fixed("Only the old version has this.", "仅旧版有此内容。"),
            Self::Harmless => fixed(
                "Only the wording, the script or the layout differs.",
                "仅措辞、字形或排版不同。",
            ),
            Self::Order => fixed(
                "Its place among ordered steps has changed.",
                "在有先后之分的各项中，其次序已改变。",
            ),
            Self::Link => fixed("A link leads elsewhere.", "链接指向的地址已改变。"),
            Self::Unread => fixed(
                "Something that could not be read differs; compare it by eye.",
                "未能读取的内容有所不同，请人工比对。",
            ),
            Self::Code => fixed("The code differs.", "代码不同。"),
            Self::Words(differences) => {
                let edits: Vec<String> = differences
                    .iter()
                    .take(MOST_NAMED)
                    .map(|difference| edit(difference, language))
                    .collect();
                let ending = if differences.len() > MOST_NAMED {
                    language.pick("; and more.", "，等等。")
                } else {
                    language.pick(".", "。")
                };
                edits.join(language.pick("; ", "；")) + ending
            }
            Self::Moved(from, to) => {
                let [from, to] = [from, to].map(|heading| {
                    heading
                        .as_deref()
                        .map_or(fixed("no heading", "无标题处"), quoted)
                });
                language.pick(
                    format!("It stood under {from}, and now stands under {to}."),
                    format!("原在{from}之下，现在{to}之下。"),
                )
            }
            Self::Antecedent(was, now) => {
                let (was, now) = (quoted(was), quoted(now));
                language.pick(
                    format!("It followed {was}, and now follows {now}."),
                    format!("原接{was}，现接{now}。"),
                )
            }
            Self::Reference(cited) => {
                let cited = quoted(cited);
                language.pick(
                    format!("{cited} now refers to another clause."),
                    format!("{cited}所指的条款已不同。"),
                )
            }
        }
    }
}
