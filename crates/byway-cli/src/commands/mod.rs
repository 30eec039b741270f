//! The network commands: each one's own options, and the query that it makes of them.

mod detours;
mod distances;
mod matrix;
mod route;
mod scan;
mod trips;
mod whole;

use std::{path::Path, str::FromStr};

use anyhow::Result;
use byway::{Need, Pages};
use clap::builder::{PossibleValuesParser, TypedValueParser};
pub(crate) use detours::Detours;
pub(crate) use distances::{Distances, Farthest};
pub(crate) use matrix::Matrix;
pub(crate) use route::Route;
pub(crate) use scan::{Flows, Impact, Scan};
pub(crate) use trips::Demand;
pub(crate) use whole::{Diameter, Eccentricity, Info, Links, Redundancy};

use crate::context::Context;

pub(crate) trait Query: clap::Args + Sync {
    /// Whether the closure options are the question, and so are not applied to the network.
    const WEIGHS_CLOSURES: bool = false;

    fn ask<'a>(&'a self, context: &'a Context) -> Result<Pages<'a>>;

    /// What to add to the note that it will take long.
    fn advice(&self) -> &str {
        ""
    }

    /// The address of the cluster that is to do the work.
    fn scheduler(&self) -> Option<&str> {
        None
    }

    /// The files that its own options name.
    fn files(&self) -> Vec<&Path> {
        Vec::new()
    }

    /// What it needs of a number line, from which sources to which targets, if not all of it.
    fn need(&self) -> Option<(Need, [&[String]; 2])> {
        None
    }
}

/// The parser of an option whose value is one of these names.
pub(crate) fn one_of<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err: std::error::Error + Send + Sync> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

fn one_page<'a>(answer: impl Into<byway::Table>) -> Result<Pages<'a>> {
    Ok(answer.into().into())
}
