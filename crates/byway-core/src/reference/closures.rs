//! Detours and redundancy, against closing one thing and searching again.

use fastrand::Rng;

use super::plain::{NEVER, Plain, for_networks};
use crate::detours::detours_within;
use crate::graph::{Close, Groups};
use crate::redundancy::detour_costs;
use crate::{Control, EdgeId, Ends, NONE};

#[test]
fn both_detour_methods_give_the_best_loop_free_routes_clear_of_each_closure() {
    for_networks(30_000, 14, |plain, rng| {
        let (graph, ends, groups) = (plain.graph(), plain.pair(rng), groupings(plain, rng));
        let turns = if graph.is_two_way() && rng.bool() { 0 } else { usize::MAX };
        for close in closures(&groups) {
            let budget = [turns, rng.usize(1..30)];
            let found = detours_within(&graph, ends, close, &|_| true, budget, &Control::default());
            let Some(found) = found.unwrap() else { return assert_eq!(plain.cost(ends), NEVER) };
            assert_eq!(found.route.cost, plain.cost(ends));
            let rest: Vec<_> =
                found.closed.iter().map(|&shut| without(plain, close, shut)).collect();
            assert_eq!(found.costs, rest.iter().map(|rest| rest.cost(ends)).collect::<Vec<_>>());
            for ((rest, &cost), detour) in rest.iter().zip(&found.costs).zip(&found.routes) {
                assert_eq!(detour.as_ref().map_or(NEVER, |detour| detour.cost), cost);
                detour.iter().for_each(|detour| rest.check(detour, ends));
            }
        }
    });
}

/// Edges alone and in random groups, and vertices likewise.
pub(super) fn groupings(plain: &Plain, rng: &mut Rng) -> [Groups; 4] {
    let (edges, vertices) = (plain.edges.len(), plain.edges.vertex_count);
    let mut grouping = |count: usize| {
        let group = |_| if rng.u8(..9) == 0 { NONE } else { rng.u32(..count as u32) };
        (0..count).map(group).collect()
    };
    [
        Groups::singletons(edges),
        Groups::of_edges(edges, grouping(edges), &plain.edges),
        Groups::singletons(vertices),
        Groups::new(vertices, grouping(vertices)),
    ]
}

pub(super) fn closures([a, b, c, d]: &[Groups; 4]) -> [Close<'_>; 4] {
    [Close::Edges(a), Close::Edges(b), Close::Vertices(c), Close::Vertices(d)]
}

pub(super) fn without(plain: &Plain, close: Close, group: u32) -> Plain {
    plain.without(|edge, ends| match close {
        Close::Edges(groups) => groups.of(edge) == group,
        Close::Vertices(groups) => ends.iter().any(|&end| groups.of(end) == group),
    })
}

#[test]
fn redundancy_matches_closing_each_edge() {
    for_networks(10_000, 16, |plain, _| {
        let detour = |shut: EdgeId| {
            let rest = plain.without(|edge, _| edge == shut);
            let Ends { source, target } = plain.edges.ends(shut);
            let is_open = !plain.edges.is_idle(shut as usize, &plain.costs);
            let is_two_way = is_open && plain.edges.two_way.contains(shut as usize);
            [
                is_open.then(|| rest.cost(Ends { source, target })),
                is_two_way.then(|| rest.cost(Ends { source: target, target: source })),
            ]
        };
        let want = (0..plain.costs.len() as u32).map(detour).collect();
        assert_eq!(detour_costs(&plain.graph(), &Control::default()), Ok(want));
    });
}

/// A search for each edge would take minutes on any of these.
#[test]
fn redundancy_is_quick_round_a_ring_of_estates_and_between_hubs() {
    let (count, control) = (60_000, Control::default());
    let (mut ring, mut hubs) = (Plain::new(3 * count), Plain::new(count + 3));
    for site in 0..count {
        let [a, b, c, next] = [0, 1, 2, 3].map(|step| (3 * site + step) % (3 * count));
        [[a, b], [b, c], [c, a], [a, next]].into_iter().for_each(|[a, b]| ring.add(a, b, 1, true));
        (count..count + 3).for_each(|hub| hubs.add(site, hub, 1, true));
    }
    let estate = [2, 2, 2, u64::from(count) - 1].map(|cost| [Some(cost); 2]);
    assert!(detour_costs(&ring.graph(), &control) == Ok(estate.repeat(count as usize)));
    assert!(detour_costs(&hubs.graph(), &control) == Ok(vec![[Some(3); 2]; 3 * count as usize]));
}
