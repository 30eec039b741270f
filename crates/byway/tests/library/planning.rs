//! Nearest facilities, zones, rankings, samples and flows.

use byway::table::Values;
use byway::{
    Builder, Closures, Decimal, FlowOptions, Index, Network, Places, Rank, ScanOptions, Table,
};
use byway_model::{Attribute, AttributeValues, Location, Sites};

use crate::roads::plain::{Roads, for_roads};

fn at(node: usize) -> Index {
    Index(node as u32)
}

fn numbers(table: &Table, column: &str) -> Vec<f64> {
    table.amounts(column).unwrap().to_floats()
}

fn read(text: &str) -> Network {
    Network::read_from(text.as_bytes(), "links.csv", &Default::default()).unwrap()
}

#[test]
fn people_go_to_whichever_facility_is_nearest_after_each_closure() {
    for_roads(700, 8, |roads, rng| {
        let (network, facilities) = (roads.network(), [(); 2].map(|()| rng.usize(roads.ends())));
        let demand = network.to_nearest(facilities.map(at), None).unwrap();
        let nearest =
            |roads: &Roads, from| facilities.iter().filter_map(|&to| roads.cost(from, to)).min();
        let people = || (0..roads.nodes).filter(|node| !facilities.contains(node));
        for (closures, first_id) in [(Closures::Links, 1), (Closures::Nodes, 0)] {
            for (id, found) in network.scan(&demand, &closures).unwrap().iter() {
                let (closed, mut rest) =
                    (id.to_string().parse::<usize>().unwrap() - first_id, roads.clone());
                if first_id == 1 { &mut rest.closed_links } else { &mut rest.closed_nodes }
                    .push(closed);
                let rises = Vec::from_iter(
                    people().filter_map(|from| Some((nearest(roads, from)?, nearest(&rest, from)))),
                );
                let extra: i64 =
                    rises.iter().filter_map(|&(before, after)| Some(after? - before)).sum();
                let stranded = rises.iter().filter(|rise| rise.1.is_none()).count() as i64;
                assert_eq!(
                    [found.extra_cost, found.stranded_demand],
                    [extra, stranded],
                    "{closures:?} {id} {facilities:?}"
                );
            }
        }
        let (link, mut rest) = (rng.usize(..roads.links.len()), roads.clone());
        rest.closed_links.push(link);
        let table = Table::from(
            network.impact(&demand, &network.link_closure([at(link)]).unwrap()).unwrap(),
        );
        let nodes = |name| {
            if let Some(Values::Nodes(nodes)) = table.column(name) {
                nodes
            } else {
                panic!("{name}")
            }
        };
        for (row, &from) in nodes("origin").iter().enumerate() {
            for (roads, column) in [(roads, "destination"), (&rest, "new_destination")] {
                let to = Some(nodes(column)[row]).filter(|&to| to != Values::NONE);
                assert_eq!(
                    to.map(|to| roads.cost(from as usize, to as usize).unwrap()),
                    nearest(roads, from as usize)
                );
            }
        }
    });
}

#[test]
fn flows_share_each_trip_evenly_among_its_tied_routes() {
    for_roads(600, 7, |roads, rng| {
        if roads.links.iter().any(|link| link.1.contains(&Some(0))) || !roads.places.is_empty() {
            return;
        }
        let (network, link) = (roads.network(), at(rng.usize(..roads.links.len())));
        let trips = Vec::from_iter(
            (0..6).map(|_| (rng.usize(..roads.nodes), rng.usize(..2), rng.i64(1..9))),
        );
        let loaded = |network: &Network| {
            let mut flows = vec![0.0; roads.links.len()];
            for &(from, to, count) in &trips {
                let routes =
                    Vec::from_iter(network.tied_routes(from, to).unwrap().map(Result::unwrap));
                let links = routes.iter().flat_map(|route| route.link_indices());
                links.for_each(|&link| flows[link as usize] += count as f64 / routes.len() as f64);
            }
            flows
        };
        let options =
            FlowOptions { scenario: network.link_closure([link]).ok(), ..FlowOptions::default() };
        let table =
            Table::from(network.flows(&network.demand(trips.clone()).unwrap(), options).unwrap());
        for (column, network) in
            [("flow_before", &network), ("flow", &network.without_links([link]).unwrap())]
        {
            assert!(
                numbers(&table, column)
                    .iter()
                    .zip(loaded(network))
                    .all(|(a, b)| (a - b).abs() < 1e-9),
                "{column}"
            );
        }
    });
}

