//! Streams a file of rows through a command, with progress and a way to resume.

mod carried;
mod feed;
mod journal;

use std::io::Write;
use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::Value;
use yunhan::dataset::{Layout, Row, Rows, Task};

pub use carried::{Columns, json_row};
pub use journal::Checkpoint;

use feed::Feed;
use journal::Journal;

use crate::failure::{Failure, Result, Status, advised, note};
use crate::output::table::{self, Sheet};
use crate::output::{Destination, Format, Target};

/// Failures past this many are only counted on standard error.
const MOST_NOTED: usize = 5;

/// What a command makes of one row.
pub enum Written {
    Bytes(Vec<u8>),
    Cells(Vec<Value>),
}

/// The input and output of a run, both open, so that a bad path is found before a model is loaded.
pub struct Batch<'a> {
    /// The file and the rest of its rows, unless the one row came from the command line.
    input: Option<(&'a Path, Rows)>,
    first: Option<Row>,
    destination: Destination,
    format: Format,
    resume: bool,
    progress: ProgressBar,
    /// Its status says what it found.
    is_gate: bool,
}

impl<'a> Batch<'a> {
    /// `read` are the other files that the output must not replace.
    pub fn open(
        input: &'a Path,
        task: Task,
        layout: Layout,
        target: &Target,
        format: Format,
        resume: bool,
        read: &[&Path],
    ) -> Result<Self> {
        if resume
            && (target.path().is_none()
                || !input.is_file()
                || [Format::Xlsx, Format::Html].contains(&format))
        {
            return Err(Failure::new(
                "--resume needs an input file, an --output file and a format other than xlsx or html",
            ));
        }
        let destination = Destination::open(target.path(), &[&[input], read].concat())?;
        let is_gate = matches!(task, Task::Answers);
        let mut rows = Rows::open(input, task, &layout)?;
        let first = rows.next().transpose()?;
        if first.is_none()
            && target
                .path()
                .is_some_and(|path| path.metadata().is_ok_and(|old| old.len() > 0))
        {
            return Err(yunhan::Error::new(
                yunhan::ErrorKind::Input,
                "the input has no rows, so the output file is left as it was",
            )
            .into());
        }
        let shares_screen =
            target.path().is_none() && std::io::IsTerminal::is_terminal(&std::io::stdout());
        let style =
            ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} rows, {eta} left")
                .expect("the template is valid");
        let progress = if shares_screen {
            ProgressBar::hidden()
        } else {
            ProgressBar::no_length().with_style(style)
        };
        if !progress.is_hidden() && input.is_file() {
            let (progress, input) = (progress.clone(), input.to_owned());
            std::thread::spawn(move || {
                Rows::open(&input, task, &layout).map(|rows| {
                    progress.set_length(rows.take_while(|row| row.is_ok()).count() as u64)
                })
            });
        }
        Ok(Self {
            input: Some((input, rows)),
            first,
            destination,
            format,
            resume,
            progress,
            is_gate,
        })
    }

    /// A run of the one row that the command line gives. If that fails, the call does.
    pub fn of_one(row: Row, target: &Target, format: Format, read: &[&Path]) -> Result<Self> {
        let destination = Destination::open(target.path(), read)?;
        Ok(Self {
            input: None,
            first: Some(row),
            destination,
            format,
            resume: false,
            progress: ProgressBar::hidden(),
            is_gate: false,
        })
    }

    pub fn columns(&self) -> Columns {
        Columns::new(
            self.first.as_ref(),
            self.input.as_ref().is_none_or(|(_, rows)| rows.is_table()),
        )
    }

    /// Writes `header`, if the format is a table, and then what `work` makes of each batch of rows. `settings` must
    /// differ between any two runs whose results may.
    pub fn run(
        self,
        settings: &str,
        header: Vec<Value>,
        work: impl FnMut(&[Row], &mut Checkpoint) -> Result<Vec<Written>>,
    ) -> Result<Checkpoint> {
        self.run_to(settings, header, work, Vec::new)
    }

    /// As [`run`](Self::run), with an `ending` that is written after the last row.
    pub fn run_to(
        self,
        settings: &str,
        header: Vec<Value>,
        mut work: impl FnMut(&[Row], &mut Checkpoint) -> Result<Vec<Written>>,
        ending: impl FnOnce() -> Vec<u8>,
    ) -> Result<Checkpoint> {
        let Self {
            input,
            first,
            mut destination,
            format,
            resume,
            progress,
            is_gate,
        } = self;
        let (input, rows) = input.unzip();
        let opened = destination
            .partial()
            .zip(input)
            .map(|(partial, input)| {
                Journal::open(partial, input, &format!("{format:?} {settings}"), resume)
            })
            .transpose()?;
        let (mut journal, mut done) = opened
            .map_or((None, Checkpoint::default()), |(journal, checkpoint)| {
                (Some(journal), checkpoint)
            });
        done.is_single = input.is_none();
        destination.truncate(done.bytes)?;
        let mut sheet = (format == Format::Xlsx).then(Sheet::new).transpose()?;
        let mut write = |written: Vec<Written>, done: &mut Checkpoint| {
            let mut bytes = Vec::new();
            for one in written {
                match (one, &mut sheet) {
                    (Written::Bytes(line), _) => bytes.extend(line),
                    (Written::Cells(cells), Some(sheet)) => sheet.add(&cells)?,
                    (Written::Cells(cells), None) => bytes.extend(table::delimited(
                        &cells,
                        format,
                        done.bytes == 0 && bytes.is_empty(),
                    )),
                }
            }
            destination
                .write_all(&bytes)
                .and_then(|()| destination.flush())?;
            done.bytes += bytes.len() as u64;
            journal
                .as_mut()
                .map(|journal| journal.record(done))
                .transpose()?;
            Ok::<_, Failure>(destination.is_closed())
        };
        if done.bytes == 0 && [Format::Csv, Format::Tsv, Format::Xlsx].contains(&format) {
            write(vec![Written::Cells(header)], &mut done)?;
        }
        progress.set_position(done.rows as u64);
        progress.reset_eta();
        let feed = Feed::new(
            first
                .map(Ok)
                .into_iter()
                .chain(rows.into_iter().flatten())
                .skip(done.rows),
        );
        while let Some(rows) = feed.next()? {
            let written = work(&rows, &mut done)?;
            done.rows += rows.len();
            // A gate goes on without a reader until it has found something, since its status is its result.
            if write(written, &mut done)? && (!is_gate || done.status > Status::Done) {
                return Ok(done);
            }
            progress.set_position(done.rows as u64);
        }
        progress.finish_and_clear();
        destination.write_all(&ending())?;
        sheet
            .map(|sheet| sheet.save(&mut destination))
            .transpose()?;
        destination.finish()?;
        journal.map(Journal::remove).transpose()?;
        match (done.rows, done.failed) {
            (0, _) => note("the input has no rows"),
            (rows, failed @ 1..) => note(format_args!("{failed} of {rows} rows failed")),
            _ => {}
        }
        Ok(done)
    }
}

