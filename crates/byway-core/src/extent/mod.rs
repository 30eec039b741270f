//! How far apart nodes can be, found by bounding instead of a search from each.
//!
//! A sweep each way from a pivot bounds every other node's farthest cost: from below by its cost
//! to the pivot, and from above by that plus the pivot's own farthest cost. All costs here are
//! [biased](crate::graph::Graph::biased), and both questions are asked of a set of *members*.

mod diameter;
mod eccentricity;

pub use diameter::diameter;
pub use eccentricity::eccentricities;

use crate::{control::join, cost::Width, graph::Graph, sweep};

/// A node and its stored costs to and from every other.
struct Pivot<C> {
    node: u32,
    outward: Vec<C>,
    /// Absent where it is the same as `outward`.
    inward: Option<Vec<C>>,
}

impl<C: Width> Pivot<C> {
    fn new(graph: &Graph<C>, node: u32) -> Self {
        let (outward, inward) = join(
            graph.arc_count(),
            || sweep::costs_from(graph.forward(), node),
            || (!graph.is_symmetric()).then(|| sweep::costs_from(graph.backward(), node)),
        );
        Self { node, outward, inward }
    }

    fn inward(&self) -> &[C] {
        self.inward.as_ref().unwrap_or(&self.outward)
    }
}

/// The greatest cost plus toll among `nodes`, and the first node that has it.
fn farthest<C: Width>(
    costs: &[C],
    nodes: impl IntoIterator<Item = u32>,
    toll: impl Fn(u32) -> C,
) -> Option<(C, u32)> {
    let tolled = nodes.into_iter().map(|node| (costs[node as usize].plus(toll(node)), node));
    tolled.reduce(|best, next| if next.0 > best.0 { next } else { best })
}
