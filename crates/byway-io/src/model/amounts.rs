//! A column of exact decimals, held as integers at one scale.

use byway_core::cost::{Cost, Units, Wide, Width};
use fixedbitset::FixedBitSet;

use super::Decimal;

/// Digits shown of an amount too large to be exact. `Wide` holds 34, less what long sums lose.
const TRUSTED_DIGITS: u32 = 24;

/// Costs or demands. Each is its units × 10^`exponent`; infinite units mean that there is none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Amounts {
    /// The size of each amount.
    pub units: Units,
    /// The power of ten that one unit stands for.
    pub exponent: i32,
    /// The amounts that are below zero. It may be shorter than `units`.
    pub negative: FixedBitSet,
}

impl Amounts {
    /// Amounts of which none is negative.
    pub fn new<C: Width>(units: Vec<C>, exponent: i32) -> Self {
        Self { units: C::into_units(units), exponent, negative: FixedBitSet::new() }
    }

    /// The number of amounts.
    pub fn len(&self) -> usize {
        self.units.len()
    }

    /// Whether there are no amounts.
    pub fn is_empty(&self) -> bool {
        self.units.is_empty()
    }

    /// One amount, or `None` where it is infinite.
    pub fn get(&self, index: usize) -> Option<Decimal> {
        let size = Self::decimal(self.units.get(index), self.exponent)?;
        Some(if self.negative.contains(index) { -size } else { size })
    }

    /// Every amount in turn.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Option<Decimal>> + '_ {
        (0..self.len()).map(|index| self.get(index))
    }

    /// `units` × 10^`exponent`, or `None` where that is infinite.
    pub fn decimal(units: Wide, exponent: i32) -> Option<Decimal> {
        Some(match units.finite()?.exact() {
            Some(exact) => Decimal::new(exact as i128, exponent),
            None => Decimal::rounded(&units.to_big().into(), exponent, TRUSTED_DIGITS),
        })
    }

    /// The size of `amount` in whole units of 10^`exponent`, rounded toward zero.
    pub fn units_of(amount: Decimal, exponent: i32) -> Wide {
        match amount.in_units(exponent) {
            Some(units) => Wide::new(units.unsigned_abs()),
            None => Wide::from_big(amount.in_big_units(exponent).magnitude()),
        }
    }
}

impl FromIterator<Option<Decimal>> for Amounts {
    fn from_iter<I: IntoIterator<Item = Option<Decimal>>>(amounts: I) -> Self {
        let amounts: Vec<_> = amounts.into_iter().collect();
        let exponent = amounts.iter().flatten().map(|amount| amount.exponent()).fold(0, i32::min);
        let units = |amount: &Option<Decimal>| {
            amount.map_or(Wide::INFINITE, |amount| Self::units_of(amount, exponent))
        };
        let negative = (0..amounts.len()).filter(|&i| amounts[i].is_some_and(Decimal::is_negative));
        Self {
            units: Units::Wide(amounts.iter().map(units).collect()),
            exponent,
            negative: negative.collect(),
        }
    }
}
