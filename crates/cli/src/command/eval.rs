//! `yunhan eval`.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use serde_json::{Value, json};
use yunhan::Labels;
use yunhan::dataset::{LabelledSet, Row, Task, read_run};
use yunhan::evaluate::{DocumentScores, EventScores, PairScores, Scores, TreeScores};

use super::scoreboard;
use crate::batch::Checkpoint;
use crate::failure::{Failure, Result, Status};
use crate::options::{ModelChoice, Reading};
use crate::output::{Format, Target, json_line};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  yunhan eval --model wust-es.model --input RITE_test_mc.xml --errors
  yunhan eval --run run.txt --input RITE_test_mc.xml
  yunhan eval --input data/corpus/dev/documents.jsonl
  yunhan eval --task events --input data/corpus/dev/*.tsv

Formats: text, jsonl.")]
pub struct Arguments {
    /// Labelled files, which are scored together
    #[arg(long, short, value_name = "FILE", num_args = 1.., required = true)]
    input: Vec<PathBuf>,
    /// What to score [default: told from the first file]
    #[arg(long, value_enum)]
    task: Option<Scored>,
    /// Score this RITE run file, and no model
    #[arg(long, value_name = "FILE", conflicts_with = "task")]
    run: Option<PathBuf>,
    /// Score in a coarser set of labels than the file's
    #[arg(long, value_name = "five|three|two")]
    labels: Option<Labels>,
    /// List what was judged wrongly
    #[arg(long)]
    errors: bool,
    /// For documents, how sure a claim must be to count as supported
    #[arg(long, value_name = "P", default_value_t = yunhan::document::MIN_PROBABILITY)]
    min_probability: f32,
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    model: ModelChoice,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, ValueEnum)]
enum Scored {
    /// The model, on labelled pairs
    Pairs,
    /// `check`, on answers with labelled claims
    Documents,
    /// The labeller, on corpus files
    Events,
    /// The parser, on CoNLL-U
    Trees,
}

impl Arguments {
    fn rows(&self, task: Task) -> Result<Vec<Row>> {
        self.reading.rows(&self.input, task)
    }

    /// What the first file is for. Standard input is taken to hold pairs.
    fn scored(&self) -> Scored {
        let first = |task| self.reading.first_row(&self.input[0], task);
        let has = |task, key| first(task).is_some_and(|row| row.fields.contains_key(key));
        match self.task {
            Some(task) => task,
            None if self.reading.has_claims(&self.input[0]) => Scored::Documents,
            None if has(Task::Pairs, "gold_tree") => Scored::Trees,
            None if first(Task::Pairs).is_none() && has(Task::Texts, "gold_events") => {
                Scored::Events
            }
            None => Scored::Pairs,
        }
    }

    fn pairs(&self, done: &mut Checkpoint) -> Result<LabelledSet> {
        let set = self.reading.labelled(&self.input)?;
        set.failures
            .iter()
            .try_for_each(|(id, error)| done.fail(id, error))?;
        Ok(set)
    }
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let format = arguments
        .target
        .format(&[Format::Text, Format::Jsonl], false)?;
    let (mut done, (bar, watcher)) = (Checkpoint::default(), super::progress_bar());
    let (mut report, skipped, mistakes): (Value, usize, Value) =
        match (&arguments.run, arguments.scored()) {
            (Some(path), _) => {
                let run = std::fs::read(path)
                    .map_err(yunhan::Error::from)
                    .and_then(|bytes| read_run(&bytes))
                    .map_err(|error| error.at(path.display()))?;
                let set = arguments.pairs(&mut done)?;
                (
                    json!(Scores::of_run(&run, &set.pairs)?),
                    set.skipped,
                    Value::Null,
                )
            }
            (None, Scored::Pairs) => {
                let set = arguments.pairs(&mut done)?;
                let scores = PairScores::new(
                    &arguments.model.judge(None)?.with_watcher(watcher),
                    &set.pairs,
                    arguments.labels,
                )?;
                scores
                    .failures
                    .iter()
                    .try_for_each(|(id, error)| done.fail(id, error))?;
                (json!(scores), set.skipped, json!(scores.mistakes))
            }
            (None, Scored::Documents) => {
                let rows = arguments.rows(Task::Answers)?;
                let scores = DocumentScores::new(
                    &arguments.model.judge(None)?,
                    &rows,
                    arguments.min_probability,
                )?;
                (json!(scores), 0, json!(scores.mistakes))
            }
            (None, Scored::Events) => (
                json!(EventScores::new(&arguments.rows(Task::Texts)?)?),
                0,
                Value::Null,
            ),
            (None, Scored::Trees) => (
                json!(TreeScores::new(&arguments.rows(Task::Texts)?)?),
                0,
                Value::Null,
            ),
        };
    bar.finish_and_clear();
    if report["count"] == 0 {
        return Err(Failure::new("there is nothing to score in the input"));
    }
    (report["skipped"], report["failed"]) = (skipped.into(), done.failed.into());
    if arguments.errors {
        report["errors"] = mistakes;
    }
    let text = if format == Format::Jsonl {
        json_line(&report)
    } else {
        scoreboard::text(&report)
    };
    let files: Vec<&Path> = arguments
        .input
        .iter()
        .chain(&arguments.run)
        .map(PathBuf::as_path)
        .chain([arguments.model.path()])
        .collect();
    arguments.target.write_whole(&files, text.as_bytes())?;
    Ok(done.status)
}
