//! The best route with each link or node of a route closed in turn, without a search for each.
//!
//! `advancing` works on any graph and is nearly always the quicker, but its worst case is a search
//! for each closure. `crossing` needs two-way links and is near-linear always. Two-way graphs
//! therefore run the first under a budget, and fall back on the second.

mod advancing;
mod branches;
mod crossing;

use crate::graph::Graph;
use crate::routes::Corridor;
use crate::search::Route;
use crate::sweep;
use crate::{Control, Result, cost::Width};

/// On two-way graphs, the passes over the arcs after which the guaranteed method takes over.
const MOST_PASSES: usize = 2;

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
    pub routes: Vec<Option<Route<C>>>,
}

/// The detours between `ends`, or `None` if there is no route at all.
pub fn detours<C: Width>(
    graph: &Graph<C>,
    ends: [u32; 2],
    close: Close,
    with_routes: bool,
    control: &Control,
) -> Result<Option<Detours<C>>> {
    let arcs = graph.forward().out.arc_count();
    let budget = if graph.is_two_way() { MOST_PASSES * arcs } else { usize::MAX };
    detours_within(graph, ends, close, with_routes, budget, control)
}

pub(crate) fn detours_within<C: Width>(
    graph: &Graph<C>,
    ends: [u32; 2],
    close: Close,
    with_routes: bool,
    budget: usize,
    control: &Control,
) -> Result<Option<Detours<C>>> {
    let view = graph.forward();
    let to_target = sweep::costs_from(graph.backward(), ends[1]);
    let Some(route) = Corridor::swept(view, ends, to_target[..].into()).route() else {
        return Ok(None);
    };
    let task = Task { view, route: &route, to_target: &to_target, close, with_routes };
    let (costs, routes) = match advancing::solve(&task, budget, control)? {
        Some(answer) => answer,
        None => crossing::solve(&task),
    };
    Ok(Some(Detours { route, costs, routes }))
}

struct Task<'a, C> {
    view: crate::graph::View<'a, C>,
    route: &'a Route<C>,
    to_target: &'a [C],
    close: Close,
    with_routes: bool,
}

/// The cost for each closure and, if they were asked for, the routes.
type Answer<C> = (Vec<C>, Vec<Option<Route<C>>>);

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
