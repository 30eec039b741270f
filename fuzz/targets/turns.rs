//! Tables of turns and of GMNS movements.

#![no_main]

use byway_fuzz::{TOWN, check, with_file};
use byway_io::read::ReadOptions;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    with_file(bytes, |path, options| {
        check(TOWN, &ReadOptions { turns: Some(path.into()), ..options })
    });
});
