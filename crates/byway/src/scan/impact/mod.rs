//! The trips that one set of closures hits.

mod telling;

use byway_core::{cost::Width, scan};
use byway_model::{Amounts, Decimal, Id, NodeId, Scenario};

use super::{Congestion, Demand, Loss};
use crate::network::{Searcher, search};
use crate::{Index, Network, Reach, Result};

/// The pairs whose cost a scenario changes.
#[derive(Clone, Debug)]
pub struct Impact {
    network: Network,
    changes: Changes,
    /// Where each goes afterwards, if trips go to whichever facility is nearest.
    new_destinations: Option<Vec<NodeId>>,
    trips: Demand,
    scenario: Scenario,
    congestion: Option<Congestion>,
    /// The loss over those pairs, as a scan would give it. At fixed costs its `flow` is their demand.
    pub loss: Loss,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Changes {
    /// The ends and the amount of each pair, by origin and then destination.
    pub(super) trips: Vec<([NodeId; 2], u64)>,
    /// Before and after.
    pub(super) costs: [Amounts; 2],
    pub(super) loss: Loss,
    /// With congestion: the gap, and how far the extra cost may be out.
    pub(super) gap: Option<(f64, Decimal)>,
    /// With congestion: the traffic that each link gains.
    pub(super) gains: Vec<f64>,
}

/// One pair whose cost changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Trip<'a> {
    /// Where it starts.
    pub origin: Id<'a>,
    /// Where it ends.
    pub destination: Id<'a>,
    /// How many travel.
    pub demand: Decimal,
    /// The cost before.
    pub before: Decimal,
    /// The cost after, or `None` if it is cut off.
    pub after: Option<Decimal>,
}

impl Network {
    /// The trips of `demand` whose cost changes in `scenario`, which explains a row of a scan.
    ///
    /// ```
    /// let town = byway::Network::two_way([("a", "b", 1), ("b", "c", 1), ("a", "c", 5)])?;
    /// let demand = town.demand([("a", "c", 10), ("a", "b", 2)])?;
    /// let impact = town.impact(&demand, &town.link_closure([2])?)?;
    /// let trip = impact.iter().next().unwrap();
    /// assert_eq!((trip.before, trip.after), (2.into(), Some(5.into())));
    /// assert_eq!(impact.loss.extra_cost, 30);
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn impact(&self, demand: &Demand, scenario: &Scenario) -> Result<Impact> {
        self.impact_with(demand, scenario, None)
    }

    /// As [`Network::impact`], with or without congestion. With it, some trips may gain.
    pub fn impact_with(
        &self,
        demand: &Demand,
        scenario: &Scenario,
        congestion: Option<&Congestion>,
    ) -> Result<Impact> {
        let (network, scenarios) = (self.for_demand(demand)?, std::slice::from_ref(scenario));
        network.check_scenarios(scenarios, congestion.is_some())?;
        let mut changes = match congestion {
            Some(congestion) => {
                let mut each = network.congested_changes(demand, scenarios, congestion)?;
                each.next().expect("there is one scenario")?
            }
            None => {
                let (finer, priced) = &network.price(scenarios)?;
                search!(finer, |searcher| searcher.changes(demand, &priced[0])?)
            }
        };
        let mut new_destinations = None;
        if let Some(facilities) = demand.facilities().filter(|_| congestion.is_none()) {
            let origins = Vec::from_iter(changes.trips.iter().map(|trip| trip.0[0]));
            let nearest = |network: &Network| {
                let reach = Reach { within: None, reverse: true };
                Ok::<_, crate::Error>(
                    network
                        .distances_with(facilities.iter().copied().map(Index), reach)?
                        .sources_of(origins.iter().copied()),
                )
            };
            changes
                .trips
                .iter_mut()
                .zip(nearest(&network)?)
                .for_each(|(trip, facility)| trip.0[1] = facility);
            new_destinations = Some(nearest(&network.under(scenario)?)?);
        }
        Ok(Impact {
            network,
            loss: changes.loss,
            changes,
            new_destinations,
            trips: demand.clone(),
            scenario: scenario.clone(),
            congestion: congestion.cloned(),
        })
    }
}

impl<C: Width> Searcher<'_, C> {
    fn changes(self, demand: &Demand, scenario: &scan::Scenario) -> Result<Changes> {
        let (searches, network) = (demand.searches(), self.network);
        let found = scan::impact(
            searches.view(self.graph),
            &searches.on(network.layout()),
            scenario,
            &network.control,
        )?;
        let (mut rows, mut loss) = (Vec::new(), scan::Loss::default());
        for from_root in found.chunk_by(|a, b| a.origin == b.origin) {
            let trips = Vec::from_iter(searches.trips.trips(from_root[0].origin));
            for change in from_root {
                let (ends, amount) = searches.trip(change.origin, trips[change.trip]);
                rows.push(((ends, amount), self.costs_of(change, ends)));
                loss.divert(amount, change.extra);
            }
        }
        rows.sort_by_key(|row| row.0);
        Ok(Changes {
            costs: [0, 1].map(|side| self.amounts(rows.iter().map(|row| row.1[side]).collect())),
            trips: rows.into_iter().map(|row| row.0).collect(),
            loss: Loss::new(&loss, demand, self.exponent()),
            ..Changes::default()
        })
    }

    /// The offset costs of a pair before and after.
    pub(super) fn costs_of(self, change: &scan::Change<C>, [from, to]: [NodeId; 2]) -> [C; 2] {
        [change.before, change.before.plus(change.extra)]
            .map(|cost| self.offset_cost(cost, from, to))
    }
}

impl Impact {
    /// Each pair whose cost changes, by origin and then destination.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Trip<'_>> {
        let Changes { trips, costs: [before, after], .. } = &self.changes;
        trips.iter().enumerate().map(move |(row, &([origin, destination], amount))| Trip {
            origin: self.network.node_id(origin),
            destination: self.network.node_id(destination),
            demand: self.trips.amount(amount),
            before: before.get(row).unwrap_or_default(),
            after: after.get(row),
        })
    }
}
