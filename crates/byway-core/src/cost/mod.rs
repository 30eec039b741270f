//! Costs: whole numbers of some unit, in the narrowest width that cannot overflow.

mod wide;

use std::fmt::Debug;

use serde::{Deserialize, Serialize};

pub use wide::Wide;

use crate::memory::collected;

/// What a search needs of a cost. Costs are never negative.
pub trait Cost: Copy + Ord + Debug + Send + Sync + 'static {
    /// The cost of staying put.
    const ZERO: Self;
    /// The cost of what cannot be reached.
    const INFINITE: Self;

    /// The sum, which stops at [`Cost::INFINITE`].
    fn plus(self, other: Self) -> Self;

    /// `None` in place of [`Cost::INFINITE`].
    #[inline]
    fn finite(self) -> Option<Self> {
        (self != Self::INFINITE).then_some(self)
    }
}

/// A cost that a stored graph can hold: `u32`, `u64` or [`Wide`].
pub trait Width: Cost + Default {
    /// The difference, which stops at zero.
    fn minus(self, other: Self) -> Self;

    /// An integer that orders as the cost does. It equals the cost below [`Wide::EXACT_BELOW`].
    fn bits(self) -> u128;

    /// [`Width::bits`] shifted right, by less than this width has.
    #[inline]
    fn high_bits(self, shift: u32) -> u128 {
        self.bits() >> shift
    }

    /// The same cost in the widest form.
    fn to_wide(self) -> Wide;

    /// The same cost in this form, or [`Cost::INFINITE`] if it does not fit.
    fn from_wide(cost: Wide) -> Self;

    /// Hides the width of a column of costs.
    fn into_units(costs: Vec<Self>) -> Units;

    /// The column again, if it has this width.
    fn of_units(units: &Units) -> Option<&[Self]>;
}

macro_rules! integer_cost {
    ($($integer:ty),*) => {$(
        impl Cost for $integer {
            const ZERO: Self = 0;
            const INFINITE: Self = Self::MAX;

            #[inline]
            fn plus(self, other: Self) -> Self {
                self.saturating_add(other)
            }
        }
    )*};
}

integer_cost!(u32, u64, usize, i32, i64);

macro_rules! machine_width {
    ($integer:ty, $variant:ident) => {
        impl Width for $integer {
            #[inline]
            fn minus(self, other: Self) -> Self {
                self.saturating_sub(other)
            }

            #[inline]
            fn bits(self) -> u128 {
                self.into()
            }

            #[inline]
            fn high_bits(self, shift: u32) -> u128 {
                (self >> shift).into()
            }

            #[inline]
            fn to_wide(self) -> Wide {
                self.finite().map_or(Wide::INFINITE, |cost| Wide::new(cost.into()))
            }

            #[inline]
            fn from_wide(cost: Wide) -> Self {
                cost.bits().try_into().unwrap_or(Self::INFINITE)
            }

            fn into_units(costs: Vec<Self>) -> Units {
                Units::$variant(costs)
            }

            fn of_units(units: &Units) -> Option<&[Self]> {
                if let Units::$variant(costs) = units { Some(costs) } else { None }
            }
        }
    };
}

machine_width!(u32, U32);
machine_width!(u64, U64);

/// A column of costs of any width.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Units {
    /// Four bytes a cost.
    U32(Vec<u32>),
    /// Eight bytes a cost.
    U64(Vec<u64>),
    /// Sixteen bytes a cost.
    Wide(Vec<Wide>),
}

/// Evaluates an expression on the vector inside a [`Units`](crate::cost::Units), whatever its width.
#[macro_export]
macro_rules! with_units {
    ($units:expr, $costs:pat => $body:expr) => {
        match $units {
            $crate::cost::Units::U32($costs) => $body,
            $crate::cost::Units::U64($costs) => $body,
            $crate::cost::Units::Wide($costs) => $body,
        }
    };
}

impl Units {
    /// The number of costs.
    pub fn len(&self) -> usize {
        with_units!(self, costs => costs.len())
    }

    /// Whether there are no costs.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// One cost.
    #[inline]
    pub fn get(&self, index: usize) -> Wide {
        with_units!(self, costs => costs[index].to_wide())
    }

    /// The same costs in width `C`.
    pub fn to_width<C: Width>(&self) -> Vec<C> {
        with_units!(self, costs => collected(costs.iter().map(|cost| C::from_wide(cost.to_wide()))))
    }
}

impl Default for Units {
    fn default() -> Self {
        Self::U32(Vec::new())
    }
}
