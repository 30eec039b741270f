//! GeoPackage.

#![no_main]

use byway_io::read::InputFormat;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| byway_fuzz::network(
    bytes,
    Some(InputFormat::GeoPackage)
));
