//! Trying the arcs of nodes that have many each.
//!
//! Few of them improve anything, so threads screen them against the costs as they stand, and the
//! survivors are then applied in order.

use std::{hint::select_unpredictable, ops::Range};

use rayon::prelude::*;

use super::tree::Offer;
use super::{Source, Tree};
use crate::branchless::{mask, ones, sift};
use crate::cost::Width;
use crate::graph::{Adjacency, PADDING, View};
use crate::memory::{CACHE_LINE, prefetch};

/// Batches with fewer arcs are not worth waking a thread for.
pub(super) const LEAST_ARCS: usize = 1 << 14;
/// The most arcs screened between updates of the costs, which keep later screening strict.
const ARCS_A_ROUND: usize = 1 << 19;
const TASKS_A_ROUND: usize = 16;
const LIGHT_ARCS_HELD: usize = 128;
const NODES_FETCHED_AHEAD: usize = 16;
const ARCS_FETCHED_AHEAD: usize = 768;
pub(super) const NODES_A_TASK: usize = 1 << 12;

/// The number of arcs out of `batch`.
pub(super) fn weigh<C: Width>(arcs: &Adjacency<C>, batch: &[Source<C>]) -> usize {
    batch.iter().map(|&(node, _)| arcs.arcs(node).len()).sum()
}

/// Improves `tree` by the offers below `ceiling` out of `batch`, which has `weight` arcs, and
/// reports each new cost.
pub(super) fn push<C: Width>(
    arcs: &Adjacency<C>,
    (batch, weight): (&[Source<C>], usize),
    ceiling: C,
    tree: &mut Tree<C>,
    mut report: impl FnMut(Source<C>),
) {
    for round in batch.chunks(batch.len() / (weight / ARCS_A_ROUND + 1) + 1) {
        let costs = &tree.costs[..];
        let screen_share = |share| screen(arcs, share, ceiling, costs);
        let screened: Vec<_> =
            round.par_chunks(round.len() / TASKS_A_ROUND + 1).map(screen_share).collect();
        screened.iter().for_each(|offers| tree.accept(offers, &mut report));
    }
}

/// The offers out of `nodes` that are below `ceiling` and beat `costs`.
///
/// Each stage fetches what the next will read, so that its waits for memory overlap.
fn screen<C: Width>(
    arcs: &Adjacency<C>,
    nodes: &[Source<C>],
    ceiling: C,
    costs: &[C],
) -> Vec<Offer<C>> {
    let (mut found, mut light) = (Vec::new(), Vec::new());
    for (turn, &(tail, base)) in nodes.iter().enumerate() {
        nodes.get(turn + NODES_FETCHED_AHEAD).inspect(|soon| arcs.fetch_bounds(soon.0));
        nodes
            .get(turn + NODES_FETCHED_AHEAD / 2)
            .inspect(|soon| fetch(&arcs.costs, arcs.arcs(soon.0), ARCS_FETCHED_AHEAD));
        let (own, room) = (arcs.arcs(tail), ceiling.minus(base));
        for first in own.clone().step_by(PADDING) {
            fetch(&arcs.costs, first + ARCS_FETCHED_AHEAD..own.end, PADDING);
            let prices = arcs.costs[first..].first_chunk().expect("arcs are padded");
            let within = u32::MAX >> PADDING.saturating_sub(own.end - first);
            let cheap = mask(prices, |price| price < room) & within;
            for arc in ones(cheap.into()).map(|offset| first + offset) {
                prefetch(&arcs.heads, arc);
                light.push((arc as u32, tail, base.plus(arcs.costs[arc])));
            }
            if light.len() >= LIGHT_ARCS_HELD {
                keep_better(arcs, &mut light, costs, &mut found);
            }
        }
    }
    keep_better(arcs, &mut light, costs, &mut found);
    found
}

