//! Does once whatever depends on neither the input nor the CPU: merges the adapter, projects the relative
//! positions, and rotates and rounds the weights.

use rayon::prelude::*;
use safetensors::{Dtype, tensor::TensorView};

use crate::config::{Architecture, Config};
use crate::error::{At, Result};
use crate::linear::{Linear, Precision};
use crate::maths::{multiply, view};
use crate::network::layer_norm;
use crate::quantize::{self, Activations};
use crate::tensors::{Tensors, mismatch};

type Entry = (String, Dtype, Vec<u8>);

fn floats(name: String, values: &[f32]) -> Entry {
    (
        name,
        Dtype::F32,
        values
            .iter()
            .flat_map(|value| value.to_le_bytes())
            .collect(),
    )
}

struct Dense {
    weight: Vec<f32>,
    bias: Vec<f32>,
}

pub(crate) struct Preparation<'a> {
    pub weights: &'a Tensors,
    /// Low-rank changes `NAME.lora_B` times `NAME.lora_A` to the layers' weights.
    pub adapters: &'a [Tensors],
    pub config: &'a Config,
    pub precision: Precision,
}

impl Preparation<'_> {
    /// A safetensors file of the prepared weights and the `tokenizer`.
    pub fn run(&self, tokenizer: String) -> Result<Vec<u8>> {
        let (config, width) = (self.config, self.config.hidden_size);
        let layers: Vec<Vec<Entry>> = (0..config.num_hidden_layers)
            .into_par_iter()
            .map(|index| self.layer(index))
            .collect::<Result<_>>()?;
        let mut entries: Vec<Entry> = layers.into_iter().flatten().collect();
        let pooler = self.dense("pooler.dense", width)?;
        entries.extend(self.store(
            "classifier",
            self.dense("classifier", pooler.bias.len())?,
            Precision::F32,
        ));
        entries.extend(self.store("pooler", pooler, Precision::F32));
        entries.extend(self.norm("embeddings.LayerNorm", "embedding_norm")?);
        for name in ["position_embeddings", "token_type_embeddings"] {
            if let Some(table) = self.weights.find(&format!("embeddings.{name}.weight")) {
                entries.push(floats(name.to_owned(), &table.floats()?));
            }
        }
        if config.conv_kernel_size > 0 {
            entries.extend(self.store(
                "convolution",
                self.dense("encoder.conv.conv", width * config.conv_kernel_size)?,
                Precision::F32,
            ));
            entries.extend(self.norm("encoder.conv.LayerNorm", "convolution_norm")?);
        }
        // Word embeddings stay in the original file, which is too large to check at every start; rows are checked as used.
        let words = self.weights.get(WORD_EMBEDDINGS)?;
        if words.shape.get(1) != Some(&width) {
            return Err(mismatch(WORD_EMBEDDINGS));
        }
        let checksums = (0..words.rows())
            .filter_map(|row| words.row(row))
            .flat_map(|row| crc32fast::hash(row.bytes).to_le_bytes());
        entries.push(("word_checksums".into(), Dtype::U8, checksums.collect()));
        if let Some(tokens) = self
            .adapters
            .iter()
            .find_map(|adapter| adapter.find("edge_tokens"))
        {
            entries.push(floats("edge_tokens".into(), &tokens.floats()?));
        }
        entries.push(("tokenizer".into(), Dtype::U8, tokenizer.into_bytes()));
        let views = entries.iter().map(|(name, dtype, bytes)| {
            Ok((
                name,
                TensorView::new(*dtype, vec![bytes.len() * 8 / dtype.bitsize()], bytes).at(name)?,
            ))
        });
        safetensors::serialize(views.collect::<Result<Vec<_>>>()?, None).at("the prepared weights")
    }

    fn layer(&self, index: usize) -> Result<Vec<Entry>> {
        let (config, width) = (self.config, self.config.hidden_size);
        let source = |name: &str| format!("encoder.layer.{index}.{name}");
        let suffix = if config.model_type == Architecture::Deberta {
            "_proj"
        } else {
            ""
        };
        let projection =
            |name: &str| self.dense(&source(&format!("attention.self.{name}{suffix}")), width);
        // Scores are divided by the root of the head's size times the number of terms; the queries take that on.
        let scale = ((width / config.num_attention_heads
            * if config.relative_attention { 3 } else { 1 }) as f32)
            .sqrt()
            .recip();
        let scaled = |mut dense: Dense| {
            dense
                .weight
                .iter_mut()
                .chain(&mut dense.bias)
                .for_each(|value| *value *= scale);
            dense
        };
        let (query, key, value) = (
            scaled(projection("query")?),
            projection("key")?,
            projection("value")?,
        );
        let mut entries = Vec::new();
        if config.relative_attention {
            let own = (!config.share_att_key)
                .then(|| Ok((scaled(projection("pos_query")?), projection("pos_key")?)))
                .transpose()?;
            let (queries, keys) = own
                .as_ref()
                .map_or((&query, &key), |(queries, keys)| (queries, keys));
            entries.push(floats(
                format!("{index}.position_queries"),
                &self.project_positions(queries)?,
            ));
            entries.push(floats(
                format!("{index}.position_keys"),
                &self.project_positions(keys)?,
            ));
        }
        let joined = Dense {
            weight: [query.weight, key.weight, value.weight].concat(),
            bias: [query.bias, key.bias, value.bias].concat(),
        };
        let (attended, widen) = (
            self.dense(&source("attention.output.dense"), width)?,
            self.dense(&source("intermediate.dense"), width)?,
        );
        let narrow = self.dense(&source("output.dense"), widen.bias.len())?;
        if joined.bias.len() != 3 * width
            || attended.bias.len() != width
            || narrow.bias.len() != width
        {
            return Err(mismatch(&source("*")));
        }
        for (name, dense) in [
            ("query_key_value", joined),
            ("attended", attended),
            ("widen", widen),
            ("narrow", narrow),
        ] {
            entries.extend(self.store(&format!("{index}.{name}"), dense, self.precision));
        }
        entries.extend(self.norm(
            &source("attention.output.LayerNorm"),
            &format!("{index}.attended_norm"),
        )?);
        entries.extend(self.norm(&source("output.LayerNorm"), &format!("{index}.output_norm"))?);
        Ok(entries)
    }

    fn dense(&self, name: &str, inputs: usize) -> Result<Dense> {
        let bias = self.weights.floats(&format!("{name}.bias"))?;
        let mut weight = self
            .weights
            .sized(&format!("{name}.weight"), bias.len().max(1) * inputs)?;
        for adapter in self.adapters {
            let Some(down) = adapter.find(&format!("{name}.lora_A")) else {
                continue;
            };
            let rank = down.rows();
            let (down, up) = (
                adapter.sized(&format!("{name}.lora_A"), rank * inputs)?,
                adapter.sized(&format!("{name}.lora_B"), bias.len() * rank)?,
            );
            multiply(
                &mut weight,
                view(&up, bias.len(), rank, rank),
                view(&down, rank, inputs, inputs),
                1.0,
            );
        }
        Ok(Dense { weight, bias })
    }

    /// The relative-position table through `dense`, with a row for each channel.
    fn project_positions(&self, dense: &Dense) -> Result<Vec<f32>> {
        let (rows, width) = (2 * self.config.span(), self.config.hidden_size);
        let mut table = self
            .weights
            .sized("encoder.rel_embeddings.weight", rows * width)?;
        if self.weights.find("encoder.LayerNorm.weight").is_some() {
            layer_norm(self.weights, self.config, "encoder.LayerNorm")?.apply(&mut table);
        }
        let mut projected = vec![0.0; rows * dense.bias.len()];
        Linear::float(&dense.weight, dense.bias.clone()).apply(
            &table,
            &mut projected,
            &mut Activations::default(),
        );
        // Rows a power of two apart would all fall in the same few cache sets.
        projected.resize((rows + 16) * dense.bias.len(), 0.0);
        Ok(transposed(&projected, dense.bias.len()))
    }

    fn norm(&self, source: &str, name: &str) -> Result<[Entry; 2]> {
        let norm = layer_norm(self.weights, self.config, source)?;
        Ok([
            floats(format!("{name}.weight"), &norm.weight),
            floats(format!("{name}.bias"), &norm.bias),
        ])
    }

    fn store(&self, name: &str, dense: Dense, precision: Precision) -> Vec<Entry> {
        let bias = floats(format!("{name}.bias"), &dense.bias);
        if precision == Precision::F32 {
            return vec![bias, floats(format!("{name}.weight"), &dense.weight)];
        }
        let inputs = dense.weight.len() / dense.bias.len();
        let (rows, steps): (Vec<Vec<i8>>, Vec<f32>) =
            dense.weight.chunks(inputs).map(quantize::weights).unzip();
        let sums: Vec<f32> = rows
            .iter()
            .zip(&steps)
            .map(|(row, step)| row.iter().map(|&value| f32::from(value)).sum::<f32>() * step)
            .collect();
        let weight = (
            format!("{name}.weight"),
            Dtype::I8,
            transposed(bytemuck::cast_slice(&rows.concat()), inputs),
        );
        vec![
            bias,
            weight,
            floats(format!("{name}.weight.step"), &steps),
            floats(format!("{name}.weight.sum"), &sums),
        ]
    }
}

pub(crate) const WORD_EMBEDDINGS: &str = "embeddings.word_embeddings.weight";

fn transposed<T: Copy>(values: &[T], width: usize) -> Vec<T> {
    (0..width)
        .flat_map(|column| values[column..].iter().step_by(width))
        .copied()
        .collect()
}
