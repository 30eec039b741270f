//! Where the trips that a closure hits go instead.
//!
//! A repair reconnects each run of positions by one arc. With the tree, that arc closes a cycle,
//! and the trips that enter by it move from one side of the cycle to the other. The change in every
//! edge's flow is the sum of those cycles, which costs their length on top of the repair.

use std::{cmp::Reverse, ops::Range};

use fixedbitset::FixedBitSet;
use foldhash::HashMap;

use super::preorder::Position;
use super::scenarios::{Rerouter, for_each_origin};
use super::sidetracks::Context;
use super::{Change, Demand, Scenario};
use crate::graph::View;
use crate::{Control, EdgeId, NONE, Result, VertexId, cost::Width};

/// What one scenario does to the traffic, along one fixed choice among tied routes.
#[derive(Clone, Debug, Default)]
pub struct Diversion<C> {
    /// The demand that each edge gains or loses.
    pub changes: HashMap<EdgeId, i128>,
    /// The smaller side, for each origin that has trips cut off.
    pub cut_off: FixedBitSet,
    /// The pairs that lose most, worst first. For variety, no origin has more than its share of
    /// them, and no two of those take the same way round.
    pub hardest_hit: Vec<Change<C>>,
}

/// What a pair loses: its demand if it is cut off, and otherwise demand × extra cost.
type Harm = (u64, u128);

/// The diversion that each scenario causes, with up to `listed` of the pairs that it hits.
pub fn diversions<C: Width>(
    view: View<C>,
    demand: &Demand,
    scenarios: &[Scenario],
    listed: usize,
    control: &Control,
) -> Result<Vec<Diversion<C>>> {
    let surcharges = Vec::from_iter(scenarios.iter().map(|scenario| {
        let mut sums = HashMap::<EdgeId, C>::default();
        for &(edge, more) in &scenario.surcharges {
            let sum = sums.entry(edge).or_default();
            *sum = sum.plus(C::from_wide(more));
        }
        sums
    }));
    let share = listed.div_ceil(demand.origins().len().max(1));
    let work = |rerouter: &mut Rerouter<C>, found: &mut Vec<Found<C>>, origin| {
        found.resize_with(scenarios.len(), Found::default);
        let mut runs = Runs { all: Vec::new(), at: vec![NONE; rerouter.tree.entries.len()] };
        for ((scenario, surcharges), found) in scenarios.iter().zip(&surcharges).zip(found) {
            control.check()?;
            rerouter.reroute(scenario, |_, run, extra| runs.push(run, extra));
            let context = Context { tree: &rerouter.tree, sidetracks: &rerouter.sidetracks };
            runs.move_trips(view, context, surcharges, &mut found.changes);
            runs.mark_cut_off(context, &scenario.vertices, &mut found.cut_off);
            found
                .hits
                .extend(runs.hardest_hit(context, share).into_iter().map(|hit| (hit, origin)));
            runs.clear();
        }
        Ok(())
    };
    let origins = 0..demand.origins().len();
    let mut whole = Vec::from_iter(scenarios.iter().map(|_| Found::default()));
    for (_, found) in for_each_origin(view, (demand, origins), scenarios, control, work)? {
        whole.iter_mut().zip(found).for_each(|(whole, found)| whole.merge(found));
    }
    Ok(whole.into_iter().map(|found| found.finish(demand, listed)).collect())
}

struct Hit<C> {
    harm: Harm,
    destination: VertexId,
    before: C,
    extra: C,
}

/// One thread's share of a [`Diversion`].
#[derive(Default)]
struct Found<C> {
    changes: HashMap<EdgeId, i128>,
    cut_off: FixedBitSet,
    hits: Vec<(Hit<C>, usize)>,
}

impl<C: Width> Found<C> {
    fn merge(&mut self, other: Self) {
        for (edge, change) in other.changes {
            *self.changes.entry(edge).or_default() += change;
        }
        self.cut_off.union_with(&other.cut_off);
        self.hits.extend(other.hits);
    }

    fn finish(mut self, demand: &Demand, listed: usize) -> Diversion<C> {
        self.hits.sort_by_key(|(hit, origin)| (Reverse(hit.harm), *origin));
        let change = |(Hit { destination, before, extra, .. }, origin)| {
            let trip = demand.trips(origin).position(|trip| trip.0 == destination)?;
            Some(Change { origin, trip, before, extra })
        };
        let hardest_hit = self.hits.into_iter().filter_map(change).take(listed).collect();
        Diversion { changes: self.changes, cut_off: self.cut_off, hardest_hit }
    }
}

