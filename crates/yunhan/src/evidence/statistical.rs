//! Statistical features: the two texts as strings and bags of words.

use super::overlap::{Overlap, key, ratio};
use crate::analysis::Analysis;
use crate::feature::FeatureVector;

pub(super) fn lengths(text: &Analysis, hypothesis: &Analysis, dense: &mut FeatureVector) {
    let [text, hypothesis] =
        [text, hypothesis].map(|side| (side.folded().chars().count() as f32).ln());
    dense.put("text", text);
    dense.put("hypothesis", hypothesis);
    dense.put("difference", hypothesis - text);
}

pub(super) fn characters(text: &Analysis, hypothesis: &Analysis, dense: &mut FeatureVector) {
    let [text, hypothesis] = [text, hypothesis].map(|side| {
        side.folded()
            .chars()
            .filter(|c| c.is_alphanumeric())
            .collect::<Vec<_>>()
    });
    let pair = |window: &[char]| u64::from(window[0]) << u32::BITS | u64::from(window[1]);
    Overlap::of(text.iter(), hypothesis.iter()).put("characters", dense);
    Overlap::of(text.windows(2).map(pair), hypothesis.windows(2).map(pair))
        .put("character pairs", dense);
}

pub(super) fn words(text: &Analysis, hypothesis: &Analysis, dense: &mut FeatureVector) {
    let [text, hypothesis] = [text, hypothesis].map(|side| {
        let all = side
            .tokens()
            .iter()
            .map(|token| &side.folded()[token.word.extent]);
        all.filter(|word| word.starts_with(char::is_alphanumeric))
            .map(key)
            .collect::<Vec<_>>()
    });
    let overlap = Overlap::of(text.iter(), hypothesis.iter());
    let common = overlap.said * hypothesis.len() as f32;
    let differing = (text.len() + hypothesis.len()) as f32 - 2.0 * common;
    overlap.put("words", dense);
    dense.put("Jaccard similarity", common / (common + differing).max(1.0));
    dense.put("cosine similarity", (overlap.said * overlap.kept).sqrt());
    dense.put("Manhattan distance", differing.ln_1p());
    Overlap::of(text.windows(2).map(key), hypothesis.windows(2).map(key)).put("word pairs", dense);
    let Sequences {
        subsequence,
        run,
        edits,
    } = Sequences::of(&text, &hypothesis);
    dense.put(
        "common subsequence said",
        ratio(subsequence, hypothesis.len()),
    );
    dense.put("common subsequence kept", ratio(subsequence, text.len()));
    dense.put("longest common run", ratio(run, hypothesis.len()));
    dense.put(
        "edit distance",
        ratio(edits, text.len().max(hypothesis.len())),
    );
}

/// The longest common subsequence, the longest common run, and the edit distance.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Sequences {
    subsequence: usize,
    run: usize,
    edits: usize,
}

impl Sequences {
    /// One table serves all three. In it, `run` is the run that ends at that cell.
    fn of(a: &[u64], b: &[u64]) -> Self {
        let edge = |edits| Self {
            subsequence: 0,
            run: 0,
            edits,
        };
        let mut row: Vec<Self> = (0..=b.len()).map(edge).collect();
        let mut longest_run = 0;
        for (i, x) in a.iter().enumerate() {
            let mut diagonal = std::mem::replace(&mut row[0], edge(i + 1));
            for (j, y) in b.iter().enumerate() {
                let (left, above) = (row[j], row[j + 1]);
                row[j + 1] = if x == y {
                    Self {
                        subsequence: diagonal.subsequence + 1,
                        run: diagonal.run + 1,
                        ..diagonal
                    }
                } else {
                    let edits = 1 + left.edits.min(above.edits).min(diagonal.edits);
                    Self {
                        subsequence: left.subsequence.max(above.subsequence),
                        run: 0,
                        edits,
                    }
                };
                longest_run = longest_run.max(row[j + 1].run);
                diagonal = above;
            }
        }
        Self {
            run: longest_run,
            ..row[b.len()]
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Sequences;

    #[test]
    fn one_table_gives_the_subsequence_the_run_and_the_distance() {
        assert_eq!(
            Sequences::of(&[1, 2, 3, 4, 5], &[1, 2, 9, 5]),
            Sequences {
                subsequence: 3,
                run: 2,
                edits: 2
            }
        );
    }
}
