//! One thread's part of a scan of pairs: each first closure of a tree, and every second after it.

use std::ops::Range;

use super::Candidates;
use super::balance::Balance;
use super::interactions::{Interaction, Ledger};
use super::region::Region;
use crate::scan::descent::Descent;
use crate::scan::forced::ForcedFlows;
use crate::scan::preorder::{Position, PreorderTree};
use crate::scan::repair::{Cut, Repairer};
use crate::scan::sidetracks::{Arcs, Context, Sidetracks};
use crate::scan::skeleton::Skeleton;
use crate::scan::{Demand, Loss, Tally};
use crate::{Control, NONE, Result, cost::Width};

pub(super) struct Pairer<'a, C: Width> {
    skeleton: &'a Skeleton<'a, C>,
    candidates: &'a Candidates<'a>,
    flows: ForcedFlows<'a, C>,
    tree: PreorderTree<C>,
    sidetracks: Sidetracks<C>,
    /// In order, the cuts that are the first of their group on the way to some trips.
    firsts: Vec<First>,
    region: Region<C>,
    descent: Descent<C>,
    paths: Vec<Position>,
    seconds: Seconds<C>,
}

struct First {
    top: Position,
    group: u32,
    /// What closing the group alone costs the trips below this cut.
    extra: Balance,
}

/// What each second closure adds to the first in hand.
#[derive(Default)]
struct Seconds<C: Width> {
    /// By group.
    interactions: Vec<Interaction>,
    touched: Vec<u32>,
    repairer: Repairer<C>,
    cuts: Vec<Cut>,
    /// By position in the region, what the first closure costs all earlier ones. It is left empty
    /// until some trip is stranded.
    extra_before: Vec<Balance>,
}

impl<'a, C: Width> Pairer<'a, C> {
    pub(super) fn new(skeleton: &'a Skeleton<'a, C>, candidates: &'a Candidates<'a>) -> Self {
        let (tree, sidetracks, firsts, region, paths) = Default::default();
        let interactions = vec![Interaction::default(); candidates.groups.count()];
        let seconds = Seconds { interactions, ..Seconds::default() };
        let (flows, descent) = (ForcedFlows::new(skeleton), Descent::new(false));
        Self {
            skeleton,
            candidates,
            flows,
            tree,
            sidetracks,
            firsts,
            region,
            descent,
            paths,
            seconds,
        }
    }

    /// Takes up the tree of some `origins`, which have one root.
    pub(super) fn prepare(
        &mut self,
        arcs: &Arcs<C>,
        demand: &Demand,
        origins: &[usize],
        control: &Control,
    ) -> Result<()> {
        let Self { skeleton, candidates, flows, tree, sidetracks, firsts, seconds, .. } = self;
        tree.grow(arcs.view, skeleton.anchors[demand.origins()[origins[0]] as usize].vertex);
        for &index in origins {
            control.check()?;
            flows.add(demand.origins()[index], demand.trips(index), tree, &mut Tally::default());
        }
        tree.load(|vertex| flows.from_root[vertex as usize]);
        flows.from_root.fill(0);
        sidetracks.list(arcs, tree);

        let (whole, cuts) = (Context { tree, sidetracks }, &mut seconds.cuts);
        firsts.clear();
        for top in (1..tree.entries.len() as u32).filter(|&top| tree.demand(tree.subtree(top)) > 0)
        {
            let edge = whole.tree_edge(top);
            let group = candidates.groups.of(edge);
            if group == NONE || candidates.is_met_above(whole, edge, top) {
                continue;
            }
            control.check()?;
            list_cuts(cuts, candidates.cuts(whole, group));
            let mut loss = Loss::default();
            seconds.repairer.repair(whole, cuts, candidates.surcharge(group), |run, extra| {
                if tree.subtree(top).contains(&run.start) {
                    loss.divert(tree.demand(run), extra);
                }
            });
            debug_assert_eq!(loss.stranded, 0);
            firsts.push(First { top, group, extra: Balance::from(&loss.extra) });
        }
        Ok(())
    }

