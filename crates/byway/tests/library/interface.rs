//! What a Rust program sees of networks, answers, errors and workers.

use std::sync::Arc;

use byway::{
    Builder, Closures, Job, Network, Parts, Reach, ReadOptions, ScanOptions, Setting, Table,
    Workers,
};
use serde_json::json;

fn town() -> Network {
    Network::two_way([("a", "b", 1), ("b", "c", 2), ("a", "c", 7), ("c", "d", 1)]).unwrap()
}

#[test]
fn a_link_may_cost_more_one_way_and_still_closes_as_one() {
    let mut builder = Builder::new();
    builder.add_link("top", "foot", Some(1.into()), true).unwrap();
    builder.set_reverse_cost("4.5".parse().ok());
    builder.add_link("top", "foot", Some(6.into()), true).unwrap();
    let hill = Network::from(builder.finish().unwrap());
    let up = hill.route("foot", "top").unwrap().unwrap();
    assert_eq!((up.link_indices(), up.link_costs().next()), (&[0][..], "4.5".parse().ok()));
    let scan = hill.scan(&hill.all_pairs(), &Closures::Links).unwrap();
    assert_eq!(scan.iter().next().unwrap().1.extra_cost.to_string(), "6.5");
    assert_eq!(hill.without_links([1]).unwrap().route("foot", "top").unwrap().unwrap().cost(), 6);
}

#[test]
fn reversed_distances_lead_toward_their_source() {
    let distances = town().distances_with(["d"], Reach { within: None, reverse: true }).unwrap();
    assert_eq!(distances.route_to("a").unwrap().unwrap().to_string(), "a → b → c → d");
    assert_eq!(
        Table::from(distances).about.sentences[0],
        "4 nodes can reach d, at a cost of up to 4."
    );
}

#[test]
fn demand_and_scenarios_keep_to_networks_with_their_ids() {
    let (town, other) = (town(), Network::two_way([(1, 2, 1), (3, 4, 1)]).unwrap());
    let (demand, scenario) = (town.all_pairs(), town.link_closure([1]).unwrap());
    let refusal = other.scan(&demand, &Closures::Links).unwrap_err();
    assert_eq!(refusal.to_string(), "the demand belongs to another network");
    let refusal = other.impact(&other.all_pairs(), &scenario).unwrap_err();
    assert_eq!(refusal.to_string(), "the scenario belongs to another network");
    let slowed = scenario.and(&town.slowing([3], 2).unwrap());
    let copy = Network::from_bytes(&town.without_nodes(["d"]).unwrap().to_bytes()).unwrap();
    assert_eq!(copy.impact(&demand, &slowed).unwrap().loss.extra_cost, 2 * (15 + 11));
}

#[test]
fn an_error_names_its_options_as_values() {
    let file = &b"from,to,--time,km\na,b,1,2\n"[..];
    let error = Network::read_from(file, "--hops.csv", &ReadOptions::default()).unwrap_err();
    assert_eq!(error.message().settings().collect::<Vec<_>>(), [Setting::Weight, Setting::Hops]);
    let spelled = error.message().spell(|setting, _| format!("<{}>", setting.name(" ")));
    assert!(
        spelled.starts_with("--hops.csv")
            && spelled.contains("`--time` or `km`: choose with <weight>")
    );
}

#[test]
fn answers_serialise_exactly() {
    let route = town().route("a", "c").unwrap();
    assert_eq!(json!(route), json!({"cost": "3", "nodes": ["a", "b", "c"], "links": ["1", "2"]}));
    let summary = json!({"node": "d", "cost": "4", "count": 1, "unreachable": 0});
    assert_eq!(
        json!(town().farthest(["a"]).unwrap()),
        json!({"summary": summary, "rows": [{"node": "d"}]})
    );
}

/// Reads the job afresh for each origin, as another machine would.
struct OneByOne;

impl Workers for OneByOne {
    fn share(&self, job: Vec<u8>, count: usize, _: usize) -> Parts {
        Box::new((0..count).map(move |at| Job::from_bytes(&job)?.work(at..at + 1, Arc::default())))
    }
}

#[test]
fn workers_give_the_local_answers_and_errors() {
    let here = town().without_links([2]).unwrap();
    let there = here.with_workers(Arc::new(OneByOne));
    let slowed = Closures::Scenarios(vec![here.slowing([3], 1.5).unwrap()]);
    for closures in [Closures::Links, Closures::Roads, Closures::Nodes, slowed] {
        let scan = |network: &Network| json!(network.scan(&here.all_pairs(), &closures).unwrap());
        assert_eq!(scan(&there), scan(&here));
    }
    for close in [Closures::Links, Closures::Roads] {
        let options = ScanOptions { close: Some(close), together: Some(2), ..Default::default() };
        let pairs = |network: &Network| {
            let scan = network.scan_with(&town().all_pairs(), options.clone()).unwrap();
            assert!(scan.iter().len() > 0);
            json!([json!(scan), json!(Vec::from_iter(scan.other_links().map(|id| id.to_string())))])
        };
        assert_eq!(pairs(&town().with_workers(Arc::new(OneByOne))), pairs(&town()));
    }
    let matrix = |network: &Network| json!(network.matrix(here.nodes(), ["d", "a"]).unwrap());
    assert_eq!(matrix(&there), matrix(&here));
    assert_eq!(there.matrix_pages(here.nodes(), ["d"]).unwrap().rest.count(), 3);

    let spiral = Network::two_way([("p", "q", -1)]).unwrap().with_workers(Arc::new(OneByOne));
    assert!(spiral.matrix(["p"], ["q"]).unwrap_err().to_string().contains('q'));
    assert!(Job::from_bytes(b"nonsense").is_err());
}
