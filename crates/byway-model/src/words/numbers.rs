//! Numbers as people like to read them.

use crate::Decimal;

/// The decimal places that show `digits` significant digits of `number`.
pub fn places_for(number: Decimal, digits: i32) -> i32 {
    let log = number.mantissa().unsigned_abs().checked_ilog10();
    log.map_or(0, |log| (digits - 1 - log as i32 - number.exponent()).max(0))
}

/// `number` with at most this many decimal places. Halves round away from zero.
pub fn rounded(number: Decimal, places: i32) -> Decimal {
    let Ok(dropped @ 1..) = u32::try_from(-number.exponent() - places) else { return number };
    let Some(divisor) = 10_i128.checked_pow(dropped) else { return Decimal::ZERO };
    let half = divisor / 2 * number.mantissa().signum();
    Decimal::new((number.mantissa() + half) / divisor, -places)
}

/// A number with commas between its thousands.
pub fn grouped(number: impl ToString) -> String {
    let mut text = number.to_string();
    let start = usize::from(text.starts_with('-'));
    let end = start + text[start..].bytes().take_while(u8::is_ascii_digit).count();
    for at in (start + 1..end.saturating_sub(2)).rev().step_by(3) {
        text.insert(at, ',');
    }
    text
}

/// The whole part of `number`, and decimals up to four significant digits.
pub fn brief(number: Decimal) -> String {
    grouped(rounded(number, places_for(number, 4)))
}

/// Like [`brief`], but in three digits and a word from a million up.
pub fn about(number: Decimal) -> String {
    let large =
        [("trillion", 12), ("billion", 9), ("million", 6)].into_iter().find_map(|(word, power)| {
            let count = Decimal::new(number.mantissa(), number.exponent() - power);
            let count = rounded(count, places_for(count, 3));
            (1.0..1000.0).contains(&count.to_f64().abs()).then(|| format!("{count} {word}"))
        });
    large.unwrap_or_else(|| brief(number))
}

/// `part` as a percentage of `whole`, if that is positive.
fn share(part: Decimal, whole: Decimal) -> Option<String> {
    let percent = Decimal::from_f64(part.to_f64() / whole.to_f64() * 100.0)?;
    let places = places_for(percent, if percent > 99.into() { 3 } else { 2 });
    (whole > Decimal::ZERO).then(|| format!("{}%", grouped(rounded(percent, places))))
}

/// `1 link`, or `2,000 links`.
pub fn counted(count: impl ToString, noun: &str) -> String {
    let count = grouped(count);
    match noun {
        _ if count == "1" => format!("1 {noun}"),
        "foot" => format!("{count} feet"),
        _ => format!("{count} {noun}{}", if noun.ends_with('s') { "" } else { "s" }),
    }
}

/// Like [`counted`], for a number that may need rounding.
pub fn counted_amount(amount: Decimal, noun: &str) -> String {
    counted(about(amount), noun)
}

/// Such as ` (12% of all)`, or nothing where the whole is not positive.
pub fn of_whole(part: Decimal, whole: Decimal, words: &str) -> String {
    share(part, whole).map_or_default(|share| format!(" ({share} {words})"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn brief_numbers_keep_every_whole_digit() {
        for (number, wanted) in [
            ("100000000001", "100,000,000,001"),
            ("-123456.5", "-123,457"),
            ("999.96", "1,000"),
            ("12.345", "12.35"),
            ("0.000123449", "0.0001234"),
            ("0", "0"),
        ] {
            assert_eq!(brief(number.parse().unwrap()), wanted);
        }
    }

    #[test]
    fn nothing_is_a_share_of_zero() {
        assert_eq!(share(1.into(), 8.into()).as_deref(), Some("13%"));
        assert_eq!(share(1.into(), 0.into()), None);
    }
}
