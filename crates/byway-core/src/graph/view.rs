//! A graph seen forward or backward.

use fixedbitset::FixedBitSet;

use super::{Adjacency, Hop, Profile};
use crate::cost::Width;

/// A graph with its links as they are, or all turned round.
#[derive(Clone, Copy, Debug)]
pub struct View<'a, C> {
    pub(crate) out: &'a Adjacency<C>,
    pub(crate) into: &'a Adjacency<C>,
    pub(crate) no_through: &'a FixedBitSet,
    pub(crate) profile: &'a Profile<C>,
}

impl<'a, C: Width> View<'a, C> {
    /// The same graph, seen the other way.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self { out: self.into, into: self.out, ..self }
    }

    /// The number of nodes.
    pub fn node_count(self) -> usize {
        self.out.node_count()
    }

    /// The ways out of `node`, in link order.
    #[inline]
    pub fn hops(self, node: u32) -> impl ExactSizeIterator<Item = Hop<C>> + Clone + 'a {
        self.out.hops(node)
    }

    /// Whether a route may pass through `node`, and not only start or end there.
    #[inline]
    pub fn is_passable(self, node: u32) -> bool {
        !self.no_through.contains(node as usize)
    }

    /// Whether a route that ends at `target` may step onto `node`.
    #[inline]
    pub(crate) fn admits(self, node: u32, target: u32) -> bool {
        self.is_passable(node) || node == target
    }
}
