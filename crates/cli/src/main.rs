//! The `yunhan` command.

fn main() -> std::process::ExitCode {
    yunhan_cli::run(std::env::args_os()).into()
}
