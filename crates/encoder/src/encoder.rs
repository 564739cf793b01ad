//! Loads a checkpoint and classifies pairs of texts.

use memmap2::Mmap;
use tokenizers::Tokenizer;

use crate::checkpoint::{Checkpoint, WEIGHTS, write_whole};
use crate::config::Config;
use crate::error::{At, Error, Result};
use crate::hub;
use crate::linear::Precision;
use crate::maths::{LayerNorm, add};
use crate::network::{Network, layer_norm};
use crate::prepare::{Preparation, WORD_EMBEDDINGS};
use crate::tensors::{Tensors, map};
use crate::tokenizer::{self, Tokens};

/// Part of the cache's key; it changes with the layout of prepared files.
const LAYOUT: u32 = 1;

/// A sequence classifier, ready to run. It is `Sync`: give each thread a batch of its own.
pub struct Encoder {
    config: Config,
    tokenizer: Tokenizer,
    weights: Tensors,
    word_checksums: Vec<u8>,
    edge_tokens: Vec<f32>,
    positions: Vec<f32>,
    segments: Vec<f32>,
    embedding_norm: LayerNorm,
    network: Network,
}

/// A cached file without the checksum that ends it.
struct Checked(Mmap);

impl AsRef<[u8]> for Checked {
    fn as_ref(&self) -> &[u8] {
        &self.0[..self.0.len() - 4]
    }
}

impl Encoder {
    /// Loads `checkpoint`. An `adapter` is a safetensors file of `NAME.lora_A` and `NAME.lora_B` pairs; it is
    /// merged only into the weights whose SHA-256 its metadata gives as `base`. Its `edge_tokens`, if it has any,
    /// are those that it was trained to do without at either end of a text.
    ///
    /// Int8 weights are prepared once and kept under `$HF_HOME/yunhan`, or in memory if that cannot be written.
    pub fn load(
        checkpoint: &Checkpoint,
        adapter: Option<&'static [u8]>,
        precision: Precision,
    ) -> Result<Self> {
        let config = Config::parse(&checkpoint.read("config.json")?)?;
        let prepared = prepared(checkpoint, &config, adapter, precision)?;
        let definition =
            std::str::from_utf8(prepared.get("tokenizer")?.bytes).at("the tokenizer")?;
        let (tokenizer, network) = rayon::join(
            || tokenizers::from_json(definition).at("the tokenizer"),
            || Network::load(&prepared, &config),
        );
        let table = |name| {
            prepared
                .find(name)
                .map_or(Ok(Vec::new()), |table| table.floats())
        };
        Ok(Self {
            tokenizer: tokenizer?,
            network: network?,
            weights: Tensors::new(map(&checkpoint.path(WEIGHTS))?).at(WEIGHTS)?,
            word_checksums: prepared.get("word_checksums")?.bytes.to_vec(),
            edge_tokens: table("edge_tokens")?,
            positions: table("position_embeddings")?,
            segments: table("token_type_embeddings")?,
            embedding_norm: layer_norm(&prepared, &config, "embedding_norm")?,
            config,
        })
    }

    /// The name of each logit, from `id2label`; `LABEL_0` and so on where that gives none.
    pub fn labels(&self) -> Vec<String> {
        let name = |index| {
            self.config
                .id2label
                .get(&index)
                .cloned()
                .unwrap_or_else(|| format!("LABEL_{index}"))
        };
        (0..self.network.outputs()).map(name).collect()
    }

    /// The most tokens that a pair may have.
    pub fn window(&self) -> usize {
        self.config.max_position_embeddings
    }

    /// Tokenizes a pair. One that does not fit the [`window`](Self::window) is an error, and is never cut.
    pub fn tokenize(&self, first: &str, second: &str) -> Result<Tokens> {
        let tokens = tokenizer::encode(&self.tokenizer, first, second)?
            .trimmed(|id| self.edge_tokens.contains(&(id as f32)));
        match tokens.ids.len() {
            length if (2..=self.window()).contains(&length) => Ok(tokens),
            length => Err(Error::new(format_args!(
                "the pair has {length} tokens, and the encoder takes 2 to {}",
                self.window()
            ))),
        }
    }

    /// Each pair's logits, which do not depend on the other pairs. About 500 tokens in all make a good batch.
    pub fn classify(&self, pairs: &[Tokens]) -> Result<Vec<Vec<f32>>> {
        if pairs.is_empty() {
            return Ok(Vec::new());
        }
        let (width, words) = (self.config.hidden_size, self.weights.get(WORD_EMBEDDINGS)?);
        let lengths: Vec<usize> = pairs.iter().map(|tokens| tokens.ids.len()).collect();
        let mut states = Vec::with_capacity(lengths.iter().sum::<usize>() * width);
        for tokens in pairs {
            for (position, &id) in tokens.ids.iter().enumerate() {
                let row = words
                    .row(id as usize)
                    .ok_or_else(|| Error::new("the tokenizer has more words than the model"))?;
                if self.word_checksums.as_chunks().0.get(id as usize)
                    != Some(&crc32fast::hash(row.bytes).to_le_bytes())
                {
                    return Err(Error::new(format_args!("{WEIGHTS} is damaged")));
                }
                let mut state = row.floats()?;
                let segment = usize::from(tokens.segments[position]);
                for (table, row) in [(&self.positions, position), (&self.segments, segment)] {
                    add(&mut state, table.get(row * width..).unwrap_or_default());
                }
                states.extend(state);
            }
        }
        self.embedding_norm.apply(&mut states);
        Ok(self
            .network
            .classify(states, &lengths)
            .chunks(self.network.outputs())
            .map(<[f32]>::to_vec)
            .collect())
    }
}

fn prepared(
    checkpoint: &Checkpoint,
    config: &Config,
    adapter: Option<&'static [u8]>,
    precision: Precision,
) -> Result<Tensors> {
    let key = format!(
        "{LAYOUT} {:?} {}",
        adapter.map(crc32fast::hash),
        checkpoint.identity()
    );
    let path = hub::home()
        .join("yunhan")
        .join(&hub::sha256(key.as_bytes()).at("the cache's key")?[..32]);
    let is_whole = |file: &Mmap| {
        file.split_last_chunk()
            .is_some_and(|(body, sum)| crc32fast::hash(body).to_le_bytes() == *sum)
    };
    if precision == Precision::Int8
        && let Some(cached) = map(&path)
            .ok()
            .filter(is_whole)
            .and_then(|file| Tensors::new(Checked(file)).ok())
    {
        return Ok(cached);
    }
    let base = checkpoint.verify(WEIGHTS)?;
    let adapter = adapter
        .map(Tensors::new)
        .transpose()?
        .filter(|adapter| adapter.metadata.get("base") == Some(&base));
    let weights = Tensors::new(map(&checkpoint.path(WEIGHTS))?).at(WEIGHTS)?;
    let bytes = Preparation {
        weights: &weights,
        adapter: adapter.as_ref(),
        config,
        precision,
    }
    .run(tokenizer::definition(checkpoint)?)?;
    if precision == Precision::Int8 {
        // A full or read-only cache costs only the time to prepare again.
        let _ = write_whole(&path, &[&bytes, &crc32fast::hash(&bytes).to_le_bytes()]);
    }
    Tensors::new(bytes)
}
