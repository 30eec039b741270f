//! Detours on any graph, by one A* search that is resumed for each closure.
//!
//! A detour is done as soon as it meets a node whose own best way to the target joins the route
//! beyond the closure. Moving the closure forward only adds a source and disqualifies some of
//! those nodes, so costs only fall, and the search carries on from where it stopped.

use super::branches::Branches;
use super::{Detour, Task};
use crate::search::Search;
use crate::{NONE, cost::Width};

/// Works through a task's closures in route order.
pub(super) struct Advance<'a, C> {
    task: &'a Task<'a, C>,
    branches: Branches<'a, C>,
    search: Search<C>,
    /// The cost along the route to each node that is not yet a source, last first.
    ahead: Vec<C>,
    pub(super) found: Vec<Detour<C>>,
}

impl<'a, C: Width> Advance<'a, C> {
    pub(super) fn new(task: &'a Task<'a, C>) -> Self {
        let mut ahead: Vec<C> = task.route.running_costs(task.view).collect();
        ahead.reverse();
        let branches = Branches::new(task.view.reversed(), task.to_target, task.route);
        let mut advance = Self {
            task,
            branches,
            search: Search::new(task.view.node_count()),
            ahead,
            found: Vec::new(),
        };
        advance.add_source();
        advance
    }

    fn add_source(&mut self) {
        if let Some(spent) = self.ahead.pop() {
            self.search.start(self.task.route.nodes[self.found.len()], spent, self.task.route.cost);
        }
    }

    /// Goes on until it has answered `closures` in all, or looked at about `arcs` more arcs.
    pub(super) fn resume(&mut self, closures: usize, arcs: usize) {
        let Task { view, route, to_target, .. } = *self.task;
        let (target, to_target, mut work) = (self.task.target(), &to_target.costs[..], 0);
        while let near = self.found.len()
            && near < closures
            && work < arcs
        {
            let next =
                self.search.peek().map(|(cost, node)| (cost, node, self.branches.place(node)));
            let Some((_, node, place)) = next.filter(|&(.., place)| place < near + self.task.gap())
            else {
                // The node that ends this detour stays queued, since it may end the next one too.
                self.record(next.map(|(cost, node, _)| (cost, node)));
                continue;
            };
            self.search.pop();
            let on_route = route.nodes[place] == node;
            if on_route && place > near {
                continue;
            }
            work += view.hops(node).len();
            let own_link = if on_route { route.links[place] } else { NONE };
            let open = view.hops(node).filter(|hop| {
                hop.link != own_link
                    && to_target[hop.to as usize] != C::INFINITE
                    && view.admits(hop.to, target)
            });
            self.search.relax_by(node, open, |node, cost| cost.plus(to_target[node as usize]));
        }
    }

    fn record(&mut self, way_out: Option<(C, u32)>) {
        let Task { route, with_routes, .. } = *self.task;
        let cost = way_out.map_or(C::INFINITE, |(cost, _)| cost.max(route.cost));
        let detour = way_out.filter(|_| with_routes).map(|(_, node)| {
            let mut rest = self.search.route_to(node);
            rest.cost = cost;
            self.branches.finish(&mut rest);
            route.fork(self.branches.place(rest.nodes[0]), &rest).into()
        });
        self.found.push((cost, detour));
        self.add_source();
    }
}
