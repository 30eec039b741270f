//! The questions that need no demand.

use byway::{Decimal, Index, Listing, Matrix, Members, Reach};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use crate::cluster::Effort;
use crate::errors::Result;
use crate::network::{Network, UNBOUNDED, at};
use crate::numbers::{self, Count, Plain};
use crate::table::Table;
use crate::threads::{Progress, here};

/// The cost, the same as exact text, the nodes and the links.
type Route = (Plain, String, Py<PyArray1<u32>>, Py<PyArray1<u32>>);

fn parts(py: Python, route: &byway::Route) -> Route {
    let [nodes, links] = [route.node_indices(), route.link_indices()]
        .map(|indices| PyArray1::from_slice(py, indices).unbind());
    (Plain(Some(route.cost())), route.cost().to_string(), nodes, links)
}

fn members(largest_component: bool) -> Members {
    if largest_component { Members::LargestComponent } else { Members::All }
}

#[pymethods]
impl Network {
    fn info(&self, py: Python) -> Result<Table> {
        self.ask(py, 1, None, |network| Ok(Table::of(network.info())))
    }

    fn links(&self, py: Python) -> Result<Table> {
        self.ask(py, 1, None, |network| Ok(Table::of(network.links_table())))
    }

    fn route(&self, py: Python, start: u32, end: u32) -> Result<Option<Route>> {
        Ok(here(py, || self.0.route(Index(start), Index(end)))?.map(|route| parts(py, &route)))
    }

    fn route_many(
        &self,
        py: Python,
        ends: [Vec<u32>; 2],
        routes: bool,
        effort: Effort,
    ) -> Result<Table> {
        let [origins, destinations] = ends;
        self.ask_with(py, origins.len(), effort, move |network| {
            network.route_many(at(origins), at(destinations), routes).map(Table::of)
        })
    }

    fn prepare(&self, py: Python, progress: Progress) -> Result<Self> {
        self.ask(py, UNBOUNDED, progress, |network| network.prepare().map(Self))
    }

    fn count_routes(&self, py: Python, start: u32, end: u32) -> Result<Count> {
        let count = move |network: &byway::Network| network.count_routes(Index(start), Index(end));
        self.ask(py, UNBOUNDED, None, count).map(Count)
    }

    fn routes(&self, py: Python, ends: [u32; 2], ranked: bool, most: usize) -> Result<Vec<Route>> {
        let [start, end] = ends.map(Index);
        let routes: Vec<_> = self.ask(py, UNBOUNDED, None, move |network| {
            let list =
                if ranked { byway::Network::ranked_routes } else { byway::Network::tied_routes };
            list(network, start, end)?.take(most).collect()
        })?;
        Ok(routes.iter().map(|route| parts(py, route)).collect())
    }

    fn route_table(
        &self,
        py: Python,
        ends: [u32; 2],
        k: Option<usize>,
        ties: Option<usize>,
        count: bool,
    ) -> Result<Table> {
        let listing = k.map(Listing::Ranked).or(ties.map(Listing::Tied)).unwrap_or_default();
        let [start, end] = ends.map(Index);
        self.ask(py, UNBOUNDED, None, move |network| {
            network.routes_table(start, end, listing, count).map(Table::of)
        })
    }

    fn distances(
        &self,
        py: Python,
        sources: Vec<u32>,
        within: Option<Bound<PyAny>>,
        reverse: bool,
    ) -> Result<Table> {
        let within: Option<Decimal> = within.as_ref().map(numbers::exact).transpose()?.flatten();
        let reach = Reach { within, reverse };
        self.ask(py, 1, None, move |network| {
            network.distances_with(at(sources), reach).map(Table::of)
        })
    }

    fn farthest(&self, py: Python, sources: Vec<u32>) -> Result<Table> {
        self.ask(py, 1, None, |network| network.farthest(at(sources)).map(Table::of))
    }

    fn detours(
        &self,
        py: Python,
        ends: [u32; 2],
        close: &str,
        all: bool,
        routes: bool,
    ) -> Result<Table> {
        let close = close.parse()?;
        let [start, end] = ends.map(Index);
        self.ask(py, 4, None, move |network| {
            let find = if routes { byway::Network::detour_routes } else { byway::Network::detours };
            let detours = find(network, start, end, close)?;
            Ok(if all { Table::of(detours.into_table_of_all()) } else { Table::of(detours) })
        })
    }

    fn redundancy(&self, py: Python, progress: Progress) -> Result<Table> {
        self.ask(py, self.0.link_count(), progress, |network| network.redundancy().map(Table::of))
    }

    /// The costs, row after row.
    fn matrix<'py>(
        &self,
        py: Python<'py>,
        ends: [Vec<u32>; 2],
        effort: Effort,
    ) -> Result<Bound<'py, PyArray1<f64>>> {
        Ok(self
            .with_matrix(py, ends, effort, |matrix| matrix.costs().to_floats())?
            .into_pyarray(py))
    }

    fn matrix_table(&self, py: Python, ends: [Vec<u32>; 2], effort: Effort) -> Result<Table> {
        self.with_matrix(py, ends, effort, Table::of)
    }

    fn eccentricity(&self, py: Python, largest: bool, progress: Progress) -> Result<Table> {
        self.ask(py, self.0.node_count(), progress, move |network| {
            network.eccentricities(members(largest)).map(Table::of)
        })
    }

    fn diameter(&self, py: Python, largest: bool) -> Result<Table> {
        self.ask(py, self.0.node_count(), None, move |network| {
            network.diameter(members(largest)).map(Table::of)
        })
    }
}

impl Network {
    fn with_matrix<T: Send + 'static>(
        &self,
        py: Python,
        [origins, destinations]: [Vec<u32>; 2],
        effort: Effort,
        finish: fn(Matrix) -> T,
    ) -> Result<T> {
        let (searches, origins, destinations) = (origins.len(), at(origins), at(destinations));
        self.ask_with(py, searches, effort, move |network| {
            network.matrix(origins, destinations).map(finish)
        })
    }
}
