//! `yunhan fetch`.

use std::path::PathBuf;

use crate::failure::{Result, Status, note};
use crate::options::Resources;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  HF_ENDPOINT=https://hf-mirror.com yunhan fetch
  yunhan fetch --dir encoder     then, with no network: yunhan judge --encoder encoder ...")]
pub struct Arguments {
    /// Also copy the encoder to this folder, to carry to a machine with no network
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
    #[command(flatten)]
    resources: Resources,
}

pub fn run(arguments: Arguments) -> Result<Status> {
    yunhan::fetch(&arguments.resources.options()?, arguments.dir.as_deref())?;
    match arguments.dir {
        Some(folder) => note(format_args!(
            "the encoder is in {0}; use it with --encoder {0}, or set YUNHAN_ENCODER",
            folder.display()
        )),
        None => note("the encoder is downloaded, verified and prepared"),
    }
    Ok(Status::Done)
}
