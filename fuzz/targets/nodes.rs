//! Files of node positions and names, and lists of ids.

#![no_main]

use byway_fuzz::{TOWN, check, with_file};
use byway_io::read::{ReadOptions, read_id_list};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    with_file(bytes, |path, options| {
        assert!(!read_id_list(path, &options).is_ok_and(|ids| ids.is_empty()));
        check(TOWN, &ReadOptions { nodes: Some(path.into()), ..options });
    });
});
