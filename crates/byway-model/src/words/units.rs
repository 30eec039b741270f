//! Costs in the units that people think in.

use super::counted;
use super::numbers::{about, grouped, places_for, rounded};
use crate::Decimal;

/// The seconds in a unit of time that a clock shows.
pub fn seconds_in(unit: &str) -> Option<f64> {
    [("second", 1.0), ("minute", 60.0), ("hour", 3600.0)]
        .into_iter()
        .find_map(|(name, seconds)| (name == unit).then_some(seconds))
}

/// An amount of `unit`, rounded: `4 min 47 s`, `1.25 km`, `4.31 million h` or `12 miles`.
pub fn quantity(amount: Decimal, unit: Option<&str>) -> String {
    let Some(unit) = unit else { return about(amount) };
    let (sign, size) = (if amount.is_negative() { "-" } else { "" }, amount.to_f64().abs());
    match (seconds_in(unit), unit) {
        (Some(seconds), _) if (size * seconds).is_finite() => {
            format!("{sign}{}", duration(size * seconds))
        }
        (_, "metre") if size < 999.5 => format!("{sign}{} m", three_digits(size)),
        (_, "metre") => format!("{sign}{} km", three_digits(size / 1000.0)),
        _ => counted(about(amount), unit),
    }
}

fn duration(seconds: f64) -> String {
    let in_two = |count: f64, large, small| match [count.round() / 60.0, count.round() % 60.0] {
        [whole, 0.0] => format!("{whole} {large}"),
        [whole, rest] => format!("{} {large} {rest} {small}", whole.floor()),
    };
    match seconds {
        ..59.95 => format!("{} s", three_digits(seconds)),
        ..3599.5 => in_two(seconds, "min", "s"),
        ..360_000.0 => in_two(seconds / 60.0, "h", "min"),
        _ => format!("{} h", three_digits(seconds / 3600.0)),
    }
}

fn three_digits(size: f64) -> String {
    let number = Decimal::from_f64(size).unwrap_or(Decimal::MAX);
    if size < 1e6 { grouped(rounded(number, places_for(number, 3))) } else { about(number) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantities_are_in_familiar_units() {
        for (amount, unit, wanted) in [
            ("287.3", "second", "4 min 47 s"),
            ("59.96", "second", "1 min"),
            ("3599.6", "second", "1 h"),
            ("0.2", "minute", "12 s"),
            ("-125", "minute", "-2 h 5 min"),
            ("15500000000", "second", "4.31 million h"),
            ("999.7", "metre", "1 km"),
            ("12340", "metre", "12.3 km"),
            ("1", "hop", "1 hop"),
            ("1234.5", "foot", "1,235 feet"),
        ] {
            assert_eq!(quantity(amount.parse().unwrap(), Some(unit)), wanted);
        }
    }
}
