//! The cost to every node.

use std::sync::{Arc, OnceLock};

use byway_core::cost::{Cost, Units, Width};
use byway_core::graph::{Graph, View};
use byway_core::sweep::{self, Source, Tree, Until};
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
    /// The costs as the search had them, where negative links make them differ.
    labels: Option<Units>,
    previous: OnceLock<Vec<u32>>,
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
        let mut sources = self.node_indices(sources)?;
        sources.retain(|&source| self.is_open(source));
        sources.sort_unstable();
        sources.dedup();
        self.measure(sources, reach)
    }

    fn measure(&self, sources: Vec<u32>, reach: Reach) -> Result<Distances> {
        let (costs, labels) =
            with_graph!(self.graph()?, graph => self.sweep(graph, &sources, reach));
        Ok(Distances {
            network: self.clone(),
            sources,
            reach,
            costs,
            labels,
            previous: OnceLock::new(),
        })
    }

    fn sweep<C: Width>(
        &self,
        graph: &Graph<C>,
        sources: &[u32],
        reach: Reach,
    ) -> (Amounts, Option<Units>) {
        // The greatest biased cost to keep, or `None` if even the least is too great.
        let limit = reach.within.map_or(Some(C::INFINITE), |within| {
            let limit = within - self.engine.decimal(graph, C::ZERO)?;
            (!limit.is_negative())
                .then(|| C::narrow(Amounts::units_of(limit, self.engine.exponent)))
        });
        let trim = |costs: &mut [C]| {
            if reach.within.is_some() {
                costs
                    .iter_mut()
                    .filter(|cost| Some(**cost) > limit)
                    .for_each(|cost| *cost = C::INFINITE);
            }
        };
        let (view, starts) = setting_out(graph, sources, reach.reverse);
        let mut costs = sweep::costs(view, &starts, Until::Cost(limit.unwrap_or(C::ZERO)));
        trim(&mut costs);
        let labels = (graph.bias() != C::ZERO).then(|| C::into_units(costs.clone()));
        if labels.is_some() {
            let toll = if reach.reverse { Graph::leaving_toll } else { Graph::arriving_toll };
            (0..).zip(&mut costs).for_each(|(node, cost)| *cost = cost.plus(toll(graph, node)));
            trim(&mut costs);
        }
        (self.engine.amounts(graph, costs), labels)
    }
}

fn setting_out<'a, C: Width>(
    graph: &'a Graph<C>,
    sources: &[u32],
    reverse: bool,
) -> (View<'a, C>, Vec<Source<C>>) {
    let view = if reverse { graph.backward() } else { graph.forward() };
    let toll = if reverse { Graph::arriving_toll } else { Graph::leaving_toll };
    (view, sources.iter().map(|&source| (source, toll(graph, source))).collect())
}

impl Distances {
    /// The cost of one node, or `None` if it is unreachable or too far.
    pub fn cost(&self, node: impl Key) -> Result<Option<Decimal>> {
        Ok(self.costs.get(self.network.node(node)?.0 as usize))
    }

    /// The neighbour of `node` on its best route, on the side of the source.
    pub fn previous(&self, node: impl Key) -> Result<Option<Id<'_>>> {
        let previous = self.previous_nodes()[self.network.node(node)?.0 as usize];
        Ok((previous != NONE).then(|| self.network.node_id(previous)))
    }

    /// The number of nodes that have a cost, including the sources.
    pub fn reached(&self) -> usize {
        with_units!(&self.costs.units, costs => costs.iter().filter(|cost| cost.finite().is_some()).count())
    }

    /// Each node and its cost, in node order.
    pub fn iter(&self) -> impl Iterator<Item = (Id<'_>, Option<Decimal>)> {
        (0..).zip(self.costs.iter()).map(|(node, cost)| (self.network.node_id(node), cost))
    }

    fn previous_nodes(&self) -> &[u32] {
        let labels = self.labels.as_ref().unwrap_or(&self.costs.units);
        self.previous.get_or_init(|| with_graph!(self.network.graph().expect("searched already"), graph => {
            let (view, starts) = setting_out(graph, &self.sources, self.reach.reverse);
            Tree::new(view, &starts, Width::inside(labels).expect("the graph's own width")).previous()
        }))
    }

    /// The source that each node's best route starts at.
    fn source_nodes(&self) -> Vec<u32> {
        if let [source] = self.sources[..] {
            return with_units!(&self.costs.units, costs => {
                costs.iter().map(|cost| cost.finite().map_or(NONE, |_| source)).collect()
            });
        }
        let (previous, no_through) = (self.previous_nodes(), &self.network.engine.roles.no_through);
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
            column("previous", |all| Values::Nodes(all.rows(all.previous_nodes().to_vec()))),
        ];
        let summary = vec![("reached", Value::Count(distances.reached().into()))];
        distances.network.table(
            Question::Distances { sources: distances.sources.clone() },
            summary,
            columns,
        )
    }
}
