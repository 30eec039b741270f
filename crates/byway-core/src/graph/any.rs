//! A graph in whichever cost width it needs.

use fixedbitset::FixedBitSet;

use super::{Graph, Links};
use crate::cost::{Cost, Units, Wide, Width};
use crate::{memory::in_huge_pages, with_units};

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
    /// Lays out `links`. An infinite cost closes its link.
    ///
    /// A route may start or end at a node of `no_through`, but never pass it.
    pub fn new(links: &Links, costs: &Units, no_through: FixedBitSet) -> Self {
        Self::with_room(links, costs, no_through, Wide::ZERO)
    }

    /// As [`AnyGraph::new`], in a width in which routes may also grow dearer by `room`.
    pub fn with_room(links: &Links, costs: &Units, no_through: FixedBitSet, room: Wide) -> Self {
        let needed = with_units!(costs, costs => ceiling(links, costs)).plus(room).plus(room);
        let mut any = match (costs, u32::narrow(needed).finite(), u64::narrow(needed).finite()) {
            (Units::U32(costs), Some(_), _) => Self::U32(Graph::new(links, costs, no_through)),
            (_, Some(_), _) => Self::U32(Graph::new(links, &costs.to_width(), no_through)),
            (Units::U64(costs), _, Some(_)) => Self::U64(Graph::new(links, costs, no_through)),
            (_, _, Some(_)) => Self::U64(Graph::new(links, &costs.to_width(), no_through)),
            (Units::Wide(costs), ..) => Self::Wide(Graph::new(links, costs, no_through)),
            _ => Self::Wide(Graph::new(links, &costs.to_width(), no_through)),
        };
        with_graph!(&mut any, graph => graph.profile.exact = needed.exact().is_some());
        any
    }

    /// The links and their stored costs.
    pub fn links(&self) -> (Links, Units) {
        with_graph!(self, graph => {
            let (links, costs) = graph.links();
            (links, Width::into_units(costs))
        })
    }
}

/// A cost that no two routes together exceed: a route leaves each node at most once.
fn ceiling<C: Width>(links: &Links, costs: &[C]) -> Wide {
    let dearest =
        costs.iter().map(|cost| cost.finite().unwrap_or(C::ZERO)).max().unwrap_or(C::ZERO);
    let quick = dearest.bits().saturating_mul(2 * links.node_count as u128);
    if quick < u32::MAX.into() {
        return Wide::new(quick);
    }
    let mut dearest_exit = in_huge_pages(vec![C::ZERO; links.node_count]);
    for link in (0..links.len()).filter(|&link| !links.is_idle(link, costs)) {
        let mut raise = |node: u32| {
            dearest_exit[node as usize] = dearest_exit[node as usize].max(costs[link]);
        };
        raise(links.tails[link]);
        if links.two_way.contains(link) {
            raise(links.heads[link]);
        }
    }
    let one_route = dearest_exit.iter().fold(Wide::ZERO, |sum, cost| sum.plus(cost.widen()));
    // A loop is on no route, but its cost is kept.
    one_route.plus(one_route).max(dearest.widen())
}
