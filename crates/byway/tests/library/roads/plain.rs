//! Random networks with road rules and places, searched over every run of latest links.

use std::collections::HashSet;

use byway::{Builder, Decimal, Network};
use byway_model::{Access, Place, Step, Turn};
use fastrand::Rng;

/// Costs are whole multiples of this, so that a place's parts of a link are whole too.
const PARTS: i64 = 4;

#[derive(Clone, Debug)]
pub(crate) struct Roads {
    pub(crate) nodes: usize,
    /// The ends of each link, and its cost each way.
    pub(crate) links: Vec<([usize; 2], [Option<i64>; 2])>,
    pub(crate) turns: Vec<(Vec<Step>, Option<i64>)>,
    /// Those marked so, and those that are so in effect.
    marked: Vec<usize>,
    destination_only: Vec<usize>,
    barriers: Vec<usize>,
    /// Each place's link, and how many quarters along it.
    pub(crate) places: Vec<(usize, i64)>,
    pub(crate) closed_links: Vec<usize>,
    pub(crate) closed_nodes: Vec<usize>,
}

/// A step, where it leads and what its link costs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Leg {
    pub(crate) step: Step,
    pub(crate) to: usize,
    cost: i64,
}

/// All that the rules can depend on: the latest steps that begin a rule, and whether the route has taken an ordinary
/// link and then a destination-only one.
type Memory = (Vec<Step>, [bool; 2]);

pub(crate) fn for_roads(count: u64, most_nodes: usize, check: impl Fn(&Roads, &mut Rng)) {
    for seed in 0..count {
        let mut rng = Rng::with_seed(seed);
        let roads = Roads::random(most_nodes, &mut rng);
        let check = std::panic::AssertUnwindSafe(|| check(&roads, &mut rng));
        assert!(std::panic::catch_unwind(check).is_ok(), "seed {seed}: {roads:?}");
    }
}

impl Roads {
    fn random(most_nodes: usize, rng: &mut Rng) -> Self {
        let (nodes, prices) =
            (rng.usize(2..=most_nodes), [0..2, 1..2, 1..4, 0..20][rng.usize(..4)].clone());
        let link = |_| {
            let [cost, other] = [(); 2].map(|()| Some(PARTS * rng.i64(prices.clone())));
            (
                [rng.usize(..nodes), rng.usize(..nodes)],
                [cost, [None, other, cost, cost][rng.usize(..4)]],
            )
        };
        let links: Vec<_> = (0..nodes * 3 / 2).map(link).collect();
        let mut some = |count: usize, share: f32| {
            let share = if rng.bool() { share } else { 0.0 };
            Vec::from_iter((0..count).filter(|_| rng.f32() < share))
        };
        let (marked, barriers, placed) = (some(links.len(), 0.25), some(nodes, 0.15), some(4, 0.8));
        let is_loop = |link: usize| links[link].0[0] == links[link].0[1];
        let places = placed.iter().map(|_| (rng.usize(..links.len().min(3)), rng.i64(1..PARTS)));
        let places = places.filter(|&(link, _)| !is_loop(link)).collect();
        let (turns, destination_only, closed_links, closed_nodes) = Default::default();
        let mut roads = Self {
            nodes,
            links,
            turns,
            marked,
            destination_only,
            barriers,
            places,
            closed_links,
            closed_nodes,
        };
        for _ in 0..rng.usize(..2 * nodes) {
            let (mut at, mut steps) = (rng.usize(..nodes), Vec::new());
            for _ in 0..[2, 2, 3, 4][rng.usize(..4)] {
                let Some(leg) = rng.choice(roads.legs(at, usize::MAX)) else { break };
                steps.push(leg.step);
                at = leg.to;
            }
            let cost = [None, None, Some(PARTS), Some(10 * PARTS)][rng.usize(..4)];
            roads.turns.extend((steps.len() > 1).then_some((steps, cost)));
        }
        roads.destination_only = roads.behind_marked_links();
        roads
    }

