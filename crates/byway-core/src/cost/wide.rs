//! The widest cost: an exact integer up to 2^116, and a binary float beyond.
//!
//! The layout is IEEE's without a sign: 13 bits of exponent above 115 bits of fraction. Subnormal
//! numbers and the first binade are then plain integers, so comparison is always that of `u128`,
//! and so is addition until a sum passes 2^116. Only costs that span more than about 30 orders of
//! magnitude get that far.

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::{Cost, Units, Width};

const FRACTION_BITS: u32 = 115;
const MAX_SHIFT: u32 = (1 << (128 - FRACTION_BITS)) - 3;

/// A cost of any practical size, with 116 significant bits.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Wide(u128);

impl Wide {
    /// Costs below this, and sums that stay below it, are exact.
    pub const EXACT_BELOW: u128 = 1 << (FRACTION_BITS + 1);

    /// The cost of this many units.
    #[inline]
    pub fn new(units: u128) -> Self {
        if units < Self::EXACT_BELOW { Self(units) } else { Self::compose(units, 0) }
    }

    /// The cost of this many units.
    pub fn from_big(units: &BigUint) -> Self {
        let shift = units.bits().saturating_sub(128);
        match (u128::try_from(units >> shift), u32::try_from(shift)) {
            (Ok(mantissa), Ok(shift)) => Self::compose(mantissa, shift),
            _ => Self::INFINITE,
        }
    }

    /// The number of units, if it is small enough to be exact.
    #[inline]
    pub fn exact(self) -> Option<u128> {
        (self.0 < Self::EXACT_BELOW).then_some(self.0)
    }

    /// The number of units in a finite cost.
    pub fn to_big(self) -> BigUint {
        let (mantissa, shift) = self.decompose();
        BigUint::from(mantissa) << shift
    }

    /// `mantissa << shift`, less the bits that do not fit.
    fn compose(mantissa: u128, shift: u32) -> Self {
        if mantissa == 0 {
            return Self::ZERO;
        }
        let wanted = (mantissa.ilog2() + shift).saturating_sub(FRACTION_BITS);
        if wanted > MAX_SHIFT {
            return Self::INFINITE;
        }
        let mantissa = mantissa << shift.saturating_sub(wanted) >> wanted.saturating_sub(shift);
        Self((u128::from(wanted) << FRACTION_BITS) + mantissa)
    }

    fn decompose(self) -> (u128, u32) {
        let shift = ((self.0 >> FRACTION_BITS) as u32).saturating_sub(1);
        (self.0 - (u128::from(shift) << FRACTION_BITS), shift)
    }

    /// Applies `operation` to both mantissas at the shift of `self`, which is the larger.
    #[cold]
    fn rounded(self, smaller: Self, operation: fn(u128, u128) -> u128) -> Self {
        if self == Self::INFINITE {
            return self;
        }
        let ((large, shift), (small, small_shift)) = (self.decompose(), smaller.decompose());
        Self::compose(operation(large, small.unbounded_shr(shift - small_shift)), shift)
    }
}

impl Cost for Wide {
    const ZERO: Self = Self(0);
    const INFINITE: Self = Self(u128::MAX);

    #[inline]
    fn plus(self, other: Self) -> Self {
        match self.0.saturating_add(other.0) {
            sum @ ..Self::EXACT_BELOW => Self(sum),
            _ => self.max(other).rounded(self.min(other), u128::wrapping_add),
        }
    }
}

impl Width for Wide {
    #[inline]
    fn minus(self, other: Self) -> Self {
        if self.0 < Self::EXACT_BELOW || self <= other {
            Self(self.0.saturating_sub(other.0))
        } else {
            self.rounded(other, u128::wrapping_sub)
        }
    }

    #[inline]
    fn bits(self) -> u128 {
        self.0
    }

    #[inline]
    fn to_wide(self) -> Wide {
        self
    }

    #[inline]
    fn from_wide(cost: Wide) -> Self {
        cost
    }

    fn into_units(costs: Vec<Self>) -> Units {
        Units::Wide(costs)
    }

    fn of_units(units: &Units) -> Option<&[Self]> {
        if let Units::Wide(costs) = units { Some(costs) } else { None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_and_differences_keep_114_bits_at_any_size() {
        let numbers = [0, 1, 72, 73, 74, 80, 81, 200, 1300].map(|n| BigUint::from(3_u8).pow(n));
        for (index, large) in numbers.iter().enumerate() {
            for small in &numbers[..=index] {
                let (a, b) = (Wide::from_big(large), Wide::from_big(small));
                assert_eq!(a.cmp(&b), large.cmp(small));
                for (got, want) in [(a.plus(b), large + small), (a.minus(b), large - small)] {
                    let got = got.to_big();
                    let error = if got > want { got - want } else { want - got };
                    assert!(error <= large >> 113, "{large} and {small}");
                }
            }
        }
    }

    #[test]
    fn infinity_absorbs() {
        assert_eq!(Wide::INFINITE.plus(Wide::new(1)), Wide::INFINITE);
        assert_eq!(Wide::from_big(&(BigUint::from(1_u8) << 9000)), Wide::INFINITE);
    }
}
