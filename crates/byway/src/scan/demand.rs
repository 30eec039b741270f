//! The trips that closures are weighed by.

use std::{ffi::OsString, path::Path};

use byway_core::cost::{Cost, Wide, Width};
use byway_core::graph::{Graph, View};
use byway_core::{Terminal, scan, scan::Sum};
use byway_model::{Access, Amounts, Decimal, NodeId, Place, Scenario, Shared, Trips, table::Table};
use fixedbitset::FixedBitSet;
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use crate::network::Layout;
use crate::{Error, Index, Key, Network, Number, Result};

/// Trips between the nodes of one network, or between places that have joined it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Demand {
    pub(super) trips: Shared<scan::Demand>,
    /// The power of ten that a unit of demand stands for.
    pub(super) exponent: i32,
    /// Whether the amounts had to be rounded, to keep their total within 19 digits.
    pub(super) rounded: bool,
    /// The fingerprint of the ids of the nodes that it is between.
    pub(super) nodes: u64,
    pub(super) places: Shared<Vec<Place>>,
    /// What one unit is called: a trip, or where nobody has counted trips, a pair or a place.
    pub(super) noun: String,
    /// Where it came from, in words.
    pub(super) source: String,
    pub(crate) file: Option<OsString>,
    /// What its table's reader took for the amounts, and whether that had to be inferred.
    #[doc(hidden)]
    pub reading: Option<(String, bool)>,
}

/// Trips as they are searched: from their origins, or backward from their destinations.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Searches {
    pub(super) trips: Shared<scan::Demand>,
    pub(super) is_reversed: bool,
}

impl Network {
    /// The demand in rows of origin, destination and amount. Repeated pairs add up.
    ///
    /// ```
    /// let lane = byway::Network::two_way([("a", "b", 4), ("b", "c", 1)])?;
    /// assert_eq!(lane.demand([("a", "c", 2.5), ("a", "b", 1.0)])?.origin_count(), 1);
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn demand(
        &self,
        rows: impl IntoIterator<Item = (impl Key, impl Key, impl Number)>,
    ) -> Result<Demand> {
        let mut trips = Trips::default();
        for (origin, destination, amount) in rows {
            trips.origins.push(self.node(origin)?.0);
            trips.destinations.push(self.node(destination)?.0);
            trips.amounts.push(amount.exact()?);
        }
        self.demand_of(&trips)
    }

    /// The demand in columns of node indices and amounts.
    #[doc(hidden)]
    pub fn demand_of(&self, trips: &Trips) -> Result<Demand> {
        self.node_indices(
            trips.origins.iter().chain(&trips.destinations).max().map(|&node| Index(node)),
        )?;
        self.demand_between_any(trips)
    }

    /// As [`Network::demand_of`], where the ends may be places that have yet to join.
    pub(super) fn demand_between_any(
        &self,
        Trips { origins, destinations, amounts, note, is_inferred }: &Trips,
    ) -> Result<Demand> {
        let sizes = || (0..amounts.len()).map(|row| amounts.units.get(row));
        if let Some(row) =
            amounts.negative.minimum().or(sizes().position(|size| size == Wide::INFINITE))
        {
            return Err(Error::invalid(format!(
                "the demand in row {} is negative or infinite",
                row + 1
            )));
        }
        // Rounding adds at most one to each amount, which leaves the total below 2^64.
        let total = sizes().fold(Wide::ZERO, Cost::plus).to_big();
        let dropped = (total.to_string().len() as u32).saturating_sub(19);
        let divisor = BigUint::from(10_u8).pow(dropped);
        let units = |size: Wide| match size.exact() {
            Some(units) if dropped == 0 || units == 0 => units as u64,
            _ => u64::try_from((size.to_big() + (&divisor >> 1_u8)) / &divisor)
                .map_or(1, |units| units.max(1)),
        };

        let rows = origins.iter().zip(destinations).zip(sizes());
        let trips = scan::Demand::from_rows(
            rows.map(|((&from, &to), size)| (from, to, units(size))).collect(),
        );
        let mut demand = self.new_demand(trips, "trip", "a table");
        demand.reading = note.clone().map(|note| (note, *is_inferred));
        Ok(Demand { exponent: amounts.exponent + dropped as i32, rounded: dropped > 0, ..demand })
    }

    /// One trip for each ordered pair of [`Network::zones`]. The pairs are not stored.
    ///
    /// ```
    /// assert_eq!(byway::Network::two_way([(1, 2, 4), (2, 3, 1)])?.all_pairs().origin_count(), 3);
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn all_pairs(&self) -> Demand {
        self.pairs_of(self.zones().into_iter().map(|zone| zone.0).collect())
    }

    pub(super) fn pairs_of(&self, nodes: Vec<NodeId>) -> Demand {
        self.new_demand(scan::Demand::between_all(nodes), "pair", "one trip for each pair")
    }

