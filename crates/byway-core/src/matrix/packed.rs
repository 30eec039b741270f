//! Up to 64 breadth-first searches at once, one to a bit, after Then and others' MS-BFS.

use crate::{branchless::ones, cost::Width, graph::View};

pub(super) const WIDTH: usize = u64::BITS as usize;

/// Pulling starts when the frontier has more than one in this many of the arcs.
const PULL_SHARE: usize = 4;

/// A row of costs to `targets` for each source, where every arc costs `step`.
pub(super) fn rows<C: Width>(view: View<C>, sources: &[u32], targets: &[u32], step: C) -> Vec<C> {
    let all = u64::MAX >> (WIDTH - sources.len());
    let [mut seen, mut fresh, mut next] = [(); 3].map(|()| vec![0_u64; view.node_count()]);
    sources.iter().enumerate().for_each(|(bit, &source)| fresh[source as usize] |= 1 << bit);
    let mut frontier: Vec<u32> =
        (0..seen.len() as u32).filter(|&node| fresh[node as usize] != 0).collect();
    let mut columns: Vec<(u32, usize)> = targets.iter().copied().zip(0..).collect();
    columns.sort_unstable();
    let mut is_target = vec![false; view.node_count()];
    targets.iter().for_each(|&target| is_target[target as usize] = true);

    let mut costs = vec![C::INFINITE; sources.len() * targets.len()];
    let (mut level, mut unknown) = (None, costs.len());
    while !frontier.is_empty() && unknown > 0 {
        let cost = level.map_or(C::ZERO, |level: C| level.plus(step));
        for &node in &frontier {
            let bits = fresh[node as usize];
            seen[node as usize] |= bits;
            if is_target[node as usize] {
                let own = &columns[columns.partition_point(|&(target, _)| target < node)..];
                for &(_, column) in own.iter().take_while(|&&(target, _)| target == node) {
                    unknown -= bits.count_ones() as usize;
                    ones(bits).for_each(|row| costs[row * targets.len() + column] = cost);
                }
            }
            if level.is_some() && !view.is_passable(node) {
                fresh[node as usize] = 0;
            }
        }
        level = Some(cost);
        let reached = advance(view, &frontier, all, (&seen, &fresh, &mut next));
        frontier.iter().for_each(|&node| fresh[node as usize] = 0);
        std::mem::swap(&mut fresh, &mut next);
        frontier = reached;
    }
    costs
}

/// Sets `next` to the searches that reach each node from `frontier`, and lists those nodes.
fn advance<C: Width>(
    view: View<C>,
    frontier: &[u32],
    all: u64,
    (seen, fresh, next): (&[u64], &[u64], &mut [u64]),
) -> Vec<u32> {
    let mut reached = Vec::new();
    let weight: usize = frontier.iter().map(|&node| view.out.arcs(node).len()).sum();
    if weight > view.out.arc_count() / PULL_SHARE {
        for (node, (&seen, next)) in (0..).zip(seen.iter().zip(next)) {
            let (mut known, mut tails) = (seen, view.into.neighbours(node).iter());
            while known != all
                && let Some(&tail) = tails.next()
            {
                known |= fresh[tail as usize];
            }
            *next = known & !seen;
            reached.extend((*next != 0).then_some(node));
        }
        return reached;
    }
    for &node in frontier {
        for &head in view.out.neighbours(node) {
            let new = fresh[node as usize] & !seen[head as usize];
            if new != 0 {
                reached.extend((next[head as usize] == 0).then_some(head));
                next[head as usize] |= new;
            }
        }
    }
    reached
}
