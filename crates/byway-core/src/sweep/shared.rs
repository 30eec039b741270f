//! Costs that several threads lower at once.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use super::Label;
use super::sparse::{CAPACITY, Held, Labels};
use crate::VertexId;
use crate::cost::{Wide, Width};

/// An atomic integer of the size of a cost. No order between threads matters, since a cost only
/// ever falls, and whoever lowers it goes on from there.
pub(super) trait SharedCost: Send + Sync {
    fn new<C: Width>(cost: C) -> Self;
    fn into_cost<C: Width>(self) -> C;
    fn get<C: Width>(&self) -> C;
    /// Takes `cost` if it is less, and says whether it was.
    fn lower<C: Width>(&self, cost: C) -> bool;
}

macro_rules! shared_cost {
    ($($atomic:ty),*) => {$(
        impl SharedCost for $atomic {
            #[inline]
            fn new<C: Width>(cost: C) -> Self {
                Self::new(cost.bits() as _)
            }

            #[inline]
            fn into_cost<C: Width>(self) -> C {
                C::from_wide(Wide::new(self.into_inner().into()))
            }

            #[inline]
            fn get<C: Width>(&self) -> C {
                C::from_wide(Wide::new(self.load(Relaxed).into()))
            }

            #[inline]
            fn lower<C: Width>(&self, cost: C) -> bool {
                cost.bits() < self.fetch_min(cost.bits() as _, Relaxed).into()
            }
        }
    )*};
}

shared_cost!(AtomicU32, AtomicU64);

/// A cost for each vertex. It takes over a vector of them, and gives it back, in place.
pub(super) struct SharedCosts<A>(Vec<A>);

impl<A: SharedCost> SharedCosts<A> {
    pub(super) fn from<C: Width>(costs: Vec<C>) -> Self {
        debug_assert_eq!(size_of::<A>(), size_of::<C>());
        Self(costs.into_iter().map(A::new).collect())
    }

    pub(super) fn into_vec<C: Width>(self) -> Vec<C> {
        self.0.into_iter().map(A::into_cost).collect()
    }

    #[inline]
    pub(super) fn get<C: Width>(&self, vertex: VertexId) -> C {
        self.0[vertex as usize].get()
    }

    #[inline]
    pub(super) fn lower<C: Width>(&self, vertex: VertexId, cost: C) -> bool {
        self.0[vertex as usize].lower(cost)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<C: Width, A: SharedCost> Labels<C> for &SharedCosts<A> {
    #[inline(always)]
    fn improve(&mut self, held: &Held<C>, count: usize, taken: &mut [Label<C>; CAPACITY]) -> usize {
        // Most relaxations fail, and a plain read finds that out for less.
        let (costs, mut hopeful, mut improved) = (&self.0[..], 0, 0);
        for (head, cost) in held.labels(count) {
            taken[hopeful % CAPACITY] = (head, cost);
            hopeful += usize::from(cost < costs[head as usize].get());
        }
        for turn in 0..hopeful {
            let (head, cost) = taken[turn % CAPACITY];
            let is_lower = costs[head as usize].lower(cost);
            taken[improved % CAPACITY] = (head, cost);
            improved += usize::from(is_lower);
        }
        improved
    }
}
