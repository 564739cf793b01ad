//! Matrix products and vector maths, from rten.

use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions};
use rten_simd::{Isa, SimdOp, SimdUnaryOp};
use rten_tensor::NdTensorView;
use rten_vecmath::{Gelu, Normalize, NormalizeOptions, Sum, SumSquareSub, Tanh};

use crate::error::{Error, Result};

thread_local! {
    pub(crate) static FLOAT: GemmExecutor = GemmExecutor::new();
    pub(crate) static INT8: GemmExecutor<u8, i8, i32> = GemmExecutor::new();
}

pub(crate) type Matrix<'a> = NdTensorView<'a, f32, 2>;

/// `rows` by `columns` of `data`, whose rows start `stride` apart.
pub(crate) fn view(data: &[f32], rows: usize, columns: usize, stride: usize) -> Matrix<'_> {
    NdTensorView::from_slice_with_strides([rows, columns], data, [stride, 1])
        .expect("the view lies within its data")
}

/// Sets `output` to `a` times `b` plus `beta` times itself.
pub(crate) fn multiply(output: &mut [f32], a: Matrix, b: Matrix, beta: f32) {
    let options = GemmOptions {
        beta,
        ..GemmOptions::default()
    };
    FLOAT
        .with(|gemm| {
            gemm.gemm(
                output,
                GemmInputA::Unpacked(a),
                GemmInputB::Unpacked(b),
                options,
            )
        })
        .expect("the shapes agree");
}

/// Compiles `work`, which must be inlined, for each instruction set, and runs the best that this CPU has.
#[inline(always)]
pub(crate) fn vectorized<T>(work: impl FnOnce() -> T) -> T {
    struct Work<F>(F);
    impl<T, F: FnOnce() -> T> SimdOp for Work<F> {
        type Output = T;

        #[inline(always)]
        fn eval<I: Isa>(self, _: I) -> T {
            self.0()
        }
    }
    Work(work).dispatch()
}

pub(crate) fn add(sums: &mut [f32], values: &[f32]) {
    vectorized(
        #[inline(always)]
        || {
            sums.iter_mut()
                .zip(values)
                .for_each(|(sum, value)| *sum += value)
        },
    );
}

#[derive(Clone, Copy)]
pub(crate) enum Activation {
    Gelu,
    Tanh,
}

impl Activation {
    pub fn named(name: &str) -> Result<Self> {
        match name {
            "gelu" => Ok(Self::Gelu),
            "tanh" => Ok(Self::Tanh),
            _ => Err(Error::new(format_args!(
                "config.json: the activation {name} is not supported"
            ))),
        }
    }

    pub fn apply(self, values: &mut [f32]) {
        match self {
            Self::Gelu => Gelu {}.map_mut(values),
            Self::Tanh => Tanh {}.map_mut(values),
        }
    }
}

pub(crate) struct LayerNorm {
    pub weight: Vec<f32>,
    pub bias: Vec<f32>,
    pub epsilon: f32,
}

impl LayerNorm {
    pub fn apply(&self, rows: &mut [f32]) {
        for row in rows.chunks_exact_mut(self.weight.len()) {
            let mean = Sum::new(row).dispatch() / row.len() as f32;
            let variance = SumSquareSub::new(row, mean).dispatch() / row.len() as f32;
            let options = NormalizeOptions {
                pre_scale_bias: mean,
                scale: (variance + self.epsilon).sqrt().recip(),
                element_scale: Some(&self.weight),
                bias: 0.0,
                element_bias: Some(&self.bias),
            };
            Normalize::new_mut(row, options).dispatch();
        }
    }
}
