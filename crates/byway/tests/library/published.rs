//! Answers that others have published, or that brute force gave, on real networks.

use std::collections::HashMap;
use std::fs;
use std::io::Read;
use std::path::PathBuf;

use byway::{Close, Closures, Decimal, Id, Index, Members, Network, ReadOptions, Route};

pub(crate) fn data(path: &str) -> PathBuf {
    PathBuf::from(std::env::var("BYWAY_DATA").expect("BYWAY_DATA names the data folder")).join(path)
}

pub(crate) fn read(path: &str) -> Network {
    Network::read(data(path), &ReadOptions::default()).unwrap()
}

/// The cells of each line after the first.
pub(crate) fn rows(path: &str) -> Vec<Vec<String>> {
    let (bytes, mut text) = (fs::read(data(path)).unwrap(), String::new());
    let mut reader: Box<dyn Read> = if path.ends_with(".gz") {
        Box::new(flate2::read::GzDecoder::new(&bytes[..]))
    } else {
        Box::new(&bytes[..])
    };
    reader.read_to_string(&mut text).unwrap();
    let lines = text.lines().skip(1).filter(|line| !line.trim().is_empty());
    lines.map(|line| line.split([',', '\t']).map(|cell| cell.trim().to_owned()).collect()).collect()
}

#[test]
#[ignore = "needs BYWAY_DATA"]
fn new_york_detours_match_brute_force() {
    let detours = read("dimacs/USA-road-d.NY.gr.gz").detours(1, 90644, Close::Nodes).unwrap();
    let costs: HashMap<_, _> =
        detours.iter_all().map(|detour| (detour.closed.to_string(), detour.cost)).collect();
    let answers = rows("../answers/NY-detours-nodes.csv");
    assert_eq!((answers.len(), detours.route().unwrap().cost()), (1176, 1_440_081.into()));
    answers
        .iter()
        .for_each(|row| assert_eq!(costs[&row[0]], row[1].parse().ok(), "node {}", row[0]));
}

#[test]
#[ignore = "needs BYWAY_DATA"]
fn prepared_routes_are_whole_and_cost_what_plain_searches_do() {
    let networks = [
        "dimacs/USA-road-d.NY.gr.gz",
        "dimacs/bremen_time.gr.gz",
        "dimacs/rome99.gr",
        "osm/malta-latest.osm.pbf",
        "osm/liechtenstein-latest.osm.pbf",
        "osm/monaco.osm.pbf",
        "osm/north-bayreuth.osm.gz",
        "tntp/Sydney_net.tntp.gz",
        "tntp/ChicagoRegional_net.tntp.gz",
    ];
    for (network, mut rng) in networks.map(read).iter().zip((0..).map(fastrand::Rng::with_seed)) {
        let (prepared, links) = (network.prepare().unwrap(), Vec::from_iter(network.links()));
        let mut anywhere = || Index(rng.u32(..network.node_count() as u32));
        for from in [(); 10].map(|()| anywhere()) {
            let distances = network.distances([from]).unwrap();
            for to in [(); 1000].map(|()| anywhere()) {
                let route = prepared.route(from, to).unwrap();
                assert_eq!(route.as_ref().map(Route::cost), distances.cost(to).unwrap());
                let Some(route) = route else { continue };
                let nodes = Vec::from_iter(route.nodes());
                let cost = |(step, &link): (&[Id], &u32)| match links[link as usize] {
                    link if [link.from, link.to] == step => link.cost,
                    link => link.reverse_cost.filter(|_| [link.to, link.from] == step),
                };
                let costs = nodes.windows(2).zip(route.link_indices()).map(cost);
                assert_eq!(
                    costs.fold(Decimal::ZERO, |sum, cost| sum + cost.unwrap()),
                    route.cost()
                );
            }
        }
    }
}

