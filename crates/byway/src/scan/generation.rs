//! Making trips where there is no trip table: between zones, or to the nearest facility.

use byway_model::table::{Role, Table, Unit, Value, Values};
use byway_model::{Access, Amounts, Decimal, Ids, NodeId, Place, Trips, message, words};
use fixedbitset::FixedBitSet;

use super::Demand;
use crate::queries::check_room;
use crate::{Error, Index, Key, Network, Number, Result};

/// Shared trips are rounded to about this many digits of the largest zone's size.
const DIGITS: i32 = 10;
const BYTES_A_PAIR: usize = 64;

/// Places that trips run between, each with an id and perhaps a size. `Places` makes them.
#[derive(Clone, Debug)]
pub struct Zones {
    pub(crate) ids: Ids,
    pub(crate) nodes: Vec<NodeId>,
    pub(crate) sizes: Option<Amounts>,
}

impl Zones {
    /// The index of each, in the order of their file.
    pub fn indices(&self) -> impl ExactSizeIterator<Item = Index> {
        self.nodes.iter().copied().map(Index)
    }

    /// The id of each, in that order.
    pub fn ids(&self) -> impl ExactSizeIterator<Item = byway_model::Id<'_>> {
        self.ids.iter()
    }
}

impl Network {
    /// The trips of a gravity model. Each zone sends its size to the others, shared by their size
    /// × exp(−cost ÷ `decay`). An infinite decay shares by size alone.
    pub fn gravity(&self, zones: &Zones, decay: impl Number) -> Result<Demand> {
        let (count, decay) = (zones.nodes.len(), decay.exact()?.map(Decimal::to_f64));
        if decay.is_some_and(|decay| decay <= 0.0) {
            return Err(Error::Usage(message!("{} is a cost above zero", Decay)));
        }
        check_room(count, count, BYTES_A_PAIR)?;
        let sizes = zones.sizes.as_ref().map_or(vec![1.0; count], Amounts::to_floats);
        let costs = decay.map(|_| self.matrix(zones.indices(), zones.indices())).transpose()?;
        let costs = costs.map(|matrix| matrix.costs().to_floats());
        // Rounding each zone's running total, and not each share, keeps its sum exact.
        let (mut trips, mut running) = (Trips::default(), [Vec::new(), Vec::new()]);
        for (from, size) in sizes.iter().enumerate() {
            let cost = |to: usize| {
                costs
                    .as_ref()
                    .zip(decay)
                    .map_or(0.0, |(costs, decay)| costs[from * count + to] / decay)
            };
            let others =
                || (0..count).filter(|&to| to != from && sizes[to] > 0.0 && cost(to).is_finite());
            // Measuring from the nearest keeps a remote zone's weights from all rounding to zero.
            let nearest = others().map(cost).fold(f64::INFINITY, f64::min);
            let weights = Vec::from_iter(others().map(|to| sizes[to] * (nearest - cost(to)).exp()));
            let total: f64 = weights.iter().sum();
            trips.destinations.extend(others().map(|to| zones.nodes[to]));
            trips.origins.resize(trips.destinations.len(), zones.nodes[from]);
            let mut sum = 0.0;
            for weight in weights {
                running[0].push(size * (sum / total));
                sum += weight;
                running[1].push(size * (sum / total));
            }
        }
        let largest = sizes.iter().copied().fold(0.0, f64::max);
        let [before, after] = running.map(|sums| Amounts::rounded(&sums, largest, DIGITS));
        trips.amounts = after.minus(&before);
        let source = decay.map_or("shared by size".into(), |decay| {
            format!("a gravity model with a decay of {decay}")
        });
        Ok(Demand { source, ..self.demand_of(&trips)? })
    }

