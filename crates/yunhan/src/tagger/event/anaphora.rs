//! Carries a subject from one sentence into the next. Within a sentence the labeller does this itself.

use super::{Argument, Event, Role};
use crate::lexicon::words;
use crate::span::Extent;

/// Whether `phrase` only points back at something: 他, 其, 该公司.
pub(crate) fn is_anaphor(phrase: &str) -> bool {
    let pointing = phrase.starts_with(['该', '此'])
        && (2..=4).contains(&phrase.chars().count())
        && !words!("此 that is no pronoun").contains(&phrase);
    pointing || words!("pronoun").contains(&phrase)
}

/// Fills the pronouns and missing subjects of one sentence's `events`, and returns what the next sentence is about.
pub(crate) fn resolve(
    folded: &str,
    sentence: Extent,
    events: &mut [Event],
    topic: Option<Extent>,
) -> Option<Extent> {
    let topic = title(folded, sentence, events).or(topic);
    let mut own = None;
    for event in events {
        let (predicate, has_subject) = (event.predicate, event.subject().is_some());
        let leads = |argument: &Argument| {
            argument.role.is_participant() && argument.extent.end <= predicate.start
        };
        match (
            event.arguments.iter_mut().find(|argument| leads(argument)),
            own.or(topic),
        ) {
            (Some(subject), Some(antecedent)) if is_anaphor(&folded[subject.extent]) => {
                subject.extent = antecedent
            }
            (Some(subject), _) => {
                own = own.or(Some(subject.extent).filter(|&extent| !is_anaphor(&folded[extent])))
            }
            (None, Some(antecedent)) if own.is_none() && !has_subject => {
                let role = if event.filling(&[Role::P, Role::Con]).next().is_some() {
                    Role::A
                } else {
                    Role::Th
                };
                event.arguments.push(Argument {
                    role,
                    extent: antecedent,
                });
            }
            _ => {}
        }
    }
    own.or(topic)
}

/// The 标题 of `标题：句子`.
fn title(folded: &str, sentence: Extent, events: &[Event]) -> Option<Extent> {
    let (head, _) = folded[sentence].split_once(':')?;
    let title = Extent::new(sentence.start, sentence.start + head.len());
    let plain =
        !head.is_empty() && !head.contains(',') && !head.ends_with(|c: char| c.is_ascii_digit());
    (plain && !events.iter().any(|event| event.predicate.overlaps(title))).then_some(title)
}
