//! What goes wrong is said in a sentence, with the right exit code.

use std::io::Read;
use std::process::{Command, Stdio};

use crate::{folder_with, run, run_in};

#[test]
fn bad_input_exits_with_1_and_names_its_cause() {
    let cases = [
        ("info nowhere.csv", "", "nowhere.csv"),
        ("route roads.csv --from Harbor --to Mill", "", "did you mean \"Harbour\""),
        ("route roads.csv --from Mill --to Farm --without-link 99", "", "no link \"99\""),
        ("route roads.csv --from geo:1 --to Mill", "", "geo:LATITUDE,LONGITUDE"),
        ("info -", "from,to,cost\na,b,1\nb,c,many\n", "line 3"),
        ("route - --directed --from a --to b", "a b 1\nb a -2\n", "negative cycle"),
        ("route --range 0..9 --move x+1 --from 0 --to 10", "", "outside the range"),
        (
            "route --range 0..9999999 --move x+1 --from 0 --to 99 --max-states 50",
            "",
            "--max-states",
        ),
        ("info --range 0..999999999999 --move x+1", "", "--max-states"),
        ("demand roads.csv --zones - --size jobs", "node,jobs\nMill,4\nFarm,#REF!\n", "\"#REF!\""),
        ("impact roads.csv --scenarios scenarios.csv --scenario flod", "", "\"flood\""),
    ];
    for (arguments, input, cause) in cases {
        let outcome = run(arguments, input);
        assert!(
            outcome.code == 1 && outcome.out.is_empty() && outcome.err.contains(cause),
            "{arguments}: {}",
            outcome.err
        );
    }
}

#[test]
fn bad_usage_exits_with_2() {
    let cases = [
        "route roads.csv --from Mill",
        "route roads.csv --from Mill --to Farm -k 0",
        "info roads.csv --directed --undirected",
        "info roads.csv --threads 0",
        "info --range 9..0 --move x+1",
        "info --range 0..9 --move x+",
        "distances roads.csv --from Mill --within far",
        "impact roads.csv",
        "solve nothing",
    ];
    cases.into_iter().for_each(|arguments| assert_eq!(run(arguments, "").code, 2, "{arguments}"));
}

#[test]
fn no_output_replaces_an_input() {
    let files = [
        ("net.csv", "a,b,1\n"),
        ("trips.csv", "origin,destination,trips\na,b,1\n"),
        ("list.txt", "a\n"),
    ];
    let folder = folder_with(&files);
    for (name, text) in files {
        let outcome = run_in(
            &folder,
            &format!("scan net.csv --demand trips.csv --no-through @list.txt -o {name}"),
            "",
        );
        assert_eq!(
            (outcome.code, std::fs::read_to_string(folder.path().join(name)).unwrap()),
            (1, text.into())
        );
    }
}

#[test]
fn a_closed_pipe_ends_an_endless_answer_quietly() {
    let mut child = Command::new(env!("CARGO_BIN_EXE_byway"))
        .args(
            "route --range 0..200 --move x+1 --move 1+x --from 0 --to 200 --all --format csv"
                .split(' '),
        )
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(
        (output.status.code(), output.stderr),
        (Some(0), "the range 0..200, 2 moves\n".into())
    );
}
