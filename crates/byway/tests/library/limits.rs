//! Networks that are very long, very dear, or made to be slow.

use byway::{Builder, table::Amounts};
use byway::{Close, Closures, Decimal, Error, Members, Network, Reach};
use rayon::prelude::*;

fn decimal(text: &str) -> Option<Decimal> {
    Some(text.parse().unwrap())
}

#[test]
fn a_line_of_ten_million_nodes_needs_no_recursion_and_overflows_nothing() {
    const LINKS: u32 = 9_999_999;
    let (mut line, nodes) = (Builder::new(), Vec::from_iter(0..=i64::from(LINKS)));
    line.add_integer_link(0, 1, Some(i64::from(u32::MAX - 1).into()), false).unwrap();
    let costs = Amounts::new(vec![u32::MAX - 1; LINKS as usize - 1], 0);
    line.add_integer_links([&nodes[1..LINKS as usize], &nodes[2..]], costs, true).unwrap();
    let (line, length) =
        (Network::from(line.finish().unwrap()), i64::from(LINKS) * i64::from(u32::MAX - 1));
    assert_eq!(line.route(0, LINKS).unwrap().unwrap().cost(), length);
    assert_eq!(line.count_routes(0, LINKS).unwrap(), 1_u8.into());
    assert_eq!(line.farthest([0]).unwrap().cost, Some(length.into()));
    assert!(
        line.detours(0, LINKS, Close::Nodes).unwrap().iter().all(|detour| detour.cost.is_none())
    );
    assert_eq!(line.info().strong_components, 2);
}

#[test]
fn costs_beyond_any_integer_keep_their_leading_digits() {
    let links = [
        ("a", "b", "1e-300"),
        ("b", "c", "2e-300"),
        ("c", "d", "1.5e308"),
        ("d", "e", "1.5e308"),
        ("a", "c", "7"),
    ];
    let network = Network::two_way(links).unwrap();
    let cost = |to| network.route("a", to).unwrap().map(|route| route.cost());
    assert!(!network.info().exact);
    assert_eq!((cost("c"), cost("e")), (decimal("3e-300"), decimal("3e308")));
    assert_eq!(network.diameter(Members::All).unwrap().cost, decimal("3e308"));
    let detours = network.detour_routes("a", "c", Close::Links).unwrap();
    assert!(detours.iter().all(|detour| detour.cost == decimal("7")));
    let scan = network.scan(&network.demand([("a", "c", 2)]).unwrap(), &Closures::Nodes).unwrap();
    assert_eq!(scan.iter().nth(2).map(|(_, loss)| loss.extra_cost), decimal("14"));
}

#[test]
fn counts_outgrow_128_bits() {
    let triples = (0..300).map(|link| (link / 3, link / 3 + 1, 1));
    assert_eq!(
        Network::one_way(triples).unwrap().count_routes(0, 100).unwrap(),
        byway::BigUint::from(3_u8).pow(100)
    );
}

#[test]
fn ranking_does_not_follow_every_turning_that_leads_nowhere() {
    const END: u32 = 200_000;
    let rails = (0..END).map(|node| (node, node + 2, 1));
    let rungs = (0..END).step_by(2).map(|node| (node, node + 1, 1));
    let ladder = Network::one_way(rails.chain(rungs)).unwrap();
    assert_eq!(ladder.ranked_routes(0, END).unwrap().count(), 1);
}

#[test]
fn a_negative_cycle_is_listed_and_a_closure_mends_it() {
    let network =
        Network::one_way([("s", "a", 1), ("a", "b", 1), ("b", "a", -2), ("b", "t", -5)]).unwrap();
    let Err(Error::NegativeCycle { mut links, .. }) = network.route("s", "t") else {
        panic!("a cycle")
    };
    links.sort();
    assert_eq!(links, ["2", "3"]);
    assert_eq!(network.without_links([3]).unwrap().route("s", "t").unwrap().unwrap().cost(), -3);
}

#[test]
fn demand_with_too_many_digits_is_rounded_and_none_is_lost() {
    let lane = Network::two_way([(1, 2, 1), (2, 3, 1)]).unwrap();
    let demand = lane.demand([(1, 2, 1e6), (1, 3, 1e-30)]).unwrap();
    let scan = lane.scan(&demand, &Closures::Links).unwrap();
    assert_eq!((scan.pairs, Some(scan.demand)), (2, decimal("1000000.000000000001")));
}

#[test]
fn a_large_map_gives_its_tree_to_many_threads_at_once() {
    // Streets that run only east and north, so that all routes between two corners cost the same.
    const SIDE: i64 = 400;
    let east = (0..SIDE * SIDE).filter(|node| node % SIDE > 0).map(|node| (node - 1, node, 2));
    let north = (SIDE..SIDE * SIDE).map(|node| (node - SIDE, node, 3));
    let (map, last) = (Network::one_way(east.chain(north)).unwrap(), SIDE * SIDE - 1);
    for (source, reverse) in [(0, false), (last, true)] {
        let distances = map.distances_with([source], Reach { within: None, reverse }).unwrap();
        (0..last / 997).into_par_iter().map(|step| step * 997).for_each(|node| {
            let steps = (node - source).abs();
            let cost = 2 * (steps % SIDE) + 3 * (steps / SIDE);
            assert_eq!(distances.cost(node).unwrap(), Some(cost.into()));
            assert_eq!(distances.route_to(node).unwrap().unwrap().cost(), cost);
        });
    }
}
