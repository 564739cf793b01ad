//! The `yunhan` command, as a function that the binary and the Python wheel both call.
#![deny(missing_docs)]

mod batch;
mod command;
mod failure;
mod options;
mod output;
mod serve;

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};

use failure::{Failure, Status};

/// Tells whether one Chinese text follows from, contradicts or is independent of another, and shows why.
#[derive(Parser)]
#[command(
    name = "yunhan",
    version,
    after_help = "\
Examples:
  yunhan judge \"项目总投资1.2亿元。\" \"项目总投资12000万元。\"
  yunhan judge --model fast --input pairs.csv --output judged.xlsx
  yunhan check --source report.docx --answer answer.md
  yunhan diff old.docx new.docx --output changes.html

Exit status: 0 done; 1 check or diff found what --fail-on names; 2 some rows failed;
3 the call, a file or the model could not be used."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Judge a pair of texts, or a file of pairs
    Judge(command::judge::Arguments),
    /// Show a text's events and values
    Events(command::events::Arguments),
    /// Check an answer against its sources
    Check(command::check::Arguments),
    /// Compare two versions of a document
    Diff(command::diff::Arguments),
    /// Train a model on labelled pairs
    Train(command::train::Arguments),
    /// Score a model, a run file, the labeller or the parser
    Eval(command::eval::Arguments),
    /// Serve the HTTP API and the web page
    Serve(serve::Arguments),
    /// Download and verify the accurate model's encoder ahead of time
    Fetch(command::fetch::Arguments),
    /// Print a shell's completion script
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// Runs the command line `arguments`, the program's name first, and returns the exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let command = match Arguments::try_parse_from(arguments) {
        Ok(arguments) => arguments.command,
        Err(error) => {
            let _ = error.print();
            return if error.use_stderr() {
                Status::Unusable
            } else {
                Status::Done
            } as u8;
        }
    };
    let result = match command {
        Command::Judge(arguments) => command::judge::run(arguments),
        Command::Events(arguments) => command::events::run(arguments),
        Command::Check(arguments) => command::check::run(arguments),
        Command::Diff(arguments) => command::diff::run(arguments),
        Command::Train(arguments) => command::train::run(arguments),
        Command::Eval(arguments) => command::eval::run(arguments),
        Command::Serve(arguments) => serve::run(arguments),
        Command::Fetch(arguments) => command::fetch::run(arguments),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "yunhan", &mut script);
            output::Target::default()
                .write_whole(&[], &script)
                .map(|()| Status::Done)
        }
    };
    result.unwrap_or_else(Failure::report) as u8
}
