//! Exact decimal numbers.

use std::{cmp::Ordering, fmt, ops, str::FromStr};

use byway_core::cost::Cost;
use num_bigint::{BigInt, BigUint};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::floats;

/// An exact decimal number of up to 38 significant digits.
///
/// ```
/// # use byway_model::Decimal;
/// let (a, b): (Decimal, Decimal) = ("1.1".parse()?, "2.2".parse()?);
/// assert_eq!((a + b).to_string(), "3.3");
/// # Ok::<(), byway_model::ParseDecimalError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Decimal {
    /// Has no trailing zero, so that equal numbers have equal fields.
    mantissa: i128,
    exponent: i32,
}

/// Text that is not a decimal number within range.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a number between 1e-400 and 1e400 in size")]
pub struct ParseDecimalError;

const DIGITS: u32 = 38;
/// Wider than the range of `f64`, and narrow enough that every network's sums fit a `Wide`.
const MAGNITUDES: ops::RangeInclusive<i64> = -400..=400;

impl Decimal {
    /// Zero.
    pub const ZERO: Self = Self { mantissa: 0, exponent: 0 };
    /// One.
    pub const ONE: Self = Self { mantissa: 1, exponent: 0 };
    /// A number above any that can be read or summed.
    pub const MAX: Self = Self { mantissa: 1, exponent: 10_000 };

    /// `mantissa` × 10^`exponent`.
    pub fn new(mut mantissa: i128, mut exponent: i32) -> Self {
        if mantissa == 0 {
            return Self::ZERO;
        }
        while mantissa & 1 == 0 && mantissa % 5 == 0 {
            mantissa /= 10;
            exponent += 1;
        }
        Self { mantissa, exponent }
    }

    /// `mantissa` × 10^`exponent`, rounded to at most `digits` (up to 38) significant digits.
    pub fn rounded(mantissa: &BigInt, exponent: i32, digits: u32) -> Self {
        let dropped = (mantissa.magnitude().to_string().len() as u32).saturating_sub(digits);
        let divisor = BigUint::from(10_u8).pow(dropped);
        let kept = (mantissa.magnitude() + (&divisor >> 1_u8)) / divisor;
        let kept = i128::try_from(BigInt::from_biguint(mantissa.sign(), kept));
        Self::new(kept.expect("38 digits fit an i128"), exponent + dropped as i32)
    }

    /// The shortest decimal that reads back as `value`, or `None` for NaN and the infinities.
    pub fn from_f64(value: f64) -> Option<Self> {
        let (digits, exponent) = value.is_finite().then(|| floats::shortest(value))?;
        let size = Self::new(digits.into(), exponent);
        Some(if value < 0.0 { -size } else { size })
    }

    /// The nearest float.
    pub fn to_f64(self) -> f64 {
        let size = floats::nearest(self.mantissa.unsigned_abs(), self.exponent);
        if self.is_negative() { -size } else { size }
    }

    /// The digits, without trailing zeros.
    pub fn mantissa(self) -> i128 {
        self.mantissa
    }

    /// The power of ten that multiplies the mantissa.
    pub fn exponent(self) -> i32 {
        self.exponent
    }

    /// Whether the number is below zero.
    pub fn is_negative(self) -> bool {
        self.mantissa < 0
    }

    /// The product, to 38 significant digits, unless its size is beyond what can be read.
    pub fn times(self, other: Self) -> Option<Self> {
        let product = self * other;
        let log = product.mantissa.unsigned_abs().checked_ilog10().unwrap_or(0);
        MAGNITUDES.contains(&(i64::from(product.exponent) + i64::from(log))).then_some(product)
    }

    /// The number as a count of 10^`exponent`, if that is whole and fits.
    pub fn in_units(self, exponent: i32) -> Option<i128> {
        if self.mantissa == 0 {
            return Some(0);
        }
        let places = u32::try_from(self.exponent - exponent).ok()?;
        self.mantissa.checked_mul(10_i128.checked_pow(places)?)
    }

    /// The number as a count of 10^`exponent`, rounded toward zero.
    pub fn in_big_units(self, exponent: i32) -> BigInt {
        let power = BigInt::from(10).pow(self.exponent.abs_diff(exponent));
        if self.exponent < exponent { self.mantissa / power } else { self.mantissa * power }
    }
}

impl FromStr for Decimal {
    type Err = ParseDecimalError;

