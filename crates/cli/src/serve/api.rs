//! judge, events, check, diff and read. A result is the row that the command would write.

use axum::extract::{Query, State, rejection::QueryRejection};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use yunhan::dataset::{Fields, Row};
use yunhan::document::{Document, MIN_PROBABILITY, Skipped, check_report, diff_report};
use yunhan::{Explanation, Judge, Judgement, Labels, Language};

use super::problem::json;
use super::request::Body;
use super::{Problem, Service, Shared};
use crate::batch::json_row;
use crate::command::diff::{Numbered, numbered};
use crate::command::events::analyse_row;

pub const MOST_PAIRS: usize = 10_000;

type Reply = Result<Response, Problem>;

#[derive(Default, Deserialize)]
pub struct Parameters {
    job: Option<String>,
    name: Option<String>,
}

type Given = Result<Query<Parameters>, QueryRejection>;

fn parameters(given: Given) -> Result<Parameters, Problem> {
    given
        .map(|query| query.0)
        .map_err(|error| Problem::Validation(error.body_text()))
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Format {
    /// The result.
    #[default]
    Json,
    /// The report.
    Html,
    /// The report in each language.
    Reports,
}

/// What a request may say besides its texts.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Settings {
    /// For `/judge`.
    labels: Option<Labels>,
    lang: Option<Language>,
    /// For `/judge`, with one pair.
    explain: bool,
    /// For `/check`: how sure a claim must be to count as supported.
    min_probability: Option<f32>,
    /// For `/check` and `/diff`.
    format: Format,
}

#[derive(Deserialize, JsonSchema)]
pub struct Versions {
    old: String,
    new: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Bilingual<T> {
    en: T,
    zh: T,
}

impl<T> Bilingual<T> {
    fn new(write: impl Fn(Language) -> T) -> Self {
        Self {
            en: write(Language::English),
            zh: write(Language::Chinese),
        }
    }
}

/// A judgement with `explain`.
#[derive(Serialize, JsonSchema)]
pub struct Explained {
    #[serde(flatten)]
    judgement: Judgement,
    /// Both event graphs as SVG.
    drawings: [String; 2],
    explanation: Explanation,
    /// The reason, and then the messages of the other findings.
    reasons: Bilingual<Vec<String>>,
}

#[derive(Serialize, JsonSchema)]
pub struct Diff<'a> {
    changes: Vec<Numbered<'a>>,
    skipped: &'a Skipped,
}

#[derive(Serialize, JsonSchema)]
pub struct Read {
    /// As Markdown.
    text: String,
    /// What could not be read.
    skipped: Vec<String>,
    skipped_zh: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Progress {
    done: usize,
    total: usize,
}

#[derive(Serialize, JsonSchema)]
pub struct Health {
    pub status: &'static str,
}

/// A request's settings, a judge that follows them, and its other fields.
fn open(service: &Service, mut fields: Fields) -> Result<(Settings, Judge, Fields), Problem> {
    let given = ["labels", "lang", "explain", "min_probability", "format"]
        .into_iter()
        .filter_map(|key| fields.shift_remove_entry(key));
    let settings: Settings = serde_json::from_value(Value::Object(
        given.filter(|entry| !entry.1.is_null()).collect(),
    ))
    .map_err(|error| Problem::Validation(error.to_string()))?;
    let judge = &service.lanes.judge;
    let judge = judge
        .with_labels(settings.labels.unwrap_or(judge.labels()))?
        .with_language(settings.lang.unwrap_or(judge.language()));
    Ok((settings, judge, fields))
}

fn raw_json(bytes: Vec<u8>) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], bytes).into_response()
}

impl Format {
    /// The report that it asks for, if it asks for one.
    fn report(self, judge: &Judge, write: impl Fn(Language) -> String) -> Option<Response> {
        match self {
            Self::Json => None,
            Self::Html => Some(axum::response::Html(write(judge.language())).into_response()),
            Self::Reports => Some(json(&Bilingual::new(write))),
        }
    }
}

