//! Detours on two-way graphs, in O(m log n) for all closures together.
//!
//! In the shortest-path tree from the source, every vertex hangs from some place on the route. A
//! best detour crosses from the near side of the closure to the far side by one edge, with a best
//! route on either side of it. So each edge off the route is a candidate for all the closures that
//! it spans. A closed vertex also cuts off its own branches, which are searched again; they are
//! disjoint, so that comes to one search in all.
//!
//! Malik, Mittal and Gupta, "The k most vital arcs in the shortest path problem", Operations
//! Research Letters 8(4), 1989. Nardelli, Proietti and Widmayer, "Finding the most vital node of a
//! shortest path", Theoretical Computer Science 296(1), 2003.

use foldhash::HashMap;

use super::branches::Branches;
use super::task::{Detour, Task};
use crate::cost::Width;
use crate::graph::Close;
use crate::graph::OutArc;
use crate::search::{Route, Search};
use crate::{Parent, VertexId};

/// A way across closures `first..end`.
#[derive(Clone, Copy)]
struct Candidate<C> {
    cost: C,
    first: u32,
    end: u32,
    from: VertexId,
    arc: OutArc<C>,
    /// Whether `from` is on a closed vertex's own branch, and is reached by the second search.
    regional: bool,
}

struct Crossing<'a, C> {
    task: &'a Task<'a, C>,

    near: Branches<'a, C>,
    regions: Search<C>,
    candidates: Vec<Candidate<C>>,
}

pub(super) fn solve<C: Width>(task: &Task<C>) -> Vec<Detour<C>> {
    let Task { view, route, .. } = *task;
    let mut crossing = Crossing {
        task,
        near: Branches::new(view, task.from_source, route),
        regions: Search::new(view.vertex_count()),
        candidates: Vec::new(),
    };
    crossing.gather_candidates();
    let winners = cheapest_cover(std::mem::take(&mut crossing.candidates), task.closures());
    let mut far = Branches::new(view, task.to_target, route);
    let detour = |(closure, winner): (usize, Option<Candidate<C>>)| {
        let wanted = winner.filter(|_| task.wants_route(closure));
        let route =
            wanted.map(|candidate| crossing.route_of(&candidate, closure + task.gap(), &mut far));
        (winner.map_or(C::INFINITE, |candidate| candidate.cost), route.map(Box::new))
    };
    winners.into_iter().enumerate().map(detour).collect()
}

impl<C: Width> Crossing<'_, C> {
    fn gather_candidates(&mut self) {
        let Task { view, route, close, .. } = *self.task;
        let target = self.task.target();
        for vertex in 0..view.vertex_count() as u32 {
            let Some(spent) = self.task.from_source.costs[vertex as usize].finite() else {
                continue;
            };
            if vertex == target || !view.admits(vertex, route.vertices[0]) {
                continue;
            }
            let place = self.near.place(vertex);
            for arc in view.out_arcs(vertex).filter(|arc| view.admits(arc.head, target)) {
                let beyond = self.near.place(arc.head);
                if beyond <= place || arc.edge == route.edges[place] {
                    continue;
                }
                self.candidate(vertex, spent, arc, place..beyond + 1 - self.task.gap(), false);
                let cost = spent.plus(arc.cost);
                if matches!(close, Close::Vertices(_)) && arc.head != route.vertices[beyond] {
                    self.regions.enter(vertex, OutArc { cost, ..arc });
                }
            }
        }
        while let Some((spent, vertex)) = self.regions.pop() {
            let place = self.near.place(vertex);
            for arc in view.out_arcs(vertex).filter(|arc| view.admits(arc.head, target)) {
                let beyond = self.near.place(arc.head);
                if beyond > place {
                    self.candidate(vertex, spent, arc, place - 1..place, true);
                } else if beyond == place && arc.head != route.vertices[place] {
                    self.regions.relax(vertex, [arc]);
                }
            }
        }
    }

    fn candidate(
        &mut self,
        from: VertexId,
        spent: C,
        arc: OutArc<C>,
        span: std::ops::Range<usize>,
        regional: bool,
    ) {
        if !span.is_empty() {
            let cost = spent.plus(arc.cost).plus(self.task.to_target.costs[arc.head as usize]);
            let (cost, first, end) =
                (cost.max(self.task.route.cost), span.start as u32, span.end as u32);
            self.candidates.push(Candidate { cost, first, end, from, arc, regional });
        }
    }

    /// The detour that `candidate` stands for, which must rejoin the route at `rejoin` or later.
    fn route_of(
        &mut self,
        candidate: &Candidate<C>,
        rejoin: usize,
        far: &mut Branches<C>,
    ) -> Route<C> {
        // The near half is built backward, from the crossing to the route.
        let Candidate { cost, from, arc, .. } = *candidate;
        let mut walk = Route { cost, vertices: vec![arc.head, from], edges: vec![arc.edge] };
        let (mut vertex, region) = (from, self.near.place(from));
        while candidate.regional
            && self.near.place(vertex) == region
            && let Some(Parent { vertex: parent, edge }) = self.regions.parent(vertex)
        {
            vertex = parent;
            walk.vertices.push(vertex);
            walk.edges.push(edge);
        }
        let fork = self.near.climb(&mut walk);
        let mut walk = walk.reversed();
        // Where the way to the target runs into the closure, the way back toward the source ties.
        if far.place(arc.head) >= rejoin {
            far.finish(&mut walk)
        } else {
            self.near.finish(&mut walk)
        }
        without_loops(self.task.route.fork(fork, &walk))
    }
}

/// The cheapest candidate for each closure.
fn cheapest_cover<C: Width>(
    mut candidates: Vec<Candidate<C>>,
    closures: usize,
) -> Vec<Option<Candidate<C>>> {
    candidates.sort_by_key(|candidate| candidate.cost);
    let mut winners = vec![None; closures];
    // A union-find in which each closure leads to the next that has no candidate yet.
    let mut next_open: Vec<u32> = (0..=closures as u32).collect();
    for candidate in candidates {
        let mut closure = candidate.first as usize;
        while closure < candidate.end as usize {
            if next_open[closure] as usize == closure {
                winners[closure] = Some(candidate);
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
    let last_visit: HashMap<u32, usize> = walk.vertices.iter().copied().zip(0..).collect();
    let mut route = Route { cost: walk.cost, vertices: vec![walk.vertices[0]], edges: Vec::new() };
    while let at = last_visit[&route.vertices[route.edges.len()]]
        && at < walk.edges.len()
    {
        route.edges.push(walk.edges[at]);
        route.vertices.push(walk.vertices[at + 1]);
    }
    route
}