    /// A trip to whichever of `facilities` is nearest, before and after each closure. Each of
    /// `zones` sends its size, or else each other one of [`Network::zones`] sends one.
    ///
    /// ```
    /// let lane = byway::Network::two_way([("clinic", "a", 1), ("a", "b", 1), ("b", "hospital", 5)])?;
    /// let demand = lane.to_nearest(["clinic", "hospital"], None)?;
    /// assert_eq!(lane.impact(&demand, &lane.link_closure([1])?)?.loss.extra_cost, 8);
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn to_nearest(
        &self,
        facilities: impl IntoIterator<Item = impl Key>,
        zones: Option<&Zones>,
    ) -> Result<Demand> {
        let facilities = self.node_indices(facilities)?;
        let own: FixedBitSet = facilities.iter().map(|&node| node as usize).collect();
        let others = || {
            self.zones().into_iter().map(|zone| zone.0).filter(|&node| !own.contains(node as usize))
        };
        let origins = zones.map_or_else(|| others().collect(), |zones| zones.nodes.clone());
        let sizes = zones.and_then(|zones| zones.sizes.clone());
        let noun = if sizes.is_some() { "trip" } else { "place" }.into();
        let source = format!("to {}", words::nearest_of(&self.data, &facilities));

        let access = Access::Nearest(own.ones().map(|node| node as NodeId).collect());
        let sink =
            Place { id: "nearest".into(), name: String::new(), position: [f64::NAN; 2], access };
        let places = [&self.data.places[..], &[sink]].concat().into();
        let trips = Trips {
            destinations: vec![self.data.nodes.ids.len() as NodeId; origins.len()],
            amounts: sizes.unwrap_or_else(|| Amounts::new(vec![1_u32; origins.len()], 0)),
            origins,
            ..Trips::default()
        };
        Ok(Demand { noun, source, places, ..self.demand_between_any(&trips)? })
    }

    /// The demand that a user's options mean. `table` reads their trips, between these zone ids.
    #[doc(hidden)]
    pub fn choose_demand(
        &self,
        table: Option<impl FnOnce(Option<&Ids>) -> byway_model::Result<Trips>>,
        zones: Option<&Zones>,
        nearest: Option<Vec<Index>>,
        decay: Option<Decimal>,
    ) -> Result<Demand> {
        match (table, zones, nearest, decay) {
            (Some(table), _, None, None) => {
                let mut trips = table(zones.map(|zones| &zones.ids))?;
                for end in trips.origins.iter_mut().chain(&mut trips.destinations) {
                    *end = zones.map_or(*end, |zones| zones.nodes[*end as usize]);
                }
                self.demand_of(&trips)
            }
            (None, _, Some(facilities), None) => self.to_nearest(facilities, zones),
            (None, Some(zones), None, Some(decay)) => self.gravity(zones, decay),
            (None, Some(zones), None, None) if zones.sizes.is_some() => {
                self.gravity(zones, f64::INFINITY)
            }
            (None, Some(zones), None, None) => Ok(self.pairs_of(zones.nodes.clone())),
            (None, None, None, None) => Ok(self.all_pairs()),
            (None, None, None, Some(_)) => Err(Error::Usage(message!("{} needs {}", Decay, Zones))),
            _ => Err(Error::Usage(message!(
                "{}, {} and {} each say who travels where: give one of them",
                Demand,
                Nearest,
                Decay
            ))),
        }
    }

    /// The trips of `demand` as a table, which reads back with the same zones.
    pub fn demand_table(&self, demand: &Demand) -> Result<Table> {
        let (mut origins, mut destinations, mut amounts) = (Vec::new(), Vec::new(), Vec::new());
        for (index, &origin) in demand.trips.origins().iter().enumerate() {
            for (destination, amount) in demand.trips.trips(index) {
                origins.push(origin);
                destinations.push(destination);
                amounts.push(amount);
            }
        }
        let (pairs, total) = (amounts.len(), demand.amount(amounts.iter().sum()));
        let table = demand
            .describe(self.for_demand(demand)?.table("Demand", "pair"), &[])
            .with_figure("pairs", "pairs", Value::count(pairs))
            .with_figure("demand", "trips", Value::Amount(Some(total), Unit::Trips))
            .with_column("origin", Role::From, Values::Nodes(origins))
            .with_column("destination", Role::To, Values::Nodes(destinations))
            .with_column(
                "trips",
                Role::Measure(Unit::Trips),
                Amounts::new(amounts, demand.exponent),
            );
        let (trips, pairs) = (words::counted_amount(total, "trip"), words::counted(pairs, "pair"));
        Ok(table.told_by(move |_| vec![format!("There are {trips}, between {pairs} of zones.")]))
    }
}
