//! Closing or slowing several things at once.
//!
//! For each origin, only the subtrees below what a scenario touches are repaired, so a scenario
//! costs at most one search for each origin.

use std::ops::Range;

use fixedbitset::FixedBitSet;

use super::preorder::{Position, PreorderTree};
use super::repair::{Cut, Repairer};
use super::sidetracks::{Arcs, Context, Sidetracks};
use super::{Demand, Loss, Tally};
use crate::cost::{Wide, Width};
use crate::graph::View;
use crate::{Control, EdgeId, NONE, Result, VertexId};

/// Things that close or slow together.
#[derive(Clone, Debug, Default)]
pub struct Scenario {
    /// The vertices that close.
    pub vertices: Vec<VertexId>,
    /// Edges and what is added to their costs. An infinite surcharge closes its edge.
    pub surcharges: Vec<(EdgeId, Wide)>,
}

/// A pair whose cost a scenario changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Change<C> {
    /// The origin's number among [`Demand::origins`].
    pub origin: usize,
    /// The destination's number among that origin's [`Demand::trips`].
    pub trip: usize,
    /// The cost before.
    pub before: C,
    /// The cost added, which is infinite if the pair is cut off.
    pub extra: C,
}

/// The loss from each scenario to the trips of `origins`, a range of [`Demand::origins`].
///
/// The graph must have [room](crate::graph::AnyGraph::new) for the surcharges.
pub fn scenarios<C: Width>(
    view: View<C>,
    demand: &Demand,
    origins: Range<usize>,
    scenarios: &[Scenario],
    control: &Control,
) -> Result<Tally> {
    control.begin(origins.len());
    let work = |rerouter: &mut Rerouter<C>, losses: &mut Vec<Loss>, _| {
        losses.resize(scenarios.len(), Loss::default());
        for (scenario, loss) in scenarios.iter().zip(losses) {
            control.check()?;
            rerouter.reroute(scenario, |tree, run, extra| loss.divert(tree.demand(run), extra));
        }
        control.advance(1);
        Ok(())
    };
    let parts = for_each_origin(view, (demand, origins), scenarios, control, work)?;
    let tallies = parts.into_iter().map(|(tally, losses)| Tally { losses, ..tally });
    Ok(tallies.fold(Tally::new(scenarios.len()), |all, part| all.merge(&part)))
}

/// The pairs whose cost one scenario changes, in the order of `demand`.
pub fn impact<C: Width>(
    view: View<C>,
    demand: &Demand,
    scenario: &Scenario,
    control: &Control,
) -> Result<Vec<Change<C>>> {
    let origins = 0..demand.origins().len();
    control.begin(origins.len());
    let work = |rerouter: &mut Rerouter<C>, changes: &mut Vec<_>, origin| {
        let mut extras = vec![C::ZERO; rerouter.tree.entries.len()];
        rerouter.reroute(scenario, |_, run, extra| {
            extras[run.start as usize..run.end as usize].fill(extra);
        });
        let tree = &rerouter.tree;
        changes.extend(demand.trips(origin).enumerate().filter_map(|(trip, (end, _))| {
            let extra = *extras.get(tree.positions[end as usize] as usize)?;
            let before = tree.tree.costs[end as usize];
            (extra > C::ZERO).then_some(Change { origin, trip, before, extra })
        }));
        control.advance(1);
        Ok(())
    };
    let parts =
        for_each_origin(view, (demand, origins), std::slice::from_ref(scenario), control, work)?;
    let mut changes: Vec<_> = parts.into_iter().flat_map(|(_, changes)| changes).collect();
    changes.sort_unstable();
    Ok(changes)
}

/// Has `work` try `scenarios` on the tree of each of `origins`, whose number it is given. Returns
/// each thread's tally with nothing closed, and what it made.
pub(super) fn for_each_origin<C: Width, T: Default + Send>(
    view: View<C>,
    (demand, origins): (&Demand, Range<usize>),
    scenarios: &[Scenario],
    control: &Control,
    work: impl Fn(&mut Rerouter<C>, &mut T, usize) -> Result<()> + Sync,
) -> Result<Vec<(Tally, T)>> {
    let edges = scenarios.iter().flat_map(|scenario| &scenario.surcharges);
    let touched: FixedBitSet = edges.map(|&(edge, _)| edge as usize).collect();
    let arcs = Arcs::new(view, |edge| touched.contains(edge as usize));
    let init = || (Rerouter::new(touched.len()), Tally::default(), T::default());
    let threads = control.share(origins.len(), init, |(rerouter, tally, made), task| {
        let index = origins.start + task;
        rerouter.prepare(&arcs, demand.origins()[index], demand.trips(index), tally);
        work(rerouter, made, index)
    })?;
    Ok(threads.into_iter().map(|(_, tally, made)| (tally, made)).collect())
}

#[derive(Default)]
pub(super) struct Rerouter<C: Width> {
    pub(super) tree: PreorderTree<C>,
    pub(super) sidetracks: Sidetracks<C>,
    repairer: Repairer<C>,
    /// By vertex, the demand from the origin in hand.
    demand: Vec<u64>,
    /// By edge, up to the last that a scenario touches: the position that the tree reaches by it,
    /// and its surcharge at present.
    below: Vec<Position>,
    surcharges: Vec<Option<C>>,
    cuts: Vec<Cut>,
}

impl<C: Width> Rerouter<C> {
    fn new(edges: usize) -> Self {
        Self { below: vec![NONE; edges], surcharges: vec![None; edges], ..Self::default() }
    }

    fn prepare(
        &mut self,
        arcs: &Arcs<C>,
        origin: VertexId,
        trips: impl Iterator<Item = (VertexId, u64)>,
        tally: &mut Tally,
    ) {
        self.tree.grow(arcs.view, origin);
        self.demand.clear();
        self.demand.resize(arcs.view.vertex_count(), 0);
        for (destination, amount) in trips {
            let cost = self.tree.tree.costs[destination as usize];
            tally.count(arcs.view.offset_cost(cost, origin, destination), amount);
            self.demand[destination as usize] += amount;
        }
        self.tree.load(|vertex| self.demand[vertex as usize]);
        self.sidetracks.list(arcs, &self.tree);
        self.below.fill(NONE);
        for (&position, &edge) in self.tree.positions.iter().zip(&self.sidetracks.tree_edges) {
            self.below.get_mut(edge as usize).into_iter().for_each(|below| *below = position);
        }
    }

    /// Tells `divert` of each run of positions whose route the scenario touches.
    pub(super) fn reroute(
        &mut self,
        scenario: &Scenario,
        mut divert: impl FnMut(&PreorderTree<C>, Range<Position>, C),
    ) {
        let Self { tree, sidetracks, repairer, below, surcharges, cuts, .. } = self;
        let closed = scenario.vertices.iter().map(|&vertex| tree.positions[vertex as usize]);
        cuts.clear();
        cuts.extend(closed.map(|top| Cut { top, closes_vertex: true }));
        for &(edge, more) in &scenario.surcharges {
            let surcharge = surcharges[edge as usize].get_or_insert_default();
            *surcharge = surcharge.plus(C::from_wide(more));
            cuts.push(Cut { top: below[edge as usize], closes_vertex: false });
        }
        cuts.retain(|cut| cut.top != NONE);
        cuts.sort_unstable();
        let surcharge = |edge: EdgeId| *surcharges.get(edge as usize)?;
        let divert = |run, extra| divert(tree, run, extra);
        repairer.repair(Context { tree, sidetracks }, cuts, surcharge, divert);
        scenario.surcharges.iter().for_each(|&(edge, _)| surcharges[edge as usize] = None);
    }
}
