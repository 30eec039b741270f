//! Large jobs under a cap on memory: each gets its answer, an error or an estimate.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::{ask, folder_with};

/// All that byway prints when it may have this much memory.
fn run_within(mebibytes: u32, folder: &Path, arguments: &str) -> String {
    let script = format!("ulimit -d {}; \"$0\" {arguments} --threads 2 2>&1", mebibytes << 10);
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_byway")]).current_dir(folder);
    String::from_utf8(shell.output().unwrap().stdout).unwrap()
}

#[test]
fn a_large_grid_is_counted_and_closed_without_listing_its_links() {
    let rows = (".".repeat(1000) + "\n").repeat(1000);
    let map = format!("type octile\nheight 1000\nwidth 1000\nmap\n{rows}");
    let folder = folder_with(&[("hall.map", &map)]);
    for (arguments, expected) in [
        ("info hall.map", "links: 3994002\n"),
        ("route hall.map --from 0,0 --to 2,0 --without-node 1,0", "cost: 2.8284271248\n"),
        ("route hall.map --from 0,0 --to 1,0 --without-link 1", "cost: 2.4142135624\n"),
        ("links hall.map", "error: out of memory\n"),
    ] {
        let printed = run_within(100, folder.path(), arguments);
        assert!(printed.contains(expected), "{arguments}: {printed}");
    }
}

#[test]
fn detours_on_a_vast_one_way_line_stop_at_the_target() {
    let line = "detours --range 0..1000000000000000000 --max-states 1000 --from 1 --to 4";
    assert_eq!(ask(&format!("{line} --move x+1"), "").column("cost"), "null null null");
    assert_eq!(ask(&format!("{line} --move x+1 --move 3*x"), "").column("cost"), "3 null");
}

#[test]
fn a_vast_matrix_says_how_long_it_will_take() {
    let mut child = Command::new(env!("CARGO_BIN_EXE_byway"))
        .args("matrix --range 1..200000 --move x+1 --move x-1 --format csv".split(' '))
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let note = BufReader::new(child.stderr.take().unwrap()).lines().nth(1);
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(note.unwrap().unwrap().starts_with("at this pace, about"));
}