pub async fn judge(State(service): Shared, body: Body) -> Reply {
    let (settings, judge, mut fields) = open(&service, body.json()?)?;
    let Some(pairs) = fields.shift_remove("pairs") else {
        let row = Row::new(fields);
        let pair = row.pair()?;
        let judgement = service
            .lanes
            .judge(vec![pair.clone()], &judge)
            .await?
            .remove(0)?;
        if !settings.explain {
            return Ok(raw_json(json_row(&row, Ok(&judgement))));
        }
        let explain = move |judge: &Judge| {
            let explanation = judge.explain(&pair, &judgement.findings)?;
            let reasons = Bilingual::new(|language| judgement.reasons(language));
            let result = Explained {
                drawings: explanation.drawings.clone(),
                judgement,
                explanation,
                reasons,
            };
            Ok(json_row(&row, Ok(&result)))
        };
        return Ok(raw_json(
            service
                .lanes
                .run(body.bytes.len(), &judge, None, explain)
                .await?,
        ));
    };
    let rows: Vec<Fields> = serde_json::from_value(pairs)
        .map_err(|_| Problem::Validation("pairs must be a list of objects".into()))?;
    match rows.len() {
        0 => return Err(Problem::Empty("pairs is empty")),
        count if count > MOST_PAIRS => return Err(Problem::TooLarge),
        _ if settings.explain => {
            return Err(Problem::Validation(
                "explain takes one pair, not a list".into(),
            ));
        }
        _ => {}
    }
    let numbered = |(fields, number)| {
        let mut row = Row::new(fields);
        row.number = number;
        row
    };
    let rows: Vec<Row> = rows.into_iter().zip(1..).map(numbered).collect();
    let pairs: Vec<_> = rows.iter().map(Row::pair).collect();
    let judgements = service
        .lanes
        .judge(pairs.iter().flatten().cloned().collect(), &judge)
        .await?;
    let results = crate::batch::where_read(pairs, |_| judgements);
    let lines: Vec<Vec<u8>> = rows
        .iter()
        .zip(&results)
        .map(|(row, result)| json_row(row, result.as_ref()))
        .collect();
    Ok(raw_json([b"[", &lines.join(&b',')[..], b"]"].concat()))
}

pub async fn events(State(service): Shared, body: Body) -> Reply {
    let (_, judge, fields) = open(&service, body.json()?)?;
    let row = Row::new(fields);
    let work = move |judge: &Judge| Ok(json_row(&row, Ok(&analyse_row(judge, &row)?.reading())));
    Ok(raw_json(
        service
            .lanes
            .run(body.bytes.len(), &judge, None, work)
            .await?,
    ))
}

pub async fn check(State(service): Shared, given: Given, body: Body) -> Reply {
    let (settings, judge, fields) = open(&service, body.json()?)?;
    let row = Row::new(fields);
    let work = move |judge: &Judge| {
        let answer = row.answer()?;
        let check = judge.check(&answer, settings.min_probability.unwrap_or(MIN_PROBABILITY))?;
        let report = |language| {
            check_report(
                &[(String::new(), Ok((answer.clone(), check.clone())))],
                language,
            )
        };
        Ok(settings
            .format
            .report(judge, report)
            .unwrap_or_else(|| raw_json(json_row(&row, Ok(&check)))))
    };
    service
        .lanes
        .run(body.bytes.len(), &judge, parameters(given)?.job, work)
        .await
}

pub async fn diff(State(service): Shared, given: Given, body: Body) -> Reply {
    let (settings, judge, fields) = open(&service, body.json()?)?;
    let Versions { old, new } = serde_json::from_value(fields.into())
        .map_err(|error| Problem::Validation(error.to_string()))?;
    let work = move |judge: &Judge| {
        let changes = judge.diff(&old, &new)?;
        let report = |language| diff_report(&old, &new, &changes, language);
        Ok(settings.format.report(judge, report).unwrap_or_else(|| {
            let skipped = Skipped::new(&old, &new);
            json(&Diff {
                changes: numbered(&changes, &skipped).collect(),
                skipped: &skipped,
            })
        }))
    };
    service
        .lanes
        .run(body.bytes.len(), &judge, parameters(given)?.job, work)
        .await
}

/// The body is the file itself; its name only tells HTML from text.
pub async fn read(State(service): Shared, given: Given, mut body: Body) -> Reply {
    let (name, bytes) = (
        parameters(given)?.name.unwrap_or_else(|| "the file".into()),
        std::mem::take(&mut body.bytes),
    );
    let document = service
        .lanes
        .run(bytes.len(), &service.lanes.judge, None, move |_| {
            Document::from_bytes(&bytes, &name)
        })
        .await?;
    let skipped_zh = document
        .skipped
        .iter()
        .map(|note| Language::Chinese.translate(note))
        .collect();
    Ok(json(&Read {
        text: document.text,
        skipped: document.skipped,
        skipped_zh,
    }))
}

pub async fn progress(State(service): Shared, given: Given) -> Reply {
    let (done, total) = service
        .lanes
        .progress(&parameters(given)?.job.unwrap_or_default());
    Ok(json(&Progress { done, total }))
}
