//! The greatest cost between two nodes.
//!
//! Two lists hold the nodes that might yet start, and end, a route dearer than the best found. A
//! node leaves its list when its way through some pivot to all of the other list is no dearer.
//! Each round takes one pivot from the rim, to raise the best, and one from the middle, to prune.

use super::{Pivot, farthest};
use crate::{Control, Result, control::join, cost::Width, graph::Graph};

/// Central pivots to keep, since they prune further as the lists shrink.
const KEPT_PIVOTS: usize = 6;

/// The greatest cost between two members and a pair that has it, or `None` without members.
/// The cost is infinite if the pair has no route. The members must be in order.
pub fn diameter<C: Width>(
    graph: &Graph<C>,
    members: &[u32],
    control: &Control,
) -> Result<Option<(C, [u32; 2])>> {
    let Some(&first) = members.first() else { return Ok(None) };
    control.begin(members.len());
    let everyone: Vec<_> = members.iter().map(|&node| (node, C::INFINITE)).collect();
    let is_hub = |&node: &u32| graph.forward().is_passable(node);
    let mut state = State {
        graph,
        best: (graph.bias(), [first; 2]),
        starts: everyone.clone(),
        ends: everyone,
        hubs: members.iter().copied().filter(is_hub).map(|node| (node, C::ZERO)).collect(),
    };
    let mut kept = Vec::new();
    while let Some(rim) = state.on_the_rim() {
        control.check()?;
        let before = state.starts.len();
        let middle = state.in_the_middle();
        let (rim, middle) = join(
            graph.arc_count(),
            || Pivot::new(graph, rim),
            || middle.map(|node| Pivot::new(graph, node)),
        );
        [&rim].into_iter().chain(&middle).for_each(|pivot| state.learn(pivot));
        if kept.len() == KEPT_PIVOTS {
            kept.remove(0);
        }
        kept.extend(middle);
        kept.iter().rev().chain([&rim]).for_each(|pivot| state.prune(pivot));
        control.advance(before - state.starts.len());
    }
    Ok(Some(state.best))
}

struct State<'a, C> {
    graph: &'a Graph<C>,
    best: (C, [u32; 2]),
    /// Nodes, each with an upper bound on its routes to `ends`.
    starts: Vec<(u32, C)>,
    /// Nodes, each with an upper bound on its routes from `starts`.
    ends: Vec<(u32, C)>,
    /// The nodes that could be central pivots, each with its greatest cost to or from a pivot.
    hubs: Vec<(u32, C)>,
}

impl<C: Width> State<'_, C> {
    /// The listed node with the highest bound, unless the answer is known.
    fn on_the_rim(&self) -> Option<u32> {
        let shorter = if self.ends.len() < self.starts.len() { &self.ends } else { &self.starts };
        let highest = shorter.iter().max_by_key(|&&(_, upper)| upper);
        highest.map(|&(node, _)| node).filter(|_| self.best.0 != C::INFINITE)
    }

    /// Takes the hub that seems most central: at first, the one with most links.
    fn in_the_middle(&mut self) -> Option<u32> {
        let least = self.hubs.iter().map(|&(_, reach)| reach).min()?;
        let central = (0..self.hubs.len()).filter(|&hub| self.hubs[hub].1 == least);
        let hub = central.max_by_key(|&hub| self.graph.forward().hops(self.hubs[hub].0).len())?;
        Some(self.hubs.remove(hub).0)
    }

    /// Takes in the routes that start or end at the pivot, which then leaves both lists.
    fn learn(&mut self, pivot: &Pivot<C>) {
        let (graph, node) = (self.graph, pivot.node);
        let outward = farthest(&pivot.outward, nodes(&self.ends), |end| graph.arriving_toll(end))
            .map(|(cost, end)| (cost.plus(graph.leaving_toll(node)), [node, end]));
        let inward =
            farthest(pivot.inward(), nodes(&self.starts), |start| graph.leaving_toll(start))
                .map(|(cost, start)| (cost.plus(graph.arriving_toll(node)), [start, node]));
        for found in outward.into_iter().chain(inward) {
            self.best = if found.0 > self.best.0 { found } else { self.best };
        }
        for list in [&mut self.starts, &mut self.ends] {
            if let Ok(index) = list.binary_search_by_key(&node, |&(node, _)| node) {
                list.remove(index);
            }
        }
        for (hub, reach) in &mut self.hubs {
            *reach = pivot.outward[*hub as usize].max(pivot.inward()[*hub as usize]).max(*reach);
        }
    }

    fn prune(&mut self, pivot: &Pivot<C>) {
        let (graph, best) = (self.graph, self.best.0);
        if graph.forward().is_passable(pivot.node) {
            let (leaving, arriving) =
                (|node| graph.leaving_toll(node), |node| graph.arriving_toll(node));
            let onward = farthest(&pivot.outward, nodes(&self.ends), arriving);
            tighten(&mut self.starts, pivot.inward(), leaving, onward, best);
            let before = farthest(pivot.inward(), nodes(&self.starts), leaving);
            tighten(&mut self.ends, &pivot.outward, arriving, before, best);
        }
    }
}

fn nodes<C>(list: &[(u32, C)]) -> impl Iterator<Item = u32> {
    list.iter().map(|&(node, _)| node)
}

/// Bounds each node by its leg to a pivot plus the longest `other_leg`, and drops the hopeless.
fn tighten<C: Width>(
    list: &mut Vec<(u32, C)>,
    legs: &[C],
    toll: impl Fn(u32) -> C,
    other_leg: Option<(C, u32)>,
    best: C,
) {
    let Some((other_leg, _)) = other_leg else { return list.clear() };
    list.retain_mut(|(node, upper)| {
        *upper = legs[*node as usize].plus(toll(*node)).plus(other_leg).min(*upper);
        *upper > best
    });
}
