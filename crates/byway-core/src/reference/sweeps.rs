//! Whole-graph searches, and what is built straight on them.

use crate::Ends;
use fastrand::Rng;
use fixedbitset::FixedBitSet;

use super::plain::{NEVER, Plain, for_networks};
use crate::cost::{Cost, Units, Wide, Width};
use crate::extent::{diameter, eccentricities};
use crate::graph::{AnyGraph, Components};
use crate::matrix::Router;
use crate::sweep::{self, Until};
use crate::{Control, EdgeId, Parent, VertexId, with_graph};

fn check_sweep(plain: &Plain, sources: &[(u32, u64)], limit: u64) {
    let graph = plain.graph();
    let (view, mut want) = (graph.forward(), vec![NEVER; graph.vertex_count()]);
    for &(source, offset) in sources {
        let from_source = plain.costs_from(source).into_iter().map(|cost| cost.plus(offset));
        want.iter_mut().zip(from_source).for_each(|(best, cost)| *best = cost.min(*best));
    }
    assert_eq!(sweep::costs(view, sources, Until::Everywhere), want);
    let near = sweep::costs(view, sources, Until::Cost(limit));
    assert!(near.iter().zip(&want).all(|(&got, &want)| got == want || want > limit));

    let tree = sweep::tree(view, sources, Until::Everywhere);
    assert_eq!(tree.costs, want);
    for start in plain.vertices().filter(|&vertex| want[vertex as usize] != NEVER).take(50) {
        let route = sweep::route_back(view, &tree.previous, start).reversed();
        plain.check(&route, Ends { source: route.vertices[0], target: start });
        assert!(sources.contains(&(route.vertices[0], want[start as usize] - route.cost)));
    }
}

#[test]
fn sweeps_and_trees_match_plain_relaxation() {
    let check = |plain: &Plain, rng: &mut Rng| {
        let spread = [1, 6][rng.usize(..2)];
        let mut sources: Vec<_> =
            (0..rng.u8(1..12)).map(|_| (rng.u32(plain.vertices()), rng.u64(..spread))).collect();
        sources.sort_unstable();
        sources.dedup_by_key(|source| source.0);
        check_sweep(plain, &sources, rng.u64(..9));
    };
    for_networks(6_000, 30, check);
    // Large enough to go back and forth between single vertices and batches.
    for_networks(600, 500, check);
}

/// Checks the tree that is found from the costs alone.
fn check_parents(plain: &Plain, sources: &[VertexId]) {
    let (graph, labels) = (plain.graph(), Vec::from_iter(sources.iter().map(|&at| (at, 0))));
    let costs = sweep::costs(graph.forward(), &labels, Until::Everywhere);
    let previous = sweep::parents_of(graph.forward(), &costs);
    for (vertex, &cost) in plain.vertices().zip(&costs) {
        match sweep::parent_in(graph.forward(), &previous, vertex) {
            None => assert!(cost == NEVER || sources.contains(&vertex)),
            Some((Parent { vertex: tail, .. }, price)) => {
                assert_eq!(costs[tail as usize] + price, cost);
                assert!(graph.forward().is_passable(tail) || sources.contains(&tail));
            }
        }
    }
}

#[test]
fn costs_that_rise_give_their_tree() {
    for_networks(3_000, 30, |plain, rng| {
        if !plain.costs.contains(&0) {
            check_parents(plain, &[rng.u32(plain.vertices()), rng.u32(plain.vertices())]);
        }
    });
}

fn on_threads<T: Send>(count: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap().install(work)
}

const PRICES: [fn(&mut Rng) -> u64; 5] =
    [|_| 1, |_| 0, |rng| rng.u64(..3), |rng| rng.u64(1..256), |rng| 1 << rng.u32(..40)];