    fn new_demand(&self, trips: scan::Demand, noun: &str, source: &str) -> Demand {
        Demand {
            trips: trips.into(),
            exponent: 0,
            rounded: false,
            nodes: self.data.nodes.ids.fingerprint(),
            places: self.data.places.clone(),
            noun: noun.into(),
            source: source.into(),
            file: None,
            reading: None,
        }
    }

    /// This network with the places that `demand` is between.
    pub(super) fn for_demand(&self, demand: &Demand) -> Result<Self> {
        if demand.nodes != self.data.nodes.ids.fingerprint() {
            return Err(Error::invalid("the demand belongs to another network"));
        }
        let has_them = demand.places.is_empty() || demand.places.is(&self.data.places);
        Ok(if has_them { self.clone() } else { self.with_places(demand.places.clone()) })
    }

    /// Where trips start and end: the file's zones, or else the no-through nodes, or else all nodes.
    pub fn zones(&self) -> Vec<Index> {
        let roles = &self.data.roles;
        if !roles.zones.is_empty() {
            roles.zones.iter().copied().map(Index).collect()
        } else if !roles.no_through.is_clear() {
            roles.no_through.ones().map(|node| Index(node as u32)).collect()
        } else {
            (0..self.node_count() as u32).map(Index).collect()
        }
    }
}

impl Demand {
    /// The number of nodes at which trips start. A scan's work divides by them.
    pub fn origin_count(&self) -> usize {
        self.trips.origins().len()
    }

    /// The places that its trips choose the nearest of, if they do.
    pub(super) fn facilities(&self) -> Option<&[NodeId]> {
        if let Access::Nearest(all) = &self.places.last()?.access { Some(all) } else { None }
    }

    /// Its trips, searched from their origins.
    pub(super) fn forward(&self) -> Searches {
        Searches { trips: self.trips.clone(), is_reversed: false }
    }

    /// Its trips, searched from their destinations if those are far fewer.
    pub(super) fn searches(&self) -> Searches {
        let (mut destinations, origins) = (FixedBitSet::new(), self.origin_count());
        let mut trips = (0..origins).flat_map(|origin| self.trips.trips(origin));
        let mut count = 0;
        let is_reversed = origins > 1
            && trips.all(|(destination, _)| {
                count += usize::from(!destinations.contains(destination as usize));
                destinations.grow_and_insert(destination as usize);
                2 * count <= origins
            });
        if is_reversed {
            Searches { trips: self.trips.transposed().into(), is_reversed }
        } else {
            self.forward()
        }
    }

    /// Records in a table what it weighs: this demand, under these scenarios.
    pub(super) fn describe(&self, mut table: Table, scenarios: &[Scenario]) -> Table {
        let mut files: Vec<_> = scenarios.iter().flat_map(|scenario| &scenario.file).collect();
        files.dedup();
        table.about.inputs.extend(files.iter().copied().chain(&self.file).cloned());
        table.about.traveller.clone_from(&self.noun);
        table.about.ends.extend(self.facilities().unwrap_or_default());
        let name = |file: &OsString| Some(Path::new(file).file_name()?.display().to_string());
        table
            .with_option("demand", self.file.as_ref().and_then(name).or(Some(self.source.clone())))
            .with_option("scenarios", files.first().copied().and_then(name))
    }

    pub(super) fn amount(&self, units: u64) -> Decimal {
        Decimal::new(units.into(), self.exponent)
    }

    /// A sum of demand × cost, where a unit of cost is 10^`cost_exponent`.
    pub(super) fn product(&self, sum: &Sum, cost_exponent: i32) -> Decimal {
        Amounts::decimal(sum.wide(), self.exponent + cost_exponent)
            .expect("sums stay far below the largest cost")
    }
}

impl Searches {
    pub(super) fn count(&self) -> usize {
        self.trips.origins().len()
    }

    /// The true ends and the amount of one of the trips that are searched from a root.
    pub(super) fn trip(&self, root: usize, (leaf, amount): (NodeId, u64)) -> ([NodeId; 2], u64) {
        let root = self.trips.origins()[root];
        (if self.is_reversed { [leaf, root] } else { [root, leaf] }, amount)
    }

    pub(super) fn view<'a, C: Width>(&self, graph: &'a Graph<C>) -> View<'a, C> {
        if self.is_reversed { graph.backward() } else { graph.forward() }
    }

    /// The trips between the vertices of `layout`, as [`Searches::view`] sees them.
    pub(super) fn on(&self, layout: &Layout) -> Shared<scan::Demand> {
        let terminal = |node| match layout.terminal(node) {
            Terminal { departure, arrival } if self.is_reversed => {
                Terminal { departure: arrival, arrival: departure }
            }
            terminal => terminal,
        };
        if layout.keeps_nodes() {
            self.trips.clone()
        } else {
            self.trips.renumbered(terminal).into()
        }
    }
}
