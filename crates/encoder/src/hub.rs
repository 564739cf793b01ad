//! Downloads from the Hugging Face Hub, or from the mirror that `HF_ENDPOINT` names.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};
use ureq::http::Method;

use crate::cache::setting;
use crate::checkpoint::WEIGHTS;
use crate::checksum::{self, GIT_ID, SHA256};
use crate::client::{Client, header};
use crate::error::{At, Error, Result};

const COMMIT: &str = "x-repo-commit";

/// What the hub says of a file.
pub(crate) struct Listing {
    pub commit: String,
    pub checksum: Option<String>,
}

pub(crate) struct Hub {
    client: Client,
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
        let client = Client::new()?;
        Ok(Self {
            repository: format!("{}/{name}", client.endpoint),
            client,
        })
    }

    /// `None` if the repository has no such file.
    pub fn list(&self, revision: &str, file: &str) -> Result<Option<Listing>> {
        let url = format!("{}/resolve/{revision}/{file}", self.repository);
        // The headers are on the hub's own answer, and not on the store's that it redirects to.
        let response = match self.client.follow(&Method::HEAD, &url, 0, |response| {
            header(response, COMMIT).is_some()
        }) {
            Err(ureq::Error::StatusCode(404)) => return Ok(None),
            other => other.at(format_args!("could not download {url}"))?,
        };
        let hex = |name, lengths: &[usize]| {
            let value = header(&response, name)?
                .trim_start_matches("W/")
                .trim_matches('"');
            (lengths.contains(&value.len()) && value.bytes().all(|byte| byte.is_ascii_hexdigit()))
                .then(|| value.to_owned())
        };
        let commit = hex(COMMIT, &[GIT_ID])
            .ok_or_else(|| Error::new(format_args!("{url} did not name its revision")))?;
        // A redirect's own tag is that of its few words.
        let own = hex("etag", &[GIT_ID, SHA256]).filter(|_| response.status().is_success());
        Ok(Some(Listing {
            commit,
            checksum: hex("x-linked-etag", &[GIT_ID, SHA256]).or(own),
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
        if file == WEIGHTS {
            // A log or a notebook shows no bar, and would seem to hang.
            let _ = writeln!(io::stderr(), "Downloading {url}. This is needed once.");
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
            && !checksum::matches(&partial, expected).at(&unwritable)?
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
        let response = match self.client.follow(&Method::GET, url, had, |_| false) {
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
