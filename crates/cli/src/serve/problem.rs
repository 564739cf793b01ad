//! Errors, in the shape that text-embeddings-inference gives them.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use schemars::JsonSchema;
use serde::Serialize;
use yunhan::{ErrorKind, Language};

pub enum Problem {
    Empty(&'static str),
    Validation(String),
    Malformed(String),
    TooLarge,
    Stalled,
    Overloaded,
    Unauthorized,
    Forbidden(&'static str),
    NotFound,
    WrongMethod,
    Backend(String),
}

/// What goes with a status of 400 or more.
#[derive(Serialize, JsonSchema)]
pub struct Refusal<'a> {
    error: &'a str,
    /// The same in Chinese, if it is about a text or a document.
    error_zh: String,
    error_type: Kind,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "ErrorType")]
enum Kind {
    Empty,
    Validation,
    Overloaded,
    Unauthorized,
    Forbidden,
    NotFound,
    Backend,
}

pub fn json(value: &impl Serialize) -> Response {
    (
        [(header::CONTENT_TYPE, "application/json")],
        serde_json::to_vec(value).expect("results are plain data"),
    )
        .into_response()
}

impl From<yunhan::Error> for Problem {
    fn from(error: yunhan::Error) -> Self {
        match error.kind() {
            ErrorKind::Input | ErrorKind::Limit | ErrorKind::Usage => {
                Self::Validation(error.to_string())
            }
            _ => Self::Backend(error.to_string()),
        }
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let (status, kind, message) = match &self {
            Self::Empty(message) => (StatusCode::BAD_REQUEST, Kind::Empty, *message),
            Self::Malformed(message) => {
                (StatusCode::BAD_REQUEST, Kind::Validation, message.as_str())
            }
            Self::Validation(message) => (
                StatusCode::UNPROCESSABLE_ENTITY,
                Kind::Validation,
                message.as_str(),
            ),
            Self::TooLarge => (
                StatusCode::PAYLOAD_TOO_LARGE,
                Kind::Validation,
                "a request may have at most 16 MiB and 10,000 pairs",
            ),
            Self::Stalled => (
                StatusCode::REQUEST_TIMEOUT,
                Kind::Validation,
                "the request's body came too slowly",
            ),
            Self::Overloaded => (
                StatusCode::TOO_MANY_REQUESTS,
                Kind::Overloaded,
                "the queue is full; try again shortly",
            ),
            Self::Unauthorized => (
                StatusCode::UNAUTHORIZED,
                Kind::Unauthorized,
                "send the API key as `Authorization: Bearer KEY`",
            ),
            Self::Forbidden(message) => (StatusCode::FORBIDDEN, Kind::Forbidden, *message),
            Self::NotFound => (
                StatusCode::NOT_FOUND,
                Kind::NotFound,
                "there is no such path; /openapi.json lists them",
            ),
            Self::WrongMethod => (
                StatusCode::METHOD_NOT_ALLOWED,
                Kind::NotFound,
                "this path takes another method; see /openapi.json",
            ),
            Self::Backend(message) => (
                StatusCode::FAILED_DEPENDENCY,
                Kind::Backend,
                message.as_str(),
            ),
        };
        let advice = match self {
            Self::Overloaded => Some([(header::RETRY_AFTER, "1")]),
            Self::Unauthorized => Some([(header::WWW_AUTHENTICATE, "Bearer")]),
            _ => None,
        };
        (
            status,
            advice,
            json(&Refusal {
                error: message,
                error_zh: Language::Chinese.translate(message),
                error_type: kind,
            }),
        )
            .into_response()
    }
}
