//! The options that say who travels, what closes together and how traffic slows; and `byway demand`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use byway::{Congestion, Decimal, Pages, Scenario, Zones};

use super::{Context, Query, one_page};
use crate::context::{each, file_of};

#[derive(clap::Args)]
pub(super) struct Zoning {
    /// Points or polygons that trips run between, and whose ids a trip table uses
    #[arg(long, value_name = "FILE")]
    zones: Option<PathBuf>,
    /// The column of the zones' sizes, such as their people. Each zone sends that many trips
    #[arg(long, value_name = "COLUMN", requires = "zones")]
    size: Option<String>,
    /// Share each zone's trips among the others by their size × exp(−cost ÷ COST)
    #[arg(long, value_name = "COST", requires = "zones")]
    decay: Option<Decimal>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Trips")]
pub(super) struct Trips {
    /// TNTP trips, or a table of origin, destination and amount [default: one trip for each
    /// ordered pair of zones, or else of nodes]
    #[arg(long, value_name = "FILE")]
    demand: Option<PathBuf>,
    #[command(flatten)]
    zoning: Zoning,
    /// Each zone, or else each node, travels to whichever of these places is nearest
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    nearest: Vec<String>,
    /// A table of groups that close together (scenario, link or node, and a factor that slows a
    /// link instead), or a layer of polygons
    #[arg(long, value_name = "FILE")]
    scenarios: Option<PathBuf>,
    /// The column that names those groups
    #[arg(long, value_name = "COLUMN", requires = "scenarios")]
    scenario_column: Option<String>,
    /// Let traffic slow traffic: find the user equilibrium
    #[arg(long)]
    congestion: bool,
    /// The column of capacities
    #[arg(long, value_name = "COLUMN", requires = "congestion")]
    capacity: Option<String>,
    /// The relative gap that each equilibrium must reach [default: 1e-6]
    #[arg(long, value_name = "GAP", requires = "congestion")]
    gap: Option<f64>,
}

impl Zoning {
    fn zones(&self, context: &Context) -> Result<Option<Zones>> {
        let read =
            |path| context.with_places(|places| places.read_zones(path, self.size.as_deref()));
        self.zones.as_ref().map(read).transpose()
    }
}

impl Trips {
    pub(super) fn demand(&self, context: &Context) -> Result<byway::Demand> {
        let zones = self.zoning.zones(context)?;
        let nearest = (!self.nearest.is_empty())
            .then(|| {
                context.with_places(|places| each(&self.nearest, |text| places.facilities(text)))
            })
            .transpose()?;
        let table = self.demand.as_deref().map(|path| (path, &context.reading));
        let demand = context.network().choose_demand_from(
            table,
            zones.as_ref(),
            nearest,
            self.zoning.decay,
        )?;
        demand.reading.iter().for_each(|(note, _)| context.note(note));
        Ok(demand)
    }

    pub(super) fn scenarios(&self, context: &Context) -> Result<Option<Vec<Scenario>>> {
        let mut options = context.reading.clone();
        options.scenario_column.clone_from(&self.scenario_column);
        Ok(self
            .scenarios
            .as_ref()
            .map(|path| context.base.read_scenarios(path, &options))
            .transpose()?)
    }

    /// What the closure options close, with the one of the scenarios that has this `name`.
    pub(super) fn scenario(&self, context: &Context, name: Option<&str>) -> Result<Scenario> {
        let (network, [links, nodes]) = (&context.base, &context.closed);
        let (closed, scenarios) = (network.closure(links, nodes)?, self.scenarios(context)?);
        // An area that touches no link closes nothing, and is no mistake.
        let is_whole = context.closes_any && scenarios.is_none() && name.is_none();
        Ok(if is_whole {
            closed
        } else {
            network.choose_scenario(closed, scenarios.as_deref(), name)?
        })
    }

    pub(super) fn closes_any(&self, context: &Context) -> bool {
        self.scenarios.is_some() || context.closes_any
    }

    pub(super) fn congestion(&self) -> Option<Congestion> {
        let usual = Congestion::default();
        self.congestion.then(|| Congestion {
            gap: self.gap.unwrap_or(usual.gap),
            capacity: self.capacity.clone(),
            ..usual
        })
    }

    pub(super) fn files(&self) -> Vec<&Path> {
        let named = [&self.demand, &self.scenarios, &self.zoning.zones]
            .into_iter()
            .flatten()
            .map(AsRef::as_ref);
        named.chain(self.nearest.iter().filter_map(|entry| file_of(entry))).collect()
    }
}

#[derive(clap::Args)]
#[command(mut_arg("zones", |zones| zones.required(true)))]
pub(crate) struct Demand {
    #[command(flatten)]
    zoning: Zoning,
}

impl Query for Demand {
    fn ask<'a>(&'a self, context: &'a Context) -> Result<Pages<'a>> {
        let (zones, network) = (self.zoning.zones(context)?, context.network());
        one_page(network.demand_table(&network.choose_demand_from(
            None,
            zones.as_ref(),
            None,
            self.zoning.decay,
        )?)?)
    }

    fn files(&self) -> Vec<&Path> {
        self.zoning.zones.as_deref().into_iter().collect()
    }
}
