//! Runs Hugging Face BERT and DeBERTa-v2/v3 sequence classifiers from safetensors, in process, on the CPU.
//!
//! ```
//! use yunhan_encoder::{Checkpoint, Encoder, Precision};
//!
//! let checkpoint = Checkpoint::find("tests/models/bert", None)?;
//! let encoder = Encoder::load(&checkpoint, None, Precision::F32)?;
//! let logits = encoder.classify(&[encoder.tokenize("猫在睡觉", "猫在跑")?])?;
//! assert_eq!(logits[0].len(), encoder.labels().len());
//! # Ok::<(), yunhan_encoder::Error>(())
//! ```
#![deny(missing_docs)]

mod attention;
mod cache;
mod checkpoint;
mod checksum;
mod client;
mod config;
mod encoder;
mod error;
mod hub;
mod linear;
mod maths;
mod network;
mod prepare;
mod quantize;
mod reader;
mod tensors;
mod tokenizer;

pub use checkpoint::{Checkpoint, Pin};
pub use encoder::Encoder;
pub use error::Error;
pub use linear::Precision;
pub use reader::{Query, Reader, Reading, WORD_CLASSES, WordReading};
pub use tokenizer::{Piece, Tokens};
