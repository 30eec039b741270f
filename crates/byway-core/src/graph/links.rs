//! The list of links that a graph is built from.

use fixedbitset::FixedBitSet;
use serde::{Deserialize, Serialize};

use crate::cost::Cost;

/// Which nodes each link joins. A link's position in these columns is its identity.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Links {
    /// The number of nodes, including any without a link.
    pub node_count: usize,
    /// Where each link starts.
    pub tails: Vec<u32>,
    /// Where each link ends.
    pub heads: Vec<u32>,
    /// The links that also run from head to tail.
    pub two_way: FixedBitSet,
}

impl Links {
    /// The most nodes, and the most links, that a graph can hold.
    pub const LIMIT: usize = (1 << 31) - 1;

    /// The number of links.
    pub fn len(&self) -> usize {
        self.tails.len()
    }

    /// Whether there are no links.
    pub fn is_empty(&self) -> bool {
        self.tails.is_empty()
    }

    /// Adds a link.
    pub fn push(&mut self, tail: u32, head: u32, two_way: bool) {
        if two_way {
            self.two_way.grow_and_insert(self.tails.len());
        }
        self.tails.push(tail);
        self.heads.push(head);
    }

    /// Whether no route can use the link, because it is a loop or closed.
    #[inline]
    pub(crate) fn is_idle<C: Cost>(&self, link: usize, costs: &[C]) -> bool {
        self.tails[link] == self.heads[link] || costs[link] == C::INFINITE
    }
}
