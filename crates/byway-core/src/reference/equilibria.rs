//! Equilibria, against Wardrop's conditions; and scenarios, against solving from nothing.

use fastrand::Rng;

use super::flows::rows;
use super::plain::for_networks;
use super::town::{SCALE, Town, is_near};
use crate::equilibrium::{Equilibrium, LEAST_GAP, Scenario};
use crate::scan::Demand;
use crate::{Control, Error};

fn random_scenario(town: &Town, rng: &mut Rng) -> Scenario {
    let mut few = |count: usize| {
        (0..count as u32).filter(|_| rng.usize(..2 * count) == 0).collect::<Vec<_>>()
    };
    let factor = |road: u32| (road, [0.5, 0.9, 3.0][road as usize % 3]);
    Scenario {
        edges: few(town.ways.len()),
        vertices: few(town.plain.edges.vertex_count),
        free_flow_factors: few(town.roads.len()).into_iter().map(factor).collect(),
        capacity_factors: few(town.roads.len()).into_iter().map(factor).collect(),
    }
}

#[test]
fn equilibria_conserve_flow_and_meet_wardrops_conditions_within_their_error() {
    for_networks(2_000, 16, |plain, rng| {
        let town = Town::random(plain, rng);
        let gaps = [LEAST_GAP, [1e-1, 1e-3, 1e-6][rng.usize(..3)]];
        let [tight, loose] = gaps.map(|gap| town.solve(gap).unwrap());
        town.check(&tight, gaps[0]);
        town.check(&loose, gaps[1]);
        assert!((loose.total_cost - tight.total_cost).abs() <= loose.error + tight.error);
    });
}

#[test]
fn one_origins_flow_never_circulates() {
    for_networks(2_000, 16, |plain, rng| {
        let rows = plain.vertices().map(|end| (0, end, rng.u64(..200))).collect();
        let town = Town { demand: Demand::from_rows(rows), ..Town::random(plain, rng) };
        let mut arcs = town.arcs(&town.solve(1e-4).unwrap());
        arcs.retain(|arc| arc.3 > 0.0);
        for _ in plain.vertices() {
            let heads: Vec<_> = arcs.iter().map(|arc| arc.0[1]).collect();
            arcs.retain(|arc| heads.contains(&arc.0[0]));
        }
        assert_eq!(arcs, []);
    });
}

#[test]
fn scenarios_match_solving_from_nothing_within_their_error() {
    for_networks(2_000, 14, |plain, rng| {
        let (town, control) = (Town::random(plain, rng), Control::default());
        let (scenario, gap) = (random_scenario(&town, rng), [1.0, 1e-2, 1e-6][rng.usize(..3)]);
        let (base, changed) = (town.base(gap), town.under(&scenario));
        let impact = base.impact(&scenario, &control).unwrap();
        let outcome = impact.outcome;
        assert_eq!(base.scan(std::slice::from_ref(&scenario), &control).unwrap()[0], outcome);

        let cold = [&town, &changed].map(|town| town.solve(LEAST_GAP).unwrap());
        let costs = town.trip_costs(&cold[0]).into_iter().zip(changed.trip_costs(&cold[1]));
        let (mut extra, mut stranded, mut delayed, mut at_closed) = (0.0, 0, [0; 2], 0);
        for (((ends, amount), (before, after)), warm) in
            rows(&town.demand).into_iter().zip(costs).zip(impact.pair_costs)
        {
            let is_closed = scenario.vertices.contains(&ends.source);
            at_closed += amount * u64::from(is_closed && ends.source == ends.target);
            assert_eq!(
                warm.map(f64::is_finite),
                [before.is_finite(), after.is_finite() && !is_closed]
            );
            if warm[1].is_finite() {
                extra += (after - before) * amount as f64 * SCALE;
                delayed[0] += amount * u64::from(after > before * (1.0 + 2.0 * outcome.precision));
                delayed[1] += amount * u64::from(after > before);
            } else if warm[0].is_finite() {
                stranded += amount;
            }
        }
        assert!(
            (outcome.extra_cost - extra).abs() <= outcome.error + cold[0].error + cold[1].error
        );
        assert!((delayed[0]..=delayed[1]).contains(&outcome.delayed));
        assert!(outcome.stranded == stranded && outcome.gap <= gap);
        assert!(outcome.flow + 1e-9 >= stranded as f64 * SCALE);
        changed.check(
            &Equilibrium { unreachable: impact.after.unreachable - at_closed, ..impact.after },
            gap,
        );
    });
}

