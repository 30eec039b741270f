//! Demand, scenarios, and the questions about them.

use std::{path::PathBuf, sync::Arc};

use byway::read::{self, read_scenarios};
use byway::{Closures, Scan, model::Scenario};
use pyo3::prelude::*;

use crate::building::Options;
use crate::cluster::{Effort, Workers};
use crate::errors::{Result, invalid};
use crate::network::{Network, UNBOUNDED, at};
use crate::{frame::Frame, table::Table, threads::Progress};

#[pyclass(frozen, module = "byway._native")]
pub(crate) struct Demand(Arc<byway::Demand>);

#[pyclass(frozen, module = "byway._native")]
pub(crate) struct Scenarios(Vec<Scenario>);

#[derive(FromPyObject)]
enum Closing<'py> {
    Each(String),
    Groups(Bound<'py, Scenarios>),
}

impl Closing<'_> {
    fn closures(&self) -> Result<Closures> {
        match self {
            Self::Groups(groups) => Ok(Closures::Scenarios(groups.get().0.clone())),
            Self::Each(what) => match what.as_str() {
                "links" => Ok(Closures::Links),
                "roads" => Ok(Closures::Roads),
                "nodes" => Ok(Closures::Nodes),
                _ => Err(invalid(format!(
                    "close is \"links\", \"roads\" or \"nodes\", not {what:?}"
                ))),
            },
        }
    }
}

#[pymethods]
impl Network {
    fn all_pairs(&self) -> Demand {
        Demand(self.0.all_pairs().into())
    }

    fn read_demand(&self, py: Python, path: PathBuf, options: Options) -> Result<Demand> {
        let options = options.try_into()?;
        let demand =
            self.ask(py, UNBOUNDED, None, move |network| network.read_demand(path, &options));
        Ok(Demand(demand?.into()))
    }

    fn read_scenarios(&self, py: Python, path: PathBuf, options: Options) -> Result<Scenarios> {
        let options = options.try_into()?;
        self.ask(py, UNBOUNDED, None, move |network| {
            Ok(Scenarios(read_scenarios(&path, network.atlas(), &options)?))
        })
    }

    fn demand_of(&self, py: Python, frame: Frame) -> Result<Demand> {
        let frame = read::Frame::try_from(frame)?;
        let demand = self
            .ask(py, UNBOUNDED, None, |network| network.demand_of(&frame.trips(network.atlas())?));
        Ok(Demand(demand?.into()))
    }

    fn scenarios_of(&self, py: Python, frame: Frame) -> Result<Scenarios> {
        let frame = read::Frame::try_from(frame)?;
        self.ask(py, UNBOUNDED, None, |network| Ok(Scenarios(frame.scenarios(network.atlas())?)))
    }

    fn scan(
        &self,
        demand: &Bound<Demand>,
        closing: Closing,
        top: Option<usize>,
        skip_connectors: bool,
        effort: Effort,
    ) -> Result<Table> {
        let (py, demand, closures) = (demand.py(), demand.get().0.clone(), closing.closures()?);
        let finish = move |scan: Scan| {
            let scan = if skip_connectors { scan.without_connectors() } else { scan };
            Table::of(scan.top(top.unwrap_or(usize::MAX)))
        };
        match effort {
            Effort::Here { progress } => self.ask(py, UNBOUNDED, progress, move |network| {
                network.scan(&demand, &closures).map(finish)
            }),
            Effort::Shared { share } => Workers::new(share)
                .ask(py, |workers| self.0.scan_on(workers, &demand, &closures).map(finish)),
        }
    }

    fn impact(
        &self,
        demand: &Bound<Demand>,
        links: Vec<u32>,
        nodes: Vec<u32>,
        scenarios: Option<&Scenarios>,
        name: Option<&str>,
        progress: Progress,
    ) -> Result<Table> {
        let mut scenario = self.0.closure(at(links), at(nodes))?;
        if let Some(Scenarios(all)) = scenarios {
            scenario.include(all, name)?;
        }
        let (py, demand) = (demand.py(), demand.get().0.clone());
        self.ask(py, UNBOUNDED, progress, move |network| {
            network.impact(&demand, &scenario).map(Table::of)
        })
    }
}
