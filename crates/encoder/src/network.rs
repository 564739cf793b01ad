//! The transformer. Sequences lie end to end with no padding, and only attention tells them apart.

use std::sync::Mutex;

use rayon::prelude::*;

use crate::attention::{self, Attention, Positions};
use crate::config::{Architecture, Config};
use crate::error::Result;
use crate::linear::Linear;
use crate::maths::{Activation, LayerNorm, add};
use crate::quantize::Activations;
use crate::tensors::Tensors;

/// Tokens that go through the dense layers together: few enough that their wide middle stays in cache.
const TILE: usize = 192;

/// What one thread needs to take a tile through a layer.
#[derive(Default)]
pub(crate) struct Workspace {
    buffer: Vec<f32>,
    rounded: Activations,
}

pub(crate) struct Layer {
    query_key_value: Linear,
    positions: Option<Positions>,
    attended: Linear,
    attended_norm: LayerNorm,
    widen: Linear,
    narrow: Linear,
    output_norm: LayerNorm,
}

/// DeBERTa-v2 adds a convolution of the embeddings to its first layer's output.
struct Convolution {
    linear: Linear,
    size: usize,
    activation: Activation,
    norm: LayerNorm,
}

pub(crate) struct Network {
    pub width: usize,
    heads: usize,
    pub layers: Vec<Layer>,
    position_columns: Vec<usize>,
    convolution: Option<Convolution>,
    pooler: Linear,
    pooler_activation: Activation,
    classifier: Linear,
    /// Working memory that finished batches leave to the next, which saves faulting it in again.
    spare_buffers: Mutex<Vec<(Vec<f32>, Workspace)>>,
}

pub(crate) fn layer_norm(tensors: &Tensors, config: &Config, name: &str) -> Result<LayerNorm> {
    let part = |part| tensors.sized(&format!("{name}.{part}"), config.hidden_size);
    Ok(LayerNorm {
        weight: part("weight")?,
        bias: part("bias")?,
        epsilon: config.epsilon(),
    })
}

impl Network {
    /// Packs `prepared` weights for this CPU.
    pub fn load(prepared: &Tensors, config: &Config) -> Result<Self> {
        let width = config.hidden_size;
        let layers = (0..config.num_hidden_layers).into_par_iter().map(|index| {
            let linear = |name, inputs| Linear::load(prepared, &format!("{index}.{name}"), inputs);
            let norm = |name| layer_norm(prepared, config, &format!("{index}.{name}"));
            let table = |name| prepared.floats(&format!("{index}.position_{name}"));
            let widen = linear("widen", width)?;
            Ok(Layer {
                query_key_value: linear("query_key_value", width)?,
                positions: if config.relative_attention {
                    Some(Positions {
                        keys: table("keys")?,
                        queries: table("queries")?,
                    })
                } else {
                    None
                },
                attended: linear("attended", width)?,
                attended_norm: norm("attended_norm")?,
                narrow: linear("narrow", widen.outputs())?,
                widen,
                output_norm: norm("output_norm")?,
            })
        });
        let convolution = (config.conv_kernel_size > 0).then(|| {
            Ok(Convolution {
                linear: Linear::load(prepared, "convolution", width * config.conv_kernel_size)?,
                size: config.conv_kernel_size,
                activation: Activation::named(config.conv_act.as_deref().unwrap_or("tanh"))?,
                norm: layer_norm(prepared, config, "convolution_norm")?,
            })
        });
        let (pooler, window) = (
            Linear::load(prepared, "pooler", width)?,
            config.max_position_embeddings as i64,
        );
        let pooler_activation = if config.model_type == Architecture::Bert {
            "tanh"
        } else {
            config.pooler_hidden_act.as_deref().unwrap_or("gelu")
        };
        Ok(Self {
            width,
            heads: config.num_attention_heads,
            layers: layers.collect::<Result<_>>()?,
            position_columns: (-window..=window)
                .map(|distance| config.position_row(distance))
                .collect(),
            convolution: convolution.transpose()?,
            classifier: Linear::load(prepared, "classifier", pooler.outputs())?,
            pooler,
            spare_buffers: Mutex::default(),
            pooler_activation: Activation::named(pooler_activation)?,
        })
    }

    pub fn outputs(&self) -> usize {
        self.classifier.outputs()
    }

    pub fn attention<'a>(&'a self, layer: &'a Layer) -> Attention<'a> {
        Attention {
            heads: self.heads,
            width: self.width,
            positions: layer
                .positions
                .as_ref()
                .map(|positions| (positions, &self.position_columns[..])),
        }
    }

