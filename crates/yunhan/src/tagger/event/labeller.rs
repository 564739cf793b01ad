//! Finds predicates, and reads the sentence once more for each to find its arguments.

use std::sync::LazyLock;

use super::spans::spans;
use super::{Argument, Event, Role};
use crate::lexicon::words;
use crate::span::Extent;
use crate::tagger::network::{self, BiLstm, Linear, Rows, argmax, distance_row};
use crate::text::Word;
use crate::value::{Mention, Value};

/// How much of a word is the predicate: jieba's 生于 holds the predicate 生.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    None,
    Whole,
    ButLast,
    ButFirst,
    Continues,
}

struct Labeller {
    part: Linear,
    as_argument: Linear,
    as_predicate: Linear,
    distance: Rows,
    reader: BiLstm,
    role: Linear,
}

static LABELLER: LazyLock<Labeller> = LazyLock::new(|| Labeller {
    part: network::linear(&["part"]),
    as_argument: network::linear(&["as_argument"]),
    as_predicate: network::linear(&["as_predicate"]),
    distance: network::table("role_distance.weight"),
    reader: network::bi_lstm("role_lstm"),
    role: network::linear(&["role"]),
});

/// The events of one sentence, given the parser's `states` for its words and the values in it.
pub(crate) fn label(
    folded: &str,
    words: &[Word],
    states: &Rows,
    mentions: &[Mention],
) -> Vec<Event> {
    let is_punctuation = |word: &Word| !folded[word.extent].contains(char::is_alphanumeric);
    let parts = LABELLER.part.apply(states);
    let parts = parts
        .iter()
        .zip(words)
        .map(|(scores, word)| match is_punctuation(word) {
            true => Part::None,
            false => [
                Part::None,
                Part::Whole,
                Part::ButLast,
                Part::ButFirst,
                Part::Continues,
            ][argmax(scores)],
        });
    let parts: Vec<Part> = parts.collect();
    let predicates: Vec<usize> = (0..words.len())
        .filter(|&i| !matches!(parts[i], Part::None | Part::Continues))
        .collect();
    if predicates.is_empty() {
        return Vec::new();
    }
    let (arguments, heads) = (
        LABELLER.as_argument.apply(states),
        LABELLER.as_predicate.apply(states),
    );
    let mut input = Vec::with_capacity(predicates.len() * arguments.values.len());
    for &predicate in &predicates {
        for (word, argument) in arguments.iter().enumerate() {
            let sums = argument
                .iter()
                .zip(heads.row(predicate))
                .zip(LABELLER.distance.row(distance_row(predicate, word)));
            input.extend(sums.map(|((a, b), c)| (a + b + c).max(0.0)));
        }
    }
    let tags = LABELLER.role.apply(
        &LABELLER
            .reader
            .apply(&Rows::new(arguments.width, input), words.len()),
    );
    let events = predicates
        .iter()
        .zip(tags.values.chunks(words.len() * tags.width))
        .map(|(&first, tags)| {
            let last = first
                + parts[first + 1..]
                    .iter()
                    .take_while(|&&part| part == Part::Continues)
                    .count();
            let mut event = predicate(
                folded,
                words[first].extent.join(words[last].extent),
                if last > first {
                    Part::Whole
                } else {
                    parts[first]
                },
            );
            for argument in spans(words, tags, first..=last) {
                add_argument(&mut event, folded, argument, mentions);
            }
            event
        });
    events.collect()
}

/// The event of `word`, with whatever of the word is not the predicate as an argument.
fn predicate(folded: &str, word: Extent, part: Part) -> Event {
    let mut chars = folded[word]
        .char_indices()
        .skip(1)
        .map(|(at, _)| word.start + at);
    let (predicate, rest, role) = match (part, chars.clone().next(), chars.by_ref().last()) {
        (Part::ButFirst, Some(second), _) => {
            let rest = Extent::new(word.start, second);
            (
                Extent::new(second, word.end),
                rest,
                words!("negative prefix")
                    .contains(&&folded[rest])
                    .then_some(Role::Neg),
            )
        }
        (Part::ButLast, _, Some(last)) => {
            let rest = Extent::new(last, word.end);
            (
                Extent::new(word.start, last),
                rest,
                (!words!("particle after a verb").contains(&&folded[rest])).then_some(Role::R),
            )
        }
        _ => (word, word, None),
    };
    Event {
        predicate,
        arguments: role
            .map(|role| Argument { role, extent: rest })
            .into_iter()
            .collect(),
    }
}

fn add_argument(
    event: &mut Event,
    folded: &str,
    Argument { role, extent }: Argument,
    mentions: &[Mention],
) {
    let text = &folded[extent];
    let trimmed = text.trim_matches([',', '、', ';', ':', '。', '!', '?', ' ']);
    let start = extent.start + text.find(trimmed).unwrap_or(0);
    let mut extent = Extent::new(start, start + trimmed.len());
    if !trimmed.contains(char::is_alphanumeric) {
        return;
    }
    if matches!(role, Role::T | Role::Q | Role::So | Role::Go) {
        let cut = mentions.iter().filter(|m| {
            m.extent.overlaps(extent)
                && !m.extent.overlaps(event.predicate)
                && !matches!(m.value, Value::Place(_))
        });
        extent = cut.fold(extent, |extent, mention| extent.join(mention.extent));
    }
    if let Some(twin) = event
        .arguments
        .iter_mut()
        .find(|other| other.role == role && other.extent.overlaps(extent))
    {
        twin.extent = twin.extent.join(extent);
    } else if matches!(role, Role::Neg | Role::Mod) && words!("negated modal").contains(&trimmed) {
        let middle = start + '不'.len_utf8();
        event.arguments.push(Argument {
            role: Role::Neg,
            extent: Extent::new(start, middle),
        });
        event.arguments.push(Argument {
            role: Role::Mod,
            extent: Extent::new(middle, extent.end),
        });
    } else {
        event.arguments.push(Argument { role, extent });
    }
}