/// Moves to `found` those of the `light` arcs, with their tails and costs, that beat `costs`.
#[inline(never)]
fn keep_better<C: Width>(
    arcs: &Adjacency<C>,
    light: &mut Vec<(u32, u32, C)>,
    costs: &[C],
    found: &mut Vec<Offer<C>>,
) {
    light.iter_mut().for_each(|(arc, ..)| *arc = arcs.heads[*arc as usize]);
    light.iter().for_each(|&(head, ..)| prefetch(costs, head as usize));
    sift(light, |(head, _, cost)| cost < costs[head as usize]);
    found.extend(light.drain(..).map(|(head, tail, cost)| Offer { tail, head, cost }));
}

/// Starts fetching the costs of the first `most` of `arcs`.
#[inline(always)]
fn fetch<C>(costs: &[C], arcs: Range<usize>, most: usize) {
    let (mut arc, end) = (arcs.start, arcs.end.min(arcs.start + most));
    while arc < end {
        prefetch(costs, arc);
        arc += CACHE_LINE / size_of::<C>();
    }
    prefetch(costs, end);
}

/// Gives each *open* node, whose cost's bits are at least `horizon`, the best offer that leads into
/// it. Then tries the arcs between open nodes again, and reports the costs that those improve.
pub(super) fn pull<C: Width>(
    view: View<C>,
    horizon: u128,
    tree: &mut Tree<C>,
    mut report: impl FnMut(Source<C>),
) {
    let firsts = (0..view.node_count()).into_par_iter().step_by(NODES_A_TASK);
    let (best, mut between): (Vec<_>, Vec<_>) =
        firsts.map(|first| look_back(view, &tree.costs, horizon, first)).unzip();
    best.iter().for_each(|offers| tree.accept(offers, |_| {}));
    let costs = &tree.costs[..];
    between.par_iter_mut().for_each(|arcs: &mut Vec<Offer<C>>| {
        arcs.iter_mut().for_each(|arc| arc.cost = costs[arc.tail as usize].plus(arc.cost));
        sift(arcs, |offer| {
            (offer.cost < costs[offer.head as usize]) & view.is_passable(offer.tail)
        });
    });
    between.iter().for_each(|offers| tree.accept(offers, &mut report));
}

/// For one task's open nodes, the best offer to each, and the arcs into them from open nodes.
fn look_back<C: Width>(
    view: View<C>,
    costs: &[C],
    horizon: u128,
    first: usize,
) -> (Vec<Offer<C>>, Vec<Offer<C>>) {
    let mut open: Vec<u32> = (first as u32..costs.len().min(first + NODES_A_TASK) as u32).collect();
    sift(&mut open, |node| costs[node as usize].bits() >= horizon);
    let (into, mut between, mut count) = (view.into, Vec::new(), 0);
    let best_offer = |(turn, &head): (usize, &u32)| {
        if let Some(soon) = open.get(turn + NODES_FETCHED_AHEAD).map(|&soon| into.arcs(soon)) {
            for arc in [soon.start, soon.end] {
                prefetch(&into.heads, arc);
                prefetch(&into.costs, arc);
            }
        }
        let (mut best, arcs) = ((head, costs[head as usize]), into.arcs(head));
        if between.len() < count + arcs.len() {
            between.resize(2 * (count + arcs.len()), Offer::default());
        }
        for (&tail, &price) in into.heads[arcs.clone()].iter().zip(&into.costs[arcs]) {
            let (base, cost) = (costs[tail as usize], costs[tail as usize].plus(price));
            let is_better = (cost < best.1) & view.is_passable(tail);
            best = select_unpredictable(is_better, (tail, cost), best);
            between[count] = Offer { tail, head, cost: price };
            count += usize::from(base.bits() >= horizon);
        }
        Offer { tail: best.0, head, cost: best.1 }
    };
    let best = open.iter().enumerate().map(best_offer).collect();
    between.truncate(count);
    (best, between)
}
