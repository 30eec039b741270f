//! Networks that differ from another by what is closed.

use std::sync::Arc;

use byway_core::cost::{Cost, Wide};
use byway_model::{Ids, NetworkData};
use fixedbitset::FixedBitSet;

use super::{Key, Layout, Lookups, Network};
use crate::{Result, error::abridge};

impl Network {
    /// The same network with these links closed. They keep their ids and rows.
    ///
    /// ```
    /// let town = byway::Network::two_way([("a", "b", 1), ("a", "b", 5)])?;
    /// assert_eq!(town.without_links([1])?.route("a", "b")?.unwrap().cost(), 5);
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn without_links(&self, links: impl IntoIterator<Item = impl Key>) -> Result<Self> {
        Ok(self.marking("without-link", self.link_indices(links)?, |data| {
            (&mut data.closed.links, &data.links.ids)
        }))
    }

    /// The same network with these nodes closed. No route starts at, ends at or passes them.
    ///
    /// ```
    /// let lane = byway::Network::two_way([("a", "b", 1), ("b", "c", 1)])?;
    /// assert!(lane.without_nodes(["b"])?.route("a", "c")?.is_none());
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn without_nodes(&self, nodes: impl IntoIterator<Item = impl Key>) -> Result<Self> {
        Ok(self.marking("without-node", self.node_indices(nodes)?, |data| {
            (&mut data.closed.nodes, &data.nodes.ids)
        }))
    }

    /// The same network, in which a route may start or end at these nodes but not pass them.
    ///
    /// ```
    /// let lane = byway::Network::two_way([("a", "farm", 1), ("farm", "c", 1)])?;
    /// let lane = lane.with_no_through(["farm"])?;
    /// assert!(lane.route("a", "farm")?.is_some() && lane.route("a", "c")?.is_none());
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn with_no_through(&self, nodes: impl IntoIterator<Item = impl Key>) -> Result<Self> {
        let nodes = self.node_indices(nodes)?;
        Ok(self.marking("no-through", nodes, |data| (&mut data.roles.no_through, &data.nodes.ids)))
    }

    /// The network with `indices` added to a `set`, which a report lists under `option`.
    fn marking(
        &self,
        option: &str,
        indices: Vec<u32>,
        set: fn(&mut NetworkData) -> (&mut FixedBitSet, &Ids),
    ) -> Self {
        if indices.is_empty() {
            return self.clone();
        }
        let mut data = NetworkData::clone(&self.data);
        let (marked, ids) = set(&mut data);
        marked.extend(indices.iter().map(|&index| index as usize));
        let listed: Vec<_> = marked.ones().map(|index| ids.get(index as u32).to_string()).collect();
        data.metadata.set_option(option, abridge(&listed, ", "));
        // A closure changes only costs, and so keeps the layout.
        let is_closure = data.roles.no_through == self.data.roles.no_through;
        match &mut data.grid {
            Some(grid) if is_closure => grid.close(&data.closed.links, &data.closed.nodes),
            grid => *grid = None,
        }
        let layout = if is_closure { self.layout().clone() } else { Layout::of(&data) };
        let lookups = if is_closure { self.lookups.clone() } else { Lookups::of(&layout) };
        Self { lookups, ..self.with_layout(Arc::new(data), layout, Wide::ZERO) }
    }
}
