//! Weak and strong components, in O(n + m).
//!
//! Tarjan, "Depth-first search and linear graph algorithms", SIAM Journal on Computing 1(2), 1972.

use std::collections::VecDeque;

use super::Graph;
use crate::{NONE, VertexId, cost::Width};

/// A partition of the vertices.
#[derive(Debug)]
pub struct Components {
    /// The component of each vertex, from 0.
    pub of_vertex: Vec<u32>,
    /// The number of components.
    pub count: usize,
}

impl Components {
    /// The parts that open edges join, whichever way they run.
    pub fn weak<C: Width>(graph: &Graph<C>) -> Self {
        let view = graph.forward();
        Self::flood(graph.vertex_count(), |vertex| {
            let behind = if graph.is_two_way() { &[] } else { view.into.neighbours(vertex) };
            view.out.neighbours(vertex).iter().chain(behind).copied()
        })
    }

    /// The parts of any graph in which each vertex is among the `neighbours` of its neighbours.
    pub(crate) fn flood<I: Iterator<Item = VertexId>>(
        vertex_count: usize,
        neighbours: impl Fn(VertexId) -> I,
    ) -> Self {
        let (mut of_vertex, mut count) = (vec![NONE; vertex_count], 0);
        let mut queue = VecDeque::new();
        for root in 0..vertex_count {
            if of_vertex[root] != NONE {
                continue;
            }
            of_vertex[root] = count;
            queue.push_back(root as VertexId);
            while let Some(vertex) = queue.pop_front() {
                for next in neighbours(vertex) {
                    if of_vertex[next as usize] == NONE {
                        of_vertex[next as usize] = count;
                        queue.push_back(next);
                    }
                }
            }
            count += 1;
        }
        Self { of_vertex, count: count as usize }
    }

    /// The parts within which edges lead from every vertex to every other, by Tarjan's method.
    /// Edges between parts lead to lower numbers.
    pub fn strong<C: Width>(graph: &Graph<C>) -> Self {
        if graph.is_two_way() {
            return Self::weak(graph);
        }
        let arcs = graph.forward().out;
        let (mut of_vertex, mut count) = (vec![NONE; graph.vertex_count()], 0);
        // The lowest place in `unplaced` that each vertex is known to reach.
        let mut low = vec![NONE; graph.vertex_count()];
        let (mut unplaced, mut path) = (Vec::new(), Vec::new());
        for root in 0..graph.vertex_count() as u32 {
            let mut fresh = (low[root as usize] == NONE).then_some(root);
            loop {
                if let Some(vertex) = fresh.take() {
                    low[vertex as usize] = unplaced.len() as u32;
                    path.push((vertex, unplaced.len() as u32, arcs.arc_ids(vertex).start as u32));
                    unplaced.push(vertex);
                }
                let Some((vertex, place, arc)) = path.last_mut() else { break };
                if (*arc as usize) < arcs.arc_ids(*vertex).end {
                    let head = arcs.heads[*arc as usize] as usize;
                    if low[head] == NONE {
                        fresh = Some(head as u32);
                        continue;
                    } else if of_vertex[head] == NONE {
                        low[*vertex as usize] = low[*vertex as usize].min(low[head]);
                    }
                    *arc += 1;
                    continue;
                }
                if low[*vertex as usize] == *place {
                    unplaced
                        .drain(*place as usize..)
                        .for_each(|part| of_vertex[part as usize] = count);
                    count += 1;
                }
                path.pop();
            }
        }
        Self { of_vertex, count: count as usize }
    }

    /// The number of vertices in each component.
    pub fn sizes(&self) -> Vec<u32> {
        let mut sizes = vec![0; self.count];
        self.of_vertex.iter().for_each(|&part| sizes[part as usize] += 1);
        sizes
    }
}
