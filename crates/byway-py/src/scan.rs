//! Demand, scenarios, and the questions about them.

use std::{path::PathBuf, str::FromStr, sync::Arc};

use byway::{Congestion, Decimal, FlowOptions, ScanOptions, Scenario};
use byway_io::read::Frame;
use pyo3::prelude::*;

use crate::building::Options;
use crate::cluster::Effort;
use crate::errors::Result;
use crate::network::{Network, UNBOUNDED, at};
use crate::{frame::Columns, numbers, places::Zones, table::Table, threads::Progress};

#[pyclass(frozen, module = "byway._native")]
pub(crate) struct Demand(Arc<byway::Demand>);

#[pyclass(frozen, module = "byway._native")]
pub(crate) struct Scenarios(Vec<Scenario>);

/// A table of trips or scenarios.
#[derive(FromPyObject)]
enum Source<'py> {
    Path(PathBuf),
    Frame(Columns<'py>),
}

#[pymethods]
impl Demand {
    /// What was taken for the amounts, if their column does not say so.
    fn inference(&self) -> Option<&str> {
        self.0.reading.as_ref().filter(|reading| reading.1).map(|reading| &*reading.0)
    }
}

#[pymethods]
impl Zones {
    fn ids(&self) -> Vec<String> {
        self.0.ids().map(|id| id.to_string()).collect()
    }
}

#[pymethods]
impl Network {
    /// The options are `zones`, `nearest`, `decay`, and those for reading a file.
    fn demand(&self, py: Python, table: Option<Source>, options: Options) -> Result<Demand> {
        let zones = options.get::<PyRef<Zones>>("zones")?.map(|zones| zones.0.clone());
        let (nearest, decay) = (
            options.get("nearest")?.map(|nearest| at(nearest).collect()),
            options.number("decay")?,
        );
        let (reading, mut path, mut frame) = (options.try_into()?, None, None);
        match table {
            Some(Source::Path(own)) => path = Some(own),
            Some(Source::Frame(columns)) => frame = Some(Frame::try_from(columns)?),
            None => {}
        }
        let demand = self.ask(py, UNBOUNDED, None, move |network| match frame {
            Some(frame) => {
                let read = |zones: Option<&_>| match zones {
                    Some(zones) => frame.trips_between(zones),
                    None => frame.trips(network.data()),
                };
                network.choose_demand(Some(read), zones.as_ref(), nearest, decay)
            }
            None => network.choose_demand_from(
                path.as_deref().zip(Some(&reading)),
                zones.as_ref(),
                nearest,
                decay,
            ),
        });
        Ok(Demand(demand?.into()))
    }

    fn demand_table(&self, py: Python, demand: &Demand) -> Result<Table> {
        let demand = demand.0.clone();
        self.ask(py, UNBOUNDED, None, move |network| network.demand_table(&demand).map(Table::of))
    }

    fn scenarios(&self, py: Python, table: Source, options: Options) -> Result<Scenarios> {
        let options = options.try_into()?;
        let scenarios = match table {
            Source::Path(path) => {
                self.ask(py, UNBOUNDED, None, move |network| network.read_scenarios(path, &options))
            }
            Source::Frame(columns) => {
                let frame = Frame::try_from(columns)?;
                self.ask(py, UNBOUNDED, None, move |network| {
                    network.scenarios_of(frame.scenarios(network.data(), &options)?, &options)
                })
            }
        };
        scenarios.map(Scenarios)
    }

    fn scan(&self, py: Python, demand: &Demand, options: Options, effort: Effort) -> Result<Table> {
        let options = ScanOptions {
            close: options.choice("close")?,
            scenarios: options.get::<PyRef<Scenarios>>("scenarios")?.map(|all| all.0.clone()),
            together: options.get("together")?,
            rank: options.choice("rank")?,
            stranded_cost: options.number("stranded_cost")?,
            group_by: options.get("group_by")?,
            top: options.get("top")?,
            skip_connectors: options.get("skip_connectors")?.unwrap_or_default(),
            sample: options.get("sample")?,
            congestion: options.congestion()?,
            ..ScanOptions::default()
        };
        let demand = demand.0.clone();
        self.ask_with(py, UNBOUNDED, effort, move |network| {
            network.scan_with(&demand, options).map(Table::of)
        })
    }

    fn impact(
        &self,
        py: Python,
        demand: &Demand,
        options: Options,
        progress: Progress,
    ) -> Result<Table> {
        let (scenario, congestion, demand) =
            (self.scenario(&options)?, options.congestion()?, demand.0.clone());
        let scenario = scenario.map_or_else(
            || self.0.choose_scenario(self.0.link_closure(at(Vec::new()))?, None, None),
            Ok,
        )?;
        self.ask(py, UNBOUNDED, progress, move |network| {
            network.impact_with(&demand, &scenario, congestion.as_ref()).map(Table::of)
        })
    }

    fn flows(
        &self,
        py: Python,
        demand: &Demand,
        options: Options,
        effort: Effort,
    ) -> Result<Table> {
        let (split, scenario, congestion) =
            (options.choice("split")?, self.scenario(&options)?, options.congestion()?);
        let (options, demand) = (
            FlowOptions { split, scenario, congestion, ..FlowOptions::default() },
            demand.0.clone(),
        );
        self.ask_with(py, UNBOUNDED, effort, move |network| {
            network.flows(&demand, options).map(Table::of)
        })
    }
}

impl Network {
    /// What the options `closed`, `scenarios` and `scenario` come to, if any is given.
    fn scenario(&self, options: &Options) -> Result<Option<Scenario>> {
        let closed = options.get::<[Vec<u32>; 2]>("closed")?;
        let (scenarios, name) =
            (options.get::<PyRef<Scenarios>>("scenarios")?, options.get::<String>("scenario")?);
        let [links, nodes] = closed.clone().unwrap_or_default();
        let own = self.0.closure(at(links), at(nodes))?;
        if scenarios.is_none() && name.is_none() {
            return Ok(closed.map(|_| own));
        }
        Ok(Some(self.0.choose_scenario(
            own,
            scenarios.as_ref().map(|all| &all.0[..]),
            name.as_deref(),
        )?))
    }
}

impl Options<'_> {
    pub(crate) fn choice<T: FromStr<Err = byway::Error>>(&self, name: &str) -> Result<Option<T>> {
        Ok(self.get::<String>(name)?.map(|text| text.parse()).transpose()?)
    }

    fn number(&self, name: &str) -> Result<Option<Decimal>> {
        Ok(self.get::<Bound<PyAny>>(name)?.as_ref().map(numbers::exact).transpose()?.flatten())
    }

    fn congestion(&self) -> Result<Option<Congestion>> {
        let (usual, gap, capacity) =
            (Congestion::default(), self.get("gap")?, self.get::<String>("capacity")?);
        match self.get("congestion")?.unwrap_or_default() {
            true => Ok(Some(Congestion { gap: gap.unwrap_or(usual.gap), capacity, ..usual })),
            false if gap.is_none() && capacity.is_none() => Ok(None),
            false => Err(crate::errors::invalid("gap= and capacity= need congestion=True")),
        }
    }
}
