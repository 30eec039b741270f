//! An impact as a table, and in words.

use byway_model::table::{
    Column, Explanation, Ranking, Reasons, Role, Style, Table, Unit, Value, Values,
};
use byway_model::{Amounts, Decimal, words, words::counted_amount};

use super::{Changes, Impact};
use crate::queries::EXPLAINED_ROWS;
use crate::scan::{Congestion, Demand, Loss, congestion, telling::mean};
use crate::{Index, Network, Result};

impl From<Impact> for Table {
    fn from(impact: Impact) -> Self {
        let Impact { network, changes, new_destinations, trips, scenario, congestion, loss } =
            impact;
        let (Changes { trips: rows, costs: [before, after], gap, .. }, all) =
            (changes, format!("{}s", trips.noun));
        let end = |side: usize| Values::Nodes(rows.iter().map(|row| row.0[side]).collect());
        let amounts = Amounts::new(rows.iter().map(|row| row.1).collect(), trips.exponent);
        let amount = |amount, unit| Value::Amount(Some(amount), unit);
        let table = trips
            .describe(network.table("Closure impact", "pair"), std::slice::from_ref(&scenario));
        let mut table = network
            .describe_scenario(table, &scenario)
            .with_figure("extra_cost", "added in all", amount(loss.extra_cost, Unit::TripCost))
            .with_figure(
                "delayed_demand",
                &format!("{all} delayed"),
                amount(loss.delayed_demand, Unit::Trips),
            )
            .with_figure(
                "stranded_demand",
                &format!("{all} cut off"),
                amount(loss.stranded_demand, Unit::Trips),
            )
            .with_column("origin", Role::From, end(0))
            .with_column("destination", Role::To, end(1))
            .with_column("demand", Role::Measure(Unit::Trips), amounts)
            .headed(&all)
            .with_column("before", Role::Amount(Unit::Cost), before)
            .with_column("after", Role::Severity(Unit::Cost), after);
        if let Some(nodes) = new_destinations {
            table = table.with_column("new_destination", Role::Detail, Values::Nodes(nodes));
        }
        match gap {
            Some((gap, error)) => {
                table = congestion::describe(table, gap).with_figure(
                    "extra_cost_error",
                    "most that the extra cost is out",
                    amount(error, Unit::TripCost),
                )
            }
            None => network.mention_congestion(&mut table.about),
        }
        (table.about.style, table.about.cut_off) = (Style::Findings, "Cut off".into());
        table.about.rankings = vec![
            Ranking::new("Worst delays", &["harm", "extra", "demand"]),
            Ranking::new("Cut off", &["stranded_demand", "before"]),
        ];
        let explain = move |table: &Table| explain(table, &network, &trips, congestion.as_ref());
        table
            .with_asides(harms)
            .explained_by(move |table| explain(table).unwrap_or_default())
            .told_by(move |table| tell(table, loss))
    }
}

/// What each pair loses.
fn harms(table: &Table) -> Vec<Column> {
    let [demand, before, after] = ["demand", "before", "after"]
        .map(|name| table.amounts(name).expect("a column of every impact"));
    let extra = after.minus(before);
    let lost = |(after, demand): (Option<_>, _)| {
        if after.is_none() { demand } else { Some(Decimal::ZERO) }
    };
    let stranded = Amounts::from_iter(after.iter().zip(demand.iter()).map(lost));
    vec![
        Column::new("harm", Role::Amount(Unit::TripCost), extra.times(demand))
            .headed("Added in all"),
        Column::new("extra", Role::Amount(Unit::Cost), extra).headed("Added to each"),
        Column::new("stranded_demand", Role::CutOff, stranded)
            .headed(&format!("{}s cut off", table.about.traveller)),
    ]
}

/// Where all the traffic goes instead and, at fixed costs, the new route of each of the worst pairs.
fn explain(
    table: &Table,
    network: &Network,
    trips: &Demand,
    congestion: Option<&Congestion>,
) -> Result<Reasons> {
    let scenario = table.about.scenario.as_slice();
    let mut reasons = network.reasons(trips, scenario, congestion)?;
    let ends =
        [table.column("origin"), table.column("new_destination").or(table.column("destination"))];
    if let ([Some(Values::Nodes(from)), Some(Values::Nodes(to))], None) = (ends, congestion) {
        let after = network.under(&scenario[0])?;
        for row in
            table.leading_rows(EXPLAINED_ROWS).into_iter().filter(|&row| to[row] != Values::NONE)
        {
            let route = after.route(Index(from[row]), Index(to[row]))?;
            reasons.explanations.extend(route.map(|route| Explanation {
                rows: vec![row],
                detour: (route.nodes, route.links),
                ..Explanation::default()
            }));
        }
    }
    Ok(reasons)
}

fn tell(table: &Table, loss: Loss) -> Vec<String> {
    let count = |trips| counted_amount(trips, &table.about.traveller);
    let cut_off = (loss.stranded_demand != 0)
        .then(|| format!("{} would be cut off", count(loss.stranded_demand)));
    let delayed = mean(loss.extra_cost, loss.delayed_demand)
        .filter(|_| loss.delayed_demand != 0)
        .map(|each| {
            let each = words::cost(&table.network, each);
            format!("{} would each take {each} more on average", count(loss.delayed_demand))
        });
    let mut effects = Vec::from_iter(cut_off.into_iter().chain(delayed)).join(", and ");
    if effects.is_empty() {
        effects = format!("no {} would be delayed or cut off", table.about.traveller);
    }
    vec![words::given_closed(table, &format!("{effects}."))]
}