#[test]
#[ignore = "needs BYWAY_DATA"]
fn city_scans_match_brute_force() {
    for (city, pairs) in [("SiouxFalls", 528), ("Anaheim", 1406), ("Winnipeg", 4344)] {
        let network = read(&format!("tntp/{city}_net.tntp"));
        let demand = network
            .read_demand(data(&format!("tntp/{city}_trips.tntp")), &ReadOptions::default())
            .unwrap();
        for (kind, closures) in [("links", Closures::Links), ("nodes", Closures::Nodes)] {
            let scan = network.scan(&demand, &closures).unwrap();
            assert_eq!(scan.pairs, pairs);
            let losses: HashMap<_, _> =
                scan.iter().map(|(id, loss)| (id.to_string(), loss)).collect();
            for row in rows(&format!("../answers/{city}-scan-{kind}.csv")) {
                let want: Vec<Decimal> =
                    row[row.len() - 3..].iter().map(|cell| cell.parse().unwrap()).collect();
                let loss = losses[&row[0]];
                assert_eq!(
                    want,
                    [loss.extra_cost, loss.delayed_demand, loss.stranded_demand],
                    "{city} {row:?}"
                );
            }
        }
    }
}

/// At an equilibrium every used route is a best one, so all trips cost what all flows do.
#[test]
#[ignore = "needs BYWAY_DATA"]
fn equilibrium_costs_give_the_published_totals() {
    let cities = [
        ("SiouxFalls", 1, "", 7_480_225.344_921),
        ("Anaheim", 39, "", 1_419_913.851_059),
        ("Winnipeg", 148, "", 925_828.073_682),
        ("ChicagoSketch", 1, ".gz", 18_935_450.261_583),
    ];
    for (city, first_through, suffix, total) in cities {
        let options = ReadOptions {
            directed: Some(true),
            weight: Some("Cost".into()),
            ..ReadOptions::default()
        };
        let network = Network::read(data(&format!("tntp/{city}_flow.tntp")), &options).unwrap();
        let network = network.with_no_through(1..first_through).unwrap();
        let demand = network
            .read_demand(data(&format!("tntp/{city}_trips.tntp{suffix}")), &ReadOptions::default())
            .unwrap();
        let base_cost = network.scan(&demand, &Closures::Links).unwrap().base_cost.to_f64();
        assert!((base_cost - total).abs() < 1e-12 * total + 1e-6, "{city}: {base_cost}");
    }
}

#[test]
#[ignore = "needs BYWAY_DATA"]
fn moving_ai_routes_have_their_published_lengths() {
    let mut checked = 0;
    for (map, suffix) in [("arena2", ""), ("Berlin_0_512", ""), ("maze512-1-0", ".gz")] {
        let grid = read(&format!("movingai/{map}.map"));
        for row in rows(&format!("movingai/{map}.map.scen{suffix}")) {
            let cost =
                grid.route(row[4..6].join(","), row[6..8].join(",")).unwrap().unwrap().cost();
            assert!(
                (cost.to_f64() - row[8].parse::<f64>().unwrap()).abs() < 1e-5,
                "{row:?}: {cost}"
            );
            checked += 1;
        }
    }
    assert_eq!(checked, 14_900);
}

#[test]
#[ignore = "needs BYWAY_DATA"]
fn diameters_are_as_published() {
    let options = ReadOptions { directed: Some(false), hops: true, ..ReadOptions::default() };
    let networks = [
        ("snap/wiki-Vote.txt.gz", 7),
        ("gml/power.gml.gz", 46),
        ("snap/facebook_combined.txt.gz", 8),
        ("snap/as-caida20071105.txt.gz", 17),
        ("dimacs/USA-road-d.NY.gr.gz", 720),
    ];
    for (path, diameter) in networks {
        let network = Network::read(data(path), &options).unwrap();
        assert_eq!(
            network.diameter(Members::LargestComponent).unwrap().cost,
            Some(diameter.into()),
            "{path}"
        );
    }
}
