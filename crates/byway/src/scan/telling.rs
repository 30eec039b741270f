//! A scan as a table, and in words.

use std::sync::Arc;

use byway_model::table::{Directions, Highlight, Role, Style, Table, Unit, Value, Values};
use byway_model::words::{self, counted, counted_amount, of_whole};
use byway_model::{Amounts, Decimal, LinkId, Scenario};
use foldhash::HashSet;

use super::ranking::worst_first;
use super::{Closures, Rank, Scan};
use crate::queries::with_links;

/// The rows in each of the lists that lead.
const HIGHLIGHTS: usize = 10;
const COLUMNS: [(&str, Role, Unit); 4] = [
    ("flow", Role::Amount(Unit::Trips), Unit::Trips),
    ("extra_cost", Role::Severity(Unit::TripCost), Unit::TripCost),
    ("delayed_demand", Role::Amount(Unit::Trips), Unit::Trips),
    ("stranded_demand", Role::CutOff, Unit::Trips),
];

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
            .with_figure("pairs", "pairs of places", Value::count(scan.pairs))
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
        for (((name, role, unit), values), errors) in
            COLUMNS.into_iter().zip(&losses.columns).zip(&losses.errors)
        {
            table = table.with_column(name, role, values.select(rows()));
            if let Some(errors) = errors {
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
        (about.style, about.rows_asked, about.cut_off) =
            (Style::Ranking, options.top, format!("Cuts {all} off"));
        about.caveats.extend(losses.caveat.clone());
        if options.congestion.is_none() {
            scan.network.mention_congestion(about);
        }
        table
            .highlighted_by({
                let scan = scan.clone();
                move |table| scan.highlights(table)
            })
            .told_by(move |table| scan.tell(table))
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

    /// The worst delays and the worst cut-offs, without connectors and with each road once.
    fn highlights(&self, table: &Table) -> Vec<Highlight> {
        let (data, subject) =
            (&self.network.data, |row: usize| self.losses.subjects[self.rows[row]]);
        // Where most nodes are zones, as in a sketch of a city, the links at them are real roads.
        let has_connectors =
            2 * data.roles.zones.len() <= data.node_count() || !data.roles.no_through.is_clear();
        let is_by_road = matches!(self.closures, Closures::Links | Closures::Roads)
            && self.losses.others.is_none()
            && data.links.attribute("name").is_some();
        let worst = |title: &str, names: [&str; 2]| {
            let by = names.map(|name| table.amounts(name).expect("a column of every scan"));
            let harmful = (0..table.len()).filter(|&row| by[0].get(row) > Some(Decimal::ZERO));
            let real = harmful.filter(|&row| {
                !(has_connectors && self.network.is_connector(&self.closures, subject(row)))
            });
            let (mut names, mut nodes) = (HashSet::default(), HashSet::default());
            // A link without a name is the same road as a worse one that it touches.
            let is_new = |&row: &usize| {
                !is_by_road || {
                    let (link, ends) = (subject(row), data.links.ends.ends(subject(row)));
                    let is_apart = nodes.insert(ends.source) & nodes.insert(ends.target);
                    data.links.name(link).map_or(is_apart, |name| names.insert(name))
                }
            };
            let rows = worst_first(real, by).into_iter().filter(is_new).take(HIGHLIGHTS);
            Highlight { title: title.into(), rows: rows.collect() }
        };
        vec![
            worst("Worst delays", ["extra_cost", "stranded_demand"]),
            worst("Worst cut-offs", ["stranded_demand", "extra_cost"]),
        ]
    }

    fn tell(&self, table: &Table) -> Vec<String> {
        let (noun, traveller, mut sentences) = (&table.about.noun, &self.trips.noun, Vec::new());
        let worst = |list: usize| table.about.highlights[list].rows.first().copied();
        let figure = |name, row| {
            table.amounts(name).and_then(|column: &Amounts| column.get(row)).unwrap_or_default()
        };
        if let Some(row) = worst(0) {
            let (extra, delayed) = (
                figure("extra_cost", row),
                counted_amount(figure("delayed_demand", row), traveller),
            );
            let (closing, cost) = (words::closing(table, row), words::cost(&table.network, extra));
            let of_all = of_whole(extra, self.base_cost, "of the total");
            sentences.push(format!(
                "{closing} would add the most cost: {cost}{of_all}, shared by {delayed}."
            ));
        }
        if let Some(row) = worst(1) {
            let stranded = figure("stranded_demand", row);
            let (count, of_all) =
                (counted_amount(stranded, traveller), of_whole(stranded, self.demand, "of all"));
            sentences
                .push(format!("{} would cut off {count}{of_all}.", words::closing(table, row)));
            if let others @ 1.. =
                (0..table.len()).filter(|&row| figure("stranded_demand", row) != 0).count() - 1
            {
                let others = counted(others, "other listed closure");
                sentences.push(format!("{others} would also cut {traveller}s off."));
            }
        }
        if sentences.is_empty() {
            sentences.push(format!("No listed {noun} would delay a {traveller} or cut one off."));
        }
        sentences
    }
}
