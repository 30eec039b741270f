//! A shapefile: its `.shp`, `.dbf` and `.prj` files, with `|||` between them.

#![no_main]

use std::fs;

use byway_io::read::{ReadOptions, read_network};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (folder, mut rest) = (tempfile::tempdir().expect("a temporary folder"), bytes);
    for suffix in ["shp", "dbf", "prj"] {
        let len = rest.windows(3).position(|mark| mark == b"|||").unwrap_or(rest.len());
        fs::write(folder.path().join(format!("roads.{suffix}")), &rest[..len]).expect("room");
        rest = rest.get(len + 3..).unwrap_or_default();
    }
    let read = read_network(&folder.path().join("roads.shp"), &ReadOptions::default());
    read.iter().for_each(byway_fuzz::check_links);
});
