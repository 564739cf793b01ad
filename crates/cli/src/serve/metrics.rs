//! Prometheus metrics. Labels are route names and statuses, and never anything that a client wrote.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::Mutex;
use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::http::header;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::Shared;

const BUCKETS: [f64; 9] = [0.002, 0.01, 0.05, 0.1, 0.5, 1.0, 5.0, 30.0, f64::INFINITY];

#[derive(Default)]
struct Route {
    statuses: BTreeMap<u16, u64>,
    buckets: [u64; BUCKETS.len()],
    seconds: f64,
}

#[derive(Default)]
pub struct Metrics(Mutex<BTreeMap<String, Route>>);

pub async fn count(State(service): Shared, request: Request, next: Next) -> Response {
    let (path, started) = (
        request
            .extensions()
            .get()
            .map_or("other", MatchedPath::as_str)
            .to_owned(),
        Instant::now(),
    );
    let response = next.run(request).await;
    let (mut routes, seconds) = (
        service.metrics.0.lock().unwrap(),
        started.elapsed().as_secs_f64(),
    );
    let route = routes.entry(path).or_default();
    *route
        .statuses
        .entry(response.status().as_u16())
        .or_default() += 1;
    route
        .buckets
        .iter_mut()
        .zip(BUCKETS)
        .for_each(|(count, most)| *count += u64::from(seconds <= most));
    route.seconds += seconds;
    response
}

pub async fn report(State(service): Shared) -> impl IntoResponse {
    let head =
        |name, kind, help| format!("# HELP yunhan_{name} {help}\n# TYPE yunhan_{name} {kind}\n");
    let mut requests = head("requests_total", "counter", "Requests answered.");
    let mut durations = head("request_duration_seconds", "histogram", "Time to answer.");
    for (path, route) in service.metrics.0.lock().unwrap().iter() {
        requests.extend(route.statuses.iter().map(|(status, count)| {
            format!("yunhan_requests_total{{path=\"{path}\",status=\"{status}\"}} {count}\n")
        }));
        for (count, most) in route.buckets.iter().zip(BUCKETS) {
            let most = if most.is_finite() {
                most.to_string()
            } else {
                "+Inf".into()
            };
            let _ = writeln!(
                durations,
                "yunhan_request_duration_seconds_bucket{{path=\"{path}\",le=\"{most}\"}} {count}"
            );
        }
        let _ = writeln!(
            durations,
            "yunhan_request_duration_seconds_sum{{path=\"{path}\"}} {}",
            route.seconds
        );
        let _ = writeln!(
            durations,
            "yunhan_request_duration_seconds_count{{path=\"{path}\"}} {}",
            route.buckets[BUCKETS.len() - 1]
        );
    }
    let queue = head("queued_bytes", "gauge", "Text waiting to be judged.")
        + &format!("yunhan_queued_bytes {}\n", service.lanes.waiting());
    (
        [(header::CONTENT_TYPE, "text/plain; version=0.0.4")],
        requests + &durations + &queue,
    )
}
