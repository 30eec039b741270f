//! Costs that rise with traffic: the user equilibrium, before and after each closure.

use std::{
    ops::Range,
    sync::{Arc, OnceLock},
};

use byway_core::equilibrium::{self, Base, Equilibrium, LEAST_GAP, Model, Outcome, Road, Way};
use byway_core::{EdgeId, Error as Stop, NONE};
use byway_model::table::{About, Figure, Role, Table, Unit, Value};
use byway_model::{Amounts, Decimal, LinkId, Reserved, Scenario, message};
use serde::{Deserialize, Serialize};

use super::capacities::{Capacities, road_of};
use super::demand::Searches;
use super::flows::Loading;
use super::impact::Changes;
use super::ranking::Losses;
use super::{Closures, Demand};
use crate::network::Task;
use crate::{Error, Network, Result};

/// Figures are rounded to this many digits of the total that they are part of.
const DIGITS: i32 = 11;

/// How traffic slows traffic. More may be added, so end with `..Default::default()`.
///
/// In each direction a link costs its own cost × (1 + `b` × (flow ÷ `capacity`)^`power`), by its
/// columns of those names. Without them, `b` is 0.15 and `power` is 4.
#[derive(Clone, Debug)]
pub struct Congestion {
    /// The relative gap to reach: the share of all cost that trips could still save by other routes.
    pub gap: f64,
    /// The column of capacities, if it has another name.
    pub capacity: Option<String>,
    #[doc(hidden)]
    pub reserved: Reserved,
}

impl Default for Congestion {
    fn default() -> Self {
        Self { gap: 1e-6, capacity: None, reserved: Reserved::default() }
    }
}

/// A base equilibrium, and the changes to try on it.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct CongestionTask {
    capacities: Capacities,
    searches: Searches,
    /// The trips in a unit of demand.
    scale: f64,
    gap: f64,
    changes: Vec<equilibrium::Scenario>,
    /// Each worker finds the same one for itself, once.
    #[serde(skip)]
    base: Arc<OnceLock<Base>>,
}

