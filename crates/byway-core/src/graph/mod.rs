//! Stored graphs. An [`EdgeList`] is the topology, and with a cost for each edge it is laid out
//! as a [`Graph`], in compressed sparse row (CSR) form.

mod any;
mod bellman_ford;
mod components;
mod csr;
mod edge_list;
mod extracts;
mod groups;
mod potentials;
mod profile;
mod view;

use std::sync::OnceLock;

pub use any::{AnyGraph, sums_are_exact};
pub use bellman_ford::NegativeCycle;
pub use components::Components;
pub(crate) use csr::Csr;
pub use csr::OutArc;
pub use edge_list::EdgeList;
use extracts::Extracts;
use fixedbitset::FixedBitSet;
pub use groups::{Close, Groups};
use potentials::Potentials;
pub(crate) use profile::Profile;
pub use view::View;

use crate::cost::Width;

/// A graph whose costs are never negative, and whose routes cannot overflow `C`.
///
/// Where some were negative, it holds reduced costs, which [`View::offset_cost`] turns back.
#[derive(Debug)]
pub struct Graph<C> {
    forward: Csr<C>,
    /// Absent where every edge is two-way, since `forward` then serves for both.
    backward: Option<Csr<C>>,
    /// Kept once asked for, since finding it reads every arc.
    symmetric: OnceLock<bool>,
    no_through: FixedBitSet,
    edge_count: usize,
    profile: Profile<C>,
    potentials: Potentials<C>,
}

impl<C: Width> Graph<C> {
    /// Lays out `edges`. An infinite cost closes its edge, which then has no arc.
    pub(crate) fn new(edges: &EdgeList, costs: &[C], no_through: &FixedBitSet) -> Self {
        debug_assert_eq!(edges.len(), costs.len());
        let (forward, backward) = Csr::both_ways(edges, costs);
        Self {
            profile: Profile::of(&forward, backward.as_ref()),
            forward,
            backward,
            symmetric: OnceLock::new(),
            // Searches skip their checks when this is empty, and not merely clear.
            no_through: no_through.ones().collect(),
            edge_count: edges.len(),
            potentials: Potentials::default(),
        }
    }

    /// The number of vertices.
    pub fn vertex_count(&self) -> usize {
        self.forward.vertex_count()
    }

    /// The number of edges, including loops and closed ones.
    pub fn edge_count(&self) -> usize {
        self.edge_count
    }

    /// The number of ways along open edges.
    pub fn arc_count(&self) -> usize {
        self.forward.arc_count()
    }

    /// Whether every edge is two-way.
    pub fn is_two_way(&self) -> bool {
        self.backward.is_none()
    }

    /// Whether the graph is known to equal its reverse, as when a file lists both directions.
    pub(crate) fn is_symmetric(&self) -> bool {
        let mirrors = |backward: &Csr<C>| backward.has_arcs_of(&self.forward);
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
            potentials: &self.potentials,
            is_reversed: false,
        }
    }

    /// The graph with every edge turned round.
    pub fn backward(&self) -> View<'_, C> {
        self.forward().reversed()
    }
}
