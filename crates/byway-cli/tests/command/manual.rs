//! The manual's examples run, and print what it says they print.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::{ROOT, folder_with};

/// Each `$ command` in a `console` block runs beside a copy of the example town.
#[test]
#[cfg(unix)]
fn console_examples_are_true() {
    let folder = folder_with(&[]);
    for file in fs::read_dir(Path::new(ROOT).join("examples/data")).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    std::os::unix::fs::symlink(Path::new(ROOT).join("examples"), folder.path().join("examples"))
        .unwrap();
    let docs =
        fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.is_file()).chain([Path::new(ROOT).join("README.md")]);
    let mut examples = 0;
    for page in pages.map(|path| fs::read_to_string(path).unwrap()) {
        let blocks =
            page.split("```console").skip(1).map(|block| block.split("```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
            let line = line.replace("cargo run --release -q --", "byway");
            let script = format!("byway() {{ \"$0\" \"$@\"; }}; {line} 2>&1");
            let shell = Command::new("sh")
                .args(["-c", &script, env!("CARGO_BIN_EXE_byway")])
                .current_dir(&folder)
                .output();
            assert_eq!(
                String::from_utf8(shell.unwrap().stdout).unwrap().trim_end(),
                shown.trim_end(),
                "{line}"
            );
            examples += 1;
        }
    }
    assert!(examples > 10);
}
