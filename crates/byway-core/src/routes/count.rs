//! Counting the paths through a graph of tight links.
//!
//! Without free cycles that graph is acyclic, and counts add up along it. A path crosses each
//! knot of free cycles (a strong component) once, so only the paths within a knot are walked one
//! by one. No method does that quickly in general, hence the limit.

use std::cmp::Reverse;

use fixedbitset::FixedBitSet;
use num_bigint::BigUint;

use crate::graph::{Adjacency, Components, Graph, Links};
use crate::{Control, Error, Result, sweep};

/// The most steps to take within knots, beyond one for each link.
const STEP_LIMIT: u64 = 100_000_000;

/// The number of paths between `ends` that visit no node twice. No link may leave the last end.
pub(crate) fn count_paths(tight: &Links, ends: [u32; 2], control: &Control) -> Result<BigUint> {
    let graph = Graph::new(tight, &vec![0_u32; tight.len()], FixedBitSet::new());
    let arcs = graph.forward().out;
    let knot_of = Components::strong(&graph).of_node;
    let to_target = sweep::costs_from(graph.backward(), ends[1]);
    let is_useful = |node: u32| to_target[node as usize] == 0;
    let mut order: Vec<u32> =
        (0..tight.node_count as u32).filter(|&node| is_useful(node)).collect();
    order.sort_unstable_by_key(|&node| Reverse(knot_of[node as usize]));

    let mut ways = vec![BigUint::ZERO; tight.node_count];
    ways[ends[0] as usize] = 1_u8.into();
    let mut walker = Walker {
        arcs,
        knot_of: &knot_of,
        on_path: FixedBitSet::with_capacity(tight.node_count),
        arrivals: vec![0; tight.node_count],
        steps_left: STEP_LIMIT + tight.len() as u64,
    };
    for knot in order.chunk_by(|&a, &b| knot_of[a as usize] == knot_of[b as usize]) {
        control.check()?;
        if knot.len() > 1 {
            walker.spread(knot, &mut ways)?;
        }
        for &node in knot.iter().filter(|&&node| node != ends[1]) {
            // Taking the count frees it: counts can run to thousands of digits.
            let here = std::mem::take(&mut ways[node as usize]);
            for &next in arcs.neighbours(node) {
                if knot_of[next as usize] != knot_of[node as usize] && is_useful(next) {
                    ways[next as usize] += &here;
                }
            }
        }
    }
    Ok(ways.swap_remove(ends[1] as usize))
}

struct Walker<'a> {
    arcs: &'a Adjacency<u32>,
    knot_of: &'a [u32],
    on_path: FixedBitSet,
    arrivals: Vec<u64>,
    steps_left: u64,
}

impl Walker<'_> {
    /// Turns the ways to enter `knot` at each node into the ways to be there.
    fn spread(&mut self, knot: &[u32], ways: &mut [BigUint]) -> Result<()> {
        let entering: Vec<_> =
            knot.iter().map(|&v| std::mem::take(&mut ways[v as usize])).collect();
        for (&entry, count) in
            knot.iter().zip(entering).filter(|(_, count)| *count != BigUint::ZERO)
        {
            self.walk(entry)?;
            for &node in knot {
                ways[node as usize] += &count * std::mem::take(&mut self.arrivals[node as usize]);
            }
        }
        Ok(())
    }

    /// Follows every path from `entry` within its knot, and notes where each ends.
    fn walk(&mut self, entry: u32) -> Result<()> {
        let mut path = Vec::new();
        let mut fresh = Some(entry);
        loop {
            if let Some(node) = fresh {
                self.arrivals[node as usize] += 1;
                self.on_path.insert(node as usize);
                let onward = self.arcs.neighbours(node);
                let left = self.steps_left.checked_sub(onward.len() as u64);
                self.steps_left = left.ok_or(Error::TooManyFreeCycles(STEP_LIMIT))?;
                path.push((node, onward.iter()));
            }
            let Some((node, onward)) = path.last_mut() else { return Ok(()) };
            fresh = onward.copied().find(|&next| {
                self.knot_of[next as usize] == self.knot_of[entry as usize]
                    && !self.on_path.contains(next as usize)
            });
            if fresh.is_none() {
                self.on_path.remove(*node as usize);
                path.pop();
            }
        }
    }
}
