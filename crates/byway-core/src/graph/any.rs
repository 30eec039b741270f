//! A graph in whichever cost width it needs.

use fixedbitset::FixedBitSet;

use super::{EdgeList, Graph};
use crate::cost::{Cost, Units, Wide, Width};
use crate::{VertexId, memory::in_huge_pages, with_units};

/// A [`Graph`] in the narrowest width that its routes cannot overflow.
#[derive(Debug)]
pub enum AnyGraph {
    /// Four bytes a cost.
    U32(Graph<u32>),
    /// Eight bytes a cost.
    U64(Graph<u64>),
    /// Sixteen bytes a cost.
    Wide(Graph<Wide>),
}

/// Evaluates an expression on the graph inside an [`AnyGraph`](crate::graph::AnyGraph).
#[macro_export]
macro_rules! with_graph {
    ($any:expr, $graph:pat => $body:expr) => {
        match $any {
            $crate::graph::AnyGraph::U32($graph) => $body,
            $crate::graph::AnyGraph::U64($graph) => $body,
            $crate::graph::AnyGraph::Wide($graph) => $body,
        }
    };
}

impl AnyGraph {
    /// Lays out `edges`, in a width in which routes may also grow dearer by `room`.
    ///
    /// An infinite cost closes its edge. A route may start or end at a vertex of `no_through`, but
    /// never pass it.
    pub fn new(edges: &EdgeList, costs: &Units, no_through: &FixedBitSet, room: Wide) -> Self {
        let needed = with_units!(costs, costs => ceiling(edges, costs)).plus(room).plus(room);
        let mut any =
            match (costs, u32::from_wide(needed).finite(), u64::from_wide(needed).finite()) {
                (Units::U32(costs), Some(_), _) => Self::U32(Graph::new(edges, costs, no_through)),
                (_, Some(_), _) => Self::U32(Graph::new(edges, &costs.to_width(), no_through)),
                (Units::U64(costs), _, Some(_)) => Self::U64(Graph::new(edges, costs, no_through)),
                (_, _, Some(_)) => Self::U64(Graph::new(edges, &costs.to_width(), no_through)),
                (Units::Wide(costs), ..) => Self::Wide(Graph::new(edges, costs, no_through)),
                _ => Self::Wide(Graph::new(edges, &costs.to_width(), no_through)),
            };
        with_graph!(&mut any, graph => graph.profile.exact = needed.exact().is_some());
        any
    }
}

/// Whether every sum of `costs` along `edges` is exact.
pub fn sums_are_exact(edges: &EdgeList, costs: &Units) -> bool {
    with_units!(costs, costs => ceiling(edges, costs)).exact().is_some()
}

/// A cost that no two routes together exceed: a route leaves each vertex at most once.
fn ceiling<C: Width>(edges: &EdgeList, costs: &[C]) -> Wide {
    let dearest =
        costs.iter().map(|cost| cost.finite().unwrap_or(C::ZERO)).max().unwrap_or(C::ZERO);
    let quick = dearest.bits().saturating_mul(2 * edges.vertex_count as u128);
    if quick < u32::MAX.into() {
        return Wide::new(quick);
    }
    let mut dearest_exit = in_huge_pages(vec![C::ZERO; edges.vertex_count]);
    for edge in (0..edges.len()).filter(|&edge| !edges.is_idle(edge, costs)) {
        let mut raise = |vertex: VertexId| {
            dearest_exit[vertex as usize] = dearest_exit[vertex as usize].max(costs[edge]);
        };
        raise(edges.tails[edge]);
        if edges.two_way.contains(edge) {
            raise(edges.heads[edge]);
        }
    }
    let one_route = dearest_exit.iter().fold(Wide::ZERO, |sum, cost| sum.plus(cost.to_wide()));
    // A loop is on no route, but its cost is kept.
    one_route.plus(one_route).max(dearest.to_wide())
}
