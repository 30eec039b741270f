//! Trying the arcs of vertices that have many each.
//!
//! Few of them improve anything, so threads screen them against the costs as they stand, and the
//! survivors are then applied in order.

use std::hint::select_unpredictable;

use rayon::prelude::*;

use super::sparse::Held;
use super::tree::Relaxation;
use super::{Label, Tree};
use crate::graph::{Csr, View};
use crate::{NONE, VertexId, branchless::retain, cost::Width, memory::prefetch};

/// Batches with fewer arcs are not worth waking a thread for.
pub(super) const LEAST_ARCS: usize = 1 << 14;
/// The most arcs screened between updates of the costs, which keep later screening strict.
const ARCS_A_ROUND: usize = 1 << 19;
const TASKS_A_ROUND: usize = 16;
pub(super) const VERTICES_A_TASK: usize = 1 << 12;

/// The number of arcs out of `batch`.
pub(super) fn arcs_out_of<C: Width>(arcs: &Csr<C>, batch: &[Label<C>]) -> usize {
    batch.iter().map(|&(vertex, _)| arcs.arc_ids(vertex).len()).sum()
}

/// Improves `tree` along the arcs out of `batch`, which has `weight` of them, and reports each new
/// cost.
pub(super) fn push<C: Width>(
    arcs: &Csr<C>,
    (batch, weight): (&[Label<C>], usize),
    tree: &mut Tree<C>,
    mut report: impl FnMut(Label<C>),
) {
    for round in batch.chunks(batch.len() / (weight / ARCS_A_ROUND + 1) + 1) {
        let costs = &tree.costs[..];
        let screen_share = |share| screen(arcs, share, costs);
        let screened: Vec<_> =
            round.par_chunks(round.len() / TASKS_A_ROUND + 1).map(screen_share).collect();
        screened.iter().for_each(|relaxations| tree.accept(relaxations, &mut report));
    }
}

/// The relaxations out of `vertices` that beat `costs`.
fn screen<C: Width>(arcs: &Csr<C>, vertices: &[Label<C>], costs: &[C]) -> Vec<Relaxation<C>> {
    let mut found = Vec::new();
    Held::new().gather((arcs, &arcs.costs[..]), vertices, |held, count| {
        let mut kept = found.len();
        found.resize(kept + count, Relaxation::default());
        for relaxation in held.relaxations(count) {
            found[kept] = relaxation;
            kept += usize::from(relaxation.cost < costs[relaxation.head as usize]);
        }
        found.truncate(kept);
    });
    found
}

/// Gives each *open* vertex, whose cost's bits are at least `horizon`, the best relaxation that leads into
/// it. Then tries the arcs between open vertices again, and reports the costs that those improve.
pub(super) fn pull<C: Width>(
    view: View<C>,
    horizon: u128,
    tree: &mut Tree<C>,
    mut report: impl FnMut(Label<C>),
) {
    let firsts = (0..view.vertex_count()).into_par_iter().step_by(VERTICES_A_TASK);
    let (best, mut between): (Vec<_>, Vec<_>) =
        firsts.map(|first| look_back(view, &tree.costs, horizon, first)).unzip();
    best.iter().for_each(|relaxations| tree.accept(relaxations, |_| {}));
    let costs = &tree.costs[..];
    between.par_iter_mut().for_each(|arcs: &mut Vec<Relaxation<C>>| {
        arcs.iter_mut().for_each(|arc| arc.cost = costs[arc.tail as usize].plus(arc.cost));
        retain(arcs, |relaxation| {
            (relaxation.cost < costs[relaxation.head as usize]) & view.is_passable(relaxation.tail)
        });
    });
    between.iter().for_each(|relaxations| tree.accept(relaxations, &mut report));
}

/// For one task's open vertices, the best relaxation to each, and the arcs into them from open vertices.
fn look_back<C: Width>(
    view: View<C>,
    costs: &[C],
    horizon: u128,
    first: usize,
) -> (Vec<Relaxation<C>>, Vec<Relaxation<C>>) {
    let own = first..costs.len().min(first + VERTICES_A_TASK);
    let mut open: Vec<_> = own.clone().map(|vertex| (vertex as VertexId, C::ZERO)).collect();
    retain(&mut open, |(vertex, _)| costs[vertex as usize].bits() >= horizon);
    let mut best: Vec<_> = own
        .map(|head| Relaxation { tail: NONE, head: head as VertexId, cost: costs[head] })
        .collect();
    let mut between = Vec::new();
    Held::new().gather((view.into, &view.into.costs[..]), &open, |held, count| {
        held.labels(count).for_each(|(tail, _)| prefetch(costs, tail as usize));
        let mut kept = between.len();
        between.resize(kept + count, Relaxation::default());
        // These arcs are seen from their heads.
        for Relaxation { tail: head, head: tail, cost: price } in held.relaxations(count) {
            let (base, known) = (costs[tail as usize], &mut best[head as usize - first]);
            let is_better = (base.plus(price) < known.cost) & view.is_passable(tail);
            (known.tail, known.cost) =
                select_unpredictable(is_better, (tail, base.plus(price)), (known.tail, known.cost));
            between[kept] = Relaxation { tail, head, cost: price };
            kept += usize::from(base.bits() >= horizon);
        }
        between.truncate(kept);
    });
    retain(&mut best, |relaxation| relaxation.tail != NONE);
    (best, between)
}
