//! Networks that differ from another by what is closed.

use std::sync::Arc;

use byway_core::{cost::Cost, with_units};

use super::{Engine, Key, Network};
use crate::Result;

impl Network {
    /// The same network with these links closed. They keep their ids and rows.
    ///
    /// ```
    /// let town = byway::Network::two_way([("a", "b", 1), ("a", "b", 5)])?;
    /// assert_eq!(town.without_links([1])?.route("a", "b")?.unwrap().cost(), 5);
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn without_links(&self, links: impl IntoIterator<Item = impl Key>) -> Result<Self> {
        Ok(self.closing(&self.link_indices(links)?, &[]))
    }

    /// The same network with these nodes closed. No route starts at, ends at or passes them.
    ///
    /// ```
    /// let lane = byway::Network::two_way([("a", "b", 1), ("b", "c", 1)])?;
    /// assert!(lane.without_nodes(["b"])?.route("a", "c")?.is_none());
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn without_nodes(&self, nodes: impl IntoIterator<Item = impl Key>) -> Result<Self> {
        Ok(self.closing(&[], &self.node_indices(nodes)?))
    }

    fn closing(&self, shut_links: &[u32], shut_nodes: &[u32]) -> Self {
        if shut_links.is_empty() && shut_nodes.is_empty() {
            return self.clone();
        }
        let (links, mut costs) = self.engine.links();
        let mut roles = self.engine.roles.clone();
        roles.closed.extend(shut_nodes.iter().map(|&node| node as usize));
        let is_cut = |&link: &usize| {
            [links.tails[link], links.heads[link]]
                .iter()
                .any(|&end| roles.closed.contains(end as usize))
        };
        let shut =
            (0..links.len()).filter(is_cut).chain(shut_links.iter().map(|&link| link as usize));
        with_units!(&mut costs.units, units => shut.for_each(|link| units[link] = Cost::INFINITE));
        Self { engine: Arc::new(Engine::new(&links, costs, roles)), ..self.clone() }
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
        if nodes.is_empty() {
            return Ok(self.clone());
        }
        let (links, costs) = self.engine.links();
        let mut roles = self.engine.roles.clone();
        roles.no_through.extend(nodes.into_iter().map(|node| node as usize));
        Ok(Self { engine: Arc::new(Engine::new(&links, costs, roles)), ..self.clone() })
    }
}
