//! Tables of scenarios.

#![no_main]

use byway_fuzz::{ATLAS, with_file};
use byway_io::{model::Decimal, read::read_scenarios};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let scenarios = with_file(bytes, |path, options| read_scenarios(path, &ATLAS, &options));
    for scenario in scenarios.unwrap_or_default() {
        assert!(scenario.slowed_links.iter().all(|&(_, factor)| factor >= Decimal::ONE));
    }
});