    /// Reads `12`, `-1.50`, `.5` or `1e-3`. Digits past the 38th are dropped.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (digits, power) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let mut exponent = i64::from(power.parse::<i32>().map_err(|_| ParseDecimalError)?);
        let unsigned = digits.strip_prefix(['+', '-']).unwrap_or(digits);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        if whole.is_empty() && fraction.is_empty() {
            return Err(ParseDecimalError);
        }
        exponent -= fraction.len() as i64;
        let mut mantissa = 0_i128;
        for byte in whole.bytes().chain(fraction.bytes()) {
            if !byte.is_ascii_digit() {
                return Err(ParseDecimalError);
            } else if mantissa < 10_i128.pow(DIGITS - 1) {
                mantissa = mantissa * 10 + i128::from(byte - b'0');
            } else {
                exponent += 1;
            }
        }
        match mantissa.checked_ilog10() {
            None => Ok(Self::ZERO),
            Some(log) if MAGNITUDES.contains(&(exponent + i64::from(log))) => {
                let sign = if digits.starts_with('-') { -1 } else { 1 };
                Ok(Self::new(sign * mantissa, exponent as i32))
            }
            Some(_) => Err(ParseDecimalError),
        }
    }
}

impl fmt::Display for Decimal {
    /// Plain digits, unless that would take more than 30 zeros of padding.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = self.mantissa.unsigned_abs().to_string();
        let point = digits.len() as i32 + self.exponent;
        let text = if self.exponent > 30 || point < -30 {
            format!("{digits}e{}", self.exponent)
        } else if self.exponent >= 0 {
            digits + &"0".repeat(self.exponent as usize)
        } else if point > 0 {
            format!("{}.{}", &digits[..point as usize], &digits[point as usize..])
        } else {
            format!("0.{}{digits}", "0".repeat(-point as usize))
        };
        f.pad_integral(!self.is_negative(), "", &text)
    }
}

/// In a format for people it is text, which keeps every digit.
impl Serialize for Decimal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            (self.mantissa, self.exponent).serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Decimal {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            return String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom);
        }
        Deserialize::deserialize(deserializer)
            .map(|(mantissa, exponent)| Self::new(mantissa, exponent))
    }
}

impl fmt::Debug for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Ord for Decimal {
    fn cmp(&self, other: &Self) -> Ordering {
        let exponent = self.exponent.min(other.exponent);
        // At most one side is scaled up, and if it overflows it is the larger in size.
        match (self.in_units(exponent), other.in_units(exponent)) {
            (Some(left), Some(right)) => left.cmp(&right),
            (None, _) => self.mantissa.cmp(&0),
            (_, None) => 0.cmp(&other.mantissa),
        }
    }
}

impl PartialOrd for Decimal {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl ops::Add for Decimal {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let exponent = self.exponent.min(other.exponent);
        let both = self.in_units(exponent).zip(other.in_units(exponent));
        match both.and_then(|(left, right)| left.checked_add(right)) {
            Some(sum) => Self::new(sum, exponent),
            None => {
                let sum = self.in_big_units(exponent) + other.in_big_units(exponent);
                Self::rounded(&sum, exponent, DIGITS)
            }
        }
    }
}

impl Cost for Decimal {
    const ZERO: Self = Self::ZERO;
    const INFINITE: Self = Self::MAX;

    fn plus(self, other: Self) -> Self {
        if self == Self::MAX || other == Self::MAX { Self::MAX } else { self + other }
    }
}

impl ops::Neg for Decimal {
    type Output = Self;

    fn neg(self) -> Self {
        Self { mantissa: -self.mantissa, ..self }
    }
}

/// Exact, unless the product has over 38 digits.
impl ops::Mul for Decimal {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let exponent = self.exponent + other.exponent;
        match self
            .mantissa
            .checked_mul(other.mantissa)
            .filter(|product| product.unsigned_abs() < 10_u128.pow(DIGITS))
        {
            Some(product) => Self::new(product, exponent),
            None => {
                Self::rounded(&(BigInt::from(self.mantissa) * other.mantissa), exponent, DIGITS)
            }
        }
    }
}

impl ops::Sub for Decimal {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl From<i64> for Decimal {
    fn from(value: i64) -> Self {
        Self::new(value.into(), 0)
    }
}

impl PartialEq<i64> for Decimal {
    fn eq(&self, other: &i64) -> bool {
        *self == Self::from(*other)
    }
}
