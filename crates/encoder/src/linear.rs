//! Dense layers, in f32 or int8.

use rten_gemm::{BiasVector, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};
use rten_tensor::NdTensorView;
use safetensors::Dtype;

use crate::error::Result;
use crate::maths::{FLOAT, INT8, vectorized};
use crate::quantize::Activations;
use crate::tensors::{Tensors, mismatch};

/// How the large matrix products are computed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Precision {
    /// Rotated int8, about four times as fast.
    #[default]
    Int8,
    /// The reference.
    F32,
}

enum Weights {
    Float(PackedBMatrix<f32>),
    /// With each output's step, and its step times the sum of its weights, which undoes an input's zero point.
    Int8(PackedBMatrix<i8>, Vec<f32>, Vec<f32>),
}

pub(crate) struct Linear {
    weights: Weights,
    bias: Vec<f32>,
    inputs: usize,
}

impl Linear {
    /// `weights` has a row for each output.
    pub fn float(weights: &[f32], bias: Vec<f32>) -> Self {
        let inputs = weights.len() / bias.len();
        let packed = FLOAT.with(|gemm| {
            gemm.prepack_b(NdTensorView::from_data([bias.len(), inputs], weights).transposed())
        });
        Self {
            weights: Weights::Float(packed),
            bias,
            inputs,
        }
    }

    /// Packs the prepared layer `name`, which must take `inputs` values.
    pub fn load(tensors: &Tensors, name: &str, inputs: usize) -> Result<Self> {
        let (bias, name) = (
            tensors.floats(&format!("{name}.bias"))?,
            format!("{name}.weight"),
        );
        let tensor = tensors.get(&name)?;
        if tensor.dtype != Dtype::I8 {
            return Ok(Self::float(
                &tensors.sized(&name, bias.len() * inputs)?,
                bias,
            ));
        }
        // Prepared int8 weights have a row for each input, which packs several times faster.
        let values: &[i8] = bytemuck::cast_slice(tensor.bytes);
        let matrix = NdTensorView::try_from_data([inputs, bias.len()], values)
            .map_err(|_| mismatch(&name))?;
        let (steps, sums) = (
            tensors.floats(&format!("{name}.step"))?,
            tensors.floats(&format!("{name}.sum"))?,
        );
        Ok(Self {
            weights: Weights::Int8(INT8.with(|gemm| gemm.prepack_b(matrix)), steps, sums),
            bias,
            inputs,
        })
    }

    pub fn outputs(&self) -> usize {
        self.bias.len()
    }

    /// The layer's result for each row of `input`.
    pub fn applied(&self, input: &[f32]) -> Vec<f32> {
        let mut output = vec![0.0; input.len() / self.inputs * self.outputs()];
        if !input.is_empty() {
            self.apply(input, &mut output, &mut Activations::default());
        }
        output
    }

    /// Writes the layer's result for each row of `input` to the start of `output`, and returns that part.
    pub fn apply<'a>(
        &self,
        input: &[f32],
        output: &'a mut [f32],
        scratch: &mut Activations,
    ) -> &'a mut [f32] {
        let shape = [input.len() / self.inputs, self.inputs];
        let output = &mut output[..shape[0] * self.outputs()];
        match &self.weights {
            Weights::Float(weights) => {
                let options = GemmOptions {
                    bias: Some(BiasVector::Row(&self.bias)),
                    ..GemmOptions::default()
                };
                let input = GemmInputA::Unpacked(NdTensorView::from_data(shape, input));
                FLOAT
                    .with(|gemm| gemm.gemm(output, input, GemmInputB::Packed(weights), options))
                    .expect("the shapes agree");
            }
            Weights::Int8(weights, steps, sums) => {
                INT8.with(|gemm| {
                    scratch.fill(
                        input,
                        self.inputs,
                        if gemm.may_saturate() { 127 } else { 255 },
                    );
                    // Left unpacked, the input would be packed again for each block of outputs.
                    let input =
                        gemm.prepack_a(NdTensorView::from_data(shape, scratch.values.as_slice()));
                    gemm.gemm(
                        bytemuck::cast_slice_mut(output),
                        GemmInputA::Packed(&input),
                        GemmInputB::Packed(weights),
                        GemmOptions::default(),
                    )
                })
                .expect("the shapes agree");
                for (row, &(step, zero)) in
                    output.chunks_exact_mut(self.outputs()).zip(&scratch.scales)
                {
                    dequantize(row, step, f32::from(zero), steps, sums, &self.bias);
                }
            }
        }
        output
    }
}

/// Turns a row of 32-bit sums into floats where it lies.
fn dequantize(row: &mut [f32], step: f32, zero: f32, steps: &[f32], sums: &[f32], bias: &[f32]) {
    vectorized(
        #[inline(always)]
        move || {
            for (((value, weight_step), sum), bias) in row.iter_mut().zip(steps).zip(sums).zip(bias)
            {
                *value = (value.to_bits() as i32 as f32 * weight_step - zero * sum) * step + bias;
            }
        },
    );
}
