//! A network's equilibrium, and what the core finds of it in the network's own terms.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use byway_core::equilibrium::{self, Base, Equilibrium, LEAST_GAP, Model, Outcome, Road, Way};
use byway_core::{EdgeId, Error as Stop, NONE};
use byway_model::table::{Role, Unit};
use byway_model::{Amounts, LinkId, Scenario, message};
use serde::{Deserialize, Serialize};

use super::capacities::{Capacities, road_of};
use super::{Congestion, DIGITS, bound, rounded};
use crate::network::Task;
use crate::scan::{Demand, demand::Searches, flows::Loading, impact::Changes};
use crate::{Error, Network, Result};

/// A base equilibrium, and the changes to try on it.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct CongestionTask {
    pub(super) capacities: Capacities,
    searches: Searches,
    /// The trips in a unit of demand.
    pub(super) scale: f64,
    pub(super) gap: f64,
    pub(super) changes: Vec<equilibrium::Scenario>,
    /// Each worker finds the same one for itself, once.
    #[serde(skip)]
    base: Arc<OnceLock<Base>>,
}

impl CongestionTask {
    pub(super) fn new(network: &Network, demand: &Demand, congestion: &Congestion) -> Result<Self> {
        if !(LEAST_GAP..1.0).contains(&congestion.gap) {
            return Err(Error::Usage(message!(
                "{} is from 1e-12 to below 1, not {}",
                Gap,
                congestion.gap
            )));
        }
        Ok(Self {
            capacities: Capacities::of(network, congestion.capacity.as_deref())?,
            searches: demand.forward(),
            scale: demand.amount(1).to_f64(),
            gap: congestion.gap,
            changes: Vec::new(),
            base: Arc::default(),
        })
    }

    pub(super) fn model(&self, network: &Network) -> Result<Model> {
        let (layout, own) = (network.layout(), network.node_count() as u32);
        let costs = layout.costs_with(&network.data.closed).to_floats();
        let ways = |edge: EdgeId| {
            let (link, ends, cost) =
                (layout.links.of(edge), layout.edges.ends(edge), costs[edge as usize]);
            // Connectors, and the parts of a link that lead to a point, keep their costs.
            if link == NONE
                || cost.is_infinite()
                || [ends.source, ends.target].iter().any(|&end| layout.nodes.of(end) >= own)
            {
                return [Way { fixed_cost: cost, road: NONE }; 2];
            }
            let fixed_cost = self.capacities.tolls[link as usize] + layout.turn_cost(edge).to_f64();
            [layout.backward.contains(edge as usize), true]
                .map(|backward| Way { fixed_cost, road: road_of(link, backward) })
        };
        let (ways, trips) =
            (Vec::from_iter((0..layout.edges.len() as EdgeId).map(ways)), self.searches.on(layout));
        let (topology, roads) =
            ((&*layout.edges, &layout.no_through), self.capacities.roads.clone());
        Ok(Model::new(topology, &ways, roads, ((*trips).clone(), self.scale))?)
    }

    pub(super) fn base(&self, network: &Network) -> Result<&Base> {
        if self.base.get().is_none() {
            _ = self.base.set(Base::new(self.model(network)?, self.gap, &network.control)?);
        }
        Ok(self.base.get().expect("it has been set"))
    }

