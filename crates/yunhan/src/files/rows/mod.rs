//! The one row reader: CSV, TSV, xlsx, JSON, JSON lines, RITE XML, the corpus files and CoNLL-U.
//!
//! ```
//! use yunhan::dataset::{Layout, Rows, Task};
//! let file = "测试数据\n前提;假设\n他住在北京。;他住在中国。\n";
//! let row = Rows::new(file.as_bytes(), "pairs.csv", Task::Pairs, &Layout::default())?.next().unwrap()?;
//! assert_eq!(row.pair()?.hypothesis, "他住在中国。");
//! # Ok::<(), yunhan::Error>(())
//! ```

mod blocks;
mod chunks;
#[cfg(feature = "training")]
pub(crate) mod claims;
mod delimited;
mod json;
mod labels;
mod lines;
mod rite;
mod row;
mod table;
mod xlsx;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::{path::Path, sync::Arc};

#[cfg(feature = "training")]
pub use claims::LabelledAnswer;
pub use labels::{Labelled, LabelledSet};
pub use rite::read_run;
pub use row::{Field, Fields, Row};

use lines::Lines;
use row::Columns;

use crate::error::{Error, Result};

/// What the rows are wanted for, which decides the columns that a table must have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// A text and a hypothesis.
    Pairs,
    /// A text.
    Texts,
    /// Sources and an answer.
    Answers,
}

/// What a user may say about a file where it does not speak for itself.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// Columns by name or by number from 1, in the task's order (text, hypothesis, label) or as `label=gold`.
    pub columns: Vec<String>,
    /// The sheet of a workbook.
    pub sheet: Option<String>,
    /// What numeric labels mean, from 0 up or as `1=entailment`.
    pub label_order: Vec<String>,
}

/// A record's fields, and what is wrong with it if anything is.
type Record = (Fields, Option<Error>);
type Records = Box<dyn Iterator<Item = Result<Record>> + Send>;

/// The rows of a file. Line formats are read as the rows are taken.
///
/// A row that cannot be read is still a [`Row`], whose accessors fail. An `Err` item means that the file itself does.
pub struct Rows {
    records: Records,
    columns: Arc<Columns>,
    name: String,
    count: usize,
}

impl Rows {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path, task: Task, layout: &Layout) -> Result<Self> {
        if path == Path::new("-") {
            return Self::new(io::stdin(), "standard input", task, layout);
        }
        let name = path.display().to_string();
        Self::new(
            File::open(path).map_err(|error| Error::from(error).at(&name))?,
            &name,
            task,
            layout,
        )
    }

    /// Reads `input`, whose format is told from its content. `name` is for messages.
    pub fn new(
        input: impl Read + Send + 'static,
        name: &str,
        task: Task,
        layout: &Layout,
    ) -> Result<Self> {
        let mut columns = Columns::new(task, &layout.columns)?;
        let records = records(
            BufReader::with_capacity(1 << 16, input),
            name,
            &mut columns,
            layout,
        )
        .map_err(|error| error.at(name))?;
        Ok(Self {
            records,
            columns: Arc::new(columns),
            name: name.to_owned(),
            count: 0,
        })
    }

    /// Whether every row has the same fields, as a table's do and JSON's need not.
    pub fn is_table(&self) -> bool {
        self.columns.is_table
    }
}

fn records(
    mut input: impl BufRead + Send + 'static,
    name: &str,
    columns: &mut Columns,
    layout: &Layout,
) -> Result<Records> {
    let head = input.fill_buf()?;
    if head.starts_with(b"PK\x03\x04") {
        return xlsx::records(input, columns, layout.sheet.as_deref());
    }
    if head.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(Error::input(
            "this is an old .xls or a password-protected workbook; save it as plain .xlsx or CSV",
        ));
    }
    let mut lines = Lines::new(input)?;
    let Some(first) = lines.first_with_text()? else {
        return Ok(Box::new(std::iter::empty()));
    };
    let is_table = [".csv", ".tsv"]
        .iter()
        .any(|ending| name.to_lowercase().ends_with(ending));
    match first.trim_start() {
        _ if first.contains('\0') => Err(Error::input(
            "this is not text in UTF-8, UTF-16 with a byte-order mark, GB18030 or Big5",
        )),
        _ if name.to_lowercase().ends_with(".jsonl") => json::records(lines, &first),
        start
            if start.starts_with('{')
                || (start.starts_with('[')
                    && !is_table
                    && start[1..]
                        .trim_start()
                        .chars()
                        .next()
                        .is_none_or(|c| "{[]".contains(c))) =>
        {
            json::records(lines, &first)
        }
        start if start.starts_with('<') && !is_table => rite::records(&lines.rest()?),
        start if start.starts_with("T\t") && !start.to_lowercase().starts_with("t\th") => {
            Ok(blocks::corpus(lines, columns.task))
        }
        _ if name.ends_with(".conllu") => Ok(blocks::treebank(lines)),
        _ => delimited::records(lines, columns, is_table),
    }
}

impl Iterator for Rows {
    type Item = Result<Row>;

    fn next(&mut self) -> Option<Result<Row>> {
        let record = self.records.next()?.map_err(|error| error.at(&self.name));
        self.count += 1;
        Some(record.map(|(fields, fault)| Row {
            number: self.count,
            fields,
            fault,
            columns: Arc::clone(&self.columns),
        }))
    }
}
