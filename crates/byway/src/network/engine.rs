//! The part of a network that searches use, and the way back from its integers to decimals.

use std::any::Any;
use std::sync::{Mutex, OnceLock, PoisonError};

use byway_core::cost::{Cost, Units, Wide, Width};
use byway_core::graph::{AnyGraph, Graph, Links, NegativeCycle};
use byway_core::grid::Grid;
use byway_core::with_graph;
use byway_io::model::{Amounts, Atlas, Decimal, Ids};
use fixedbitset::FixedBitSet;
use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// What sets some nodes apart.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Roles {
    pub(crate) no_through: FixedBitSet,
    pub(crate) zones: Vec<u32>,
    pub(crate) closed: FixedBitSet,
    /// Nodes of a number line that lie beyond the part of it that is stored.
    pub(crate) unlisted: u128,
    /// Whether the costs stand in for numbers that no decimal can hold, such as √2.
    pub(crate) approximate: bool,
}

pub(crate) struct Engine {
    pub(crate) roles: Roles,
    /// The power of ten that a unit of cost stands for.
    pub(crate) exponent: i32,
    pub(crate) one_way_links: usize,
    pub(crate) grid: Option<Grid>,
    /// Holds the size of each cost. A grid's is laid out only if a question needs it.
    stored: OnceLock<AnyGraph>,
    negative: FixedBitSet,
    /// Worked out by the first search, so that a network with a negative cycle can still be
    /// listed, and mended by a closure.
    reweighted: OnceLock<std::result::Result<AnyGraph, NegativeCycle>>,
    /// Search states for reuse, which keep a short route's cost from growing with the network.
    spares: Mutex<Vec<Box<dyn Any + Send>>>,
}

impl Engine {
    pub(crate) fn new(links: &Links, costs: Amounts, mut roles: Roles) -> Self {
        // Searches skip their checks when these are empty, and not merely clear.
        let [negative, no_through] =
            [costs.negative, roles.no_through].map(|set| set.ones().collect());
        roles.no_through = no_through;
        Self {
            exponent: costs.exponent,
            one_way_links: links.len() - links.two_way.count_ones(..),
            grid: None,
            stored: AnyGraph::new(links, &costs.units, roles.no_through.clone()).into(),
            negative,
            reweighted: OnceLock::new(),
            spares: Mutex::default(),
            roles,
        }
    }

    pub(crate) fn of_grid(grid: Grid) -> Self {
        Self {
            roles: Roles { approximate: grid.exponent() != 0, ..Roles::default() },
            exponent: grid.exponent(),
            one_way_links: 0,
            grid: Some(grid),
            stored: OnceLock::new(),
            negative: FixedBitSet::new(),
            reweighted: OnceLock::new(),
            spares: Mutex::default(),
        }
    }

    /// The graph as it was given, for questions that do not search by cost.
    pub(crate) fn stored(&self) -> &AnyGraph {
        once(&self.stored, || {
            let (links, costs) = self.grid.as_ref().expect("only grids start unstored").links();
            AnyGraph::new(&links, &Units::U64(costs), FixedBitSet::new())
        })
    }

    pub(super) fn searchable(&self, atlas: &Atlas) -> Result<&AnyGraph> {
        if self.negative.is_empty() {
            return Ok(self.stored());
        } else if !with_graph!(self.stored(), graph => graph.is_exact()) {
            return Err(Error::Invalid(
                "negative costs need all costs to fit 34 digits at one scale".into(),
            ));
        }
        let reweighted = once(&self.reweighted, || {
            let (links, costs) = self.links();
            self.lay_out(&links, &costs, Wide::ZERO)
        });
        let names = |ids: &Ids, indices: &[u32]| {
            indices.iter().map(|&index| ids.get(index).to_string()).collect()
        };
        reweighted.as_ref().map_err(|cycle| Error::NegativeCycle {
            nodes: names(&atlas.nodes, &cycle.nodes),
            links: names(&atlas.links, &cycle.links),
        })
    }

    /// A searchable graph of these links, whose routes may grow dearer by `room`.
    pub(crate) fn lay_out(
        &self,
        links: &Links,
        costs: &Amounts,
        room: Wide,
    ) -> std::result::Result<AnyGraph, NegativeCycle> {
        let no_through = self.roles.no_through.clone();
        if costs.negative.is_clear() {
            return Ok(AnyGraph::with_room(links, &costs.units, no_through, room));
        }
        AnyGraph::reweighted(links, (&costs.units, &costs.negative), no_through, room)
    }

    pub(crate) fn links(&self) -> (Links, Amounts) {
        let (links, units) = self.stored().links();
        (links, Amounts { units, exponent: self.exponent, negative: self.negative.clone() })
    }

    /// Runs `work` with a search state that an earlier query left, or a new one.
    pub(crate) fn with_spare<S: Any + Send + Default, T>(
        &self,
        work: impl FnOnce(&mut S) -> T,
    ) -> T {
        let spares = || self.spares.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = spares().extract_if(.., |spare| spare.is::<S>()).next();
        let mut spare: Box<S> = kept.and_then(|spare| spare.downcast().ok()).unwrap_or_default();
        let result = work(&mut spare);
        spares().push(spare);
        result
    }

    /// The true costs behind [biased](Graph::biased) ones.
    pub(crate) fn amounts<C: Width>(&self, graph: &Graph<C>, mut biased: Vec<C>) -> Amounts {
        let (bias, mut negative) = (graph.bias(), FixedBitSet::new());
        if bias != C::ZERO {
            negative.extend((0..biased.len()).filter(|&index| biased[index] < bias));
            for cost in biased.iter_mut().filter(|cost| **cost != C::INFINITE) {
                *cost = cost.minus(bias).max(bias.minus(*cost));
            }
        }
        Amounts { negative, ..Amounts::new(biased, self.exponent) }
    }

    /// The true cost behind a biased one, unless it is infinite.
    pub(crate) fn decimal<C: Width>(&self, graph: &Graph<C>, biased: C) -> Option<Decimal> {
        let cost = Amounts::decimal(biased.widen(), self.exponent)?;
        if graph.bias() == C::ZERO {
            return Some(cost);
        }
        Some(cost - Amounts::decimal(graph.bias().widen(), self.exponent)?)
    }
}

/// Fills `cell` without holding its lock: `make` uses the thread pool, and a pool thread that
/// waited on the lock could be the one that it needs.
fn once<T>(cell: &OnceLock<T>, make: impl FnOnce() -> T) -> &T {
    cell.get().unwrap_or_else(|| {
        let value = make();
        cell.get_or_init(|| value)
    })
}
