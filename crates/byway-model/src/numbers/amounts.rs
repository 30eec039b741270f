//! A column of exact decimals, held as integers at one scale.

use byway_core::{
    cost::{Cost, Units, Wide, Width},
    with_units,
};
use fixedbitset::FixedBitSet;
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::{Decimal, floats::TENS};

/// Digits shown of an amount too large to be exact. `Wide` holds 34, less what long sums lose.
const TRUSTED_DIGITS: u32 = 24;

/// Costs or demands. Each is its units × 10^`exponent`; infinite units mean that there is none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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

    /// Estimates, in the unit that leaves a figure `like` them this many `digits`, or a finer one.
    pub fn rounded(values: &[f64], like: f64, digits: i32) -> Self {
        let exponent = (if like.is_normal() { like.abs().log10().floor() as i32 } else { 0 } + 1
            - digits)
            .min(0);
        let units = values.iter().map(|value| (value * 10_f64.powi(-exponent)).round());
        if units.clone().all(|units| units.abs() < 1e18 || units.is_infinite()) {
            let negative = units
                .clone()
                .enumerate()
                .filter(|&(_, units)| units < 0.0)
                .map(|(row, _)| row)
                .collect();
            Self {
                negative,
                ..Self::new(units.map(|units| units.abs() as u64).collect(), exponent)
            }
        } else {
            values.iter().map(|&value| Decimal::from_f64(value)).collect()
        }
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

    /// The amounts in these rows.
    #[must_use]
    pub fn select(&self, rows: impl Iterator<Item = usize> + Clone) -> Self {
        let units = with_units!(&self.units, all => Width::into_units(rows.clone().map(|row| all[row]).collect()));
        let below_zero = rows.take(if self.negative.is_clear() { 0 } else { usize::MAX });
        let negative = below_zero.enumerate().filter(|&(_, row)| self.negative.contains(row));
        Self { units, exponent: self.exponent, negative: negative.map(|(at, _)| at).collect() }
    }

    /// Makes the amounts in these rows infinite.
    pub fn set_infinite(&mut self, rows: impl Iterator<Item = usize>) {
        with_units!(&mut self.units, all => rows.for_each(|row| all[row] = Cost::INFINITE));
    }

    /// The number of amounts that are finite.
    pub fn count_finite(&self) -> usize {
        with_units!(&self.units, all => all.iter().filter(|units| units.finite().is_some()).count())
    }

    /// The first row with the greatest finite amount, and that amount, if it is above zero.
    pub fn greatest(&self) -> Option<(usize, Decimal)> {
        let finite = self.iter().enumerate().filter_map(|(row, amount)| Some((row, amount?)));
        finite.min_by(|a, b| b.1.cmp(&a.1)).filter(|&(_, amount)| amount > Decimal::ZERO)
    }

    /// Each amount times the one in the same row of `other`, which is infinite if either is.
    #[must_use]
    pub fn times(&self, other: &Self) -> Self {
        self.iter().zip(other.iter()).map(|(own, other)| Some(own? * other?)).collect()
    }

    /// Each amount less the one in the same row of `other`, which is infinite where either is.
    #[must_use]
    pub fn minus(&self, other: &Self) -> Self {
        fn of_sizes<C: Width>(left: &[C], right: &Amounts) -> Amounts {
            let sizes = right.units.to_width::<C>();
            let pairs = || left.iter().zip(&sizes);
            let gap = |(&a, &b): (&C, &C)| {
                a.max(b).finite().map_or(C::INFINITE, |most| most.minus(a.min(b)))
            };
            let negative = pairs().enumerate().filter(|(_, (a, b))| a < b && b.finite().is_some());
            let gaps = Amounts::new(pairs().map(gap).collect(), right.exponent);
            Amounts { negative: negative.map(|(row, _)| row).collect(), ..gaps }
        }
        if self.negative.is_clear() && other.negative.is_clear() && self.exponent == other.exponent
        {
            let mut wide_enough = self.clone();
            wide_enough.widen_for(largest(&other.units));
            return with_units!(&wide_enough.units, left => of_sizes(left, other));
        }
        self.iter().zip(other.iter()).map(|(left, right)| Some(left? - right?)).collect()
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

    /// Adds an amount, refining the scale and widening the units as far as it needs.
    pub fn push(&mut self, amount: Option<Decimal>) {
        let Some(amount) = amount else { return self.push_units(Wide::INFINITE) };
        if amount.is_negative() {
            self.negative.grow_and_insert(self.len());
        }
        self.refine(amount.exponent());
        self.push_units(Self::units_of(amount, self.exponent));
    }

    /// Adds `digits` × 10^-`places`, as [`Amounts::push`] would, but faster.
    #[inline(always)]
    pub fn push_digits(&mut self, digits: u64, places: u32) {
        let Some(&power) = TENS[..20].get((-self.exponent - places as i32) as usize) else {
            return self.push(Some(Decimal::new(digits.into(), -(places as i32))));
        };
        let units = u128::from(digits) * u128::from(power as u64);
        match &mut self.units {
            Units::U32(column) if units < u32::MAX.into() => column.push(units as u32),
            Units::U64(column) if units < u64::MAX.into() => column.push(units as u64),
            _ => self.push_units(Wide::new(units)),
        }
    }

    /// Adds every amount of `other`.
    pub fn append(&mut self, mut other: Self) {
        if self.is_empty() {
            return *self = other;
        }
        self.refine(other.exponent);
        other.refine(self.exponent);
        let offset = self.len();
        other.negative.ones().for_each(|index| self.negative.grow_and_insert(offset + index));
        self.widen_for(largest(&other.units));
        with_units!(&mut self.units, column => with_units!(&other.units, more => extend(column, more)));
    }

    fn push_units(&mut self, units: Wide) {
        self.widen_for(units.finite().unwrap_or_default());
        with_units!(&mut self.units, column => column.push(Width::from_wide(units)));
    }

    /// Makes the unit 10^`exponent`, if that is finer than it is.
    pub fn refine(&mut self, exponent: i32) {
        if exponent < self.exponent {
            let places = self.exponent.abs_diff(exponent);
            self.widen_for(shifted(largest(&self.units), places));
            with_units!(&mut self.units, column => for units in column {
                *units = Width::from_wide(shifted(units.to_wide(), places));
            });
            self.exponent = exponent;
        }
    }

    fn widen_for(&mut self, units: Wide) {
        let fits = |limit: u64| units.bits() < limit.into();
        self.units = match &self.units {
            Units::U32(_) if fits(u32::MAX.into()) => return,
            Units::U32(_) if fits(u64::MAX) => Units::U64(self.units.to_width()),
            Units::U64(_) if fits(u64::MAX) => return,
            Units::U32(_) | Units::U64(_) => Units::Wide(self.units.to_width()),
            Units::Wide(_) => return,
        };
    }
}

impl FromIterator<Option<Decimal>> for Amounts {
    fn from_iter<I: IntoIterator<Item = Option<Decimal>>>(amounts: I) -> Self {
        let mut column = Self::default();
        amounts.into_iter().for_each(|amount| column.push(amount));
        column
    }
}

/// The largest finite cost, or zero.
fn largest(units: &Units) -> Wide {
    with_units!(units, column => {
        column.iter().map(|units| units.finite().unwrap_or_default()).max().unwrap_or_default().to_wide()
    })
}

fn extend<C: Width, D: Width>(column: &mut Vec<C>, more: &[D]) {
    column.extend(more.iter().map(|units| C::from_wide(units.to_wide())));
}

/// `units` × 10^`places`.
fn shifted(units: Wide, places: u32) -> Wide {
    let power = TENS.get(places as usize);
    match units.exact().zip(power).and_then(|(units, &power)| units.checked_mul(power)) {
        Some(product) => Wide::new(product),
        None if units == Wide::INFINITE => units,
        None => Wide::from_big(&(units.to_big() * BigUint::from(10_u8).pow(places))),
    }
}
