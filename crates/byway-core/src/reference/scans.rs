//! Scans, against changing the network and searching again from every origin.

use std::{cell::RefCell, cmp::Reverse};

use fastrand::Rng;

use super::closures::{closures, groupings, without};
use super::plain::{NEVER, Plain, for_networks};
use crate::cost::{Cost, Wide, Width};
use crate::graph::{Close, Graph, Groups};
use crate::scan::{self, Demand, Loss, SHARES, Scenario, Tally};
use crate::{Control, Ends, VertexId};

type Rows = Vec<(u32, u32, u64)>;

fn random_demand(plain: &Plain, rng: &mut Rng) -> (Rows, Demand) {
    if rng.bool() && plain.edges.vertex_count < 20 {
        let rows = plain.vertices().flat_map(|a| plain.vertices().map(move |b| (a, b, 1)));
        return (rows.collect(), Demand::between_all(plain.vertices().collect()));
    }
    let count = rng.usize(..3 * plain.edges.vertex_count);
    // A lone origin has a method of its own.
    let origins = if rng.u8(..3) == 0 { 1 } else { 3 };
    let row = |_| (rng.u32(plain.vertices()) % origins, rng.u32(plain.vertices()), rng.u64(..5));
    let rows: Rows = (0..count).map(row).collect();
    (rows.clone(), Demand::from_rows(rows))
}

