//! The OpenAPI document, whose schemas come from the types that the service reads and writes.

use schemars::generate::{SchemaGenerator, SchemaSettings};
use schemars::{JsonSchema, Schema};
use serde_json::{Value, json};
use yunhan::document::Check;
use yunhan::{Judgement, Reading};

use super::api::{Bilingual, Diff, Explained, Health, Progress, Read, Settings, Versions};
use super::predict::{Info, PredictRequest, Predictions};
use super::problem::Refusal;

/// A request is a row of a file, whose fields go by many names. These are their own names.
#[allow(dead_code, reason = "only their schemas are used")]
mod rows {
    use super::{JsonSchema, Value};

    #[derive(JsonSchema)]
    #[serde(untagged)]
    pub enum OneOrMore<T> {
        One(T),
        More(Vec<T>),
    }

    #[derive(JsonSchema)]
    pub struct Text {
        text: String,
        /// In bracket notation.
        text_events: Option<OneOrMore<String>>,
    }

    #[derive(JsonSchema)]
    pub struct Pair {
        #[serde(flatten)]
        text: Text,
        hypothesis: String,
        hypothesis_events: Option<OneOrMore<String>>,
    }

    #[derive(JsonSchema)]
    pub struct Pairs {
        #[schemars(length(min = 1, max = crate::serve::api::MOST_PAIRS))]
        pairs: Vec<Pair>,
    }

    #[derive(JsonSchema)]
    #[serde(untagged)]
    pub enum Chunk {
        Bare(String),
        Own {
            id: Option<Value>,
            text: String,
        },
        LangChain {
            id: Option<Value>,
            page_content: String,
        },
        Other {
            id: Option<Value>,
            content: String,
        },
    }

    #[derive(JsonSchema)]
    pub struct Answer {
        source: OneOrMore<Chunk>,
        answer: String,
        question: Option<String>,
    }

    /// A pair of a list that could not be judged.
    #[derive(JsonSchema)]
    pub struct Failed {
        error: String,
    }
}

fn json_content(schema: impl serde::Serialize) -> Value {
    json!({"application/json": {"schema": schema}})
}

struct Schemas {
    requests: SchemaGenerator,
    replies: SchemaGenerator,
}

impl Schemas {
    fn new() -> Self {
        let settings = SchemaSettings::draft2020_12()
            .with(|settings| settings.definitions_path = "/components/schemas".into());
        Self {
            requests: settings.clone().into_generator(),
            replies: settings.for_serialize().into_generator(),
        }
    }

    fn request<T: JsonSchema>(&mut self) -> Schema {
        self.requests.subschema_for::<T>()
    }

    fn reply<T: JsonSchema>(&mut self) -> Schema {
        self.replies.subschema_for::<T>()
    }

    fn with_settings(&mut self, texts: impl serde::Serialize) -> Value {
        json_content(json!({"allOf": [texts, self.request::<Settings>()]}))
    }

    fn or_report<T: JsonSchema>(&mut self) -> Value {
        let mut content =
            json_content(json!({"anyOf": [self.reply::<T>(), self.reply::<Bilingual<String>>()]}));
        content["text/html"] = json!({"schema": {"type": "string"}});
        content
    }
}

/// One route. It is a POST if it has a body.
struct Route {
    path: &'static str,
    summary: &'static str,
    body: Option<Value>,
    reply: Value,
}

