//! Random networks, and the slowest obvious way to search them.

use fastrand::Rng;
use fixedbitset::FixedBitSet;

use crate::graph::{Graph, Links};
use crate::search::Route;

pub(super) const NEVER: u64 = u64::MAX;

#[derive(Clone, Debug)]
pub(super) struct Plain {
    pub(super) links: Links,
    pub(super) costs: Vec<u64>,
    pub(super) no_through: FixedBitSet,
}

/// Runs `check` on `count` networks of up to `most_nodes` nodes, and shows one that fails.
pub(super) fn for_networks(count: u64, most_nodes: u32, check: impl Fn(&Plain, &mut Rng)) {
    for seed in 0..count {
        let mut rng = Rng::with_seed(seed);
        let nodes = rng.u32(1..=most_nodes);
        let plain = Plain::random(nodes, &mut rng);
        let outcome =
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| check(&plain, &mut rng)));
        assert!(outcome.is_ok(), "seed {seed}: {plain:?}");
    }
}

impl Plain {
    pub(super) fn new(nodes: u32) -> Self {
        let links = Links { node_count: nodes as usize, ..Links::default() };
        Self { links, costs: Vec::new(), no_through: FixedBitSet::new() }
    }

    pub(super) fn add(&mut self, tail: u32, head: u32, cost: u64, two_way: bool) {
        self.links.push(tail, head, two_way);
        self.costs.push(cost);
    }

    fn random(nodes: u32, rng: &mut Rng) -> Self {
        let mut plain = Self::new(nodes);
        let two_way_share = [0.0, 0.6, 1.0, 1.0][rng.usize(..4)];
        let prices = [0..=0, 1..=1, 0..=1, 0..=3, 1..=4, 0..=30, 1..=1000][rng.usize(..7)].clone();
        let mut add = |tail, head, rng: &mut Rng| {
            let cost = if rng.u8(..40) == 0 { NEVER } else { rng.u64(prices.clone()) };
            plain.add(tail, head, cost, rng.f32() < two_way_share);
        };
        // Half of the networks are chains with a few links across, as road maps are.
        let chained = rng.bool();
        for node in (1..nodes).filter(|_| chained) {
            let before = if rng.u8(..5) == 0 { rng.u32(..node) } else { node - 1 };
            let ends = if rng.bool() { [before, node] } else { [node, before] };
            add(ends[0], ends[1], rng);
            if two_way_share == 0.0 && rng.u8(..8) > 0 {
                add(ends[1], ends[0], rng);
            }
        }
        for _ in 0..rng.u32(..=if chained { nodes / 3 + 1 } else { nodes * 5 / 2 }) {
            add(rng.u32(..nodes), rng.u32(..nodes), rng);
        }
        if rng.u8(..3) == 0 {
            plain.no_through = (0..nodes as usize).filter(|_| rng.u8(..5) == 0).collect();
        }
        plain
    }

    pub(super) fn graph(&self) -> Graph<u64> {
        Graph::new(&self.links, &self.costs, self.no_through.clone())
    }

    pub(super) fn nodes(&self) -> std::ops::Range<u32> {
        0..self.links.node_count as u32
    }

    pub(super) fn pair(&self, rng: &mut Rng) -> [u32; 2] {
        [rng.u32(self.nodes()), rng.u32(self.nodes())]
    }

    pub(super) fn ends(&self, link: u32) -> [u32; 2] {
        [self.links.tails[link as usize], self.links.heads[link as usize]]
    }

    /// Each way along each open link, as link, tail, head and cost.
    pub(super) fn arcs(&self) -> Vec<(u32, u32, u32, u64)> {
        let mut arcs = Vec::new();
        for (link, &cost) in (0..).zip(&self.costs).filter(|(_, cost)| **cost != NEVER) {
            let [tail, head] = self.ends(link);
            arcs.push((link, tail, head, cost));
            arcs.extend(
                self.links.two_way.contains(link as usize).then_some((link, head, tail, cost)),
            );
        }
        arcs
    }

    /// The network without the links whose number and ends `is_closed`.
    pub(super) fn without(&self, is_closed: impl Fn(u32, [u32; 2]) -> bool) -> Self {
        let cost = |(link, &cost)| if is_closed(link, self.ends(link)) { NEVER } else { cost };
        Self { costs: (0..).zip(&self.costs).map(cost).collect(), ..self.clone() }
    }

    /// Relaxes every arc until nothing changes.
    pub(super) fn costs_from(&self, source: u32) -> Vec<u64> {
        let (arcs, mut costs) = (self.arcs(), vec![NEVER; self.links.node_count]);
        costs[source as usize] = 0;
        loop {
            let before = costs.clone();
            for &(_, tail, head, cost) in &arcs {
                if tail == source || !self.no_through.contains(tail as usize) {
                    let offer = costs[tail as usize].saturating_add(cost);
                    costs[head as usize] = costs[head as usize].min(offer);
                }
            }
            if costs == before {
                return costs;
            }
        }
    }

    pub(super) fn cost(&self, [source, target]: [u32; 2]) -> u64 {
        self.costs_from(source)[target as usize]
    }

    /// Every route between `ends`, by cost and then by links.
    pub(super) fn routes(&self, [source, target]: [u32; 2]) -> Vec<Route<u64>> {
        let (arcs, mut routes) = (self.arcs(), Vec::new());
        let mut open = vec![Route { cost: 0, nodes: vec![source], links: Vec::new() }];
        while let Some(route) = open.pop() {
            let last = route.nodes[route.links.len()];
            if last == target {
                routes.push(route);
            } else if last == source || !self.no_through.contains(last as usize) {
                let onward =
                    arcs.iter().filter(|arc| arc.1 == last && !route.nodes.contains(&arc.2));
                open.extend(onward.map(|&(link, _, head, cost)| Route {
                    cost: route.cost + cost,
                    nodes: [&route.nodes[..], &[head]].concat(),
                    links: [&route.links[..], &[link]].concat(),
                }));
            }
        }
        routes.sort_by_key(|route| (route.cost, route.links.clone()));
        routes
    }

    /// Panics unless `route` is a loop-free way between `ends` of the cost that it states.
    pub(super) fn check(&self, route: &Route<u64>, ends: [u32; 2]) {
        assert_eq!([route.nodes[0], route.nodes[route.links.len()]], ends);
        assert_eq!(route.nodes.len(), route.links.len() + 1);
        let (arcs, mut cost) = (self.arcs(), 0);
        for (place, (&link, step)) in route.links.iter().zip(route.nodes.windows(2)).enumerate() {
            assert!(!route.nodes[..=place].contains(&step[1]), "{route:?} has a loop");
            assert!(place == 0 || !self.no_through.contains(step[0] as usize));
            let arc = arcs.iter().find(|arc| (arc.0, arc.1, arc.2) == (link, step[0], step[1]));
            cost += arc.expect("an open link that runs this way").3;
        }
        assert_eq!(cost, route.cost);
    }
}
