//! `byway matrix`.

use std::path::Path;

use anyhow::Result;
use byway::{Decimal, Pages};

use super::{Context, Query, greatest};
use crate::{cluster::Cluster, places::file_of};

#[derive(clap::Args)]
pub(crate) struct Matrix {
    /// The origins: repeat it, or give @FILE [default: the zones, or else all nodes]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    from: Vec<String>,
    /// The destinations, likewise
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    to: Vec<String>,
    #[command(flatten)]
    cluster: Cluster,
}

impl Query for Matrix {
    fn ask<'a>(&self, context: &Context<'a>) -> Result<Pages<'a>> {
        let nodes = |list: &[String]| {
            if list.is_empty() { Ok(context.network.zones()) } else { context.nodes(list) }
        };
        let (from, to) = (nodes(&self.from)?, nodes(&self.to)?);
        Ok(match context.workers {
            Some(workers) => context.network.matrix_pages_on(workers, from, to)?,
            None => context.network.matrix_pages(from, to)?,
        })
    }

    fn scheduler(&self) -> Option<&str> {
        self.cluster.scheduler.as_deref()
    }

    fn files(&self) -> Vec<&Path> {
        self.from.iter().chain(&self.to).filter_map(|entry| file_of(entry)).collect()
    }

    fn ends(&self) -> Option<[&[String]; 2]> {
        (!self.from.is_empty() && !self.to.is_empty()).then_some([&self.from, &self.to])
    }

    fn cost_needed(&self, context: &Context) -> Result<Option<Decimal>> {
        let matrix =
            context.network.matrix(context.nodes(&self.from)?, context.nodes(&self.to)?)?;
        Ok(greatest(matrix.costs().iter()))
    }
}
