//! Prometheus metrics. Labels are route names and statuses, and never anything that a client wrote.

use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::http::header;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use prometheus_client::metrics::{
    counter::Counter, family::Family, gauge::Gauge, histogram::Histogram,
};
use prometheus_client::{encoding::text::encode, registry::Registry};

use super::Shared;

/// In seconds.
const BUCKETS: [f64; 8] = [0.002, 0.01, 0.05, 0.1, 0.5, 1.0, 5.0, 30.0];
pub const MEDIA_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

type Labels = Vec<(&'static str, String)>;

pub struct Metrics {
    registry: Registry,
    requests: Family<Labels, Counter>,
    durations: Family<Labels, Histogram>,
    queued: Gauge,
}

impl Metrics {
    pub fn new() -> Self {
        let mut metrics = Self {
            registry: Registry::with_prefix("yunhan"),
            requests: Family::default(),
            durations: Family::new_with_constructor(|| Histogram::new(BUCKETS)),
            queued: Gauge::default(),
        };
        metrics
            .registry
            .register("requests", "Requests answered", metrics.requests.clone());
        metrics.registry.register(
            "request_duration_seconds",
            "Time to answer",
            metrics.durations.clone(),
        );
        metrics.registry.register(
            "queued_bytes",
            "Text waiting to be judged",
            metrics.queued.clone(),
        );
        metrics
    }
}

pub async fn count(State(service): Shared, request: Request, next: Next) -> Response {
    let path = request
        .extensions()
        .get()
        .map_or("other", MatchedPath::as_str);
    let (mut labels, started) = (vec![("path", path.to_owned())], Instant::now());
    let response = next.run(request).await;
    service
        .metrics
        .durations
        .get_or_create(&labels)
        .observe(started.elapsed().as_secs_f64());
    labels.push(("status", response.status().as_str().to_owned()));
    service.metrics.requests.get_or_create(&labels).inc();
    response
}

pub async fn report(State(service): Shared) -> impl IntoResponse {
    service.metrics.queued.set(service.lanes.waiting() as i64);
    let mut text = String::new();
    encode(&mut text, &service.metrics.registry).expect("a string takes any text");
    ([(header::CONTENT_TYPE, MEDIA_TYPE)], text)
}