impl CongestionTask {
    fn new(network: &Network, demand: &Demand, congestion: &Congestion) -> Result<Self> {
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

    fn model(&self, network: &Network) -> Result<Model> {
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

    fn base(&self, network: &Network) -> Result<&Base> {
        if self.base.get().is_none() {
            _ = self.base.set(Base::new(self.model(network)?, self.gap, &network.control)?);
        }
        Ok(self.base.get().expect("it has been set"))
    }

    fn changes(&self, network: &Network, demand: &Demand, scenario: &Scenario) -> Result<Changes> {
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
    fn loading(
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

impl Network {
    pub(super) fn congested_losses(
        &self,
        demand: &Demand,
        closures: &Closures,
        congestion: &Congestion,
    ) -> Result<Losses> {
        let (mut task, subjects, groups) = (
            CongestionTask::new(self, demand, congestion)?,
            closures.subjects(self),
            closures.groups(self),
        );
        let change = |&subject: &u32| match closures {
            Closures::Scenarios(all) => self.change(&all[subject as usize]),
            Closures::Nodes => equilibrium::Scenario {
                vertices: groups.members(subject).collect(),
                ..Default::default()
            },
            _ => equilibrium::Scenario {
                edges: groups.members(subject).collect(),
                ..Default::default()
            },
        };
        task.changes = subjects.iter().map(change).collect();
        let (base, scale, mut outcomes) = (task.base(self)?.equilibrium(), task.scale, Vec::new());
        for part in self.in_parts(task, subjects.len(), usize::MAX)? {
            outcomes.extend(part?.1);
        }
        let (total, trips) = (base.total_cost, base.demand as f64 * scale);
        let column = |figure: &dyn Fn(&Outcome) -> f64, like| {
            Amounts::rounded(&Vec::from_iter(outcomes.iter().map(figure)), like, DIGITS)
        };
        let exact = |figure: fn(&Outcome) -> u64| {
            Amounts::new(outcomes.iter().map(figure).collect(), demand.exponent)
        };
        Ok(Losses {
            subjects,
            columns: [
                column(&|it| it.flow, trips),
                column(&|it| it.extra_cost, total),
                exact(|it| it.delayed),
                exact(|it| it.stranded),
            ],
            errors: [None, Some(column(&|it| bound(it.error, total), total)), None, None],
            pairs: base.pairs,
            demand: demand.amount(base.demand),
            base_cost: rounded(total, total),
            unreachable_demand: demand.amount(base.unreachable),
            figures: vec![gap_figure(
                outcomes.iter().fold(base.gap, |worst, outcome| outcome.gap.max(worst)),
            )],
            caveat: Some(CAVEAT.into()),
            ..Losses::default()
        })
    }

    /// The traffic before any `scenario`, and after it.
    pub(super) fn congested_loading(
        &self,
        demand: &Demand,
        scenario: Option<&Scenario>,
        congestion: &Congestion,
    ) -> Result<(Option<Loading>, Loading)> {
        let task = CongestionTask::new(self, demand, congestion)?;
        let mut roads = task.capacities.roads.clone();
        let Some(scenario) = scenario else {
            let found = equilibrium::solve(&task.model(self)?, task.gap, &self.control)?;
            return Ok((None, task.loading(self, demand, &found, &roads)));
        };
        let (base, change) = (task.base(self)?, self.change(scenario));
        let before = task.loading(self, demand, &base.equilibrium(), &roads);
        change
            .capacity_factors
            .iter()
            .for_each(|&(road, factor)| roads[road as usize].capacity *= factor);
        Ok((
            Some(before),
            task.loading(
                &self.under(scenario)?,
                demand,
                &base.impact(&change, &self.control)?.after,
                &roads,
            ),
        ))
    }

    /// For each scenario, the pairs whose cost moves by more than the equilibria's own imprecision.
    pub(super) fn congested_changes(
        &self,
        demand: &Demand,
        scenarios: &[Scenario],
        congestion: &Congestion,
    ) -> Result<impl Iterator<Item = Result<Changes>>> {
        let task = CongestionTask::new(self, demand, congestion)?;
        Ok(scenarios.iter().map(move |scenario| task.changes(self, demand, scenario)))
    }

    /// A scenario in the terms of the equilibrium.
    fn change(&self, scenario: &Scenario) -> equilibrium::Scenario {
        let layout = self.layout();
        let factors = |links: &[(LinkId, Decimal)]| {
            links
                .iter()
                .flat_map(|&(link, factor)| {
                    [false, true].map(|backward| (road_of(link, backward), factor.to_f64()))
                })
                .collect()
        };
        equilibrium::Scenario {
            edges: scenario
                .closed_links
                .iter()
                .flat_map(|&link| layout.links.members(link))
                .collect(),
            vertices: scenario
                .closed_nodes
                .iter()
                .flat_map(|&node| layout.nodes.members(node))
                .collect(),
            free_flow_factors: factors(&scenario.slowed_links),
            capacity_factors: factors(&scenario.narrowed_links),
        }
    }

    /// Says that an answer is at fixed costs, and that it need not be if there are capacities.
    pub(super) fn mention_congestion(&self, about: &mut About) {
        about.caveats.push("Link costs are fixed: rerouted trips add no congestion.".into());
        if Capacities::are_in(&self.data.links) {
            about.notes.push(message!(
                "costs are fixed; the links have capacities, so {} can let traffic slow traffic",
                Congestion
            ));
        }
    }
}

const CAVEAT: &str =
    "Costs are those of a user equilibrium, which is found closely but not exactly.";

/// Says that an answer is of an equilibrium, which reached this `gap`.
pub(super) fn describe(mut table: Table, gap: f64) -> Table {
    table.about.caveats.push(CAVEAT.into());
    table.summary.push(gap_figure(gap));
    table
}

fn gap_figure(gap: f64) -> Figure {
    let value = Value::Amount(
        Some(Amounts::rounded(&[gap], gap, 3).get(0).unwrap_or_default()),
        Unit::Ratio,
    );
    Figure { name: "gap".into(), label: "relative gap".into(), value }
}

fn rounded(value: f64, like: f64) -> Decimal {
    Amounts::rounded(&[value], like, DIGITS).get(0).unwrap_or_default()
}

/// An error, widened to cover the rounding of itself and of the figure that it is about.
fn bound(error: f64, total: f64) -> f64 {
    error + total * 10_f64.powi(1 - DIGITS)
}
