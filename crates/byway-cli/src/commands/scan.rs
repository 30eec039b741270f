//! `byway scan` and `byway impact`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use byway::read::read_scenarios;
use byway::{Closures, Demand, Pages};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use indicatif::HumanDuration;

use super::{Context, Query, one_page};
use crate::{cluster::Cluster, input::Closed};

/// A scan that will take longer than this says so before it starts.
const LONG_JOB: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
struct Trips {
    /// TNTP trips, or a table of origin, destination and amount [default: one trip for each
    /// ordered pair of zones, or else of nodes]
    #[arg(long, value_name = "FILE")]
    demand: Option<PathBuf>,
    /// A table of groups that close together: scenario, link or node, and a factor that slows a
    /// link instead
    #[arg(long, value_name = "FILE")]
    scenarios: Option<PathBuf>,
}

#[derive(clap::Args)]
pub(crate) struct Scan {
    #[command(flatten)]
    trips: Trips,
    /// What to close. A road is all the links between two nodes
    #[arg(long, value_name = "WHAT", default_value = "links", conflicts_with = "scenarios")]
    #[arg(value_parser = PossibleValuesParser::new(["links", "roads", "nodes"]).map(|what| closures(&what)))]
    close: Closures,
    /// Keep only the worst N
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// Leave out the links that touch a zone
    #[arg(long)]
    skip_connectors: bool,
    #[command(flatten)]
    cluster: Cluster,
}

#[derive(clap::Args)]
pub(crate) struct Impact {
    #[command(flatten)]
    trips: Trips,
    /// The one of --scenarios to explain
    #[arg(long, value_name = "NAME", requires = "scenarios")]
    scenario: Option<String>,
}

fn closures(what: &str) -> Closures {
    match what {
        "roads" => Closures::Roads,
        "nodes" => Closures::Nodes,
        _ => Closures::Links,
    }
}

impl Trips {
    fn demand(&self, Context { network, places, workers, .. }: &Context) -> Result<Demand> {
        let demand = match &self.demand {
            Some(path) => network.read_demand(path, &places.options)?,
            None => network.all_pairs(),
        };
        let (origins, estimate) = (demand.origin_count(), network.scan_estimate(&demand));
        if estimate > LONG_JOB && workers.is_none() {
            let advice = if self.demand.is_none() {
                "; --demand with fewer origins would be quicker"
            } else {
                ""
            };
            places.note(format_args!(
                "{origins} origins: an estimate is {} or more{advice}",
                HumanDuration(estimate)
            ));
        }
        Ok(demand)
    }

    fn files(&self) -> Vec<&Path> {
        self.demand.iter().chain(&self.scenarios).map(AsRef::as_ref).collect()
    }

    fn described(&self) -> Vec<(&'static str, String)> {
        let name = |path: &Option<PathBuf>| Some(path.as_ref()?.file_name()?.display().to_string());
        vec![
            ("demand", name(&self.demand).unwrap_or_else(|| "one trip for each pair".into())),
            ("scenarios", name(&self.scenarios).unwrap_or_default()),
        ]
    }
}

impl Query for Scan {
    fn ask<'a>(&self, context: &Context<'a>) -> Result<Pages<'a>> {
        let Context { network, places, .. } = context;
        let closures = match &self.trips.scenarios {
            Some(path) => {
                Closures::Scenarios(read_scenarios(path, network.atlas(), &places.options)?)
            }
            None => self.close.clone(),
        };
        let demand = self.trips.demand(context)?;
        let scan = match context.workers {
            Some(workers) => network.scan_on(workers, &demand, &closures)?,
            None => network.scan(&demand, &closures)?,
        };
        let scan = if self.skip_connectors { scan.without_connectors() } else { scan };
        one_page(scan.top(self.top.unwrap_or(usize::MAX)))
    }

    fn scheduler(&self) -> Option<&str> {
        self.cluster.scheduler.as_deref()
    }

    fn files(&self) -> Vec<&Path> {
        self.trips.files()
    }

    fn described(&self) -> Vec<(&'static str, String)> {
        let mut options = self.trips.described();
        options.extend(self.top.map(|top| ("top", top.to_string())));
        options.extend(self.skip_connectors.then(|| ("skip-connectors", "yes".into())));
        options
    }
}

impl Query for Impact {
    const WEIGHS_CLOSURES: bool = true;

    fn check(&self, closed: &Closed) -> Result<(), clap::Error> {
        if closed.without_link.is_empty()
            && closed.without_node.is_empty()
            && self.trips.scenarios.is_none()
        {
            let message =
                "impact needs something to close: --without-link, --without-node or --scenarios\n";
            return Err(clap::Error::raw(ErrorKind::MissingRequiredArgument, message));
        }
        Ok(())
    }

    fn ask<'a>(&self, context: &Context<'a>) -> Result<Pages<'a>> {
        let Context { network, places, closed: [links, nodes], .. } = context;
        let mut scenario = network.closure(links, nodes)?;
        if let Some(path) = &self.trips.scenarios {
            let all = read_scenarios(path, network.atlas(), &places.options)?;
            scenario
                .include(&all, self.scenario.as_deref())
                .map_err(|error| error.in_file(path.display()))?;
        }
        one_page(network.impact(&self.trips.demand(context)?, &scenario)?)
    }

    fn files(&self) -> Vec<&Path> {
        self.trips.files()
    }

    fn described(&self) -> Vec<(&'static str, String)> {
        [self.trips.described(), vec![("scenario", self.scenario.clone().unwrap_or_default())]]
            .concat()
    }
}
