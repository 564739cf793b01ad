//! Statistical features: the two texts as strings and bags of words.

use super::{key, overlaps, ratio};
use crate::align::Alignment;
use crate::analysis::Analysis;

fn characters(analysis: &Analysis) -> Vec<char> {
    analysis.folded().chars().filter(|c| c.is_alphanumeric()).collect()
}

fn words(analysis: &Analysis) -> Vec<u64> {
    let all = analysis.tokens().iter().map(|token| &analysis.folded()[token.word.extent]);
    all.filter(|word| word.starts_with(char::is_alphanumeric)).map(key).collect()
}

pub(super) fn lengths(alignment: &Alignment) -> [f32; 3] {
    let [text, hypothesis] =
        [alignment.text, alignment.hypothesis].map(|side| (side.folded().chars().count() as f32).ln());
    [text, hypothesis, hypothesis - text]
}

pub(super) fn overlap(alignment: &Alignment) -> [f32; 4] {
    let (text, hypothesis) = (characters(alignment.text), characters(alignment.hypothesis));
    let pair = |window: &[char]| u64::from(window[0]) << 32 | u64::from(window[1]);
    let ([a, b], [c, d]) = (
        overlaps(text.iter(), hypothesis.iter()),
        overlaps(text.windows(2).map(pair), hypothesis.windows(2).map(pair)),
    );
    [a, b, c, d]
}

pub(super) fn features(alignment: &Alignment) -> [f32; 11] {
    let (text, hypothesis) = (words(alignment.text), words(alignment.hypothesis));
    let [covered, kept] = overlaps(text.iter(), hypothesis.iter());
    let common = covered * hypothesis.len() as f32;
    let differing = (text.len() + hypothesis.len()) as f32 - 2.0 * common;
    let [pairs_covered, pairs_kept] = overlaps(text.windows(2).map(key), hypothesis.windows(2).map(key));
    let (subsequence, run, edits) = sequences(&text, &hypothesis);
    [
        covered,
        kept,
        common / (common + differing).max(1.0), // Jaccard
        (covered * kept).sqrt(),                // cosine
        differing.ln_1p(),                      // Manhattan distance
        pairs_covered,
        pairs_kept,
        ratio(subsequence, hypothesis.len()),
        ratio(subsequence, text.len()),
        ratio(run, hypothesis.len()),
        ratio(edits, text.len().max(hypothesis.len())),
    ]
}

/// The longest common subsequence, the longest common run, and the edit distance.
fn sequences(a: &[u64], b: &[u64]) -> (usize, usize, usize) {
    let mut row: Vec<(usize, usize, usize)> = (0..=b.len()).map(|j| (0, 0, j)).collect();
    let mut longest_run = 0;
    for (i, x) in a.iter().enumerate() {
        let mut diagonal = std::mem::replace(&mut row[0], (0, 0, i + 1));
        for (j, y) in b.iter().enumerate() {
            let (left, above) = (row[j], row[j + 1]);
            row[j + 1] = match x == y {
                true => (diagonal.0 + 1, diagonal.1 + 1, diagonal.2),
                false => (left.0.max(above.0), 0, 1 + left.2.min(above.2).min(diagonal.2)),
            };
            longest_run = longest_run.max(row[j + 1].1);
            diagonal = above;
        }
    }
    (row[b.len()].0, longest_run, row[b.len()].2)
}
