//! A model's `config.json`.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::error::{At, Error, Result};

#[derive(Clone, Copy, PartialEq, Deserialize)]
pub(crate) enum Architecture {
    #[serde(rename = "bert")]
    Bert,
    #[serde(rename = "deberta-v2")]
    Deberta,
}

#[derive(Clone, Deserialize)]
pub(crate) struct Config {
    pub model_type: Architecture,
    pub hidden_size: usize,
    pub num_hidden_layers: usize,
    pub num_attention_heads: usize,
    pub max_position_embeddings: usize,
    pub layer_norm_eps: Option<f32>,
    #[serde(default)]
    pub id2label: BTreeMap<usize, String>,
    #[serde(default)]
    pub relative_attention: bool,
    #[serde(default)]
    pub share_att_key: bool,
    #[serde(default)]
    pub conv_kernel_size: usize,
    pub conv_act: Option<String>,
    pub pooler_hidden_act: Option<String>,
    hidden_act: Option<String>,
    position_embedding_type: Option<String>,
    position_biased_input: Option<bool>,
    embedding_size: Option<usize>,
    #[serde(default)]
    pos_att_type: serde_json::Value,
    #[serde(default)]
    position_buckets: i64,
    #[serde(default)]
    max_relative_positions: i64,
}

impl Config {
    pub fn parse(json: &[u8]) -> Result<Self> {
        let config: Self = serde_json::from_slice(json)
            .at("config.json is not a BERT or DeBERTa-v2/v3 model's")?;
        let terms = config.pos_att_type.to_string();
        let unsupported = [
            (
                config
                    .hidden_act
                    .as_ref()
                    .is_some_and(|name| name != "gelu"),
                "an activation other than gelu",
            ),
            (
                config
                    .position_embedding_type
                    .as_ref()
                    .is_some_and(|name| name != "absolute"),
                "relative BERT positions",
            ),
            (
                config
                    .embedding_size
                    .is_some_and(|size| size != config.hidden_size),
                "projected embeddings",
            ),
            (
                config.relative_attention && !(terms.contains("c2p") && terms.contains("p2c")),
                "only one of c2p and p2c",
            ),
            (
                config.num_attention_heads == 0
                    || config.hidden_size == 0
                    || config.num_hidden_layers == 0,
                "no layers or heads",
            ),
            (
                !config
                    .hidden_size
                    .is_multiple_of(config.num_attention_heads),
                "heads that do not divide its width",
            ),
        ];
        match unsupported.into_iter().find(|&(found, _)| found) {
            Some((_, what)) => Err(Error::new(format_args!(
                "config.json: a model with {what} is not supported"
            ))),
            None => Ok(config),
        }
    }

    /// Whether absolute positions are added to the input. A DeBERTa checkpoint may keep a table that it does not use.
    pub fn adds_positions(&self) -> bool {
        self.model_type == Architecture::Bert || self.position_biased_input != Some(false)
    }

    pub fn epsilon(&self) -> f32 {
        self.layer_norm_eps
            .unwrap_or(if self.model_type == Architecture::Bert {
                1e-12
            } else {
                1e-7
            })
    }

    fn farthest(&self) -> i64 {
        if self.max_relative_positions > 0 {
            self.max_relative_positions
        } else {
            self.max_position_embeddings as i64
        }
    }

    /// Half the rows of the relative-position table.
    pub fn span(&self) -> usize {
        (if self.position_buckets > 0 {
            self.position_buckets
        } else {
            self.farthest()
        }) as usize
    }

    /// The table's row for a key that lies `distance` tokens before its query. Far distances share rows.
    pub fn position_row(&self, distance: i64) -> usize {
        let (middle, span) = (self.position_buckets / 2, self.span() as i64);
        let mut bucket = distance;
        if middle > 0 && distance.abs() > middle {
            let growth = (distance.abs() as f32 / middle as f32).ln()
                / ((self.farthest() - 1) as f32 / middle as f32).ln();
            bucket = distance.signum() * ((growth * (middle - 1) as f32).ceil() as i64 + middle);
        }
        (bucket + span).clamp(0, 2 * span - 1) as usize
    }
}
