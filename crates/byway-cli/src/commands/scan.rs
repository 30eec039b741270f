//! `byway scan`, `byway impact` and `byway flows`.

use std::path::Path;

use anyhow::Result;
use byway::{Closures, Decimal, FlowOptions, Pages, Rank, ScanOptions, Split};

use super::{Context, Query, one_of, one_page, trips::Trips};
use crate::cluster::Cluster;

#[derive(clap::Args)]
pub(crate) struct Scan {
    /// What to close. A road is all the links between two nodes [default: links]
    #[arg(long, value_name = "WHAT", value_parser = one_of::<Closures>(&["links", "roads", "nodes"]))]
    close: Option<Closures>,
    /// With 2, rank pairs of links that strand nobody alone
    #[arg(long, value_name = "N")]
    together: Option<usize>,
    /// What comes first: trips cut off, or extra cost [default: stranded]
    #[arg(long, value_name = "BY", value_parser = one_of::<Rank>(&["stranded", "delay"]))]
    rank: Option<Rank>,
    /// Rank by total_cost, in which each trip that is cut off costs this much
    #[arg(long, value_name = "COST")]
    stranded_cost: Option<Decimal>,
    /// One row for each connected stretch of links that share a value, such as a name
    #[arg(long, value_name = "COLUMN")]
    group_by: Option<String>,
    /// Keep only the worst N [default: all, or 100 pairs]
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// Leave out the links that touch a zone
    #[arg(long)]
    skip_connectors: bool,
    /// Estimate from N origins, with a standard error beside each figure
    #[arg(long, value_name = "N")]
    sample: Option<usize>,
    #[command(flatten)]
    cluster: Cluster,
    #[command(flatten)]
    trips: Trips,
}

#[derive(clap::Args)]
pub(crate) struct Impact {
    /// The one of --scenarios to explain
    #[arg(long, value_name = "NAME")]
    scenario: Option<String>,
    #[command(flatten)]
    trips: Trips,
}

#[derive(clap::Args)]
pub(crate) struct Flows {
    /// How tied routes share their trips: evenly by route, or at each node as routers do
    /// [default: routes]
    #[arg(long, value_name = "BY", value_parser = one_of::<Split>(&["routes", "nodes"]))]
    split: Option<Split>,
    /// The one of --scenarios to compare with
    #[arg(long, value_name = "NAME")]
    scenario: Option<String>,
    #[command(flatten)]
    cluster: Cluster,
    #[command(flatten)]
    trips: Trips,
}

impl Query for Scan {
    fn ask<'a>(&'a self, context: &'a Context) -> Result<Pages<'a>> {
        let options = ScanOptions {
            close: self.close.clone(),
            scenarios: self.trips.scenarios(context)?,
            together: self.together,
            rank: self.rank,
            stranded_cost: self.stranded_cost,
            group_by: self.group_by.clone(),
            top: self.top,
            skip_connectors: self.skip_connectors,
            sample: self.sample,
            congestion: self.trips.congestion(),
            ..ScanOptions::default()
        };
        let demand = self.trips.demand(context)?;
        one_page(context.network().scan_with(&demand, options)?)
    }

    fn advice(&self) -> &str {
        let can_sample =
            self.sample.is_none() && self.together.is_none() && self.trips.congestion().is_none();
        if can_sample {
            "; --sample 1000 would estimate the ranking from that many origins"
        } else {
            ""
        }
    }

    fn scheduler(&self) -> Option<&str> {
        self.cluster.scheduler.as_deref()
    }

    fn files(&self) -> Vec<&Path> {
        self.trips.files()
    }
}

impl Query for Impact {
    const WEIGHS_CLOSURES: bool = true;

    fn ask<'a>(&'a self, context: &'a Context) -> Result<Pages<'a>> {
        let (scenario, demand) =
            (self.trips.scenario(context, self.scenario.as_deref())?, self.trips.demand(context)?);
        one_page(context.network().impact_with(
            &demand,
            &scenario,
            self.trips.congestion().as_ref(),
        )?)
    }

    fn files(&self) -> Vec<&Path> {
        self.trips.files()
    }
}

impl Query for Flows {
    const WEIGHS_CLOSURES: bool = true;

    fn ask<'a>(&'a self, context: &'a Context) -> Result<Pages<'a>> {
        let name = self.scenario.as_deref();
        let options = FlowOptions {
            split: self.split,
            scenario: (self.trips.closes_any(context) || name.is_some())
                .then(|| self.trips.scenario(context, name))
                .transpose()?,
            congestion: self.trips.congestion(),
            ..FlowOptions::default()
        };
        let demand = self.trips.demand(context)?;
        one_page(context.network().flows(&demand, options)?)
    }

    fn scheduler(&self) -> Option<&str> {
        self.cluster.scheduler.as_deref()
    }

    fn files(&self) -> Vec<&Path> {
        self.trips.files()
    }
}
