//! What a sweep finds.

use crate::{NONE, cost::Width, graph::View};

/// The cost of each node, and one best way to reach it.
#[derive(Debug, Default)]
pub struct Tree<C> {
    /// By node.
    pub costs: Vec<C>,
    /// The node before each node, or [`NONE`]. Empty while a sweep wants only costs.
    pub previous: Vec<u32>,
}

/// A way to reach `head` from `tail`, at `cost` in all.
#[derive(Clone, Copy)]
pub(super) struct Offer<C> {
    pub(super) tail: u32,
    pub(super) head: u32,
    pub(super) cost: C,
}

impl<C: Width> Tree<C> {
    /// The node before `node` and the link from it: the first of the cheapest, if there are several.
    #[inline]
    pub(crate) fn step_to(&self, view: View<C>, node: u32) -> Option<[u32; 2]> {
        let previous = Some(self.previous[node as usize]).filter(|&previous| previous != NONE)?;
        let ways = view.reversed().hops(node).filter(|hop| hop.to == previous);
        Some([previous, ways.min_by_key(|hop| hop.cost)?.link])
    }

    /// Takes `offer` if it is an improvement, and says whether it was.
    #[inline]
    pub(super) fn accept(&mut self, Offer { tail, head, cost }: Offer<C>) -> bool {
        let improves = cost < self.costs[head as usize];
        if improves {
            self.costs[head as usize] = cost;
            self.set_previous(head, tail);
        }
        improves
    }

    #[inline]
    pub(super) fn set_previous(&mut self, node: u32, previous: u32) {
        if let Some(slot) = self.previous.get_mut(node as usize) {
            *slot = previous;
        }
    }
}
