//! The network commands: each one's own options, and the query that it makes of them.

mod detours;
mod distances;
mod matrix;
mod route;
mod scan;
mod whole;

use std::path::Path;

use anyhow::Result;
use byway::{Decimal, Index, Network, Pages, Workers};
pub(crate) use detours::Detours;
pub(crate) use distances::{Distances, Farthest};
pub(crate) use matrix::Matrix;
pub(crate) use route::Route;
pub(crate) use scan::{Impact, Scan};
pub(crate) use whole::{Diameter, Eccentricity, Info, Links, Redundancy};

use crate::{input::Closed, places::Places};

pub(crate) trait Query: clap::Args + Sync {
    /// Whether the closure options are the question, and so are not applied to the network.
    const WEIGHS_CLOSURES: bool = false;

    fn ask<'a>(&self, context: &Context<'a>) -> Result<Pages<'a>>;

    /// Refuses usage that the options' own rules cannot.
    fn check(&self, _: &Closed) -> Result<(), clap::Error> {
        Ok(())
    }

    /// The address of the cluster that is to do the work.
    fn scheduler(&self) -> Option<&str> {
        None
    }

    /// The files that its own options name.
    fn files(&self) -> Vec<&Path> {
        Vec::new()
    }

    /// Its own options and their values, for a report.
    fn described(&self) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    /// The sources and targets, if only the part of a number line around them is needed.
    fn ends(&self) -> Option<[&[String]; 2]> {
        None
    }

    /// The greatest cost that the answer on such a part rests on, or `None` if it lacks a route.
    fn cost_needed(&self, _: &Context) -> Result<Option<Decimal>> {
        Ok(None)
    }
}

pub(crate) struct Context<'a> {
    pub(crate) network: &'a Network,
    pub(crate) places: &'a Places,
    /// The links and nodes to close, for a query that weighs closures.
    pub(crate) closed: [Vec<Index>; 2],
    pub(crate) for_report: bool,
    pub(crate) workers: Option<&'a dyn Workers>,
}

impl Context<'_> {
    fn node(&self, place: &str) -> Result<Index> {
        self.places.node(self.network, place)
    }

    fn nodes(&self, list: &[String]) -> Result<Vec<Index>> {
        self.places.nodes(self.network, list)
    }
}

fn one_page<'a>(answer: impl Into<byway::Table>) -> Result<Pages<'a>> {
    Ok(answer.into().into())
}

/// The greatest of `costs`, or `None` if any is missing.
fn greatest(costs: impl IntoIterator<Item = Option<Decimal>>) -> Option<Decimal> {
    costs.into_iter().try_fold(Decimal::ZERO, |most, cost| Some(most.max(cost?)))
}
