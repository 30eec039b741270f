//! The expressions by which a number line moves.

#![no_main]

use byway::{Move, NumberLine};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(step) = text.parse::<Move>() {
        for range in [-9..=9, i64::MIN..=i64::MIN + 2, i64::MAX - 2..=i64::MAX] {
            drop(NumberLine::new(range, [step.clone()]).network());
        }
    }
});
