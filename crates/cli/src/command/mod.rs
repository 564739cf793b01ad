//! One module for each subcommand.

pub mod check;
pub mod diff;
pub mod eval;
pub mod events;
pub mod fetch;
pub mod judge;
mod scoreboard;
pub mod train;

use std::path::Path;
use std::str::FromStr;

use yunhan::dataset::Row;
use yunhan::document::Document;

use crate::failure::{Result, note};

/// The row that the command line itself gives.
fn row_of(fields: &[(&str, &str)]) -> Row {
    Row::new(
        fields
            .iter()
            .map(|&(name, text)| (name.to_owned(), text.into()))
            .collect(),
    )
}

/// A document's text, with a note of what could not be read.
fn read_document(path: &Path) -> Result<String> {
    let document = Document::open(path)?;
    document
        .skipped
        .iter()
        .for_each(|what| note(format_args!("{}: skipped {what}", path.display())));
    Ok(document.text)
}

/// What `--fail-on` names.
fn failing<T: FromStr<Err = yunhan::Error>>(names: &[String]) -> Result<Vec<T>> {
    Ok(names
        .iter()
        .filter(|name| *name != "none")
        .map(|name| {
            name.parse()
                .map_err(|error: yunhan::Error| error.at("--fail-on"))
        })
        .collect::<yunhan::Result<_>>()?)
}

/// A bar for work whose size the library learns as it goes.
fn progress_bar() -> (indicatif::ProgressBar, yunhan::Watcher) {
    let style = indicatif::ProgressStyle::with_template(
        "{wide_bar} {human_pos}/{human_len} pairs, {eta} left",
    )
    .expect("the template is valid");
    let bar = indicatif::ProgressBar::no_length()
        .with_style(style)
        .with_finish(indicatif::ProgressFinish::AndClear);
    let shown = bar.clone();
    let watcher = yunhan::Watcher::new(move |done, total| {
        shown.set_length(total as u64);
        shown.set_position(done as u64);
        true
    });
    (bar, watcher)
}