#[test]
fn tiles_find_the_same_costs_on_any_number_of_threads() {
    for seed in 0..10 {
        // A square of streets, and a long road out of it.
        let (side, count) = (380, 380 * 380 + 9_000);
        let (mut rng, mut plain) = (Rng::with_seed(seed), Plain::new(count));
        for head in 1..count {
            let is_street = head < side * side;
            for tail in [Some(head - 1), head.checked_sub(side).filter(|_| is_street)] {
                if let Some(tail) = tail.filter(|_| !is_street || rng.u8(..10) > 0) {
                    plain.add(
                        tail,
                        head,
                        PRICES[seed as usize % 5](&mut rng),
                        seed < 5 || rng.bool(),
                    );
                }
            }
        }
        plain.no_through = (0..(side * side) as usize).step_by(97).collect();
        let sources = [97, 2 * side];
        let from_each = sources.map(|source| plain.costs_from(source));
        let want = Vec::from_iter(from_each[0].iter().zip(&from_each[1]).map(|(a, b)| *a.min(b)));
        assert!(want.iter().filter(|&&cost| cost != NEVER).count() > want.len() / 2);
        let any = AnyGraph::new(
            &plain.edges,
            &Units::U64(plain.costs.clone()),
            &plain.no_through,
            Wide::ZERO,
        );
        for threads in [1, 2, 7] {
            with_graph!(&any, graph => on_threads(threads, || {
                let labels = sources.map(|source| (source, Cost::ZERO));
                let costs = sweep::costs(graph.forward(), &labels, Until::Everywhere);
                assert!(costs.into_iter().map(|cost| u64::from_wide(cost.to_wide())).eq(want.clone()));
            }));
        }
        if !plain.costs.contains(&0) {
            on_threads(3, || check_parents(&plain, &sources));
        }
    }
}

#[test]
fn dense_graphs_take_the_threaded_and_pulling_paths_to_the_same_costs() {
    for seed in 0..20 {
        let (mut rng, mut plain) = (Rng::with_seed(seed), Plain::new(20_000));
        for _ in 0..200_000 {
            // Half of the graphs have nearly all their edges among a few hubs.
            let mut end = || (rng.f64().powi(if seed < 10 { 2 } else { 6 }) * 20_000.0) as u32;
            plain.add(end(), end(), PRICES[seed as usize % 5](&mut rng), seed % 2 == 0);
        }
        plain.no_through = (0..20_000).step_by(17).collect();
        check_sweep(&plain, &[(17 * seed as u32, 0), (19_999, 0)], 2);
        let graph = plain.graph();
        let [one, many] = [1, 5]
            .map(|threads| on_threads(threads, || sweep::tree_from(graph.backward(), 3).previous));
        assert!(one == many);
    }
}

#[test]
fn components_are_the_classes_of_mutual_reach() {
    for_networks(3_000, 12, |plain, _| {
        let one_way = Plain { no_through: FixedBitSet::new(), ..plain.clone() };
        let mut two_way = one_way.clone();
        two_way.edges.two_way = (0..plain.costs.len()).collect();
        let graph = plain.graph();
        for (parts, plain) in
            [(Components::strong(&graph), one_way), (Components::weak(&graph), two_way)]
        {
            let costs: Vec<_> = plain.vertices().map(|vertex| plain.costs_from(vertex)).collect();
            for (a, b) in (0..costs.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
                let mutual = costs[a][b] != NEVER && costs[b][a] != NEVER;
                assert_eq!(parts.of_vertex[a] == parts.of_vertex[b], mutual);
            }
        }
    });
}

#[test]
fn matrices_match_a_search_for_each_origin() {
    for_networks(1_500, 40, |plain, rng| {
        let [origins, destinations] = [(); 2]
            .map(|()| (0..rng.u8(..100)).map(|_| rng.u32(plain.vertices())).collect::<Vec<_>>());
        let rows = origins.iter().map(|&origin| plain.costs_from(origin));
        let want =
            rows.flat_map(|row| destinations.iter().map(move |&vertex| row[vertex as usize]));
        assert_eq!(
            Router { graph: &plain.graph(), hierarchy: None }.matrix(
                &origins,
                &destinations,
                &Control::default()
            ),
            Ok(want.collect())
        );
    });
}

