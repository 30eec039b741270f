//! The contraction hierarchy, batches of routes, and the choice between plain searches and it.

use std::sync::Arc;

use fastrand::Rng;

use super::plain::{NEVER, Plain, for_networks};
use crate::cost::{Cost, Units, Wide, Width};
use crate::graph::{AnyGraph, Graph};
use crate::hierarchy::{Budget, Hierarchy, Topology, Workspace};
use crate::matrix::{Router, budget_for_matrix, budget_for_pairs};
use crate::routes::ShortestPathDag;
use crate::search::Route;
use crate::{Control, Ends, Error, VertexId};

fn topology(plain: &Plain) -> Option<Arc<Topology>> {
    Topology::new(&plain.edges, Budget::UNLIMITED, &Control::default()).unwrap().map(Arc::new)
}

fn vertices(plain: &Plain, count: usize, rng: &mut Rng) -> Vec<VertexId> {
    (0..count).map(|_| rng.u32(plain.vertices())).collect()
}

fn pairs(plain: &Plain, count: usize, rng: &mut Rng) -> Vec<Ends> {
    (0..count).map(|_| plain.pair(rng)).collect()
}

/// A grid with gaps, one-way streets, parallel edges and a few no-through vertices.
fn town(side: u32, prices: std::ops::RangeInclusive<u64>, rng: &mut Rng) -> Plain {
    let mut plain = Plain::new(side * side);
    for vertex in plain.vertices() {
        let onward = [(vertex % side > 0).then(|| vertex - 1), vertex.checked_sub(side)];
        for other in onward.into_iter().flatten() {
            for _ in 0..[0, 1, 1, 1, 1, 2][rng.usize(..6)] {
                let [tail, head] = if rng.bool() { [vertex, other] } else { [other, vertex] };
                plain.add(tail, head, rng.u64(prices.clone()), rng.u8(..5) > 0);
            }
        }
    }
    plain.no_through = (0..plain.edges.vertex_count).filter(|_| rng.u8(..30) == 0).collect();
    plain
}

/// Checks every kind of answer in width `C`, with each cost multiplied by 2 to the power `shift`.
fn check_width<C: Width>(plain: &Plain, topology: &Arc<Topology>, shift: u32, rng: &mut Rng) {
    let scaled = |cost: u64| {
        cost.finite().map_or(C::INFINITE, |cost| C::from_wide(Wide::new(u128::from(cost) << shift)))
    };
    let costs: Vec<C> = plain.costs.iter().copied().map(scaled).collect();
    let (graph, control) =
        (&Graph::new(&plain.edges, &costs, &plain.no_through), &Control::default());
    let hierarchy = Hierarchy::new(topology.clone(), graph, control).unwrap().unwrap();

    let [origins, destinations] = [(); 2].map(|()| vertices(plain, rng.usize(..40), rng));
    let (mut pairs, mut want) = (Vec::new(), Vec::new());
    for &source in &origins {
        let costs = plain.costs_from(source);
        pairs.extend(destinations.iter().map(|&target| Ends { source, target }));
        want.extend(destinations.iter().map(|&target| scaled(costs[target as usize])));
    }
    let mut workspace = Workspace::default();
    assert!(
        pairs.iter().map(|&ends| hierarchy.cost(ends, &mut workspace)).eq(want.iter().copied())
    );
    let check_route = |route: Option<Route<C>>, at: usize| {
        assert_eq!(route.as_ref().map(|route| route.cost), want[at].finite());
        if let Some(Route { cost, vertices, edges }) = route {
            plain.check(&Route { cost: (cost.bits() >> shift) as u64, vertices, edges }, pairs[at]);
        }
    };
    let some = rng.choose_multiple(0..pairs.len(), 20);
    some.iter().for_each(|&at| check_route(hierarchy.route(graph, pairs[at], &mut workspace), at));
    for hierarchy in [None, Some(&hierarchy)] {
        let router = Router { graph, hierarchy };
        assert_eq!(router.matrix(&origins, &destinations, control).as_ref(), Ok(&want));
        assert_eq!(router.costs(&pairs, control).as_ref(), Ok(&want));
        let routes = router.routes(&some.iter().map(|&at| pairs[at]).collect::<Vec<_>>(), control);
        routes.unwrap().into_iter().zip(&some).for_each(|(route, &at)| check_route(route, at));
    }
}

fn check(plain: &Plain, topology: &Arc<Topology>, rng: &mut Rng) {
    match rng.u8(..3) {
        0 => check_width::<u32>(plain, topology, 0, rng),
        1 => check_width::<u64>(plain, topology, 35, rng),
        _ => check_width::<Wide>(plain, topology, 85, rng),
    }
}

