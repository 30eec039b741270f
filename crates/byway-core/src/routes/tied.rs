//! Listing the routes that tie for best.
//!
//! This is a depth-first walk along the corridor. Free cycles could lead it into the same dead end
//! exponentially often, so, as in Johnson's search for cycles, a node that led nowhere stays
//! blocked until something that stood in its way has left the route.

use fixedbitset::FixedBitSet;
use foldhash::{HashMap, HashSet};

use super::Corridor;
use crate::{cost::Width, search::Route};

/// The best routes between two nodes, each found in at most linear time.
#[derive(Debug)]
pub struct Tied<'a, C: Width> {
    corridor: Corridor<'a, C>,
    path: Vec<Visit>,
    /// How many nodes at the start of `path` have led to a route.
    fruitful: usize,
    blocked: FixedBitSet,
    /// The dead ends to free when a node is freed.
    waiting_on: HashMap<u32, HashSet<u32>>,
}

#[derive(Debug)]
struct Visit {
    node: u32,
    /// One past the arc by which the walk left.
    next_arc: u32,
}

impl<'a, C: Width> Tied<'a, C> {
    pub(super) fn new(corridor: Corridor<'a, C>) -> Self {
        let blocked = FixedBitSet::with_capacity(corridor.view.node_count());
        let mut tied = Self {
            corridor,
            path: Vec::new(),
            fruitful: 0,
            blocked,
            waiting_on: HashMap::default(),
        };
        if tied.corridor.cost() != C::INFINITE {
            tied.enter(tied.corridor.ends[0]);
        }
        tied
    }

    fn enter(&mut self, node: u32) {
        self.blocked.insert(node as usize);
        self.path.push(Visit { node, next_arc: self.corridor.view.out.arcs(node).start as u32 });
    }

    fn leave(&mut self, node: u32) {
        self.path.pop();
        if self.fruitful > self.path.len() {
            self.fruitful = self.path.len();
            self.free(node);
        } else if !self.corridor.view.profile.is_rising() {
            let onward =
                self.corridor.view.hops(node).filter(|&hop| self.corridor.keeps(node, hop));
            for hop in onward {
                self.waiting_on.entry(hop.to).or_default().insert(node);
            }
        }
    }

    fn free(&mut self, node: u32) {
        let (mut next, mut rest) = (Some(node), Vec::new());
        while let Some(node) = next {
            self.blocked.remove(node as usize);
            let waiting = self.waiting_on.remove(&node).into_iter().flatten();
            rest.extend(waiting.filter(|&other| self.blocked.contains(other as usize)));
            next = rest.pop();
        }
    }
}

impl<C: Width> Iterator for Tied<'_, C> {
    type Item = Route<C>;

    fn next(&mut self) -> Option<Route<C>> {
        let arcs = self.corridor.view.out;
        loop {
            let corridor = &self.corridor;
            let visit = self.path.last_mut()?;
            let node = visit.node;
            if node == corridor.ends[1] {
                let left = &self.path[..self.path.len() - 1];
                let route = Route {
                    cost: corridor.cost(),
                    nodes: self.path.iter().map(|visit| visit.node).collect(),
                    links: left
                        .iter()
                        .map(|visit| arcs.link(visit.next_arc as usize - 1))
                        .collect(),
                };
                self.fruitful = self.path.len();
                self.leave(node);
                return Some(route);
            }
            let onward = (visit.next_arc as usize..arcs.arcs(node).end).find(|&arc| {
                let hop = arcs.hop(arc);
                corridor.keeps(node, hop) && !self.blocked.contains(hop.to as usize)
            });
            match onward {
                Some(arc) => {
                    visit.next_arc = arc as u32 + 1;
                    self.enter(arcs.heads[arc]);
                }
                None => self.leave(node),
            }
        }
    }
}
