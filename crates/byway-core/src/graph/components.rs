//! Which nodes hang together.

use super::Graph;
use crate::{NONE, cost::Width};

/// A partition of the nodes.
#[derive(Debug)]
pub struct Components {
    /// The component of each node, from 0.
    pub of_node: Vec<u32>,
    /// The number of components.
    pub count: usize,
}

impl Components {
    /// The parts that open links join, whichever way they run.
    pub fn weak<C: Width>(graph: &Graph<C>) -> Self {
        let view = graph.forward();
        let (mut of_node, mut count) = (vec![NONE; graph.node_count()], 0);
        let mut stack = Vec::new();
        for root in 0..graph.node_count() {
            if of_node[root] != NONE {
                continue;
            }
            of_node[root] = count;
            stack.push(root as u32);
            while let Some(node) = stack.pop() {
                let behind = if graph.is_two_way() { &[] } else { view.into.neighbours(node) };
                for &next in view.out.neighbours(node).iter().chain(behind) {
                    if of_node[next as usize] == NONE {
                        of_node[next as usize] = count;
                        stack.push(next);
                    }
                }
            }
            count += 1;
        }
        Self { of_node, count: count as usize }
    }

    /// The parts within which links lead from every node to every other, by Tarjan's method.
    /// Links between parts lead to lower numbers.
    pub fn strong<C: Width>(graph: &Graph<C>) -> Self {
        if graph.is_two_way() {
            return Self::weak(graph);
        }
        let arcs = graph.forward().out;
        let (mut of_node, mut count) = (vec![NONE; graph.node_count()], 0);
        // The lowest place in `unplaced` that each node is known to reach.
        let mut low = vec![NONE; graph.node_count()];
        let (mut unplaced, mut path) = (Vec::new(), Vec::new());
        for root in 0..graph.node_count() as u32 {
            let mut fresh = (low[root as usize] == NONE).then_some(root);
            loop {
                if let Some(node) = fresh.take() {
                    low[node as usize] = unplaced.len() as u32;
                    path.push((node, unplaced.len() as u32, arcs.arcs(node).start as u32));
                    unplaced.push(node);
                }
                let Some((node, place, arc)) = path.last_mut() else { break };
                if (*arc as usize) < arcs.arcs(*node).end {
                    let head = arcs.heads[*arc as usize] as usize;
                    if low[head] == NONE {
                        fresh = Some(head as u32);
                        continue;
                    } else if of_node[head] == NONE {
                        low[*node as usize] = low[*node as usize].min(low[head]);
                    }
                    *arc += 1;
                    continue;
                }
                if low[*node as usize] == *place {
                    unplaced
                        .drain(*place as usize..)
                        .for_each(|part| of_node[part as usize] = count);
                    count += 1;
                }
                path.pop();
            }
        }
        Self { of_node, count: count as usize }
    }

    /// The nodes of the largest component. Of equal ones, it is the one with the first node.
    pub fn largest(&self) -> Vec<u32> {
        let mut sizes = vec![0_u32; self.count];
        self.of_node.iter().for_each(|&part| sizes[part as usize] += 1);
        let largest = self.of_node.iter().rev().max_by_key(|&&part| sizes[part as usize]);
        let nodes = 0..self.of_node.len() as u32;
        nodes.filter(|&node| Some(&self.of_node[node as usize]) == largest).collect()
    }
}
