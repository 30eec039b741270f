//! Two searches, one from each end, that stop when they have met.

use super::Search;
use crate::{cost::Width, graph::View};

/// A reusable two-sided search.
#[derive(Debug, Default)]
pub struct Meeting<C: Width> {
    pub(crate) forward: Search<C>,
    pub(crate) backward: Search<C>,
}

/// How a two-sided search is to run.
pub(crate) struct Terms {
    /// Links to treat as closed.
    pub(crate) without: [u32; 2],
    /// Whether to go on until every tied route is covered, even along free links.
    pub(crate) past_ties: bool,
    /// The most arcs to look at.
    pub(crate) budget: usize,
}

impl<C: Width> Meeting<C> {
    /// The best cost between `ends`, or `None` if the budget runs out first.
    ///
    /// The sides take turns by work, not by cost reached, so that an end that is shut in finishes
    /// the search before the other floods the graph, and a hub is put off for as long as it can be.
    pub(crate) fn run(&mut self, view: View<C>, ends: [u32; 2], terms: &Terms) -> Option<C> {
        for (side, end) in [&mut self.forward, &mut self.backward].into_iter().zip(ends) {
            side.clear();
            side.start(end, C::ZERO, C::ZERO);
        }
        let mut best = if ends[0] == ends[1] { C::ZERO } else { C::INFINITE };
        let mut work = [0, 0];
        while let (Some((ahead, first)), Some((behind, last))) =
            (self.forward.peek(), self.backward.peek())
        {
            let reach = ahead.plus(behind);
            if reach > best || (reach == best && !terms.past_ties) {
                break;
            }
            let next = [view.hops(first).len(), view.reversed().hops(last).len()];
            let turn = usize::from(work[0] + next[0] > work[1] + next[1]);
            let (side, other, view) = match turn {
                0 => (&mut self.forward, &self.backward, view),
                _ => (&mut self.backward, &self.forward, view.reversed()),
            };
            let (_, node) = side.pop()?;
            work[turn] += next[turn] + 1;
            if work[0] + work[1] > terms.budget {
                return None;
            }
            let far_end = ends[1 - turn];
            let open = view.hops(node).filter(|hop| {
                !terms.without.contains(&hop.link)
                    && view.admits(hop.to, far_end)
                    && node != far_end
            });
            side.relax_by(node, open, |node, cost| {
                best = best.min(cost.plus(other.cost(node)));
                cost
            });
        }
        Some(best)
    }
}
