//! Rotated int8.
//!
//! A few channels of these models are far larger than the rest, and plain int8 rounds the rest away. A Hadamard
//! rotation spreads them over a block. Weights get the same rotation, so the products do not change.

use std::array::from_fn;

use rten_simd::SimdOp;
use rten_vecmath::{MinMax, Quantize};

use crate::maths::vectorized;

const LANES: usize = 16;
const BLOCK: usize = LANES * LANES;

/// How many channels are rotated together in a row of `width`.
fn block(width: usize) -> usize {
    BLOCK.min(1 << width.trailing_zeros())
}

/// The Walsh-Hadamard transform of each block of `row`, which also scales it by the root of the block's size.
fn rotate(row: &mut [f32]) {
    let size = block(row.len());
    if size < BLOCK {
        for half in (0..size.ilog2()).map(|power| 1 << power) {
            for i in (0..row.len()).filter(|i| i & half == 0) {
                (row[i], row[i + half]) = (row[i] + row[i + half], row[i] - row[i + half]);
            }
        }
        return;
    }
    vectorized(
        #[inline(always)]
        || {
            for block in row.as_chunks_mut::<LANES>().0.as_chunks_mut::<LANES>().0 {
                // The transform is one over the rows of a square and one over its columns. Only the first is made
                // of whole vectors, so the square is transposed in between, and may as well stay that way.
                over_rows(block);
                *block = from_fn(|row| from_fn(|column| block[column][row]));
                over_rows(block);
            }
        },
    );
}

#[inline(always)]
fn over_rows(square: &mut [[f32; LANES]; LANES]) {
    for lane in 0..LANES {
        let mut column: [f32; LANES] = from_fn(|row| square[row][lane]);
        for half in [1, 2, 4, 8] {
            column =
                from_fn(|i| if i & half == 0 { column[i] + column[i ^ half] } else { column[i ^ half] - column[i] });
        }
        for (row, value) in square.iter_mut().zip(column) {
            row[lane] = value;
        }
    }
}

/// Rotates one output's weights and rounds them. Returns them with their step.
pub(crate) fn weights(row: &[f32]) -> (Vec<i8>, f32) {
    let mut row = row.to_vec();
    rotate(&mut row);
    let (low, high) = MinMax::new(&row).dispatch();
    let step = (high.max(-low) / 127.0).max(f32::MIN_POSITIVE);
    // Both sides of a product grew by the root of the block's size.
    (row.iter().map(|value| (value / step).round() as i8).collect(), step / block(row.len()) as f32)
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
        self.values.clear();
        self.values.reserve(rows.len());
        self.scales.clear();
        for row in rows.chunks_exact(width) {
            self.rotated.clear();
            self.rotated.extend_from_slice(row);
            rotate(&mut self.rotated);
            let (low, high) = MinMax::new(&self.rotated).dispatch();
            let (low, high) = (low.min(0.0), high.max(0.0));
            // One step is spare, because the zero point is rounded too.
            let step = ((high - low) / f32::from(top - 1)).max(f32::MIN_POSITIVE);
            let zero = (-low / step).round() as u8;
            let filled =
                Quantize::new(&self.rotated, &mut self.values.spare_capacity_mut()[..width], step.recip(), zero)
                    .dispatch()
                    .len();
            // SAFETY: `Quantize` has just initialised that many bytes of the spare capacity.
            unsafe { self.values.set_len(self.values.len() + filled) };
            self.scales.push((step, zero));
        }
    }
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
            assert!((found - exact).abs() < 0.06 * exact, "{width} wide: {found} for {exact}");
        }
    }
}
