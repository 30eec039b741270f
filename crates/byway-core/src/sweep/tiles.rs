//! Sharing a sweep of roads among threads.
//!
//! One bucket of a road map is a few microseconds' work, too little to share. So the frontier is
//! cut into tiles, and each runs delta-stepping on its own for a window of many buckets. They share
//! only the costs, which they lower atomically. A tile that runs ahead may label its neighbour's
//! vertices too high, and the neighbour then corrects them, so the costs come out the same in any
//! order. A tile's vertices also fit the cache, which pays even on one thread.
//!
//! Zhang and others, "Optimizing ordered graph algorithms with GraphIt", CGO, 2020, where threads
//! likewise keep to their own buckets.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, AtomicU64};

use rayon::prelude::*;

use super::shared::{SharedCost, SharedCosts};
use super::sparse::{Flat, Relaxer};
use super::{Label, Tree, narrow};
use crate::{VertexId, branchless::retain, cost::Width, graph::View};

/// A smaller graph is swept before another thread has woken.
const LEAST_VERTICES: usize = 1 << 16;
/// The buckets between two meetings of the threads. More means more labels to correct.
const WINDOW: usize = 24;
/// A tile has at least this much of the frontier.
const LEAST_TILE: usize = 96;
/// The passes over the arcs after which the tiles give up.
const MOST_PASSES: usize = 3;
/// The windows with a narrow frontier after which they do, which is enough to cross a long bridge.
const MOST_NARROW_WINDOWS: usize = 64;
const SAMPLES: usize = 128;

/// Whether the graph is large and sparse, and its costs fit an atomic integer.
pub(super) fn suit<C: Width>(view: View<C>) -> bool {
    size_of::<C>() <= 8 && !view.profile.is_dense && view.vertex_count() >= LEAST_VERTICES
}

/// Carries on from `waiting` for as long as tiles pay, and returns what then waits. `uniform` is
/// the cost of every arc, if all sources start at zero and there is one.
pub(super) fn sweep<C: Width>(
    view: View<C>,
    waiting: &[Label<C>],
    uniform: Option<C>,
    tree: &mut Tree<C>,
) -> Vec<Label<C>> {
    match size_of::<C>() {
        4 => sweep_in::<C, AtomicU32>(view, waiting, uniform, tree),
        _ => sweep_in::<C, AtomicU64>(view, waiting, uniform, tree),
    }
}

fn sweep_in<C: Width, A: SharedCost>(
    view: View<C>,
    waiting: &[Label<C>],
    uniform: Option<C>,
    tree: &mut Tree<C>,
) -> Vec<Label<C>> {
    // Sources are the only no-through vertices that are left, so they go first and alone.
    let mut frontier = Vec::new();
    Relaxer::new().relax((view.out, &view.out.costs[..]), waiting, tree, |new| {
        frontier.extend_from_slice(new)
    });
    let costs = SharedCosts::<A>::from(std::mem::take(&mut tree.costs));

    let most_tiles = rayon::current_num_threads() * if is_numbered_locally(view) { 2 } else { 1 };
    let mut tiles: Vec<_> = (0..most_tiles).map(|_| Tile::new()).collect();
    let (mut budget, mut narrow_windows) = (MOST_PASSES * view.out.arc_count(), 0);
    while !frontier.is_empty() && budget > 0 && narrow_windows < MOST_NARROW_WINDOWS {
        narrow_windows += usize::from(frontier.len() <= narrow::FEW);
        let least = frontier.iter().fold(C::INFINITE, |least, label| least.min(label.1));
        let shift = view.profile.bucket_shift;
        let window = Window { view, costs: &costs, first: least.high_bits(shift) as u64, budget };
        let ranges = cut(&frontier, most_tiles);
        let run = |(tile, range): (&mut Tile<C>, Range<VertexId>)| {
            let own = frontier.iter().filter(|label| range.contains(&label.0));
            own.for_each(|&label| tile.buckets[window.bucket(label.1)].push(label));
            tile.run(&window, uniform)
        };
        let work: usize = tiles.par_iter_mut().zip(ranges).with_max_len(1).map(run).sum();
        budget = budget.saturating_sub(work + frontier.len());
        frontier.clear();
        tiles.iter_mut().flat_map(|tile| &mut tile.buckets).for_each(|left| frontier.append(left));
    }
    tree.costs = costs.into_vec();
    retain(&mut frontier, |(vertex, _)| view.is_passable(vertex));
    frontier
}

