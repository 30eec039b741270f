//! Stored graphs: links with identity, one-way or two-way, laid out for searching.

mod adjacency;
mod any;
mod components;
mod links;
mod potentials;
mod profile;
mod view;

use std::sync::OnceLock;

use fixedbitset::FixedBitSet;

pub use adjacency::Hop;
pub(crate) use adjacency::{Adjacency, PADDING};
pub use any::AnyGraph;
pub use components::Components;
pub use links::Links;
pub use potentials::NegativeCycle;
pub(crate) use profile::Profile;
pub use view::View;

use crate::cost::Width;

/// A graph whose costs are never negative, and whose routes cannot overflow `C`.
///
/// Negative costs are stored reduced by node potentials, which leaves the order of the routes
/// between two nodes as it was. [`Graph::biased`] turns such a cost back.
#[derive(Debug)]
pub struct Graph<C> {
    forward: Adjacency<C>,
    /// Absent where every link is two-way, since `forward` then serves for both.
    backward: Option<Adjacency<C>>,
    /// Kept once asked for, since finding it reads every arc.
    symmetric: OnceLock<bool>,
    no_through: FixedBitSet,
    link_count: usize,
    /// Loops and closed links, which have no arc to remember them by.
    idle: Vec<IdleLink<C>>,
    profile: Profile<C>,
    /// Each node's potential, negated. Empty where no cost is negative.
    depths: Vec<C>,
    bias: C,
}

#[derive(Debug)]
struct IdleLink<C> {
    link: u32,
    ends: [u32; 2],
    two_way: bool,
    cost: C,
}

impl<C: Width> Graph<C> {
    /// Lays out `links`. An infinite cost closes its link.
    pub(crate) fn new(links: &Links, costs: &[C], no_through: FixedBitSet) -> Self {
        let (forward, backward) = Adjacency::both_ways(links, costs);
        let idle =
            (0..links.len()).filter(|&link| links.is_idle(link, costs)).map(|link| IdleLink {
                link: link as u32,
                ends: [links.tails[link], links.heads[link]],
                two_way: links.two_way.contains(link),
                cost: costs[link],
            });
        Self {
            profile: Profile::of(&forward),
            forward,
            backward,
            symmetric: OnceLock::new(),
            no_through,
            link_count: links.len(),
            idle: idle.collect(),
            depths: Vec::new(),
            bias: C::ZERO,
        }
    }

    /// The number of nodes.
    pub fn node_count(&self) -> usize {
        self.forward.node_count()
    }

    /// The number of links, including loops and closed ones.
    pub fn link_count(&self) -> usize {
        self.link_count
    }

    /// The number of ways along open links.
    pub fn arc_count(&self) -> usize {
        self.forward.arc_count()
    }

    /// Whether every link is two-way.
    pub fn is_two_way(&self) -> bool {
        self.backward.is_none()
    }

    /// Whether the graph is known to look the same turned round, as when a file lists both ways.
    pub(crate) fn is_symmetric(&self) -> bool {
        let mirrors = |backward: &Adjacency<C>| backward.has_hops_of(&self.forward);
        *self.symmetric.get_or_init(|| self.backward.as_ref().is_none_or(mirrors))
    }

    /// Whether every sum of costs is exact.
    pub fn is_exact(&self) -> bool {
        self.profile.exact
    }

    /// The graph as travellers see it.
    pub fn forward(&self) -> View<'_, C> {
        View {
            out: &self.forward,
            into: self.backward.as_ref().unwrap_or(&self.forward),
            no_through: &self.no_through,
            profile: &self.profile,
        }
    }

    /// The graph with every link turned round.
    pub fn backward(&self) -> View<'_, C> {
        self.forward().reversed()
    }

    /// The links and their stored costs. They are not kept, to save memory, but rebuilt from the arcs.
    pub fn links(&self) -> (Links, Vec<C>) {
        let count = self.link_count;
        let mut costs = vec![C::INFINITE; count];
        let mut links = Links {
            node_count: self.node_count(),
            tails: vec![0; count],
            heads: vec![0; count],
            two_way: FixedBitSet::with_capacity(count),
        };
        for tail in 0..self.node_count() as u32 {
            for arc in self.forward.arcs(tail) {
                let Hop { to, link, cost } = self.forward.hop(arc);
                let link = link as usize;
                if self.forward.runs_backward(arc) {
                    links.two_way.insert(link);
                } else {
                    (links.tails[link], links.heads[link], costs[link]) = (tail, to, cost);
                }
            }
        }
        for idle in &self.idle {
            let link = idle.link as usize;
            [links.tails[link], links.heads[link]] = idle.ends;
            links.two_way.set(link, idle.two_way);
            costs[link] = idle.cost;
        }
        (links, costs)
    }

    /// Each loop and closed link, with its ends.
    pub(crate) fn idle_links(&self) -> impl Iterator<Item = (u32, [u32; 2])> {
        self.idle.iter().map(|idle| (idle.link, idle.ends))
    }

    /// What [`Graph::biased`] adds to a true cost to keep it from being negative.
    pub fn bias(&self) -> C {
        self.bias
    }

    /// The true cost, plus the bias, of a route between these nodes with this stored cost.
    #[inline]
    pub fn biased(&self, cost: C, from: u32, to: u32) -> C {
        cost.plus(self.leaving_toll(from)).plus(self.arriving_toll(to))
    }

    /// The part of [`Graph::biased`] that depends on where a route starts.
    #[inline]
    pub fn leaving_toll(&self, node: u32) -> C {
        self.depths.get(node as usize).copied().unwrap_or(C::ZERO)
    }

    /// The part of [`Graph::biased`] that depends on where a route ends.
    #[inline]
    pub fn arriving_toll(&self, node: u32) -> C {
        self.bias.minus(self.leaving_toll(node))
    }
}
