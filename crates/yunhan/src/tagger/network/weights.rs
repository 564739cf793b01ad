//! Reads tensors from the embedded weight file, which tests show to be well formed.

use std::sync::LazyLock;

use half::f16;
use safetensors::SafeTensors;

use super::{BiLstm, Linear, Rows};

static FILE: LazyLock<SafeTensors<'static>> = LazyLock::new(|| {
    SafeTensors::deserialize(include_bytes!("../../../resources/tagger.safetensors"))
        .expect("the weights are built in")
});

/// A tensor's bytes and the length of its rows.
pub(super) fn bytes(name: &str) -> (&'static [u8], usize) {
    let tensor = FILE
        .tensor(name)
        .unwrap_or_else(|_| panic!("the built-in weights lack {name}"));
    (tensor.data(), tensor.shape().last().copied().unwrap_or(1))
}

pub(crate) fn table(name: &str) -> Rows {
    let (data, width) = bytes(name);
    Rows::new(
        width,
        data.as_chunks()
            .0
            .iter()
            .map(|&pair| f16::from_le_bytes(pair).to_f32())
            .collect(),
    )
}

/// The layers called `names` side by side, so that one product serves them all.
pub(crate) fn linear(names: &[&str]) -> Linear {
    let joined = |part: &str| {
        names
            .iter()
            .flat_map(|name| table(&format!("{name}.{part}")).values)
            .collect::<Vec<_>>()
    };
    Linear::new(&joined("weight"), joined("bias"))
}

pub(crate) fn bi_lstm(name: &str) -> BiLstm {
    let part = |part: &str| {
        ["ahead", "back"].map(|direction| table(&format!("{name}.{direction}.{part}_l0")))
    };
    BiLstm::new(
        part("weight_ih"),
        part("weight_hh"),
        part("bias_ih"),
        part("bias_hh"),
    )
}
