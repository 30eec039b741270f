//! The cost to every node.

mod telling;

use byway_core::cost::Width;
use byway_core::graph::{Graph, View};
use byway_core::sweep::{Tree, Until};
use byway_core::{NONE, Terminal, VertexId, sweep, with_graph};
use byway_model::table::Values;
use byway_model::{Amounts, Decimal, Id, NodeId, Shared};

use crate::network::{Searcher, search};
use crate::{Error, Key, Network, Result, Route};

/// Which way to measure, and how far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reach {
    /// Keep only the nodes that cost no more than this.
    pub within: Option<Decimal>,
    /// Measure toward the sources instead of from them.
    pub reverse: bool,
}

impl Reach {
    fn view<C: Width>(self, graph: &Graph<C>) -> View<'_, C> {
        if self.reverse { graph.backward() } else { graph.forward() }
    }

    /// The vertex at which a search leaves a place.
    fn start(self, place: Terminal) -> VertexId {
        if self.reverse { place.arrival } else { place.departure }
    }

    /// The vertex at which it gets to one.
    fn end(self, place: Terminal) -> VertexId {
        if self.reverse { place.departure } else { place.arrival }
    }
}

/// The cost between the nearest of some sources and every node.
#[derive(Clone, Debug)]
pub struct Distances {
    pub(super) network: Network,
    pub(super) sources: Vec<NodeId>,
    reach: Reach,
    /// By node. It is held as a column, so that a table need not copy it.
    costs: Shared<Values>,
    /// The shortest-path tree, by vertex. On large maps it is found when it is first used.
    previous: Shared<Values>,
}

impl Network {
    /// The cost from the nearest of `sources` to every node.
    ///
    /// ```
    /// let lane = byway::Network::two_way([("a", "b", 4), ("b", "c", 1), ("c", "d", 2)])?;
    /// let distances = lane.distances(["a", "d"])?;
    /// assert_eq!((distances.cost("b")?, distances.reached()), (Some(3.into()), 4));
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn distances(&self, sources: impl IntoIterator<Item = impl Key>) -> Result<Distances> {
        self.distances_with(sources, Reach::default())
    }

    /// As [`Network::distances`], toward the sources or only so far.
    ///
    /// ```
    /// let slope = byway::Network::one_way([("a", "b", 4), ("b", "c", 1)])?;
    /// let reach = byway::Reach { within: Some(2.into()), reverse: true };
    /// assert_eq!(slope.distances_with(["c"], reach)?.reached(), 2);
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn distances_with(
        &self,
        sources: impl IntoIterator<Item = impl Key>,
        reach: Reach,
    ) -> Result<Distances> {
        self.measure(self.node_indices(sources)?, reach, true)
    }

    pub(super) fn measure(
        &self,
        mut sources: Vec<NodeId>,
        reach: Reach,
        with_previous: bool,
    ) -> Result<Distances> {
        let layout = self.layout();
        sources.retain(|&source| self.is_open(layout.nodes.of(layout.terminal(source).departure)));
        sources.sort_unstable();
        sources.dedup();
        let (costs, previous) =
            search!(self, |searcher| searcher.sweep(&sources, reach, with_previous));
        Ok(Distances { network: self.clone(), sources, reach, costs, previous })
    }

    /// The shortest-path tree behind the `costs` that a sweep gave to the vertices.
    fn tree_of(&self, costs: &Amounts, reach: Reach) -> Values {
        Values::Nodes(with_graph!(self.graph().expect("it has been swept"), graph => {
            let costs = Width::of_units(&costs.units).expect("the sweep was of this graph");
            sweep::parents_of(reach.view(graph), costs)
        }))
    }
}

impl<C: Width> Searcher<'_, C> {
    /// The cost of each node, and the tree by vertex if it is wanted.
    fn sweep(
        self,
        sources: &[NodeId],
        reach: Reach,
        with_previous: bool,
    ) -> (Shared<Values>, Shared<Values>) {
        // The greatest offset cost to keep, or `None` if even the least is too great.
        let limit = reach.within.map_or(Some(C::INFINITE), |within| {
            let limit = within - self.decimal(C::ZERO)?;
            (!limit.is_negative()).then(|| C::from_wide(Amounts::units_of(limit, self.exponent())))
        });
        let view = reach.view(self.graph);
        let layout = self.network.layout();
        let starts = sources.iter().map(|&source| reach.start(layout.terminal(source)));
        let starts: Vec<_> = starts.map(|start| (start, view.source_offset(start))).collect();
        let until = match limit {
            Some(limit) if limit == C::INFINITE => Until::Everywhere,
            _ => Until::Cost(limit.unwrap_or(C::ZERO)),
        };
        let is_plain = reach.within.is_none() && view.offset() == C::ZERO;
        let (mut costs, previous) = if !with_previous {
            (sweep::costs(view, &starts, until), Values::Nodes(Vec::new()).into())
        } else if is_plain && sweep::parents_can_wait(view) {
            let by_vertex: Shared<Values> = self.amounts(sweep::costs(view, &starts, until)).into();
            let (network, kept) = (self.network.clone(), by_vertex.clone());
            let previous = Shared::lazy(move || network.tree_of(amounts(&kept), reach));
            if layout.keeps_nodes() {
                return (by_vertex, previous);
            }
            (amounts(&by_vertex).units.to_width::<C>(), previous)
        } else {
            let Tree { costs, previous } = sweep::tree(view, &starts, until);
            (costs, Values::Nodes(previous).into())
        };
        if view.offset() != C::ZERO {
            (0..)
                .zip(&mut costs)
                .for_each(|(end, cost)| *cost = cost.plus(view.target_offset(end)));
        }
        if !layout.keeps_nodes() {
            let nodes = 0..self.network.node_count() as NodeId;
            costs = nodes.map(|node| costs[reach.end(layout.terminal(node)) as usize]).collect();
        }
        if reach.within.is_some() {
            costs
                .iter_mut()
                .filter(|cost| Some(**cost) > limit)
                .for_each(|cost| *cost = C::INFINITE);
        }
        (self.amounts(costs).into(), previous)
    }
}

