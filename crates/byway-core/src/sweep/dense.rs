//! Trying the arcs of nodes that have many each.
//!
//! Few of them improve anything, so threads screen them against the costs as they stand, and the
//! survivors are then applied in order.

use rayon::prelude::*;

use super::sparse::{Prices, sift};
use super::tree::Offer;
use super::{Source, Tree};
use crate::cost::Width;
use crate::graph::{Adjacency, View};
use crate::prefetch::{CACHE_LINE, prefetch};

/// Batches with fewer arcs are not worth waking a thread for.
pub(super) const LEAST_ARCS: usize = 1 << 14;
/// The most arcs screened between updates of the costs, which keep later screening strict.
const ARCS_A_ROUND: usize = 1 << 19;
const NODES_FETCHED_AHEAD: usize = 16;
const ARCS_FETCHED_AHEAD: usize = 64;
pub(super) const NODES_A_TASK: usize = 1 << 12;

/// The number of arcs out of `batch`.
pub(super) fn weigh<C: Width>(arcs: &Adjacency<C>, batch: &[Source<C>]) -> usize {
    batch.iter().map(|&(node, _)| arcs.arcs(node).len()).sum()
}

/// Improves `tree` by the offers out of `batch` that are below `ceiling`, and reports new costs.
pub(super) fn push<C: Width>(
    (arcs, prices): (&Adjacency<C>, impl Prices<C>),
    mut batch: &[Source<C>],
    ceiling: C,
    tree: &mut Tree<C>,
    mut report: impl FnMut(Source<C>),
) {
    while !batch.is_empty() {
        let mut weight = 0;
        let last = batch.iter().position(|&(node, _)| {
            weight += arcs.arcs(node).len();
            weight >= ARCS_A_ROUND
        });
        let round;
        (round, batch) = batch.split_at(last.map_or(batch.len(), |last| last + 1));
        let costs = &tree.costs[..];
        let screen_block = |mut found, block: &[Source<C>]| {
            block.iter().for_each(|&(node, _)| fetch(arcs, node));
            block
                .iter()
                .for_each(|&source| screen((arcs, prices), source, ceiling, costs, &mut found));
            found
        };
        let screened: Vec<Vec<_>> =
            round.par_chunks(NODES_FETCHED_AHEAD).fold(Vec::new, screen_block).collect();
        for offer in screened.into_iter().flatten().filter(|&offer| tree.accept(offer)) {
            report((offer.head, offer.cost));
        }
    }
}

/// Starts fetching the first arcs of `node`. The processor streams in the rest by itself.
#[inline]
fn fetch<C: Width>(arcs: &Adjacency<C>, node: u32) {
    let own = arcs.arcs(node);
    for arc in
        own.clone().take(ARCS_FETCHED_AHEAD).step_by(CACHE_LINE / size_of::<u32>()).chain([own.end])
    {
        prefetch(&arcs.heads, arc);
        prefetch(&arcs.costs, arc);
    }
}

/// Adds to `found` the offers out of one node that are below `ceiling` and beat `costs`.
#[inline]
fn screen<C: Width>(
    (arcs, prices): (&Adjacency<C>, impl Prices<C>),
    (tail, base): Source<C>,
    ceiling: C,
    costs: &[C],
    found: &mut Vec<Offer<C>>,
) {
    let (own, room) = (arcs.arcs(tail), ceiling.minus(base));
    let mut light = [0; 256];
    for first in own.clone().step_by(light.len() - 1) {
        // The cheap arcs are picked out without a branch, and only their heads are read.
        let mut count = 0_u8;
        for (offset, price) in prices.of(first..own.end.min(first + light.len() - 1)).enumerate() {
            light[usize::from(count)] = offset as u8;
            count += u8::from(price < room);
        }
        for arc in light[..count.into()].iter().map(|&offset| first + usize::from(offset)) {
            let (head, cost) = (arcs.heads[arc], base.plus(arcs.costs[arc]));
            if cost < costs[head as usize] {
                found.push(Offer { tail, head, cost });
            }
        }
    }
}

/// Gives each node whose cost's bits are at least `horizon` the best offer that leads into it.
pub(super) fn pull<C: Width>(view: View<C>, horizon: u128, tree: &mut Tree<C>) {
    let costs = &tree.costs[..];
    let best_offer = |head: u32| {
        let mut best = Offer { tail: head, head, cost: costs[head as usize] };
        let arcs = view.into.arcs(head);
        for (&tail, &price) in view.into.heads[arcs.clone()].iter().zip(&view.into.costs[arcs]) {
            let cost = costs[tail as usize].plus(price);
            let is_better = (cost < best.cost) & view.is_passable(tail);
            best = std::hint::select_unpredictable(is_better, Offer { tail, head, cost }, best);
        }
        best
    };
    let task = |first: usize| -> Vec<_> {
        let mut open: Vec<u32> =
            (first as u32..costs.len().min(first + NODES_A_TASK) as u32).collect();
        sift(&mut open, |node| costs[node as usize].bits() >= horizon);
        let offer = |(turn, &node): (usize, &u32)| {
            open.get(turn + NODES_FETCHED_AHEAD).inspect(|&&soon| fetch(view.into, soon));
            best_offer(node)
        };
        open.iter().enumerate().map(offer).collect()
    };
    let found: Vec<_> = (0..costs.len()).into_par_iter().step_by(NODES_A_TASK).map(task).collect();
    for offer in found.into_iter().flatten() {
        tree.accept(offer);
    }
}
