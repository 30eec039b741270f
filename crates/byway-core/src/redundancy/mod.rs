//! For each link, the best way between its own ends without it.
//!
//! Each takes a two-sided search, which on a road map seldom leaves the block. Two cases would
//! make it flood the graph, and are dealt with first: bridges, which have no way round, and
//! chains, whose links all share one.

mod bridges;

use crate::graph::{Graph, View};
use crate::search::{Meeting, Terms};
use crate::{Control, NONE, Result, cost::Width};

const NODES_A_TASK: usize = 1 << 10;

/// The best cost from each link's tail to its head without it, in link order. A loop's is zero.
pub fn detour_costs<C: Width>(graph: &Graph<C>, control: &Control) -> Result<Vec<C>> {
    let view = graph.forward();
    let survey = Survey { view, bridge_above: bridges::above(graph) };
    control.begin(graph.node_count());
    let nodes = graph.node_count() as u32;
    let work = |surveyor: &mut Surveyor<C>, task: usize| {
        let first = (task * NODES_A_TASK) as u32;
        let tails = first..nodes.min(first + NODES_A_TASK as u32);
        for tail in tails.clone().filter(|&tail| !survey.is_bend(tail)) {
            control.check()?;
            view.out.arcs(tail).for_each(|arc| survey.follow_chain(tail, arc, surveyor));
        }
        control.advance(tails.len());
        Ok(())
    };
    let mut costs = vec![None; graph.link_count()];
    let record = |surveyor: &mut Surveyor<C>, costs: &mut [Option<C>]| {
        surveyor.found.drain(..).for_each(|(link, cost)| costs[link as usize] = Some(cost));
    };
    for mut surveyor in
        control.share(graph.node_count().div_ceil(NODES_A_TASK), Surveyor::default, work)?
    {
        record(&mut surveyor, &mut costs);
    }
    // What is left are loops, closed links, and rings, whose chains have no start.
    let mut surveyor = Surveyor::default();
    for (link, ends) in graph.idle_links() {
        control.check()?;
        costs[link as usize] = Some(surveyor.search(view, ends, [NONE; 2]));
    }
    if costs.contains(&None) {
        for (tail, arc) in
            (0..nodes).flat_map(|tail| view.out.arcs(tail).map(move |arc| (tail, arc)))
        {
            if !view.out.runs_backward(arc) && costs[view.out.link(arc) as usize].is_none() {
                survey.follow_chain(tail, arc, &mut surveyor);
                record(&mut surveyor, &mut costs);
            }
        }
    }
    Ok(costs.into_iter().flatten().collect())
}

struct Survey<'a, C> {
    view: View<'a, C>,
    bridge_above: Vec<u32>,
}

#[derive(Default)]
struct Surveyor<C: Width> {
    sides: Meeting<C>,
    /// Each arc of the chain in hand, with the cost of the way back along it.
    chain: Vec<(usize, C)>,
    found: Vec<(u32, C)>,
}

impl<C: Width> Surveyor<C> {
    fn search(&mut self, view: View<C>, ends: [u32; 2], without: [u32; 2]) -> C {
        let terms = Terms { without, past_ties: false, budget: usize::MAX };
        self.sides.run(view, ends, &terms).expect("no budget to run out")
    }
}

impl<C: Width> Survey<'_, C> {
    /// Whether `node` is only a bend in a two-way road between passable neighbours.
    fn is_bend(&self, node: u32) -> bool {
        let view = self.view;
        let &[a, b] = view.out.neighbours(node) else { return false };
        let behind = view.into.neighbours(node);
        a != b
            && (behind == [a, b] || behind == [b, a])
            && [node, a, b].into_iter().all(|node| view.is_passable(node))
    }

    /// Finds the detours of `arc` and of the arcs that carry on from it through bends. Each goes
    /// back to the start of the chain, round to its end, and back along the rest of it.
    fn follow_chain(&self, start: u32, mut arc: usize, surveyor: &mut Surveyor<C>) {
        let arcs = self.view.out;
        let (mut tail, mut end) = (start, arcs.heads[arc]);
        surveyor.chain.clear();
        while end != start && self.is_bend(end) {
            let first = arcs.arcs(end).start;
            let [back, onward] =
                if arcs.heads[first] == tail { [first, first + 1] } else { [first + 1, first] };
            surveyor.chain.push((arc, arcs.costs[back]));
            (arc, tail, end) = (onward, end, arcs.heads[onward]);
        }
        let into_tail = self.view.into.hops(tail).find(|hop| hop.to == end);
        let back =
            if tail == start { C::ZERO } else { into_tail.map_or(C::INFINITE, |hop| hop.cost) };
        surveyor.chain.push((arc, back));
        if surveyor.chain.iter().all(|&(arc, _)| arcs.runs_backward(arc)) {
            return;
        }
        let without = [arcs.link(surveyor.chain[0].0), arcs.link(arc)];
        let round =
            if self.bridge_above[tail as usize] == end || self.bridge_above[end as usize] == tail {
                let parallel =
                    self.view.hops(tail).filter(|hop| hop.to == end && hop.link != without[1]);
                parallel.map(|hop| hop.cost).min().unwrap_or(C::INFINITE)
            } else {
                surveyor.search(self.view, [start, end], without)
            };
        let (already, mut before, mut after) = (surveyor.found.len(), round, C::ZERO);
        for &(arc, back) in &surveyor.chain {
            surveyor.found.extend((!arcs.runs_backward(arc)).then_some((arcs.link(arc), before)));
            before = before.plus(back);
        }
        let mut found = surveyor.found[already..].iter_mut().rev();
        for &(arc, back) in surveyor.chain.iter().rev() {
            if !arcs.runs_backward(arc)
                && let Some((_, cost)) = found.next()
            {
                *cost = cost.plus(after);
            }
            after = after.plus(back);
        }
    }
}
