//! What a scan closes, and how its rows are ranked.

use std::str::FromStr;

use byway_core::graph::{EdgeList, Groups};
use byway_core::{Interner, NONE};
use byway_model::{Decimal, LinkId, NodeId, Reserved, Scenario, message};
use serde::{Deserialize, Serialize};

use super::Congestion;
use crate::{Error, Network, Result};

pub(super) const TOP_PAIRS: usize = 100;

/// What a scan closes, one at a time.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Closures {
    /// Each link.
    #[default]
    Links,
    /// All the links between each pair of nodes, both ways.
    Roads,
    /// Each node.
    Nodes,
    /// Each of these groups.
    Scenarios(Vec<Scenario>),
}

/// What makes one closure worse than another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rank {
    /// The demand that it cuts off, and then its extra cost.
    #[default]
    Stranded,
    /// Its extra cost, and then the demand that it cuts off.
    Delay,
}

/// The options of a scan, as the command and Python take them. End with `..Default::default()`.
#[derive(Clone, Debug, Default)]
pub struct ScanOptions {
    /// What to close, if not links.
    pub close: Option<Closures>,
    /// Groups that close together, in place of that.
    pub scenarios: Option<Vec<Scenario>>,
    /// How many links or roads close at once: 1, or 2 for the worst pairs.
    pub together: Option<usize>,
    /// The order of the rows.
    pub rank: Option<Rank>,
    /// What a trip that is cut off costs, to rank by one total instead.
    pub stranded_cost: Option<Decimal>,
    /// A column of the links. Each connected stretch that shares a value gets one row, its worst.
    pub group_by: Option<String>,
    /// How many of the worst closures to keep. Of pairs, it is 100 unless this says otherwise.
    pub top: Option<usize>,
    /// Whether to leave out the links that touch a zone.
    pub skip_connectors: bool,
    /// How many origins to draw, for an estimate with standard errors.
    pub sample: Option<usize>,
    /// Whether traffic slows traffic, so that each closure needs a new equilibrium.
    pub congestion: Option<Congestion>,
    #[doc(hidden)]
    pub reserved: Reserved,
}

impl ScanOptions {
    /// What is to close, if the options go together.
    pub(super) fn check(&mut self) -> Result<Closures> {
        let is_double = self.together == Some(2);
        let closures = self.scenarios.take().map(Closures::Scenarios);
        let is_twice = closures.is_some() && self.close.is_some();
        let closures = closures.or(self.close.take()).unwrap_or_default();
        let fault = if is_twice {
            message!("{} and {} both say what to close: give one of them", Close, Scenarios)
        } else if self.together.is_some_and(|count| count != 1 && count != 2) {
            message!("{} is 1 or 2", Together)
        } else if self.rank.is_some() && self.stranded_cost.is_some() {
            message!("{} and {} both say how to rank: give one of them", Rank, StrandedCost)
        } else if self.stranded_cost.is_some_and(Decimal::is_negative) {
            message!("{} cannot be negative", StrandedCost)
        } else if self.sample.is_some_and(|origins| origins < 2) {
            message!("{} needs at least 2 origins", Sample)
        } else if (is_double || self.group_by.is_some())
            && !matches!(closures, Closures::Links | Closures::Roads)
        {
            message!("{} and {} are for closing links or roads", Together, GroupBy)
        } else if [is_double, self.sample.is_some(), self.congestion.is_some()]
            .iter()
            .filter(|&&it| it)
            .count()
            > 1
        {
            message!("{}, {} and {} do not go together", Together.of(2), Sample, Congestion)
        } else if is_double && self.group_by.is_some() {
            message!("{} and {} do not go together", Together.of(2), GroupBy)
        } else {
            self.top = self.top.or(is_double.then_some(TOP_PAIRS));
            return Ok(closures);
        };
        Err(Error::Usage(fault))
    }
}

impl FromStr for Closures {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "links" => Ok(Self::Links),
            "roads" => Ok(Self::Roads),
            "nodes" => Ok(Self::Nodes),
            _ => {
                Err(Error::Usage(message!("{} is links, roads or nodes, not \"{}\"", Close, name)))
            }
        }
    }
}

impl FromStr for Rank {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "stranded" => Ok(Self::Stranded),
            "delay" => Ok(Self::Delay),
            _ => Err(Error::Usage(message!("{} is stranded or delay, not \"{}\"", Rank, name))),
        }
    }
}

impl Closures {
    pub(super) fn scenarios(&self) -> &[Scenario] {
        if let Self::Scenarios(all) = self { all } else { &[] }
    }

    /// The link, first link of a road, node or scenario that each row is about.
    pub(super) fn subjects(&self, network: &Network) -> Vec<u32> {
        match self {
            Self::Links => (0..network.link_count() as LinkId).collect(),
            Self::Roads => (0..)
                .zip(roads(&network.data.links.ends))
                .filter(|(link, road)| link == road)
                .map(|(link, _)| link)
                .collect(),
            Self::Nodes => (0..network.node_count() as NodeId).collect(),
            Self::Scenarios(all) => (0..all.len() as u32).collect(),
        }
    }

    /// The edges or vertices of each link, road or node.
    pub(super) fn groups(&self, network: &Network) -> byway_model::Shared<Groups> {
        let layout = network.layout();
        match self {
            Self::Nodes => layout.nodes.clone(),
            Self::Roads => {
                let roads = roads(&network.data.links.ends);
                let road =
                    |edge| roads.get(layout.links.of(edge) as usize).copied().unwrap_or(NONE);
                Groups::of_edges(
                    roads.len(),
                    (0..layout.edges.len() as u32).map(road).collect(),
                    &layout.edges,
                )
                .into()
            }
            _ => layout.links.clone(),
        }
    }
}

/// For each link, the first link between the same two nodes, whichever way it runs.
fn roads(links: &EdgeList) -> Vec<LinkId> {
    let (mut numbers, mut pairs, mut firsts) = (Interner::default(), Vec::new(), Vec::new());
    let first = |(link, (&a, &b)): (LinkId, (&NodeId, &NodeId))| {
        let road = numbers.intern(&mut pairs, (a.min(b), a.max(b)));
        firsts.resize(pairs.len(), link);
        firsts[road as usize]
    };
    (0..).zip(links.tails.iter().zip(&links.heads)).map(first).collect()
}
