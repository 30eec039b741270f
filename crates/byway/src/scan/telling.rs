//! A scan as a table, and in words.

use std::sync::Arc;

use byway_model::table::{
    Column, Directions, Ranking, Reasons, Role, Style, Table, Unit, Value, Values,
};
use byway_model::words::{self, counted, counted_amount, of_whole};
use byway_model::{Amounts, Decimal, LinkId, Scenario, Shared};
use fixedbitset::FixedBitSet;

use super::options::TOP_PAIRS;
use super::{Closures, Rank, Scan};
use crate::queries::{EXPLAINED_ROWS, with_links};
use crate::{Network, Result};

/// With congestion each explanation is an equilibrium, so one closure in this many gets one.
const CLOSURES_AN_EQUILIBRIUM: usize = 20;
const LEAST_EXPLAINED: usize = 20;
/// The share of all trips that a closure must cut off to come before the delays.
const LEADING_SHARE: f64 = 0.01;

impl From<Scan> for Table {
    fn from(scan: Scan) -> Self {
        let scan = Arc::new(scan);
        let (Scan { options, losses, trips, .. }, rows) = (&*scan, || scan.rows.iter().copied());
        let (all, amount) =
            (format!("{}s", trips.noun), |amount, unit| Value::Amount(Some(amount), unit));
        let mut table = trips
            .describe(scan.subjects(), scan.closures.scenarios())
            .with_option("top", options.top)
            .with_option("skip-connectors", options.skip_connectors.then_some("yes"))
            .with_option("rank", (options.rank == Some(Rank::Delay)).then_some("delay"))
            .with_option("stranded-cost", options.stranded_cost)
            .with_option("group-by", options.group_by.as_ref())
            .with_option("sample", options.sample)
            .with_figure(
                "pairs",
                if trips.noun == "trip" { "pairs of places" } else { "" },
                Value::count(scan.pairs),
            )
            .with_figure("demand", &all, amount(scan.demand, Unit::Trips))
            .with_figure(
                "base_cost",
                &format!("cost of all {all}"),
                amount(scan.base_cost, Unit::TripCost),
            )
            .with_figure(
                "unreachable_demand",
                &format!("{all} with no route"),
                amount(scan.unreachable_demand, Unit::Trips),
            );
        table.summary.extend_from_slice(&losses.figures);
        if trips.rounded {
            table = table.with_figure("demand_rounded", "trips rounded", Value::Flag(true));
        }
        let columns = [
            ("flow", Role::Amount(Unit::Trips), format!("{all} carried")),
            ("extra_cost", Role::Severity(Unit::TripCost), "added in all".into()),
            ("delayed_demand", Role::Amount(Unit::Trips), format!("{all} delayed")),
            ("stranded_demand", Role::CutOff, format!("{all} cut off")),
        ];
        for (((name, role, heading), values), errors) in
            columns.into_iter().zip(&losses.columns).zip(&losses.errors)
        {
            table = table.with_column(name, role, values.select(rows())).headed(&heading);
            if let Some((errors, unit)) = errors.as_ref().zip(role.unit()) {
                table = table.with_column(
                    &format!("{name}_error"),
                    Role::Error(unit),
                    errors.select(rows()),
                );
            }
        }
        if let Some(totals) = &scan.totals {
            table = table.with_column(
                "total_cost",
                Role::Measure(Unit::TripCost),
                totals.select(rows()),
            );
        }
        let subjects = || rows().map(|row| losses.subjects[row] as usize);
        if let Some(stretches) = &scan.stretches {
            let sizes = subjects().map(|link| stretches.sizes[stretches.of_link[link] as usize]);
            table = table.with_column("links", Role::Detail, Values::Counts(sizes.collect()));
        } else if let Closures::Scenarios(all) = &scan.closures {
            let links = subjects().map(|scenario| touched(&all[scenario]));
            table = table.with_column("links", Role::Members, Values::LinkLists(links.collect()));
        }

        let about = &mut table.about;
        (about.style, about.rows_asked, about.cut_off) = (
            Style::Ranking,
            options.top.filter(|&top| losses.others.is_none() || top != TOP_PAIRS),
            format!("Cuts {all} off"),
        );
        about.caveats.extend(losses.caveat.clone());
        if options.congestion.is_none() {
            scan.network.mention_congestion(about);
        }
        if losses.others.is_none() {
            let subjects = subjects().map(|subject| subject as u32).collect();
            about.connectors = scan.network.connectors(scan.closures.clone(), subjects);
        }
        table.about.rankings = scan.rankings(&table);
        let (closed_nodes, explaining) = (scan.closed_nodes(), scan.clone());
        table
            .with_asides(|table| [mean_delays(table)].into_iter().chain(closed_nodes).collect())
            .explained_by(move |table| explaining.explain(table).unwrap_or_default())
            .told_by(move |table| scan.tell(table))
    }
}

