//! The nodes farthest from a source.

use byway_core::cost::Width;
use byway_core::with_units;
use byway_io::model::{Amounts, Column, Decimal, Id, Question, Table, Value, Values};

use crate::{Key, Network, Reach, Result};

/// The reachable nodes that cost most to reach.
#[derive(Debug)]
pub struct Farthest {
    network: Network,
    sources: Vec<u32>,
    nodes: Vec<u32>,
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
        let nodes = with_units!(&distances.costs.units, sizes => greatest(sizes, &distances.costs));
        Ok(Farthest {
            cost: nodes.first().and_then(|&node| distances.costs.get(node as usize)),
            unreachable: (self.node_count() - distances.reached()) as u128
                + self.engine.roles.unlisted,
            nodes,
            network: distances.network,
            sources: distances.sources,
        })
    }
}

/// Where the greatest finite cost stands. Some source costs zero, so that is never negative.
fn greatest<C: Width>(sizes: &[C], costs: &Amounts) -> Vec<u32> {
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
        let summary = vec![
            ("node", Value::Node(nodes.first().copied())),
            ("cost", Value::Amount(cost)),
            ("count", Value::Count(nodes.len().into())),
            ("unreachable", Value::Count(unreachable.into())),
        ];
        network.table(
            Question::Farthest { sources },
            summary,
            vec![Column::new("node", Values::Nodes(nodes))],
        )
    }
}