#[test]
fn costs_routes_and_matrices_match_plain_relaxation_at_every_width() {
    let check = |plain: &Plain, rng: &mut Rng| check(plain, &topology(plain).unwrap(), rng);
    for_networks(2_000, 25, check);
    // Large enough to be dissected, and to have hubs.
    for_networks(400, 200, check);
}

#[test]
fn near_pairs_of_a_large_graph_get_best_routes_by_bidirectional_search() {
    for_networks(1_000, 20, |plain, rng| {
        // An island of many edges makes a sweep seem dear.
        let (mut large, island) = (plain.clone(), plain.vertices().end);
        large.edges.vertex_count += 2;
        (0..5_000).for_each(|_| large.add(island, island + 1, 7, true));
        let (graph, pairs) = (&large.graph(), pairs(plain, 20, rng));
        let routes = Router { graph, hierarchy: None }.routes(&pairs, &Control::default());
        for (route, ends) in routes.unwrap().into_iter().zip(pairs) {
            assert_eq!(route.as_ref().map(|route| route.cost), plain.cost(ends).finite());
            route.inspect(|route| plain.check(route, ends));
        }
    });
}

#[test]
fn one_topology_serves_any_closures_and_no_through_vertices() {
    for_networks(500, 80, |plain, rng| {
        let topology = topology(plain).unwrap();
        let mut closed = plain.clone();
        closed.costs.iter_mut().for_each(|cost| *cost = [NEVER, 0, 1, 5, 9][rng.usize(..5)]);
        closed.no_through = (0..plain.edges.vertex_count).filter(|_| rng.u8(..6) == 0).collect();
        check(&closed, &topology, rng);
    });
}

#[test]
fn towns_take_the_threaded_paths_to_the_same_answers() {
    for (seed, prices) in (0..).zip([0..=0, 0..=1, 1..=1, 0..=9, 1..=1000, 0..=1000]) {
        let rng = &mut Rng::with_seed(seed);
        let plain = town(70, prices, rng);
        check(&plain, &topology(&plain).unwrap(), rng);
    }
}

/// Adds no-through vertices that each hang on the ends of an edge, or on `anywhere` vertices.
fn with_points(plain: &Plain, count: usize, anywhere: bool, rng: &mut Rng) -> Plain {
    let mut more = plain.clone();
    for point in (plain.edges.vertex_count..).take(count) {
        more.edges.vertex_count += 1;
        more.no_through.grow_and_insert(point);
        let ends = match rng.choice(0..plain.edges.len() as u32) {
            Some(edge) if !anywhere => plain.ends(edge),
            _ => [(); 2].map(|()| rng.u32(more.vertices())),
        };
        more.add(ends[0], point as u32, rng.u64(..3), rng.bool());
        more.add(point as u32, ends[1], rng.u64(..3), rng.bool());
    }
    more
}

#[test]
fn an_extended_topology_serves_the_vertices_that_were_added() {
    let control = &Control::default();
    for_networks(500, 80, |plain, rng| {
        let more = with_points(plain, rng.usize(..60), rng.bool(), rng);
        let extended = topology(plain).unwrap().extended(&more.edges, control);
        check(&more, &Arc::new(extended.unwrap().unwrap()), rng);
    });
    let rng = &mut Rng::with_seed(1);
    let plain = town(60, 1..=9, rng);
    let (before, more) = (topology(&plain).unwrap(), with_points(&plain, 5_000, false, rng));
    let control = &Control::default();
    let after = before.extended(&more.edges, control).unwrap().unwrap();
    assert_eq!(after.arc_count(), before.arc_count() + 2 * 5_000);
    assert_eq!(control.progress(), (0, 0), "it was ordered again");
}

#[test]
fn routes_are_the_same_on_any_number_of_threads() {
    let rng = &mut Rng::with_seed(2);
    let plain = town(130, 0..=2, rng);
    let (graph, pairs, control) = (&plain.graph(), pairs(&plain, 300, rng), &Control::default());
    let answers = [1, 2, 5].map(|threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let budget = budget_for_pairs(graph, &pairs, 10_000, control).unwrap().unwrap();
            let hierarchy =
                Hierarchy::build(&plain.edges, graph, budget, control).unwrap().unwrap();
            let routes = |hierarchy| Router { graph, hierarchy }.routes(&pairs, control).unwrap();
            (budget, hierarchy.topology().arc_count(), routes(None), routes(Some(&hierarchy)))
        })
    });
    assert!(answers.iter().all(|answer| *answer == answers[0]));
}

#[test]
fn long_and_thin_shapes_have_low_hierarchies() {
    let shapes: [fn(u32) -> [u32; 2]; 4] =
        [|v| [v - 1; 2], |_| [0, 1], |v| [v - 2, v & !1], |v| [v / 2; 2]];
    for neighbours in shapes {
        let mut plain = Plain::new(20_000);
        (2..20_000).for_each(|v| neighbours(v).into_iter().for_each(|w| plain.add(v, w, 1, true)));
        let topology = topology(&plain).unwrap();
        assert!(topology.height() < 80 && topology.arc_count() < 4 * 20_000);
    }
    assert_eq!(topology(&Plain::new(0)).unwrap().height(), 0);
}

