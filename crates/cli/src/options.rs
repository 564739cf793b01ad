//! Options that several commands share.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use yunhan::dataset::{LabelledSet, Layout, Row, Rows, Task};
use yunhan::value::Date;
use yunhan::{Error, ErrorKind, Judge, Labels, Language, Model, Options, Precision, Rule};

use crate::failure::{Failure, Result};

/// What a model needs to run or to be trained.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Model")]
pub struct Resources {
    /// A Hugging Face name or a folder, in place of the default encoder
    #[arg(long, value_name = "NAME|DIR", env = "YUNHAN_ENCODER")]
    encoder: Option<String>,
    /// The encoder's labels in order, if its config.json does not name them
    #[arg(long, value_name = "A,B,C", value_delimiter = ',')]
    encoder_labels: Vec<String>,
    /// How the encoder computes
    #[arg(long, value_enum, default_value_t = Arithmetic::Int8)]
    precision: Arithmetic,
    /// A folder with 同义词词林, 知网 or antonym files, for training or for a model that was trained with them
    #[arg(long, value_name = "DIR")]
    lexicons: Option<PathBuf>,
    /// Rules in place of the model's own, by name, or: all, paper, none
    #[arg(long, value_name = "RULE,...", value_delimiter = ',')]
    rules: Option<Vec<String>>,
    /// Leave a stage of the accurate model out, to measure it
    #[arg(long, value_enum, value_name = "STAGE,...", value_delimiter = ',')]
    without: Vec<Stage>,
    /// The day that 去年 and 明天 count from
    #[arg(long, value_name = "YYYY-MM-DD")]
    today: Option<Date>,
    /// Threads to use [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    threads: Option<u16>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Arithmetic {
    Int8,
    F32,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Stage {
    Adapter,
    Respelling,
}

impl Resources {
    pub fn is_int8(&self) -> bool {
        matches!(self.precision, Arithmetic::Int8)
    }

    pub fn options(&self) -> Result<Options> {
        let mut options = Options::default();
        (options.encoder, options.encoder_labels) =
            (self.encoder.clone(), self.encoder_labels.clone());
        options.precision = if self.is_int8() {
            Precision::Int8
        } else {
            Precision::F32
        };
        (options.lexicons, options.today, options.threads) = (
            self.lexicons.clone(),
            self.today,
            self.threads.unwrap_or(0).into(),
        );
        (options.without_adapter, options.without_respelling) = (
            self.without.contains(&Stage::Adapter),
            self.without.contains(&Stage::Respelling),
        );
        let named = |name: &String| match name.as_str() {
            "none" => Ok(Vec::new()),
            "all" => Ok(Rule::OURS.to_vec()),
            "paper" => Ok(Rule::PAPER.to_vec()),
            name => name.parse().and_then(|rule| {
                match Rule::OURS.contains(&rule) || Rule::PAPER.contains(&rule) {
                    true => Ok(vec![rule]),
                    false => Err(Error::new(
                        ErrorKind::Usage,
                        format!("“{name}” only explains a verdict, and cannot be chosen"),
                    )),
                }
            }),
        };
        options.rules = self
            .rules
            .as_ref()
            .map(|names| names.iter().map(named).collect::<yunhan::Result<Vec<_>>>())
            .transpose()?
            .map(|rules| rules.concat());
        // Rows are written on the global pool. It exists already if the command runs twice in one Python process.
        let _ = rayon::ThreadPoolBuilder::new()
            .num_threads(options.threads.min(64))
            .build_global();
        Ok(options)
    }
}

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Model")]
pub struct ModelChoice {
    /// accurate (downloads 560 MB once), fast (built in), or a file from `yunhan train`
    #[arg(
        long,
        short,
        value_name = "accurate|fast|FILE",
        default_value = "accurate",
        env = "YUNHAN_MODEL"
    )]
    pub model: String,
    /// The language of reasons and reports
    #[arg(long, value_name = "en|zh", default_value = "en", env = "YUNHAN_LANG")]
    pub lang: Language,
    #[command(flatten)]
    pub resources: Resources,
}

impl ModelChoice {
    pub fn judge(&self, labels: Option<Labels>) -> Result<Judge> {
        let mut options = self.resources.options()?;
        (options.labels, options.language) = (labels, self.lang);
        Ok(Judge::new(Model::named(&self.model)?, &options)?)
    }

    /// Everything about the model that can change a result, for `--resume` to compare.
    pub fn signature(&self, judge: &Judge) -> String {
        let resources = Resources {
            threads: None,
            ..self.resources.clone()
        };
        format!(
            "{} {:?} {:?} {resources:?}",
            crc32fast::hash(&judge.model().to_bytes()),
            judge.labels(),
            self.lang
        )
    }

    pub fn path(&self) -> &Path {
        self.model.as_ref()
    }
}

/// How to read a file where it does not speak for itself.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Input files")]
pub struct Reading {
    /// Columns by name or number, in order (text,hypothesis,label) or as label=NAME, id=NAME
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    columns: Vec<String>,
    /// The sheet of a workbook
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// What numeric labels mean, from 0 up: entailment,neutral,contradiction
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    label_order: Vec<String>,
}

impl Reading {
    pub fn layout(&self) -> Layout {
        Layout {
            columns: self.columns.clone(),
            sheet: self.sheet.clone(),
            label_order: self.label_order.clone(),
        }
    }

    pub fn rows(&self, inputs: &[PathBuf], task: Task) -> Result<Vec<Row>> {
        let mut rows = Vec::new();
        for path in inputs {
            for row in Rows::open(path, task, &self.layout())? {
                rows.push(row?);
            }
        }
        Ok(rows)
    }

    /// The first row of a file. Standard input and pipes can be read only once, so they show none.
    pub fn first_row(&self, path: &Path, task: Task) -> Option<Row> {
        let mut rows = Rows::open(path.is_file().then_some(path)?, task, &self.layout()).ok()?;
        rows.next()?.ok()
    }

    /// Whether a file holds answers with labelled claims.
    pub fn has_claims(&self, path: &Path) -> bool {
        self.first_row(path, Task::Pairs)
            .is_some_and(|row| row.fields.contains_key("claims"))
    }

    pub fn labelled(&self, inputs: &[PathBuf]) -> Result<LabelledSet> {
        let (mut set, layout) = (LabelledSet::default(), self.layout());
        for path in inputs {
            set.add(Rows::open(path, Task::Pairs, &layout)?, &layout)
                .map_err(|error| error.at(path.display()))?;
        }
        Ok(set)
    }
}

/// Standard input can be read only once.
pub fn refuse_repeated_stdin(paths: &[&Path]) -> Result<()> {
    match paths.iter().filter(|path| **path == Path::new("-")).count() {
        0 | 1 => Ok(()),
        _ => Err(Failure::new("only one of the files can be standard input")),
    }
}