impl Checkpoint {
    /// Counts a row that failed. A model that fails is no fault of the row's, and ends the run.
    pub fn fail(&mut self, id: &Value, error: &yunhan::Error) -> Result<()> {
        if self.is_single
            || matches!(
                error.kind(),
                yunhan::ErrorKind::Model | yunhan::ErrorKind::Usage
            )
        {
            return Err(error.clone().into());
        }
        (self.failed, self.status) = (self.failed + 1, Status::RowsFailed);
        if self.failed <= MOST_NOTED {
            note(format_args!("row {}: {}", table::text(id), advised(error)));
        }
        Ok(())
    }

    /// Counts the failures among the `results` of `rows`.
    pub fn count<T>(&mut self, rows: &[Row], results: &[yunhan::Result<T>]) -> Result<()> {
        rows.iter().zip(results).try_for_each(|(row, result)| {
            result
                .as_ref()
                .err()
                .map_or(Ok(()), |error| self.fail(&row.id(), error))
        })
    }
}

/// Runs `work` on the inputs that could be read, and keeps the errors of the rest in their places.
pub fn where_read<I, O>(
    inputs: Vec<yunhan::Result<I>>,
    work: impl FnOnce(&[I]) -> Vec<yunhan::Result<O>>,
) -> Vec<yunhan::Result<O>> {
    let faults: Vec<_> = inputs
        .iter()
        .map(|input| input.as_ref().err().cloned())
        .collect();
    let mut results = work(&inputs.into_iter().flatten().collect::<Vec<_>>()).into_iter();
    faults
        .into_iter()
        .filter_map(|fault| fault.map(Err).or_else(|| results.next()))
        .collect()
}
