//! `byway matrix`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use byway::{Need, Pages};

use super::{Context, Query};
use crate::{cluster::Cluster, context::file_of};

#[derive(clap::Args)]
pub(crate) struct Matrix {
    /// The origins: repeat it, or give @FILE [default: the zones, or else all nodes]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    from: Vec<String>,
    /// The destinations, likewise
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    to: Vec<String>,
    /// Points or polygons that join the network as zones do in a scan
    #[arg(long, value_name = "FILE")]
    zones: Option<PathBuf>,
    #[command(flatten)]
    cluster: Cluster,
}

impl Query for Matrix {
    fn ask<'a>(&'a self, context: &'a Context) -> Result<Pages<'a>> {
        let zones = self
            .zones
            .as_ref()
            .map(|path| context.with_places(|places| places.read_zones(path, None)))
            .transpose()?;
        let zones = || {
            zones.as_ref().map_or_else(|| context.base.zones(), |zones| zones.indices().collect())
        };
        let places = |list: &[String]| {
            if list.is_empty() { Ok(zones()) } else { context.places(list) }
        };
        let origins = places(&self.from)?;
        let destinations = if self.to == self.from { origins.clone() } else { places(&self.to)? };
        Ok(context.network().matrix_pages(origins, destinations)?)
    }

    fn scheduler(&self) -> Option<&str> {
        self.cluster.scheduler.as_deref()
    }

    fn files(&self) -> Vec<&Path> {
        self.from
            .iter()
            .chain(&self.to)
            .filter_map(|entry| file_of(entry))
            .chain(self.zones.as_deref())
            .collect()
    }

    fn need(&self) -> Option<(Need, [&[String]; 2])> {
        (!self.from.is_empty() && !self.to.is_empty())
            .then_some((Need::Routes(1), [&self.from, &self.to]))
    }
}
