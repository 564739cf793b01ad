//! The reader: the encoder run so that a passage reads only itself, and a claim reads itself and any passages.
//!
//! So a source is encoded once however many claims are read against it. `training/reader` trains the same network.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use crate::attention::Scratch;
use crate::checkpoint::Checkpoint;
use crate::encoder::{Encoder, prepared};
use crate::error::{Error, Result};
use crate::linear::{Linear, Precision};
use crate::maths::{Activation, add, multiply, view};
use crate::network::{Network, Workspace, first_tokens, starts, tile_for};
use crate::tensors::Tensors;

/// What the reader says of a word: supported, not given, contradicted, or no part of a claim.
pub const WORD_CLASSES: usize = 4;

/// A claim after its context.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Query {
    /// Its tokens, the special ones too.
    pub ids: Vec<u32>,
    /// For each token, a bit for each thing that is known of it beforehand.
    pub signs: Vec<u32>,
    /// The passages that it reads.
    pub passages: Vec<usize>,
}

/// What the reader makes of one token of a [`Query`].
#[derive(Clone, Copy, Debug)]
pub struct WordReading {
    /// One for each of the [`WORD_CLASSES`].
    pub logits: [f32; WORD_CLASSES],
    /// The passage, and the token of it, that answers to this one best.
    pub counterpart: Option<(usize, usize)>,
}

/// What the reader makes of a [`Query`].
#[derive(Clone, Debug)]
pub struct Reading {
    /// In the order of [`Encoder::labels`].
    pub logits: Vec<f32>,
    /// One for each token.
    pub words: Vec<WordReading>,
}

/// An encoder with a further adapter, and that adapter's heads.
pub struct Reader {
    encoder: Arc<Encoder>,
    network: Network,
    /// For each layer, a row for each sign, which is added to its input.
    signs: Vec<Vec<f32>>,
    word_hidden: Linear,
    word_classes: Linear,
    pointer_query: Linear,
    pointer_key: Linear,
}

