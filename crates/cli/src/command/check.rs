//! `yunhan check`.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde_json::json;
use yunhan::ErrorKind;
use yunhan::dataset::{Row, Task};
use yunhan::document::{Check, Claim, Verdict, check_report};

use crate::batch::{Batch, Written, json_row, where_read};
use crate::failure::{Failure, Result, Status, advised, note};
use crate::options::{ModelChoice, Reading, refuse_repeated_stdin};
use crate::output::claims::{summary, text};
use crate::output::terminal::{Pen, QUIET, printable};
use crate::output::{Format, Target, table};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  yunhan check --source report.docx notes.pdf --answer answer.md
  yunhan check --source faq.html --answer answer.txt --question \"保修多久？\" --output report.html
  yunhan check --input rag.jsonl --output checked.jsonl --fail-on contradicted,citation

Formats: text, jsonl, html.")]
pub struct Arguments {
    /// Documents that the answer should rest on: text, Markdown, HTML, .docx, PDF, CSV, .xlsx or JSON
    #[arg(long, short, value_name = "FILE", num_args = 1.., required_unless_present = "input", requires = "answer")]
    source: Vec<PathBuf>,
    /// The answer, in any of those formats; - is standard input
    #[arg(long, short, value_name = "FILE")]
    answer: Option<PathBuf>,
    /// What the answer replies to, which a short answer needs
    #[arg(long, short, value_name = "TEXT")]
    question: Option<String>,
    /// A file of rows with source, answer and question, as RAG evaluation files have
    #[arg(long, short, value_name = "FILE", conflicts_with_all = ["source", "answer", "question"])]
    input: Option<PathBuf>,
    /// How sure a claim must be to count as supported
    #[arg(long, value_name = "P", default_value_t = yunhan::document::MIN_PROBABILITY)]
    min_probability: f32,
    /// Exit with status 1 on these verdicts, on a wrong `citation`, or on `none`
    #[arg(
        long,
        value_name = "VERDICT,...",
        value_delimiter = ',',
        default_value = "contradicted,unsupported"
    )]
    fail_on: Vec<String>,
    /// Go on with a run that was stopped, from its partial file
    #[arg(long, requires = "input", conflicts_with = "source")]
    resume: bool,
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    model: ModelChoice,
    #[command(flatten)]
    reading: Reading,
}

/// What `--fail-on` may name.
#[derive(Debug)]
enum Alarm {
    Verdict(Verdict),
    Citation,
}

impl FromStr for Alarm {
    type Err = yunhan::Error;

    fn from_str(name: &str) -> yunhan::Result<Self> {
        let refusal = |_| {
            yunhan::Error::new(
                ErrorKind::Usage,
                format!(
                    "“{name}” is none of contradicted, unsupported, supported, no_claim, citation and none"
                ),
            )
        };
        if name.eq_ignore_ascii_case("citation") {
            Ok(Self::Citation)
        } else {
            name.parse().map(Self::Verdict).map_err(refusal)
        }
    }
}

impl Alarm {
    fn is_raised_by(&self, claim: &Claim) -> bool {
        match self {
            Self::Verdict(verdict) => claim.verdict == *verdict,
            Self::Citation => claim.wrong_citations().next().is_some(),
        }
    }
}

impl Arguments {
    fn batch(&self, format: Format) -> Result<Batch<'_>> {
        let files: Vec<&Path> = self
            .source
            .iter()
            .chain(&self.answer)
            .map(PathBuf::as_path)
            .chain([self.model.path()])
            .collect();
        refuse_repeated_stdin(&files)?;
        match (&self.input, &self.answer) {
            (Some(input), _) => Batch::open(
                input,
                Task::Answers,
                self.reading.layout(),
                &self.target,
                format,
                self.resume,
                &files,
            ),
            (None, Some(answer)) => {
                let source = |path: &PathBuf| {
                    Ok(json!({"id": path.to_string_lossy(), "text": super::read_document(path)?}))
                };
                // `judge` and --question take text, so an answer is easily typed in too.
                if answer.to_string_lossy().contains(['。', '，']) && !answer.exists() {
                    return Err(Failure::new(
                        "--answer takes a file, or - for standard input, and not the text itself",
                    ));
                }
                let mut row = super::row_of(&[("answer", &super::read_document(answer)?)]);
                row.fields.extend(
                    self.question
                        .as_deref()
                        .map(|question| ("question".into(), question.into())),
                );
                row.fields.insert(
                    "source".into(),
                    self.source.iter().map(source).collect::<Result<_>>()?,
                );
                Batch::of_one(row, &self.target, format, &files)
            }
            _ => Err(Failure::new("give --source and --answer, or --input FILE")),
        }
    }
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let format = arguments.target.format(
        &[Format::Text, Format::Jsonl, Format::Html],
        arguments.input.is_some(),
    )?;
    let (failing, batch) = (
        super::failing::<Alarm>(&arguments.fail_on)?,
        arguments.batch(format)?,
    );
    let (mut judge, pen) = (
        arguments.model.judge(None)?,
        Pen {
            is_coloured: arguments.target.is_coloured(),
        },
    );
    let (language, (bar, watcher)) = (judge.language(), super::progress_bar());
    if arguments.input.is_none() {
        judge = judge.with_watcher(watcher);
    }
    let settings = format!(
        "check {} {} {failing:?} {:?}",
        arguments.model.signature(&judge),
        arguments.min_probability,
        arguments.reading
    );
    let reported = std::cell::RefCell::new(Vec::new());
    let work = |rows: &[Row], done: &mut crate::batch::Checkpoint| {
        let results = where_read(rows.iter().map(Row::answer).collect(), |answers| {
            judge.check_all(answers, arguments.min_probability)
        });
        bar.finish_and_clear();
        done.count(rows, &results)?;
        done.faithful += results
            .iter()
            .flatten()
            .filter(|check| check.faithful)
            .count();
        for claim in results.iter().flatten().flat_map(|check| &check.claims) {
            done.verdicts.add(claim.verdict);
            if failing.iter().any(|alarm| alarm.is_raised_by(claim)) {
                done.status = done.status.max(Status::Found);
            }
        }
        let write = |(row, result): (&Row, yunhan::Result<Check>)| match (format, result) {
            (Format::Jsonl, result) => json_row(row, result.as_ref()),
            (Format::Html, result) => {
                reported.borrow_mut().push((
                    table::text(&row.id()),
                    result.and_then(|check| Ok((row.answer()?, check))),
                ));
                Vec::new()
            }
            (_, result) => {
                let name = if arguments.input.is_some() {
                    pen.paint(QUIET, format_args!("# {}", table::text(&row.id()))) + "\n"
                } else {
                    String::new()
                };
                (name
                    + &result.map_or_else(
                        |error| format!("error: {}\n", printable(&advised(&error))),
                        |check| text(&check, pen, language),
                    ))
                    .into()
            }
        };
        Ok(rows
            .iter()
            .zip(results)
            .map(write)
            .map(Written::Bytes)
            .collect())
    };
    let ending = || {
        if format == Format::Html {
            check_report(&reported.borrow(), language).into_bytes()
        } else {
            Vec::new()
        }
    };
    let done = batch.run_to(&settings, Vec::new(), work, ending)?;
    if arguments.input.is_some() {
        note(format_args!(
            "{} {}, {} {}: {}",
            done.rows - done.failed,
            language.pick(
                if done.rows - done.failed == 1 {
                    "answer"
                } else {
                    "answers"
                },
                "条回答"
            ),
            done.faithful,
            language.pick("faithful", "条忠实"),
            summary(&done.verdicts, language)
        ));
    }
    Ok(done.status)
}