    /// Enters the interactions of one `slice` of the tree's first closures, out of so many.
    pub(super) fn close_slice(
        &mut self,
        [slice, slices]: [usize; 2],
        ledger: &Ledger,
        control: &Control,
    ) -> Result<()> {
        for index in (slice..self.firsts.len()).step_by(slices) {
            control.check()?;
            self.close_after(self.firsts[index].top);
            let Self { tree, firsts, seconds, .. } = self;
            let (first, later) = (&firsts[index], &firsts[index + 1..]);
            seconds.of(first.group).extra += &first.extra;
            // The trips below a later cut are charged here, so what they lose to it alone is not.
            for second in later.iter().take_while(|second| tree.is_above(first.top, second.top)) {
                seconds.of(second.group).extra -= &second.extra;
            }
            ledger.add(first.group, seconds.drain())?;
        }
        Ok(())
    }

    /// Finds what each second closure adds to the trips below the cut at `first`.
    fn close_after(&mut self, first: Position) {
        let Self { candidates, tree, sidetracks, region, descent, paths, seconds, .. } = self;
        region.cut(Context { tree, sidetracks }, candidates, first);
        seconds.extra_before.clear();
        let context @ Context { tree: near, .. } = region.context();
        let is_used = |subtree: Range<Position>| near.demand(subtree) > 0;
        near.list_heavy_paths(is_used, paths);
        for &start in &*paths {
            descent.start(context, start);
            loop {
                let (top, edge) = (descent.top(), descent.closed(context));
                let group = candidates.groups.of(edge);
                if group != NONE && !candidates.is_shared[edge as usize] {
                    match descent.loss(context) {
                        Loss { stranded: 0, extra, .. } => {
                            seconds.of(group).extra += &(&extra).into()
                        }
                        loss if loss.stranded == loss.flow => {
                            seconds.strand(near, group, near.subtree(top))
                        }
                        _ => seconds.repair(context, candidates, group, [top]),
                    }
                }
                if !descent.advance(context, is_used) {
                    break;
                }
            }
        }
        for &group in &region.shared {
            let cuts = candidates.groups.members(group).filter_map(|edge| {
                region.reached_by(tree.positions[candidates.heads[edge as usize] as usize], edge)
            });
            seconds.repair(context, candidates, group, cuts);
        }
    }
}

impl<C: Width> Seconds<C> {
    #[inline]
    fn of(&mut self, group: u32) -> &mut Interaction {
        self.touched.push(group);
        &mut self.interactions[group as usize]
    }

    /// Takes out those that are not nothing.
    fn drain(&mut self) -> impl Iterator<Item = (u32, Interaction)> {
        let take = |group| (group, std::mem::take(&mut self.interactions[group as usize]));
        self.touched.drain(..).map(take).filter(|(_, it)| *it != Interaction::default())
    }

    /// Counts a `run` of the region as stranded, and so as no longer paying for the first closure.
    fn strand(&mut self, near: &PreorderTree<C>, group: u32, run: Range<Position>) {
        if self.extra_before.is_empty() {
            let mut total = Balance::default();
            self.extra_before.push(total.clone());
            self.extra_before.extend((0..).zip(&near.entries).map(|(position, entry)| {
                let cost = near.tree.costs[entry.vertex as usize];
                total += &Balance::product(cost, near.demand(position..position + 1));
                total.clone()
            }));
        }
        let mut extra = self.extra_before[run.start as usize].clone();
        extra -= &self.extra_before[run.end as usize];
        *self.of(group) += &Interaction { extra, stranded: near.demand(run) };
    }

    /// Closes `group`, which cuts the region at `tops`, by a repair that tells who is stranded.
    fn repair(
        &mut self,
        context @ Context { tree: near, .. }: Context<C>,
        candidates: &Candidates,
        group: u32,
        tops: impl IntoIterator<Item = Position>,
    ) {
        let (mut repairer, mut cuts) =
            (std::mem::take(&mut self.repairer), std::mem::take(&mut self.cuts));
        list_cuts(&mut cuts, tops);
        repairer.repair(context, &cuts, candidates.surcharge(group), |run, extra| {
            match near.demand(run.clone()) {
                0 => {}
                _ if extra == C::INFINITE => self.strand(near, group, run),
                demand => self.of(group).extra += &Balance::product(extra, demand),
            }
        });
        (self.repairer, self.cuts) = (repairer, cuts);
    }
}

fn list_cuts(cuts: &mut Vec<Cut>, tops: impl IntoIterator<Item = Position>) {
    cuts.clear();
    cuts.extend(tops.into_iter().map(|top| Cut { top, closes_vertex: false }));
    cuts.sort_unstable();
}
