//! The encoder, as a source of three named logits for a pair, and as the reader of claims.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use yunhan_encoder::{Checkpoint, Encoder, Piece, Pin, Precision, Query, Tokens, WordReading};

use crate::conflict::Assessment;
use crate::error::{Error, ErrorKind, Remedy, Result};
use crate::evidence::EncoderInput;
use crate::judge::Options;
use crate::label::Labels;
use crate::lexicon::label_named;

const DEFAULT: Pin = Pin {
    name: "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli",
    revision: "8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c",
    files: &[
        (
            "config.json",
            "4e4430c95100d613df80fa01276f231931e1b535557cf62fbb3cc50323e50cca",
        ),
        (
            "tokenizer.json",
            "3aca3ce69a0a35aeb144a52c4f1d41c4246b8785f8f398315cc8fb6b24057810",
        ),
        (
            "model.safetensors",
            "65af59b1ff4450b09ecbf13ca35c840dbf038b26ff8e10e5ea89ca724828ed1e",
        ),
    ],
};

/// One token in this many is kept spare for special tokens, and for symbols that take several.
const SPARE_TOKENS: usize = 16;

fn failed(error: yunhan_encoder::Error) -> Error {
    Error::caused_by(ErrorKind::Model, error)
}

fn damaged(error: yunhan_encoder::Error) -> Error {
    failed(error).with_remedy(Remedy::FetchEncoder)
}

fn find(source: Option<&str>) -> Result<Checkpoint> {
    Checkpoint::find(source.unwrap_or(DEFAULT.name), Some(DEFAULT))
        .map_err(|error| failed(error).with_remedy(Remedy::ProvideEncoder))
}

/// Downloads, verifies and prepares the encoder ahead of time, and copies it to `folder` if one is given.
///
/// ```no_run
/// yunhan::fetch(&yunhan::Options::default(), Some("encoder".as_ref()))?;
/// # Ok::<(), yunhan::Error>(())
/// ```
pub fn fetch(options: &Options, folder: Option<&Path>) -> Result<()> {
    let checkpoint = find(options.encoder.as_deref())?;
    folder
        .map_or_else(
            || checkpoint.verify_all(),
            |folder| checkpoint.copy_to(folder),
        )
        .map_err(failed)?;
    let neural = Neural::load(options)?;
    if neural.has_reader() {
        neural.reader()?;
    }
    Ok(())
}

pub(super) struct Neural {
    encoder: Arc<Encoder>,
    checkpoint: Checkpoint,
    precision: Precision,
    reader: OnceLock<Reader>,
    /// The outputs for entailment, contradiction and neutral.
    outputs: [usize; 3],
    respells: bool,
}

impl Neural {
    pub fn load(options: &Options) -> Result<Self> {
        // It is merged only into the default encoder's weights, wherever they are found.
        let adapter = Some(yunhan_weights::PAIRS).filter(|_| !options.without_adapter);
        let checkpoint = find(options.encoder.as_deref())?;
        let encoder = Encoder::load(&checkpoint, adapter, options.precision).map_err(failed)?;
        let names = if options.encoder_labels.is_empty() {
            encoder.labels()
        } else {
            options.encoder_labels.clone()
        };
        let outputs = Labels::Three.all().iter().filter_map(|&label| {
            names
                .iter()
                .position(|name| label_named(name) == Some(label))
        });
        match <[usize; 3]>::try_from(outputs.collect::<Vec<_>>()) {
            Ok(outputs) if names.len() == 3 && encoder.labels().len() == 3 => {
                Ok(Self {
                    encoder: Arc::new(encoder),
                    checkpoint,
                    precision: options.precision,
                    reader: OnceLock::new(),
                    outputs,
                    respells: !options.without_respelling,
                })
            }
            _ => Err(Error::model(format_args!(
                "the encoder's labels are {}, and must be entailment, neutral and contradiction in some order; name them in \
                 id2label in its config.json, or give their order",
                names.join(", ")
            )).with_remedy(Remedy::OrderEncoderLabels)),
        }
    }

    pub fn has_reader(&self) -> bool {
        self.encoder.is_adapted()
    }

    pub fn reader(&self) -> Result<&Reader> {
        if let Some(reader) = self.reader.get() {
            return Ok(reader);
        }
        // Loaded outside the lock: a thread that waits for rayon may be given another check, which would wait for it.
        let adapters = [yunhan_weights::PAIRS, yunhan_weights::READER];
        let network = yunhan_encoder::Reader::load(
            Arc::clone(&self.encoder),
            &self.checkpoint,
            &adapters,
            self.precision,
        );
        let reader = Reader {
            network: network.map_err(failed)?,
            special_tokens: self.encoder.special_tokens().map_err(failed)?,
            encoder: Arc::clone(&self.encoder),
            outputs: self.outputs,
        };
        Ok(self.reader.get_or_init(|| reader))
    }

    /// The most characters that a pair may have.
    pub fn window(&self) -> usize {
        self.encoder.window() - self.encoder.window().div_ceil(SPARE_TOKENS)
    }

    pub fn tokenize(&self, assessment: &Assessment) -> Result<Tokens> {
        let tokenize = |input: EncoderInput| self.encoder.tokenize(&input.text, &input.hypothesis);
        // Respelling can lengthen a text past the window.
        let respelled = self
            .respells
            .then(|| tokenize(EncoderInput::respelled(assessment)).ok())
            .flatten();
        respelled.map_or_else(
            || tokenize(EncoderInput::plain(&assessment.alignment)).map_err(Error::unreadable),
            Ok,
        )
    }

    pub fn logits(&self, pairs: &[Tokens]) -> Result<Vec<[f32; 3]>> {
        let logits = self.encoder.classify(pairs).map_err(damaged)?;
        Ok(logits
            .iter()
            .map(|row| self.outputs.map(|output| row[output]))
            .collect())
    }
}

/// The encoder as `check` runs it.
pub(crate) struct Reader {
    network: yunhan_encoder::Reader,
    encoder: Arc<Encoder>,
    outputs: [usize; 3],
    /// What opens a sequence, and what closes each of its parts.
    pub special_tokens: [u32; 2],
}

impl Reader {
    pub fn pieces(&self, folded: &str) -> Result<Vec<Piece>> {
        self.encoder.pieces(folded).map_err(Error::unreadable)
    }

    pub fn word_vector(&self, id: u32) -> Result<Vec<f32>> {
        self.encoder.word_vector(id).map_err(damaged)
    }

    /// For each query, its logits for entailment, contradiction and neutral, and what is said of each token.
    pub fn read(
        &self,
        passages: &[&[u32]],
        queries: &[Query],
    ) -> Result<Vec<([f32; 3], Vec<WordReading>)>> {
        let readings = self
            .network
            .read(passages, queries)
            .map_err(damaged)?
            .into_iter();
        Ok(readings
            .map(|reading| {
                (
                    self.outputs.map(|output| reading.logits[output]),
                    reading.words,
                )
            })
            .collect())
    }
}
