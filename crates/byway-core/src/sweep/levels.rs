//! The sweep for equal costs: Beamer's direction-optimising breadth-first search.
//!
//! A small frontier pushes to its neighbours. Once it holds a good share of the arcs, it is
//! cheaper for each unreached node to look for one neighbour in the frontier and stop there.

use rayon::prelude::*;

use super::dense::{self, NODES_A_TASK};
use super::sparse::{Flat, Relaxer, sift};
use super::{Source, Tree, Until};
use crate::matrix::ones;
use crate::{NONE, cost::Width, graph::View, prefetch::prefetch};

/// Pulling starts when the frontier has more than one in this many of the unexplored arcs.
const PULL_SHARE: usize = 15;
/// It goes on while the frontier has more than one in this many of the nodes.
const KEEP_PULLING_SHARE: usize = 40;
const NODES_FETCHED_AHEAD: usize = 24;
const WORD: usize = u64::BITS as usize;

pub(super) fn sweep<C: Width>(
    view: View<C>,
    sources: &[Source<C>],
    step: C,
    mut until: Until<C>,
    tree: &mut Tree<C>,
) {
    let (arcs, mut relaxer) = ((view.out, Flat(step)), Relaxer::new());
    let (mut frontier, mut next) = (sources.to_vec(), Vec::new());
    let mut unexplored = view.out.arc_count();
    while let Some(&(_, level)) = frontier.first()
        && !until.is_met(&tree.costs, level.plus(step).bits())
    {
        let weight = if view.profile.is_dense { dense::weigh(view.out, &frontier) } else { 0 };
        unexplored = unexplored.saturating_sub(weight);
        if weight < dense::LEAST_ARCS {
            relaxer.relax(arcs, &frontier, tree, |entry| next.push(entry));
        } else if weight < unexplored / PULL_SHARE + view.node_count() / 4 {
            dense::push(arcs, &frontier, C::INFINITE, tree, |entry| next.push(entry));
        } else {
            next = pull_levels(view, &frontier, step, &mut until, tree);
        }
        if !view.no_through.is_empty() {
            sift(&mut next, |(node, _)| view.is_passable(node));
        }
        std::mem::swap(&mut frontier, &mut next);
        next.clear();
    }
}

/// Pulls for as long as the frontier stays large, and returns the last one.
fn pull_levels<C: Width>(
    view: View<C>,
    frontier: &[Source<C>],
    step: C,
    until: &mut Until<C>,
    tree: &mut Tree<C>,
) -> Vec<Source<C>> {
    let mut bits = vec![0_u64; view.node_count().div_ceil(WORD)];
    frontier
        .iter()
        .for_each(|&(node, _)| bits[node as usize / WORD] |= 1 << (node as usize % WORD));
    let mut level = frontier[0].1;
    loop {
        level = level.plus(step);
        let mut reached = vec![0; bits.len()];
        let mut previous: Vec<_> = tree.previous.chunks_mut(NODES_A_TASK).collect();
        previous.resize_with(bits.len().div_ceil(NODES_A_TASK / WORD), Default::default);
        let tasks = (
            tree.costs.par_chunks_mut(NODES_A_TASK),
            previous,
            reached.par_chunks_mut(NODES_A_TASK / WORD),
        );
        let pull_task = |(task, labels)| pull(view, &bits, level, task * NODES_A_TASK, labels);
        let count: usize = tasks.into_par_iter().enumerate().map(pull_task).sum();
        bits = reached;
        if count <= view.node_count() / KEEP_PULLING_SHARE
            || until.is_met(&tree.costs, level.plus(step).bits())
        {
            let words = bits.into_iter().enumerate();
            return words
                .flat_map(|(word, bits)| {
                    ones(bits).map(move |bit| ((word * WORD + bit) as u32, level))
                })
                .collect();
        }
    }
}

/// Gives `level` to the nodes from `first` on that have a neighbour in `frontier`, and counts them.
fn pull<C: Width>(
    view: View<C>,
    frontier: &[u64],
    level: C,
    first: usize,
    (costs, previous, reached): (&mut [C], &mut [u32], &mut [u64]),
) -> usize {
    let mut open: Vec<u32> = (0..costs.len() as u32).collect();
    sift(&mut open, |node| costs[node as usize] == C::INFINITE);
    let is_in_frontier =
        |tail: &u32| frontier[*tail as usize / WORD] >> (*tail as usize % WORD) & 1 == 1;
    let mut count = 0;
    for (turn, &node) in open.iter().enumerate() {
        if let Some(&soon) = open.get(turn + NODES_FETCHED_AHEAD) {
            prefetch(&view.into.heads, view.into.arcs(first as u32 + soon).start);
        }
        let tail = view
            .into
            .neighbours(first as u32 + node)
            .iter()
            .copied()
            .find(is_in_frontier)
            .unwrap_or(NONE);
        if tail != NONE {
            let node = node as usize;
            costs[node] = level;
            if let Some(slot) = previous.get_mut(node) {
                *slot = tail;
            }
            reached[node / WORD] |=
                u64::from(view.is_passable((first + node) as u32)) << (node % WORD);
            count += 1;
        }
    }
    count
}