fn amounts(column: &Values) -> &Amounts {
    let Values::Amounts(amounts) = column else { unreachable!("costs are amounts") };
    amounts
}

impl Distances {
    pub(super) fn costs(&self) -> &Amounts {
        amounts(&self.costs)
    }

    fn tree(&self) -> &[VertexId] {
        let Values::Nodes(previous) = &*self.previous else { unreachable!("a tree is of nodes") };
        previous
    }

    /// The cost of one node, or `None` if it is unreachable or too far.
    pub fn cost(&self, node: impl Key) -> Result<Option<Decimal>> {
        Ok(self.costs().get(self.row(node)? as usize))
    }

    /// The neighbour of `node` on its best route, on the side of the source.
    pub fn previous(&self, node: impl Key) -> Result<Option<Id<'_>>> {
        let node = self.row(node)?;
        let previous = self.costs().get(node as usize).map_or(NONE, |_| self.previous_node(node));
        Ok((previous != NONE).then(|| self.network.node_id(previous)))
    }

    fn row(&self, node: impl Key) -> Result<NodeId> {
        let node =
            Some(self.network.node(node)?.0).filter(|&node| (node as usize) < self.costs.len());
        node.ok_or_else(|| Error::invalid("distances are to nodes; for places, ask for a matrix"))
    }

    /// The vertex at which the tree gets to a node.
    fn end(&self, node: NodeId) -> VertexId {
        self.reach.end(self.network.layout().terminal(node))
    }

    fn previous_node(&self, node: NodeId) -> NodeId {
        let nodes = &self.network.layout().nodes;
        let above = std::iter::successors(Some(self.end(node)), |&vertex| {
            self.tree().get(vertex as usize).copied()
        });
        above.map(|vertex| nodes.of(vertex)).find(|&other| other != node).unwrap_or(NONE)
    }

    /// The number of nodes that have a cost, including the sources.
    pub fn reached(&self) -> usize {
        self.costs().count_finite()
    }

    /// The best route from the nearest source to `node`, or in reverse from `node` to it.
    ///
    /// ```
    /// let lane = byway::Network::two_way([("a", "b", 4), ("b", "c", 1)])?;
    /// assert_eq!(lane.distances(["a"])?.route_to("c")?.unwrap().to_string(), "a → b → c");
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn route_to(&self, node: impl Key) -> Result<Option<Route>> {
        let node = self.row(node)?;
        let end = self.end(node);
        search!(&self.network, |searcher| Ok(self.costs().get(node as usize).map(|_| {
            searcher.route(match self.reach.reverse {
                true => sweep::route_back(searcher.graph.backward(), self.tree(), end),
                false => sweep::route_back(searcher.graph.forward(), self.tree(), end).reversed(),
            })
        })))
    }

    /// Each node and its cost, in node order.
    pub fn iter(&self) -> impl Iterator<Item = (Id<'_>, Option<Decimal>)> {
        (0..).zip(self.costs().iter()).map(|(node, cost)| (self.network.node_id(node), cost))
    }

    /// The source at which the best route to each of these nodes or places starts.
    pub(crate) fn sources_of(&self, nodes: impl Iterator<Item = NodeId>) -> Vec<NodeId> {
        let (previous, layout) = (self.tree(), self.network.layout());
        // The source at each vertex, and then the source above it.
        let mut starts = vec![NONE; previous.len()];
        for &source in self.sources.iter().rev() {
            starts[self.reach.start(layout.terminal(source)) as usize] = source;
        }
        let is_root = |vertex: usize| previous[vertex] == NONE;
        let mut found = Vec::from_iter(
            (0..starts.len()).map(|vertex| if is_root(vertex) { starts[vertex] } else { NONE }),
        );
        let mut below = Vec::new();
        for mut vertex in 0..previous.len() {
            while found[vertex] == NONE && !is_root(vertex) {
                if layout.no_through.contains(previous[vertex] as usize) {
                    found[vertex] = starts[previous[vertex] as usize];
                } else {
                    below.push(vertex);
                    vertex = previous[vertex] as usize;
                }
            }
            below.drain(..).for_each(|lower| found[lower] = found[vertex]);
        }
        nodes.map(|node| found[self.end(node) as usize]).collect()
    }
}
