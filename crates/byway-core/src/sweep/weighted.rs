//! The sweep for general costs: Meyer and Sanders' delta-stepping.
//!
//! A bucket is drained in batches until it stays empty. With costs of 0 and 1 the buckets are one
//! wide, and this is 0-1 BFS.

use super::buckets::Buckets;
use super::relax::{Relaxer, sift};
use super::{Source, Until};
use crate::{cost::Width, graph::View, search::Search};

/// A node that improves within its bucket is expanded again, and a graph can be built to make
/// that quadratic. After this many passes over the arcs, a heap takes over.
const MOST_PASSES: usize = 6;

pub(super) fn sweep<C: Width>(
    view: View<C>,
    sources: &[Source<C>],
    mut until: Until<C>,
    costs: &mut Vec<C>,
) {
    let mut relaxer = Relaxer::new(view.out, &view.out.costs[..]);
    let mut buckets = Buckets::new(view.profile.bucket_shift);
    let mut budget = MOST_PASSES * view.out.arc_count();
    let mut batch = sources.to_vec();
    loop {
        let weight = relaxer.weigh(&batch);
        let Some(left) = budget.checked_sub(weight) else {
            return *costs = by_heap(view, sources);
        };
        budget = left;
        relaxer.relax(&batch, weight, costs, |improved| buckets.extend(improved));
        match buckets.pop_into(&mut batch) {
            Some(horizon) if !until.is_met(costs, horizon) => {}
            _ => return,
        }
        sift(&mut batch, |(node, cost)| (costs[node as usize] == cost) & view.is_passable(node));
    }
}

pub(crate) fn by_heap<C: Width>(view: View<C>, sources: &[Source<C>]) -> Vec<C> {
    let mut search = Search::new(view.node_count());
    // A no-through source may be left only at the cost that it starts with.
    let departures = sources.iter().flat_map(|&(node, cost)| {
        view.hops(node).map(move |hop| (hop.to, cost.plus(hop.cost))).chain([(node, cost)])
    });
    for (node, cost) in departures {
        if cost < search.cost(node) {
            search.start(node, cost, cost);
        }
    }
    while let Some((_, node)) = search.pop() {
        if view.is_passable(node) {
            search.relax(node, view.hops(node));
        }
    }
    search.into_costs()
}
