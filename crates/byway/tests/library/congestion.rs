//! Equilibria under road rules, against Wardrop's conditions and published answers.

use std::collections::HashMap;

use byway::{Closures, Congestion, FlowOptions, Index, Network, ReadOptions, ScanOptions, Table};
use byway_model::{Attribute, AttributeValues, NetworkData};

use crate::published::{data, read, rows};
use crate::roads::plain::for_roads;

fn numbers(table: &Table, column: &str) -> Vec<f64> {
    table.amounts(column).unwrap().to_floats()
}

fn figure(table: &Table, name: &str) -> f64 {
    let Some(byway::table::Value::Amount(Some(amount), _)) = table.figure(name) else {
        panic!("{name}")
    };
    amount.to_f64()
}

fn to_gap(gap: f64) -> Option<Congestion> {
    Some(Congestion { gap, ..Congestion::default() })
}

#[test]
fn no_trip_can_do_better_and_a_scan_is_within_its_error_of_solving_afresh() {
    const FINE: f64 = 1e7;
    for_roads(600, 7, |roads, rng| {
        // Both ways round a loop count as one.
        if roads.links.iter().any(|&([from, to], costs)| from == to && costs[1].is_some()) {
            return;
        }
        let mut data = NetworkData::clone(roads.network().with_places(Vec::new()).data());
        let capacities = Vec::from_iter(roads.links.iter().map(|_| rng.i64(5..40)));
        let values = AttributeValues::Numbers(
            capacities.iter().map(|&capacity| Some(capacity.into())).collect(),
        );
        data.links.attributes.push(Attribute { name: "capacity".into(), values });
        let network = Network::from(data);
        let trips = Vec::from_iter(
            (0..5).map(|_| (rng.usize(..roads.nodes), rng.usize(..roads.nodes), rng.i64(1..30))),
        );
        let demand = network.demand(trips.clone()).unwrap();
        let solved = |network: &Network| {
            Table::from(
                network
                    .flows(&demand, FlowOptions { congestion: to_gap(1e-11), ..Default::default() })
                    .unwrap(),
            )
        };
        let table = solved(&network);

        // At the costs that these flows cause, all trips together cost what their best routes do.
        let (mut loaded, flows) = (roads.clone(), numbers(&table, "flow"));
        let back = table
            .amounts("reverse_flow")
            .map_or(vec![0.0; flows.len()], |column| column.to_floats());
        for (link, (_, costs)) in loaded.links.iter_mut().enumerate() {
            for (cost, flow) in costs.iter_mut().zip([flows[link] - back[link], back[link]]) {
                *cost = cost.map(|cost| {
                    (FINE * cost as f64 * (1.0 + 0.15 * (flow / capacities[link] as f64).powi(4)))
                        as i64
                });
            }
        }
        loaded.turns.iter_mut().for_each(|turn| turn.1 = turn.1.map(|cost| cost * FINE as i64));
        let best: f64 = trips
            .iter()
            .filter_map(|&(from, to, count)| {
                Some(count as f64 * loaded.cost(from, to)? as f64 / FINE)
            })
            .sum();
        let total = figure(&table, "total_cost");
        assert!((best - total).abs() <= 1e-6 * (1.0 + total), "{best} against {total}");

        let scan = Table::from(
            network
                .scan_with(&demand, ScanOptions { congestion: to_gap(1e-6), ..Default::default() })
                .unwrap(),
        );
        let Some(byway::table::Values::Links(links)) = scan.column("link") else { panic!("links") };
        let [extras, errors, stranded] =
            ["extra_cost", "extra_cost_error", "stranded_demand"].map(|name| numbers(&scan, name));
        for row in (0..links.len()).filter(|&row| stranded[row] == 0.0) {
            let after = solved(&network.without_links([Index(links[row])]).unwrap());
            let slack = errors[row]
                + figure(&after, "total_cost_error")
                + figure(&table, "total_cost_error");
            assert!((figure(&after, "total_cost") - total - extras[row]).abs() <= slack);
        }
    });
}

