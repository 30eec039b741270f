//! One origin's tree of best routes, numbered in preorder so that each subtree is a range.

use std::ops::Range;

use super::{Demand, Tally};
use crate::graph::Graph;
use crate::sweep::{self, Tree};
use crate::{Control, NONE, Result, cost::Width};

/// A *place* is a node's number in preorder. The origin's is 0.
#[derive(Default)]
pub(super) struct Outline<C> {
    pub(super) tree: Tree<C>,
    /// By node, and `NONE` where it is unreached.
    pub(super) places: Vec<u32>,
    /// By place.
    pub(super) twigs: Vec<Twig>,
    /// The demand at all earlier places.
    demand_before: Vec<u64>,

    sizes: Vec<u32>,
    upward: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Twig {
    pub(super) node: u32,

    /// Its parent's place.
    pub(super) parent: u32,
    /// The first place past its subtree.
    pub(super) end: u32,
}

impl<C: Width> Outline<C> {
    /// Outlines each of `origins` in turn on all threads, has `work` tally its closures, and
    /// returns the whole tally and the workers.
    pub(super) fn survey<W: Send>(
        graph: &Graph<C>,
        (demand, origins): (&Demand, Range<usize>),
        closures: usize,
        control: &Control,
        hire: impl Fn() -> W + Sync,
        work: impl Fn(&mut W, &Self, &mut Tally) -> Result<()> + Sync,
    ) -> Result<(Tally, Vec<W>)> {
        control.begin(origins.len());
        let hire = || (hire(), Self::default(), Tally::new(closures));
        let shifts = control.share(origins.len(), hire, |(worker, outline, tally), task| {
            let index = origins.start + task;
            outline.grow(graph, demand.origins()[index]);
            outline.load(graph, demand.trips(index), tally);
            work(worker, outline, tally)?;
            control.advance(1);
            Ok(())
        })?;
        let tally = shifts.iter().fold(Tally::new(closures), |all, shift| all.merge(&shift.2));
        Ok((tally, shifts.into_iter().map(|shift| shift.0).collect()))
    }

    fn grow(&mut self, graph: &Graph<C>, origin: u32) {
        self.tree = sweep::tree_from(graph.forward(), origin);
        self.measure_subtrees(origin);

        // Going down, a node's size gives way to the next place free for its children.
        self.places.fill(NONE);
        let size = std::mem::replace(&mut self.sizes[origin as usize], 1);
        self.twigs.resize(size as usize, Twig::default());
        self.twigs[0] = Twig { node: origin, parent: 0, end: size };
        self.places[origin as usize] = 0;
        for &node in self.upward.iter().rev() {
            let parent = self.tree.previous[node as usize];
            let place = self.sizes[parent as usize];
            let end = place + std::mem::replace(&mut self.sizes[node as usize], place + 1);
            self.sizes[parent as usize] = end;
            self.places[node as usize] = place;
            self.twigs[place as usize] = Twig { node, parent: self.places[parent as usize], end };
        }
    }

    /// Finds each subtree's size, and lists the nodes below the origin, children first.
    fn measure_subtrees(&mut self, origin: u32) {
        let (parents, count) = (&self.tree.previous, self.tree.previous.len());
        let children_left = &mut self.places;
        children_left.clear();
        children_left.resize(count, 0);
        for &parent in parents.iter().filter(|&&parent| parent != NONE) {
            children_left[parent as usize] += 1;
        }
        children_left[origin as usize] += 1;
        self.sizes.clear();
        self.sizes.resize(count, 1);
        self.upward.resize(count + 1, 0);
        // Each node is written whether or not it is ready, since a branch here is a coin toss.
        let (mut done, mut listed) = (0, 0);
        for (node, (&parent, &left)) in (0..).zip(parents.iter().zip(&*children_left)) {
            self.upward[listed] = node;
            listed += usize::from((left == 0) & (parent != NONE));
        }
        while done < listed {
            let node = self.upward[done] as usize;
            let parent = parents[node] as usize;
            self.sizes[parent] += self.sizes[node];
            children_left[parent] -= 1;
            self.upward[listed] = parent as u32;
            listed += usize::from(children_left[parent] == 0);
            done += 1;
        }
        self.upward.truncate(listed);
    }

    fn load(
        &mut self,
        graph: &Graph<C>,
        trips: impl Iterator<Item = (u32, u64)>,
        tally: &mut Tally,
    ) {
        self.demand_before.clear();
        self.demand_before.resize(self.twigs.len() + 1, 0);
        for (destination, amount) in trips {
            let Some(cost) = self.tree.costs[destination as usize].finite() else {
                tally.unreachable += amount;
                continue;
            };
            self.demand_before[self.places[destination as usize] as usize + 1] = amount;
            tally.pairs += 1;
            tally.demand += amount;
            tally.base_cost.add(graph.biased(cost, self.twigs[0].node, destination), amount);
        }
        let mut total = 0;
        for demand in &mut self.demand_before {
            total += *demand;
            *demand = total;
        }
    }

    /// The places of the subtree at `top`.
    #[inline]
    pub(super) fn subtree(&self, top: u32) -> Range<u32> {
        top..self.twigs[top as usize].end
    }

    /// The demand at these places.
    #[inline]
    pub(super) fn demand(&self, places: Range<u32>) -> u64 {
        self.demand_before[places.end as usize] - self.demand_before[places.start as usize]
    }
}
