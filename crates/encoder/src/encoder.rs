//! Loads a checkpoint and classifies pairs of texts.

use memmap2::Mmap;
use tokenizers::Tokenizer;

use crate::checkpoint::{Checkpoint, WEIGHTS, write_whole};
use crate::config::Config;
use crate::error::{At, Error, Result};
use crate::linear::Precision;
use crate::maths::{LayerNorm, add};
use crate::network::{Network, layer_norm};
use crate::prepare::{Preparation, WORD_EMBEDDINGS};
use crate::tensors::{Tensors, map};
use crate::tokenizer::{self, Piece, Tokens};
use crate::{cache, checksum};

/// Part of the cache's key; it changes with the layout of prepared files.
const LAYOUT: u32 = 1;

/// A sequence classifier, ready to run. It is `Sync`: give each thread a batch of its own.
pub struct Encoder {
    pub(crate) config: Config,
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
        let prepared = prepared(checkpoint, &config, adapter.as_slice(), precision)?;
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
            positions: if config.adds_positions() {
                table("position_embeddings")?
            } else {
                Vec::new()
            },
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
        let lengths: Vec<usize> = pairs.iter().map(|tokens| tokens.ids.len()).collect();
        let states = self.embed(
            pairs
                .iter()
                .map(|tokens| (&tokens.ids[..], &tokens.segments[..])),
        )?;
        Ok(self
            .network
            .classify(states, &lengths)
            .chunks(self.network.outputs())
            .map(<[f32]>::to_vec)
            .collect())
    }

    /// Whether the adapter that it was loaded with belongs to its weights, and was merged.
    pub fn is_adapted(&self) -> bool {
        !self.edge_tokens.is_empty()
    }

    /// The tokens of `text`, with no special ones, and the bytes of it that each stands for.
    pub fn pieces(&self, text: &str) -> Result<Vec<Piece>> {
        let mut pieces = tokenizer::pieces(&self.tokenizer, text)?;
        if pieces
            .first()
            .is_some_and(|first| self.edge_tokens.contains(&(first.id as f32)))
        {
            pieces.remove(0);
        }
        Ok(pieces)
    }

    /// The special tokens that open a sequence and close each of its parts.
    pub fn special_tokens(&self) -> Result<[u32; 2]> {
        let ids = tokenizer::encode(&self.tokenizer, "", "")?.ids;
        let ends = ids
            .first()
            .zip(ids.last())
            .map(|(&first, &last)| [first, last]);
        ends.ok_or_else(|| Error::new("the tokenizer has no special tokens"))
    }

    /// What a token means by itself. Translations of one another lie close.
    pub fn word_vector(&self, id: u32) -> Result<Vec<f32>> {
        let words = self.weights.get(WORD_EMBEDDINGS)?;
        let row = words
            .row(id as usize)
            .ok_or_else(|| Error::new("the tokenizer has more words than the model"))?;
        if self.word_checksums.as_chunks().0.get(id as usize)
            != Some(&crc32fast::hash(row.bytes).to_le_bytes())
        {
            return Err(Error::new(format_args!("{WEIGHTS} is damaged")));
        }
        row.floats()
    }

    /// The first states of sequences of ids, each with their segments if they have any.
    pub(crate) fn embed<'a>(
        &self,
        sequences: impl Iterator<Item = (&'a [u32], &'a [u8])>,
    ) -> Result<Vec<f32>> {
        let (width, mut states) = (self.config.hidden_size, Vec::new());
        for (ids, segments) in sequences {
            for (position, &id) in ids.iter().enumerate() {
                let mut state = self.word_vector(id)?;
                let segment = segments
                    .get(position)
                    .map_or(0, |&segment| usize::from(segment));
                for (table, row) in [(&self.positions, position), (&self.segments, segment)] {
                    add(&mut state, table.get(row * width..).unwrap_or_default());
                }
                states.extend(state);
            }
        }
        self.embedding_norm.apply(&mut states);
        Ok(states)
    }
}

pub(crate) fn prepared(
    checkpoint: &Checkpoint,
    config: &Config,
    adapters: &[&'static [u8]],
    precision: Precision,
) -> Result<Tensors> {
    let key = format!(
        "{LAYOUT} {:?} {}",
        adapters
            .iter()
            .copied()
            .map(crc32fast::hash)
            .collect::<Vec<_>>(),
        checkpoint.identity()
    );
    let path = cache::home()
        .join("yunhan")
        .join(&checksum::sha256(key.as_bytes()).at("the cache's key")?[..32]);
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
    let mut adapters: Vec<Tensors> = adapters
        .iter()
        .copied()
        .map(Tensors::new)
        .collect::<Result<_>>()?;
    adapters.retain(|adapter| adapter.metadata.get("base") == Some(&base));
    let weights = Tensors::new(map(&checkpoint.path(WEIGHTS))?).at(WEIGHTS)?;
    let bytes = Preparation {
        weights: &weights,
        adapters: &adapters,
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
