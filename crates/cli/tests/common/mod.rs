//! Runs the built command.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

/// The command with the fast model, run in `folder`. `arguments` are divided at spaces.
pub fn yunhan(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_yunhan"));
    command
        .current_dir(folder)
        .env("YUNHAN_MODEL", "fast")
        .env_remove("YUNHAN_ENCODER")
        .env_remove("YUNHAN_LANG")
        .args(arguments.split(' '));
    command
}

/// Its exit status, standard output and standard error.
pub fn run(folder: &Path, arguments: &str) -> (i32, String, String) {
    let output = yunhan(folder, arguments).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

pub fn rows(lines: &str) -> Vec<Value> {
    lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// A new folder with these files in it.
pub fn folder(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    files
        .iter()
        .for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    folder
}
