//! Detours, redundancy and scans, against closing one thing and searching again.

use fastrand::Rng;

use super::plain::{NEVER, Plain, for_networks};
use crate::Control;
use crate::cost::{Cost, Width};
use crate::detours::{self, detours_within};
use crate::redundancy::detour_costs;
use crate::scan::{self, Close, Demand, Loss, Scenario, Tally};

#[test]
fn both_detour_methods_give_the_best_loop_free_routes_clear_of_each_closure() {
    for_networks(30_000, 14, |plain, rng| {
        let (graph, ends) = (plain.graph(), plain.pair(rng));
        let budgets = if graph.is_two_way() { &[0, usize::MAX][..] } else { &[usize::MAX] };
        let arcs_a_turn = rng.usize(1..30);
        for (close, &budget) in [detours::Close::Links, detours::Close::Nodes]
            .into_iter()
            .flat_map(|close| budgets.iter().map(move |budget| (close, budget)))
        {
            let found = detours_within(
                &graph,
                ends,
                close,
                true,
                [budget, arcs_a_turn],
                &Control::default(),
            )
            .unwrap();
            let Some(found) = found else { return assert_eq!(plain.cost(ends), NEVER) };
            assert_eq!(found.route.cost, plain.cost(ends));
            let route = &found.route;
            let rest: Vec<Plain> = match close {
                detours::Close::Links => {
                    route.links.iter().map(|&shut| plain.without(|link, _| link == shut)).collect()
                }
                detours::Close::Nodes => {
                    let inner = route.nodes.iter().filter(|node| !ends.contains(node));
                    inner.map(|shut| plain.without(|_, ends| ends.contains(shut))).collect()
                }
            };
            assert_eq!(found.costs, rest.iter().map(|rest| rest.cost(ends)).collect::<Vec<_>>());
            for ((rest, &cost), detour) in rest.iter().zip(&found.costs).zip(&found.routes) {
                assert_eq!(detour.as_ref().map_or(NEVER, |detour| detour.cost), cost);
                detour.iter().for_each(|detour| rest.check(detour, ends));
            }
        }
    });
}

#[test]
fn redundancy_matches_closing_each_link() {
    for_networks(10_000, 16, |plain, _| {
        let detour = |shut| plain.without(|link, _| link == shut).cost(plain.ends(shut));
        let want = (0..plain.costs.len() as u32).map(detour).collect();
        assert_eq!(detour_costs(&plain.graph(), &Control::default()), Ok(want));
    });
}

type Rows = Vec<(u32, u32, u64)>;

fn random_demand(plain: &Plain, rng: &mut Rng) -> (Rows, Demand) {
    if rng.u8(..4) == 0 {
        let rows = plain.nodes().flat_map(|a| plain.nodes().map(move |b| (a, b, 1)));
        return (rows.collect(), Demand::between_all(plain.nodes().collect()));
    }
    let row = |_| (rng.u32(plain.nodes()) % 3, rng.u32(plain.nodes()), rng.u64(..5));
    let rows: Rows = (0..plain.links.node_count * 3 / 2).map(row).collect();
    (rows.clone(), Demand::from_rows(rows))
}

/// Extra cost, delayed demand and stranded demand when `before` becomes `after`.
fn plain_loss(before: &Plain, after: &Plain, rows: &Rows) -> [u64; 3] {
    let mut loss = [0; 3];
    for origin in before.nodes().filter(|&node| rows.iter().any(|row| row.0 == node)) {
        let (before, after) = (before.costs_from(origin), after.costs_from(origin));
        for &(_, to, amount) in rows.iter().filter(|row| row.0 == origin) {
            match (before[to as usize], after[to as usize]) {
                (before, after) if before == after => {}
                (_, NEVER) => loss[2] += amount,
                (before, after) => {
                    loss = [loss[0] + amount * (after - before), loss[1] + amount, loss[2]]
                }
            }
        }
    }
    loss
}

fn figures(loss: &Loss) -> [u64; 3] {
    assert!(loss.flow >= loss.delayed + loss.stranded);
    [loss.extra.value().try_into().unwrap(), loss.delayed, loss.stranded]
}

#[test]
fn scans_of_links_roads_and_nodes_match_closing_each_and_merge_in_any_grouping() {
    for_networks(4_000, 16, |plain, rng| {
        let (graph, (rows, demand)) = (plain.graph(), random_demand(plain, rng));
        let (origins, roads) = (demand.origins().len(), scan::roads(&plain.links));
        for close in [Close::Links, Close::Roads, Close::Nodes] {
            let scan =
                |origins| scan::each(&graph, &demand, origins, close, &Control::default()).unwrap();
            let (tally, cut) = (scan(0..origins), rng.usize(..=origins));
            assert_eq!(Tally::default().merge(&scan(cut..origins)).merge(&scan(0..cut)), tally);
            for shut in 0..tally.losses.len() as u32 {
                let is_closed = |link: u32, ends: [u32; 2]| match close {
                    Close::Links => link == shut,
                    Close::Roads => roads[link as usize] == shut,
                    Close::Nodes => ends.contains(&shut),
                };
                let mut loss = Loss::default();
                for (element, part) in (0..).zip(&tally.losses) {
                    if shut == if close == Close::Roads { roads[element as usize] } else { element }
                    {
                        loss += part;
                    }
                }
                assert_eq!(
                    figures(&loss),
                    plain_loss(plain, &plain.without(is_closed), &rows),
                    "{close:?} {shut}"
                );
            }
            if close == Close::Links {
                let carried =
                    tally.losses.iter().zip(&plain.costs).map(|(loss, cost)| loss.flow * cost);
                assert_eq!(tally.base_cost.value(), carried.sum::<u64>().into());
            }
        }
    });
}

#[test]
fn scenarios_and_impacts_match_changing_the_network() {
    for_networks(8_000, 14, |plain, rng| {
        let (graph, (rows, demand)) = (plain.graph(), random_demand(plain, rng));
        let (mut scenarios, mut want) = (Vec::new(), Vec::new());
        for _ in 0..3 {
            let nodes: Vec<u32> = plain.nodes().filter(|_| rng.u8(..15) == 0).collect();
            let mut after = plain.without(|_, ends| ends.iter().any(|end| nodes.contains(end)));
            let mut surcharges = Vec::new();
            for (link, cost) in (0..).zip(&mut after.costs) {
                if let Some(&surcharge) = [0, 2, NEVER].get(rng.usize(..15)) {
                    *cost = cost.plus(surcharge);
                    surcharges.push((link, surcharge.widen()));
                }
            }
            scenarios.push(Scenario { nodes, surcharges });
            want.push(plain_loss(plain, &after, &rows));
        }
        let (origins, control) = (0..demand.origins().len(), Control::default());
        let tally = scan::scenarios(&graph, &demand, origins, &scenarios, &control).unwrap();
        assert_eq!(tally.losses.iter().map(figures).collect::<Vec<_>>(), want);
        let mut loss = Loss::default();
        for change in scan::impact(&graph, &demand, &scenarios[0], &control).unwrap() {
            assert_eq!(change.before, plain.cost(change.ends));
            loss.divert(change.demand, change.extra());
        }
        assert_eq!(figures(&loss), want[0]);
    });
}