#[test]
fn a_closure_is_used_by_the_flow_that_it_had() {
    for_networks(500, 14, |plain, rng| {
        let base = Town::random(plain, rng).base(1e-6);
        let close = |edge| Scenario { edges: vec![edge], ..Scenario::default() };
        let scenarios: Vec<_> = (0..plain.edges.len() as u32).map(close).collect();
        let outcomes = base.scan(&scenarios, &Control::default()).unwrap();
        for (outcome, [forward, backward]) in outcomes.iter().zip(base.equilibrium().edge_flows) {
            assert!(is_near(outcome.flow, forward + backward));
        }
    });
}

#[test]
fn any_number_of_threads_gives_the_same_bits() {
    let pools =
        [1, 5].map(|count| rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap());
    for_networks(40, 60, |plain, rng| {
        let town = Town::random(plain, rng);
        let scenarios: Vec<_> = (0..6).map(|_| random_scenario(&town, rng)).collect();
        let run = |from: usize| {
            let base = town.base(1e-4);
            (base.equilibrium(), base.scan(&scenarios[from..], &Control::default()).unwrap())
        };
        let (one, many) = (pools[0].install(|| run(0)), pools[1].install(|| run(2)));
        assert_eq!((one.0, &one.1[2..]), (many.0, &many.1[..]));
    });
}

#[test]
fn closing_braesss_road_lowers_the_total() {
    let links = [
        (0, 2, 1.0, 10.0),
        (2, 1, 51.0, 1.0),
        (0, 3, 51.0, 1.0),
        (3, 1, 1.0, 10.0),
        (2, 3, 10.0, 1.0),
    ];
    let base = Town::linear(&links, 6).base(1e-6);
    let scenario = Scenario { edges: vec![4], ..Scenario::default() };
    let impact = base.impact(&scenario, &Control::default()).unwrap();
    let found = [
        impact.pair_costs[0][0],
        impact.pair_costs[0][1],
        impact.outcome.flow,
        impact.outcome.extra_cost,
    ];
    for (found, want) in found.into_iter().zip([94.0, 85.0, 2.0, -54.0]) {
        assert!((found - want).abs() < 1e-6, "{impact:?}");
    }
    assert!(impact.outcome.error < 0.01 && impact.outcome.delayed == 0);
}

#[test]
fn two_origins_trade_places_on_a_steep_road_that_they_share() {
    // Each has a free way to the steep road, and a nearly flat bypass. One's is a little dearer.
    let links = [
        (0, 2, 0.0, 0.0),
        (3, 2, 0.0, 0.0),
        (2, 1, 1.0, 1.0),
        (0, 1, 50.0, 1e-9),
        (3, 1, 50.0001, 1e-9),
    ];
    let demand = Demand::from_rows(vec![(0, 1, 1_000), (3, 1, 1_000)]);
    let town = Town { demand, ..Town::linear(&links, 0) };
    let found = town.solve(LEAST_GAP).unwrap();
    town.check(&found, LEAST_GAP);
    assert!(found.road_flows[0] < 1e-3 && (found.road_flows[1] - 49.0).abs() < 1e-2);
}

#[test]
fn bad_input_and_gaps_out_of_reach_are_errors() {
    let town = Town::linear(&[(0, 1, 10.0, 0.1), (0, 1, 20.0, 0.05)], 400);
    let with = |change: &dyn Fn(&mut Town)| {
        let mut town = town.clone();
        change(&mut town);
        town.solve(LEAST_GAP).err()
    };
    for bad in [-1.0, f64::NAN] {
        assert_eq!(with(&|town| town.roads[1].capacity = bad), Some(Error::InvalidRoad(1)));
        assert_eq!(with(&|town| town.roads[1].power = bad), Some(Error::InvalidRoad(1)));
        assert_eq!(with(&|town| town.ways[1][0].fixed_cost = bad), Some(Error::InvalidWay(1)));
        assert_eq!(town.solve(bad), Err(Error::InvalidGap));
    }
    let jam = |town: &mut Town| town.roads.iter_mut().for_each(|road| road.power = 1e4);
    assert_eq!(
        with(&|town| {
            jam(town);
            town.roads[1].capacity = 100.0;
        }),
        Some(Error::Overflow)
    );
    // So steep a cost moves by more than the gap when the flow moves by its last bit.
    let cliff = with(&|town| town.roads[0].power = 1e12);
    std::assert_matches!(cliff, Some(Error::GapNotReached { scenario: None, .. }));

    let (base, control) = (town.base(1e-6), Control::default());
    let shut = |road| Scenario { capacity_factors: vec![(road, 0.0)], ..Scenario::default() };
    assert_eq!(
        base.scan(&[Scenario::default(), shut(1), shut(0)], &control),
        Err(Error::InvalidRoad(1))
    );
    control.cancel();
    assert_eq!(base.impact(&Scenario::default(), &control), Err(Error::Cancelled));
}
