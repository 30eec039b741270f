//! A network: its ids, its exact costs, and the graph that searches them.

mod closing;
mod engine;
mod finding;
mod key;
mod layout;
mod mainland;
mod number;
mod pages;
mod prepared;
mod workers;

use std::sync::Arc;

use byway_core::Control;
use byway_core::cost::{Cost, Wide};
use byway_model::{Builder, Id, NetworkData, NodeId, Place, Shared, table::Table};
use engine::Engine;
use finding::Lookups;

use crate::Result;

pub(crate) use engine::{Searcher, cached, search};
pub use key::{Index, Key};
pub(crate) use layout::Layout;
#[cfg(feature = "geo")]
pub(crate) use mainland::Mainland;
pub(crate) use mainland::components;
pub use number::Number;
pub use pages::Pages;
pub use workers::{Parts, Workers};
pub(crate) use workers::{Task, decode, encode};

/// Nodes and the links between them. Cloning one is cheap, and threads may share it.
///
/// Links keep their identity, so parallel ones stay apart. Each is one-way or two-way. Costs are
/// exact decimals. Nodes and links are named by any [`Key`].
#[derive(Clone)]
pub struct Network {
    pub(crate) data: Arc<NetworkData>,
    pub(crate) engine: Arc<Engine>,
    pub(crate) lookups: Arc<Lookups>,
    pub(crate) control: Arc<Control>,
    workers: Option<Arc<dyn Workers>>,
    is_prepared: bool,
}

impl Network {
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
        let mut data = builder.finish()?;
        data.metadata.set_weight("cost");
        Ok(data.into())
    }

    /// This network with other data, whose graph is made when it is first searched.
    pub(crate) fn with_layout(&self, data: Arc<NetworkData>, layout: Layout, room: Wide) -> Self {
        Self { data, engine: Arc::new(Engine::new(layout, room)), ..self.clone() }
    }

    /// The same network with these places and no others.
    #[doc(hidden)]
    #[must_use]
    pub fn with_places(&self, places: impl Into<Shared<Vec<Place>>>) -> Self {
        let places = places.into();
        if places.is_empty() && self.data.places.is_empty() {
            return self.clone();
        }
        let data = self.data.with_places(places);
        self.with_layout(data.clone().into(), Layout::of(&data), Wide::ZERO)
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

    /// The tables behind it, for byway's own front ends.
    #[doc(hidden)]
    pub fn data(&self) -> &Arc<NetworkData> {
        &self.data
    }

    /// The id of every node, in node order.
    ///
    /// ```
    /// let lane = byway::Network::two_way([(10, 9, 1)])?;
    /// assert_eq!(lane.nodes().map(|node| node.to_string()).collect::<Vec<_>>(), ["9", "10"]);
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = Id<'_>> {
        self.data.nodes.ids.iter().take(self.node_count())
    }

    /// The number of nodes.
    pub fn node_count(&self) -> usize {
        self.data.node_count()
    }

    /// The number of links.
    pub fn link_count(&self) -> usize {
        self.data.links.ids.len()
    }

    pub(crate) fn node_id(&self, node: NodeId) -> Id<'_> {
        self.data.nodes.ids.get(node)
    }

    pub(crate) fn is_open(&self, node: NodeId) -> bool {
        !self.data.closed.nodes.contains(node as usize)
    }

    /// An answer without figures or rows yet. Each row will be one `noun`.
    pub(crate) fn table(&self, title: &str, noun: &str) -> Table {
        Table::new(title, noun, self.data.clone())
    }
}

/// What a [`Builder`] finished.
impl From<NetworkData> for Network {
    fn from(data: NetworkData) -> Self {
        let engine = Arc::new(Engine::new(Layout::of(&data), Wide::ZERO));
        let network = Self {
            data: Arc::new(data),
            lookups: Lookups::of(&engine.layout),
            engine,
            is_prepared: false,
            control: Arc::default(),
            workers: None,
        };
        // A grid may never need its graph, and negative costs take long to reduce.
        if network.data.grid.is_none() && network.layout().costs.negative.is_clear() {
            _ = network.graph();
        }
        network
    }
}

impl std::fmt::Debug for Network {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Network({self})")
    }
}
