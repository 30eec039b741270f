//! What the readers produce.

use std::path::PathBuf;

use byway_core::graph::Links;
use fixedbitset::FixedBitSet;
use serde::{Deserialize, Serialize};

use super::{Amounts, Atlas, Decimal, Provenance, closest};
use crate::{Error, Result};

/// The contents of a network file.
#[derive(Debug)]
pub enum Input {
    /// A list of links.
    Links(Box<Inventory>),
    /// A map of open and blocked cells.
    Grid(GridMap),
}

/// A network as a list of links between nodes that are numbered in node order.
#[derive(Clone, Debug, Default)]
pub struct Inventory {
    /// The ends and direction of each link.
    pub links: Links,
    /// The cost of each link. An infinite one is closed.
    pub costs: Amounts,
    /// The nodes that a route may start or end at but never pass.
    pub no_through: FixedBitSet,
    /// The nodes at which trips start and end, in order, if the file names any.
    pub zones: Vec<u32>,
    /// Ids, names and geometry.
    pub atlas: Atlas,
}

/// A rectangle of cells.
#[derive(Clone, Debug)]
pub struct GridMap {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// The cells that can be entered, row after row.
    pub open: FixedBitSet,
    /// Where the map came from.
    pub provenance: Provenance,
}

/// Demand between pairs of nodes. A pair may repeat.
#[derive(Clone, Debug, Default)]
pub struct Trips {
    /// Where each row's trips start.
    pub origins: Vec<u32>,
    /// Where they end.
    pub destinations: Vec<u32>,
    /// How many there are: finite, and never negative.
    pub amounts: Amounts,
}

/// Links and nodes that are closed or slowed together.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scenario {
    /// What the user calls it.
    pub name: String,
    /// The links that it closes.
    pub closed_links: Vec<u32>,
    /// The nodes that it closes.
    pub closed_nodes: Vec<u32>,
    /// The links whose cost it multiplies, each once and with a factor of at least 1.
    pub slowed_links: Vec<(u32, Decimal)>,
    /// The file that it was read from, which no output may replace.
    #[serde(skip)]
    pub file: Option<PathBuf>,
}

impl Scenario {
    /// Takes on the name and the changes of the one of `all` that has this `name`, or is alone.
    pub fn include(&mut self, all: &[Self], name: Option<&str>) -> Result<()> {
        let chosen = match (name, all) {
            (None, [only]) => Some(only),
            _ => all.iter().find(|scenario| Some(scenario.name.as_str()) == name),
        };
        let chosen = chosen.ok_or_else(|| {
            let names = || all.iter().map(|scenario| scenario.name.as_str());
            let likely = name.and_then(|name| closest(name, names())).or(names().next());
            let likely = likely.unwrap_or_default();
            Error::new(format!("--scenario must name one of the scenarios, such as \"{likely}\""))
        })?;
        self.name.clone_from(&chosen.name);
        self.file.clone_from(&chosen.file);
        self.closed_links.extend(&chosen.closed_links);
        self.closed_nodes.extend(&chosen.closed_nodes);
        self.slowed_links.extend(&chosen.slowed_links);
        Ok(())
    }
}
