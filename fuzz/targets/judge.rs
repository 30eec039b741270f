//! The input of the judge problems. The first byte picks the problem.

#![no_main]

use clap::ValueEnum;

// The adapters are private to the command.
#[path = "../../crates/byway-cli/src/solve/mod.rs"]
mod solve;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [choice, input @ ..] = bytes else { return };
    let problems = solve::Problem::value_variants();
    drop(problems[usize::from(*choice) % problems.len()].solve(input));
});
