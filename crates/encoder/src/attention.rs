//! Attention within one sequence and to others, with DeBERTa's content-to-position and position-to-content terms.

use std::ops::Range;

use rten_simd::SimdOp;
use rten_vecmath::Softmax;

use rten_tensor::Layout;

use crate::maths::{Matrix, multiply, view};

/// Tokens are scored against positions this many at a time, so that each group meets only the distances it has.
const GROUP: usize = 42;
/// Every token of another sequence stands this far before a token, so that their order and length do not matter.
const DISTANCE: isize = 24;
/// But the token that is classified stands before them, as it does before a text.
const FIRST_DISTANCE: isize = -12;

/// One layer's projections of the relative-position table: a row for each channel, a column for each position.
pub(crate) struct Positions {
    pub keys: Vec<f32>,
    pub queries: Vec<f32>,
}

pub(crate) struct Attention<'a> {
    pub heads: usize,
    pub width: usize,
    /// The projections, and the table's column for each distance from the most negative up.
    pub positions: Option<(&'a Positions, &'a [usize])>,
}

#[derive(Default)]
pub(crate) struct Scratch {
    scores: Vec<f32>,
    against_positions: Vec<f32>,
    context: Vec<f32>,
    queries: Vec<f32>,
    keys: Vec<f32>,
    values: Vec<f32>,
    widened: Vec<f32>,
}

