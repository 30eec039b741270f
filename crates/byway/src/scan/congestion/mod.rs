//! Costs that rise with traffic: the user equilibrium, before and after each closure.

mod capacities;
mod task;

use byway_core::equilibrium::{self, Outcome};
use byway_model::table::{About, Figure, Table, Unit, Value};
use byway_model::{Amounts, Decimal, LinkId, Reserved, Scenario, message};
use capacities::{Capacities, road_of};
pub(crate) use task::CongestionTask;

use super::flows::Loading;
use super::impact::Changes;
use super::ranking::Losses;
use super::{Closures, Demand};
use crate::{Network, Result};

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
        let gap = outcomes.iter().fold(base.gap, |worst, outcome| outcome.gap.max(worst));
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
            figures: vec![gap_figure(gap)],
            caveat: Some(caveat(gap)),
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

fn caveat(gap: f64) -> String {
    format!("Costs are those of a user equilibrium, found to a relative gap of {gap:.0e}.")
}

/// Says that an answer is of an equilibrium, which reached this `gap`.
pub(super) fn describe(mut table: Table, gap: f64) -> Table {
    table.about.caveats.push(caveat(gap));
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