#[test]
fn there_is_no_hierarchy_without_small_separators_or_past_the_budget() {
    let (rng, control) = (&mut Rng::with_seed(3), &Control::default());
    let mut social = Plain::new(20_000);
    (0..100_000).for_each(|_| social.add(rng.u32(..20_000), rng.u32(..20_000), 1, true));
    assert!(topology(&social).is_none());
    // Its separator is small, but each of the 3,000 others would hold a front of all of it.
    let mut bipartite = Plain::new(3_100);
    (0..300_000).for_each(|edge| bipartite.add(edge % 100, 100 + edge / 100, 1, true));
    assert!(topology(&bipartite).is_none());
    let edges = town(60, 1..=9, rng).edges;
    assert!(Topology::new(&edges, Budget(100), control).unwrap().is_none());
}

#[test]
fn a_hierarchy_is_chosen_only_where_plain_searches_would_be_much_work() {
    let (rng, control) = (&mut Rng::with_seed(4), &Control::default());
    let plain = town(150, 1..=100, rng);
    let (graph, far) = (&plain.graph(), pairs(&plain, 2_000, rng));
    let pays =
        |page: &[Ends], total| budget_for_pairs(graph, page, total, control).unwrap().is_some();
    assert!(pays(&far, 2_000) && pays(&far[..10], 2_000));
    assert!(!pays(&far[..10], 10) && !pays(&[], 0));
    let from_one: Vec<_> = far.iter().map(|&ends| Ends { source: 9_000, ..ends }).collect();
    let near: Vec<_> = (0..2_000).map(|edge| plain.edges.ends(edge * 7)).collect();
    assert!(!pays(&from_one, 2_000) && !pays(&near, 2_000));

    let places = vertices(&plain, 1_000, rng);
    let pays = |[origins, destinations]: [usize; 2], total| {
        budget_for_matrix(graph, &places[..origins], &places[..destinations], total, control)
            .unwrap()
            .is_some()
    };
    assert!(pays([1_000, 1_000], 1_000) && pays([1_000, 10], 100_000));
    assert!(!pays([10, 1_000], 10) && !pays([1_000, 10], 1_000) && !pays([0, 0], 0));
}

#[test]
fn rounded_sums_get_no_hierarchy_and_the_costs_of_single_routes() {
    let (rng, control) = (&mut Rng::with_seed(5), &Control::default());
    let plain = town(40, 1..=1, rng);
    let costs = plain.costs.iter().map(|_| Wide::new(rng.u128(..1 << 120))).collect();
    let any = AnyGraph::new(&plain.edges, &Units::Wide(costs), &plain.no_through, Wide::ZERO);
    let AnyGraph::Wide(graph) = &any else { panic!("such costs are wide") };
    let pairs = pairs(&plain, 200, rng);
    assert_eq!(budget_for_pairs(graph, &pairs, 1 << 20, control), Ok(None));
    assert!(Hierarchy::new(topology(&plain).unwrap(), graph, control).unwrap().is_none());
    let want = pairs.iter().map(|&ends| ShortestPathDag::by_sweep(graph.forward(), ends).cost());
    assert_eq!(Router { graph, hierarchy: None }.costs(&pairs, control), Ok(want.collect()));
}

#[test]
fn each_step_counts_its_progress_and_can_be_cancelled() {
    let (rng, control) = (&mut Rng::with_seed(6), &Control::default());
    let plain = town(70, 1..=9, rng);
    let (graph, pairs, places) =
        (&plain.graph(), pairs(&plain, 50, rng), vertices(&plain, 50, rng));
    let topology =
        Arc::new(Topology::new(&plain.edges, Budget::UNLIMITED, control).unwrap().unwrap());
    assert_eq!(control.progress(), (4_900, 4_900));
    let hierarchy = Hierarchy::new(topology.clone(), graph, control).unwrap();
    assert_eq!(control.progress(), (4_900, 4_900));
    let router = Router { graph, hierarchy: hierarchy.as_ref() };
    control.begin(2_550);
    assert!(
        router.costs(&pairs, control).is_ok() && router.matrix(&places, &places, control).is_ok()
    );
    assert_eq!(control.progress(), (2_550, 2_550));

    control.cancel();
    let errors = [
        Topology::new(&plain.edges, Budget::UNLIMITED, control).err(),
        topology.extended(&plain.edges, control).err(),
        Hierarchy::new(topology, graph, control).err(),
        router.routes(&pairs, control).err(),
        router.matrix(&places, &places, control).err(),
    ];
    assert_eq!(errors, [Some(Error::Cancelled); 5]);
}
