//! Files of sites, and of pairs of places.

#![no_main]

use byway_fuzz::{NETWORK, with_file};
use byway_io::read::{SiteKind, read_pairs, read_sites};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    with_file(bytes, |path, options| {
        if let Ok(sites) = read_sites(path, SiteKind::Places, &NETWORK, &options) {
            assert!(sites.is_list() || sites.locations.len() == sites.ids.len());
        }
        read_pairs(path, &NETWORK, &options).into_iter().flatten().for_each(drop);
    });
});