/// Whether vertices with near numbers are near each other, as in most files of roads. If not, tiles
/// overlap everywhere, and do well only while they all run at once.
fn is_numbered_locally<C: Width>(view: View<C>) -> bool {
    let count = view.vertex_count();
    let is_long = |tail: &usize| {
        let mut heads = view.out.neighbours(*tail as VertexId).iter();
        heads.any(|&head| tail.abs_diff(head as usize) > count / 16)
    };
    (0..count).step_by(count / SAMPLES + 1).filter(is_long).count() < SAMPLES / 16
}

/// Up to `most` ranges that cover all vertices, and have about equal shares of `frontier`.
fn cut<C>(frontier: &[Label<C>], most: usize) -> Vec<Range<VertexId>> {
    let count = (frontier.len() / LEAST_TILE).clamp(1, most);
    let sample = frontier.iter().step_by(frontier.len() / SAMPLES + 1);
    let mut sample: Vec<_> = sample.map(|label| label.0).collect();
    sample.sort_unstable();
    sample[0] = 0;
    let bound = |tile| sample.get(sample.len() * tile / count).copied().unwrap_or(VertexId::MAX);
    (0..count).map(|tile| bound(tile)..bound(tile + 1)).collect()
}

/// What the tiles share between two meetings.
struct Window<'a, C, A> {
    view: View<'a, C>,
    costs: &'a SharedCosts<A>,
    /// The number of the first bucket.
    first: u64,
    /// The most arcs that a tile may relax.
    budget: usize,
}

impl<C: Width, A> Window<'_, C, A> {
    #[inline]
    fn bucket(&self, cost: C) -> usize {
        let number = cost.high_bits(self.view.profile.bucket_shift) as u64;
        (number - self.first).min(WINDOW as u64) as usize
    }
}

/// One thread's part of the frontier.
struct Tile<C> {
    /// The last holds all that lies beyond the window.
    buckets: [Vec<Label<C>>; WINDOW + 1],
    batch: Vec<Label<C>>,
    relaxer: Relaxer<C>,
}

impl<C: Width> Tile<C> {
    fn new() -> Self {
        Self { buckets: [const { Vec::new() }; _], batch: Vec::new(), relaxer: Relaxer::new() }
    }

    /// Empties the window's buckets, unless the budget runs out, and returns the arcs relaxed.
    fn run<A: SharedCost>(&mut self, window: &Window<C, A>, uniform: Option<C>) -> usize {
        let (Self { buckets, batch, relaxer }, mut work) = (self, 0);
        let Window { view, mut costs, budget, .. } = *window;
        for current in 0..WINDOW {
            while !buckets[current].is_empty() && work < budget {
                batch.clear();
                std::mem::swap(batch, &mut buckets[current]);
                work += if let Some(step) = uniform {
                    // A batch is a level, and so is all that it leads to. Few of it are stale.
                    let next = &mut buckets[window.bucket(batch[0].1.plus(step))];
                    if !view.no_through.is_empty() {
                        retain(batch, |(tail, _)| view.is_passable(tail));
                    }
                    relaxer.relax((view.out, Flat(step)), batch, &mut costs, |new| next.extend(new))
                } else {
                    retain(batch, |(tail, cost)| {
                        (cost == costs.get(tail)) & view.is_passable(tail)
                    });
                    relaxer.relax((view.out, &view.out.costs[..]), batch, &mut costs, |new| {
                        new.iter().for_each(|&label| buckets[window.bucket(label.1)].push(label));
                    })
                };
            }
        }
        work
    }
}
