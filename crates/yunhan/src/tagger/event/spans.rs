//! Reads the labeller's begin and inside tags as arguments.
//!
//! The thresholds were set by hand, for argument F1 on the corpus and Wikipedia dev sets.

use std::ops::RangeInclusive;

use rten_simd::SimdOp;
use rten_vecmath::Softmax;

use super::{Argument, Role};
use crate::span::Extent;
use crate::tagger::argmax;
use crate::text::Word;

/// A word is in a span unless it is outside at least this surely. Leaning inside keeps long phrases whole.
const OUTSIDE: f32 = 0.7;
/// A word in a span begins a new one if it is more than this sure to.
const BEGINS: f32 = 0.55;
/// The least mean probability of a span's role.
const LEAST_SURENESS: f32 = 0.55;
/// Two spans of one role both stand if their sureness differs by no more than this.
const TIE: f32 = 0.01;

/// A run of words, before its role is chosen.
struct Run {
    extent: Extent,
    words: f32,
    /// For each of [`Role::ALL`], the sum of its probabilities over the words.
    roles: [f32; Role::ALL.len()],
}

/// A span's edges are settled first and its role after, by all its words together.
pub(super) fn spans(
    words: &[Word],
    tags: &[f32],
    predicate: RangeInclusive<usize>,
) -> Vec<Argument> {
    let chosen = runs(words, tags, predicate).into_iter().map(|run| {
        let best = argmax(&run.roles);
        (
            Argument {
                role: Role::ALL[best],
                extent: run.extent,
            },
            run.roles[best] / run.words,
        )
    });
    let sure: Vec<(Argument, f32)> = chosen
        .filter(|&(_, sureness)| sureness >= LEAST_SURENESS)
        .collect();
    // A role is seldom filled twice, so a less likely rival is a mistake.
    let is_beaten = |role, sureness: f32| {
        sure.iter()
            .any(|(other, more)| other.role == role && *more > sureness + TIE)
    };
    sure.iter()
        .filter(|(argument, sureness)| !is_beaten(argument.role, *sureness))
        .map(|&(argument, _)| argument)
        .collect()
}

fn runs(words: &[Word], tags: &[f32], predicate: RangeInclusive<usize>) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    let (mut is_open, mut scores) = (false, Vec::new());
    for (index, logits) in tags.chunks(tags.len() / words.len()).enumerate() {
        logits.clone_into(&mut scores);
        Softmax::new_mut(&mut scores).dispatch();
        let (outside, roles) = (scores[0], scores[1..].as_chunks::<2>().0);
        if predicate.contains(&index) || outside >= OUTSIDE {
            is_open = false;
            continue;
        }
        let extent = words[index].extent;
        let begins = roles.iter().map(|[begin, _]| begin).sum::<f32>() > BEGINS * (1.0 - outside);
        if begins || !is_open {
            runs.push(Run {
                extent,
                words: 0.0,
                roles: [0.0; Role::ALL.len()],
            });
        }
        let run = runs.last_mut().expect("a run is open");
        run.extent = run.extent.join(extent);
        run.words += 1.0;
        for (sum, [begin, inside]) in run.roles.iter_mut().zip(roles) {
            *sum += begin + inside;
        }
        is_open = true;
    }
    runs
}
