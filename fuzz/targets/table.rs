//! Edge tables, and the telling of one format from another.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| byway_fuzz::network(bytes, None));
