//! One textbook search with a binary heap: the unit for jobs that no peer does.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::arcs::Arcs;
use crate::measure::{Outcome, measure};
use crate::task::Task;

pub(crate) fn run(task: &Task) -> Outcome {
    let arcs = Arcs::load(&task.network)?;
    measure(|| Ok(search(&arcs, task.network.nodes, 0)), |_| Vec::new())
}

fn search(arcs: &Arcs, nodes: usize, source: u32) -> Vec<u32> {
    let mut costs = vec![u32::MAX; nodes];
    costs[source as usize] = 0;
    let mut queue = BinaryHeap::from([Reverse((0, source))]);
    while let Some(Reverse((cost, node))) = queue.pop() {
        if cost > costs[node as usize] {
            continue;
        }
        for (head, length) in arcs.leaving(node) {
            if cost + length < costs[head as usize] {
                costs[head as usize] = cost + length;
                queue.push(Reverse((cost + length, head)));
            }
        }
    }
    costs
}
