//! Following long work, and stopping it.

use std::{fmt, sync::Arc};

use crate::error::{Error, ErrorKind, Result};

/// Is told, from any thread, how many pairs of how many are done; both are zero while documents are being read.
/// Returning `false` stops the work.
#[derive(Clone, Default)]
pub struct Watcher(Option<Arc<dyn Fn(usize, usize) -> bool + Send + Sync>>);

impl Watcher {
    /// A watcher that calls `watch`.
    pub fn new(watch: impl Fn(usize, usize) -> bool + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(watch)))
    }

    pub(crate) fn report(&self, done: usize, total: usize) -> Result<()> {
        match &self.0 {
            Some(watch) if !watch(done, total) => {
                Err(Error::new(ErrorKind::Cancelled, "the work was stopped"))
            }
            _ => Ok(()),
        }
    }

    /// Asks whether work that has no count yet is still wanted.
    pub(crate) fn check(&self) -> Result<()> {
        self.report(0, 0)
    }
}

impl fmt::Debug for Watcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Watcher")
    }
}