    /// The marked links, and all that hangs with one from the largest ordinary strong component.
    fn behind_marked_links(&self) -> Vec<usize> {
        let reach = |from: usize, directed: bool, is_kept: &dyn Fn(usize) -> bool| {
            let mut found = vec![from];
            for _ in 0..self.nodes {
                for (_, &([a, b], costs)) in
                    self.links.iter().enumerate().filter(|link| is_kept(link.0))
                {
                    let arcs = [(a, b, true), (b, a, !directed || costs[1].is_some())];
                    for (tail, head, is_open) in arcs {
                        found.extend(
                            (is_open && found.contains(&tail) && !found.contains(&head))
                                .then_some(head),
                        );
                    }
                }
            }
            found
        };
        let is_open =
            |link: usize| !self.links[link].0.iter().any(|end| self.barriers.contains(end));
        let is_ordinary = |link| is_open(link) && !self.marked.contains(&link);
        let strong = |node| {
            let onward = reach(node, true, &is_ordinary).into_iter();
            Vec::from_iter(onward.filter(|&other| reach(other, true, &is_ordinary).contains(&node)))
        };
        let is_behind = |node: usize| {
            let parts = reach(node, false, &is_open).into_iter().map(strong);
            let main =
                parts.min_by_key(|part| (usize::MAX - part.len(), part.iter().min().copied()));
            !self.barriers.contains(&node) && !main.unwrap().contains(&node)
        };
        let behind = Vec::from_iter(
            (0..self.nodes).filter(|&node| !self.marked.is_empty() && is_behind(node)),
        );
        let is_inner = |link: usize| self.links[link].0.iter().all(|end| behind.contains(end));
        let starts = self
            .marked
            .iter()
            .flat_map(|&link| self.links[link].0)
            .filter(|end| behind.contains(end));
        let estate = Vec::from_iter(starts.flat_map(|start| reach(start, false, &is_inner)));
        let is_beside = |link: usize| self.links[link].0.iter().any(|end| estate.contains(end));
        (0..self.links.len())
            .filter(|&link| self.marked.contains(&link) || is_beside(link))
            .collect()
    }

    /// The nodes, and then the places.
    pub(crate) fn ends(&self) -> std::ops::Range<usize> {
        0..self.nodes + self.places.len()
    }

    pub(crate) fn network(&self) -> Network {
        let mut builder = Builder::new();
        let nodes =
            Vec::from_iter((0..self.nodes).map(|id| builder.add_integer_node(id as i64).unwrap()));
        for &([from, to], [cost, reverse]) in &self.links {
            builder.connect(nodes[from], nodes[to], cost.map(Decimal::from), reverse.is_some());
            if reverse.is_some() && reverse != cost {
                builder.set_reverse_cost(reverse.map(Decimal::from));
            }
        }
        let mut data = builder.finish().unwrap();
        let turn = |(steps, cost): &(Vec<_>, Option<i64>)| Turn {
            steps: steps.clone(),
            cost: cost.map(Decimal::from),
        };
        data.rules.turns = self.turns.iter().map(turn).collect();
        data.rules.destination_only = self.marked.iter().copied().collect();
        data.rules.barriers = self.barriers.iter().copied().collect();
        let place = |(index, &(link, quarters)): (usize, &(usize, i64))| Place {
            id: (self.nodes + index).to_string(),
            name: String::new(),
            position: [0.0; 2],
            access: Access::Links(vec![(link as u32, quarters as f64 / PARTS as f64)]),
        };
        Network::from(data).with_places(Vec::from_iter(self.places.iter().enumerate().map(place)))
    }

