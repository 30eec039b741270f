//! The links that lie on best routes between two nodes.

use std::borrow::Cow;

use foldhash::HashMap;
use num_bigint::BigUint;

use super::{Tied, count_paths};
use crate::graph::{Hop, Links, View};
use crate::search::{Meeting, Route, Terms};
use crate::sweep::{self, Until};
use crate::{Control, NONE, Result, cost::Width};

/// A two-sided search wins when the ends are near, and a sweep when they are far. The first gives
/// way to the second after one in this many of the arcs, when it has cost a tenth as much.
const MEETING_SHARE: usize = 48;
const LEAST_MEETING_BUDGET: usize = 1 << 10;

/// Enough of a search to tell which hops keep to a best route.
///
/// What follows from it depends on the graph alone, and not on which search made it.
#[derive(Debug)]
pub struct Corridor<'a, C: Width> {
    pub(super) view: View<'a, C>,
    pub(super) ends: [u32; 2],
    cost: C,
    labels: Labels<'a, C>,
}

#[derive(Debug)]
enum Labels<'a, C: Width> {
    /// Costs from the source are final below `radius`, and costs to the target cover the rest.
    Met { sides: &'a Meeting<C>, radius: C },
    /// Costs to the target.
    Swept(Cow<'a, [C]>),
}

impl<'a, C: Width> Corridor<'a, C> {
    /// Searches between `ends`, no farther than it must.
    pub fn new(view: View<'a, C>, ends: [u32; 2], sides: &'a mut Meeting<C>) -> Self {
        let terms = Terms {
            without: [NONE; 2],
            past_ties: !view.profile.is_rising(),
            budget: (view.out.arc_count() / MEETING_SHARE).max(LEAST_MEETING_BUDGET),
        };
        // Rounded sums depend on where the sides meet.
        if view.profile.exact
            && let Some(cost) = sides.run(view, ends, &terms)
        {
            let radius = sides.forward.peek().map_or(C::INFINITE, |(key, _)| key);
            return Self { view, ends, cost, labels: Labels::Met { sides, radius } };
        }
        Self::by_sweep(view, ends)
    }

    /// The same corridor, by a sweep from the target.
    pub fn by_sweep(view: View<'a, C>, ends: [u32; 2]) -> Self {
        let costs = sweep::costs(view.reversed(), &[(ends[1], C::ZERO)], Until::Nodes(&ends[..1]));
        Self::swept(view, ends, costs.into())
    }

    /// The corridor in `to_target`, which must be final up to the source's own cost.
    pub(crate) fn swept(view: View<'a, C>, ends: [u32; 2], to_target: Cow<'a, [C]>) -> Self {
        Self { view, ends, cost: to_target[ends[0] as usize], labels: Labels::Swept(to_target) }
    }

    /// The cost of a best route, which is infinite if there is none.
    pub fn cost(&self) -> C {
        self.cost
    }

    /// The best route that leaves each node by its earliest possible link.
    pub fn route(&self) -> Option<Route<C>> {
        let labels = match &self.labels {
            &Labels::Met { sides, radius } => Labels::Met { sides, radius },
            Labels::Swept(costs) => Labels::Swept(Cow::Borrowed(costs)),
        };
        Corridor { labels, ..*self }.into_routes().next()
    }

    /// Every best route, starting with [`Corridor::route`].
    pub fn into_routes(self) -> Tied<'a, C> {
        Tied::new(self)
    }

    /// The number of best routes.
    pub fn count(&self, control: &Control) -> Result<BigUint> {
        if self.cost == C::INFINITE {
            return Ok(BigUint::ZERO);
        }
        let [source, target] = self.ends;
        let (mut nodes, mut numbers) = (vec![source], HashMap::from_iter([(source, 0)]));
        let mut tight = Links::default();
        while let Some(&node) = nodes.get(tight.node_count) {
            for hop in self.view.hops(node).filter(|&hop| node != target && self.keeps(node, hop)) {
                let number = numbers.entry(hop.to).or_insert_with(|| {
                    nodes.push(hop.to);
                    nodes.len() as u32 - 1
                });
                tight.push(tight.node_count as u32, *number, false);
            }
            tight.node_count += 1;
        }
        count_paths(&tight, [0, numbers[&target]], control)
    }

    /// Whether `hop` wastes nothing, for a traveller who has reached `node` without waste.
    /// Near the source that includes hops which lead nowhere.
    #[inline]
    pub(super) fn keeps(&self, node: u32, hop: Hop<C>) -> bool {
        let tight = match &self.labels {
            Labels::Swept(left) => hop.cost.plus(left[hop.to as usize]) == left[node as usize],
            Labels::Met { sides: Meeting { forward, backward }, radius } => {
                let (here, there) = (forward.cost(node), forward.cost(hop.to));
                let left = if here < *radius { self.cost.minus(here) } else { backward.cost(node) };
                if there < *radius {
                    here.plus(hop.cost) == there && there <= self.cost
                } else {
                    hop.cost.plus(backward.cost(hop.to)) == left
                }
            }
        };
        tight && self.view.admits(hop.to, self.ends[1])
    }
}
