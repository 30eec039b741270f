//! Closing or slowing several things at once.
//!
//! For each origin, only the subtrees below what a scenario touches are searched again, from the
//! costs that still hold around them.

use std::ops::Range;

use fixedbitset::FixedBitSet;

use super::outline::Outline;
use super::{Demand, Tally};
use crate::cost::{Wide, Width};
use crate::graph::{Graph, Hop, Links, View};
use crate::{Control, NONE, Result, search::Search};

/// Things that close or slow together.
#[derive(Clone, Debug, Default)]
pub struct Scenario {
    /// The nodes that close.
    pub nodes: Vec<u32>,
    /// Links and what is added to their costs. An infinite surcharge closes its link.
    pub surcharges: Vec<(u32, Wide)>,
}

/// A pair whose cost a scenario changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Change<C> {
    /// The origin and the destination.
    pub ends: [u32; 2],
    /// The demand between them.
    pub demand: u64,
    /// The cost before.
    pub before: C,
    /// The cost after.
    pub after: C,
}

impl<C: Width> Change<C> {
    /// The cost added, which is infinite if the pair is cut off.
    pub fn extra(&self) -> C {
        self.after.finite().map_or(C::INFINITE, |after| after.minus(self.before))
    }
}

/// The loss from each scenario to the trips of `origins`, a range of [`Demand::origins`].
///
/// The graph must have [room](crate::graph::AnyGraph::with_room) for the surcharges.
pub fn scenarios<C: Width>(
    graph: &Graph<C>,
    demand: &Demand,
    origins: Range<usize>,
    scenarios: &[Scenario],
    control: &Control,
) -> Result<Tally> {
    let links = graph.links().0;
    let work = |rerouter: &mut Rerouter<C>, outline: &Outline<C>, tally: &mut Tally| {
        for (scenario, loss) in scenarios.iter().zip(&mut tally.losses) {
            control.check()?;
            rerouter.reroute(outline, scenario, |trip| loss.divert(trip.demand, trip.extra()));
        }
        Ok(())
    };
    let hire = || Rerouter::new(graph, &links);
    Ok(Outline::survey(graph, (demand, origins), scenarios.len(), control, hire, work)?.0)
}

/// The pairs whose cost one scenario changes, by origin and then destination.
pub fn impact<C: Width>(
    graph: &Graph<C>,
    demand: &Demand,
    scenario: &Scenario,
    control: &Control,
) -> Result<Vec<Change<C>>> {
    let links = graph.links().0;
    let work =
        |(rerouter, changes): &mut (Rerouter<C>, Vec<_>), outline: &Outline<C>, _: &mut Tally| {
            rerouter.reroute(outline, scenario, |trip| {
                changes.extend((trip.after > trip.before).then_some(trip))
            });
            Ok(())
        };
    let hire = || (Rerouter::new(graph, &links), Vec::new());
    let (_, workers) =
        Outline::survey(graph, (demand, 0..demand.origins().len()), 0, control, hire, work)?;
    let mut changes: Vec<_> = workers.into_iter().flat_map(|(_, changes)| changes).collect();
    changes.sort_unstable();
    Ok(changes)
}

struct Rerouter<'a, C> {
    view: View<'a, C>,
    links: &'a Links,
    search: Search<C>,
    /// By link, for the scenario in hand.
    surcharges: Vec<C>,
    /// The subtrees that it cuts off, none within another.
    cut: Vec<Range<u32>>,
    /// By place: all that is cut off, and what of it is not closed.
    is_cut: FixedBitSet,
    is_open: FixedBitSet,
}

impl<'a, C: Width> Rerouter<'a, C> {
    fn new(graph: &'a Graph<C>, links: &'a Links) -> Self {
        Self {
            view: graph.forward(),
            links,
            search: Search::new(graph.node_count()),
            surcharges: vec![C::ZERO; links.len()],
            cut: Vec::new(),
            is_cut: FixedBitSet::with_capacity(graph.node_count()),
            is_open: FixedBitSet::with_capacity(graph.node_count()),
        }
    }

