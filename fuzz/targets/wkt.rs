//! Well-known text, which must read back as it is written.

#![no_main]

use byway_io::geometry::{WktLine, parse_wkt_line, parse_wkt_point};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(line) = parse_wkt_line(text) {
        assert_eq!(parse_wkt_line(&WktLine(&line).to_string()).ok(), Some(line));
    }
    assert!(!parse_wkt_point(text).is_ok_and(|[x, y]| x.is_infinite() || y.is_infinite()));
});
