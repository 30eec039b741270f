//! Detours on any graph, by one A* search that is resumed for each closure.
//!
//! A detour is done as soon as it meets a vertex whose own best way to the target joins the route
//! beyond the closure. Moving the closure forward only adds a source and disqualifies some of
//! those vertices, so costs only fall, and the search carries on from where it stopped. On roads
//! all closures together cost about one search, and at worst each costs one.

use super::branches::Branches;
use super::task::{Detour, Task};
use crate::search::Search;
use crate::{NONE, VertexId, cost::Width};

/// Works through a task's closures in route order.
pub(super) struct ResumedSearch<'a, C> {
    task: &'a Task<'a, C>,
    branches: Branches<'a, C>,
    search: Search<C>,
    /// The cost along the route to each vertex that is not yet a source, last first.
    ahead: Vec<C>,
    pub(super) found: Vec<Detour<C>>,
}

impl<'a, C: Width> ResumedSearch<'a, C> {
    pub(super) fn new(task: &'a Task<'a, C>) -> Self {
        let mut ahead: Vec<C> = task.route.running_costs(task.view).collect();
        ahead.reverse();
        let branches = Branches::new(task.view.reversed(), task.to_target, task.route);
        let mut advance = Self {
            task,
            branches,
            search: Search::new(task.view.vertex_count()),
            ahead,
            found: Vec::new(),
        };
        advance.add_source();
        advance
    }

    fn add_source(&mut self) {
        if let Some(spent) = self.ahead.pop() {
            self.search.start(
                self.task.route.vertices[self.found.len()],
                spent,
                self.task.route.cost,
            );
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
            let next = self
                .search
                .peek()
                .map(|(cost, vertex)| (cost, vertex, self.branches.place(vertex)));
            let Some((_, vertex, place)) =
                next.filter(|&(.., place)| place < near + self.task.gap())
            else {
                // The vertex that ends this detour stays queued, since it may end the next one too.
                self.record(next.map(|(cost, vertex, _)| (cost, vertex)));
                continue;
            };
            self.search.pop();
            let on_route = route.vertices[place] == vertex;
            if on_route && place > near {
                continue;
            }
            work += view.out_arcs(vertex).len();
            let own_edge = if on_route { route.edges[place] } else { NONE };
            let open = view.out_arcs(vertex).filter(|arc| {
                arc.edge != own_edge
                    && to_target[arc.head as usize] != C::INFINITE
                    && view.admits(arc.head, target)
            });
            self.search
                .relax_by(vertex, open, |vertex, cost| cost.plus(to_target[vertex as usize]));
        }
    }

    fn record(&mut self, way_out: Option<(C, VertexId)>) {
        let (route, is_wanted) = (self.task.route, self.task.wants_route(self.found.len()));
        let cost = way_out.map_or(C::INFINITE, |(cost, _)| cost.max(route.cost));
        let detour = way_out.filter(|_| is_wanted).map(|(_, vertex)| {
            let mut rest = self.search.route_to(vertex);
            rest.cost = cost;
            self.branches.finish(&mut rest);
            route.fork(self.branches.place(rest.vertices[0]), &rest).into()
        });
        self.found.push((cost, detour));
        self.add_source();
    }
}