    /// Reports each trip whose route the scenario touches.
    fn reroute(
        &mut self,
        outline: &Outline<C>,
        scenario: &Scenario,
        mut report: impl FnMut(Change<C>),
    ) {
        self.find_cuts(outline, scenario);
        let waiting: u64 = self.cut.iter().map(|places| outline.demand(places.clone())).sum();
        if waiting == 0 {
            return;
        }
        self.impose(outline, scenario, true);
        self.search_cuts(outline, waiting);
        self.impose(outline, scenario, false);
        for place in self.cut.iter().cloned().flatten() {
            let (demand, node) =
                (outline.demand(place..place + 1), outline.twigs[place as usize].node);
            if demand > 0 {
                let (before, after) = (outline.tree.costs[node as usize], self.search.cost(node));
                report(Change { ends: [outline.twigs[0].node, node], demand, before, after });
            }
        }
    }

    fn find_cuts(&mut self, outline: &Outline<C>, scenario: &Scenario) {
        let place_of =
            |node: u32| Some(outline.places[node as usize]).filter(|&place| place != NONE);
        let below_links = scenario.surcharges.iter().filter_map(|&(link, _)| {
            let ends = [self.links.tails[link as usize], self.links.heads[link as usize]];
            let below = [ends, [ends[1], ends[0]]].into_iter().find(|&[tail, head]| {
                outline.tree.previous[head as usize] == tail
                    && outline.tree.step_to(self.view, head) == Some([tail, link])
            });
            place_of(below?[1])
        });
        let tops = below_links.chain(scenario.nodes.iter().copied().filter_map(place_of));
        self.cut.clear();
        self.cut.extend(tops.map(|top| outline.subtree(top)));
        self.cut.sort_unstable_by_key(|places| places.start);
        self.cut.dedup_by(|inner, outer| inner.start < outer.end);
    }

    /// Puts the scenario in force, or lifts it.
    fn impose(&mut self, outline: &Outline<C>, scenario: &Scenario, in_force: bool) {
        for &(link, surcharge) in &scenario.surcharges {
            let charged = &mut self.surcharges[link as usize];
            *charged = if in_force { charged.plus(C::narrow(surcharge)) } else { C::ZERO };
        }
        for places in &self.cut {
            self.is_cut.set_range(places.start as usize..places.end as usize, in_force);
            self.is_open.set_range(places.start as usize..places.end as usize, in_force);
        }
        let closed = scenario.nodes.iter().map(|&node| outline.places[node as usize]);
        closed.filter(|&place| place != NONE).for_each(|place| self.is_open.remove(place as usize));
    }

    fn search_cuts(&mut self, outline: &Outline<C>, mut waiting: u64) {
        let Self { view, search, surcharges, is_cut, is_open, .. } = self;
        let place_of = |node: u32| outline.places[node as usize];
        let charged =
            |hop: Hop<C>| Hop { cost: hop.cost.plus(surcharges[hop.link as usize]), ..hop };
        search.clear();
        for place in
            self.cut.iter().cloned().flatten().filter(|&place| is_open.contains(place as usize))
        {
            let node = outline.twigs[place as usize].node;
            for Hop { to: tail, link, cost } in view.reversed().hops(node).map(charged) {
                if !is_cut.contains(place_of(tail) as usize)
                    && view.admits(tail, outline.twigs[0].node)
                {
                    search.enter(
                        tail,
                        Hop { to: node, link, cost: outline.tree.costs[tail as usize].plus(cost) },
                    );
                }
            }
        }
        while waiting > 0
            && let Some((_, node)) = search.pop()
        {
            waiting -= outline.demand(place_of(node)..place_of(node) + 1);
            if view.is_passable(node) {
                let open =
                    view.hops(node).filter(|hop| is_open.contains(place_of(hop.to) as usize));
                search.relax(node, open.map(charged));
            }
        }
    }
}
