//! `yunhan diff`.

use std::io::Write;
use std::path::PathBuf;

use yunhan::Language;
use yunhan::document::{Change, ChangeKind, Edit, Skipped, diff_report};

use crate::failure::{Result, Status};
use crate::options::{ModelChoice, refuse_repeated_stdin};
use crate::output::terminal::{BAD, GOOD, OPEN, Pen, QUIET, printable};
use crate::output::{Destination, Format, Target, json_line};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  yunhan diff contract-v1.docx contract-v2.docx
  yunhan diff old.md new.md --output changes.html --fail-on conflict,removed

Formats: text, jsonl, html.")]
pub struct Arguments {
    /// The old version: text, Markdown, HTML, .docx, PDF, CSV, .xlsx or JSON
    old: PathBuf,
    /// The new version
    new: PathBuf,
    /// Exit with status 1 on these changes (conflict, narrowed, widened, changed, added, removed, reworded), or none
    #[arg(
        long,
        value_name = "CHANGE,...",
        value_delimiter = ',',
        default_value = "conflict,narrowed,widened,changed,added,removed"
    )]
    fail_on: Vec<String>,
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    model: ModelChoice,
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let format = arguments
        .target
        .format(&[Format::Text, Format::Jsonl, Format::Html], false)?;
    let (failing, files) = (
        super::failing::<ChangeKind>(&arguments.fail_on)?,
        [&arguments.old, &arguments.new, arguments.model.path()],
    );
    refuse_repeated_stdin(&files)?;
    let mut destination = Destination::open(arguments.target.path(), &files)?;
    let (old, new) = (
        super::read_document(&arguments.old)?,
        super::read_document(&arguments.new)?,
    );
    let (judge, (bar, watcher)) = (arguments.model.judge(None)?, super::progress_bar());
    let changes = judge.with_watcher(watcher).diff(&old, &new)?;
    bar.finish_and_clear();
    let report = match format {
        Format::Html => diff_report(&old, &new, &changes, judge.language()),
        Format::Jsonl => numbered(&changes, &Skipped::new(&old, &new))
            .map(|row| json_line(&row))
            .collect(),
        _ => text(
            &changes,
            Pen {
                is_coloured: arguments.target.is_coloured(),
            },
            judge.language(),
        ),
    };
    destination.truncate(0)?;
    destination.write_all(report.as_bytes())?;
    destination.finish()?;
    Ok(
        if changes
            .iter()
            .any(|change| failing.contains(&change.change))
        {
            Status::Found
        } else {
            Status::Done
        },
    )
}

/// A row of a diff.
#[derive(serde::Serialize, schemars::JsonSchema)]
#[schemars(rename = "Change")]
pub struct Numbered<'a> {
    id: usize,
    #[serde(flatten)]
    change: &'a Change,
    skipped: &'a Skipped,
}

pub fn numbered<'a>(
    changes: &'a [Change],
    skipped: &'a Skipped,
) -> impl Iterator<Item = Numbered<'a>> {
    changes.iter().zip(1..).map(|(change, id)| Numbered {
        id,
        change,
        skipped,
    })
}

fn text(changes: &[Change], pen: Pen, language: Language) -> String {
    let lines = |change: &Change| {
        let style = match change.change {
            ChangeKind::Conflict | ChangeKind::Removed => BAD,
            ChangeKind::Added => GOOD,
            ChangeKind::Reworded => QUIET,
            _ => OPEN,
        };
        let runs = change.edits.iter().map(|edit| match edit {
            Edit::Kept(text) => printable(text),
            Edit::Deleted(text) => pen.paint(BAD, format_args!("[-{text}-]")),
            Edit::Inserted(text) => pen.paint(GOOD, format_args!("{{+{text}+}}")),
        });
        // These kinds are their own reasons.
        let reason = match change.change {
            ChangeKind::Added | ChangeKind::Removed | ChangeKind::Reworded => String::new(),
            _ => format!("  {}\n", pen.paint(QUIET, &change.reason)),
        };
        let (name, heading) = (
            format!("[{}]", change.change.spelled_out(language)),
            change.place(),
        );
        format!(
            "{} {}\n  {}\n{}{}",
            pen.paint(style, name),
            printable(&heading),
            runs.collect::<String>(),
            reason,
            pen.findings(&change.findings)
        )
    };
    let (reworded, factual): (Vec<&Change>, Vec<&Change>) = changes
        .iter()
        .partition(|change| change.change == ChangeKind::Reworded);
    let counts = ChangeKind::ALL.map(|kind| {
        format!(
            "{} {}",
            changes
                .iter()
                .filter(|change| change.change == kind)
                .count(),
            kind.spelled_out(language)
        )
    });
    factual
        .into_iter()
        .chain(reworded)
        .map(lines)
        .collect::<String>()
        + &counts.join(", ")
        + "\n"
}
