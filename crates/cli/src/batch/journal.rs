//! What `--resume` needs: what a run was of, and how far its partial file is whole.
//!
//! The journal lies beside the partial file. Its first line is the run's signature, and each later one a checkpoint.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::failure::{Failure, Result, Status};
use crate::output::json_line;

/// How far a run has come.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Checkpoint {
    pub rows: usize,
    pub bytes: u64,
    pub failed: usize,
    pub status: Status,
    /// For a check, how many claims have each verdict.
    pub verdicts: yunhan::document::Counts,
    /// For a check, how many answers are faithful.
    pub faithful: usize,
    /// The run is of one row from the command line.
    #[serde(skip)]
    pub is_single: bool,
}

pub struct Journal {
    file: File,
    path: PathBuf,
}

fn checksum(input: &Path) -> io::Result<u32> {
    let (mut reader, mut hasher) = (
        BufReader::with_capacity(1 << 20, File::open(input)?),
        crc32fast::Hasher::new(),
    );
    while let bytes @ [_, ..] = reader.fill_buf()? {
        let length = bytes.len();
        hasher.update(bytes);
        reader.consume(length);
    }
    Ok(hasher.finalize())
}

impl Journal {
    /// Opens the journal of `partial`, and returns where to go on: from the start, unless the run is to `resume`.
    pub fn open(
        partial: &Path,
        input: &Path,
        settings: &str,
        resume: bool,
    ) -> Result<(Self, Checkpoint)> {
        let (path, kept) = (
            partial.with_added_extension("journal"),
            fs::metadata(partial)?.len(),
        );
        let input = input.is_file().then(|| checksum(input)).transpose()?;
        let signature = json_line(&(env!("CARGO_PKG_VERSION"), input, settings));
        let mut checkpoint = Checkpoint::default();
        if resume && kept > 0 {
            let journal = fs::read_to_string(&path).unwrap_or_default();
            let checkpoints = journal.strip_prefix(&signature).ok_or_else(|| {
                Failure::new(format_args!(
                    "{} is from another input, model or options; run without --resume to start again",
                    partial.display()
                ))
            })?;
            let whole = checkpoints
                .lines()
                .filter_map(|line| serde_json::from_str::<Checkpoint>(line).ok());
            checkpoint = whole
                .take_while(|checkpoint| checkpoint.bytes <= kept)
                .last()
                .unwrap_or_default();
        }
        let mut journal = Self {
            file: File::create(&path)?,
            path,
        };
        journal
            .file
            .write_all((signature + &json_line(&checkpoint)).as_bytes())?;
        Ok((journal, checkpoint))
    }

    pub fn record(&mut self, checkpoint: &Checkpoint) -> io::Result<()> {
        self.file.write_all(json_line(checkpoint).as_bytes())
    }

    pub fn remove(self) -> io::Result<()> {
        fs::remove_file(self.path)
    }
}
