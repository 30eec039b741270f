//! Detours round edges or vertices that close together, by an A* search for each group.
//!
//! The costs to the target with nothing closed guide each search, so on roads it looks at little
//! more than the detour. The worst case is a whole search for each group.

use super::task::{Detour, Task};
use crate::graph::{Close, OutArc};
use crate::{Control, Result, cost::Width, search::Search};

/// The groups along the route and their detours, given the detour round each element `alone`.
pub(super) fn solve<C: Width>(
    task: &Task<C>,
    alone: Vec<Detour<C>>,
    control: &Control,
) -> Result<(Vec<u32>, Vec<Detour<C>>)> {
    let (groups, closed) = (task.close.groups(), task.close.along(task.route));
    let (mut found, mut again) = (Vec::new(), Vec::new());
    for (&element, detour) in task.close.elements(task.route).iter().zip(alone) {
        if closed.get(found.len()) == Some(&groups.of(element)) {
            // Closing more cannot open a way.
            again.extend(
                (groups.is_shared(element) && detour.0 != C::INFINITE).then_some(found.len()),
            );
            found.push(detour);
        }
    }
    let work = |(search, detours): &mut (Search<C>, Vec<_>), index: usize| {
        detours.push((again[index], avoiding(task, closed[again[index]], search)));
        Ok(())
    };
    for (_, detours) in control.share(again.len(), Default::default, work)? {
        detours.into_iter().for_each(|(entry, detour)| found[entry] = detour);
    }
    Ok((closed, found))
}

fn avoiding<C: Width>(task: &Task<C>, group: u32, search: &mut Search<C>) -> Detour<C> {
    let (&Task { view, route, close, .. }, target, left) =
        (task, task.target(), &task.to_target.costs);
    let is_open = |arc: &OutArc<C>| match close {
        Close::Edges(groups) => groups.of(arc.edge) != group,
        Close::Vertices(groups) => groups.of(arc.head) != group,
    };
    search.clear();
    if view.reversed().out_arcs(target).any(|arc| is_open(&arc)) {
        search.start(route.vertices[0], C::ZERO, route.cost);
    }
    while let Some((_, vertex)) = search.pop() {
        if vertex == target {
            return (
                search.cost(target).max(route.cost),
                (task.is_routed)(group).then(|| search.route_to(target).into()),
            );
        }
        let leads_on = |arc: &OutArc<C>| {
            left[arc.head as usize] != C::INFINITE && view.admits(arc.head, target)
        };
        let arcs = view.out_arcs(vertex).filter(is_open).filter(leads_on);
        search.relax_by(vertex, arcs, |head, cost| cost.plus(left[head as usize]));
    }
    (C::INFINITE, None)
}
