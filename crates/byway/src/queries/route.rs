//! The best route, and how many tie with it.

use std::fmt;

use byway_core::search::{self as path, Bidirectional};
use byway_core::{EdgeId, Ends, NONE, cost::Width, routes::ShortestPathDag};
use byway_model::{Amounts, Decimal, Id, LinkId, NodeId};
use num_bigint::BigUint;

use crate::network::{Searcher, search};
use crate::{Key, Listing, Network, Result, Stop};

/// Where free links could make needless loops, this many ties can be counted by listing them.
const MOST_LISTED: usize = 100_000;

/// A way from one node to another. It passes a node twice only where a road rule makes that pay.
#[derive(Clone)]
pub struct Route {
    network: Network,
    pub(crate) cost: Decimal,
    pub(crate) nodes: Vec<NodeId>,
    pub(crate) links: Vec<LinkId>,
    /// The edge that ends each link, where those are not the same.
    edges: Option<Vec<EdgeId>>,
}

impl Route {
    /// The sum of its links' costs.
    pub fn cost(&self) -> Decimal {
        self.cost
    }

    /// The ids of its nodes, including both ends.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = Id<'_>> {
        self.nodes.iter().map(|&node| self.network.data.nodes.ids.get(node))
    }

    /// The ids of its links.
    pub fn links(&self) -> impl ExactSizeIterator<Item = Id<'_>> {
        self.links.iter().map(|&link| self.network.data.links.ids.get(link))
    }

    /// What each of its links costs it, with any turn onto it. They add up to [`Route::cost`].
    ///
    /// ```
    /// let lane = byway::Network::two_way([("a", "b", 4), ("b", "c", 1)])?;
    /// assert_eq!(lane.route("c", "a")?.unwrap().link_costs().collect::<Vec<_>>(), [1, 4]);
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn link_costs(&self) -> impl ExactSizeIterator<Item = Decimal> {
        let (costs, edges) =
            (&self.network.layout().costs, self.edges.as_ref().unwrap_or(&self.links));
        // Between two places on one link, that link may be several edges.
        let cost =
            move |&edge| if edges.len() == 1 { Some(self.cost) } else { costs.get(edge as usize) };
        edges.iter().map(move |edge| cost(edge).unwrap_or_default())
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
    /// node by its earliest link, except on a grid or a [prepared](Self::prepare) network.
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

    pub(super) fn best_route(&self, [from, to]: [NodeId; 2]) -> Result<Option<Route>> {
        if let Some(grid) = &self.data.grid {
            if !(self.is_open(from) && self.is_open(to)) {
                return Ok(None);
            }
            let found = self
                .engine
                .with_spare(|search| grid.route(Ends { source: from, target: to }, search));
            return Ok(found.and_then(|route| {
                Some(Route::new(
                    self,
                    Amounts::decimal(route.cost.to_wide(), grid.exponent())?,
                    route,
                ))
            }));
        }
        search!(self, |searcher| {
            let found = match searcher.router(searcher.standing_budget())?.hierarchy {
                Some(hierarchy) => searcher.ends(from, to).map(|ends| {
                    self.engine.with_spare(|work| hierarchy.route(searcher.graph, ends, work))
                }),
                None => searcher.with_dag(from, to, |dag| dag.route()),
            };
            Ok(found.flatten().map(|route| searcher.route(route)))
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

    pub(super) fn count_between(&self, [from, to]: [NodeId; 2]) -> Result<BigUint> {
        if self.layout().may_loop_freely() && self.count_paths([from, to])? > 1_u8.into() {
            let mut tied = self.listed([from, to], Listing::Tied(usize::MAX))?;
            let count = tied
                .by_ref()
                .take(MOST_LISTED)
                .try_fold(0_u64, |count, route| route.map(|_| count + 1))?;
            let too_many = || Stop::TooManyFreeCycles(MOST_LISTED as u64).into();
            return tied.next().map_or(Ok(count.into()), |_| Err(too_many()));
        }
        self.count_paths([from, to])
    }

    fn count_paths(&self, [from, to]: [NodeId; 2]) -> Result<BigUint> {
        let count =
            search!(self, |searcher| searcher.with_dag(from, to, |dag| dag.count(&self.control)));
        Ok(count.transpose()?.unwrap_or_default())
    }
}

impl Route {
    fn new<C>(network: &Network, cost: Decimal, route: path::Route<C>) -> Self {
        let (path::Route { vertices, edges, .. }, network) = (route, network.clone());
        let layout = network.layout();
        if network.data.grid.is_some() || layout.links.are_singletons() {
            return Self { network, cost, nodes: vertices, links: edges, edges: None };
        }
        let (mut nodes, mut links, mut kept) =
            (vec![layout.nodes.of(vertices[0])], Vec::new(), Vec::new());
        for (&edge, &head) in edges.iter().zip(&vertices[1..]) {
            let (link, node) = (layout.links.of(edge), layout.nodes.of(head));
            if link != NONE && node != NONE {
                nodes.push(node);
                links.push(link);
                kept.push(edge);
            }
        }
        Self { network, cost, nodes, links, edges: Some(kept) }
    }
}

impl<C: Width> Searcher<'_, C> {
    /// Runs `work` on the shortest-path DAG between two nodes, unless one of them is closed.
    fn with_dag<T>(
        self,
        from: NodeId,
        to: NodeId,
        work: impl FnOnce(&ShortestPathDag<C>) -> T,
    ) -> Option<T> {
        let (view, ends) = (self.graph.forward(), self.ends(from, to)?);
        let search = |sides: &mut Bidirectional<C>| work(&ShortestPathDag::new(view, ends, sides));
        Some(self.network.engine.with_spare(search))
    }

    /// A route through the graph in the network's own terms.
    pub(super) fn route(self, route: path::Route<C>) -> Route {
        let route = self.network.layout().straighten(self.graph.forward(), route);
        let (source, target) = (route.vertices[0], route.vertices[route.edges.len()]);
        let cost = self.decimal(self.graph.forward().offset_cost(route.cost, source, target));
        Route::new(self.network, cost.expect("a route has a cost"), route)
    }
}
