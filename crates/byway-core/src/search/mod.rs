//! The one stepwise search.
//!
//! A [`Search`] knows no graph. Its caller pops the next node and hands back the hops out of it,
//! so a stored graph, its reverse, a graph with something closed and a puzzle's rules are all
//! just iterators. The caller may stop, resume, fail, or order the nodes by an estimate (A*).

mod meeting;
mod queue;
mod route;

pub use meeting::Meeting;
pub(crate) use meeting::Terms;
pub(crate) use queue::Entry;
use queue::Queue;
pub use route::Route;

use crate::{NONE, cost::Cost, graph::Hop, memory::filled};

/// The state of a search. Reusing one costs time only for the nodes that it touched.
#[derive(Debug)]
pub struct Search<C> {
    costs: Vec<C>,
    /// The node and link by which each touched node was reached.
    parents: Vec<[u32; 2]>,
    /// Whether a node has yet to be popped at its present cost. Other queue entries are stale.
    waiting: Vec<bool>,
    touched: Vec<u32>,
    queue: Queue<C>,
}

impl<C: Cost> Default for Search<C> {
    fn default() -> Self {
        Self::new(0)
    }
}

impl<C: Cost> Search<C> {
    /// A search with room for `node_count` nodes. It grows if it meets more.
    pub fn new(node_count: usize) -> Self {
        Self {
            costs: filled(C::INFINITE, node_count),
            // Zeroed memory costs nothing until it is touched.
            parents: vec![[0; 2]; node_count],
            waiting: vec![false; node_count],
            touched: Vec::new(),
            queue: Queue::new(),
        }
    }

    /// Forgets everything.
    pub fn clear(&mut self) {
        for node in self.touched.drain(..) {
            self.costs[node as usize] = C::INFINITE;
        }
        self.queue.clear();
    }

    /// Makes `node` a source, at `cost`, and queues it at `priority`.
    #[inline]
    pub fn start(&mut self, node: u32, cost: C, priority: C) {
        self.label(node, cost, [NONE; 2], priority);
    }

    /// Offers a way in from `outside`, a node that is no part of this search. The hop's cost is
    /// that of the whole way.
    #[inline]
    pub fn enter(&mut self, outside: u32, hop: Hop<C>) {
        if hop.cost < self.cost(hop.to) {
            self.label(hop.to, hop.cost, [outside, hop.link], hop.cost);
        }
    }

    /// The least priority among the waiting nodes, and the node that has it.
    #[inline(always)]
    pub fn peek(&mut self) -> Option<(C, u32)> {
        loop {
            let Entry { key, node } = self.queue.peek()?;
            if self.waiting[node as usize] {
                return Some((key, node));
            }
            self.queue.pop();
        }
    }

    /// Takes the node that [`Search::peek`] shows.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(C, u32)> {
        loop {
            let Entry { key, node } = self.queue.pop()?;
            if std::mem::take(&mut self.waiting[node as usize]) {
                return Some((key, node));
            }
        }
    }

    /// Tries each hop out of `node`, and queues the nodes that they improve by cost.
    #[inline]
    pub fn relax(&mut self, node: u32, hops: impl IntoIterator<Item = Hop<C>>) {
        self.relax_by(node, hops, |_, cost| cost);
    }

    /// As [`Search::relax`], but queues each improved node at `priority(node, cost)`.
    #[inline(always)]
    pub fn relax_by(
        &mut self,
        node: u32,
        hops: impl IntoIterator<Item = Hop<C>>,
        mut priority: impl FnMut(u32, C) -> C,
    ) {
        let base = self.costs[node as usize];
        for hop in hops {
            let cost = base.plus(hop.cost);
            if cost < self.cost(hop.to) {
                self.label(hop.to, cost, [node, hop.link], priority(hop.to, cost));
            }
        }
    }

    #[inline(always)]
    fn label(&mut self, node: u32, cost: C, parent: [u32; 2], priority: C) {
        let index = node as usize;
        if index >= self.costs.len() {
            self.grow(index);
        }
        if std::mem::replace(&mut self.costs[index], cost) == C::INFINITE {
            self.touched.push(node);
        }
        (self.parents[index], self.waiting[index]) = (parent, true);
        self.queue.push(Entry { key: priority, node });
    }

    #[cold]
    fn grow(&mut self, index: usize) {
        let len = (index + 1).next_power_of_two();
        self.costs.resize(len, C::INFINITE);
        self.parents.resize(len, [0; 2]);
        self.waiting.resize(len, false);
    }

    /// The best cost found so far for `node`. It is final once the node has been popped.
    #[inline]
    pub fn cost(&self, node: u32) -> C {
        self.costs.get(node as usize).copied().unwrap_or(C::INFINITE)
    }

    /// The nodes that have a cost, in the order in which they got one.
    pub fn touched(&self) -> &[u32] {
        &self.touched
    }

    /// The node and link by which `node`, which must have a cost, was reached. A source has none.
    pub fn parent(&self, node: u32) -> Option<[u32; 2]> {
        Some(self.parents[node as usize]).filter(|&[parent, _]| parent != NONE)
    }

    /// The best route found so far from a source to `node`, which must have a cost.
    pub fn route_to(&self, mut node: u32) -> Route<C> {
        let mut route = Route { cost: self.cost(node), nodes: vec![node], links: Vec::new() };
        while let Some([parent, link]) = self.parent(node) {
            route.nodes.push(parent);
            route.links.push(link);
            node = parent;
        }
        route.reversed()
    }

    /// The cost of every node.
    pub fn into_costs(self) -> Vec<C> {
        self.costs
    }
}
