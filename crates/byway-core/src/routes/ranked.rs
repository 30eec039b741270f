//! The routes between two nodes in order of cost: Yen's method, made lazy.
//!
//! The routes not yet listed are divided among forks: each follows a listed route to some node and
//! then leaves it. A fork waits in a queue under a cheap lower bound, and only one that comes to
//! the front is searched, by A* under the costs to the target. A search that strays far is put
//! back under the bound that it has proved, so a fork that leads nowhere seldom floods the graph.
//!
//! At first the costs to the target are known only as far out as the source. The rest are found
//! if the searches come to as much work as that would be.

use std::collections::BinaryHeap;

use super::Corridor;
use crate::graph::{Hop, View};
use crate::search::{Entry, Route, Search};
use crate::sweep::{self, Until};
use crate::{Control, Result, cost::Width};

/// The routes between two nodes, cheapest first, each worked out when it is asked for.
pub struct Ranked<'a, C> {
    terrain: Terrain<'a, C>,
    control: &'a Control,
    first: Option<Route<C>>,
    listed: Vec<Route<C>>,
    /// The links that the last route listed was barred from, and where: it has no forks yet.
    unforked: Option<(usize, Vec<u32>)>,
    forks: Vec<Fork<C>>,
    /// Each fork under its bound, and whether it is unsolved: of equal bounds, the solved go first.
    queue: BinaryHeap<Entry<(C, bool)>>,
    search: Search<C>,
    /// The listed route whose nodes the terrain has marked.
    marked: usize,
    /// How many nodes the searches have visited.
    visits: usize,
}

/// The routes that follow listed route `route` to its node number `place`, and leave it there.
struct Fork<C> {
    route: usize,
    place: usize,
    spent: C,
    /// Links that are barred here, besides the route's own.
    barred: Vec<u32>,
    /// The best way on, once it is known.
    rest: Option<Route<C>>,
}

struct Terrain<'a, C> {
    view: View<'a, C>,
    target: u32,
    to_target: Vec<C>,
    best: C,
    /// Where the sweep stopped: all that it left is at least this far from the target.
    horizon: C,
    /// For each node of the marked route, one more than its place on it; otherwise 0.
    marks: Vec<u32>,
}

impl<C: Width> Terrain<'_, C> {
    /// A lower bound on a whole route that reaches `node` at `cost`.
    fn bound(&self, node: u32, cost: C) -> C {
        cost.plus(self.to_target[node as usize].min(self.horizon))
    }

    /// The hops out of `node` for a route that has used the marked route up to `place`.
    fn hops(&self, node: u32, place: usize) -> impl Iterator<Item = Hop<C>> {
        self.view.hops(node).filter(move |hop| {
            self.marks[hop.to as usize].wrapping_sub(1) as usize > place
                && self.view.admits(hop.to, self.target)
                && self.bound(hop.to, C::ZERO) != C::INFINITE
        })
    }

    /// The first hops of the routes of `fork`, whose route must be the marked one.
    fn exits(&self, route: &Route<C>, fork: &Fork<C>) -> impl Iterator<Item = Hop<C>> {
        self.hops(route.nodes[fork.place], fork.place)
            .filter(|hop| hop.link != route.links[fork.place] && !fork.barred.contains(&hop.link))
    }

    /// A lower bound on the routes of `fork`, unless it has none.
    fn fork_bound(&self, route: &Route<C>, fork: &Fork<C>) -> Option<C> {
        self.exits(route, fork).map(|hop| self.bound(hop.to, fork.spent.plus(hop.cost))).min()
    }
}

impl<'a, C: Width> Ranked<'a, C> {
    /// The routes between `ends`. The first is [`Corridor::route`].
    pub fn new(view: View<'a, C>, ends: [u32; 2], control: &'a Control) -> Self {
        let [source, target] = ends;
        let to_target =
            sweep::costs(view.reversed(), &[(target, C::ZERO)], Until::Nodes(&[source]));
        let first = Corridor::swept(view, ends, to_target[..].into()).route();
        let (best, marks) = (to_target[source as usize], vec![0; view.node_count()]);
        Self {
            terrain: Terrain { view, target, to_target, best, horizon: best, marks },
            control,
            first,
            listed: Vec::new(),
            unforked: None,
            forks: Vec::new(),
            queue: BinaryHeap::new(),
            search: Search::new(0),
            marked: 0,
            visits: 0,
        }
    }