#[test]
fn a_closed_lane_moves_traffic_and_bad_capacities_are_named() {
    let read =
        |text: &str| Network::read_from(text.as_bytes(), "n.csv", &ReadOptions::default()).unwrap();
    let flows = |network: &Network, scenario| {
        let options = FlowOptions { scenario, congestion: to_gap(1e-10), ..Default::default() };
        network.flows(&network.demand([("a", "b", 400)]).unwrap(), options).map(Table::from)
    };
    let pair = read("from,to,minutes,capacity,b,power\na,b,10,100,1,1\na,b,20,400,1,1\n");
    let works = flows(&pair, pair.narrowing([1], 0.5).ok()).unwrap();
    let rounded = |column| {
        Vec::from_iter(numbers(&works, column).iter().map(|value| (value * 1e3).round() / 1e3))
    };
    assert_eq!(
        ["flow_before", "flow", "cost", "flow_over_capacity"].map(rounded),
        [[200.0; 2], [120.0, 280.0], [34.0; 2], [2.4, 0.7]]
    );
    let lanes = Closures::Scenarios(vec![pair.narrowing([1], 0.5).unwrap()]);
    assert!(pair.scan(&pair.all_pairs(), &lanes).unwrap_err().to_string().contains("--congestion"));

    for (row, cause) in [
        ("1,", "link 2 has no capacity"),
        ("1,0", "link 2 has a capacity of zero"),
        ("1,-3", "negative"),
        ("-1,5", "negative cost"),
    ] {
        let network = read(&format!("from,to,cost,capacity,oneway\na,b,1,5,yes\na,b,{row},yes\n"));
        assert!(flows(&network, None).unwrap_err().to_string().contains(cause), "{row}");
    }
    assert!(flows(&read("a b 1\n"), None).unwrap_err().to_string().contains("--capacity"));
}

#[test]
#[ignore = "needs BYWAY_DATA"]
fn equilibria_have_their_published_flows() {
    for city in ["SiouxFalls", "Anaheim", "Winnipeg", "ChicagoSketch"] {
        let (mut text, mut trips) = (
            std::fs::read_to_string(data(&format!("tntp/{city}_net.tntp"))).unwrap(),
            format!("tntp/{city}_trips.tntp"),
        );
        if city == "ChicagoSketch" {
            (text, trips) =
                (format!("<TOLL FACTOR> 0.02\n<DISTANCE FACTOR> 0.04\n{text}"), trips + ".gz");
        }
        let network =
            Network::read_from(text.as_bytes(), "net.tntp", &ReadOptions::default()).unwrap();
        let demand = network.read_demand(data(&trips), &ReadOptions::default()).unwrap();
        let table = Table::from(
            network
                .flows(&demand, FlowOptions { congestion: to_gap(1e-12), ..Default::default() })
                .unwrap(),
        );
        let published = Vec::from_iter(
            rows(&format!("tntp/{city}_flow.tntp"))
                .iter()
                .map(|row| [2, 3].map(|at| row[at].parse::<f64>().unwrap())),
        );
        let total: f64 = published.iter().map(|[flow, cost]| flow * cost).sum();
        assert!((figure(&table, "total_cost") - total).abs() < 1e-9 * total, "{city}");
        let (flows, costs, links) =
            (numbers(&table, "flow"), numbers(&table, "cost"), network.links());
        for (((flow, cost), want), link) in flows.iter().zip(costs).zip(published).zip(links) {
            // Flows are not unique where they do not raise the cost.
            let is_slowed = cost > link.cost.unwrap().to_f64() + 1e-3;
            assert!(
                (cost - want[1]).abs() < 1e-6 && (!is_slowed || (flow - want[0]).abs() < 0.01),
                "{city} {}",
                link.id
            );
        }
    }
}

#[test]
#[ignore = "needs BYWAY_DATA"]
fn closures_match_another_solvers_with_the_same_ten_worst() {
    for city in ["SiouxFalls", "Anaheim"] {
        let network = read(&format!("tntp/{city}_net.tntp"));
        let demand = network
            .read_demand(data(&format!("tntp/{city}_trips.tntp")), &ReadOptions::default())
            .unwrap();
        let scan = network
            .scan_with(
                &demand,
                ScanOptions { congestion: Some(Congestion::default()), ..Default::default() },
            )
            .unwrap();
        let passable = scan.iter().filter(|row| row.1.stranded_demand == 0);
        let found =
            Vec::from_iter(passable.map(|(id, loss)| (id.to_string(), loss.extra_cost.to_f64())));
        let answers = rows(&format!("../answers/{city}-congestion.csv"));
        let mut want = Vec::from_iter(
            answers.iter().map(|row| (row[0].clone(), row[row.len() - 1].parse::<f64>().unwrap())),
        );
        want.sort_by(|a, b| b.1.total_cmp(&a.1));
        assert!(
            found.len() == want.len() && found.iter().zip(&want).take(10).all(|(a, b)| a.0 == b.0)
        );
        let found = HashMap::<_, _>::from_iter(found);
        assert!(
            want.iter()
                .all(|(link, extra)| (found[link] - extra).abs() < 1e-6 * scan.base_cost.to_f64())
        );
    }
}
