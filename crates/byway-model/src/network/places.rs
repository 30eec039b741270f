//! Points and zones, which routes start and end at although they are no junctions.

use serde::{Deserialize, Serialize};

use super::{NetworkData, Nodes};
use crate::geometry::Point;
use crate::{Decimal, LinkId, NodeId, Shared};

/// Something that has joined the network as a node, numbered after the network's own.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Place {
    /// What the user calls it. A node may have the same id.
    pub id: String,
    /// What people call it, if anything.
    pub name: String,
    /// Where it joins.
    pub position: Point,
    /// How it joins.
    pub access: Access,
}

/// How routes get to and from a [`Place`]. None passes through one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Access {
    /// It is at this node.
    Node(NodeId),
    /// It is on these links, each this share of the way from its tail to its head. There are
    /// several where a file gives each direction of a street a link of its own.
    Links(Vec<(LinkId, f64)>),
    /// By connectors to these nodes, which cost this much and never close.
    Connectors(Vec<(NodeId, Decimal)>),
    /// It is whichever of these nodes and earlier places is nearest.
    Nearest(Vec<NodeId>),
}

impl NetworkData {
    /// The number of nodes, not counting places.
    pub fn node_count(&self) -> usize {
        self.nodes.ids.len() - self.places.len()
    }

    /// The place that `node` stands for, if it is none of the network's own.
    pub fn place(&self, node: NodeId) -> Option<&Place> {
        self.places.get((node as usize).checked_sub(self.node_count())?)
    }

    /// The same network with these places and no others.
    #[must_use]
    pub fn with_places(&self, places: Shared<Vec<Place>>) -> Self {
        let (own, count) = (&*self.nodes, self.node_count());
        let mut nodes = Nodes {
            ids: own.ids.followed_by(places.iter().map(|place| &place.id).collect()),
            ..Nodes::default()
        };
        if !own.names.is_empty() || places.iter().any(|place| !place.name.is_empty()) {
            let names = (0..count as NodeId).map(|node| own.name(node).unwrap_or_default());
            nodes.names = names.chain(places.iter().map(|place| place.name.as_str())).collect();
        }
        if let Some(positions) = own.positions.get(..count) {
            let added = places.iter().map(|place| place.position);
            nodes.positions = Vec::from_iter(positions.iter().copied().chain(added)).into();
        }
        Self { nodes: nodes.into(), places, grid: None, ..self.clone() }
    }
}