#[test]
fn the_worst_pairs_match_closing_every_two_links() {
    for_roads(150, 7, |roads, rng| {
        let (network, rank) = (roads.network(), [Rank::Stranded, Rank::Delay][rng.usize(..2)]);
        let trips = Vec::from_iter(
            (0..5).map(|_| (rng.usize(..roads.nodes), rng.usize(..roads.nodes), rng.i64(1..9))),
        );
        let loss = |closed_links: Vec<usize>| {
            let mut rest = roads.clone();
            rest.closed_links = closed_links;
            trips.iter().fold([0; 2], |[stranded, extra], &(from, to, count)| {
                match (roads.cost(from, to), rest.cost(from, to)) {
                    (Some(before), Some(after)) => [stranded, extra + count * (after - before)],
                    (before, _) => [stranded + count * i64::from(before.is_some()), extra],
                }
            })
        };
        let links = Vec::from_iter((0..roads.links.len()).filter(|&link| loss(vec![link])[0] == 0));
        let pairs = links
            .iter()
            .flat_map(|&a| links.iter().filter(move |&&b| a < b).map(move |&b| vec![a, b]));
        let mut want = Vec::from_iter(pairs.map(loss).filter(|&loss| loss != [0; 2]));
        want.sort_by_key(|&[stranded, extra]| {
            if rank == Rank::Delay { [-extra, -stranded] } else { [-stranded, -extra] }
        });
        let options =
            ScanOptions { together: Some(2), rank: Some(rank), top: Some(6), ..Default::default() };
        let scan = network.scan_with(&network.demand(trips.clone()).unwrap(), options).unwrap();
        for (row, ((link, found), other)) in scan.iter().zip(scan.other_links()).enumerate() {
            let own =
                loss([link, other].map(|id| id.to_string().parse::<usize>().unwrap() - 1).into());
            assert_eq!([found.stranded_demand, found.extra_cost], own);
            assert_eq!(own, want.get(row).copied().unwrap_or_default());
        }
        assert!(scan.iter().len() >= want.len().min(6));
    });
}

/// Streets 100 m apart, a driveway from the corner of a block, and one long road to a village.
fn town_and_valley() -> (Network, Sites) {
    let (mut builder, mut links) = (Builder::new(), Vec::new());
    for (x, y) in (0..12).flat_map(|x| (0..12).map(move |y| (100 * x, 100 * y))) {
        links.extend([[(x, y), (x + 100, y)], [(x, y), (x, y + 100)]]);
    }
    links.extend([
        [(200, 200), (240, 240)],
        [(1200, 500), (4000, 500)],
        [(4000, 500), (4100, 500)],
        [(4000, 500), (4000, 600)],
    ]);
    for ends in links {
        let [from, to] = ends.map(|(x, y)| {
            let node = builder.add_node(&format!("{x}/{y}")).unwrap();
            builder.set_position(node, [x.into(), y.into()]);
            node
        });
        builder.connect(
            from,
            to,
            Some(Decimal::from(i64::from(ends[1].0 - ends[0].0 + ends[1].1 - ends[0].1))),
            true,
        );
    }
    let square = vec![[700.0, 700.0], [1150.0, 700.0], [1150.0, 1150.0], [700.0, 1150.0]];
    let people = AttributeValues::Numbers(
        [100, 300, 50].map(|size| Some(size.into())).into_iter().collect(),
    );
    let sites = Sites {
        ids: ["drive", "estate", "village"].into_iter().collect(),
        locations: vec![
            Location::Point([245.0, 245.0]),
            Location::Area(vec![vec![square]]),
            Location::Point([4090.0, 510.0]),
        ],
        attributes: vec![Attribute { name: "people".into(), values: people }],
        ..Sites::default()
    };
    (builder.finish().unwrap().into(), sites)
}

