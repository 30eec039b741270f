//! The sweep for equal costs: Beamer's direction-optimising breadth-first search.
//!
//! A small frontier pushes to its neighbours. Once it holds a good share of the arcs, it is
//! cheaper for each unreached node to look for one neighbour in the frontier and stop there.

use fixedbitset::FixedBitSet;
use rayon::prelude::*;

use super::relax::{Flat, Relaxer, sift};
use super::{Source, Until};
use crate::{cost::Width, graph::View};

/// Pulling starts when the frontier has more than one in this many of the unexplored arcs.
const PULL_SHARE: usize = 15;
const NODES_A_TASK: usize = 1 << 12;

pub(super) fn sweep<C: Width>(
    view: View<C>,
    sources: &[Source<C>],
    step: C,
    mut until: Until<C>,
    costs: &mut [C],
) {
    let mut relaxer = Relaxer::new(view.out, Flat(step));
    let (mut frontier, mut next) = (sources.to_vec(), Vec::new());
    let mut unexplored = view.out.arc_count();
    while let Some(&(_, level)) = frontier.first()
        && !until.is_met(costs, level.plus(step).bits())
    {
        let weight = relaxer.weigh(&frontier);
        unexplored = unexplored.saturating_sub(weight);
        // A pull looks at every node, which a thin frontier never repays.
        if weight > unexplored / PULL_SHARE + costs.len() / 4 + NODES_A_TASK {
            pull(view, &frontier, level.plus(step), costs, &mut next);
        } else {
            relaxer.relax(&frontier, weight, costs, |reached| next.extend_from_slice(reached));
        }
        if !view.no_through.is_empty() {
            sift(&mut next, |(node, _)| view.is_passable(node));
        }
        std::mem::swap(&mut frontier, &mut next);
        next.clear();
    }
}

fn pull<C: Width>(
    view: View<C>,
    frontier: &[Source<C>],
    level: C,
    costs: &mut [C],
    next: &mut Vec<Source<C>>,
) {
    let mut in_frontier = FixedBitSet::with_capacity(costs.len());
    frontier.iter().for_each(|&(node, _)| in_frontier.insert(node as usize));
    let reach = |(task, costs): (usize, &mut [C])| {
        let mut reached = Vec::new();
        for (node, cost) in ((task * NODES_A_TASK) as u32..).zip(costs) {
            if *cost == C::INFINITE
                && view
                    .into
                    .neighbours(node)
                    .iter()
                    .any(|&tail| in_frontier.contains(tail as usize))
            {
                *cost = level;
                reached.push((node, level));
            }
        }
        reached
    };
    let reached: Vec<_> = costs.par_chunks_mut(NODES_A_TASK).enumerate().map(reach).collect();
    next.reserve(reached.iter().map(Vec::len).sum());
    reached.iter().for_each(|part| next.extend_from_slice(part));
}
