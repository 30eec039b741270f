//! The trips that one set of closures hits.

use std::path::PathBuf;

use byway_core::cost::Width;
use byway_core::graph::Graph;
use byway_core::scan::{self, Change};
use byway_core::with_graph;
use byway_io::model::{Amounts, Column, Decimal, Id, Question, Scenario, Table, Value, Values};

use super::scenarios::added_places;
use super::{Demand, Loss};
use crate::{Key, Network, Result};

/// The pairs whose cost a scenario changes.
#[derive(Debug)]
pub struct Impact {
    network: Network,
    ends: Vec<[u32; 2]>,
    demand: Amounts,
    before: Amounts,
    after: Amounts,
    inputs: Vec<PathBuf>,
    /// The loss over those pairs, as a scan would give it. Its `flow` is their demand.
    pub loss: Loss,
}

/// One pair whose cost changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// The scenario in which these links and nodes close. See [`Network::impact`].
    pub fn closure(
        &self,
        links: impl IntoIterator<Item = impl Key>,
        nodes: impl IntoIterator<Item = impl Key>,
    ) -> Result<Scenario> {
        let (closed_links, closed_nodes) = (self.link_indices(links)?, self.node_indices(nodes)?);
        Ok(Scenario { closed_links, closed_nodes, ..Scenario::default() })
    }

    /// The trips of `demand` whose cost changes in `scenario`, which explains a row of a scan.
    ///
    /// ```
    /// let town = byway::Network::two_way([("a", "b", 1), ("b", "c", 1), ("a", "c", 5)])?;
    /// let demand = town.demand([("a", "c", 10), ("a", "b", 2)])?;
    /// let impact = town.impact(&demand, &town.closure([2], [""; 0])?)?;
    /// let trip = impact.iter().next().unwrap();
    /// assert_eq!((trip.before, trip.after), (2.into(), Some(5.into())));
    /// assert_eq!(impact.loss.extra_cost, 30);
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn impact(&self, demand: &Demand, scenario: &Scenario) -> Result<Impact> {
        self.check_demand(demand)?;
        let scenarios = std::slice::from_ref(scenario);
        let (priced, exponent) =
            (self.price(scenarios)?, self.engine.exponent - added_places(scenarios));
        with_graph!(priced.graph.as_ref().unwrap_or(self.graph()?), graph => {
            let changes = scan::impact(graph, &demand.trips, &priced.scenarios[0], &self.control)?;
            Ok(self.impact_of(graph, &changes, demand, exponent, demand.files_with(scenarios)))
        })
    }

    fn impact_of<C: Width>(
        &self,
        graph: &Graph<C>,
        changes: &[Change<C>],
        demand: &Demand,
        exponent: i32,
        inputs: Vec<PathBuf>,
    ) -> Impact {
        let mut loss = scan::Loss::default();
        changes.iter().for_each(|change| loss.divert(change.demand, change.extra()));
        let costs = |cost: fn(&Change<C>) -> C| {
            let biased =
                changes.iter().map(|trip| graph.biased(cost(trip), trip.ends[0], trip.ends[1]));
            Amounts { exponent, ..self.engine.amounts(graph, biased.collect()) }
        };
        Impact {
            network: self.clone(),
            ends: changes.iter().map(|change| change.ends).collect(),
            demand: Amounts::new(
                changes.iter().map(|change| change.demand).collect(),
                demand.exponent,
            ),
            before: costs(|change| change.before),
            after: costs(|change| change.after),
            inputs,
            loss: Loss::new(&loss, demand, exponent),
        }
    }
}

impl Impact {
    /// Each pair whose cost changes, by origin and then destination.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Trip<'_>> {
        self.ends.iter().enumerate().map(|(row, &[origin, destination])| Trip {
            origin: self.network.node_id(origin),
            destination: self.network.node_id(destination),
            demand: self.demand.get(row).unwrap_or_default(),
            before: self.before.get(row).unwrap_or_default(),
            after: self.after.get(row),
        })
    }
}

impl From<Impact> for Table {
    fn from(Impact { network, ends, demand, before, after, inputs, loss }: Impact) -> Self {
        let end = |side: usize| Values::Nodes(ends.iter().map(|ends| ends[side]).collect());
        let columns = vec![
            Column::new("origin", end(0)),
            Column::new("destination", end(1)),
            Column::new("demand", Values::Amounts(demand)),
            Column::new("before", Values::Amounts(before)),
            Column::new("after", Values::Amounts(after)),
        ];
        let summary = vec![
            ("extra_cost", Value::Amount(Some(loss.extra_cost))),
            ("delayed_demand", Value::Amount(Some(loss.delayed_demand))),
            ("stranded_demand", Value::Amount(Some(loss.stranded_demand))),
        ];
        Self { inputs, ..network.table(Question::Impact, summary, columns) }
    }
}