fn routes(schemas: &mut Schemas) -> Vec<Route> {
    let post = |path, summary, body, reply| Route {
        path,
        summary,
        body: Some(body),
        reply,
    };
    let get = |path, summary, reply| Route {
        path,
        summary,
        body: None,
        reply,
    };
    let pairs =
        json!({"anyOf": [schemas.request::<rows::Pair>(), schemas.request::<rows::Pairs>()]});
    let listed = json!({"type": "array", "items": {"anyOf": [schemas.reply::<Judgement>(), schemas.reply::<rows::Failed>()]}});
    let judged =
        json!({"anyOf": [schemas.reply::<Explained>(), schemas.reply::<Judgement>(), listed]});
    let (answer, versions) = (
        schemas.request::<rows::Answer>(),
        schemas.request::<Versions>(),
    );
    let (inputs, predictions) = (
        json_content(schemas.request::<PredictRequest>()),
        json_content(schemas.reply::<Predictions>()),
    );
    let health = json_content(schemas.reply::<Health>());
    vec![
        post(
            "/judge",
            "Judge one pair, or a list of them",
            schemas.with_settings(pairs),
            json_content(judged),
        ),
        post(
            "/events",
            "A text's events and values",
            json_content(schemas.request::<rows::Text>()),
            json_content(schemas.reply::<Reading>()),
        ),
        post(
            "/check",
            "Check an answer against its sources",
            schemas.with_settings(answer),
            schemas.or_report::<Check>(),
        ),
        post(
            "/diff",
            "Compare two versions of a document",
            schemas.with_settings(versions),
            schemas.or_report::<Diff>(),
        ),
        post(
            "/read",
            "The text of a file, which is the body",
            json!({"application/octet-stream": {}}),
            json_content(schemas.reply::<Read>()),
        ),
        get(
            "/progress",
            "How much of a named request is done",
            json_content(schemas.reply::<Progress>()),
        ),
        post(
            "/predict",
            "Three-way scores, as text-embeddings-inference gives them",
            inputs.clone(),
            predictions.clone(),
        ),
        post("/", "The same as /predict", inputs, predictions),
        get(
            "/info",
            "The model and its limits",
            json_content(schemas.reply::<Info>()),
        ),
        get(
            "/metrics",
            "Prometheus metrics",
            json!({super::metrics::MEDIA_TYPE: {"schema": {"type": "string"}}}),
        ),
        get("/health", "Whether the service is up", health.clone()),
        get("/ping", "The same as /health", health),
    ]
}

impl Route {
    fn described(self, refusal: &Schema) -> (String, Value) {
        let responses = json!({
            "200": {"description": "Done. A row's `id` and any fields of your own come back with its result.", "content": self.reply},
            "4XX": {"description": "Refused. With 429, `Retry-After` says when to try again.", "content": json_content(refusal)},
        });
        let mut operation = json!({"summary": self.summary, "responses": responses});
        let parameter = |name, description| json!([{"name": name, "in": "query", "description": description, "schema": {"type": "string"}}]);
        match self.path {
            "/check" | "/diff" | "/progress" => {
                operation["parameters"] =
                    parameter("job", "Any name, by which /progress follows a request.")
            }
            "/read" => {
                operation["parameters"] =
                    parameter("name", "The file's name, whose ending hints at its format.")
            }
            "/health" | "/ping" => operation["security"] = json!([]),
            _ => {}
        }
        let method = if self.body.is_some() { "post" } else { "get" };
        if let Some(content) = self.body {
            operation["requestBody"] = json!({"required": true, "content": content});
        }
        (self.path.to_owned(), json!({method: operation}))
    }
}

pub fn document() -> Value {
    let mut schemas = Schemas::new();
    let refusal = schemas.reply::<Refusal>();
    let paths: serde_json::Map<_, _> = routes(&mut schemas)
        .into_iter()
        .map(|route| route.described(&refusal))
        .collect();
    let mut definitions = schemas.requests.take_definitions(true);
    definitions.extend(schemas.replies.take_definitions(true));
    json!({
        "openapi": "3.1.0",
        "info": {"title": "yunhan", "version": env!("CARGO_PKG_VERSION"), "description": "Chinese textual entailment, answer checking and document comparison."},
        "security": [{}, {"key": []}],
        "paths": paths,
        "components": {"securitySchemes": {"key": {"type": "http", "scheme": "bearer"}}, "schemas": definitions},
    })
}
