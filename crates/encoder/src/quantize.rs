//! Rotated int8.
//!
//! A few channels of these models are far larger than the rest, and plain int8 rounds the rest away. A Hadamard
//! rotation spreads them over a block. Weights get the same rotation, so the products do not change.

use rten_simd::SimdOp;
use rten_vecmath::MinMax;

use crate::maths::vectorized;

const BLOCK: usize = 256;

/// How many channels are rotated together in a row of `width`.
fn block(width: usize) -> usize {
    BLOCK.min(1 << width.trailing_zeros())
}

/// The Walsh-Hadamard transform of each block of `row`, which also scales it by the root of the block's size.
fn rotate(row: &[f32], rotated: &mut Vec<f32>) {
    rotated.resize(row.len(), 0.0);
    let size = block(row.len());
    if size < BLOCK {
        rotated.copy_from_slice(row);
        for half in (0..size.ilog2()).map(|power| 1 << power) {
            for i in (0..row.len()).filter(|i| i & half == 0) {
                (rotated[i], rotated[i + half]) = (
                    rotated[i] + rotated[i + half],
                    rotated[i] - rotated[i + half],
                );
            }
        }
        return;
    }
    let mut between = [0.0; BLOCK];
    for (block, rotated) in row.as_chunks().0.iter().zip(rotated.as_chunks_mut().0) {
        pass(block, &mut between);
        pass(&between, rotated);
        pass(rotated, &mut between);
        pass(&between, rotated);
    }
}

/// Transforms the two lowest bits of the index and moves them to the top, so that four passes take every bit in turn.
/// Written so, it compiles to whole-vector shuffles.
fn pass(from: &[f32; BLOCK], to: &mut [f32; BLOCK]) {
    vectorized(
        #[inline(always)]
        move || quarters(from, to),
    );
}

#[inline(always)]
fn quarters(from: &[f32; BLOCK], to: &mut [f32; BLOCK]) {
    const QUARTER: usize = BLOCK / 4;
    for (i, &[a, b, c, d]) in from.as_chunks().0.iter().enumerate() {
        (to[i], to[i + QUARTER]) = ((a + b) + (c + d), (a - b) + (c - d));
        (to[i + 2 * QUARTER], to[i + 3 * QUARTER]) = ((a + b) - (c + d), (a - b) - (c - d));
    }
}

/// Rotates one output's weights and rounds them. Returns them with their step.
pub(crate) fn weights(weights: &[f32]) -> (Vec<i8>, f32) {
    let mut row = Vec::new();
    rotate(weights, &mut row);
    let (low, high) = MinMax::new(&row).dispatch();
    let step = (high.max(-low) / 127.0).max(f32::MIN_POSITIVE);
    // Both sides of a product grew by the root of the block's size.
    (
        row.iter()
            .map(|value| (value / step).round() as i8)
            .collect(),
        step / block(row.len()) as f32,
    )
}

/// Rows of activations, each rounded by itself, so that no token's result depends on its batch.
#[derive(Default)]
pub(crate) struct Activations {
    pub values: Vec<u8>,
    /// Each row's step, and the byte that stands for zero.
    pub scales: Vec<(f32, u8)>,
    rotated: Vec<f32>,
}

impl Activations {
    /// `top` is 255, or 127 where the CPU adds pairs of products in 16 bits.
    pub fn fill(&mut self, rows: &[f32], width: usize, top: u8) {
        self.values.resize(rows.len(), 0);
        self.scales.clear();
        for (row, values) in rows
            .chunks_exact(width)
            .zip(self.values.chunks_exact_mut(width))
        {
            rotate(row, &mut self.rotated);
            let (low, high) = MinMax::new(&self.rotated).dispatch();
            let (low, high) = (low.min(0.0), high.max(0.0));
            // One step is spare, because the zero point is rounded too.
            let step = ((high - low) / f32::from(top - 1)).max(f32::MIN_POSITIVE);
            let zero = (-low / step).ceil() as u8;
            round(&self.rotated, values, step.recip(), zero);
            self.scales.push((step, zero));
        }
    }
}

/// rten's own `Quantize` is not inlined into its AVX-512 dispatch, and takes a fifth of the whole run.
fn round(row: &[f32], values: &mut [u8], scale: f32, zero: u8) {
    // Adding 2^23 leaves the nearest whole number in the low bits.
    let shift = 8_388_608.0 + f32::from(zero);
    vectorized(
        #[inline(always)]
        move || {
            values
                .iter_mut()
                .zip(row)
                .for_each(|(byte, value)| *byte = (value * scale + shift).to_bits() as u8)
        },
    );
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rotated_products_survive_an_outlier_in_seven_bits_too() {
        for (width, top) in [(768, 255), (768, 127), (96, 255)] {
            let mut input: Vec<f32> = (0..width).map(|i| (i as f32 * 0.7).sin()).collect();
            let mut row: Vec<f32> = input.iter().map(|value| value * 0.1).collect();
            (input[5], row[5]) = (150.0, 0.0);
            let exact: f32 = input.iter().zip(&row).map(|(a, b)| a * b).sum();
            let ((rounded, weight_step), mut activations) = (weights(&row), Activations::default());
            activations.fill(&input, width, top);
            assert!(activations.values.iter().all(|&value| value <= top));
            let (step, zero) = activations.scales[0];
            let sum: i32 = activations
                .values
                .iter()
                .zip(rounded)
                .map(|(&a, b)| (i32::from(a) - i32::from(zero)) * i32::from(b))
                .sum();
            let found = sum as f32 * step * weight_step;
            assert!(
                (found - exact).abs() < 0.06 * exact,
                "{width} wide: {found} for {exact}"
            );
        }
    }
}
