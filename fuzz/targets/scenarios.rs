//! Tables of scenarios.

#![no_main]

use byway_fuzz::{NETWORK, with_file};
use byway_io::read::{ScenarioFile, read_scenarios};
use byway_model::Decimal;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let scenarios = with_file(bytes, |path, options| read_scenarios(path, &NETWORK, &options));
    let Ok(ScenarioFile::Listed(scenarios)) = scenarios else { return };
    for scenario in scenarios {
        assert!(scenario.slowed_links.iter().all(|&(_, factor)| factor >= Decimal::ONE));
    }
});
