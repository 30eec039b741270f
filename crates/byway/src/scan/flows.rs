//! Where the traffic goes.

use std::{ops::Range, str::FromStr};

use byway_core::flows::{self, load};
use byway_core::{NONE, scan::Sum};
use byway_model::table::{Ranking, Role, Style, Table, Unit, Value};
use byway_model::words::{self, counted_amount};
use byway_model::{Amounts, Decimal, Id, LinkId, Reserved, Scenario, message};
use serde::{Deserialize, Serialize};

use super::demand::Searches;
use super::{Closures, Congestion, Demand};
use crate::network::{Task, search};
use crate::{Error, Network, Result, queries::with_links};

/// Shared flows are rounded to this many digits of all the trips together.
pub(super) const DIGITS: i32 = 14;

/// How tied routes share their trips.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Split {
    /// Evenly by route, which gives edge betweenness.
    #[default]
    Routes,
    /// Evenly at each node, as routers do (ECMP).
    Nodes,
}

impl FromStr for Split {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "routes" => Ok(Self::Routes),
            "nodes" => Ok(Self::Nodes),
            _ => Err(Error::Usage(message!("{} is routes or nodes, not \"{}\"", Split, name))),
        }
    }
}

/// The options of [`Network::flows`]. More may be added, so end with `..Default::default()`.
#[derive(Clone, Debug, Default)]
pub struct FlowOptions {
    /// How tied routes share their trips.
    pub split: Option<Split>,
    /// What closes or slows. The answer then has the flows before it too.
    pub scenario: Option<Scenario>,
    /// Whether traffic slows traffic, so that the flows are those of the user equilibrium.
    pub congestion: Option<Congestion>,
    #[doc(hidden)]
    pub reserved: Reserved,
}

/// The traffic on each link.
#[derive(Clone, Debug)]
pub struct Flows {
    network: Network,
    trips: Demand,
    scenario: Option<Scenario>,
    before: Option<Loading>,
    loading: Loading,
    /// Trips × cost, over the trips that get through.
    pub total_cost: Decimal,
    /// With congestion, the relative gap that was reached.
    pub gap: Option<f64>,
}

/// The traffic in one state of the network.
#[derive(Clone, Debug, Default)]
pub(super) struct Loading {
    pub(super) flows: Amounts,
    pub(super) costs: Amounts,
    pub(super) total_cost: Decimal,
    pub(super) demand: Decimal,
    pub(super) unreachable_demand: Decimal,
    /// With congestion: the gap, how far the total may be out, and further columns.
    pub(super) gap: Option<(f64, Decimal)>,
    pub(super) columns: Vec<(&'static str, Role, Amounts)>,
}

impl Network {
    /// The flow on each link when every trip takes a best route.
    ///
    /// ```
    /// let fibres = byway::Network::two_way([("a", "b", 1), ("a", "b", 1), ("b", "c", 1)])?;
    /// let flows = fibres.flows(&fibres.demand([("a", "c", 60)])?, Default::default())?;
    /// assert_eq!(flows.iter().map(|(_, flow)| flow).collect::<Vec<_>>(), [30, 30, 60]);
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn flows(&self, demand: &Demand, options: FlowOptions) -> Result<Flows> {
        let (network, FlowOptions { split, scenario, congestion, .. }) =
            (self.for_demand(demand)?, options);
        network.check_scenarios(scenario.as_slice(), congestion.is_some())?;
        let (before, loading) = match (congestion, &scenario) {
            (Some(_), _) if split.is_some() => {
                return Err(Error::Usage(message!(
                    "{} and {} do not go together",
                    Split,
                    Congestion
                )));
            }
            (Some(congestion), _) => {
                network.congested_loading(demand, scenario.as_ref(), &congestion)?
            }
            (None, None) => (None, network.loading(demand, split)?),
            (None, Some(scenario)) => (
                Some(network.loading(demand, split)?),
                network.under(scenario)?.loading(demand, split)?,
            ),
        };
        let (total_cost, gap) = (loading.total_cost, loading.gap.map(|gap| gap.0));
        Ok(Flows { network, trips: demand.clone(), scenario, before, loading, total_cost, gap })
    }

