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

struct Layer {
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
    width: usize,
    heads: usize,
    layers: Vec<Layer>,
    position_columns: Vec<usize>,
    convolution: Option<Convolution>,
    pooler: Linear,
    pooler_activation: Activation,
    classifier: Linear,
    /// Working memory that finished batches leave to the next, which saves faulting it in again.
    spare_buffers: Mutex<Vec<Vec<f32>>>,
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

    /// The logits of each sequence, given the embedded tokens of all and the `lengths` of each.
    pub fn classify(&self, mut states: Vec<f32>, lengths: &[usize]) -> Vec<f32> {
        let (width, tokens) = (self.width, states.len() / self.width);
        let mut convolved = self
            .convolution
            .as_ref()
            .map(|convolution| (convolution, convolution.apply(&states, lengths, width)));
        let tile = tokens.div_ceil(tokens.div_ceil(TILE)).next_multiple_of(8);
        let mut buffers = self.spare_buffers.lock().unwrap().pop().unwrap_or_default();
        let sizes = [
            3 * states.len(),
            states.len(),
            tile * self.layers[0].widen.outputs(),
            tile * width,
        ];
        let (whole, rest) =
            aligned(&mut buffers, sizes.iter().sum()).split_at_mut(sizes[0] + sizes[1]);
        let ((projected, context), (wide, change)) =
            (whole.split_at_mut(sizes[0]), rest.split_at_mut(sizes[2]));
        let (mut rounded, mut scratch) = (Activations::default(), attention::Scratch::default());
        for (index, layer) in self.layers.iter().enumerate() {
            for (input, output) in states
                .chunks(tile * width)
                .zip(projected.chunks_mut(3 * tile * width))
            {
                layer.query_key_value.apply(input, output, &mut rounded);
            }
            // Only each sequence's first token is classified, so no other need go through the last layer.
            let first_only = index + 1 == self.layers.len() && convolved.is_none();
            let attention = Attention {
                heads: self.heads,
                width,
                positions: layer
                    .positions
                    .as_ref()
                    .map(|positions| (positions, &self.position_columns[..])),
            };
            // A head's position tables stay in cache from one sequence to the next.
            for (head, (start, length)) in (0..self.heads)
                .flat_map(|head| starts(lengths).map(move |sequence| (head, sequence)))
            {
                let asked = if first_only { 2 } else { length };
                attention.apply(
                    head,
                    &projected[3 * start * width..][..3 * length * width],
                    &mut context[start * width..][..asked * width],
                    &mut scratch,
                );
            }
            if first_only {
                states = first_tokens(&states, lengths, width);
                let firsts = first_tokens(context, lengths, width);
                context[..firsts.len()].copy_from_slice(&firsts);
            }
            for (states, context) in states
                .chunks_mut(tile * width)
                .zip(context.chunks(tile * width))
            {
                add(
                    states,
                    layer
                        .attended
                        .apply(&context[..states.len()], change, &mut rounded),
                );
                layer.attended_norm.apply(states);
                let wide = layer.widen.apply(states, wide, &mut rounded);
                Activation::Gelu.apply(wide);
                add(states, layer.narrow.apply(wide, change, &mut rounded));
                layer.output_norm.apply(states);
            }
            if let Some((convolution, change)) = convolved.take() {
                add(&mut states, &change);
                convolution.norm.apply(&mut states);
            }
        }
        self.spare_buffers.lock().unwrap().push(buffers);
        if states.len() > lengths.len() * width {
            states = first_tokens(&states, lengths, width);
        }
        let (mut pooled, mut logits) = (
            vec![0.0; lengths.len() * self.pooler.outputs()],
            vec![0.0; lengths.len() * self.outputs()],
        );
        self.pooler_activation
            .apply(self.pooler.apply(&states, &mut pooled, &mut rounded));
        self.classifier.apply(&pooled, &mut logits, &mut rounded);
        logits
    }
}

/// `length` floats of `buffer` that begin on a cache line.
fn aligned(buffer: &mut Vec<f32>, length: usize) -> &mut [f32] {
    buffer.resize(buffer.len().max(length + 16), 0.0);
    let offset = buffer.as_ptr().align_offset(64).min(16);
    &mut buffer[offset..][..length]
}

/// Each sequence's first token and length.
fn starts(lengths: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    lengths.iter().scan(0, |end, &length| {
        Some((std::mem::replace(end, *end + length), length))
    })
}

fn first_tokens(rows: &[f32], lengths: &[usize], width: usize) -> Vec<f32> {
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
