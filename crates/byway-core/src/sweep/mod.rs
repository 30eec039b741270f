//! Searches of a whole graph, which settle nodes in batches.
//!
//! They find costs only, because costs are the same whatever the order of work or the number of
//! threads. A [`Tree`] then follows from the costs by a fixed rule.

mod buckets;
mod levels;
mod relax;
mod tree;
mod weighted;

pub(crate) use relax::sift;
pub use tree::Tree;
#[cfg(test)]
pub(crate) use weighted::by_heap;

use crate::{cost::Width, graph::View, memory::filled};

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
    let mut costs = filled(C::INFINITE, view.node_count());
    for &(node, cost) in sources {
        costs[node as usize] = costs[node as usize].min(cost);
    }
    match view.profile.uniform {
        Some(step) if sources.iter().all(|&(_, cost)| cost == C::ZERO) => {
            levels::sweep(view, sources, step, until, &mut costs);
        }
        _ => weighted::sweep(view, sources, until, &mut costs),
    }
    costs
}

/// The cost from `source` to every node.
pub fn costs_from<C: Width>(view: View<C>, source: u32) -> Vec<C> {
    costs(view, &[(source, C::ZERO)], Until::Everywhere)
}
