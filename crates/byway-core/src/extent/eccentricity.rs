//! Every node's farthest cost, by the certificates of Dragan, Habib and Viennot.
//!
//! The node with the least lower bound is searched. That settles the nodes whose way to their
//! farthest runs through it, and if its bound was short, its own farthest raises the others'.

use super::{Pivot, farthest};
use crate::{Control, Result, cost::Width, graph::Graph, sweep};

struct Bounds<C> {
    member: usize,
    node: u32,
    lower: C,
    upper: C,
}

/// Each member's greatest cost to a member, which is infinite unless it reaches them all.
pub fn eccentricities<C: Width>(
    graph: &Graph<C>,
    members: &[u32],
    control: &Control,
) -> Result<Vec<C>> {
    control.begin(members.len());
    let toll = |node| graph.arriving_toll(node);
    let unknown = |(member, &node)| Bounds { member, node, lower: C::ZERO, upper: C::INFINITE };
    let mut open: Vec<_> = members.iter().enumerate().map(unknown).collect();
    let mut known = vec![C::ZERO; members.len()];
    while !open.is_empty() {
        // One pivot from each stretch of the list, since neighbours would teach the same.
        let stretches: Vec<_> =
            open.chunks(open.len().div_ceil(rayon::current_num_threads())).collect();
        let lessons = control.map([stretches.len(), graph.arc_count()], |stretch| {
            let least = stretches[stretch].iter().min_by_key(|bounds| bounds.lower)?;
            let pivot = Pivot::new(graph, least.node);
            let (reach, far) = farthest(&pivot.outward, members.iter().copied(), toll)?;
            let to_far =
                (reach > least.lower).then(|| (far, sweep::costs_from(graph.backward(), far)));
            Some((pivot, reach, to_far))
        })?;
        for (pivot, reach, to_far) in lessons.into_iter().flatten() {
            let onward = if graph.forward().is_passable(pivot.node) { reach } else { C::INFINITE };
            for Bounds { node, lower, upper, .. } in &mut open {
                let to_pivot = pivot.inward()[*node as usize];
                *upper = to_pivot.plus(onward).min(*upper);
                *lower = to_pivot.plus(toll(pivot.node)).max(*lower);
                if let Some((far, to_far)) = &to_far {
                    *lower = to_far[*node as usize].plus(toll(*far)).max(*lower);
                }
                if *node == pivot.node {
                    (*lower, *upper) = (reach, reach);
                }
            }
        }
        let settled = open.extract_if(.., |bounds| bounds.lower >= bounds.upper).map(|bounds| {
            known[bounds.member] = bounds.lower.plus(graph.leaving_toll(bounds.node));
        });
        control.advance(settled.count());
    }
    Ok(known)
}
