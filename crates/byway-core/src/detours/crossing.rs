//! Detours on two-way graphs in near-linear time, after Malik, Mittal and Gupta for links and
//! Nardelli, Proietti and Widmayer for nodes.
//!
//! In the tree from the source, every node hangs from some place on the route. A best detour
//! crosses from the near side of the closure to the far side by one link, with a best route on
//! either side of it. So each link off the route makes one offer, to all the closures that it
//! spans. A closed node also cuts off its own branches, which are searched again; they are
//! disjoint, so that comes to one search in all.

use foldhash::HashMap;

use super::branches::Branches;
use super::{Close, Detour, Task};
use crate::cost::Width;
use crate::graph::Hop;
use crate::search::{Route, Search};

/// A way across closures `first..end`.
#[derive(Clone, Copy)]
struct Offer<C> {
    cost: C,
    first: u32,
    end: u32,
    from: u32,
    hop: Hop<C>,
    /// Whether `from` is on a closed node's own branch, and is reached by the second search.
    regional: bool,
}

struct Crossing<'a, C> {
    task: &'a Task<'a, C>,

    near: Branches<'a, C>,
    regions: Search<C>,
    offers: Vec<Offer<C>>,
}

pub(super) fn solve<C: Width>(task: &Task<C>) -> Vec<Detour<C>> {
    let Task { view, route, .. } = *task;
    let mut crossing = Crossing {
        task,
        near: Branches::new(view, task.from_source, route),
        regions: Search::new(view.node_count()),
        offers: Vec::new(),
    };
    crossing.gather_offers();
    let winners = cheapest_cover(std::mem::take(&mut crossing.offers), task.closures());
    let mut far = Branches::new(view, task.to_target, route);
    let detour = |(closure, winner): (usize, Option<Offer<C>>)| {
        let wanted = winner.filter(|_| task.with_routes);
        let route = wanted.map(|offer| crossing.route_of(&offer, closure + task.gap(), &mut far));
        (winner.map_or(C::INFINITE, |offer| offer.cost), route.map(Box::new))
    };
    winners.into_iter().enumerate().map(detour).collect()
}

impl<C: Width> Crossing<'_, C> {
    fn gather_offers(&mut self) {
        let Task { view, route, close, .. } = *self.task;
        let target = self.task.target();
        for node in 0..view.node_count() as u32 {
            let Some(spent) = self.task.from_source.costs[node as usize].finite() else { continue };
            if node == target || !view.admits(node, route.nodes[0]) {
                continue;
            }
            let place = self.near.place(node);
            for hop in view.hops(node).filter(|hop| view.admits(hop.to, target)) {
                let beyond = self.near.place(hop.to);
                if beyond <= place || hop.link == route.links[place] {
                    continue;
                }
                self.offer(node, spent, hop, place..beyond + 1 - self.task.gap(), false);
                let cost = spent.plus(hop.cost);
                if close == Close::Nodes && hop.to != route.nodes[beyond] {
                    self.regions.enter(node, Hop { cost, ..hop });
                }
            }
        }
        while let Some((spent, node)) = self.regions.pop() {
            let place = self.near.place(node);
            for hop in view.hops(node).filter(|hop| view.admits(hop.to, target)) {
                let beyond = self.near.place(hop.to);
                if beyond > place {
                    self.offer(node, spent, hop, place - 1..place, true);
                } else if beyond == place && hop.to != route.nodes[place] {
                    self.regions.relax(node, [hop]);
                }
            }
        }
    }

    fn offer(
        &mut self,
        from: u32,
        spent: C,
        hop: Hop<C>,
        span: std::ops::Range<usize>,
        regional: bool,
    ) {
        if !span.is_empty() {
            let cost = spent.plus(hop.cost).plus(self.task.to_target.costs[hop.to as usize]);
            let (cost, first, end) =
                (cost.max(self.task.route.cost), span.start as u32, span.end as u32);
            self.offers.push(Offer { cost, first, end, from, hop, regional });
        }
    }

    /// The detour that `offer` stands for, which must rejoin the route at `rejoin` or later.
    fn route_of(&mut self, offer: &Offer<C>, rejoin: usize, far: &mut Branches<C>) -> Route<C> {
        // The near half is built backward, from the crossing to the route.
        let Offer { cost, from, hop, .. } = *offer;
        let mut walk = Route { cost, nodes: vec![hop.to, from], links: vec![hop.link] };
        let (mut node, region) = (from, self.near.place(from));
        while offer.regional
            && self.near.place(node) == region
            && let Some([parent, link]) = self.regions.parent(node)
        {
            node = parent;
            walk.nodes.push(node);
            walk.links.push(link);
        }
        let fork = self.near.climb(&mut walk);
        let mut walk = walk.reversed();
        // Where the way to the target runs into the closure, the way back toward the source ties.
        if far.place(hop.to) >= rejoin {
            far.finish(&mut walk)
        } else {
            self.near.finish(&mut walk)
        }
        without_loops(self.task.route.fork(fork, &walk))
    }
}

/// The cheapest offer for each closure.
fn cheapest_cover<C: Width>(mut offers: Vec<Offer<C>>, closures: usize) -> Vec<Option<Offer<C>>> {
    offers.sort_by_key(|offer| offer.cost);
    let mut winners = vec![None; closures];
    // A union-find in which each closure leads to the next that has no offer yet.
    let mut next_open: Vec<u32> = (0..=closures as u32).collect();
    for offer in offers {
        let mut closure = offer.first as usize;
        while closure < offer.end as usize {
            if next_open[closure] as usize == closure {
                winners[closure] = Some(offer);
                next_open[closure] += 1;
            }
            next_open[closure] = next_open[next_open[closure] as usize];
            closure = next_open[closure] as usize;
        }
    }
    winners
}

/// Cuts out the free loops that ties can put in a walk.
fn without_loops<C: Width>(walk: Route<C>) -> Route<C> {
    let last_visit: HashMap<u32, usize> = walk.nodes.iter().copied().zip(0..).collect();
    let mut route = Route { cost: walk.cost, nodes: vec![walk.nodes[0]], links: Vec::new() };
    while let at = last_visit[&route.nodes[route.links.len()]]
        && at < walk.links.len()
    {
        route.links.push(walk.links[at]);
        route.nodes.push(walk.nodes[at + 1]);
    }
    route
}