/// Extra cost, delayed demand and stranded demand when `before` becomes `after`.
fn plain_loss(before: &Plain, after: &Plain, rows: &Rows) -> [u64; 3] {
    let mut loss = [0; 3];
    for origin in before.vertices().filter(|&vertex| rows.iter().any(|row| row.0 == vertex)) {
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
fn scans_match_closing_each_group_and_merge_in_any_order() {
    for_networks(4_000, 16, check_scans);
}

/// Long heavy paths, with several steps and changes far down, need more vertices.
#[test]
fn scans_of_larger_networks_match_too() {
    for_networks(200, 90, check_scans);
}

/// Like origins reuse each other's losses, where a scan of one origin has none to reuse.
#[test]
fn a_scan_of_all_pairs_is_the_sum_of_its_origins() {
    for_networks(150, 60, |plain, rng| {
        let (graph, control) = (plain.graph(), Control::default());
        let demand = Demand::between_all(plain.vertices().filter(|_| rng.u8(..5) > 0).collect());
        for close in closures(&groupings(plain, rng)) {
            let scan =
                |origins| scan::each(graph.forward(), &demand, origins, close, &control).unwrap();
            let origins = 0..demand.origins().len();
            let alone = origins.clone().map(|origin| scan(origin..origin + 1));
            assert_eq!(alone.fold(scan(0..0), |all, part| all.merge(&part)), scan(origins));
        }
    });
}

fn check_scans(plain: &Plain, rng: &mut Rng) {
    let (rows, demand) = random_demand(plain, rng);
    let (origins, groups) = (demand.origins().len(), groupings(plain, rng));
    let (mirror, is_reversed) = (mirrored(plain), rng.bool());
    let graph = if is_reversed { mirror.graph() } else { plain.graph() };
    let view = if is_reversed { graph.backward() } else { graph.forward() };
    for close in closures(&groups) {
        let scan =
            |origins| scan::each(view, &demand, origins, close, &Control::default()).unwrap();
        let (tally, cut) = (scan(0..origins), rng.usize(..=origins));
        assert_eq!(Tally::default().merge(&scan(cut..origins)).merge(&scan(0..cut)), tally);
        let nothing = scan::scenarios(view, &demand, 0..origins, &[], &Control::default());
        assert_eq!(nothing, Ok(Tally { losses: Vec::new(), ..tally.clone() }));
        for (shut, loss) in (0..).zip(&tally.losses) {
            let want = plain_loss(plain, &without(plain, close, shut), &rows);
            assert_eq!(figures(loss), want, "{close:?} {shut}");
        }
        if matches!(close, Close::Edges(groups) if groups.are_singletons()) {
            let carried =
                tally.losses.iter().zip(&plain.costs).map(|(loss, cost)| loss.flow * cost);
            assert_eq!(tally.base_cost.value(), carried.sum::<u64>().into());
        }
    }
}

/// The origins of a sample are only some of the destinations, and come in any order.
#[test]
fn a_scan_of_some_origins_matches_closing_each_group() {
    for_networks(400, 40, |plain, rng| {
        let (graph, ends) =
            (plain.graph(), Vec::from_iter(plain.vertices().filter(|_| rng.u8(..5) > 0)));
        let mut order = Vec::from_iter(0..ends.len());
        rng.shuffle(&mut order);
        let drawn = rng.usize(..=ends.len());
        let origins = order[..drawn].iter().map(|&index| ends[index]);
        let rows: Rows =
            origins.flat_map(|from| ends.iter().map(move |&to| (from, to, 1))).collect();
        let all_pairs = Demand::between_all(ends.clone());
        let listed = Demand::from_rows(rows.clone());
        let (demand, cut) = (all_pairs.reordered(&order, drawn), rng.usize(..=drawn));
        for close in closures(&groupings(plain, rng)) {
            let scan = |demand, origins| {
                scan::each(graph.forward(), demand, origins, close, &Control::default()).unwrap()
            };
            let tally = scan(&demand, 0..cut).merge(&scan(&demand, cut..drawn));
            assert_eq!(tally, scan(&listed, 0..listed.origins().len()));
            for (shut, loss) in (0..).zip(&tally.losses).filter(|_| rng.u8(..8) == 0) {
                assert_eq!(figures(loss), plain_loss(plain, &without(plain, close, shut), &rows));
            }
        }
    });
}

/// Demand × cost here needs more than 128 bits.
#[test]
fn the_worst_pairs_are_the_same_at_any_scale() {
    for_networks(300, 12, |plain, rng| {
        let ((rows, _), groups) =
            (random_demand(plain, rng), Groups::singletons(plain.costs.len()));
        let worst = |cost_shift: u32, demand_shift: u32| {
            let cost = |&cost: &u64| {
                cost.finite()
                    .map_or(Wide::INFINITE, |cost| Wide::new(u128::from(cost) << cost_shift))
            };
            let graph = Graph::new(
                &plain.edges,
                &Vec::from_iter(plain.costs.iter().map(cost)),
                &plain.no_through,
            );
            let demand = Demand::from_rows(
                rows.iter().map(|&(a, b, trips)| (a, b, trips << demand_shift)).collect(),
            );
            let (view, origins, control) =
                (graph.forward(), 0..demand.origins().len(), Control::default());
            let alone =
                scan::each(view, &demand, origins, Close::Edges(&groups), &control).unwrap().losses;
            let candidates = (0..alone.len()).filter(|&edge| alone[edge].stranded == 0).collect();
            let all = scan::together(view, &demand, (&groups, &candidates), 0..SHARES, &control);
            all.unwrap().worst(&candidates, 5, |extra, stranded| (extra, stranded))
        };
        assert_eq!(worst(90, 50), worst(0, 0));
    });
}

#[test]
fn the_worst_pairs_match_closing_every_two_groups() {
    for_networks(3_000, 12, check_pairs);
    for_networks(60, 36, check_pairs);
}

fn check_pairs(plain: &Plain, rng: &mut Rng) {
    let ((rows, demand), graph, control) =
        (random_demand(plain, rng), plain.graph(), Control::default());
    for groups in &groupings(plain, rng)[..2] {
        let loss = |[a, b]: [u32; 2]| {
            let after = plain.without(|edge, _| [a, b].contains(&groups.of(edge)));
            let [extra, _, stranded] = plain_loss(plain, &after, &rows);
            (Wide::new(extra.into()), stranded)
        };
        let mut listed = Vec::from_iter(0..groups.count() as u32);
        listed.retain(|&group| loss([group; 2]).1 == 0 && rng.u8(..10) > 0);
        let candidates = listed.iter().map(|&group| group as usize).collect();
        let part = |shares| {
            scan::together(graph.forward(), &demand, (groups, &candidates), shares, &control)
                .unwrap()
        };
        let cut = rng.usize(..=SHARES);
        let whole = part(cut..SHARES).merge(part(0..cut)).unwrap();

        let pairs = listed.iter().flat_map(|&a| listed.iter().map(move |&b| [a, b]));
        let mut want = Vec::from_iter(pairs.filter(|[a, b]| a < b).map(|pair| (loss(pair), pair)));
        // With room for all, the figures of every pair are asked about.
        let asked = RefCell::new(Vec::new());
        whole.worst(&candidates, usize::MAX, |extra, stranded| {
            asked.borrow_mut().push((extra, stranded))
        });
        want.sort_by_key(|&(loss, pair)| (Reverse(loss), pair));
        asked.borrow_mut().sort_by_key(|&loss| Reverse(loss));
        assert_eq!(asked.take(), Vec::from_iter(want.iter().map(|row| row.0)));

        let count = rng.usize(..=want.len());
        let mut worst = Vec::from_iter(want[..count].iter().map(|row| row.1));
        worst.sort_unstable();
        assert_eq!(whole.worst(&candidates, count, |extra, stranded| (extra, stranded)), worst);
    }
}

/// Repairing each subtree afresh would take minutes.
#[test]
fn a_scan_is_quick_along_a_ladder() {
    let rungs = 100_000;
    let mut ladder = Plain::new(2 * rungs);
    (0..2 * rungs - 2).for_each(|side| ladder.add(side, side + 2, 1 + u64::from(side % 2), true));
    (0..rungs).for_each(|rung| ladder.add(2 * rung, 2 * rung + 1, 1, true));
    let demand = Demand::from_rows(vec![(0, 2 * rungs - 2, 1)]);
    let (graph, edges) = (ladder.graph(), Groups::singletons(ladder.costs.len()));
    let tally =
        scan::each(graph.forward(), &demand, 0..1, Close::Edges(&edges), &Control::default());
    for (edge, loss) in (0..).zip(&tally.unwrap().losses) {
        let is_used = edge < 2 * rungs - 2 && edge % 2 == 0;
        assert_eq!(figures(loss), if is_used { [3, 1, 0] } else { [0; 3] });
    }
}

/// The network with every edge turned round.
fn mirrored(plain: &Plain) -> Plain {
    let mut mirror = plain.clone();
    std::mem::swap(&mut mirror.edges.tails, &mut mirror.edges.heads);
    mirror
}

#[test]
fn scenarios_and_impacts_match_changing_the_network() {
    for_networks(8_000, 14, |plain, rng| {
        let (graph, (rows, demand)) = (plain.graph(), random_demand(plain, rng));
        let (mut scenarios, mut want) = (Vec::new(), Vec::new());
        for _ in 0..3 {
            let vertices: Vec<VertexId> = plain.vertices().filter(|_| rng.u8(..15) == 0).collect();
            let mut after = plain.without(|_, ends| ends.iter().any(|end| vertices.contains(end)));
            let mut surcharges = Vec::new();
            for (edge, cost) in (0..).zip(&mut after.costs) {
                if let Some(&surcharge) = [0, 2, NEVER].get(rng.usize(..15)) {
                    *cost = cost.plus(surcharge);
                    surcharges.push((edge, surcharge.to_wide()));
                }
            }
            scenarios.push(Scenario { vertices, surcharges });
            want.push(plain_loss(plain, &after, &rows));
        }
        let (origins, control) = (0..demand.origins().len(), Control::default());
        let tally =
            scan::scenarios(graph.forward(), &demand, origins, &scenarios, &control).unwrap();
        assert_eq!(tally.losses.iter().map(figures).collect::<Vec<_>>(), want);
        let mut loss = Loss::default();
        for change in scan::impact(graph.forward(), &demand, &scenarios[0], &control).unwrap() {
            let source = demand.origins()[change.origin];
            let (target, amount) = demand.trips(change.origin).nth(change.trip).unwrap();
            assert_eq!(change.before, plain.cost(Ends { source, target }));
            loss.divert(amount, change.extra);
        }
        assert_eq!(figures(&loss), want[0]);
    });
}

#[test]
fn diverted_trips_pay_the_extra_cost_and_avoid_what_is_closed() {
    for_networks(4_000, 14, |plain, rng| {
        let (graph, (rows, demand)) = (plain.graph(), random_demand(plain, rng));
        let closed = Vec::from_iter((0..plain.costs.len() as u32).filter(|_| rng.u8(..8) == 0));
        let surcharges = closed.iter().map(|&edge| (edge, NEVER.to_wide())).collect();
        let (scenario, control) = (Scenario { surcharges, vertices: vec![] }, Control::default());
        let changes = scan::impact(graph.forward(), &demand, &scenario, &control).unwrap();
        let found =
            &scan::diversions(graph.forward(), &demand, &[scenario], 3, &control).unwrap()[0];
        let after = plain.without(|edge, _| closed.contains(&edge));
        let [extra, _, stranded] = plain_loss(plain, &after, &rows);

        let paid = |(&edge, change): (&u32, &i128)| i128::from(plain.costs[edge as usize]) * change;
        assert_eq!(found.changes.iter().map(paid).sum::<i128>(), i128::from(extra));
        assert!(closed.iter().all(|edge| found.changes.get(edge).is_none_or(|&gain| gain <= 0)));
        assert_eq!(found.cut_off.is_clear(), stranded == 0);
        let harm = |change: &scan::Change<u64>| {
            let amount = demand.trips(change.origin).nth(change.trip).unwrap().1;
            change.extra.finite().map_or((amount, 0), |extra| (0, extra * amount))
        };
        assert!(found.hardest_hit.iter().all(|hit| changes.contains(hit)));
        assert_eq!(found.hardest_hit.first().map(harm), changes.iter().map(harm).max());
    });
}