    /// The ways on from a node or place, for a route to `target`.
    pub(crate) fn legs(&self, from: usize, target: usize) -> Vec<Leg> {
        let mut legs = Vec::new();
        for (link, &([tail, head], costs)) in
            self.links.iter().enumerate().filter(|link| !self.closed_links.contains(&link.0))
        {
            let on_link = (self.nodes..).zip(&self.places).filter(|(_, place)| place.0 == link);
            let mut stops = vec![(0, tail), (PARTS, head)];
            stops.extend(
                on_link
                    .filter(|(place, _)| [from, target].contains(place))
                    .map(|(id, place)| (place.1, id)),
            );
            stops.sort_unstable();
            for (first, second) in
                (0..stops.len()).flat_map(|a| (0..stops.len()).map(move |b| (a, b)))
            {
                let ((start, at), (end, to), backward) =
                    (stops[first], stops[second], first > second);
                if let Some(cost) =
                    costs[usize::from(backward)].filter(|_| at == from && first != second)
                {
                    let step = Step { link: link as u32, backward: backward && tail != head };
                    legs.push(Leg { step, to, cost: cost * (start - end).abs() / PARTS });
                }
            }
        }
        legs.retain(|leg| !self.closed_nodes.contains(&leg.to));
        legs.sort_unstable();
        legs.dedup_by_key(|leg| (leg.step, leg.to));
        legs
    }

    /// What is remembered after `leg` and what its turn costs, unless it is banned.
    fn take(&self, (steps, [passed, entered]): &Memory, leg: Leg) -> Option<(Memory, i64)> {
        let mut steps = [steps, &[leg.step][..]].concat();
        let cost = self
            .turns
            .iter()
            .filter(|turn| steps.ends_with(&turn.0))
            .map(|turn| turn.1)
            .sum::<Option<_>>()?;
        while !steps.is_empty() && !self.turns.iter().any(|turn| turn.0.starts_with(&steps)) {
            steps.remove(0);
        }
        let is_ordinary = !self.destination_only.contains(&(leg.step.link as usize));
        let phase = [*passed || is_ordinary, *passed && !is_ordinary];
        (!(*entered && is_ordinary)).then_some(((steps, phase), cost))
    }

    pub(crate) fn is_passable(&self, node: usize) -> bool {
        node < self.nodes && !self.barriers.contains(&node)
    }

    pub(crate) fn cost(&self, from: usize, to: usize) -> Option<i64> {
        let mut best = HashSet::new();
        let mut open = Vec::from_iter((!self.closed_nodes.contains(&from)).then_some((
            0,
            from,
            Memory::default(),
        )));
        while let Some(least) = (0..open.len()).min_by_key(|&index| open[index].0) {
            let (spent, at, memory) = open.swap_remove(least);
            if at == to {
                return Some(spent);
            } else if (best.is_empty() || self.is_passable(at)) && best.insert((at, memory.clone()))
            {
                let onward = self
                    .legs(at, to)
                    .into_iter()
                    .filter_map(|leg| Some((leg, self.take(&memory, leg)?)));
                open.extend(
                    onward.map(|(leg, (memory, turn))| (spent + leg.cost + turn, leg.to, memory)),
                );
            }
        }
        None
    }

    /// The cost of a walk along these links to these nodes, and of its turns, if it is legal.
    pub(crate) fn price(&self, nodes: &[u32], links: &[u32]) -> Option<[i64; 2]> {
        let (mut memory, mut price, target) =
            (Memory::default(), [0; 2], nodes[links.len()] as usize);
        for (index, (step, &link)) in nodes.windows(2).zip(links).enumerate() {
            let mut legs = self.legs(step[0] as usize, target).into_iter();
            let leg = legs.find(|leg| (leg.step.link, leg.to) == (link, step[1] as usize))?;
            let (next, turn) = self
                .take(&memory, leg)
                .filter(|_| index == 0 || self.is_passable(step[0] as usize))?;
            (memory, price) = (next, [price[0] + leg.cost + turn, price[1] + turn]);
        }
        Some(price)
    }
}