    pub(super) fn changes(
        &self,
        network: &Network,
        demand: &Demand,
        scenario: &Scenario,
    ) -> Result<Changes> {
        let (base, mut changes) = (self.base(network)?, Changes::default());
        let (found, before) =
            (base.impact(&network.change(scenario), &network.control)?, base.equilibrium());
        let origins = demand.trips.origins().iter().enumerate();
        let trips = origins
            .flat_map(|(index, &origin)| demand.trips.trips(index).map(move |trip| (origin, trip)));
        let (outcome, total, mut costs) =
            (&found.outcome, before.total_cost, [Vec::new(), Vec::new()]);
        for ((origin, (destination, amount)), [before, after]) in trips.zip(found.pair_costs) {
            if before.is_finite() && (after - before).abs() > outcome.precision * before {
                changes.trips.push(([origin, destination], amount));
                costs[0].push(before);
                costs[1].push(after);
            }
        }
        let trips = before.demand as f64 * self.scale;
        changes.costs = costs.map(|costs| Amounts::rounded(&costs, total / trips, DIGITS - 1));
        changes.loss.flow = rounded(outcome.flow, trips);
        changes.loss.extra_cost = rounded(outcome.extra_cost, total);
        (changes.loss.delayed_demand, changes.loss.stranded_demand) =
            (demand.amount(outcome.delayed), demand.amount(outcome.stranded));
        changes.gap = Some((outcome.gap, rounded(bound(outcome.error, total), total)));
        let gain =
            |road: u32| found.after.road_flows[road as usize] - before.road_flows[road as usize];
        let links = 0..network.link_count() as LinkId;
        changes.gains =
            links.map(|link| gain(road_of(link, false)) + gain(road_of(link, true))).collect();
        Ok(changes)
    }

    /// The traffic of an equilibrium by link, where `roads` have the capacities that it was found for.
    pub(super) fn loading(
        &self,
        network: &Network,
        demand: &Demand,
        found: &Equilibrium,
        roads: &[Road],
    ) -> Loading {
        let (links, trips) =
            (&network.data.links, (found.demand + found.unreachable) as f64 * self.scale);
        let column = |value: &dyn Fn(usize, usize) -> f64| {
            Vec::from_iter(
                (0..links.len() as LinkId)
                    .map(|link| value(road_of(link, false) as usize, road_of(link, true) as usize)),
            )
        };
        let (flows, total_cost) = (&found.road_flows, found.total_cost);
        let fullness = |road: usize| flows[road] / roads[road].capacity;
        let costs = |backward: bool| {
            let cost = |road: usize| found.road_costs[road] + self.capacities.tolls[road / 2];
            let costs =
                column(&|forward, reverse| if backward { cost(reverse) } else { cost(forward) });
            let mut costs =
                network.with_closures(&Amounts::rounded(&costs, total_cost / trips, DIGITS - 1));
            let own = links.reverse_costs.as_ref().filter(|_| backward).unwrap_or(&links.costs);
            costs.set_infinite((0..links.len()).filter(|&link| {
                own.get(link).is_none() || backward && !links.ends.two_way.contains(link)
            }));
            costs
        };
        let mut columns = vec![(
            "flow_over_capacity",
            Role::Measure(Unit::Ratio),
            Amounts::rounded(&column(&|a, b| fullness(a).max(fullness(b))), 1.0, 7),
        )];
        if !links.ends.two_way.is_clear() {
            columns.push((
                "reverse_flow",
                Role::Amount(Unit::Trips),
                Amounts::rounded(&column(&|_, reverse| flows[reverse]), trips, DIGITS),
            ));
            columns.push(("reverse_cost", Role::Amount(Unit::Cost), costs(true)));
        }
        Loading {
            flows: Amounts::rounded(
                &column(&|forward, reverse| flows[forward] + flows[reverse]),
                trips,
                DIGITS,
            ),
            costs: costs(false),
            total_cost: rounded(total_cost, total_cost),
            demand: demand.amount(found.demand),
            unreachable_demand: demand.amount(found.unreachable),
            gap: Some((found.gap, rounded(bound(found.error, total_cost), total_cost))),
            columns,
        }
    }
}

impl Task for CongestionTask {
    const NAME: &str = "congestion";
    type Part = Vec<Outcome>;

    fn work(&self, network: &Network, range: Range<usize>) -> Result<Vec<Outcome>> {
        let start = range.start;
        self.base(network)?.scan(&self.changes[range], &network.control).map_err(
            |stop| match stop {
                Stop::GapNotReached { exponent, scenario } => {
                    Stop::GapNotReached { exponent, scenario: scenario.map(|at| start + at) }.into()
                }
                stop => stop.into(),
            },
        )
    }
}
