//! The best route with each link or node of a route closed in turn, without a search for each.
//!
//! `advancing` works on any graph. It is slow only where the part before a closure is large and
//! has no near way out, so it runs from both ends of the route at once, in equal turns, until the
//! two meet. Its worst case is still a search for each closure. `crossing` needs two-way links and
//! is near-linear always, so on two-way graphs it takes over once a budget is spent.

mod advancing;
mod branches;
mod crossing;

use advancing::Advance;

use crate::graph::{Graph, View};
use crate::routes::Corridor;
use crate::search::Route;
use crate::sweep::{self, Tree};
use crate::{Control, Result, control::join, cost::Width};

/// On two-way graphs, the passes over the arcs after which the guaranteed method takes over.
const MOST_PASSES: usize = 2;
/// Turns are measured in arcs and not in time, so that the same side answers each closure always.
const ARCS_A_TURN: usize = 1 << 13;

/// What to close.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Close {
    /// Each link of the route.
    #[default]
    Links,
    /// Each node of the route, other than its ends.
    Nodes,
}

/// A route and its replacements.
#[derive(Debug)]
pub struct Detours<C> {
    /// The best route with nothing closed.
    pub route: Route<C>,
    /// The best cost with each element closed, in route order.
    pub costs: Vec<C>,
    /// The route for each of those costs that is finite, if routes were asked for.
    pub routes: Vec<Option<Box<Route<C>>>>,
}

/// The detours between `ends`, or `None` if there is no route at all.
pub fn detours<C: Width>(
    graph: &Graph<C>,
    ends: [u32; 2],
    close: Close,
    with_routes: bool,
    control: &Control,
) -> Result<Option<Detours<C>>> {
    let passes = MOST_PASSES * graph.arc_count();
    let turns = if graph.is_two_way() { passes / (2 * ARCS_A_TURN) + 1 } else { usize::MAX };
    detours_within(graph, ends, close, with_routes, [turns, ARCS_A_TURN], control)
}

pub(crate) fn detours_within<C: Width>(
    graph: &Graph<C>,
    ends: [u32; 2],
    close: Close,
    with_routes: bool,
    [turns, arcs_a_turn]: [usize; 2],
    control: &Control,
) -> Result<Option<Detours<C>>> {
    let view = graph.forward();
    let (to_target, from_source) = &join(
        graph.arc_count(),
        || sweep::tree_from(view.reversed(), ends[1]),
        || sweep::tree_from(view, ends[0]),
    );
    let Some(route) = Corridor::swept(view, ends, to_target.costs[..].into()).route() else {
        return Ok(None);
    };
    let onward = Task { view, route: &route, from_source, to_target, close, with_routes };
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
    let (costs, routes) = found.into_iter().unzip();
    Ok(Some(Detours { route, costs, routes }))
}

/// The detours, unless the turns run out first.
fn from_both_ends<C: Width>(
    tasks: [&Task<C>; 2],
    turns: usize,
    arcs: usize,
    control: &Control,
) -> Result<Option<Vec<Detour<C>>>> {
    let (closures, size) = (tasks[0].closures(), tasks[0].view.out.arc_count());
    let (mut first, mut last) = join(size, || Advance::new(tasks[0]), || Advance::new(tasks[1]));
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

struct Task<'a, C> {
    view: View<'a, C>,
    route: &'a Route<C>,
    from_source: &'a Tree<C>,
    to_target: &'a Tree<C>,
    close: Close,
    with_routes: bool,
}

/// The cost with one thing closed and, if there is one and it was asked for, the route.
type Detour<C> = (C, Option<Box<Route<C>>>);

impl<C> Task<'_, C> {
    /// Closure `i` leaves route nodes up to `i` on the near side, and those from `i + gap()` on
    /// the far side.
    fn gap(&self) -> usize {
        match self.close {
            Close::Links => 1,
            Close::Nodes => 2,
        }
    }

    fn closures(&self) -> usize {
        self.route.nodes.len().saturating_sub(self.gap())
    }

    fn target(&self) -> u32 {
        self.route.nodes[self.route.links.len()]
    }
}
