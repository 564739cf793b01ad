//! Reads safetensors files in place.

use std::{collections::HashMap, fs::File, ops::Range, path::Path};

use half::{bf16, f16};
use memmap2::Mmap;
use safetensors::{Dtype, SafeTensors};

use crate::error::{At, Error, Result};

/// A safetensors file, mapped or in memory.
pub(crate) struct Tensors {
    bytes: Box<dyn AsRef<[u8]> + Send + Sync>,
    index: HashMap<String, (Dtype, Vec<usize>, Range<usize>)>,
    pub metadata: HashMap<String, String>,
}

#[derive(Clone, Copy)]
pub(crate) struct Tensor<'a> {
    pub dtype: Dtype,
    pub shape: &'a [usize],
    pub bytes: &'a [u8],
}

pub(crate) fn map(path: &Path) -> Result<Mmap> {
    // SAFETY: cache files are written under another name and renamed into place, and never change after that.
    File::open(path)
        .and_then(|file| unsafe { Mmap::map(&file) })
        .at(path.display())
}

impl Tensors {
    pub fn new(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self> {
        let (header, metadata) =
            SafeTensors::read_metadata(bytes.as_ref()).at("not a whole safetensors file")?;
        let entries = metadata.tensors().into_iter().map(|(name, info)| {
            // Older checkpoints name a layer norm's weights as TensorFlow does.
            let name = name
                .replace("LayerNorm.gamma", "LayerNorm.weight")
                .replace("LayerNorm.beta", "LayerNorm.bias");
            let name = name
                .trim_start_matches("bert.")
                .trim_start_matches("deberta.")
                .to_owned();
            (
                name,
                (
                    info.dtype,
                    info.shape.clone(),
                    8 + header + info.data_offsets.0..8 + header + info.data_offsets.1,
                ),
            )
        });
        Ok(Self {
            index: entries.collect(),
            metadata: metadata.metadata().clone().unwrap_or_default(),
            bytes: Box::new(bytes),
        })
    }

    pub fn find(&self, name: &str) -> Option<Tensor<'_>> {
        let (dtype, shape, range) = self.index.get(name)?;
        Some(Tensor {
            dtype: *dtype,
            shape,
            bytes: &(*self.bytes).as_ref()[range.clone()],
        })
    }

    pub fn get(&self, name: &str) -> Result<Tensor<'_>> {
        self.find(name).ok_or_else(|| {
            Error::new(format_args!(
                "the weights lack {name}; the model must be a sequence classifier"
            ))
        })
    }

    /// A tensor as floats. One stored as int8 has a `.scale` beside it, with a step for each row.
    pub fn floats(&self, name: &str) -> Result<Vec<f32>> {
        let tensor = self.get(name)?;
        if tensor.dtype != Dtype::I8 {
            return tensor.floats();
        }
        let steps = self.get(&format!("{name}.scale"))?.floats()?;
        let rows = tensor
            .bytes
            .chunks(tensor.bytes.len() / steps.len().max(1))
            .zip(steps);
        Ok(rows
            .flat_map(|(row, step)| row.iter().map(move |&byte| f32::from(byte as i8) * step))
            .collect())
    }

    /// As [`floats`](Self::floats), for a tensor that must have `length` values.
    pub fn sized(&self, name: &str, length: usize) -> Result<Vec<f32>> {
        Some(self.floats(name)?)
            .filter(|values| values.len() == length)
            .ok_or_else(|| mismatch(name))
    }
}

pub(crate) fn mismatch(name: &str) -> Error {
    Error::new(format_args!(
        "{name} has not the shape that config.json gives"
    ))
}

impl<'a> Tensor<'a> {
    pub fn rows(&self) -> usize {
        self.shape.first().copied().unwrap_or(1)
    }

    pub fn row(&self, index: usize) -> Option<Tensor<'a>> {
        let width = self.bytes.len().checked_div(self.rows())?;
        Some(Tensor {
            bytes: self.bytes.get(index * width..(index + 1) * width)?,
            shape: self.shape.get(1..)?,
            dtype: self.dtype,
        })
    }

    pub fn floats(&self) -> Result<Vec<f32>> {
        Ok(match self.dtype {
            Dtype::F32 => self
                .bytes
                .as_chunks()
                .0
                .iter()
                .map(|&bytes| f32::from_le_bytes(bytes))
                .collect(),
            Dtype::F16 => self
                .bytes
                .as_chunks()
                .0
                .iter()
                .map(|&bytes| f16::from_le_bytes(bytes).to_f32())
                .collect(),
            Dtype::BF16 => self
                .bytes
                .as_chunks()
                .0
                .iter()
                .map(|&bytes| bf16::from_le_bytes(bytes).to_f32())
                .collect(),
            other => {
                return Err(Error::new(format_args!(
                    "weights of type {other:?} are not supported"
                )));
            }
        })
    }
}
