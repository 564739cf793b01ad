//! Where results go, and in which format.

pub mod claims;
mod destination;
pub mod table;
pub mod terminal;

use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use serde::Serialize;

pub use destination::Destination;

use crate::failure::{Failure, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    #[value(alias = "json")]
    Jsonl,
    Csv,
    Tsv,
    Xlsx,
    /// RITE's run format: id label confidence
    #[value(alias = "run")]
    Rite,
    Html,
    Dot,
    Svg,
}

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Output")]
pub struct Target {
    /// One of the formats below [default: by --output's ending; else text, or jsonl for a file of rows into a pipe]
    #[arg(long, short, value_enum, hide_possible_values = true)]
    format: Option<Format>,
    /// Write here, by way of FILE.partial, in place of standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Target {
    pub fn path(&self) -> Option<&Path> {
        self.output
            .as_deref()
            .filter(|path| *path != Path::new("-"))
    }

    /// The format, which must be one that the command has.
    pub fn format(&self, offered: &[Format], is_batch: bool) -> Result<Format> {
        let ending = self
            .path()
            .and_then(|path| path.extension()?.to_str())
            .map(str::to_lowercase);
        if ending.as_deref().is_some_and(|ending| {
            ["doc", "docx", "xls", "pdf", "ods", "odt", "parquet", "png"].contains(&ending)
        }) {
            return Err(Failure::new(
                "--output names a kind of file that yunhan does not write; --help lists the formats",
            ));
        }
        let by_ending =
            ending.and_then(|ending| Format::from_str(&ending.replace("txt", "text"), true).ok());
        let for_program = is_batch && (self.path().is_some() || !std::io::stdout().is_terminal());
        let format = self.format.or(by_ending).unwrap_or(if for_program {
            Format::Jsonl
        } else {
            Format::Text
        });
        if format == Format::Xlsx && self.path().is_none() && std::io::stdout().is_terminal() {
            return Err(Failure::new("a workbook needs --output FILE.xlsx"));
        }
        let names = || {
            offered
                .iter()
                .map(|format| format!("{format:?}").to_lowercase())
                .collect::<Vec<_>>()
                .join(", ")
        };
        offered
            .contains(&format)
            .then_some(format)
            .ok_or_else(|| Failure::new(format_args!("the formats here are: {}", names())))
    }

    /// Whether text goes straight to something that shows colours.
    pub fn is_coloured(&self) -> bool {
        self.path().is_none()
            && anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never
    }

    /// Writes `bytes` as the whole output, which may be none of `inputs`.
    pub fn write_whole(&self, inputs: &[&Path], bytes: &[u8]) -> Result<()> {
        let mut destination = Destination::open(self.path(), inputs)?;
        destination.truncate(0)?;
        destination.write_all(bytes)?;
        destination.finish()
    }
}

pub fn json_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("results are plain data") + "\n"
}
