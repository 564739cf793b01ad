//! Downloads from the Hugging Face Hub, or from the mirror that `HF_ENDPOINT` names.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::{env, time::Duration};

use indicatif::{ProgressBar, ProgressStyle};
use sha2::{Digest, Sha256};
use ureq::tls::{RootCerts, TlsConfig};

use crate::error::{At, Error, Result};

const PATIENCE: Duration = Duration::from_secs(10);
/// A transfer is cut after this long and taken up where it stopped, so that a stalled one cannot hang.
const STINT: Duration = Duration::from_secs(60);

fn setting(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

/// Where Hugging Face's own libraries keep their files.
pub(crate) fn home() -> PathBuf {
    let caches = || {
        setting("XDG_CACHE_HOME").map_or_else(
            || env::home_dir().unwrap_or_default().join(".cache"),
            PathBuf::from,
        )
    };
    setting("HF_HOME").map_or_else(|| caches().join("huggingface"), PathBuf::from)
}

/// A repository's folder in the standard cache.
pub(crate) fn cache(name: &str) -> PathBuf {
    setting("HF_HUB_CACHE")
        .map_or_else(|| home().join("hub"), PathBuf::from)
        .join(format!("models--{}", name.replace('/', "--")))
}

pub(crate) fn sha256(mut source: impl Read) -> io::Result<String> {
    let (mut hasher, mut buffer) = (Sha256::new(), vec![0; 1 << 20]);
    while let count @ 1.. = source.read(&mut buffer)? {
        hasher.update(&buffer[..count]);
    }
    Ok(hasher
        .finalize()
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect())
}

/// What the hub says of a file.
pub(crate) struct Listing {
    pub commit: String,
    pub sha256: Option<String>,
}

pub(crate) struct Hub {
    agent: ureq::Agent,
    repository: String,
}

impl Hub {
    pub fn new(name: &str) -> Result<Self> {
        if setting("HF_HUB_OFFLINE").is_some_and(|value| {
            ["1", "on", "yes", "true"].contains(&value.to_lowercase().as_str())
        }) {
            return Err(Error::new(format_args!(
                "{name} is not in the cache, and HF_HUB_OFFLINE forbids downloading it"
            )));
        }
        // The default configuration takes its proxy from the environment.
        let config = ureq::Agent::config_builder()
            .tls_config(
                TlsConfig::builder()
                    .root_certs(RootCerts::PlatformVerifier)
                    .build(),
            )
            .timeout_resolve(Some(PATIENCE))
            .timeout_connect(Some(PATIENCE))
            .timeout_recv_response(Some(STINT / 2))
            .timeout_recv_body(Some(STINT));
        let endpoint = setting("HF_ENDPOINT").unwrap_or_else(|| "https://huggingface.co".into());
        Ok(Self {
            agent: config.build().into(),
            repository: format!("{}/{name}", endpoint.trim_end_matches('/')),
        })
    }

    /// `None` if the repository has no such file.
    pub fn list(&self, revision: &str, file: &str) -> Result<Option<Listing>> {
        let url = format!("{}/resolve/{revision}/{file}", self.repository);
        // The headers are on the hub's own answer, and not on the store's that it redirects to.
        let response = match self
            .agent
            .head(&url)
            .config()
            .max_redirects(0)
            .build()
            .call()
        {
            Err(ureq::Error::StatusCode(404)) => return Ok(None),
            other => other.at(format_args!("could not download {url}"))?,
        };
        let hex = |name, length| {
            let value = response
                .headers()
                .get(name)?
                .to_str()
                .ok()?
                .trim_matches('"');
            (value.len() == length && value.bytes().all(|byte| byte.is_ascii_hexdigit()))
                .then(|| value.to_owned())
        };
        let commit = hex("x-repo-commit", 40)
            .ok_or_else(|| Error::new(format_args!("{url} did not name its revision")))?;
        Ok(Some(Listing {
            commit,
            sha256: hex("x-linked-etag", 64).or_else(|| hex("etag", 64)),
        }))
    }

    /// Puts `file` at `path` whole and checked, or not at all. An interrupted download is taken up next time.
    pub fn download(
        &self,
        revision: &str,
        file: &str,
        checksum: Option<&str>,
        path: &Path,
    ) -> Result<()> {
        let (url, partial) = (
            format!("{}/resolve/{revision}/{file}", self.repository),
            path.with_added_extension("incomplete"),
        );
        let unwritable = format!("could not write {}", partial.display());
        fs::create_dir_all(path.parent().unwrap_or(path)).at(&unwritable)?;
        let mut output = OpenOptions::new()
            .create(true)
            .append(true)
            .open(&partial)
            .at(&unwritable)?;
        output.lock().at(&unwritable)?;
        if path.exists() {
            // Another process finished while this one waited.
            let _ = fs::remove_file(&partial);
            return Ok(());
        }
        let style = ProgressStyle::with_template("{msg} {wide_bar} {bytes}/{total_bytes} {eta}")
            .expect("the template is valid");
        let progress = ProgressBar::no_length()
            .with_style(style)
            .with_message(file.to_owned());
        loop {
            let had = output.metadata().at(&unwritable)?.len();
            match self.transfer(&url, had, &mut output, &progress) {
                Ok(()) => break,
                Err(_) if output.metadata().is_ok_and(|now| now.len() > had) => {}
                Err(error) => return Err(error).at(format_args!("could not download {url}")),
            }
        }
        progress.finish_and_clear();
        if let Some(expected) = checksum
            && File::open(&partial).and_then(sha256).at(&unwritable)? != expected
        {
            fs::remove_file(&partial).at(&unwritable)?;
            return Err(Error::new(format_args!(
                "{url} arrived damaged: its checksum is wrong; try again"
            )));
        }
        output
            .sync_all()
            .and_then(|()| fs::rename(&partial, path))
            .at(&unwritable)
    }

    fn transfer(
        &self,
        url: &str,
        had: u64,
        output: &mut File,
        progress: &ProgressBar,
    ) -> std::result::Result<(), ureq::Error> {
        let response = match self
            .agent
            .get(url)
            .header("Range", format!("bytes={had}-"))
            .call()
        {
            Err(ureq::Error::StatusCode(416)) => return Ok(()),
            other => other?,
        };
        let from = if response.status() == 206 { had } else { 0 };
        output.set_len(from)?;
        progress.set_length(from + response.body().content_length().unwrap_or(0));
        progress.set_position(from);
        io::copy(
            &mut progress.wrap_read(response.into_body().into_reader()),
            output,
        )?;
        Ok(())
    }
}
