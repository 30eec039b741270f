//! Trying all the arcs out of a batch of nodes.
//!
//! On roads a search's time goes to mispredicted branches, one for a node's degree and one for
//! each comparison, and to the cache misses that they keep from overlapping. So arcs are first
//! copied into a flat list, a fixed number at a time, and the list is then applied without a
//! branch. On dense graphs few arcs improve anything, so threads first screen them out.

use std::ops::Range;

use rayon::prelude::*;

use super::Source;
use crate::cost::Width;
use crate::graph::{Adjacency, LANES};

/// Offers held at once: enough to overlap their cache misses, and few enough to stay in cache.
const CAPACITY: usize = 256;
/// Batches with more arcs than this are screened on all threads.
const ARCS_FOR_THREADS: usize = 1 << 15;
/// Nodes screened between updates of the costs, which keep later screening strict.
const NODES_A_ROUND: usize = 1 << 12;

/// Where a sweep finds the costs of arcs.
pub(super) trait Prices<C>: Copy + Sync {
    fn lanes(self, first_arc: usize) -> [C; LANES];
    fn of(self, arcs: Range<usize>) -> impl Iterator<Item = C>;
}

impl<C: Width> Prices<C> for &[C] {
    #[inline]
    fn lanes(self, first_arc: usize) -> [C; LANES] {
        *self[first_arc..].first_chunk().expect("arcs are padded")
    }

    #[inline]
    fn of(self, arcs: Range<usize>) -> impl Iterator<Item = C> {
        self[arcs].iter().copied()
    }
}

/// One cost for every arc, which saves reading them.
#[derive(Clone, Copy)]
pub(super) struct Flat<C>(pub(super) C);

impl<C: Width> Prices<C> for Flat<C> {
    #[inline]
    fn lanes(self, _: usize) -> [C; LANES] {
        [self.0; LANES]
    }

    #[inline]
    fn of(self, arcs: Range<usize>) -> impl Iterator<Item = C> {
        arcs.map(move |_| self.0)
    }
}

pub(super) struct Relaxer<'a, C, P> {
    arcs: &'a Adjacency<C>,
    prices: P,
    heads: [u32; CAPACITY + LANES],
    offers: [C; CAPACITY + LANES],
    improved: [Source<C>; CAPACITY + LANES],
}

impl<'a, C: Width, P: Prices<C>> Relaxer<'a, C, P> {
    pub(super) fn new(arcs: &'a Adjacency<C>, prices: P) -> Self {
        Self { arcs, prices, heads: [0; _], offers: [C::ZERO; _], improved: [(0, C::ZERO); _] }
    }

    /// The number of arcs out of `batch`.
    #[inline]
    pub(super) fn weigh(&self, batch: &[Source<C>]) -> usize {
        batch.iter().map(|&(node, _)| self.arcs.arcs(node).len()).sum()
    }

    /// Lowers `costs` along the `weight` arcs out of `batch`, and reports each new cost.
    #[inline]
    pub(super) fn relax(
        &mut self,
        batch: &[Source<C>],
        weight: usize,
        costs: &mut [C],
        mut report: impl FnMut(&[Source<C>]),
    ) {
        if weight > ARCS_FOR_THREADS && weight > 2 * LANES * batch.len() {
            return self.relax_on_threads(batch, costs, report);
        }
        let mut held = 0;
        for &(node, base) in batch {
            let Range { start: mut arc, end } = self.arcs.arcs(node);
            loop {
                let offers = self.prices.lanes(arc).map(|price| base.plus(price));
                self.heads[held..held + LANES].copy_from_slice(&self.arcs.heads[arc..arc + LANES]);
                self.offers[held..held + LANES].copy_from_slice(&offers);
                held += (end - arc).min(LANES);
                if held >= CAPACITY {
                    report(self.apply(std::mem::take(&mut held), costs));
                }
                arc += LANES;
                if arc >= end {
                    break;
                }
            }
        }
        report(self.apply(held, costs));
    }

    #[inline]
    fn apply(&mut self, held: usize, costs: &mut [C]) -> &[Source<C>] {
        let mut count = 0;
        for (&head, &offer) in self.heads[..held].iter().zip(&self.offers) {
            let cost = &mut costs[head as usize];
            self.improved[count] = (head, offer);
            count += usize::from(offer < *cost);
            *cost = offer.min(*cost);
        }
        &self.improved[..count]
    }

    fn relax_on_threads(
        &self,
        batch: &[Source<C>],
        costs: &mut [C],
        mut report: impl FnMut(&[Source<C>]),
    ) {
        let mut rest = batch;
        while !rest.is_empty() {
            // Early in a sweep the nodes are hubs, and a few of them are a round's worth.
            let mut weight = 0;
            let is_short = |&&(node, _): &&Source<C>| {
                let short = weight < 8 * ARCS_FOR_THREADS;
                weight += self.arcs.arcs(node).len();
                short
            };
            let round;
            (round, rest) =
                rest.split_at(rest.iter().take(NODES_A_ROUND).take_while(is_short).count());
            let screened: Vec<Vec<Source<C>>> = round
                .par_iter()
                .fold(Vec::new, |found, &source| self.screen(source, costs, found))
                .collect();
            for mut offers in screened {
                offers.retain(|&(head, offer)| {
                    let cost = &mut costs[head as usize];
                    offer < std::mem::replace(cost, offer.min(*cost))
                });
                report(&offers);
            }
        }
    }

    #[inline]
    fn screen(
        &self,
        (node, base): Source<C>,
        costs: &[C],
        mut found: Vec<Source<C>>,
    ) -> Vec<Source<C>> {
        let arcs = self.arcs.arcs(node);
        for (&head, price) in self.arcs.heads[arcs.clone()].iter().zip(self.prices.of(arcs)) {
            let offer = base.plus(price);
            if offer < costs[head as usize] {
                found.push((head, offer));
            }
        }
        found
    }
}

/// Keeps the entries that pass `test`, without a branch on each.
#[inline]
pub(crate) fn sift<T: Copy>(entries: &mut Vec<T>, test: impl Fn(T) -> bool) {
    let mut kept = 0;
    for index in 0..entries.len() {
        let entry = entries[index];
        entries[kept] = entry;
        kept += usize::from(test(entry));
    }
    entries.truncate(kept);
}
