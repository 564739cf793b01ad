//! Redirects, retries, proxies and secrets, against a hub and a store on loopback. It is one test because it sets the
//! process's environment.

use std::io::{BufRead, BufReader, Write};
use std::sync::Mutex;
use std::{env, fs, net::TcpListener, thread};

use sha1::{Digest, Sha1};
use yunhan_encoder::Checkpoint;

/// The head of each request, after the name of the server that got it.
static SEEN: Mutex<Vec<String>> = Mutex::new(Vec::new());

fn original(path: &str) -> Option<Vec<u8>> {
    fs::read(format!("tests/models/bert/{}", path.rsplit('/').next()?)).ok()
}

/// `answer` gives a status with further headers, and a body, for a path.
fn server(
    name: &'static str,
    answer: impl Fn(&str) -> (String, Vec<u8>) + Send + 'static,
) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
            SEEN.lock()
                .unwrap()
                .push(format!("{name} {}", head.join(" ")));
            let (status, body) = answer(head[0].split(' ').nth(1).unwrap());
            let _ = write!(
                stream,
                "HTTP/1.1 {status}\r\nconnection: close\r\ncontent-length: {}\r\n\r\n",
                body.len()
            );
            let _ = stream.write_all(if head[0].starts_with("GET") {
                &body
            } else {
                &[]
            });
        }
    });
    address
}

fn seen(server: &str, words: &str) -> bool {
    SEEN.lock()
        .unwrap()
        .iter()
        .any(|head| head.starts_with(server) && head.contains(words))
}

#[test]
fn a_download_follows_the_hub_and_keeps_its_secrets() {
    let store = server("store", |path| match path.contains("/altered/") {
        true => ("200 X".into(), b"{}".to_vec()),
        false => ("200 X".into(), original(path).unwrap()),
    });
    let hub = server("hub", move |path| {
        let status = match original(path) {
            _ if SEEN.lock().unwrap().len() == 1 => "429 X\r\nretry-after: 0".into(),
            _ if path.contains("/forbidden/") => "403 X".into(),
            _ if path.contains("/renamed/") => {
                format!("307 X\r\nlocation: {}", path.replace("renamed", "model"))
            }
            None => "404 X".into(),
            Some(file) => {
                let id =
                    Sha1::digest([format!("blob {}\0", file.len()).as_bytes(), &file].concat());
                let id: String = id.iter().map(|byte| format!("{byte:02x}")).collect();
                format!(
                    "302 X\r\nlocation: http://{store}{path}\r\nx-repo-commit: {:040}\r\nx-linked-etag: \"{id}\"",
                    0
                )
            }
        };
        (status, Vec::new())
    });
    let home = tempfile::tempdir().unwrap();
    // SAFETY: the servers' threads do not read the environment.
    let set = |name: &str, value: &str| unsafe { env::set_var(name, value) };
    for name in ["HF_HUB_CACHE", "HF_HUB_OFFLINE", "https_proxy", "no_proxy"] {
        set(name, "");
    }
    set("NO_PROXY", "127.0.0.1");
    set("HOME", home.path().to_str().unwrap());
    set("HF_HOME", "~/models");
    set("HF_TOKEN", "sesame");
    set("HF_ENDPOINT", &format!("http://{hub}"));
    let error = |name| Checkpoint::find(name, None).unwrap_err().to_string();

    Checkpoint::find("owner/renamed", None).unwrap();
    assert!(
        home.path()
            .join("models/hub/models--owner--renamed")
            .is_dir()
    );
    assert!(seen("hub", "Bearer sesame") && seen("store", "GET") && !seen("store", "sesame"));
    assert!(error("owner/altered").contains("config.json arrived damaged"));

    set("HF_ENDPOINT", &format!("http://ali:baba@{hub}"));
    let refused = error("owner/forbidden");
    assert!(
        refused.contains("403") && !refused.contains("baba") && seen("hub", "Basic YWxpOmJhYmE="),
        "{refused}"
    );
    set("HF_ENDPOINT", &format!("http://ali:ba/ba@{hub}"));
    assert!(!error("owner/forbidden").contains("ba/ba"));

    let refusing = |_: &str| ("403 X".into(), Vec::new());
    set("ALL_PROXY", &format!("http://{}", server("all", refusing)));
    set(
        "HTTPS_PROXY",
        &format!("http://{}", server("https", refusing)),
    );
    set("NO_PROXY", "");
    set("HF_ENDPOINT", &format!("https://{hub}"));
    error("owner/other");
    assert!(seen("https", "CONNECT") && !seen("all", ""));
}
