//! `/predict` and `/info`, for clients of Hugging Face's text-embeddings-inference.

use axum::extract::State;
use axum::response::Response;
use serde::Deserialize;
use serde_json::{Value, json};
use yunhan::{Judgement, Labels, Pair};

use super::api::MOST_PAIRS;
use super::problem::json;
use super::request::Body;
use super::{Problem, Shared};

/// `truncate` and `truncation_direction` are accepted and have no effect, since nothing is ever cut.
#[derive(Deserialize)]
struct Request {
    inputs: Value,
    raw_scores: Option<bool>,
}

fn pair(value: &Value) -> Option<Pair> {
    let [Value::String(text), Value::String(hypothesis)] = value.as_array()?.as_slice() else {
        return None;
    };
    Some(Pair::new(text, hypothesis))
}

/// Highest first. A raw score is the logarithm of the probability, so that its softmax is the probability again.
fn predictions(judgement: &Judgement, is_raw: bool) -> Value {
    let mut scores = judgement.probabilities.clone();
    scores.sort_by(|a, b| b.1.total_cmp(&a.1));
    scores
        .iter()
        .map(|&(label, score)| json!({"label": label, "score": if is_raw { score.max(1e-9).ln() } else { score }}))
        .collect()
}

pub async fn predict(State(service): Shared, body: Body) -> Result<Response, Problem> {
    let Request { inputs, raw_scores } = body.json()?;
    let (single, listed) = (
        pair(&inputs),
        inputs
            .as_array()
            .and_then(|items| items.iter().map(pair).collect::<Option<Vec<_>>>()),
    );
    let is_single = single.is_some();
    let pairs = single.map(|pair| vec![pair]).or(listed).ok_or_else(|| {
        Problem::Validation("inputs must be [text, hypothesis] or a list of those".into())
    })?;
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
    let all = results
        .into_iter()
        .map(|result| Ok(predictions(&result?, raw_scores.unwrap_or(false))))
        .collect::<yunhan::Result<Vec<_>>>()?;
    Ok(if is_single { json(&all[0]) } else { json(&all) })
}

pub async fn info(State(service): Shared) -> Response {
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
    json(&json!({
        "model_id": format!("yunhan/{}", service.lanes.judge.model().recipe().name),
        "model_type": {"classifier": {"id2label": id2label, "label2id": label2id}},
        "max_input_length": yunhan::limit::SIDE,
        "max_client_batch_size": MOST_PAIRS,
        "auto_truncate": false,
        "version": env!("CARGO_PKG_VERSION"),
    }))
}
