//! The sweep for general costs: delta-stepping.
//!
//! Vertices wait in buckets of cost, and the cheapest bucket is relaxed as one batch until it stays
//! empty. With costs of 0 and 1 the buckets are one wide, and this is 0-1 BFS. A vertex that
//! improves within its bucket is relaxed again, and a graph can be built to make that quadratic.
//! So after a few passes over the arcs Dijkstra's algorithm takes over, for O(m log n) at worst.
//!
//! Meyer and Sanders, "Δ-stepping: a parallelizable shortest path algorithm", Journal of
//! Algorithms 49(1), 2003.

use super::buckets::Buckets;
use super::sparse::Relaxer;
use super::{Label, Tree, Until, dense, narrow};
use crate::graph::{Csr, OutArc, View};
use crate::{NONE, branchless::retain, cost::Width, search::Search};

/// The passes over the arcs after which Dijkstra's algorithm takes over.
const MOST_PASSES: usize = 6;

/// A dense graph's hubs have been met once one in this many of the arcs has been relaxed.
const HUB_SHARE: usize = 512;

/// Carries on from the `batch` that `sources` have led to, and says how it ended.
pub(super) fn sweep<C: Width>(
    view: View<C>,
    sources: &[Label<C>],
    batch: Vec<Label<C>>,
    until: Until<C>,
    tree: &mut Tree<C>,
) -> End {
    let (relaxer, buckets) = (Relaxer::new(), Buckets::new(view.profile.bucket_shift));
    let Err(end) = DeltaStepping { view, until, tree, relaxer, buckets, batch, work: 0 }.run();
    if end == End::OverBudget {
        *tree = dijkstra(view, sources);
    }
    end
}

/// Why the steps stop.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum End {
    Finished,
    OverBudget,
}

struct DeltaStepping<'a, 'b, C> {
    view: View<'a, C>,
    until: Until<'b, C>,
    tree: &'a mut Tree<C>,
    relaxer: Relaxer<C>,
    buckets: Buckets<C>,
    /// The vertices to relax next.
    batch: Vec<Label<C>>,
    /// The number of arcs relaxed so far.
    work: usize,
}

impl<C: Width> DeltaStepping<'_, '_, C> {
    fn run(&mut self) -> Result<!, End> {
        self.relax_batch(self.view.out)?;
        self.take_bucket()?;
        if let Some((band, light)) = &self.view.extracts().light {
            while self.work <= dense::LEAST_ARCS + self.view.out.arc_count() / HUB_SHARE {
                self.step()?;
            }
            self.settle_hubs(*band, light)?;
        }
        loop {
            self.step()?;
        }
    }

    /// Relaxes the batch and takes the next. While few vertices wait, they go one at a time.
    #[inline(always)]
    fn step(&mut self) -> Result<(), End> {
        let are_few = self.buckets.drain_if_few(&mut self.batch, narrow::FEW);
        self.drop_stale();
        if are_few {
            narrow::settle(self.view, &mut self.batch, &mut self.until, self.tree);
        }
        self.relax_batch(self.view.out)?;
        self.take_bucket()
    }

    /// In a dense graph nearly all arcs join hubs, which the cheapest arcs settle within a narrow
    /// `band` of cost. So this takes only the `light` arcs, and makes up for the others after.
    fn settle_hubs(&mut self, band: C, light: &Csr<C>) -> Result<(), End> {
        let least = self.batch.iter().fold(C::INFINITE, |least, label| least.min(label.1));
        let horizon = self.buckets.floor(least.plus(band));
        loop {
            self.drop_stale();
            self.relax_batch(light)?;
            match self.buckets.pop_into(&mut self.batch) {
                Some(floor) if floor < horizon => self.stop_if_met(floor)?,
                _ => break,
            }
        }
        self.catch_up(horizon);
        self.take_bucket()
    }

