//! Where Hugging Face's own libraries keep their files.

use std::env;
use std::path::PathBuf;

pub(crate) fn setting(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

/// A `.env` file or a Dockerfile leaves the ~ that a shell would expand.
fn folder(name: &str) -> Option<PathBuf> {
    let path = PathBuf::from(setting(name)?);
    Some(match (path.strip_prefix("~"), env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path,
    })
}

pub(crate) fn home() -> PathBuf {
    let caches = || {
        folder("XDG_CACHE_HOME")
            .unwrap_or_else(|| env::home_dir().unwrap_or_default().join(".cache"))
    };
    folder("HF_HOME").unwrap_or_else(|| caches().join("huggingface"))
}

pub(crate) fn repository(name: &str) -> PathBuf {
    let repositories = folder("HF_HUB_CACHE").unwrap_or_else(|| home().join("hub"));
    repositories.join(format!("models--{}", name.replace('/', "--")))
}