/// `total` for each of `count`, which is nothing where there are none.
pub(super) fn mean(total: Decimal, count: Decimal) -> Option<Decimal> {
    if count == 0 { Some(count) } else { Decimal::from_f64(total.to_f64() / count.to_f64()) }
}

fn mean_delays(table: &Table) -> Column {
    let [totals, counts] = ["extra_cost", "delayed_demand"]
        .map(|name| table.amounts(name).expect("a column of every scan").iter());
    let means = totals.zip(counts).map(|(total, count)| {
        mean(total?, count?).map(|mean| words::rounded(mean, words::places_for(mean, 6)))
    });
    let means = Amounts::from_iter(means);
    Column::new("mean_delay", Role::Amount(Unit::Cost), means).headed("added to each")
}

impl Network {
    /// Which of `subjects` are connectors. Where most nodes are zones, as in a sketch of a city,
    /// the links at them are real roads.
    pub(super) fn connectors(&self, closures: Closures, subjects: Vec<u32>) -> Shared<FixedBitSet> {
        let (network, roles) = (self.clone(), &self.data.roles);
        if 2 * roles.zones.len() > self.node_count() && roles.no_through.is_clear() {
            return Shared::default();
        }
        let is_connector = move |subject| network.is_connector(&closures, subject);
        Shared::lazy(move || {
            (0..subjects.len()).filter(|&row| is_connector(subjects[row])).collect()
        })
    }
}

/// The links that a scenario closes or changes, in file order.
fn touched(scenario: &Scenario) -> Vec<LinkId> {
    let changed =
        scenario.slowed_links.iter().chain(&scenario.narrowed_links).map(|change| change.0);
    let mut links = Vec::from_iter(changed.chain(scenario.closed_links.iter().copied()));
    links.sort_unstable();
    links.dedup();
    links
}

impl Scan {
    /// A table with the columns that say what closes.
    fn subjects(&self) -> Table {
        let listed = |all: &[u32]| Vec::from_iter(self.rows.iter().map(|&row| all[row]));
        let table = |noun: &str| {
            self.network.table("Closure scan", noun).with_option("close", Some(format!("{noun}s")))
        };
        let subjects = listed(&self.losses.subjects);
        let mut table = match &self.closures {
            Closures::Links => with_links(table("link"), subjects),
            Closures::Roads => with_links(table("road"), subjects),
            Closures::Nodes => {
                table("node").with_column("node", Role::Subject, Values::Nodes(subjects))
            }
            Closures::Scenarios(all) => {
                let names =
                    subjects.into_iter().map(|scenario| &all[scenario as usize].name).collect();
                table("scenario").with_column("scenario", Role::Subject, Values::Texts(names))
            }
        };
        if self.closures == Closures::Roads {
            table.about.directions = Directions::Both;
        }
        let Some(others) = self.losses.others.as_deref().map(listed) else { return table };
        let ends = &self.network.data.links.ends;
        let [from, to] = [&ends.tails, &ends.heads]
            .map(|ends| Values::Nodes(others.iter().map(|&link| ends[link as usize]).collect()));
        table.about.noun = "pair of closures".into();
        table
            .with_column("other_link", Role::Partner, Values::Links(others))
            .with_column("other_from", Role::Detail, from)
            .with_column("other_to", Role::Detail, to)
    }

    /// The nodes that each scenario closes, for a map.
    fn closed_nodes(&self) -> Option<Column> {
        let Closures::Scenarios(all) = &self.closures else { return None };
        let nodes = |&row: &usize| all[self.losses.subjects[row] as usize].closed_nodes.clone();
        Some(Column::new(
            "nodes",
            Role::Members,
            Values::NodeLists(self.rows.iter().map(nodes).collect()),
        ))
    }

