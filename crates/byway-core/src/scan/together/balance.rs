//! Exact sums of cost × demand that may be negative.

use std::ops::{AddAssign, SubAssign};

use num_bigint::BigInt;
use serde::{Deserialize, Serialize};

use crate::cost::{Wide, Width};
use crate::scan::Sum;

/// An integer, which is `Small` whenever it can be.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Balance {
    Small(i128),
    Large(Box<BigInt>),
}

impl Default for Balance {
    fn default() -> Self {
        Self::Small(0)
    }
}

impl Balance {
    #[inline]
    pub(super) fn product<C: Width>(cost: C, demand: u64) -> Self {
        let mut sum = Sum::default();
        sum.add(cost, demand);
        Self::from(&sum)
    }

    /// The value, which only rounding can have made negative.
    pub(super) fn wide(&self) -> Wide {
        match self {
            Self::Small(value) => Wide::new(u128::try_from(*value).unwrap_or_default()),
            Self::Large(value) => Wide::from_big(&value.to_biguint().unwrap_or_default()),
        }
    }

    #[cold]
    fn from_big(value: BigInt) -> Self {
        i128::try_from(&value).map_or_else(|_| Self::Large(value.into()), Self::Small)
    }

    #[cold]
    fn to_big(&self) -> BigInt {
        match self {
            Self::Small(value) => (*value).into(),
            Self::Large(value) => (**value).clone(),
        }
    }
}

impl From<&Sum> for Balance {
    #[inline]
    fn from(sum: &Sum) -> Self {
        sum.small().map_or_else(|| Self::from_big(sum.value().into()), Self::Small)
    }
}

impl AddAssign<&Self> for Balance {
    #[inline]
    fn add_assign(&mut self, other: &Self) {
        match (&mut *self, other) {
            (Self::Small(a), Self::Small(b)) if a.checked_add(*b).is_some() => *a += b,
            _ => *self = Self::from_big(self.to_big() + other.to_big()),
        }
    }
}

impl SubAssign<&Self> for Balance {
    #[inline]
    fn sub_assign(&mut self, other: &Self) {
        match (&mut *self, other) {
            (Self::Small(a), Self::Small(b)) if a.checked_sub(*b).is_some() => *a -= b,
            _ => *self = Self::from_big(self.to_big() - other.to_big()),
        }
    }
}
