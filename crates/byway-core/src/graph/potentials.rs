//! Negative costs: vertex potentials that make every reduced cost non-negative.
//!
//! An arc's reduced cost is its cost plus its tail's potential less its head's, which changes all
//! routes between two vertices alike. Finding the potentials is `bellman_ford`'s job, and using
//! them takes O(m).
//!
//! Johnson, "Efficient algorithms for shortest paths in sparse networks", Journal of the ACM 24(1),
//! 1977.

use fixedbitset::FixedBitSet;

use super::bellman_ford::{NegativeCycle, potentials};
use super::{AnyGraph, EdgeList, Graph, Profile, View};
use crate::cost::{Cost, Units, Wide, Width};
use crate::{EdgeId, VertexId, with_graph};

/// What turns reduced costs back. Costs have no sign, so true ones come with a constant added.
#[derive(Debug, Default)]
pub(super) struct Potentials<C> {
    /// Each vertex's potential, which is never above zero, without its sign. Empty if all are zero.
    sizes: Vec<C>,
    /// The greatest of them.
    offset: C,
}

impl<C: Width> View<'_, C> {
    /// What is added to every true cost to keep it from being negative.
    pub fn offset(self) -> C {
        self.potentials.offset
    }

    /// The true cost, plus [`View::offset`], of a route between these vertices.
    #[inline]
    pub fn offset_cost(self, reduced: C, source: VertexId, target: VertexId) -> C {
        reduced.plus(self.source_offset(source)).plus(self.target_offset(target))
    }

    /// The part of [`View::offset_cost`] that depends on where a route starts.
    #[inline]
    pub fn source_offset(self, vertex: VertexId) -> C {
        let size = self.potentials.sizes.get(vertex as usize).copied().unwrap_or(C::ZERO);
        if self.is_reversed { self.offset().minus(size) } else { size }
    }

    /// The part of [`View::offset_cost`] that depends on where a route ends.
    #[inline]
    pub fn target_offset(self, vertex: VertexId) -> C {
        self.reversed().source_offset(vertex)
    }
}

impl AnyGraph {
    /// As [`AnyGraph::new`], for costs that have these `sizes` and are below zero where
    /// `negative`. The graph of the sizes alone must be [exact](Graph::is_exact).
    pub fn reweighted(
        edges: &EdgeList,
        (sizes, negative): (&Units, &FixedBitSet),
        no_through: &FixedBitSet,
        room: Wide,
    ) -> Result<Self, NegativeCycle> {
        let signed = |edge: EdgeId| {
            let size = sizes.get(edge as usize).bits() as i128;
            if negative.contains(edge as usize) { -size } else { size }
        };
        let is_open = |edge: EdgeId| sizes.get(edge as usize) != Wide::INFINITE;
        let potentials = potentials(edges, is_open, signed)?;
        let offset = Wide::new(potentials.iter().min().map_or(0, |least| least.unsigned_abs()));
        let mut any = Self::new(edges, sizes, no_through, room.plus(offset).plus(offset));
        with_graph!(&mut any, graph => graph.reduce(&potentials, signed, offset));
        Ok(any)
    }
}

impl<C: Width> Graph<C> {
    /// This works on arcs, because the two ways along an edge come to differ.
    fn reduce(&mut self, potentials: &[i128], cost_of: impl Fn(EdgeId) -> i128, offset: Wide) {
        let size = |value: i128| C::from_wide(Wide::new(value.unsigned_abs()));
        let sides = [(Some(&mut self.forward), 1), (self.backward.as_mut(), -1)];
        for (arcs, sense) in sides.into_iter().filter_map(|(arcs, sense)| Some((arcs?, sense))) {
            for vertex in 0..potentials.len() {
                for arc in arcs.arc_ids(vertex as u32) {
                    let fall = potentials[vertex] - potentials[arcs.heads[arc] as usize];
                    let reduced = cost_of(arcs.edge(arc)) + sense * fall;
                    debug_assert!(reduced >= 0);
                    arcs.costs[arc] = size(reduced);
                }
            }
        }
        let sizes = potentials.iter().copied().map(size).collect();
        self.potentials = Potentials { sizes, offset: C::from_wide(offset) };
        self.profile = Profile {
            exact: self.profile.exact,
            ..Profile::of(&self.forward, self.backward.as_ref())
        };
    }
}
