//! Standard output, or a file that is written under another name and renamed when it is whole.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::failure::{Failure, Result};

pub enum Destination {
    /// Standard output, a pipe or a device, which cannot be renamed over.
    Stream(Box<dyn Write + Send>),
    /// A stream whose reader has gone.
    Closed,
    File {
        file: File,
        partial: PathBuf,
        path: PathBuf,
    },
}

fn at(path: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}

impl Destination {
    /// Opens the partial file as it stands; [`truncate`](Self::truncate) says how much of it to keep.
    pub fn open(path: Option<&Path>, inputs: &[&Path]) -> Result<Self> {
        let Some(given) = path else {
            return Ok(Self::Stream(Box::new(io::stdout())));
        };
        let old = fs::metadata(given).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Ok(Self::Stream(Box::new(
                OpenOptions::new()
                    .write(true)
                    .open(given)
                    .map_err(|error| at(given, error))?,
            )));
        }
        let path = fs::canonicalize(given).unwrap_or_else(|_| given.to_owned());
        let partial = path.with_added_extension("partial");
        let handle = |path: &Path| {
            if path == Path::new("-") {
                same_file::Handle::stdin().ok()
            } else {
                path.is_file()
                    .then(|| same_file::Handle::from_path(path).ok())
                    .flatten()
            }
        };
        let outputs = [handle(&path), handle(&partial)];
        if inputs
            .iter()
            .filter_map(|input| handle(input))
            .any(|input| outputs.iter().flatten().any(|output| *output == input))
        {
            return Err(Failure::new(format_args!(
                "{} is also an input; write the results to another file",
                given.display()
            )));
        }
        let file = OpenOptions::new()
            .write(true)
            .create(true)
            .truncate(false)
            .open(&partial)
            .map_err(|error| at(given, error))?;
        if matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)) {
            return Err(Failure::new(format_args!(
                "another process is writing {}",
                given.display()
            )));
        }
        // What was private stays private.
        old.map(|old| file.set_permissions(old.permissions()))
            .transpose()?;
        Ok(Self::File {
            file,
            partial,
            path,
        })
    }

    /// Whether whoever read the stream has stopped, as `head` does. What is written after that goes nowhere.
    pub fn is_closed(&self) -> bool {
        matches!(self, Self::Closed)
    }

    /// A closed pipe is no error, and must not hide what the command has found.
    fn unless_closed<T>(&mut self, result: io::Result<T>, otherwise: T) -> io::Result<T> {
        if result
            .as_ref()
            .is_err_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
        {
            *self = Self::Closed;
            return Ok(otherwise);
        }
        result
    }

    pub fn partial(&self) -> Option<&Path> {
        if let Self::File { partial, .. } = self {
            Some(partial)
        } else {
            None
        }
    }

    pub fn truncate(&mut self, length: u64) -> io::Result<()> {
        let Self::File { file, .. } = self else {
            return Ok(());
        };
        file.set_len(length)?;
        file.seek(SeekFrom::Start(length)).map(drop)
    }

    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        if let Self::File {
            file,
            partial,
            path,
        } = &self
        {
            file.sync_all()
                .and_then(|()| fs::rename(partial, path))
                .map_err(|error| at(path, error))?;
        }
        Ok(())
    }
}

/// A command that failed before it wrote anything leaves nothing behind.
impl Drop for Destination {
    fn drop(&mut self) {
        if let Some(partial) = self
            .partial()
            .filter(|partial| fs::metadata(partial).is_ok_and(|file| file.len() == 0))
        {
            let _ = fs::remove_file(partial);
        }
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Stream(stream) => {
                let written = stream.write(bytes);
                self.unless_closed(written, bytes.len())
            }
            Self::Closed => Ok(bytes.len()),
            Self::File { file, partial, .. } => {
                file.write(bytes).map_err(|error| at(partial, error))
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        if let Self::Stream(stream) = self {
            let flushed = stream.flush();
            self.unless_closed(flushed, ())
        } else {
            Ok(())
        }
    }
}
