//! The sweep for general costs: Meyer and Sanders' delta-stepping.
//!
//! A bucket is drained in batches until it stays empty. With costs of 0 and 1 the buckets are one
//! wide, and this is 0-1 BFS.
//!
//! In a dense graph nearly all arcs join hubs, which the cheapest arcs settle within a narrow band
//! of cost. So on meeting the hubs the sweep ignores offers above that band, and afterwards lets
//! the nodes that are left, which have few arcs, look for their own best offers.

use super::buckets::Buckets;
use super::sparse::Relaxer;
use super::{Source, Tree, Until, dense, narrow};
use crate::{NONE, branchless::sift, cost::Width, graph::Hop, graph::View, search::Search};

/// A node that improves within its bucket is expanded again, and a graph can be built to make
/// that quadratic. After this many passes over the arcs, a heap takes over.
const MOST_PASSES: usize = 6;
/// The hubs have been met once one in this many of the arcs has been tried.
const HUB_SHARE: usize = 64;

/// Carries on from the `batch` that `sources` have led to.
pub(super) fn sweep<C: Width>(
    view: View<C>,
    sources: &[Source<C>],
    mut batch: Vec<Source<C>>,
    mut until: Until<C>,
    tree: &mut Tree<C>,
) {
    let (arcs, profile) = (view.out, view.profile);
    let (mut relaxer, mut buckets) = (Relaxer::new(), Buckets::new(profile.bucket_shift));
    let (mut band, mut ceiling, mut work) = (profile.band.filter(|_| profile.is_dense), None, 0);
    while work <= MOST_PASSES * arcs.arc_count() {
        let weight = if profile.is_dense { dense::weigh(arcs, &batch) } else { 0 };
        let queue = |entry| buckets.push(entry);
        if weight < dense::LEAST_ARCS {
            work += relaxer.relax((arcs, &arcs.costs[..]), &batch, tree, queue);
        } else {
            dense::push(arcs, (&batch, weight), ceiling.unwrap_or(C::INFINITE), tree, queue);
            work += weight;
        }
        let mut next = buckets.pop_into(&mut batch);
        if let Some(top) =
            ceiling.take_if(|top| next.is_none_or(|floor| floor >= buckets.floor(*top)))
        {
            buckets = catch_up(view, buckets.floor(top), tree);
            next = buckets.pop_into(&mut batch);
        }
        if next.is_none_or(|horizon| until.is_met(&tree.costs, horizon)) {
            return;
        }
        if let Some(band) =
            band.take_if(|_| work > dense::LEAST_ARCS + arcs.arc_count() / HUB_SHARE)
        {
            ceiling = Some(batch[0].1.plus(band));
        }
        let is_narrow = ceiling.is_none() && buckets.drain_if_few(&mut batch, narrow::FEW);
        let costs = &tree.costs[..];
        sift(&mut batch, |(node, cost)| (costs[node as usize] == cost) & view.is_passable(node));
        if is_narrow {
            narrow::settle(view, &mut batch, &mut until, tree);
        }
    }
    *tree = by_heap(view, sources);
}

/// Makes the offers that a ceiling held back, from whichever side of `horizon` has fewer arcs,
/// and queues the nodes beyond it that may have more to offer.
fn catch_up<C: Width>(view: View<C>, horizon: u128, tree: &mut Tree<C>) -> Buckets<C> {
    let mut buckets = Buckets::new(view.profile.bucket_shift);
    let is_settled = |(node, cost): Source<C>| (cost.bits() < horizon) & view.is_passable(node);
    let arcs_of = |entry: Source<C>| view.out.arcs(entry.0).len() * usize::from(is_settled(entry));
    let weight: usize = tree.entries().map(arcs_of).sum();
    if 2 * weight < view.out.arc_count() {
        let settled: Vec<_> = tree.entries().filter(|&entry| is_settled(entry)).collect();
        dense::push(view.out, (&settled, weight), C::INFINITE, tree, |_| {});
        let is_open = |&(_, cost): &Source<C>| cost.bits() >= horizon && cost != C::INFINITE;
        tree.entries().filter(is_open).for_each(|entry| buckets.push(entry));
    } else {
        dense::pull(view, horizon, tree, |entry| buckets.push(entry));
    }
    buckets
}

pub(crate) fn by_heap<C: Width>(view: View<C>, sources: &[Source<C>]) -> Tree<C> {
    let mut search = Search::new(view.node_count());
    sources.iter().for_each(|&(node, cost)| search.enter(NONE, Hop { to: node, link: NONE, cost }));
    // A no-through source may be left only at the cost that it starts with.
    for &(node, cost) in sources {
        view.hops(node)
            .for_each(|hop| search.enter(node, Hop { cost: cost.plus(hop.cost), ..hop }));
    }
    while let Some((_, node)) = search.pop() {
        if view.is_passable(node) {
            search.relax(node, view.hops(node));
        }
    }
    let mut previous = vec![NONE; view.node_count()];
    for &node in search.touched() {
        previous[node as usize] = search.parent(node).map_or(NONE, |[parent, _]| parent);
    }
    Tree { costs: search.into_costs(), previous }
}
