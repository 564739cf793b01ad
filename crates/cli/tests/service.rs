//! The service, on loopback.

mod common;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use common::{folder, rows, run, yunhan};
use serde_json::{Value, json};

struct Server {
    child: Child,
    address: String,
}

impl Server {
    fn start(options: &str) -> Self {
        let mut child = yunhan(&std::env::temp_dir(), &format!("serve --port 0{options}"))
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let line = BufReader::new(child.stderr.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        Self {
            child,
            address: line.rsplit('/').next().unwrap().to_owned(),
        }
    }

    fn send(&self, path: &str, headers: &[(&str, &str)], body: &str) -> (u16, String) {
        let agent: ureq::Agent = ureq::Agent::config_builder()
            .http_status_as_error(false)
            .proxy(None)
            .build()
            .into();
        let request = ureq::http::Request::builder()
            .method(if body.is_empty() { "GET" } else { "POST" })
            .uri(format!("http://{}{path}", self.address));
        let mut response = agent
            .run(
                headers
                    .iter()
                    .fold(request, |request, &(name, value)| {
                        request.header(name, value)
                    })
                    .body(body)
                    .unwrap(),
            )
            .unwrap();
        (
            response.status().as_u16(),
            response.body_mut().read_to_string().unwrap(),
        )
    }

    fn post(&self, path: &str, body: Value) -> Value {
        serde_json::from_str(&self.send(path, &[], &body.to_string()).1).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

#[test]
fn it_gives_the_commands_results() {
    let (old, new) = ("票价为5元。周一闭馆。", "票价为8元。");
    let (pair, answer) = (
        json!({"text": old, "hypothesis": new}),
        json!({"source": old, "answer": new}),
    );
    let folder = folder(&[
        ("pair.jsonl", &pair.to_string()),
        ("answer.jsonl", &answer.to_string()),
        ("old", old),
        ("new", new),
    ]);
    let (server, written) = (Server::start(""), |arguments| {
        rows(&run(folder.path(), arguments).1)
    });
    assert_eq!(
        server.post("/judge", json!({"pairs": [pair]})),
        json!(written("judge --input pair.jsonl"))
    );
    assert_eq!(
        server.post("/judge", pair.clone()),
        written("judge --input pair.jsonl")[0]
    );
    assert_eq!(
        server.post("/events", pair),
        written("events --input pair.jsonl")[0]
    );
    assert_eq!(
        server.post("/check", answer),
        written("check --input answer.jsonl")[0]
    );
    assert_eq!(
        server.post("/diff", json!({"old": old, "new": new}))["changes"],
        json!(written("diff old new --format jsonl"))
    );
}

#[test]
fn predict_has_the_shapes_of_text_embeddings_inference() {
    let (server, pair) = (Server::start(""), json!(["票价为5元。", "票价为8元。"]));
    let one = server.post("/predict", json!({"inputs": pair, "truncate": true}));
    assert!(
        one[0]["label"] == "contradiction" && one[0]["score"].as_f64() > one[1]["score"].as_f64(),
        "{one}"
    );
    assert_eq!(
        server.post("/predict", json!({"inputs": [pair, pair]})),
        json!([one, one])
    );
}

#[test]
fn bad_requests_get_the_documented_errors_and_the_service_carries_on() {
    let (server, oversized) = (Server::start(""), " ".repeat(yunhan::limit::REQUEST + 1));
    for (path, body, status, kind) in [
        ("/predict", r#"{"inputs": []}"#, 400, "Empty"),
        ("/predict", r#"{"inputs": "甲"}"#, 422, "Validation"),
        ("/judge", "{", 400, "Validation"),
        (
            "/judge",
            r#"{"text": 1, "hypothesis": "甲"}"#,
            422,
            "Validation",
        ),
        (
            "/judge",
            r#"{"text": "甲", "hypothesis": "乙", "labels": "six"}"#,
            422,
            "Validation",
        ),
        (
            "/check",
            r#"{"source": " ", "answer": "甲"}"#,
            422,
            "Validation",
        ),
        ("/judge", &oversized, 413, "Validation"),
        ("/judge", "", 405, "NotFound"),
    ] {
        let found = server.send(path, &[], body);
        assert_eq!(
            (found.0, &rows(&found.1)[0]["error_type"]),
            (status, &kind.into()),
            "{path} {body:.40}"
        );
    }
    assert!(
        server
            .send("/metrics", &[], "")
            .1
            .contains("yunhan_requests_total{path=\"/judge\",status=\"422\"} 2")
    );
    let described = &rows(&server.send("/openapi.json", &[], "").1.replace('\n', ""))[0]["paths"];
    described
        .as_object()
        .unwrap()
        .keys()
        .for_each(|path| assert_ne!(server.send(path, &[], "").0, 404, "{path}"));
}

#[test]
fn other_sites_and_missing_keys_are_refused() {
    let server = Server::start(" --api-key secret --allow-host nli.example");
    let (key, own) = (
        ("Authorization", "Bearer secret"),
        format!("http://{}", server.address),
    );
    let cases: [(&[(&str, &str)], u16); 7] = [
        (&[], 401),
        (&[("Authorization", "Bearer secre")], 401),
        (&[key, ("Origin", &own)], 200),
        (&[key, ("Origin", "http://other.example")], 403),
        (&[key, ("Origin", "null")], 403),
        (&[key, ("Host", "other.example")], 403),
        (&[key, ("Host", "nli.example:80")], 200),
    ];
    cases.iter().for_each(|(headers, status)| {
        assert_eq!(
            server.send("/events", headers, r#"{"text": "他来了。"}"#).0,
            *status,
            "{headers:?}"
        )
    });
    assert_eq!(server.send("/health", &[], "").0, 200);
}

#[test]
fn a_client_that_stalls_is_timed_out_and_holds_up_no_other() {
    let server = Server::start("");
    let stalled = [
        "POST /judge HTTP/1.1\r\n",
        "POST /judge HTTP/1.1\r\nContent-Length: 9\r\n\r\n{",
    ]
    .map(|sent| {
        let mut stream = TcpStream::connect(&server.address).unwrap();
        stream.write_all(sent.as_bytes()).map(|()| stream).unwrap()
    });
    assert_eq!(server.send("/health", &[], "").0, 200);
    for mut stream in stalled {
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        assert!(
            answer.is_empty() || answer.starts_with("HTTP/1.1 408"),
            "{answer}"
        );
    }
}

/// A request for `pairs` long pairs, which keep the service busy for a while.
fn heavy_request(pairs: usize) -> String {
    let pair = json!({"text": "票价为5元，周一闭馆。".repeat(20), "hypothesis": "票价为8元。"});
    let body = json!({"pairs": vec![pair; pairs]}).to_string();
    format!(
        "POST /judge HTTP/1.1\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    )
}

impl Server {
    /// Sends `request` without waiting for the answer.
    fn begin(&self, request: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }
}

fn answer(mut stream: TcpStream) -> String {
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

#[test]
fn a_full_queue_answers_429_and_recovers() {
    let server = Server::start(" --threads 1");
    // Each is just small enough for the lane of medium work, which has room for 34 of them.
    let request = heavy_request(90);
    let streams: Vec<TcpStream> = (0..60).map(|_| server.begin(&request)).collect();
    let answers: Vec<String> = streams.into_iter().map(answer).collect();
    let (refused, served): (Vec<_>, Vec<_>) = answers
        .iter()
        .partition(|answer| answer.starts_with("HTTP/1.1 429"));
    assert!(
        !refused.is_empty()
            && refused
                .iter()
                .all(|answer| answer.contains("retry-after: 1"))
    );
    assert!(
        !served.is_empty()
            && served
                .iter()
                .all(|answer| answer.starts_with("HTTP/1.1 200"))
    );
    assert!(answer(server.begin(&request)).starts_with("HTTP/1.1 200"));
}

#[cfg(unix)]
#[test]
fn a_signal_lets_work_in_flight_finish() {
    let mut server = Server::start(" --threads 1");
    let stream = server.begin(&heavy_request(400));
    while server
        .send("/metrics", &[], "")
        .1
        .contains("yunhan_queued_bytes 0\n")
    {
        assert!(
            server
                .send("/metrics", &[], "")
                .1
                .matches("path=\"/judge\"")
                .count()
                == 0,
            "it ended too soon"
        );
    }
    let signal = format!("kill -TERM {}", server.child.id());
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &signal])
            .status()
            .unwrap()
            .success()
    );
    let answer = answer(stream);
    assert!(answer.starts_with("HTTP/1.1 200") && answer.matches("\"reason\"").count() == 400);
    assert!(server.child.wait().unwrap().success());
    assert!(TcpStream::connect(&server.address).is_err());
}
