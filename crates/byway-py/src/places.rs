//! The places that one question is about.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use byway::{Index, SnapOptions};
use byway_io::read::{Frame, SiteKind};
use byway_model::Sites;
use pyo3::prelude::*;

use crate::building::Options;
use crate::errors::Result;
use crate::{frame::Columns, network::Network, threads::watched};

#[pyclass(frozen, module = "byway._native")]
pub(crate) struct Places {
    base: byway::Network,
    places: Arc<Mutex<byway::Places>>,
}

#[pyclass(frozen, module = "byway._native")]
pub(crate) struct Zones(pub(crate) byway::Zones);

/// Where some sites come from.
#[derive(FromPyObject)]
pub(crate) enum Source<'py> {
    /// Ids, names and points.
    Texts(Vec<String>),
    /// A data frame, and its index.
    Frame(Columns<'py>, Option<Vec<String>>),
    /// A file, or `osm:KEY=VALUE`.
    Path(PathBuf),
}

#[pymethods]
impl Places {
    #[new]
    fn new(network: &Network, options: Options) -> Result<Self> {
        let mut snapping = SnapOptions::default();
        snapping.snap = options.choice("snap")?.unwrap_or_default();
        snapping.max_snap = options.get("max_snap")?.unwrap_or(snapping.max_snap);
        let places = byway::Places::new(&network.0, snapping).reading(&options.try_into()?);
        Ok(Self { base: network.0.clone(), places: Arc::new(places.into()) })
    }

    /// The index of each site, taken as one of the `kind` `places`, `nodes` or `facilities`.
    fn add(&self, py: Python, source: Source, kind: &str) -> Result<Vec<u32>> {
        let add = match kind {
            "nodes" => byway::Places::nodes_of,
            "facilities" => byway::Places::facilities_of,
            _ => byway::Places::sites,
        };
        self.with_sites(py, source, SiteKind::Places, add).map(numbers)
    }

    fn zones(&self, py: Python, source: Source, size: Option<String>) -> Result<Zones> {
        self.with_sites(py, source, SiteKind::Zones, move |places, sites| {
            places.zones(sites, size.as_deref())
        })
        .map(Zones)
    }

    /// The links that some polygons touch.
    fn links_in(&self, py: Python, source: Source) -> Result<Vec<u32>> {
        let base = self.base.clone();
        self.with_sites(py, source, SiteKind::Areas, move |_, areas| base.links_in(areas))
            .map(numbers)
    }

    fn network(&self, py: Python) -> Result<Network> {
        self.with(py, |places| Ok(Network(places.network())))
    }
}

impl Places {
    fn with<T: Send + 'static>(
        &self,
        py: Python,
        work: impl FnOnce(&mut byway::Places) -> byway::Result<T> + Send + 'static,
    ) -> Result<T> {
        let places = self.places.clone();
        watched(py, usize::MAX, None, move |_| {
            Ok(work(&mut places.lock().unwrap_or_else(PoisonError::into_inner))?)
        })
    }

    fn with_sites<T: Send + 'static>(
        &self,
        py: Python,
        source: Source,
        kind: SiteKind,
        work: impl FnOnce(&mut byway::Places, &Sites) -> byway::Result<T> + Send + 'static,
    ) -> Result<T> {
        type Read = Box<dyn FnOnce(&mut byway::Places) -> byway::Result<Sites> + Send>;
        let read: Read = match source {
            Source::Texts(texts) => {
                Box::new(move |places| places.listed(texts.iter().map(|text| &**text)))
            }
            Source::Path(path) => Box::new(move |places| places.read_source(&path, kind)),
            Source::Frame(columns, index) => {
                let (frame, base) = (Frame::try_from(columns)?, self.base.clone());
                Box::new(move |_| {
                    let mut sites = frame.sites(base.data())?;
                    if let Some(index) = index.filter(|index| {
                        sites.id_column.is_empty() && index.len() == sites.ids.len()
                    }) {
                        sites.ids = index.iter().collect();
                    }
                    Ok(sites)
                })
            }
        };
        self.with(py, move |places| read(places).and_then(|sites| work(places, &sites)))
    }
}

fn numbers(indices: Vec<Index>) -> Vec<u32> {
    indices.into_iter().map(|index| index.0).collect()
}
