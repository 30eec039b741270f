//! The best route with each edge or vertex of a route closed in turn, without a search for each.
//!
//! `resumed` works on any graph. It is slow only where the part before a closure is large and
//! has no near way out, so it runs from both ends of the route at once, in equal turns, until the
//! two meet. Its worst case is still a search for each closure. `crossing` needs two-way edges and
//! is near-linear always, so on two-way graphs it takes over once a budget is spent. Both close
//! one edge or vertex. The few that close with others, as beside a turn rule, go to `grouped`.

mod branches;
mod crossing;
mod grouped;
mod resumed;
mod task;

use resumed::ResumedSearch;

use task::{Detour, Task};

use crate::graph::{Close, Graph};
use crate::routes::ShortestPathDag;
use crate::search::Route;
use crate::{Control, Ends, Result, control::join, cost::Width};

/// On two-way graphs, the passes over the arcs after which the guaranteed method takes over.
const MOST_PASSES: usize = 2;
/// Turns are measured in arcs and not in time, so that the same side answers each closure always.
const ARCS_A_TURN: usize = 1 << 13;

/// A route and its replacements.
#[derive(Debug)]
pub struct Detours<C> {
    /// The best route with nothing closed.
    pub route: Route<C>,
    /// The groups that it passes, in order and each once, apart from those of its ends.
    pub closed: Vec<u32>,
    /// The best cost with each of them closed.
    pub costs: Vec<C>,
    /// The route for each of those costs that is finite, if it was asked for.
    pub routes: Vec<Option<Box<Route<C>>>>,
}

/// The detours between `ends`, or `None` if there is no route at all. Their routes together can be
/// far larger than the graph, so only a group that `is_routed` gets one.
pub fn detours<C: Width>(
    graph: &Graph<C>,
    ends: Ends,
    close: Close,
    is_routed: &(dyn Fn(u32) -> bool + Sync),
    control: &Control,
) -> Result<Option<Detours<C>>> {
    let passes = MOST_PASSES * graph.arc_count();
    let turns = if graph.is_two_way() { passes / (2 * ARCS_A_TURN) + 1 } else { usize::MAX };
    detours_within(graph, ends, close, is_routed, [turns, ARCS_A_TURN], control)
}

pub(crate) fn detours_within<C: Width>(
    graph: &Graph<C>,
    ends: Ends,
    close: Close,
    is_routed: &(dyn Fn(u32) -> bool + Sync),
    [turns, arcs_a_turn]: [usize; 2],
    control: &Control,
) -> Result<Option<Detours<C>>> {
    let view = graph.forward();
    let (to_target, from_source) = &join(
        graph.arc_count(),
        || branches::grow(view.reversed(), ends.target),
        || branches::grow(view, ends.source),
    );
    let Some(route) = ShortestPathDag::swept(view, ends, to_target.costs[..].into()).route() else {
        return Ok(None);
    };
    let onward = Task { view, route: &route, from_source, to_target, close, is_routed };
    let backward = Task {
        view: view.reversed(),
        route: &route.clone().reversed(),
        from_source: to_target,
        to_target: from_source,
        ..onward
    };
    let found = match from_both_ends([&onward, &backward], turns, arcs_a_turn, control)? {
        Some(found) => found,
        None => crossing::solve(&onward),
    };
    let (closed, found) = grouped::solve(&onward, found, control)?;
    let (costs, routes) = found.into_iter().unzip();
    Ok(Some(Detours { route, closed, costs, routes }))
}

/// The detours, unless the turns run out first.
fn from_both_ends<C: Width>(
    tasks: [&Task<C>; 2],
    turns: usize,
    arcs: usize,
    control: &Control,
) -> Result<Option<Vec<Detour<C>>>> {
    let (closures, size) = (tasks[0].closures(), tasks[0].view.out.arc_count());
    let (mut first, mut last) =
        join(size, || ResumedSearch::new(tasks[0]), || ResumedSearch::new(tasks[1]));
    for _ in 0..turns {
        control.check()?;
        let [for_first, for_last] = [&last, &first].map(|other| closures - other.found.len());
        join(size, || first.resume(for_first, arcs), || last.resume(for_last, arcs));
        if first.found.len() + last.found.len() >= closures {
            last.found.truncate(closures - first.found.len());
            let rest = last
                .found
                .into_iter()
                .rev()
                .map(|(cost, route)| (cost, route.map(|route| route.reversed().into())));
            return Ok(Some(first.found.into_iter().chain(rest).collect()));
        }
    }
    Ok(None)
}
