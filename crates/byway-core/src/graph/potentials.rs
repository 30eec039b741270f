//! Negative costs: node potentials that make every cost non-negative, or a negative cycle.
//!
//! This is Bellman and Ford's method with Tarjan's subtree disassembly. When a node improves,
//! everything below it in the tree is about to, so it leaves the queue. Finding the improving
//! node down there is finding a negative cycle, at the moment it closes.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;

use super::{Adjacency, AnyGraph, Graph, Links, Profile};
use crate::cost::{Cost, Units, Wide, Width};
use crate::{NONE, with_graph, with_units};

/// A cycle whose costs sum to less than zero.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NegativeCycle {
    /// Its nodes in order, with the first repeated at the end.
    pub nodes: Vec<u32>,
    /// Its links in order.
    pub links: Vec<u32>,
}

impl AnyGraph {
    /// As [`AnyGraph::with_room`], for costs that have these `sizes` and are below zero where
    /// `negative`. The graph of the sizes alone must be [exact](Graph::is_exact).
    pub fn reweighted(
        links: &Links,
        (sizes, negative): (&Units, &FixedBitSet),
        no_through: FixedBitSet,
        room: Wide,
    ) -> Result<Self, NegativeCycle> {
        let signed = |link: u32| {
            let size = sizes.get(link as usize).bits() as i128;
            if negative.contains(link as usize) { -size } else { size }
        };
        let potentials =
            with_units!(sizes, sizes => potentials(&Adjacency::both_ways(links, sizes).0, signed))?;
        let bias = Wide::new(potentials.iter().min().map_or(0, |least| least.unsigned_abs()));
        let mut any = Self::with_room(links, sizes, no_through, room.plus(bias).plus(bias));
        with_graph!(&mut any, graph => graph.reduce(&potentials, signed, bias));
        Ok(any)
    }
}

impl<C: Width> Graph<C> {
    /// This works on arcs, because the two ways along a link come to differ.
    fn reduce(&mut self, potentials: &[i128], cost_of: impl Fn(u32) -> i128, bias: Wide) {
        let size = |value: i128| C::narrow(Wide::new(value.unsigned_abs()));
        let sides = [(Some(&mut self.forward), 1), (self.backward.as_mut(), -1)];
        for (arcs, sense) in sides.into_iter().filter_map(|(arcs, sense)| Some((arcs?, sense))) {
            for node in 0..potentials.len() {
                for arc in arcs.arcs(node as u32) {
                    let fall = potentials[node] - potentials[arcs.heads[arc] as usize];
                    arcs.costs[arc] = size(cost_of(arcs.link(arc)) + sense * fall);
                }
            }
        }
        self.depths = potentials.iter().copied().map(size).collect();
        self.bias = C::narrow(bias);
        self.profile = Profile { exact: self.profile.exact, ..Profile::of(&self.forward) };
    }
}

/// The cheapest way to reach each node from anywhere.
fn potentials<C: Cost>(
    arcs: &Adjacency<C>,
    cost_of: impl Fn(u32) -> i128,
) -> Result<Vec<i128>, NegativeCycle> {
    let count = arcs.node_count();
    let mut potentials = vec![0_i128; count];
    let mut tree = Thread::new(count);
    let mut queue: VecDeque<u32> = (0..count as u32).collect();
    let mut queued = vec![true; count];
    while let Some(tail) = queue.pop_front() {
        queued[tail as usize] = false;
        if !tree.holds(tail) {
            continue;
        }
        for hop in arcs.hops(tail) {
            let offer = potentials[tail as usize] + cost_of(hop.link);
            if offer >= potentials[hop.to as usize] {
                continue;
            }
            potentials[hop.to as usize] = offer;
            tree.prune(hop.to);
            if !tree.holds(tail) {
                return Err(tree.cycle(hop.to, tail, hop.link));
            }
            tree.graft(hop.to, tail, hop.link);
            if !std::mem::replace(&mut queued[hop.to as usize], true) {
                queue.push_back(hop.to);
            }
        }
    }
    Ok(potentials)
}

/// A tree as a ring of its nodes in preorder, under a root that is no node of the graph.
struct Thread(Vec<Bead>);

#[derive(Clone, Copy)]
struct Bead {
    previous: u32,
    next: u32,
    /// `NONE` while the node is out of the tree.
    depth: u32,
    parent: u32,
    link: u32,
}

impl Thread {
    fn new(count: usize) -> Self {
        let root = count as u32;
        let bead = |node: u32| Bead {
            previous: node.checked_sub(1).unwrap_or(root),
            next: if node == root { 0 } else { node + 1 },
            depth: u32::from(node != root),
            parent: root,
            link: NONE,
        };
        Self((0..=root).map(bead).collect())
    }

    fn bead(&mut self, node: u32) -> &mut Bead {
        &mut self.0[node as usize]
    }

    fn holds(&self, node: u32) -> bool {
        self.0[node as usize].depth != NONE
    }

    /// Takes `node` and all below it out of the tree.
    fn prune(&mut self, node: u32) {
        let Bead { previous, mut next, depth, .. } = *self.bead(node);
        if depth == NONE {
            return;
        }
        self.bead(node).depth = NONE;
        while self.bead(next).depth > depth {
            self.bead(next).depth = NONE;
            next = self.bead(next).next;
        }
        self.bead(previous).next = next;
        self.bead(next).previous = previous;
    }

    fn graft(&mut self, node: u32, parent: u32, link: u32) {
        let Bead { next, depth, .. } = *self.bead(parent);
        *self.bead(node) = Bead { previous: parent, next, depth: depth + 1, parent, link };
        self.bead(parent).next = node;
        self.bead(next).previous = node;
    }

    /// The tree's path from `top` down to `bottom`, and back up by `link`.
    fn cycle(&self, top: u32, bottom: u32, link: u32) -> NegativeCycle {
        let (mut nodes, mut links, mut node) = (vec![top, bottom], vec![link], bottom);
        while node != top {
            links.push(self.0[node as usize].link);
            node = self.0[node as usize].parent;
            nodes.push(node);
        }
        nodes.reverse();
        links.reverse();
        NegativeCycle { nodes, links }
    }
}