impl Attention<'_> {
    /// Fills one head's part of `output` for as many leading tokens of the sequence `own` as it has rows. They attend to
    /// their sequence and to the `others`. `all` holds each token's query, which is already scaled, then its key and its
    /// value. A product of one row takes another path through the library, whose rounding depends on the thread
    /// count, so there must be at least two.
    pub fn apply(
        &self,
        head: usize,
        all: &[f32],
        own: Range<usize>,
        others: &[Range<usize>],
        output: &mut [f32],
        scratch: &mut Scratch,
    ) {
        let (stride, size) = (3 * self.width, self.width / self.heads);
        let (tokens, asked) = (
            &all[own.start * stride..own.end * stride],
            output.len() / self.width,
        );
        self.score(head, tokens, asked, scratch);
        let mut values = view(
            &tokens[2 * self.width + head * size..],
            own.len(),
            size,
            stride,
        );
        if !others.is_empty() {
            self.score_others(head, all, own, others, scratch);
            values = view(&scratch.values, scratch.values.len() / size, size, size);
        }
        let length = values.shape()[0];
        for row in scratch.scores.chunks_exact_mut(length) {
            Softmax::new_mut(row).dispatch();
        }
        scratch.context.resize(asked * size, 0.0);
        multiply(
            &mut scratch.context,
            view(&scratch.scores, asked, length, length),
            values,
            0.0,
        );
        for (row, context) in output
            .chunks_exact_mut(self.width)
            .zip(scratch.context.chunks_exact(size))
        {
            row[head * size..][..size].copy_from_slice(context);
        }
    }

    /// Widens the scores to the tokens of the `others`, and gathers the values of all.
    fn score_others(
        &self,
        head: usize,
        all: &[f32],
        own: Range<usize>,
        others: &[Range<usize>],
        scratch: &mut Scratch,
    ) {
        let size = self.width / self.heads;
        let part = |which: usize, token: usize| {
            &all[(3 * token + which) * self.width + head * size..][..size]
        };
        let tokens = || own.clone().chain(others.iter().flat_map(Range::clone));
        let gather = |which: usize, into: &mut Vec<f32>| {
            into.clear();
            tokens().for_each(|token| into.extend_from_slice(part(which, token)));
        };
        gather(1, &mut scratch.keys);
        gather(2, &mut scratch.values);
        let position = |table: fn(&Positions) -> &[f32], distance: isize| match self.positions {
            Some((positions, columns)) => {
                let table_width = positions.keys.len() / self.width;
                let column = columns[(columns.len() / 2).saturating_add_signed(distance)];
                table(positions)[head * size * table_width + column..]
                    .iter()
                    .step_by(table_width)
                    .take(size)
                    .copied()
                    .collect()
            }
            None => vec![0.0; size],
        };
        let far = [FIRST_DISTANCE, DISTANCE].map(|distance| {
            (
                position(|p| &p.queries, distance),
                position(|p| &p.keys, distance),
            )
        });
        scratch.queries.clear();
        for (number, token) in own.clone().enumerate() {
            scratch.queries.extend(
                part(0, token)
                    .iter()
                    .zip(&far[number.min(1)].0)
                    .map(|(own, far)| own + far),
            );
        }
        let (asked, length) = (own.len(), scratch.keys.len() / size);
        scratch.widened.resize(asked * length, 0.0);
        let keys = view(&scratch.keys, length, size, size);
        multiply(
            &mut scratch.widened,
            view(&scratch.queries, asked, size, size),
            keys.transposed(),
            0.0,
        );
        let rows = scratch
            .widened
            .chunks_exact_mut(length)
            .zip(scratch.scores.chunks_exact(asked));
        for (number, (widened, scores)) in rows.enumerate() {
            // Softmax sees only differences, so what every other token would gain is taken from these few.
            let gain: f32 = part(0, own.start + number)
                .iter()
                .zip(&far[number.min(1)].1)
                .map(|(a, b)| a * b)
                .sum();
            widened
                .iter_mut()
                .zip(scores)
                .for_each(|(widened, score)| *widened = score - gain);
        }
        std::mem::swap(&mut scratch.scores, &mut scratch.widened);
    }

    /// Scores the first `asked` of `tokens` against all of them.
    fn score(&self, head: usize, tokens: &[f32], asked: usize, scratch: &mut Scratch) {
        let (stride, size) = (3 * self.width, self.width / self.heads);
        let length = tokens.len() / stride;
        scratch.scores.resize(asked * length, 0.0);
        let part = |which: usize, first: usize, rows: usize| {
            view(
                &tokens[first * stride + which * self.width + head * size..],
                rows,
                size,
                stride,
            )
        };
        multiply(
            &mut scratch.scores,
            part(0, 0, asked),
            part(1, 0, length).transposed(),
            0.0,
        );
        if let Some((positions, columns)) = self.positions {
            let (table_width, zero) = (positions.keys.len() / self.width, columns.len() / 2);
            let mut against =
                |tokens: Matrix,
                 table: &[f32],
                 columns: &[usize],
                 add: &mut dyn FnMut(usize, &[f32], usize)| {
                    let (first, count) = (columns[0], columns[columns.len() - 1] - columns[0] + 1);
                    scratch
                        .against_positions
                        .resize(tokens.shape()[0] * count, 0.0);
                    multiply(
                        &mut scratch.against_positions,
                        tokens,
                        view(
                            &table[head * size * table_width + first..],
                            size,
                            count,
                            table_width,
                        ),
                        0.0,
                    );
                    scratch
                        .against_positions
                        .chunks_exact(count)
                        .enumerate()
                        .for_each(|(token, row)| add(token, row, first));
                };
            for (start, end) in groups(asked) {
                against(
                    part(0, start, end - start),
                    &positions.keys,
                    &columns[zero + start + 1 - length..zero + end],
                    &mut |token, row, first| {
                        let query = start + token;
                        let columns = &columns[zero + query + 1 - length..=zero + query];
                        let scores = scratch.scores[query * length..][..length].iter_mut().rev();
                        add_columns(scores, row, columns, first);
                    },
                );
            }
            for (start, end) in groups(length) {
                against(
                    part(1, start, end - start),
                    &positions.queries,
                    &columns[zero + 1 - end..zero + asked - start],
                    &mut |token, row, first| {
                        let key = start + token;
                        let scores = scratch.scores[key..].iter_mut().step_by(length);
                        add_columns(scores, row, &columns[zero - key..][..asked], first);
                    },
                );
            }
        }
    }
}

/// Even groups of `count` tokens.
fn groups(count: usize) -> impl Iterator<Item = (usize, usize)> {
    let groups = count.div_ceil(GROUP);
    (0..groups).map(move |group| (group * count / groups, (group + 1) * count / groups))
}

/// Adds to each score the entry of `row`, which begins at column `first`, for its column.
#[inline(always)]
fn add_columns<'a>(
    scores: impl Iterator<Item = &'a mut f32>,
    row: &[f32],
    columns: &[usize],
    first: usize,
) {
    // Near distances have a column each, and need no look-up.
    if columns[columns.len() - 1] - columns[0] + 1 == columns.len() {
        scores
            .zip(&row[columns[0] - first..])
            .for_each(|(score, term)| *score += term);
    } else {
        scores
            .zip(columns)
            .for_each(|(score, column)| *score += row[column - first]);
    }
}
