//! Exact totals, which merge to the same value in any order.

use std::ops::AddAssign;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use crate::cost::{Wide, Width};
use crate::memory::filled;

/// A sum of cost × demand, where the demand comes to less than 2^64 in all.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sum {
    /// From the low 64 bits of each cost.
    low: u128,
    /// From the rest of each exact cost.
    high: u128,
    /// From costs too large to be exact.
    vast: Option<Box<BigUint>>,
}

impl Sum {
    /// Adds `cost` × `demand`.
    #[inline]
    pub fn add<C: Width>(&mut self, cost: C, demand: u64) {
        if cost.bits() < Wide::EXACT_BELOW {
            self.low += u128::from(cost.bits() as u64) * u128::from(demand);
            self.high += (cost.bits() >> 64) * u128::from(demand);
        } else {
            self.add_vast(&cost.to_wide().to_big(), demand);
        }
    }

    /// Takes back `cost` × `demand`, which must have been added.
    #[inline]
    fn subtract<C: Width>(&mut self, cost: C, demand: u64) {
        if cost.bits() < Wide::EXACT_BELOW {
            self.low -= u128::from(cost.bits() as u64) * u128::from(demand);
            self.high -= (cost.bits() >> 64) * u128::from(demand);
        } else if let Some(vast) = &mut self.vast {
            **vast -= cost.to_wide().to_big() * demand;
        }
    }

    #[inline(always)]
    fn add_times(&mut self, other: &Self, times: u64) {
        self.low += other.low * u128::from(times);
        self.high += other.high * u128::from(times);
        if let Some(vast) = &other.vast {
            self.add_vast(vast, times);
        }
    }

    #[cold]
    fn add_vast(&mut self, vast: &BigUint, times: u64) {
        **self.vast.get_or_insert_default() += vast * times;
    }

    /// The total, rounded if it is too large to be exact.
    pub fn wide(&self) -> Wide {
        if self.high == 0 && self.vast.is_none() {
            Wide::new(self.low)
        } else {
            Wide::from_big(&self.value())
        }
    }

    /// The total, if it fits and has no vast part.
    #[inline]
    pub(super) fn small(&self) -> Option<i128> {
        let total = self.high.checked_mul(1 << 64)?.checked_add(self.low)?;
        total.try_into().ok().filter(|_| self.vast.is_none())
    }

    /// The total.
    pub fn value(&self) -> BigUint {
        (BigUint::from(self.high) << 64_u8)
            + self.low
            + self.vast.as_deref().unwrap_or(&BigUint::ZERO)
    }
}

impl AddAssign<&Self> for Sum {
    #[inline]
    fn add_assign(&mut self, other: &Self) {
        self.add_times(other, 1);
    }
}

/// What one closure costs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Loss {
    /// The demand whose route it cuts.
    pub flow: u64,
    /// Demand × added cost, over the trips that still get through.
    pub extra: Sum,
    /// The demand whose cost rises.
    pub delayed: u64,
    /// The demand that is cut off.
    pub stranded: u64,
}

impl Loss {
    /// Counts `demand` as paying `extra` more, which is infinite if it is cut off.
    #[inline]
    pub fn divert<C: Width>(&mut self, demand: u64, extra: C) {
        self.flow += demand;
        if extra == C::INFINITE {
            self.stranded += demand;
        } else if extra > C::ZERO {
            self.delayed += demand;
            self.extra.add(extra, demand);
        }
    }

    #[inline(always)]
    pub(super) fn add_times(&mut self, other: &Self, times: u64) {
        self.flow += other.flow * times;
        self.extra.add_times(&other.extra, times);
        self.delayed += other.delayed * times;
        self.stranded += other.stranded * times;
    }

    /// Has `demand`, which was counted as paying `higher`, pay `lower` instead.
    #[inline(always)]
    pub(super) fn redirect<C: Width>(&mut self, demand: u64, higher: C, lower: C) {
        debug_assert!(lower < higher);
        if higher == C::INFINITE {
            (self.stranded, self.delayed) = (self.stranded - demand, self.delayed + demand);
        } else {
            self.extra.subtract(higher, demand);
        }
        self.delayed -= if lower == C::ZERO { demand } else { 0 };
        self.extra.add(lower, demand);
    }
}

impl AddAssign<&Self> for Loss {
    #[inline]
    fn add_assign(&mut self, other: &Self) {
        self.add_times(other, 1);
    }
}

/// The result of a scan over some origins.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// The pairs that have demand and a route.
    pub pairs: u64,
    /// Their demand.
    pub demand: u64,
    /// Their demand × offset cost, with nothing closed.
    pub base_cost: Sum,
    /// The demand that has no route with nothing closed.
    pub unreachable: u64,
    /// The loss from each closure.
    pub losses: Vec<Loss>,
}

impl Tally {
    pub(super) fn new(closures: usize) -> Self {
        Self { losses: filled(Loss::default(), closures), ..Self::default() }
    }

    /// Counts a pair with this offset `cost` and `demand`, and says whether it has a route.
    #[inline]
    pub(super) fn count<C: Width>(&mut self, cost: C, demand: u64) -> bool {
        if cost == C::INFINITE {
            self.unreachable += demand;
            return false;
        }
        (self.pairs, self.demand) = (self.pairs + 1, self.demand + demand);
        self.base_cost.add(cost, demand);
        true
    }

    /// The tally of two sets of origins together.
    #[must_use]
    pub fn merge(mut self, other: &Self) -> Self {
        self.pairs += other.pairs;
        self.demand += other.demand;
        self.base_cost += &other.base_cost;
        self.unreachable += other.unreachable;
        self.losses.resize(self.losses.len().max(other.losses.len()), Loss::default());
        self.losses.iter_mut().zip(&other.losses).for_each(|(ours, theirs)| *ours += theirs);
        self
    }
}
