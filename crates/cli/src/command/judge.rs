//! `yunhan judge`.

use std::path::PathBuf;

use rayon::prelude::*;
use serde::Serialize;
use serde_json::Value;
use yunhan::dataset::{Row, Task};
use yunhan::{Explanation, Judge, Judgement, Labels, Language};

use crate::batch::{Batch, Columns, Written, json_row, where_read};
use crate::failure::{Failure, Result, Status, advised};
use crate::options::{ModelChoice, Reading};
use crate::output::terminal::{BAD, GOOD, OPEN, Pen, QUIET, printable};
use crate::output::{Format, Target, table};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  yunhan judge \"巩俐1965年12月31日生于沈阳。\" \"巩俐1965年生。\" --explain
  yunhan judge --input pairs.xlsx --labels three --output judged.csv
  yunhan judge --input big.jsonl --output judged.jsonl --resume

Formats: text, jsonl, csv, tsv, xlsx, rite.")]
pub struct Arguments {
    /// What is taken to be true
    #[arg(required_unless_present = "input", requires = "hypothesis")]
    text: Option<String>,
    /// What may follow from it
    hypothesis: Option<String>,
    /// A file of pairs: CSV, TSV, xlsx, JSON, JSON lines or RITE XML; - is standard input
    #[arg(long, short, value_name = "FILE", conflicts_with = "text")]
    input: Option<PathBuf>,
    /// five (F R B C I), three (entailment, contradiction, neutral) or two (Y N) [default: the model's own]
    #[arg(long, value_name = "five|three|two")]
    labels: Option<Labels>,
    /// Show both texts' events and what they share
    #[arg(long)]
    explain: bool,
    /// Go on with a run that was stopped, from its partial file
    #[arg(long, requires = "input", conflicts_with = "text")]
    resume: bool,
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    model: ModelChoice,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Serialize)]
pub struct Judged {
    #[serde(flatten)]
    pub judgement: Judgement,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
}

pub fn judge_rows(judge: &Judge, rows: &[Row], explain: bool) -> Vec<yunhan::Result<Judged>> {
    where_read(rows.iter().map(Row::pair).collect(), |pairs| {
        let explained = |(pair, judgement): (_, yunhan::Result<Judgement>)| {
            let judgement = judgement?;
            Ok(Judged {
                explanation: explain
                    .then(|| judge.explain(pair, &judgement.findings))
                    .transpose()?,
                judgement,
            })
        };
        pairs
            .iter()
            .zip(judge.judge_all(pairs))
            .map(explained)
            .collect()
    })
}

pub fn run(arguments: Arguments) -> Result<Status> {
    use Format::*;
    let format = arguments.target.format(
        &[Text, Jsonl, Csv, Tsv, Xlsx, Rite],
        arguments.input.is_some(),
    )?;
    let (pen, layout) = (
        Pen {
            is_coloured: arguments.target.is_coloured(),
        },
        arguments.reading.layout(),
    );
    let batch = match (&arguments.input, &arguments.text, &arguments.hypothesis) {
        (Some(input), ..) => Batch::open(
            input,
            Task::Pairs,
            layout.clone(),
            &arguments.target,
            format,
            arguments.resume,
            &[arguments.model.path()],
        )?,
        (None, Some(text), Some(hypothesis)) => Batch::of_one(
            super::row_of(&[("text", text), ("hypothesis", hypothesis)]),
            &arguments.target,
            format,
            &[arguments.model.path()],
        )?,
        _ => {
            return Err(Failure::new(
                "give a text and a hypothesis, or --input FILE",
            ));
        }
    };
    let judge = arguments.model.judge(arguments.labels)?;
    let writer = Writer {
        format,
        pen,
        columns: batch.columns(),
        labels: judge.labels(),
        language: judge.language(),
        is_single: arguments.input.is_none(),
    };
    let settings = format!(
        "judge {} {} {layout:?}",
        arguments.model.signature(&judge),
        arguments.explain
    );
    let done = batch.run(&settings, writer.header(), |rows, done| {
        let results = judge_rows(&judge, rows, arguments.explain);
        done.count(rows, &results)?;
        Ok(rows
            .par_iter()
            .zip(&results)
            .map(|(row, result)| writer.write(row, result.as_ref()))
            .collect())
    })?;
    Ok(done.status)
}

