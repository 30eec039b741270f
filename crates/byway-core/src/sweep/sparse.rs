//! Trying the arcs out of a batch of vertices that have few each.
//!
//! On roads a search's time goes to mispredicted branches, one for a vertex's degree and one for
//! each comparison, and to the cache misses that they keep from overlapping. So arcs are fetched
//! ahead, copied into a flat list a fixed number at a time, and then applied without a branch.

use std::ops::Range;

use super::{Label, Tree, tree::Relaxation};
use crate::VertexId;
use crate::cost::Width;
use crate::graph::Csr;
use crate::memory::{CACHE_LINE, prefetch};

/// Arcs copied at a time: few road junctions have more.
pub(super) const LANES: usize = 4;
/// Relaxations held at once: enough to overlap their cache misses, and few enough to stay in cache.
pub(super) const CAPACITY: usize = 256;
const VERTICES_FETCHED_AHEAD: usize = 128;

/// Where a sweep finds the costs of arcs.
pub(super) trait Prices<C>: Copy {
    fn fetch(self, _arc: usize) {}
    fn lanes(self, first_arc: usize) -> [C; LANES];
}

impl<C: Width> Prices<C> for &[C] {
    #[inline]
    fn fetch(self, arc: usize) {
        fetch_onward(self, arc);
    }

    #[inline]
    fn lanes(self, first_arc: usize) -> [C; LANES] {
        *self[first_arc..].first_chunk().expect("arcs are padded")
    }
}

/// One cost for every arc, which saves reading them.
#[derive(Clone, Copy)]
pub(super) struct Flat<C>(pub(super) C);

impl<C: Width> Prices<C> for Flat<C> {
    #[inline]
    fn lanes(self, _: usize) -> [C; LANES] {
        [self.0; LANES]
    }
}

/// A vertex's arcs may run on into the next cache line, where its neighbours' often are too.
#[inline]
fn fetch_onward<T>(array: &[T], index: usize) {
    prefetch(array, index);
    prefetch(array, index + CACHE_LINE / size_of::<T>());
}

/// Relaxations that wait to be applied, as columns.
pub(super) struct Held<C> {
    tails: [VertexId; CAPACITY],
    heads: [VertexId; CAPACITY],
    costs: [C; CAPACITY],
}

impl<C: Width> Held<C> {
    pub(super) fn new() -> Self {
        Self { tails: [0; _], heads: [0; _], costs: [C::ZERO; _] }
    }

    /// Fills itself with the relaxations out of `batch`, and hands each load and its count to `take`.
    #[inline(always)]
    pub(super) fn gather(
        &mut self,
        (arcs, prices): (&Csr<C>, impl Prices<C>),
        batch: &[Label<C>],
        mut take: impl FnMut(&Self, usize),
    ) {
        let (heads, mut count) = (&arcs.heads[..], 0);
        for block in batch.chunks(VERTICES_FETCHED_AHEAD) {
            for &(vertex, _) in block {
                let first = arcs.arc_ids(vertex).start;
                fetch_onward(heads, first);
                prices.fetch(first);
            }
            for &(vertex, base) in block {
                let Range { start: mut arc, end } = arcs.arc_ids(vertex);
                loop {
                    let (costs, lanes) =
                        (prices.lanes(arc).map(|price| base.plus(price)), count..count + LANES);
                    self.tails[lanes.clone()].fill(vertex);
                    self.heads[lanes.clone()].copy_from_slice(&heads[arc..arc + LANES]);
                    self.costs[lanes].copy_from_slice(&costs);
                    count += (end - arc).min(LANES);
                    if count > CAPACITY - LANES {
                        take(self, std::mem::take(&mut count));
                    }
                    arc += LANES;
                    if arc >= end {
                        break;
                    }
                }
            }
        }
        take(self, count);
    }

    /// The first `count`.
    #[inline(always)]
    pub(super) fn relaxations(&self, count: usize) -> impl Iterator<Item = Relaxation<C>> {
        let whole = |(&tail, (head, cost))| Relaxation { tail, head, cost };
        self.tails[..count].iter().zip(self.labels(count)).map(whole)
    }

    /// The head of each of the first `count`, and the cost at which it is reached.
    #[inline(always)]
    pub(super) fn labels(&self, count: usize) -> impl Iterator<Item = Label<C>> {
        self.heads[..count].iter().copied().zip(self.costs[..count].iter().copied())
    }
}

/// Where a sweep keeps the costs that it has found.
pub(super) trait Labels<C> {
    /// Takes the improvements among the first `count` of `held`, lists them and counts them.
    fn improve(&mut self, held: &Held<C>, count: usize, taken: &mut [Label<C>; CAPACITY]) -> usize;
}

impl<C: Width> Labels<C> for Tree<C> {
    #[inline(always)]
    fn improve(&mut self, held: &Held<C>, count: usize, taken: &mut [Label<C>; CAPACITY]) -> usize {
        let (mut improved, Tree { costs, previous }) = (0, self);
        let (costs, previous) = (&mut costs[..], &mut previous[..]);
        held.labels(count).for_each(|(head, _)| prefetch(costs, head as usize));
        for (position, (head, cost)) in (0..).zip(held.labels(count)) {
            let known = &mut costs[head as usize];
            taken[improved % CAPACITY].0 = position;
            improved += usize::from(cost < *known);
            *known = cost.min(*known);
        }
        for label in &mut taken[..improved] {
            let position = label.0 as usize % CAPACITY;
            *label = (held.heads[position], held.costs[position]);
            if let Some(slot) = previous.get_mut(label.0 as usize) {
                *slot = held.tails[position];
            }
        }
        improved
    }
}

pub(super) struct Relaxer<C> {
    held: Held<C>,
    taken: [Label<C>; CAPACITY],
}

impl<C: Width> Relaxer<C> {
    pub(super) fn new() -> Self {
        Self { held: Held::new(), taken: [(0, C::ZERO); _] }
    }

    /// Improves `labels` along the arcs out of `batch`, reports the new costs, and returns how many
    /// arcs there were.
    #[inline]
    pub(super) fn relax(
        &mut self,
        (arcs, prices): (&Csr<C>, impl Prices<C>),
        batch: &[Label<C>],
        labels: &mut impl Labels<C>,
        mut report: impl FnMut(&[Label<C>]),
    ) -> usize {
        let (taken, mut weight) = (&mut self.taken, 0);
        self.held.gather((arcs, prices), batch, |held, count| {
            let improved = labels.improve(held, count, taken);
            taken[..improved].iter().for_each(|label| arcs.fetch_bounds(label.0));
            report(&taken[..improved]);
            weight += count;
        });
        weight
    }
}