    /// The logits of each sequence, given the embedded tokens of all and the `lengths` of each.
    pub fn classify(&self, mut states: Vec<f32>, lengths: &[usize]) -> Vec<f32> {
        let width = self.width;
        let mut convolved = self
            .convolution
            .as_ref()
            .map(|convolution| (convolution, convolution.apply(&states, lengths, width)));
        let tile = tile_for(states.len() / width, 1) * width;
        let (mut buffers, mut work) = self.spare_buffers.lock().unwrap().pop().unwrap_or_default();
        let (projected, context) =
            aligned(&mut buffers, 4 * states.len()).split_at_mut(3 * states.len());
        let mut scratch = attention::Scratch::default();
        for (index, layer) in self.layers.iter().enumerate() {
            for (input, output) in states.chunks(tile).zip(projected.chunks_mut(3 * tile)) {
                layer.project(input, output, &mut work);
            }
            // Only each sequence's first token is classified, so no other need go through the last layer.
            let first_only = index + 1 == self.layers.len() && convolved.is_none();
            let attention = self.attention(layer);
            // A head's position tables stay in cache from one sequence to the next.
            for (head, (start, length)) in (0..self.heads)
                .flat_map(|head| starts(lengths).map(move |sequence| (head, sequence)))
            {
                let asked = if first_only { 2 } else { length };
                let output = &mut context[start * width..][..asked * width];
                attention.apply(
                    head,
                    projected,
                    start..start + length,
                    &[],
                    output,
                    &mut scratch,
                );
            }
            if first_only {
                states = first_tokens(&states, lengths, width);
                let firsts = first_tokens(context, lengths, width);
                context[..firsts.len()].copy_from_slice(&firsts);
            }
            for (states, context) in states.chunks_mut(tile).zip(context.chunks(tile)) {
                layer.finish(states, &context[..states.len()], &mut work);
            }
            if let Some((convolution, change)) = convolved.take() {
                add(&mut states, &change);
                convolution.norm.apply(&mut states);
            }
        }
        self.spare_buffers.lock().unwrap().push((buffers, work));
        if states.len() > lengths.len() * width {
            states = first_tokens(&states, lengths, width);
        }
        self.logits(&states)
    }

    /// The logits of sequences, from the last states of their first tokens.
    pub fn logits(&self, firsts: &[f32]) -> Vec<f32> {
        let mut pooled = self.pooler.applied(firsts);
        self.pooler_activation.apply(&mut pooled);
        self.classifier.applied(&pooled)
    }
}

impl Layer {
    /// Writes each token's query, key and value.
    pub fn project(&self, states: &[f32], projected: &mut [f32], work: &mut Workspace) {
        self.query_key_value
            .apply(states, projected, &mut work.rounded);
    }

    /// Takes `states` through the rest of the layer, given what attention made of them.
    pub fn finish(&self, states: &mut [f32], context: &[f32], work: &mut Workspace) {
        let wide_length = states.len() / self.narrow.outputs() * self.widen.outputs();
        let (wide, change) =
            aligned(&mut work.buffer, wide_length + states.len()).split_at_mut(wide_length);
        add(
            states,
            self.attended.apply(context, change, &mut work.rounded),
        );
        self.attended_norm.apply(states);
        Activation::Gelu.apply(self.widen.apply(states, wide, &mut work.rounded));
        add(states, self.narrow.apply(wide, change, &mut work.rounded));
        self.output_norm.apply(states);
    }
}

/// The size of even tiles of `tokens`, as many as a multiple of the `threads`.
pub(crate) fn tile_for(tokens: usize, threads: usize) -> usize {
    tokens
        .div_ceil(tokens.div_ceil(TILE).next_multiple_of(threads))
        .next_multiple_of(8)
}

/// `length` floats of `buffer` that begin on a cache line.
fn aligned(buffer: &mut Vec<f32>, length: usize) -> &mut [f32] {
    buffer.resize(buffer.len().max(length + 16), 0.0);
    let offset = buffer.as_ptr().align_offset(64).min(16);
    &mut buffer[offset..][..length]
}

/// Each sequence's first token and length.
pub(crate) fn starts(lengths: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    lengths.iter().scan(0, |end, &length| {
        Some((std::mem::replace(end, *end + length), length))
    })
}

pub(crate) fn first_tokens(rows: &[f32], lengths: &[usize], width: usize) -> Vec<f32> {
    starts(lengths)
        .flat_map(|(start, _)| &rows[start * width..][..width])
        .copied()
        .collect()
}

impl Convolution {
    fn apply(&self, states: &[f32], lengths: &[usize], width: usize) -> Vec<f32> {
        let mut windows = Vec::with_capacity(states.len() * self.size);
        for (start, length) in starts(lengths) {
            for (token, channel, offset) in (0..length)
                .flat_map(|t| (0..width).flat_map(move |c| (0..self.size).map(move |o| (t, c, o))))
            {
                let neighbour = (token + offset)
                    .checked_sub((self.size - 1) / 2)
                    .filter(|&neighbour| neighbour < length);
                windows.push(neighbour.map_or(0.0, |neighbour| {
                    states[(start + neighbour) * width + channel]
                }));
            }
        }
        let mut output = vec![0.0; states.len()];
        self.activation.apply(self.linear.apply(
            &windows,
            &mut output,
            &mut Activations::default(),
        ));
        output
    }
}
