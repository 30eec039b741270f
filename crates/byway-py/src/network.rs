//! A network, and the networks that derive from it.

use byway::Index;
use pyo3::prelude::*;

use crate::threads::{Progress, watched, whole};
use crate::{errors::Result, ids::Ids, table::Table};

#[pyclass(frozen, module = "byway._native")]
pub(crate) struct Network(pub(crate) byway::Network);

#[pymethods]
impl Network {
    #[getter]
    fn node_count(&self) -> usize {
        self.0.node_count()
    }

    #[getter]
    fn link_count(&self) -> usize {
        self.0.link_count()
    }

    fn __str__(&self) -> String {
        byway::write::printable(&self.0.to_string()).into()
    }

    fn node_ids(&self) -> Ids {
        Ids { network: self.0.clone(), of_links: false }
    }

    fn link_ids(&self) -> Ids {
        Ids { network: self.0.clone(), of_links: true }
    }

    fn __getnewargs__(&self, py: Python) -> Result<(Vec<u8>,)> {
        self.ask(py, 1, None, |network| Ok((network.to_bytes(),)))
    }

    #[new]
    fn from_bytes(py: Python, data: &[u8]) -> Result<Self> {
        Ok(Self(whole(py, data.len(), || byway::Network::from_bytes(data))??))
    }

    fn table_to_bytes(&self, py: Python, table: &Table) -> Result<Vec<u8>> {
        whole(py, self.0.node_count(), || self.0.table_to_bytes(&table.0))
    }

    fn table_from_bytes(&self, py: Python, data: &[u8]) -> Result<Table> {
        Ok(Table::of(py.detach(|| self.0.table_from_bytes(data))?))
    }

    fn zones(&self) -> Vec<u32> {
        self.0.zones().into_iter().map(|zone| zone.0).collect()
    }

    fn without(&self, py: Python, links: Vec<u32>, nodes: Vec<u32>) -> Result<Self> {
        let close = |all: &byway::Network| all.without_links(at(links))?.without_nodes(at(nodes));
        self.ask(py, 1, None, close).map(Self)
    }

    fn with_no_through(&self, py: Python, nodes: Vec<u32>) -> Result<Self> {
        self.ask(py, 1, None, |network| network.with_no_through(at(nodes))).map(Self)
    }
}

impl Network {
    /// Runs a `query` that takes about as long as this many `searches`.
    pub(crate) fn ask<T: Send + 'static>(
        &self,
        py: Python,
        searches: usize,
        progress: Progress,
        query: impl FnOnce(&byway::Network) -> byway::Result<T> + Send + 'static,
    ) -> Result<T> {
        let network = self.0.clone();
        let steps = searches.saturating_mul(network.node_count() + network.link_count());
        watched(py, steps, progress, move |control| Ok(query(&network.with_control(control))?))
    }
}

/// The searches of a query whose time the size of the network does not bound.
pub(crate) const UNBOUNDED: usize = usize::MAX;

/// The nodes or links at these indices.
pub(crate) fn at(indices: Vec<u32>) -> impl Iterator<Item = Index> {
    indices.into_iter().map(Index)
}
