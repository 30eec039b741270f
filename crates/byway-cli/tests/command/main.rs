//! The command, run as its users run it.

mod answers;
mod failures;
mod judge;
#[cfg(target_os = "linux")]
mod limits;
mod manual;
mod maps;
mod reading;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

struct Outcome {
    code: i32,
    out: String,
    err: String,
}

/// Runs byway in `folder` with arguments that are separated by spaces.
fn run_in(folder: impl AsRef<Path>, arguments: &str, input: &str) -> Outcome {
    let mut child = Command::new(env!("CARGO_BIN_EXE_byway"))
        .args(arguments.split_whitespace())
        .current_dir(folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // The command may have refused its arguments and gone.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Outcome { code: output.status.code().unwrap(), out, err }
}

/// Runs byway beside the example town's files.
fn run(arguments: &str, input: &str) -> Outcome {
    run_in(Path::new(ROOT).join("examples/data"), arguments, input)
}

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    folder
}

/// A JSON answer.
struct Answer(Value);

fn ask(arguments: &str, input: &str) -> Answer {
    let outcome = run(&format!("{arguments} --format json"), input);
    assert_eq!(outcome.code, 0, "{}", outcome.err);
    Answer(serde_json::from_str(&outcome.out).unwrap())
}

impl Answer {
    /// These summary figures, with spaces between.
    fn summary(&self, keys: &str) -> String {
        words(keys.split(' ').map(|key| self.0["summary"].get(key).unwrap()))
    }

    /// One column, with spaces between.
    fn column(&self, name: &str) -> String {
        words(self.0["rows"].as_array().unwrap().iter().map(|row| row.get(name).unwrap()))
    }
}

fn words<'a>(values: impl Iterator<Item = &'a Value>) -> String {
    values.map(|value| value.to_string().replace('"', "")).collect::<Vec<_>>().join(" ")
}
