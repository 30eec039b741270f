//! The sweep for equal costs: breadth-first search, in O(n + m).
//!
//! A level is a list while it is narrow, and goes to `levels` while it is wide.
//!
//! Moore, "The shortest path through a maze", Proceedings of an International Symposium on the
//! Theory of Switching, 1959.

use super::sparse::{Flat, Relaxer};
use super::{Label, Tree, Until, dense, levels::Levels, narrow};
use crate::{branchless::retain, cost::Width, graph::View};

/// A level is wide if it has more arcs than one for this many of the graph's vertices.
const WIDE_SHARE: usize = 8;
/// Pulling starts when the frontier has more than one in this many of the unexplored arcs.
const PULL_SHARE: usize = 10;

/// Carries on from `frontier`, which is in order of cost.
pub(super) fn sweep<C: Width>(
    view: View<C>,
    mut frontier: Vec<Label<C>>,
    step: C,
    mut until: Until<C>,
    tree: &mut Tree<C>,
) {
    let (arcs, mut relaxer, mut next) = ((view.out, Flat(step)), Relaxer::new(), Vec::new());
    let (mut unexplored, has_hubs) = (view.out.arc_count(), !view.extracts().hubs.is_empty());
    while let Some(&(_, level)) = frontier.first()
        && !until.is_met(&tree.costs, level.plus(step).bits())
    {
        // Single steps may have stopped half way through a level.
        if frontier[frontier.len() - 1].1 > level {
            next.extend(frontier.drain(frontier.partition_point(|entry| entry.1 == level)..));
        }
        let weight = if has_hubs { dense::arcs_out_of(view.out, &frontier) } else { 0 };
        unexplored = unexplored.saturating_sub(weight);
        if weight < view.vertex_count() / WIDE_SHARE + dense::LEAST_ARCS || !next.is_empty() {
            relaxer.relax(arcs, &frontier, tree, |new| next.extend_from_slice(new));
        } else {
            let mut levels = Levels::at(view, step, &frontier, &tree.costs);
            if weight > unexplored / PULL_SHARE {
                levels.pull(tree)
            } else {
                levels.push(tree)
            }
            while levels.is_wide() && !until.is_met(&tree.costs, levels.cost.plus(step).bits()) {
                levels.pull(tree);
            }
            levels.frontier().for_each(|label| next.push(label));
        }
        if !view.no_through.is_empty() {
            retain(&mut next, |(vertex, _)| view.is_passable(vertex));
        }
        std::mem::swap(&mut frontier, &mut next);
        next.clear();
        narrow::settle(view, &mut frontier, &mut until, tree);
    }
}