/// The runs of one repair and their extra costs, in the order in which they were settled.
struct Runs<C> {
    all: Vec<(Range<Position>, C)>,
    /// By position, its run, or `NONE` where the tree is intact.
    at: Vec<u32>,
}

impl<C: Width> Runs<C> {
    fn push(&mut self, run: Range<Position>, extra: C) {
        self.at[run.start as usize..run.end as usize].fill(self.all.len() as u32);
        self.all.push((run, extra));
    }

    fn clear(&mut self) {
        for (run, _) in self.all.drain(..) {
            self.at[run.start as usize..run.end as usize].fill(NONE);
        }
    }

    fn move_trips(
        &self,
        view: View<C>,
        context @ Context { tree, .. }: Context<C>,
        surcharges: &HashMap<EdgeId, C>,
        changes: &mut HashMap<EdgeId, i128>,
    ) {
        let mut entering = Vec::from_iter(self.all.iter().map(|run| tree.demand(run.0.clone())));
        for (index, (run, extra)) in self.all.iter().enumerate().rev() {
            if *extra == C::INFINITE || entering[index] == 0 {
                continue;
            }
            let arcs = view.reversed().out_arcs(tree.entries[run.start as usize].vertex);
            let ways = arcs.filter_map(|arc| {
                let tail = tree.positions[arc.head as usize];
                let earlier = *self.at.get(tail as usize)? as usize;
                let more = self.all.get(earlier).map_or(C::ZERO, |run| run.1);
                let cost = tree.tree.costs[arc.head as usize].plus(more).plus(arc.cost);
                let cost = cost.plus(surcharges.get(&arc.edge).copied().unwrap_or_default());
                let is_usable = (tail == 0 || view.is_passable(arc.head))
                    && !(index..self.all.len()).contains(&earlier);
                is_usable.then(|| (cost, arc.edge != context.tree_edge(run.start), arc.edge, tail))
            });
            let (.., edge, mut gaining) = ways.min().expect("the repair came by some arc");
            let (amount, mut losing) = (entering[index], run.start);
            if let Some(earlier) = entering.get_mut(self.at[gaining as usize] as usize) {
                *earlier += amount;
            }
            *changes.entry(edge).or_default() += i128::from(amount);
            // In preorder the later of two positions is not above the other.
            while gaining != losing {
                let (later, sign) =
                    if gaining > losing { (&mut gaining, 1) } else { (&mut losing, -1) };
                *changes.entry(context.tree_edge(*later)).or_default() += sign * i128::from(amount);
                *later = tree.entries[*later as usize].parent;
            }
        }
    }

    fn mark_cut_off(&self, context: Context<C>, closed: &[VertexId], cut_off: &mut FixedBitSet) {
        let (tree, vertex) =
            (context.tree, |at: Position| context.tree.entries[at as usize].vertex);
        let lost = || self.all.iter().filter(|run| run.1 == C::INFINITE).map(|run| run.0.clone());
        // A repair stops once no demand waits, and then takes all that is left for lost.
        if !lost().any(|run| tree.demand(run.clone()) > 0 && !closed.contains(&vertex(run.start))) {
            return;
        }
        let mut mark = |position| cut_off.grow_and_insert(vertex(position) as usize);
        if 2 * lost().map(|run| run.len()).sum::<usize>() <= self.at.len() {
            lost().flatten().for_each(mark);
        } else {
            let is_kept =
                |run: u32| self.all.get(run as usize).is_none_or(|run| run.1 != C::INFINITE);
            (0..).zip(&self.at).filter(|(_, run)| is_kept(**run)).for_each(|(at, _)| mark(at));
        }
    }

    fn hardest_hit(&self, Context { tree, .. }: Context<C>, most: usize) -> Vec<Hit<C>> {
        let hit = |(run, extra): &(Range<Position>, C)| {
            let demand = |&position: &Position| tree.demand(position..position + 1);
            let position =
                run.clone().max_by_key(demand).filter(|position| demand(position) > 0)?;

            let harm = match extra.finite() {
                Some(extra) => (0, extra.bits().saturating_mul(demand(&position).into())),
                None => (demand(&position), 0),
            };
            let destination = tree.entries[position as usize].vertex;
            let before = tree.tree.costs[destination as usize];
            Some(Hit { harm, destination, before, extra: *extra })
        };
        let mut hits =
            Vec::from_iter(self.all.iter().filter(|run| run.1 > C::ZERO).filter_map(hit));
        hits.sort_by_key(|hit| Reverse(hit.harm));
        hits.dedup_by_key(|hit| hit.extra);
        hits.truncate(most);
        hits
    }
}
