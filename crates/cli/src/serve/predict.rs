//! `/predict` and `/info`, for clients of Hugging Face's text-embeddings-inference.

use axum::extract::State;
use axum::response::Response;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use yunhan::{Group, Judge, Judgement, Label, Labels, Pair, limit};

use super::api::MOST_PAIRS;
use super::problem::json;
use super::request::Body;
use super::{Problem, Shared};

/// `truncate` and `truncation_direction` are accepted and have no effect, since nothing is ever cut.
#[derive(Deserialize, JsonSchema)]
pub struct PredictRequest {
    inputs: Inputs,
    /// Gives the logarithms of the probabilities.
    raw_scores: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(
    untagged,
    expecting = "inputs must be [text, hypothesis] or a list of those"
)]
enum Inputs {
    One([String; 2]),
    Many(Vec<[String; 2]>),
}

#[derive(Serialize, JsonSchema)]
pub struct Prediction {
    label: Label,
    score: f32,
}

/// For a pair, its labels with the highest first. For a list of pairs, a list of those.
#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Predictions {
    One(Vec<Prediction>),
    Many(Vec<Vec<Prediction>>),
}

/// A raw score is the logarithm of the probability, so that its softmax is the probability again.
fn predictions(judgement: &Judgement, is_raw: bool) -> Vec<Prediction> {
    let mut scores = judgement.probabilities.clone();
    scores.sort_by(|a, b| b.1.total_cmp(&a.1));
    let prediction = |(label, score): (Label, f32)| Prediction {
        label,
        score: if is_raw { score.max(1e-9).ln() } else { score },
    };
    scores.into_iter().map(prediction).collect()
}

pub async fn predict(State(service): Shared, body: Body) -> Result<Response, Problem> {
    let PredictRequest { inputs, raw_scores } = body.json()?;
    let (is_single, sides) = match inputs {
        Inputs::One(sides) => (true, vec![sides]),
        Inputs::Many(sides) => (false, sides),
    };
    let pairs: Vec<Pair> = sides
        .into_iter()
        .map(|[text, hypothesis]| Pair::new(text, hypothesis))
        .collect();
    if pairs.is_empty()
        || pairs
            .iter()
            .any(|pair| pair.text.is_empty() || pair.hypothesis.is_empty())
    {
        return Err(Problem::Empty("inputs cannot be empty"));
    }
    if pairs.len() > MOST_PAIRS {
        return Err(Problem::TooLarge);
    }
    let results = service
        .lanes
        .judge(pairs, &service.lanes.judge.with_labels(Labels::Three)?)
        .await?;
    let mut all = results
        .into_iter()
        .map(|result| Ok(predictions(&result?, raw_scores.unwrap_or(false))))
        .collect::<yunhan::Result<Vec<_>>>()?;
    Ok(json(&if is_single {
        Predictions::One(all.remove(0))
    } else {
        Predictions::Many(all)
    }))
}

/// The model and its limits, which count characters where text-embeddings-inference counts tokens.
#[derive(Serialize, JsonSchema)]
pub struct Info {
    model_id: String,
    /// The CRC-32 of the model's file.
    model_sha: String,
    model_dtype: &'static str,
    model_type: Value,
    max_concurrent_requests: usize,
    max_input_length: usize,
    max_batch_tokens: usize,
    max_batch_requests: Option<usize>,
    max_client_batch_size: usize,
    auto_truncate: bool,
    tokenization_workers: usize,
    version: &'static str,
    sha: Option<&'static str>,
    docker_label: Option<&'static str>,
}

impl Info {
    pub fn new(judge: &Judge, is_int8: bool) -> Self {
        let labels = || {
            Labels::Three
                .all()
                .iter()
                .map(|label| label.code())
                .enumerate()
        };
        let id2label: serde_json::Map<_, _> = labels()
            .map(|(id, label)| (id.to_string(), label.into()))
            .collect();
        let label2id: serde_json::Map<_, _> = labels()
            .map(|(id, label)| (label.to_owned(), id.into()))
            .collect();
        let recipe = judge.model().recipe();
        Self {
            model_id: format!("yunhan/{}", recipe.name),
            model_sha: format!("{:08x}", crc32fast::hash(&judge.model().to_bytes())),
            model_dtype: if is_int8 && recipe.features.contains(&Group::Encoder) {
                "int8"
            } else {
                "float32"
            },
            model_type: json!({"classifier": {"id2label": id2label, "label2id": label2id}}),
            max_concurrent_requests: super::small::SURELY_QUEUED,
            max_input_length: limit::SIDE,
            max_batch_tokens: limit::REQUEST / char::MAX.len_utf8(),
            max_batch_requests: None,
            max_client_batch_size: MOST_PAIRS,
            auto_truncate: false,
            tokenization_workers: judge.install(rayon::current_num_threads),
            version: env!("CARGO_PKG_VERSION"),
            sha: None,
            docker_label: None,
        }
    }
}

pub async fn info(State(service): Shared) -> Response {
    json(&service.info)
}
