//! The graph that a network's queries search, and the way back from its integers to decimals.

use std::any::Any;
use std::sync::{Mutex, OnceLock, PoisonError};

use byway_core::cost::{Cost, Wide, Width};
use byway_core::graph::{AnyGraph, Graph, Groups, NegativeCycle, sums_are_exact};
use byway_core::{Ends, NONE};
use byway_model::{Amounts, Decimal, Ids, NodeId};
use fixedbitset::FixedBitSet;

use super::{Layout, Network};
use crate::{Error, Result};

pub(crate) struct Engine {
    pub(crate) layout: Layout,
    /// How much dearer a scenario may make a route, which the graph's width must allow.
    room: Wide,
    /// Made by the first search at the latest. A network with a negative cycle can still be
    /// listed, and mended by a closure.
    graph: OnceLock<std::result::Result<AnyGraph, NegativeCycle>>,

    /// A `Hierarchy` of the graph's width, once one has been worth building.
    pub(super) hierarchy: OnceLock<Box<dyn Any + Send + Sync>>,
    /// Search states for reuse, which keep a short route's cost from growing with the network.
    spares: Mutex<Vec<Box<dyn Any + Send>>>,
}

/// Evaluates an expression on a network's [`Searcher`], whatever the width of its costs.
macro_rules! search {
    ($network:expr, |$searcher:ident| $body:expr) => {
        byway_core::with_graph!($network.graph()?, graph => {
            let $searcher = $crate::network::Searcher { network: $network, graph };
            $body
        })
    };
}
pub(crate) use search;

/// A network and its graph. The graph's costs are reduced where any link's is negative, and these
/// methods are the one way back to true ones.
#[derive(Clone, Copy)]
pub(crate) struct Searcher<'a, C> {
    pub(crate) network: &'a Network,
    pub(crate) graph: &'a Graph<C>,
}

impl Engine {
    pub(crate) fn new(layout: Layout, room: Wide) -> Self {
        let (graph, hierarchy, spares) = Default::default();
        Self { layout, room, graph, hierarchy, spares }
    }

    /// Runs `work` with a search state that an earlier query left, or a new one.
    pub(crate) fn with_spare<S: Any + Send + Default, T>(
        &self,
        work: impl FnOnce(&mut S) -> T,
    ) -> T {
        let spares = || self.spares.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = spares().extract_if(.., |spare| spare.is::<S>()).next();
        let mut spare: Box<S> = kept.and_then(|spare| spare.downcast().ok()).unwrap_or_default();
        let result = work(&mut spare);
        spares().push(spare);
        result
    }
}

/// The value in `cell`, which is made without holding its lock: making it may use the thread pool,
/// and a pool thread that waited on the lock could be the one that it needs.
pub(crate) fn cached<T>(cell: &OnceLock<T>, make: impl FnOnce() -> T) -> &T {
    if cell.get().is_none() {
        _ = cell.set(make());
    }
    cell.get().expect("it has been set")
}

impl Network {
    pub(crate) fn layout(&self) -> &Layout {
        &self.engine.layout
    }

    /// The graph to search. Queries reach it through [`search!`].
    pub(crate) fn graph(&self) -> Result<&AnyGraph> {
        let Engine { layout, room, graph, .. } = &*self.engine;
        if !layout.costs.negative.is_clear()
            && graph.get().is_none()
            && !sums_are_exact(&layout.edges, &layout.costs_with(&self.data.closed).units)
        {
            return Err(Error::invalid(
                "negative costs need all costs to fit 34 digits at one scale",
            ));
        }
        let graph = cached(graph, || {
            let (edges, costs) = (&*layout.edges, layout.costs_with(&self.data.closed));
            match costs.negative.is_clear() {
                true => Ok(AnyGraph::new(edges, &costs.units, &layout.no_through, *room)),
                false => AnyGraph::reweighted(
                    edges,
                    (&costs.units, &costs.negative),
                    &layout.no_through,
                    *room,
                ),
            }
        });
        let names = |ids: &Ids, groups: &Groups, elements: &[u32]| {
            let indices = elements.iter().map(|&element| groups.of(element));
            indices.filter(|&index| index != NONE).map(|index| ids.get(index).to_string()).collect()
        };
        graph.as_ref().map_err(|cycle| Error::NegativeCycle {
            nodes: names(&self.data.nodes.ids, &layout.nodes, &cycle.vertices),
            links: names(&self.data.links.ids, &layout.links, &cycle.edges),
        })
    }
}

impl<C: Width> Searcher<'_, C> {
    /// The power of ten that a unit of cost stands for.
    pub(crate) fn exponent(self) -> i32 {
        self.network.layout().costs.exponent
    }

    /// The vertices between which a route runs, unless one of its nodes is closed.
    #[inline]
    pub(crate) fn ends(self, from: NodeId, to: NodeId) -> Option<Ends> {
        let (network, layout) = (self.network, self.network.layout());
        let (source, target) = (layout.terminal(from).departure, layout.terminal(to).arrival);
        let is_open = |vertex| {
            network.data.closed.nodes.is_empty() || network.is_open(layout.nodes.of(vertex))
        };
        (is_open(source) && is_open(target)).then_some(Ends { source, target })
    }

    /// The offset cost of a route between two nodes, given its cost in the graph.
    #[inline]
    pub(crate) fn offset_cost(self, reduced: C, from: NodeId, to: NodeId) -> C {
        let offset =
            |ends: Ends| self.graph.forward().offset_cost(reduced, ends.source, ends.target);
        self.ends(from, to).map_or(C::INFINITE, offset)
    }

    /// The true costs behind offset ones.
    pub(crate) fn amounts(self, mut costs: Vec<C>) -> Amounts {
        let (offset, mut negative) = (self.graph.forward().offset(), FixedBitSet::new());
        if offset != C::ZERO {
            negative.extend((0..costs.len()).filter(|&index| costs[index] < offset));
            for cost in costs.iter_mut().filter(|cost| **cost != C::INFINITE) {
                *cost = cost.minus(offset).max(offset.minus(*cost));
            }
        }
        Amounts { negative, ..Amounts::new(costs, self.exponent()) }
    }

    /// The true cost behind an offset one, unless it is infinite.
    pub(crate) fn decimal(self, cost: C) -> Option<Decimal> {
        let (offset, exponent) = (self.graph.forward().offset().to_wide(), self.exponent());
        let cost = Amounts::decimal(cost.to_wide(), exponent)?;
        Some(if offset == Wide::ZERO { cost } else { cost - Amounts::decimal(offset, exponent)? })
    }
}
