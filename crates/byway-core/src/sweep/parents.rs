//! Finding a shortest-path tree from its costs, in O(n + m).
//!
//! Where every arc adds something, any arc that accounts for its head's cost may be its parent, and
//! no cycle can come of that. This reads the arrays in order, and on all threads.

use std::hint::select_unpredictable;

use super::sparse::{Flat, LANES, Prices};
use crate::graph::{Csr, View};
use crate::{ArcId, NONE, VertexId, cost::Width, memory::in_huge_pages};

/// Fewer are done before a thread has started.
const LEAST_VERTICES_A_THREAD: usize = 1 << 16;

/// Whether a sweep of everything and then [`parents_of`] is right, and faster than a
/// [`tree`](super::tree).
pub fn parents_can_wait<C: Width>(view: View<C>) -> bool {
    view.profile.is_rising() && super::tiles::suit(view)
}

/// The vertex before each on a best route, given the `costs` from sources that all start at zero.
/// It needs [`parents_can_wait`]. It may run under a lock that other jobs of the pool want.
pub fn parents_of<C: Width>(view: View<C>, costs: &[C]) -> Vec<VertexId> {
    debug_assert!(view.profile.is_rising() && size_of::<C>() <= 8);
    let mut departures = std::borrow::Cow::from(costs);
    for vertex in view.no_through.ones().filter(|&vertex| costs[vertex] != C::ZERO) {
        departures.to_mut()[vertex] = C::INFINITE;
    }
    match view.profile.uniform {
        Some(step) => parents((view.into, Flat(step)), &departures, costs),
        None => parents((view.into, &view.into.costs[..]), &departures, costs),
    }
}

/// The parent of every vertex. `departures` are the costs at which vertices may be left.
fn parents<C: Width>(
    (into, prices): (&Csr<C>, impl Prices<C> + Sync),
    departures: &[C],
    costs: &[C],
) -> Vec<VertexId> {
    let fill = &|first: usize, previous: &mut [VertexId]| {
        let (ways, first_arcs) = ((&into.heads[..], prices), &into.first_out[first..]);
        for ((slot, &cost), &arc) in previous.iter_mut().zip(&costs[first..]).zip(first_arcs) {
            let is_root = cost == C::ZERO || cost == C::INFINITE;
            *slot = if is_root { NONE } else { parent(ways, departures, arc as usize, cost) };
        }
    };
    let mut previous = in_huge_pages(vec![0; costs.len()]);
    let share = costs.len().div_ceil(rayon::current_num_threads()).max(LEAST_VERTICES_A_THREAD);
    // A pool's thread takes up other jobs while it waits, and one could need the caller's lock.
    std::thread::scope(|scope| {
        let mut shares = (0..).step_by(share).zip(previous.chunks_mut(share));
        let own = shares.next();
        shares.for_each(|(first, previous)| _ = scope.spawn(move || fill(first, previous)));
        own.into_iter().for_each(|(first, previous)| fill(first, previous));
    });
    previous
}

/// The tail of the first arc, from `arc` on, that accounts for `cost`. Lanes may run on into the
/// next vertex's arcs, but one of its own comes first.
#[inline(always)]
fn parent<C: Width>(
    (tails, prices): (&[VertexId], impl Prices<C>),
    departures: &[C],
    mut arc: ArcId,
    cost: C,
) -> VertexId {
    loop {
        let lanes: &[_; LANES] = tails[arc..].first_chunk().expect("arcs are padded");
        let found = lanes.iter().zip(prices.lanes(arc)).rfold(NONE, |found, (&tail, price)| {
            let arrival = departures[tail as usize].bits() + price.bits();
            select_unpredictable(arrival == cost.bits(), tail, found)
        });
        if found != NONE {
            return found;
        }
        arc += LANES;
    }
}
