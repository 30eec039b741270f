//! Searches of a whole graph, which settle nodes in batches.
//!
//! Threads only ever read the labels, and what they find is applied in a fixed order. The result
//! is therefore the same for any number of them.

mod buckets;
mod dense;
mod levels;
mod narrow;
mod sparse;
mod tree;
mod weighted;

pub use tree::Tree;
#[cfg(test)]
pub(crate) use weighted::by_heap;

use crate::{NONE, cost::Width, graph::View, memory::filled};

/// A node at which routes start, and the cost that they start with.
pub type Source<C> = (u32, C);

/// How far a sweep must go. Costs beyond that may be left too high.
#[derive(Clone, Copy, Debug)]
pub enum Until<'a, C> {
    /// To every node.
    Everywhere,
    /// To every node that costs no more than this.
    Cost(C),
    /// To every node that costs no more than the dearest of these.
    Nodes(&'a [u32]),
}

impl<C: Width> Until<'_, C> {
    /// Whether it is enough to have settled all costs whose bits are below `horizon`.
    #[inline]
    fn is_met(&mut self, costs: &[C], horizon: u128) -> bool {
        match self {
            Self::Everywhere => false,
            Self::Cost(limit) => limit.bits() < horizon,
            Self::Nodes(nodes) => {
                while let [node, rest @ ..] = nodes
                    && costs[*node as usize].bits() < horizon
                {
                    *nodes = rest;
                }
                nodes.is_empty()
            }
        }
    }
}

/// The cost from the nearest of `sources` to each node.
pub fn costs<C: Width>(view: View<C>, sources: &[Source<C>], until: Until<C>) -> Vec<C> {
    grow(view, sources, until, Vec::new()).costs
}

/// The cost from `source` to every node.
pub fn costs_from<C: Width>(view: View<C>, source: u32) -> Vec<C> {
    costs(view, &[(source, C::ZERO)], Until::Everywhere)
}

/// As [`costs`], with one best route to each node.
pub fn tree<C: Width>(view: View<C>, sources: &[Source<C>], until: Until<C>) -> Tree<C> {
    grow(view, sources, until, filled(NONE, view.node_count()))
}

/// One best route from `source` to every node.
pub fn tree_from<C: Width>(view: View<C>, source: u32) -> Tree<C> {
    tree(view, &[(source, C::ZERO)], Until::Everywhere)
}

fn grow<C: Width>(
    view: View<C>,
    sources: &[Source<C>],
    mut until: Until<C>,
    previous: Vec<u32>,
) -> Tree<C> {
    let mut tree = Tree { costs: filled(C::INFINITE, view.node_count()), previous };
    for &(node, cost) in sources {
        tree.costs[node as usize] = tree.costs[node as usize].min(cost);
    }
    let mut waiting = sources.to_vec();
    narrow::settle(view, &mut waiting, &mut until, &mut tree);
    match view.profile.uniform {
        _ if waiting.is_empty() => {}
        Some(step) if sources.iter().all(|&(_, cost)| cost == C::ZERO) => {
            levels::sweep(view, waiting, step, until, &mut tree);
        }
        _ => weighted::sweep(view, sources, waiting, until, &mut tree),
    }
    tree
}