    /// Delays and cut-offs, with the graver first unless the options say which.
    fn rankings(&self, table: &Table) -> Vec<Ranking> {
        let ([_, extra, _, stranded], options) = (&self.losses.columns, &self.options);
        let delays = Ranking::new("Worst delays", &["extra_cost", "mean_delay", "delayed_demand"]);
        let cut_offs = Ranking::new("Worst cut-offs", &["stranded_demand"]);
        let in_all = Ranking::new("Worst in all", &["total_cost", "extra_cost", "stranded_demand"]);
        let (mut rankings, by) = match (&self.totals, options.rank.unwrap_or_default()) {
            (Some(totals), _) => (vec![in_all, delays, cut_offs], totals),
            (_, Rank::Delay) => (vec![delays, cut_offs], extra),
            (_, Rank::Stranded) => (vec![cut_offs, delays], stranded),
        };
        // Rows that were picked in one order may lack the worst in another.
        let counts =
            |row: Option<&usize>| row.is_some_and(|&row| by.get(row) > Some(Decimal::ZERO));
        let is_cut_short = options.top.is_some_and(|top| top <= self.rows.len());
        if is_cut_short && counts(self.rows.last())
            || self.stretches.is_some() && counts(self.rows.first())
        {
            rankings.truncate(1);
        }
        let worst = |column: &Amounts| {
            let real = (0..self.rows.len()).filter(|&row| !table.about.connectors.contains(row));
            real.filter_map(|row| column.get(self.rows[row])).max().unwrap_or_default().to_f64()
        };
        // A trip that is cut off was worth at least what people pay for one. A lone stub is no news.
        let are_delays_graver = || {
            let share = worst(stranded) / self.demand.to_f64();
            share < LEADING_SHARE || share * self.base_cost.to_f64() <= worst(extra)
        };
        let is_open =
            options.rank.is_none() && self.totals.is_none() && self.losses.others.is_none();
        if is_open && are_delays_graver() {
            rankings.reverse();
        }
        rankings
    }

    fn explain(&self, table: &Table) -> Result<Reasons> {
        let Self { network, closures, losses, options, .. } = self;
        let affordable = (losses.subjects.len() / CLOSURES_AN_EQUILIBRIUM).max(LEAST_EXPLAINED);
        let most =
            options.congestion.as_ref().map_or(EXPLAINED_ROWS, |_| affordable.min(EXPLAINED_ROWS));
        let (rows, groups) = (table.leading_rows(most), closures.groups(network));
        let scenario = |&row: &usize| {
            let (entry, mut scenario) = (self.rows[row], Scenario::new("", &network.data));
            let closed = [Some(&losses.subjects), losses.others.as_ref()].into_iter().flatten();
            for subject in closed.map(|subjects| subjects[entry]) {
                match closures {
                    Closures::Scenarios(all) => return all[subject as usize].clone(),
                    Closures::Nodes => scenario.closed_nodes.push(subject),
                    Closures::Links | Closures::Roads => scenario.closed_links.extend(
                        groups.members(subject).map(|edge| network.layout().links.of(edge)),
                    ),
                }
            }
            scenario
        };
        let scenarios = Vec::from_iter(rows.iter().map(scenario));
        let mut reasons = network.reasons(&self.trips, &scenarios, options.congestion.as_ref())?;
        reasons.explanations.iter_mut().zip(rows).for_each(|(it, row)| it.rows.push(row));
        Ok(reasons)
    }

    fn tell(&self, table: &Table) -> Vec<String> {
        let (noun, traveller, mut sentences) = (&table.about.noun, &self.trips.noun, Vec::new());
        for ranking in &table.about.rankings {
            let rows = table.ranked(ranking);
            let Some(&row) = rows.first() else { continue };
            let figure = |name| table.amounts(name).and_then(|it| it.get(row)).unwrap_or_default();
            let cost = |name| words::cost(&table.network, figure(name));
            let (closing, count) =
                (words::closing(table, row), |name| counted_amount(figure(name), traveller));
            match ranking.columns[0].as_str() {
                "total_cost" => sentences
                    .push(format!("{closing} would cost the most in all: {}.", cost("total_cost"))),
                "extra_cost" => {
                    let (each, delayed) = (cost("mean_delay"), count("delayed_demand"));
                    let of_all = of_whole(figure("extra_cost"), self.base_cost, "of the total");
                    sentences.push(format!("{closing} would add the most: on average {each} more for each of {delayed}."));
                    sentences.push(format!("That comes to {}{of_all}.", cost("extra_cost")));
                }
                _ => {
                    let of_all = of_whole(figure("stranded_demand"), self.demand, "of all");
                    sentences.push(format!(
                        "{closing} would cut off {}{of_all}.",
                        count("stranded_demand")
                    ));
                    if rows.len() > 1 {
                        let others = counted(rows.len() - 1, "other listed closure");
                        sentences.push(format!("{others} would also cut {traveller}s off."));
                    }
                }
            }
        }
        if sentences.is_empty() {
            let but =
                if table.about.connectors.is_clear() { "" } else { ", apart from zone connectors" };
            sentences
                .push(format!("No listed {noun} would delay a {traveller} or cut one off{but}."));
        }
        sentences
    }
}
