//! `yunhan events`.

use std::path::PathBuf;

use rayon::prelude::*;
use yunhan::dataset::{Field, Row, Task};
use yunhan::{Analysis, Judge};

use crate::batch::{Batch, Written, json_row};
use crate::failure::{Result, Status};
use crate::options::{ModelChoice, Reading};
use crate::output::terminal::{Pen, printable};
use crate::output::{Format, Target};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  yunhan events \"巩俐在1965年12月31日生于辽宁沈阳。\"
  yunhan events \"岳恒集团以9亿元收购了青禾乳业。\" --output graph.svg
  yunhan events --input sentences.txt --format jsonl

Formats: text, jsonl, dot, svg. The labeller is built in, and the same for every model.")]
pub struct Arguments {
    /// The text
    #[arg(required_unless_present = "input")]
    text: Option<String>,
    /// A file of texts: one a line, or any file of rows with a text column; - is standard input
    #[arg(long, short, value_name = "FILE", conflicts_with = "text")]
    input: Option<PathBuf>,
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    model: ModelChoice,
    #[command(flatten)]
    reading: Reading,
}

pub fn analyse_row(judge: &Judge, row: &Row) -> yunhan::Result<Analysis> {
    judge.analyse(
        row.text(Field::Text)?,
        row.events(Field::TextEvents)?.as_deref(),
    )
}

pub fn run(mut arguments: Arguments) -> Result<Status> {
    let format = arguments.target.format(
        &[Format::Text, Format::Jsonl, Format::Dot, Format::Svg],
        arguments.input.is_some(),
    )?;
    let batch = match &arguments.input {
        Some(input) => Batch::open(
            input,
            Task::Texts,
            arguments.reading.layout(),
            &arguments.target,
            format,
            false,
            &[],
        )?,
        None => Batch::of_one(
            super::row_of(&[("text", arguments.text.as_deref().unwrap_or_default())]),
            &arguments.target,
            format,
            &[],
        )?,
    };
    arguments.model.model = "fast".into();
    let (judge, pen) = (
        arguments.model.judge(None)?,
        Pen {
            is_coloured: arguments.target.is_coloured(),
        },
    );
    let write = |row: &Row, analysis: &yunhan::Result<Analysis>| match (format, analysis) {
        (Format::Jsonl, _) => json_row(
            row,
            analysis
                .as_ref()
                .map(Analysis::reading)
                .as_ref()
                .map_err(|error| *error),
        ),
        (_, Err(_)) => Vec::new(),
        (Format::Dot, Ok(analysis)) => analysis.graph().to_dot().into(),
        (Format::Svg, Ok(analysis)) => (analysis.to_svg() + "\n").into(),
        (_, Ok(analysis)) if arguments.input.is_none() && analysis.events().is_empty() => (judge
            .language()
            .pick("no events\n", "没有事件\n")
            .to_owned()
            + &pen.reading(&analysis.reading(), ""))
            .into(),
        (_, Ok(analysis)) if arguments.input.is_none() => {
            pen.reading(&analysis.reading(), "").into()
        }
        (_, Ok(analysis)) => format!(
            "{}\n{}",
            printable(analysis.text().original()),
            pen.reading(&analysis.reading(), "  ")
        )
        .into(),
    };
    let done = batch.run("events", Vec::new(), |rows, done| {
        let analyses = judge.install(|| {
            rows.par_iter()
                .map(|row| analyse_row(&judge, row))
                .collect::<Vec<_>>()
        });
        done.count(rows, &analyses)?;
        Ok(rows
            .par_iter()
            .zip(&analyses)
            .map(|(row, analysis)| Written::Bytes(write(row, analysis)))
            .collect())
    })?;
    Ok(done.status)
}
