//! How a network was read, and what it is like.

use std::fmt;

use byway_core::{graph::Components, with_graph};
use byway_io::model::{Question, Table, Value};

use crate::Network;

/// Facts about a network.
#[derive(Debug)]
pub struct Info {
    network: Network,
    /// The number of links that run one way only.
    pub one_way_links: usize,
    /// Whether every sum of costs is exact.
    pub exact: bool,
    /// The number of parts that no open link joins. Closed nodes are left out.
    pub components: usize,
    /// The number of parts within which links lead from every node to every other.
    pub strong_components: usize,
}

impl Network {
    /// Counts what the network holds.
    ///
    /// ```
    /// let info = byway::Network::one_way([(1, 2, 5), (3, 4, 5)])?.info();
    /// assert_eq!((info.components, info.strong_components, info.exact), (2, 4, true));
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn info(&self) -> Info {
        let closed = self.engine.roles.closed.count_ones(..);
        with_graph!(self.engine.stored(), graph => {
            let (weak, strong) = rayon::join(|| Components::weak(graph), || Components::strong(graph));
            Info {
                network: self.clone(),
                one_way_links: self.engine.one_way_links,
                exact: graph.is_exact() && !self.engine.roles.approximate,
                components: weak.count - closed,
                strong_components: strong.count - closed,
            }
        })
    }
}

impl From<Info> for Table {
    fn from(info: Info) -> Self {
        let (network, count) = (&info.network, |count: usize| Value::Count(count.into()));
        let (roles, provenance) = (&network.engine.roles, &network.atlas.provenance);
        let summary = vec![
            ("nodes", count(network.node_count())),
            ("links", count(network.link_count())),
            ("one_way_links", count(info.one_way_links)),
            ("weight", Value::Text(provenance.weight.clone())),
            ("exact", Value::Flag(info.exact)),
            ("components", count(info.components)),
            ("strong_components", count(info.strong_components)),
            ("zones", count(roles.zones.len())),
            ("no_through_nodes", count(roles.no_through.count_ones(..))),
            ("format", Value::Text(provenance.format.clone())),
        ];
        network.table(Question::Info, summary, Vec::new())
    }
}

/// One line, such as `416 nodes, 914 one-way links, cost: free_flow_time`.
impl fmt::Display for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (nodes, links) = (self.node_count(), self.link_count());
        let plural = |count| if count == 1 { "" } else { "s" };
        write!(f, "{nodes} node{}, {links} ", plural(nodes))?;
        match self.engine.one_way_links {
            0 => write!(f, "two-way link{}", plural(links)),
            all if all == links => write!(f, "one-way link{}", plural(links)),
            some => write!(f, "links ({some} one-way)"),
        }?;
        write!(f, ", cost: {}", self.atlas.provenance.weight)
    }
}
