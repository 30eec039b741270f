//! The tree of best routes that a set of costs implies.

use foldhash::HashMap;
use rayon::prelude::*;

use super::Source;
use crate::graph::{Hop, View};
use crate::{NONE, cost::Width, memory::filled};

const NODES_A_TASK: usize = 1 << 14;

/// One best way to reach each node: by its first link from a cheaper node, or else by free links.
#[derive(Debug)]
pub struct Tree<'a, C> {
    view: View<'a, C>,
    /// Each node's arc among those that lead into it, or `NONE`.
    arcs: Vec<u32>,
}

impl<'a, C: Width> Tree<'a, C> {
    /// The tree behind `costs`, each of which must be final or infinite.
    pub fn new(view: View<'a, C>, sources: &[Source<C>], costs: &[C]) -> Self {
        let starts: HashMap<u32, C> = sources.iter().copied().collect();
        // A no-through node can be left only as a source, at the cost that it starts with.
        let departure = |node: u32| match view.is_passable(node) {
            true => costs[node as usize],
            false => starts.get(&node).copied().unwrap_or(C::INFINITE),
        };
        let choose = |(task, arcs): (usize, &mut [u32])| {
            for (node, chosen) in ((task * NODES_A_TASK) as u32..).zip(arcs) {
                let Some(cost) = costs[node as usize].finite() else { continue };
                let tight = view.into.arcs(node).find(|&arc| {
                    let before = departure(view.into.heads[arc]);
                    before < cost && before.plus(view.into.costs[arc]) == cost
                });
                *chosen = tight.map_or(NONE, |arc| arc as u32);
            }
        };
        let mut arcs = filled(NONE, costs.len());
        if arcs.len() > NODES_A_TASK {
            arcs.par_chunks_mut(NODES_A_TASK).enumerate().for_each(choose);
        } else {
            choose((0, &mut arcs));
        }
        let roots = sources.iter().filter(|&&(node, cost)| costs[node as usize] == cost);
        roots.clone().for_each(|&(node, _)| arcs[node as usize] = NONE);
        let mut tree = Self { view, arcs };
        if !view.profile.is_rising() {
            tree.adopt_orphans(costs, roots.map(|&(node, _)| node), departure);
        }
        tree
    }

    /// Attaches the nodes that only free links reach, outward from those already attached, since
    /// choosing each on its own could close a cycle.
    fn adopt_orphans(
        &mut self,
        costs: &[C],
        roots: impl Iterator<Item = u32>,
        departure: impl Fn(u32) -> C,
    ) {
        let view = self.view;
        let is_loose = |(&arc, &cost): (&u32, &C)| arc == NONE && cost != C::INFINITE;
        let mut loose: Vec<bool> = self.arcs.iter().zip(costs).map(is_loose).collect();
        roots.for_each(|root| loose[root as usize] = false);
        let mut pending: Vec<u32> =
            (0..costs.len() as u32).filter(|&v| loose[v as usize]).collect();
        // A node is looked at again only once a neighbour can take it, so at most twice.
        let mut is_pending = loose.clone();
        while let Some(node) = pending.pop() {
            is_pending[node as usize] = false;
            let cost = costs[node as usize];
            let takes = |&arc: &usize| {
                let tail = view.into.heads[arc];
                (!loose[tail as usize] || !view.is_passable(tail))
                    && departure(tail).plus(view.into.costs[arc]) == cost
            };
            let Some(arc) = view.into.arcs(node).find(takes) else { continue };
            (self.arcs[node as usize], loose[node as usize]) = (arc as u32, false);
            for hop in view.hops(node) {
                let next = hop.to as usize;
                if loose[next] && !is_pending[next] && departure(node).plus(hop.cost) == costs[next]
                {
                    is_pending[next] = true;
                    pending.push(hop.to);
                }
            }
        }
    }

    /// The hop from `node` back toward its source, unless it is one or is unreached.
    #[inline]
    pub fn parent(&self, node: u32) -> Option<Hop<C>> {
        let arc = self.arcs[node as usize];
        (arc != NONE).then(|| self.view.into.hop(arc as usize))
    }

    /// The node before each node, or [`NONE`].
    pub fn previous(&self) -> Vec<u32> {
        let heads = &self.view.into.heads;
        self.arcs.iter().map(|&arc| if arc == NONE { NONE } else { heads[arc as usize] }).collect()
    }
}