    fn mark(&mut self, route: usize) {
        let marks = &mut self.terrain.marks;
        self.listed[self.marked].nodes.iter().for_each(|&node| marks[node as usize] = 0);
        (1..).zip(&self.listed[route].nodes).for_each(|(mark, &node)| marks[node as usize] = mark);
        self.marked = route;
    }

    fn mark_route_of(&mut self, fork: usize) {
        if self.marked != self.forks[fork].route {
            self.mark(self.forks[fork].route);
        }
    }

    /// Queues a fork at each node of the last route listed, from `start` on.
    fn add_forks(&mut self, start: usize, mut barred: Vec<u32>) {
        self.mark(self.listed.len() - 1);
        let (terrain, route) = (&self.terrain, &self.listed[self.marked]);
        for (place, spent) in
            route.running_costs(terrain.view).enumerate().take(route.links.len()).skip(start)
        {
            let barred = std::mem::take(&mut barred);
            let fork = Fork { route: self.marked, place, spent, barred, rest: None };
            if let Some(key) = terrain.fork_bound(route, &fork) {
                self.queue.push(Entry { key: (key, true), node: self.forks.len() as u32 });
                self.forks.push(fork);
            }
        }
    }

    /// Finds every cost to the target, and with them raises or drops the forks that wait.
    fn finish_sweep(&mut self) {
        let terrain = &mut self.terrain;
        terrain.to_target = sweep::costs_from(terrain.view.reversed(), terrain.target);
        terrain.horizon = C::INFINITE;
        let mut waiting = std::mem::take(&mut self.queue).into_vec();
        // In this order each route is marked only once.
        waiting.sort_unstable_by_key(|entry| entry.node);
        for Entry { key: (key, is_unsolved), node } in waiting {
            self.mark_route_of(node as usize);
            let (route, fork) = (&self.listed[self.marked], &self.forks[node as usize]);
            if let Some(bound) = self.terrain.fork_bound(route, fork) {
                self.queue.push(Entry { key: (key.max(bound), is_unsolved), node });
            }
        }
    }

    /// Searches a fork until it is solved or has strayed past `limit`, and returns its new bound.
    fn pursue(&mut self, index: usize, limit: C) -> Option<C> {
        self.mark_route_of(index);
        let (terrain, search) = (&self.terrain, &mut self.search);
        let (route, fork) = (&self.listed[self.marked], &self.forks[index]);
        let bound = |node, cost| terrain.bound(node, cost);
        search.clear();
        search.start(route.nodes[fork.place], fork.spent, C::ZERO);
        let (_, start) = search.pop()?;
        search.relax_by(start, terrain.exits(route, fork), bound);
        loop {
            let (key, node) = search.pop()?;
            self.visits += 1;
            if node == terrain.target {
                self.forks[index].rest = Some(search.route_to(node));
                return Some(key);
            } else if key > limit {
                return Some(key);
            }
            search.relax_by(node, terrain.hops(node, fork.place), bound);
        }
    }

    fn find_next(&mut self) -> Result<Option<Route<C>>> {
        if let Some(first) = self.first.take() {
            self.unforked = Some((0, Vec::new()));
            return Ok(Some(first));
        }
        if let Some((start, barred)) = self.unforked.take() {
            self.add_forks(start, barred);
        }
        while let Some(Entry { key: (key, _), node: index }) = self.queue.pop() {
            self.control.check()?;
            let fork = &mut self.forks[index as usize];
            if let Some(rest) = fork.rest.take() {
                let route = &self.listed[fork.route];
                let mut barred = std::mem::take(&mut fork.barred);
                barred.push(route.links[fork.place]);
                self.unforked = Some((fork.place, barred));
                return Ok(Some(route.fork(fork.place, &rest)));
            }
            // Doubling the excess each time keeps the repeated work within a constant factor.
            let rival = self.queue.peek().map_or(C::INFINITE, |next| next.key.0);
            let limit = rival.max(key.plus(key.minus(self.terrain.best)));
            if let Some(key) = self.pursue(index as usize, limit) {
                self.queue.push(Entry {
                    key: (key, self.forks[index as usize].rest.is_none()),
                    node: index,
                });
            }
            if self.visits > self.terrain.view.node_count() && self.terrain.horizon != C::INFINITE {
                self.finish_sweep();
            }
        }
        Ok(None)
    }
}

impl<C: Width> Iterator for Ranked<'_, C> {
    type Item = Result<Route<C>>;

    fn next(&mut self) -> Option<Self::Item> {
        let found = self.find_next().transpose()?;
        self.listed.extend(found.iter().cloned());
        Some(found)
    }
}
