//! Why the rows of an answer are as they are, for a map to show.

use serde::{Deserialize, Serialize};

use crate::{Decimal, LinkId, NodeId};

/// What is known of an answer beyond its rows.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Reasons {
    /// For the rows that matter most, the worst first.
    pub explanations: Vec<Explanation>,
    /// What those leave out, if anything.
    pub caveat: Option<String>,
    /// The best routes to the nodes of the rows.
    pub tree: RouteTree,
}

/// What some closure does.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Explanation {
    /// The rows that it explains, or none if it explains the whole answer.
    pub rows: Vec<usize>,
    /// The nodes and links of the way that is taken instead.
    pub detour: (Vec<NodeId>, Vec<LinkId>),
    /// The links that gain traffic, and how much, the most first.
    pub gains: Vec<(LinkId, f64)>,
    /// The nodes that are cut off from the rest.
    pub cut_off: Vec<NodeId>,
    /// The pairs that lose most.
    pub hardest_hit: Vec<Hit>,
}

/// A pair whose cost a closure raises.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hit {
    /// Where it starts and ends.
    pub ends: [NodeId; 2],
    /// How many travel.
    pub demand: Decimal,
    /// The cost before and after, which is `None` if it is cut off.
    pub costs: [Option<Decimal>; 2],
}

/// Routes that share their beginnings, as steps. A road rule may bring several steps to one node.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RouteTree {
    /// By row, the last step of its route.
    pub last_steps: Vec<u32>,
    /// By step, the one before, or [`Values::NONE`](super::Values::NONE) at a source.
    pub previous: Vec<u32>,
    /// By step, the node that it comes to, if any.
    pub nodes: Vec<NodeId>,
    /// By step, the link that it takes, if any.
    pub links: Vec<LinkId>,
}