struct Writer {
    format: Format,
    pen: Pen,
    columns: Columns,
    labels: Labels,
    language: Language,
    is_single: bool,
}

impl Writer {
    fn header(&self) -> Vec<Value> {
        let classes = self.labels.all().iter().map(|label| format!("p({label})"));
        self.columns.header(
            ["label", "probability"]
                .map(String::from)
                .into_iter()
                .chain(classes)
                .chain(["rules", "reason", "error"].map(String::from))
                .collect(),
        )
    }

    fn write(&self, row: &Row, result: std::result::Result<&Judged, &yunhan::Error>) -> Written {
        let id =
            || table::text(&row.id()).replace(|c: char| c.is_whitespace() || c.is_control(), "_");
        Written::Bytes(match (self.format, result) {
            (Format::Jsonl, _) => json_row(row, result),
            (Format::Rite, Ok(Judged { judgement, .. })) => format!(
                "{} {} {:.4}\n",
                id(),
                judgement.label,
                judgement.probability()
            )
            .into(),
            (Format::Rite, Err(_)) => Vec::new(),
            (Format::Text, Ok(judged)) => self
                .text(
                    judged,
                    if self.is_single {
                        String::new()
                    } else {
                        id() + "\t"
                    },
                )
                .into(),
            (Format::Text, Err(error)) => {
                format!("{}\terror: {}\n", id(), printable(&advised(error))).into()
            }
            _ => return Written::Cells(self.columns.cells(row, self.cells(result))),
        })
    }

    fn cells(&self, result: std::result::Result<&Judged, &yunhan::Error>) -> Vec<Value> {
        let judgement = match result {
            Ok(judged) => &judged.judgement,
            Err(error) => {
                return [
                    vec![Value::Null; self.labels.all().len() + 4],
                    vec![advised(error).into()],
                ]
                .concat();
            }
        };
        let probabilities = [judgement.probability()]
            .into_iter()
            .chain(judgement.probabilities.iter().map(|entry| entry.1));
        let rules: Vec<&str> = judgement
            .findings
            .iter()
            .map(|finding| finding.rule.name())
            .collect();
        let cells = [judgement.label.code().into()]
            .into_iter()
            .chain(probabilities.map(|p| Value::from((f64::from(p) * 1e4).round() / 1e4)));
        cells
            .chain([
                rules.join(" ").into(),
                judgement.reason.as_str().into(),
                Value::Null,
            ])
            .collect()
    }

    fn text(
        &self,
        Judged {
            judgement,
            explanation,
        }: &Judged,
        prefix: String,
    ) -> String {
        let (pen, label, language) = (self.pen, judgement.label, self.language);
        let style = if label.entails() {
            GOOD
        } else if label.contradicts() {
            BAD
        } else {
            OPEN
        };
        let name = if label.code() == label.spelled_out(language) {
            label.to_string()
        } else {
            format!("{label} ({})", label.spelled_out(language))
        };
        let gap = if self.is_single { "\n" } else { "\t" };
        let mut text = format!(
            "{prefix}{} {:.2}{gap}{}\n",
            pen.paint(style, name),
            judgement.probability(),
            printable(&judgement.reason)
        );
        if explanation.is_some() || (self.is_single && judgement.findings.len() > 1) {
            text += &pen.findings(&judgement.findings);
        }
        if let Some(explanation) = explanation {
            let heading =
                |english, chinese| pen.paint(QUIET, language.pick(english, chinese)) + "\n";
            text += &(heading("text", "文本")
                + &pen.reading(&explanation.text, "  ")
                + &heading("hypothesis", "假设")
                + &pen.reading(&explanation.hypothesis, "  "));
            text += &format!(
                "{}  {}\n",
                heading("shared", "公共子图"),
                printable(&explanation.shared_nodes.join(" · "))
            );
            text.extend(explanation.shared_edges.iter().map(|[from, role, to]| {
                format!("  {}\n", printable(&format!("{from} -{role}-> {to}")))
            }));
            text += &format!(
                "  {} {:.3}\n",
                language.pick("graph similarity", "图相似度"),
                explanation.similarity
            );
        }
        text
    }
}
