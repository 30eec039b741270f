//! Detours on any graph, by one A* search that is resumed for each closure.
//!
//! A detour is done as soon as it meets a node whose own best way to the target joins the route
//! beyond the closure. Moving the closure forward only adds a source and disqualifies some of
//! those nodes, so costs only fall, and the search carries on from where it stopped.

use super::branches::Branches;
use super::{Answer, Task};
use crate::search::Search;
use crate::{Control, NONE, Result, cost::Width};

/// The answer, or `None` if it would take a look at more than `budget` arcs.
pub(super) fn solve<C: Width>(
    task: &Task<C>,
    budget: usize,
    control: &Control,
) -> Result<Option<Answer<C>>> {
    let Task { view, route, to_target, .. } = *task;
    let target = task.target();
    let mut branches = Branches::new(view.reversed(), target, to_target, route);
    let mut search = Search::new(view.node_count());
    let (mut costs, mut routes) = (Vec::with_capacity(task.closures()), Vec::new());
    let mut work = 0;
    for (near, spent) in route.running_costs(view).enumerate().take(task.closures()) {
        control.check()?;
        search.start(route.nodes[near], spent, route.cost);
        let way_out = loop {
            // The node that ends this detour stays queued, since it may end the next one too.
            let Some((cost, node)) = search.peek() else { break None };
            let place = branches.place(node);
            if place >= near + task.gap() {
                break Some((cost, node));
            }
            search.pop();
            let on_route = route.nodes[place] == node;
            if on_route && place > near {
                continue;
            }
            work += view.hops(node).len();
            if work > budget {
                return Ok(None);
            }
            let own_link = if on_route { route.links[place] } else { NONE };
            let open = view.hops(node).filter(|hop| {
                hop.link != own_link
                    && to_target[hop.to as usize] != C::INFINITE
                    && view.admits(hop.to, target)
            });
            search.relax_by(node, open, |node, cost| cost.plus(to_target[node as usize]));
        };
        costs.push(way_out.map_or(C::INFINITE, |(cost, _)| cost.max(route.cost)));
        if task.with_routes {
            routes.push(way_out.map(|(_, node)| {
                let mut rest = search.route_to(node);
                rest.cost = costs[near];
                branches.finish(&mut rest);
                route.fork(branches.place(rest.nodes[0]), &rest)
            }));
        }
    }
    Ok(Some((costs, routes)))
}
