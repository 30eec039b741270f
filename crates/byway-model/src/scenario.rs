//! What goes with a network: who travels, and what closes.

use std::ffi::OsString;

use serde::{Deserialize, Serialize};

use crate::{Amounts, Decimal, LinkId, NetworkData, NodeId};

/// Demand between pairs of nodes. A pair may repeat.
#[derive(Clone, Debug, Default)]
pub struct Trips {
    /// Where each row's trips start.
    pub origins: Vec<NodeId>,
    /// Where they end.
    pub destinations: Vec<NodeId>,
    /// How many there are.
    pub amounts: Amounts,
    /// What the reader took for the amounts, for its user to check.
    pub note: Option<String>,
    /// Whether that rests on what columns of other names seem to hold.
    pub is_inferred: bool,
}

/// Links and nodes of one network that are closed or slowed together.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Scenario {
    /// What the user calls it.
    pub name: String,
    /// The links that it closes.
    pub closed_links: Vec<LinkId>,
    /// The nodes that it closes.
    pub closed_nodes: Vec<NodeId>,
    /// The links whose cost it multiplies, each once and with a factor of at least 1.
    pub slowed_links: Vec<(LinkId, Decimal)>,
    /// The links whose capacity it multiplies, each once and with a factor above 0.
    pub narrowed_links: Vec<(LinkId, Decimal)>,
    /// The file that it was read from, which no output may replace.
    pub file: Option<OsString>,
    /// The fingerprints of the ids that its nodes and links are numbered by.
    networks: Vec<[u64; 2]>,
}

impl Scenario {
    /// A scenario for `network` in which nothing happens yet.
    pub fn new(name: &str, network: &NetworkData) -> Self {
        Self { name: name.into(), networks: vec![fingerprints(network)], ..Self::default() }
    }

    /// The scenario in which `other` happens too. It takes that one's name, if it has none.
    #[must_use]
    pub fn and(mut self, other: &Self) -> Self {
        if self.name.is_empty() {
            self.name.clone_from(&other.name);
        }
        self.file = self.file.or_else(|| other.file.clone());
        self.closed_links.extend(&other.closed_links);
        self.closed_nodes.extend(&other.closed_nodes);
        self.slowed_links.extend(&other.slowed_links);
        self.narrowed_links.extend(&other.narrowed_links);
        self.networks.extend(&other.networks);
        self
    }

    /// Whether it was made for a network with these ids.
    pub fn belongs_to(&self, network: &NetworkData) -> bool {
        self.networks.iter().all(|&own| own == fingerprints(network))
    }
}

fn fingerprints(network: &NetworkData) -> [u64; 2] {
    [&network.nodes.ids, &network.links.ids].map(|ids| ids.fingerprint())
}