    fn loading(&self, demand: &Demand, split: Option<Split>) -> Result<Loading> {
        let (split, layout) = (split.unwrap_or_default(), self.layout());
        let searches = if split == Split::Routes { demand.searches() } else { demand.forward() };
        let (count, mut whole, mut offset) =
            (searches.count(), flows::Flows::default(), Sum::default());
        for part in self.in_parts(FlowTask { searches, split }, count, usize::MAX)? {
            let (_, (flows, more)) = part?;
            whole = whole.merge(&flows);
            offset += &more;
        }
        let (trips, exponent) = (demand.amount(1).to_f64(), layout.costs.exponent);
        let on_edge = |edge| {
            // A trip between two places on one link takes an edge into their lane, and one out.
            let ends = layout.edges.ends(edge);
            let in_lane = [ends.source, ends.target]
                .iter()
                .filter(|&&end| layout.nodes.of(end) == NONE)
                .count();
            whole.on(edge) * trips * (1.0 - in_lane as f64 / 2.0)
        };
        let flows = (0..self.link_count() as LinkId)
            .map(|link| layout.links.members(link).map(on_edge).sum());
        Ok(Loading {
            flows: Amounts::rounded(
                &Vec::from_iter(flows),
                (whole.demand + whole.unreachable) as f64 * trips,
                DIGITS,
            ),
            costs: self.with_closures(&self.data.links.costs),
            total_cost: demand.product(&whole.total_cost, exponent)
                - demand.product(&offset, exponent),
            demand: demand.amount(whole.demand),
            unreachable_demand: demand.amount(whole.unreachable),
            ..Loading::default()
        })
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct FlowTask {
    searches: Searches,
    split: Split,
}

impl Task for FlowTask {
    const NAME: &str = "flows";
    /// With what the offset for negative costs has added to their total.
    type Part = (flows::Flows, Sum);

    fn work(&self, network: &Network, roots: Range<usize>) -> Result<Self::Part> {
        let split =
            if self.split == Split::Routes { flows::Split::Routes } else { flows::Split::Vertices };
        search!(network, |searcher| {
            let (view, mut offset) = (self.searches.view(searcher.graph), Sum::default());
            let flows =
                load(view, &self.searches.on(network.layout()), roots, split, &network.control)?;
            offset.add(view.offset(), flows.demand);
            Ok((flows, offset))
        })
    }
}

impl Flows {
    /// Each link and its flow, both ways together, in file order.
    pub fn iter(&self) -> impl Iterator<Item = (Id<'_>, Decimal)> {
        self.network.data.links.ids.iter().zip(self.loading.flows.iter().flatten())
    }
}

impl From<Flows> for Table {
    fn from(Flows { network, trips, scenario, before, loading, total_cost, .. }: Flows) -> Self {
        let (all, amount) =
            (format!("{}s", trips.noun), |amount, unit| Value::Amount(Some(amount), unit));
        let table = with_links(
            network.table("Flows", "link"),
            (0..network.link_count() as LinkId).collect(),
        );
        let mut table = trips
            .describe(table, scenario.as_slice())
            .with_figure(
                "total_cost",
                &format!("cost of all {all}"),
                amount(total_cost, Unit::TripCost),
            )
            .with_figure("demand", &all, amount(loading.demand, Unit::Trips))
            .with_figure(
                "unreachable_demand",
                &format!("{all} with no route"),
                amount(loading.unreachable_demand, Unit::Trips),
            )
            .with_column("flow", Role::Measure(Unit::Trips), loading.flows.clone())
            .headed(&all)
            .with_column("cost", Role::Amount(Unit::Cost), loading.costs);
        if let Some((before, scenario)) = before.zip(scenario) {
            table = network
                .describe_scenario(table, &scenario)
                .with_figure(
                    "total_cost_before",
                    "cost before",
                    amount(before.total_cost, Unit::TripCost),
                )
                .with_column("flow_before", Role::Amount(Unit::Trips), before.flows.clone())
                .headed(&format!("{all} before"))
                .with_column(
                    "change",
                    Role::Change(Unit::Trips),
                    loading.flows.minus(&before.flows),
                );
        }
        table = loading
            .columns
            .into_iter()
            .fold(table, |table, (name, role, values)| table.with_column(name, role, values));
        match loading.gap {
            Some((gap, error)) => {
                table = super::congestion::describe(table, gap).with_figure(
                    "total_cost_error",
                    "most that the cost is out",
                    amount(error, Unit::TripCost),
                )
            }
            None => network.mention_congestion(&mut table.about),
        }
        table.about.style = Style::Findings;
        table.about.rankings = rankings(&table);
        table.about.connectors =
            network.connectors(Closures::Links, (0..network.link_count() as LinkId).collect());
        table.told_by(tell)
    }
}

fn rankings(table: &Table) -> Vec<Ranking> {
    let all = [
        Ranking::new("Most traffic gained", &["change", "flow_before", "flow"]),
        Ranking::new("Busiest links", &["flow", "cost"]),
        Ranking::new("Fullest links", &["flow_over_capacity", "flow", "cost"]),
    ];
    all.into_iter().filter(|ranking| table.column(&ranking.columns[0]).is_some()).collect()
}

fn tell(table: &Table) -> Vec<String> {
    let most = |ranking: &Ranking| {
        let (row, name) = (*table.ranked(ranking).first()?, ranking.columns[0].as_str());
        let (link, amount) = (words::subject(table, row), table.amounts(name)?.get(row)?);
        let count = counted_amount(amount, &table.about.traveller);
        Some(match name {
            "change" => format!("{link} gains the most traffic: {count} more."),
            "flow" => format!("{link} carries the most traffic: {count}."),
            _ => format!(
                "{link} is the fullest, at {:.0}% of its capacity.",
                amount.to_f64() * 100.0
            ),
        })
    };
    let mut sentences = table.about.rankings.iter().filter_map(most);
    let first = sentences.next().unwrap_or_else(|| "no road carries any traffic.".into());
    let rest = sentences.map(|sentence| words::capitalised(&sentence));
    [words::given_closed(table, &first)].into_iter().chain(rest).collect()
}