impl Reader {
    /// Loads `checkpoint` again, with the `adapters` merged in. The last of them holds the heads. The `encoder` must
    /// be of the same checkpoint, and lends its tokenizer and embeddings.
    pub fn load(
        encoder: Arc<Encoder>,
        checkpoint: &Checkpoint,
        adapters: &[&'static [u8]],
        precision: Precision,
    ) -> Result<Self> {
        let own = Tensors::new(
            *adapters
                .last()
                .ok_or_else(|| Error::new("a reader needs an adapter"))?,
        )?;
        let config = &encoder.config;
        let dense = |name: &str, inputs| Linear::load(&own, name, inputs);
        let word_hidden = dense("word_hidden", config.hidden_size)?;
        let signs =
            (0..config.num_hidden_layers).map(|layer| own.floats(&format!("{layer}.signs")));
        Ok(Self {
            network: Network::load(&prepared(checkpoint, config, adapters, precision)?, config)?,
            signs: signs.collect::<Result<_>>()?,
            word_classes: dense("word_classes", word_hidden.outputs())?,
            word_hidden,
            pointer_query: dense("pointer_query", config.hidden_size)?,
            pointer_key: dense("pointer_key", config.hidden_size)?,
            encoder,
        })
    }

    /// Reads each query against its passages, which begin and end with a special token. No result depends on the
    /// other queries, or on passages that are not its own. It uses every thread.
    pub fn read(&self, passages: &[&[u32]], queries: &[Query]) -> Result<Vec<Reading>> {
        let sequences = || {
            passages
                .iter()
                .copied()
                .chain(queries.iter().map(|query| &query.ids[..]))
        };
        let lengths: Vec<usize> = sequences().map(<[u32]>::len).collect();
        let window = self.encoder.window();
        if lengths.iter().any(|length| !(2..=window).contains(length)) {
            return Err(Error::new(format_args!(
                "the reader takes 2 to {window} tokens at a time"
            )));
        }
        if queries.is_empty() {
            return Ok(Vec::new());
        }
        let (width, places): (usize, Vec<_>) = (self.network.width, starts(&lengths).collect());
        let first_query = places[passages.len()].0;
        // A claim has special tokens of its own.
        let inside =
            |&passage: &usize| places[passage].0 + 1..places[passage].0 + places[passage].1 - 1;
        let seen: Vec<Vec<Range<usize>>> = queries
            .iter()
            .map(|query| query.passages.iter().map(inside).collect())
            .collect();
        let mut states = self.encoder.embed(sequences().map(|ids| (ids, &[][..])))?;
        let (mut projected, mut context) = (vec![0.0; 3 * states.len()], vec![0.0; states.len()]);
        for (index, layer) in self.network.layers.iter().enumerate() {
            let signs = queries.iter().flat_map(|query| &query.signs);
            for (state, bits) in states[first_query * width..].chunks_mut(width).zip(signs) {
                let rows = self.signs[index].chunks(width).enumerate();
                rows.filter(|(bit, _)| bits >> bit & 1 == 1)
                    .for_each(|(_, row)| add(state, row));
            }
            let tile = tile_for(states.len() / width, rayon::current_num_threads()) * width;
            let tiles = states
                .par_chunks(tile)
                .zip(projected.par_chunks_mut(3 * tile));
            tiles.for_each_init(Workspace::default, |work, (input, output)| {
                layer.project(input, output, work)
            });
            // Nothing reads what the last layer would make of the passages.
            let skipped = if index + 1 == self.network.layers.len() {
                passages.len()
            } else {
                0
            };
            let (attention, from) = (self.network.attention(layer), places[skipped].0 * width);
            let mut rest = &mut context[from..];
            let outputs: Vec<_> = lengths[skipped..]
                .iter()
                .filter_map(|length| rest.split_off_mut(..length * width))
                .collect();
            outputs.into_par_iter().enumerate().for_each_init(
                Scratch::default,
                |scratch, (number, output)| {
                    let (start, length) = places[skipped + number];
                    let others = (skipped + number)
                        .checked_sub(passages.len())
                        .map_or(&[][..], |query| &seen[query]);
                    for head in 0..attention.heads {
                        attention.apply(
                            head,
                            &projected,
                            start..start + length,
                            others,
                            output,
                            scratch,
                        );
                    }
                },
            );
            let tile =
                tile_for((states.len() - from) / width, rayon::current_num_threads()) * width;
            let tiles = states[from..]
                .par_chunks_mut(tile)
                .zip(context[from..].par_chunks(tile));
            tiles.for_each_init(Workspace::default, |work, (states, context)| {
                layer.finish(states, context, work)
            });
        }
        let (theirs, ours) = states.split_at(first_query * width);
        let logits = self
            .network
            .logits(&first_tokens(ours, &lengths[passages.len()..], width));
        let keys = self.pointer_key.applied(theirs);
        let reading = |(index, logits): (usize, &[f32])| {
            let (start, length) = places[passages.len() + index];
            let words = self.words(
                &states[start * width..][..length * width],
                &keys,
                &queries[index],
                &seen[index],
            );
            Reading {
                logits: logits.to_vec(),
                words,
            }
        };
        Ok(logits
            .par_chunks(self.network.outputs())
            .enumerate()
            .map(reading)
            .collect())
    }

    fn words(
        &self,
        states: &[f32],
        keys: &[f32],
        query: &Query,
        seen: &[Range<usize>],
    ) -> Vec<WordReading> {
        let mut hidden = self.word_hidden.applied(states);
        Activation::Gelu.apply(&mut hidden);
        let logits = self.word_classes.applied(&hidden);
        let reading = |&logits| WordReading {
            logits,
            counterpart: None,
        };
        let mut words: Vec<WordReading> = logits.as_chunks().0.iter().map(reading).collect();
        let (pointers, size) = (
            self.pointer_query.applied(states),
            self.pointer_query.outputs(),
        );
        let mut best = vec![f32::MIN; words.len()];
        for (&passage, rows) in query
            .passages
            .iter()
            .zip(seen)
            .filter(|(_, rows)| !rows.is_empty())
        {
            let mut scores = vec![0.0; words.len() * rows.len()];
            let keys = view(&keys[rows.start * size..], rows.len(), size, size);
            multiply(
                &mut scores,
                view(&pointers, words.len(), size, size),
                keys.transposed(),
                0.0,
            );
            for ((word, best), scores) in words
                .iter_mut()
                .zip(&mut best)
                .zip(scores.chunks(rows.len()))
            {
                for (token, &score) in (1..).zip(scores) {
                    if score > *best {
                        (*best, word.counterpart) = (score, Some((passage, token)));
                    }
                }
            }
        }
        words
    }
}
