//! A way through a graph.

use crate::{
    cost::{Cost, Width},
    graph::View,
};

/// A way from one node to another that visits no node twice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route<C> {
    /// The sum of its links' costs.
    pub cost: C,
    /// Its nodes, including both ends.
    pub nodes: Vec<u32>,
    /// Its links: one fewer than its nodes.
    pub links: Vec<u32>,
}

impl<C: Cost> Route<C> {
    /// This route as far as its node number `fork`, and then `rest`, which starts there and
    /// whose cost is that of the whole.
    pub(crate) fn fork(&self, fork: usize, rest: &Self) -> Self {
        Self {
            cost: rest.cost,
            nodes: [&self.nodes[..fork], &rest.nodes].concat(),
            links: [&self.links[..fork], &rest.links].concat(),
        }
    }

    /// The same route, from its end to its start.
    pub(crate) fn reversed(mut self) -> Self {
        self.nodes.reverse();
        self.links.reverse();
        self
    }

    /// The cost of getting to each of its nodes.
    pub(crate) fn running_costs(&self, view: View<C>) -> impl Iterator<Item = C>
    where
        C: Width,
    {
        let steps =
            self.nodes.iter().zip(&self.links).scan(C::ZERO, move |spent, (&node, &link)| {
                *spent = spent.plus(view.hops(node).find(|hop| hop.link == link)?.cost);
                Some(*spent)
            });
        [C::ZERO].into_iter().chain(steps)
    }
}
