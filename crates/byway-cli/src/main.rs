//! The `byway` command.

fn main() -> std::process::ExitCode {
    byway_cli::run(std::env::args_os()).into()
}