#[test]
fn a_driveway_strands_no_zone_and_the_road_into_a_valley_does() {
    let (network, sites) = town_and_valley();
    let mut places = Places::new(&network, Default::default());
    let zones = places.zones(&sites, Some("people")).unwrap();
    let demand = places.network().gravity(&zones, 2000).unwrap();
    let scan = network.scan(&demand, &Closures::Links).unwrap();
    let stranding =
        scan.iter().filter(|row| row.1.stranded_demand != 0).map(|row| row.0.to_string());
    assert_eq!(Vec::from_iter(stranding), ["275", "290"]);

    let costs =
        places.network().matrix(zones.indices(), zones.indices()).unwrap().costs().to_floats();
    let pull =
        |from: usize, to: usize| [100.0, 300.0, 50.0][to] * (-costs[3 * from + to] / 2000.0).exp();
    let trips = numbers(&network.demand_table(&demand).unwrap(), "trips");
    assert!((trips[0] - 100.0 * pull(0, 1) / (pull(0, 1) + pull(0, 2))).abs() < 1e-6);
    assert!(
        trips
            .chunks(2)
            .zip([100.0, 300.0, 50.0])
            .all(|(sent, size)| (sent[0] + sent[1] - size).abs() < 1e-6)
    );
}

#[test]
fn rows_are_ranked_priced_and_grouped_as_asked() {
    let town = read(
        "link,from,to,cost,name\na,1,2,1,High\nb,2,3,1,High\nc,1,3,50,\nd,3,4,1,Spur\ne,4,5,1,High\nf,1,2,9,\n",
    );
    let demand = town.demand([(1, 3, 10), (1, 4, 2), (1, 5, 1)]).unwrap();
    let scan = |options| town.scan_with(&demand, options).unwrap();
    let order = |options| String::from_iter(scan(options).iter().map(|row| row.0.to_string()));
    let usual = ScanOptions::default;
    assert_eq!(order(usual()), "debacf");
    assert_eq!(order(ScanOptions { rank: Some(Rank::Delay), ..usual() }), "badecf");
    let priced = || ScanOptions { stranded_cost: Some(100.into()), ..usual() };
    assert_eq!(
        (order(priced()), numbers(&scan(priced()).into(), "total_cost")),
        ("bdaecf".into(), vec![624.0, 300.0, 104.0, 100.0, 0.0, 0.0])
    );
    let grouped = || ScanOptions { group_by: Some("name".into()), ..usual() };
    assert_eq!(order(grouped()), "debcf");
    assert_eq!(
        Table::from(scan(grouped())).column("links"),
        Some(&Values::Counts(vec![1, 1, 2, 1, 1]))
    );
    let table = Table::from(scan(usual()));
    let lists = Vec::from_iter(table.about.rankings.iter().map(|ranking| table.ranked(ranking)));
    assert_eq!(lists, [vec![2, 3], vec![0, 1]]);
}

#[test]
fn a_sample_is_within_a_few_standard_errors_of_the_whole() {
    let (network, _) = town_and_valley();
    let scan = |sample| {
        Table::from(
            network
                .scan_with(&network.all_pairs(), ScanOptions { sample, ..Default::default() })
                .unwrap(),
        )
    };
    let by_link = |table: &Table, column| {
        let Some(Values::Links(links)) = table.column("link") else { panic!("links") };
        std::collections::BTreeMap::from_iter(links.iter().copied().zip(numbers(table, column)))
    };
    let (whole, sample) = (by_link(&scan(None), "flow"), scan(Some(64)));
    let (found, errors) = (by_link(&sample, "flow"), by_link(&sample, "flow_error"));
    let busy = whole.iter().filter(|(_, flow)| **flow > 500.0);
    let misses = Vec::from_iter(busy.map(|(link, flow)| (found[link] - flow).abs() / errors[link]));
    let share_within =
        |errors| misses.iter().filter(|&&miss| miss < errors).count() as f64 / misses.len() as f64;
    assert!(
        (0.5..0.85).contains(&share_within(1.0)) && share_within(3.0) > 0.85,
        "{}",
        share_within(1.0)
    );
    assert_eq!(by_link(&scan(Some(1000)), "flow"), whole);
}
