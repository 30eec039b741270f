//! The cost to every node.

use std::sync::Arc;

use byway_core::cost::{Cost, Width};
use byway_core::graph::Graph;
use byway_core::sweep::{self, Tree, Until};
use byway_core::{NONE, with_graph, with_units};
use byway_io::model::{Amounts, Column, Decimal, Id, Question, Table, Value, Values};

use crate::{Key, Network, Result};

/// Which way to measure, and how far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reach {
    /// Keep only the nodes that cost no more than this.
    pub within: Option<Decimal>,
    /// Measure toward the sources instead of from them.
    pub reverse: bool,
}

/// The cost between the nearest of some sources and every node.
#[derive(Debug)]
pub struct Distances {
    pub(super) network: Network,
    pub(super) sources: Vec<u32>,
    reach: Reach,
    pub(super) costs: Amounts,
    previous: Vec<u32>,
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
        mut sources: Vec<u32>,
        reach: Reach,
        with_previous: bool,
    ) -> Result<Distances> {
        sources.retain(|&source| self.is_open(source));
        sources.sort_unstable();
        sources.dedup();
        with_graph!(self.graph()?, graph => {
            let Tree { costs, previous } = self.sweep(graph, &sources, reach, with_previous);
            Ok(Distances { network: self.clone(), sources, reach, costs: self.engine.amounts(graph, costs), previous })
        })
    }

    /// The tree of biased costs.
    fn sweep<C: Width>(
        &self,
        graph: &Graph<C>,
        sources: &[u32],
        reach: Reach,
        with_previous: bool,
    ) -> Tree<C> {
        // The greatest biased cost to keep, or `None` if even the least is too great.
        let limit = reach.within.map_or(Some(C::INFINITE), |within| {
            let limit = within - self.engine.decimal(graph, C::ZERO)?;
            (!limit.is_negative())
                .then(|| C::narrow(Amounts::units_of(limit, self.engine.exponent)))
        });
        let mut tolls = [Graph::leaving_toll, Graph::arriving_toll];
        tolls.rotate_left(reach.reverse.into());
        let view = if reach.reverse { graph.backward() } else { graph.forward() };
        let starts: Vec<_> =
            sources.iter().map(|&source| (source, tolls[0](graph, source))).collect();
        let until = Until::Cost(limit.unwrap_or(C::ZERO));
        let mut tree = match with_previous {
            true => sweep::tree(view, &starts, until),
            false => Tree { costs: sweep::costs(view, &starts, until), previous: Vec::new() },
        };
        if graph.bias() != C::ZERO {
            (0..)
                .zip(&mut tree.costs)
                .for_each(|(node, cost)| *cost = cost.plus(tolls[1](graph, node)));
        }
        if reach.within.is_some() {
            tree.costs
                .iter_mut()
                .filter(|cost| Some(**cost) > limit)
                .for_each(|cost| *cost = C::INFINITE);
        }
        tree
    }
}

impl Distances {
    /// The cost of one node, or `None` if it is unreachable or too far.
    pub fn cost(&self, node: impl Key) -> Result<Option<Decimal>> {
        Ok(self.costs.get(self.network.node(node)?.0 as usize))
    }

    /// The neighbour of `node` on its best route, on the side of the source.
    pub fn previous(&self, node: impl Key) -> Result<Option<Id<'_>>> {
        let node = self.network.node(node)?.0 as usize;
        let previous = self.previous[node];
        Ok((previous != NONE && self.costs.get(node).is_some())
            .then(|| self.network.node_id(previous)))
    }

    /// The number of nodes that have a cost, including the sources.
    pub fn reached(&self) -> usize {
        with_units!(&self.costs.units, costs => costs.iter().filter(|cost| cost.finite().is_some()).count())
    }

    /// Each node and its cost, in node order.
    pub fn iter(&self) -> impl Iterator<Item = (Id<'_>, Option<Decimal>)> {
        (0..).zip(self.costs.iter()).map(|(node, cost)| (self.network.node_id(node), cost))
    }

    /// The source that each node's best route starts at.
    fn source_nodes(&self) -> Vec<u32> {
        if let [source] = self.sources[..] {
            return with_units!(&self.costs.units, costs => {
                costs.iter().map(|cost| cost.finite().map_or(NONE, |_| source)).collect()
            });
        }
        let (previous, no_through) = (&self.previous, &self.network.engine.roles.no_through);
        let mut found = vec![NONE; previous.len()];
        for &source in self.sources.iter().filter(|&&source| previous[source as usize] == NONE) {
            found[source as usize] = source;
        }
        let mut below = Vec::new();
        for mut node in 0..previous.len() {
            while found[node] == NONE && previous[node] != NONE {
                if no_through.contains(previous[node] as usize) {
                    found[node] = previous[node];
                } else {
                    below.push(node);
                    node = previous[node] as usize;
                }
            }
            below.drain(..).for_each(|lower| found[lower] = found[node]);
        }
        found
    }

    /// The entries of `by_node` that the table has rows for.
    fn rows<T: Copy>(&self, by_node: Vec<T>) -> Vec<T> {
        if self.reach.within.is_none() {
            return by_node;
        }
        let is_kept = |node: &usize| self.costs.units.get(*node).finite().is_some();
        (0..by_node.len()).filter(is_kept).map(|node| by_node[node]).collect()
    }
}

impl From<Distances> for Table {
    fn from(distances: Distances) -> Self {
        let distances = Arc::new(distances);
        let column = |name, make: fn(&Distances) -> Values| {
            let distances = distances.clone();
            Column::lazy(name, move || make(&distances))
        };
        let columns = vec![
            column("node", |all| Values::Nodes(all.rows((0..all.costs.len() as u32).collect()))),
            column("cost", |all| match all.reach.within {
                None => Values::Amounts(all.costs.clone()),
                Some(_) => Values::Amounts(all.costs.iter().filter(Option::is_some).collect()),
            }),
            column("source", |all| Values::Nodes(all.rows(all.source_nodes()))),
            column("previous", |all| Values::Nodes(all.rows(all.previous.clone()))),
        ];
        let summary = vec![("reached", Value::Count(distances.reached().into()))];
        distances.network.table(
            Question::Distances { sources: distances.sources.clone() },
            summary,
            columns,
        )
    }
}
