//! A network: its ids, its exact costs, and the graph that searches them.

mod closing;
mod engine;
mod finding;
mod key;
mod number;
mod tables;

use std::path::Path;
use std::sync::Arc;

use byway_core::Control;
use byway_core::graph::AnyGraph;
use byway_io::model::{Atlas, Id, Input, Inventory};
use byway_io::read::{Builder, ReadOptions, read_network};

pub(crate) use engine::{Engine, Roles};
pub use key::{Index, Key};
pub use number::Number;
pub use tables::Pages;

use crate::Result;

/// Nodes and the links between them. Cloning one is cheap, and threads may share it.
///
/// Links keep their identity, so parallel ones stay apart. Each is one-way or two-way. Costs are
/// exact decimals. Nodes and links are named by any [`Key`].
#[derive(Clone)]
pub struct Network {
    pub(crate) atlas: Arc<Atlas>,
    pub(crate) engine: Arc<Engine>,
    pub(crate) control: Arc<Control>,
}

impl Network {
    /// Reads a file in any format that byway knows, or standard input if `path` is `-`.
    ///
    /// ```no_run
    /// # use byway::{Network, ReadOptions};
    /// let options = ReadOptions { weight: Some("minutes".into()), ..ReadOptions::default() };
    /// let roads = Network::read("roads.csv.gz", &options)?;
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn read(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self> {
        Self::from_input(read_network(path.as_ref(), options)?, options)
    }

    /// The network in what [`read_network_from`](crate::read::read_network_from) returned.
    pub fn from_input(input: Input, options: &ReadOptions) -> Result<Self> {
        match input {
            Input::Links(inventory) => Ok((*inventory).into()),
            Input::Grid(map) => crate::grid::network_of(map, options),
        }
    }

    /// A network of one-way links, each given as from, to and cost, and numbered from 1.
    /// For a mix of directions, names or geometry, use a [`Builder`].
    ///
    /// ```
    /// let slope = byway::Network::one_way([("top", "foot", 2.5)])?;
    /// assert!(slope.route("foot", "top")?.is_none());
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn one_way(
        links: impl IntoIterator<Item = (impl Key, impl Key, impl Number)>,
    ) -> Result<Self> {
        Self::from_links(links, false)
    }

    /// As [`Network::one_way`], with every link two-way.
    ///
    /// ```
    /// let lane = byway::Network::two_way([(1, 2, "1.1"), (2, 3, "2.2")])?;
    /// assert_eq!(lane.route(3, 1)?.unwrap().cost().to_string(), "3.3");
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn two_way(
        links: impl IntoIterator<Item = (impl Key, impl Key, impl Number)>,
    ) -> Result<Self> {
        Self::from_links(links, true)
    }

    fn from_links(
        links: impl IntoIterator<Item = (impl Key, impl Key, impl Number)>,
        two_way: bool,
    ) -> Result<Self> {
        let mut builder = Builder::new();
        for (from, to, cost) in links {
            match from.integer().zip(to.integer()) {
                Some((from, to)) => builder.add_integer_link(from, to, cost.exact()?, two_way)?,
                None => {
                    builder.add_link(&from.to_string(), &to.to_string(), cost.exact()?, two_way)?
                }
            }
        }
        let mut inventory = builder.finish()?;
        inventory.atlas.provenance.weight = "cost".into();
        Ok(inventory.into())
    }

    pub(crate) fn new(atlas: Atlas, engine: Engine) -> Self {
        Self { atlas: Arc::new(atlas), engine: Arc::new(engine), control: Arc::default() }
    }

    /// The same network, whose queries report their progress to `control` and stop at its word.
    ///
    /// ```
    /// # use std::sync::Arc;
    /// let control = Arc::new(byway::Control::default());
    /// let lane = byway::Network::two_way([(1, 2, 1)])?.with_control(control.clone());
    /// control.cancel();
    /// assert!(lane.redundancy().is_err());
    /// # Ok::<(), byway::Error>(())
    /// ```
    #[must_use]
    pub fn with_control(&self, control: Arc<Control>) -> Self {
        Self { control, ..self.clone() }
    }

    /// The ids, names and geometry.
    pub fn atlas(&self) -> &Arc<Atlas> {
        &self.atlas
    }

    /// The number of nodes.
    pub fn node_count(&self) -> usize {
        self.atlas.nodes.len()
    }

    /// The number of links.
    pub fn link_count(&self) -> usize {
        self.atlas.links.len()
    }

    pub(crate) fn node_id(&self, node: u32) -> Id<'_> {
        self.atlas.nodes.get(node)
    }

    pub(crate) fn is_open(&self, node: u32) -> bool {
        !self.engine.roles.closed.contains(node as usize)
    }

    /// The graph to search.
    pub(crate) fn graph(&self) -> Result<&AnyGraph> {
        self.engine.searchable(&self.atlas)
    }
}

impl From<Inventory> for Network {
    fn from(Inventory { links, costs, no_through, zones, atlas }: Inventory) -> Self {
        let roles = Roles { no_through, zones, ..Roles::default() };
        Self::new(atlas, Engine::new(&links, costs, roles))
    }
}

impl std::fmt::Debug for Network {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Network({self})")
    }
}
