//! The best route, and how many tie with it.

use std::{fmt, sync::Arc};

use byway_core::cost::Width;
use byway_core::graph::Graph;
use byway_core::routes::Corridor;
use byway_core::search::{self, Meeting};
use byway_core::with_graph;
use byway_io::model::{Amounts, Atlas, Decimal, Id};
use num_bigint::BigUint;

use crate::{Key, Network, Result};

/// A way from one node to another that visits no node twice.
#[derive(Clone)]
pub struct Route {
    pub(crate) atlas: Arc<Atlas>,
    pub(crate) cost: Decimal,
    pub(crate) nodes: Vec<u32>,
    pub(crate) links: Vec<u32>,
}

impl Route {
    /// The sum of its links' costs.
    pub fn cost(&self) -> Decimal {
        self.cost
    }

    /// The ids of its nodes, including both ends.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = Id<'_>> {
        self.nodes.iter().map(|&node| self.atlas.nodes.get(node))
    }

    /// The ids of its links.
    pub fn links(&self) -> impl ExactSizeIterator<Item = Id<'_>> {
        self.links.iter().map(|&link| self.atlas.links.get(link))
    }

    /// The [`Index`](crate::Index) of each of its nodes.
    pub fn node_indices(&self) -> &[u32] {
        &self.nodes
    }

    /// The [`Index`](crate::Index) of each of its links.
    pub fn link_indices(&self) -> &[u32] {
        &self.links
    }
}

/// Its nodes, such as `a → b → c`.
impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.nodes().map(|node| node.to_string()).collect::<Vec<_>>().join(" → "))
    }
}

impl fmt::Debug for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Route({self}, cost {})", self.cost)
    }
}

impl Network {
    /// The best route, or `None` if there is none. Of tied routes, it is the one that leaves each
    /// node by its earliest link, except on a grid.
    ///
    /// ```
    /// let town = byway::Network::two_way([("a", "b", 1), ("b", "c", 2), ("a", "c", 9)])?;
    /// let route = town.route("a", "c")?.unwrap();
    /// assert_eq!((route.cost(), route.to_string()), (3.into(), "a → b → c".into()));
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn route(&self, from: impl Key, to: impl Key) -> Result<Option<Route>> {
        self.best_route(self.ends(from, to)?)
    }

    pub(super) fn best_route(&self, ends: [u32; 2]) -> Result<Option<Route>> {
        if let Some(grid) = &self.engine.grid {
            let found = self.engine.with_spare(|search| grid.route(ends, search));
            return Ok(found.and_then(|search::Route { cost, nodes, links }| {
                let cost = Amounts::decimal(cost.widen(), self.engine.exponent)?;
                Some(Route { atlas: self.atlas.clone(), cost, nodes, links })
            }));
        }
        with_graph!(self.graph()?, graph => {
            let found = self.with_corridor(graph, ends, |corridor| corridor.route());
            Ok(found.flatten().map(|route| self.named(graph, route)))
        })
    }

    /// How many routes tie for best. Routes by parallel links count separately.
    ///
    /// ```
    /// let town = byway::Network::one_way([("a", "b", 1.1), ("b", "c", 2.2), ("a", "c", 3.3)])?;
    /// assert_eq!(town.count_routes("a", "c")?, 2_u8.into());
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn count_routes(&self, from: impl Key, to: impl Key) -> Result<BigUint> {
        self.count_between(self.ends(from, to)?)
    }

    pub(super) fn count_between(&self, ends: [u32; 2]) -> Result<BigUint> {
        with_graph!(self.graph()?, graph => {
            let count = self.with_corridor(graph, ends, |corridor| corridor.count(&self.control));
            Ok(count.transpose()?.unwrap_or_default())
        })
    }

    /// Runs `work` on the corridor between `ends`, unless one of them is closed.
    fn with_corridor<C: Width, T>(
        &self,
        graph: &Graph<C>,
        ends: [u32; 2],
        work: impl FnOnce(&Corridor<C>) -> T,
    ) -> Option<T> {
        let search = |sides: &mut Meeting<C>| work(&Corridor::new(graph.forward(), ends, sides));
        self.are_open(ends).then(|| self.engine.with_spare(search))
    }

    pub(super) fn are_open(&self, ends: [u32; 2]) -> bool {
        ends.into_iter().all(|end| self.is_open(end))
    }

    /// The route with its true cost.
    pub(super) fn named<C: Width>(&self, graph: &Graph<C>, route: search::Route<C>) -> Route {
        let search::Route { cost, nodes, links } = route;
        let cost = self.engine.decimal(graph, graph.biased(cost, nodes[0], nodes[links.len()]));
        Route { atlas: self.atlas.clone(), cost: cost.expect("a route has a cost"), nodes, links }
    }
}
