//! The nodes farthest from a source.

use byway_core::{cost::Width, with_units};
use byway_model::table::{Role, Table, Value, Values};
use byway_model::{Amounts, Decimal, Id, NodeId, words};

use crate::{Key, Network, Reach, Result};

/// The reachable nodes that cost most to reach.
#[derive(Clone, Debug)]
pub struct Farthest {
    network: Network,
    sources: Vec<NodeId>,
    nodes: Vec<NodeId>,
    /// Their cost, or `None` if there is no open source.
    pub cost: Option<Decimal>,
    /// The number of nodes that cannot be reached at all.
    pub unreachable: u128,
}

impl Network {
    /// The reachable nodes farthest from the nearest of `sources`.
    ///
    /// ```
    /// let barns = byway::Network::two_way([(1, 10, 1), (1, 9, 1), (20, 21, 1)])?;
    /// let farthest = barns.farthest([1])?;
    /// assert_eq!(farthest.nodes().map(|node| node.to_string()).collect::<Vec<_>>(), ["9", "10"]);
    /// assert_eq!((farthest.cost, farthest.unreachable), (Some(1.into()), 2));
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn farthest(&self, sources: impl IntoIterator<Item = impl Key>) -> Result<Farthest> {
        let distances = self.measure(self.node_indices(sources)?, Reach::default(), false)?;
        let nodes =
            with_units!(&distances.costs().units, sizes => greatest(sizes, distances.costs()));
        Ok(Farthest {
            cost: nodes.first().and_then(|&node| distances.costs().get(node as usize)),
            unreachable: (self.node_count() - distances.reached()) as u128
                + self.data.metadata.unlisted_nodes,
            nodes,
            network: distances.network,
            sources: distances.sources,
        })
    }
}

/// Where the greatest finite cost stands. Some source costs zero, so that is never negative.
fn greatest<C: Width>(sizes: &[C], costs: &Amounts) -> Vec<NodeId> {
    let size = |cost: &C| cost.finite().unwrap_or(C::ZERO);
    let is_plus = |&node: &usize| !costs.negative.contains(node);
    let most = match costs.negative.is_empty() {
        true => sizes.iter().map(size).max(),
        false => (0..sizes.len()).filter(is_plus).map(|node| size(&sizes[node])).max(),
    };
    (0..sizes.len())
        .filter(|&node| Some(sizes[node]) == most)
        .filter(is_plus)
        .map(|node| node as u32)
        .collect()
}

impl Farthest {
    /// The farthest nodes, in node order.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = Id<'_>> {
        self.nodes.iter().map(|&node| self.network.node_id(node))
    }
}

impl From<Farthest> for Table {
    fn from(Farthest { network, sources, nodes, cost, unreachable }: Farthest) -> Self {
        let (first, count) = (nodes.first().copied(), nodes.len());
        let mut table = network
            .table("Farthest nodes", "node")
            .with_figure("node", "farthest node", Value::Node(first))
            .with_figure("cost", "cost", Value::cost(cost))
            .with_figure("count", "nodes that far", Value::count(count))
            .with_figure("unreachable", "nodes out of reach", Value::count(unreachable))
            .with_column("node", Role::Subject, Values::Nodes(nodes));
        (table.about.starts, table.about.ends) = (sources, Vec::from_iter(first));
        table.told_by(move |Table { network, about, .. }| {
            let farthest = first.zip(cost).map(|(node, cost)| {
                let (node, cost) = (words::node(network, node), words::cost(network, cost));
                let sources = words::nearest_of(network, &about.starts);
                format!("The farthest from {sources} is {node}, at a cost of {cost}.")
            });
            let ties = (count > 1)
                .then(|| format!("In all, {} are that far.", words::counted(count, "node")));
            farthest.into_iter().chain(ties).collect()
        })
    }
}
