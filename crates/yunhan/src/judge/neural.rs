//! The encoder, as a source of three named logits.

use std::path::Path;

use yunhan_encoder::{Checkpoint, Encoder, Pin, Tokens};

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

/// It is merged only into the default encoder's weights, wherever they are found.
static ADAPTER: &[u8] = include_bytes!("../../resources/adapter.safetensors");

fn failed(error: yunhan_encoder::Error) -> Error {
    Error::caused_by(ErrorKind::Model, error)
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
    Neural::load(options).map(drop)
}

pub(super) struct Neural {
    encoder: Encoder,
    /// The outputs for entailment, contradiction and neutral.
    outputs: [usize; 3],
    respells: bool,
}

impl Neural {
    pub fn load(options: &Options) -> Result<Self> {
        let adapter = Some(ADAPTER).filter(|_| !options.without_adapter);
        let encoder = Encoder::load(
            &find(options.encoder.as_deref())?,
            adapter,
            options.precision,
        )
        .map_err(failed)?;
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
                Ok(Self { encoder, outputs, respells: !options.without_respelling })
            }
            _ => Err(Error::model(format_args!(
                "the encoder's labels are {}, and must be entailment, neutral and contradiction in some order; name them in \
                 id2label in its config.json, or give their order",
                names.join(", ")
            )).with_remedy(Remedy::OrderEncoderLabels)),
        }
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
        let logits = self
            .encoder
            .classify(pairs)
            .map_err(|error| failed(error).with_remedy(Remedy::FetchEncoder))?;
        Ok(logits
            .iter()
            .map(|row| self.outputs.map(|output| row[output]))
            .collect())
    }
}
