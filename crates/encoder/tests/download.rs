//! Downloading and caching, against a hub on loopback. It is one test because it sets the process's environment.

use std::io::{BufRead, BufReader, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, fs, net::TcpListener, thread};

use sha2::{Digest, Sha256};
use yunhan_encoder::{Checkpoint, Encoder, Pin, Precision};

const REVISION: &str = "0123456789012345678901234567890123456789";
static RESUMED: AtomicUsize = AtomicUsize::new(0);

fn original(file: &str) -> Option<Vec<u8>> {
    fs::read(format!("tests/models/bert/{file}")).ok()
}

/// Serves the tiny BERT, and breaks off every transfer after 30,000 bytes.
fn serve(listener: TcpListener) {
    for mut stream in listener.incoming().flatten() {
        let head: Vec<String> = BufReader::new(&stream)
            .lines()
            .map_while(Result::ok)
            .take_while(|line| !line.is_empty())
            .collect();
        let from: usize = head
            .iter()
            .find_map(|line| {
                line.strip_prefix("range: bytes=")?
                    .trim_end_matches('-')
                    .parse()
                    .ok()
            })
            .unwrap_or(0);
        RESUMED.fetch_add(usize::from(from > 0), Ordering::Relaxed);
        let file = original(
            head[0]
                .split(' ')
                .nth(1)
                .unwrap()
                .rsplit('/')
                .next()
                .unwrap(),
        );
        let (status, body) = file
            .as_ref()
            .map_or((404, &[][..]), |file| (206, &file[from..]));
        let _ = write!(
            stream,
            "HTTP/1.1 {status} X\r\nconnection: close\r\nx-repo-commit: {REVISION}\r\ncontent-length: {}\r\n\r\n",
            body.len()
        );
        let _ = stream.write_all(
            &body[..if head[0].starts_with("GET") {
                body.len().min(30_000)
            } else {
                0
            }],
        );
    }
}

fn logits(source: &str, pin: Option<Pin>) -> Result<Vec<Vec<f32>>, yunhan_encoder::Error> {
    let encoder = Encoder::load(&Checkpoint::find(source, pin)?, None, Precision::Int8)?;
    encoder.classify(&[encoder.tokenize("猫", "狗")?])
}

#[test]
fn downloads_resume_and_caches_mend_themselves() {
    let (home, listener) = (
        tempfile::tempdir().unwrap(),
        TcpListener::bind("127.0.0.1:0").unwrap(),
    );
    // SAFETY: no other thread of this process reads the environment yet.
    let set = |name: &str, value: &str| unsafe { env::set_var(name, value) };
    set(
        "HF_ENDPOINT",
        &format!("http://{}", listener.local_addr().unwrap()),
    );
    set("HF_HOME", home.path().to_str().unwrap());
    [
        ("HF_HUB_CACHE", ""),
        ("HF_HUB_OFFLINE", "0"),
        ("NO_PROXY", "127.0.0.1"),
    ]
    .iter()
    .for_each(|(name, value)| set(name, value));
    thread::spawn(|| serve(listener));
    let checksum = |file| {
        &*Sha256::digest(original(file).unwrap())
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect::<String>()
            .leak()
    };
    let files = ["config.json", "vocab.txt", "model.safetensors"]
        .map(|file| (file, checksum(file)))
        .to_vec()
        .leak();
    let pin = Some(Pin {
        name: "owner/pinned",
        revision: REVISION,
        files,
    });
    let expected = logits("tests/models/bert", None).unwrap();

    let at_once = [(); 2].map(|()| thread::spawn(move || logits("owner/pinned", pin).unwrap()));
    at_once
        .into_iter()
        .for_each(|one| assert_eq!(one.join().unwrap(), expected));
    assert!(RESUMED.load(Ordering::Relaxed) > 0);
    assert_eq!(logits("owner/unpinned", None).unwrap(), expected);

    let weights = home.path().join(format!(
        "hub/models--owner--pinned/snapshots/{REVISION}/model.safetensors"
    ));
    fs::write(&weights, b"damaged").unwrap();
    fs::read_dir(home.path().join("yunhan"))
        .unwrap()
        .for_each(|prepared| fs::write(prepared.unwrap().path(), b"damaged").unwrap());
    assert_eq!(logits("owner/pinned", pin).unwrap(), expected);

    fs::remove_dir_all(home.path().join("yunhan")).unwrap();
    fs::write(
        home.path().join("yunhan"),
        b"a cache that cannot be written",
    )
    .unwrap();
    assert_eq!(logits("owner/pinned", pin).unwrap(), expected);

    let wrong = Pin {
        name: "owner/wrong",
        revision: REVISION,
        files: &[("config.json", "00")],
    };
    assert!(
        logits("owner/wrong", Some(wrong))
            .unwrap_err()
            .to_string()
            .contains("checksum")
    );
}
