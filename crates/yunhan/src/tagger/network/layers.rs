//! Dense and recurrent layers.

use rten_gemm::{BiasVector, GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};
use rten_simd::{Isa, SimdOp, SimdUnaryOp};
use rten_tensor::NdTensorView;
use rten_vecmath::{Sigmoid, Tanh};

/// A matrix, row by row.
pub(crate) struct Rows {
    pub width: usize,
    pub values: Vec<f32>,
}

impl Rows {
    pub fn new(width: usize, values: Vec<f32>) -> Self {
        Self { width, values }
    }

    pub fn row(&self, index: usize) -> &[f32] {
        &self.values[index * self.width..][..self.width]
    }

    pub fn iter(&self) -> std::slice::ChunksExact<'_, f32> {
        self.values.chunks_exact(self.width)
    }

    pub fn relu(mut self) -> Self {
        self.values
            .iter_mut()
            .for_each(|value| *value = value.max(0.0));
        self
    }
}

/// The position of the first highest score.
pub(crate) fn argmax<T: PartialOrd>(scores: &[T]) -> usize {
    (1..scores.len()).fold(0, |best, i| if scores[i] > scores[best] { i } else { best })
}

pub(crate) fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a_lanes, a_rest), (b_lanes, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let lanes = a_lanes.iter().zip(b_lanes).fold([0.0; 8], |sum, (a, b)| {
        std::array::from_fn(|i| sum[i] + a[i] * b[i])
    });
    lanes.iter().sum::<f32>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f32>()
}

thread_local!(static GEMM: GemmExecutor = GemmExecutor::new());

pub(crate) struct Linear {
    weights: PackedBMatrix<f32>,
    bias: Vec<f32>,
}

impl Linear {
    /// `weights` has one row for each output, as in PyTorch.
    pub fn new(weights: &[f32], bias: Vec<f32>) -> Self {
        let matrix = NdTensorView::from_data([bias.len(), weights.len() / bias.len()], weights);
        Self {
            weights: GEMM.with(|gemm| gemm.prepack_b(matrix.transposed())),
            bias,
        }
    }

    pub fn apply(&self, input: &Rows) -> Rows {
        let count = input.values.len() / input.width;
        let mut output = vec![0.0; count * self.bias.len()];
        let input = GemmInputA::Unpacked(NdTensorView::from_data(
            [count, input.width],
            input.values.as_slice(),
        ));
        let options = GemmOptions {
            bias: Some(BiasVector::Row(&self.bias)),
            ..GemmOptions::default()
        };
        GEMM.with(|gemm| {
            gemm.gemm(
                &mut output,
                input,
                GemmInputB::Packed(&self.weights),
                options,
            )
        })
        .expect("the shapes agree");
        Rows::new(self.bias.len(), output)
    }
}

const LANES: usize = 64;

/// One input's weights for a run of outputs, on cache lines of their own.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes([f32; LANES]);

pub(crate) struct BiLstm {
    hidden: usize,
    /// The input's share of both directions' gates.
    input: Linear,
    /// By direction, then by run of outputs, then by input.
    recurrent: [Vec<Lanes>; 2],
}

impl BiLstm {
    /// Takes PyTorch's tensors for the two directions.
    pub fn new(
        input: [Rows; 2],
        recurrent: [Rows; 2],
        input_bias: [Rows; 2],
        recurrent_bias: [Rows; 2],
    ) -> Self {
        let hidden = recurrent[0].width;
        assert_eq!(4 * hidden % LANES, 0, "the gates fill whole runs");
        let joined = |parts: [Rows; 2]| {
            parts
                .into_iter()
                .flat_map(|part| part.values)
                .collect::<Vec<_>>()
        };
        let bias = joined(input_bias)
            .iter()
            .zip(joined(recurrent_bias))
            .map(|(a, b)| a + b)
            .collect();
        let by_run = |weights: Rows| {
            let run = |index: usize| {
                Lanes(std::array::from_fn(|lane| {
                    weights.row(index / hidden * LANES + lane)[index % hidden]
                }))
            };
            (0..4 * hidden / LANES * hidden).map(run).collect()
        };
        Self {
            hidden,
            input: Linear::new(&joined(input), bias),
            recurrent: recurrent.map(by_run),
        }
    }

    /// Reads `input` as sequences of `length` rows each.
    pub fn apply(&self, input: &Rows, length: usize) -> Rows {
        let hidden = self.hidden;
        let mut gates = self.input.apply(input).values;
        let mut output = vec![0.0; gates.len() / 4];
        let (mut state, mut cell) = (vec![0.0; hidden], vec![0.0; hidden]);
        for (direction, weights) in self.recurrent.iter().enumerate() {
            for step in 0..gates.len() / (8 * hidden) {
                let position = step % length;
                let row = 2
                    * (step - position
                        + if direction == 0 {
                            position
                        } else {
                            length - 1 - position
                        })
                    + direction;
                let gates = &mut gates[row * 4 * hidden..][..4 * hidden];
                if position == 0 {
                    cell.fill(0.0);
                } else {
                    Recur {
                        weights,
                        state: &state,
                        gates,
                    }
                    .dispatch();
                }
                let (opening, rest) = gates.split_at_mut(2 * hidden);
                let (candidate, closing) = rest.split_at_mut(hidden);
                Sigmoid {}.map_mut(opening);
                Sigmoid {}.map_mut(closing);
                Tanh {}.map_mut(candidate);
                let (admit, keep) = opening.split_at(hidden);
                for (((cell, keep), admit), candidate) in
                    cell.iter_mut().zip(keep).zip(admit).zip(&*candidate)
                {
                    *cell = *cell * keep + admit * candidate;
                }
                state.copy_from_slice(&cell);
                Tanh {}.map_mut(&mut state);
                state
                    .iter_mut()
                    .zip(&*closing)
                    .for_each(|(state, gate)| *state *= gate);
                output[row * hidden..][..hidden].copy_from_slice(&state);
            }
        }
        Rows::new(2 * hidden, output)
    }
}

/// Adds the last state's share to the gates. At one row a step, a general matrix product is mostly overhead.
struct Recur<'a> {
    weights: &'a [Lanes],
    state: &'a [f32],
    gates: &'a mut [f32],
}

impl SimdOp for Recur<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(self, _: I) {
        for (gates, weights) in self
            .gates
            .as_chunks_mut::<LANES>()
            .0
            .iter_mut()
            .zip(self.weights.chunks_exact(self.state.len()))
        {
            let mut sums = *gates;
            for (weights, &input) in weights.iter().zip(self.state) {
                for (sum, weight) in sums.iter_mut().zip(&weights.0) {
                    *sum += weight * input;
                }
            }
            *gates = sums;
        }
    }
}