    /// Makes the skipped relaxations, from whichever side of `horizon` has fewer arcs, and queues
    /// the vertices beyond it that may improve others.
    fn catch_up(&mut self, horizon: u128) {
        let (view, tree) = (self.view, &mut *self.tree);
        let mut buckets = Buckets::new(view.profile.bucket_shift);
        let is_settled =
            |&(tail, cost): &Label<C>| (cost.bits() < horizon) & view.is_passable(tail);
        let degree = |label: Label<C>| view.out.degree(label.0) * usize::from(is_settled(&label));
        let arcs: usize = tree.labels().map(degree).sum();
        if 2 * arcs < view.out.arc_count() {
            let settled: Vec<_> = tree.labels().filter(is_settled).collect();
            dense::push(view.out, (&settled, arcs), tree, |_| {});
            let is_open = |&(_, cost): &Label<C>| cost.bits() >= horizon && cost != C::INFINITE;
            tree.labels().filter(is_open).for_each(|label| buckets.push(label));
        } else {
            dense::pull(view, horizon, tree, |label| buckets.push(label));
        }
        self.buckets = buckets;
    }

    /// Relaxes the arcs of `csr` out of the batch.
    #[inline(always)]
    fn relax_batch(&mut self, csr: &Csr<C>) -> Result<(), End> {
        let Self { view, tree, relaxer, buckets, batch, work, .. } = self;
        let mut queue = |label| buckets.push(label);
        let arcs = if view.profile.is_dense { dense::arcs_out_of(csr, batch) } else { 0 };
        if arcs < dense::LEAST_ARCS {
            let queue_all = |new: &[Label<C>]| new.iter().copied().for_each(&mut queue);
            *work += relaxer.relax((csr, &csr.costs[..]), batch, *tree, queue_all);
        } else {
            dense::push(csr, (batch, arcs), tree, queue);
            *work += arcs;
        }
        if *work > MOST_PASSES * view.out.arc_count() { Err(End::OverBudget) } else { Ok(()) }
    }

    #[inline(always)]
    fn take_bucket(&mut self) -> Result<(), End> {
        let floor = self.buckets.pop_into(&mut self.batch).ok_or(End::Finished)?;
        self.stop_if_met(floor)
    }

    #[inline(always)]
    fn stop_if_met(&mut self, floor: u128) -> Result<(), End> {
        if self.until.is_met(&self.tree.costs, floor) { Err(End::Finished) } else { Ok(()) }
    }

    /// Drops the vertices that have improved since they were queued, or may not be passed.
    #[inline(always)]
    fn drop_stale(&mut self) {
        let (view, costs) = (self.view, &self.tree.costs[..]);
        retain(&mut self.batch, |(tail, cost)| {
            (costs[tail as usize] == cost) & view.is_passable(tail)
        });
    }
}

fn dijkstra<C: Width>(view: View<C>, sources: &[Label<C>]) -> Tree<C> {
    let mut search = Search::new(view.vertex_count());
    sources.iter().for_each(|&(head, cost)| search.enter(NONE, OutArc { head, edge: NONE, cost }));
    // A no-through source may be left only at the cost that it starts with.
    for &(source, spent) in sources {
        for arc in view.out_arcs(source) {
            search.enter(source, OutArc { cost: spent.plus(arc.cost), ..arc });
        }
    }
    while let Some((_, vertex)) = search.pop() {
        if view.is_passable(vertex) {
            search.relax(vertex, view.out_arcs(vertex));
        }
    }
    let mut previous = vec![NONE; view.vertex_count()];
    for &vertex in search.touched() {
        previous[vertex as usize] = search.parent(vertex).map_or(NONE, |parent| parent.vertex);
    }
    Tree { costs: search.into_costs(), previous }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reference::Plain;

    /// Each step along a cheap chain improves a hub, and the hub its many spokes, within one bucket.
    #[test]
    fn a_graph_that_keeps_improving_falls_back_on_dijkstra() {
        let (chain, hub, mut plain) = (200, 200, Plain::new(1200));
        for step in 0..chain {
            plain.add(step, (step + 1) % chain, 1, false);
            plain.add(step, hub, u64::from(3 * (chain - step)), false);
        }
        (hub + 1..1200).for_each(|spoke| plain.add(hub, spoke, 1 << 20, false));
        let (graph, sources) = (plain.graph(), [(0, 0)]);
        let mut tree = Tree { costs: vec![u64::MAX; 1200], previous: Vec::new() };
        tree.costs[0] = 0;
        let end = sweep(graph.forward(), &sources, sources.into(), Until::Everywhere, &mut tree);
        assert_eq!((end, tree.costs), (End::OverBudget, plain.costs_from(0)));
        assert_eq!(tree.previous[hub as usize], chain - 1);
    }
}