/// Checks eccentricities and the diameter against `table`, the true cost between each pair.
fn check_extent(any: &AnyGraph, members: &[VertexId], table: &[Vec<Option<i128>>]) {
    let reach = |&vertex: &u32| {
        members.iter().map(|&to| table[vertex as usize][to as usize].unwrap_or(i128::MAX)).max()
    };
    let terminals: Vec<_> = members.iter().map(|&member| member.into()).collect();
    with_graph!(any, graph => {
        let offset = graph.forward().offset().bits() as i128;
        let plain = |cost: Wide| cost.finite().map_or(i128::MAX, |cost| cost.bits() as i128 - offset);
        let found = eccentricities(graph, &terminals, &Control::default()).unwrap();
        assert!(found.into_iter().map(|cost| Some(plain(cost.to_wide()))).eq(members.iter().map(reach)));
        let (cost, [from, to]) = diameter(graph, &terminals, &Control::default()).unwrap().unwrap();
        assert_eq!(Some(plain(cost.to_wide())), members.iter().flat_map(reach).max());
        assert_eq!(plain(cost.to_wide()), table[members[from] as usize][members[to] as usize].unwrap_or(i128::MAX));
    });
}

#[test]
fn eccentricities_and_diameters_match_all_pairs() {
    for_networks(3_000, 25, |plain, rng| {
        let any = AnyGraph::new(
            &plain.edges,
            &Units::U64(plain.costs.clone()),
            &plain.no_through,
            Wide::ZERO,
        );
        let row = |vertex| {
            plain.costs_from(vertex).into_iter().map(|cost| cost.finite().map(i128::from)).collect()
        };
        let members = if rng.bool() {
            plain.vertices().collect()
        } else {
            let parts = Components::strong(&plain.graph()).of_vertex;
            Vec::from_iter(plain.vertices().filter(|&vertex| parts[vertex as usize] == parts[0]))
        };
        check_extent(&any, &members, &plain.vertices().map(row).collect::<Vec<_>>());
    });
}

#[test]
fn negative_costs_give_floyd_and_warshalls_answers_or_a_real_cycle() {
    for_networks(6_000, 10, |plain, rng| {
        let plain = Plain { no_through: FixedBitSet::new(), ..plain.clone() };
        let negative: FixedBitSet = (0..plain.costs.len()).filter(|_| rng.u8(..6) == 0).collect();
        let signed = |edge: EdgeId| {
            i128::from(plain.costs[edge as usize])
                * if negative.contains(edge as usize) { -1 } else { 1 }
        };
        let count = plain.edges.vertex_count;
        let mut table: Vec<Vec<_>> =
            (0..count).map(|a| (0..count).map(|b| (a == b).then_some(0)).collect()).collect();
        let mut relax = |via: Option<usize>, a: usize, b: usize, cost: Option<i128>| {
            let cost = via.map_or(cost, |via| Some(table[a][via]? + table[via][b]?));
            table[a][b] = table[a][b].into_iter().chain(cost).min();
        };
        for (edge, tail, head, _) in plain.arcs().into_iter().filter(|arc| arc.1 != arc.2) {
            relax(None, tail as usize, head as usize, Some(signed(edge)));
        }
        (0..count.pow(3))
            .for_each(|n| relax(Some(n / count / count), n / count % count, n % count, None));

        let costs = (&Units::U64(plain.costs.clone()), &negative);
        match AnyGraph::reweighted(&plain.edges, costs, &FixedBitSet::new(), Wide::ZERO) {
            Err(cycle) => {
                assert_eq!(cycle.vertices.first(), cycle.vertices.last());
                assert!(cycle.edges.iter().copied().map(signed).sum::<i128>() < 0);
                for (&edge, step) in cycle.edges.iter().zip(cycle.vertices.windows(2)) {
                    assert!(
                        plain
                            .arcs()
                            .iter()
                            .any(|arc| (arc.0, arc.1, arc.2) == (edge, step[0], step[1]))
                    );
                }
            }
            Ok(any) => {
                with_graph!(&any, graph => for from in plain.vertices() {
                    let costs = plain.vertices().zip(sweep::costs_from(graph.forward(), from));
                    let offset = costs.map(|(to, cost)| graph.forward().offset_cost(cost, from, to).finite());
                    let costs = offset.map(|cost| Some(cost?.bits() as i128 - graph.forward().offset().bits() as i128));
                    assert_eq!(costs.collect::<Vec<_>>(), table[from as usize]);
                });
                check_extent(&any, &plain.vertices().collect::<Vec<_>>(), &table);
            }
        }
    });
}
