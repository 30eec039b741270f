//! What a sweep finds.

use super::Source;
use crate::{NONE, cost::Width, graph::View, memory::prefetch};

const OFFERS_FETCHED_AHEAD: usize = 64;

/// The cost of each node, and one best way to reach it.
#[derive(Debug, Default)]
pub struct Tree<C> {
    /// By node.
    pub costs: Vec<C>,
    /// The node before each node, or [`NONE`]. Empty while a sweep wants only costs.
    pub previous: Vec<u32>,
}

/// A way to reach `head` from `tail`, at `cost` in all.
#[derive(Clone, Copy, Default)]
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

    /// Each node and its cost.
    pub(super) fn entries(&self) -> impl Iterator<Item = Source<C>> {
        (0..).zip(self.costs.iter().copied())
    }

    /// Takes those of `offers` that are improvements, and reports each new cost.
    #[inline]
    pub(super) fn accept(&mut self, offers: &[Offer<C>], mut report: impl FnMut(Source<C>)) {
        for block in offers.chunks(OFFERS_FETCHED_AHEAD) {
            for offer in block {
                prefetch(&self.costs, offer.head as usize);
                prefetch(&self.previous, offer.head as usize);
            }
            for &Offer { tail, head, cost } in block {
                if cost < self.costs[head as usize] {
                    self.costs[head as usize] = cost;
                    self.set_previous(head, tail);
                    report((head, cost));
                }
            }
        }
    }

    #[inline]
    pub(super) fn set_previous(&mut self, node: u32, previous: u32) {
        if let Some(slot) = self.previous.get_mut(node as usize) {
            *slot = previous;
        }
    }
}
