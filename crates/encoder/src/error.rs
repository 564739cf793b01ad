//! The crate's error.

use std::{fmt, sync::Arc};

pub(crate) type Result<T> = std::result::Result<T, Error>;

type Cause = dyn std::error::Error + Send + Sync;

/// Why a model could not be found, loaded or run.
#[derive(Clone, Debug)]
pub struct Error {
    message: String,
    cause: Option<Arc<Cause>>,
}

impl Error {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self {
            message: message.to_string(),
            cause: None,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.cause.as_deref()?)
    }
}

/// Says what was being read or written when another library failed.
pub(crate) trait At<T> {
    fn at(self, place: impl fmt::Display) -> Result<T>;
}

impl<T, E: Into<Box<Cause>>> At<T> for std::result::Result<T, E> {
    fn at(self, place: impl fmt::Display) -> Result<T> {
        self.map_err(|error| {
            let cause: Arc<Cause> = error.into().into();
            Error {
                message: format!("{place}: {cause}"),
                cause: Some(cause),
            }
        })
    }
}
