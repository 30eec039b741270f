//! Reusing losses from one root to the next, in O(n + m) for each.
//!
//! From two neighbouring roots, most of the tree is the same. The loss from a closure depends only
//! on the subtree below it: its edges, its demand, and the reduced costs of the arcs into it. Where
//! none of those has changed the loss stands, and it is added to the tally once, when it falls,
//! times the number of origins that it stood for. With a trip for each pair, that is most closures.

use std::ops::Range;

use super::Loss;
use super::preorder::Position;
use super::sidetracks::{Arcs, Context};
use crate::{EdgeId, NONE, VertexId, branchless::retain, cost::Width};

#[derive(Default)]
pub(super) struct Memo<C> {
    /// Whether trees are alike enough to be worth comparing.
    is_comparing: bool,
    root: VertexId,
    /// By vertex, as they were in the last tree.
    before: Vec<Link>,
    /// By arc out of a passable vertex, likewise.
    reduced_costs: Vec<C>,
    is_changed: Vec<bool>,
    /// By position, how many earlier ones have changed.
    changed_before: Vec<u32>,
    /// By vertex, the loss from closing it or the edge above it.
    standing: Vec<Standing>,
    /// The vertices that have one, each with the group that closes.
    kept: Vec<(VertexId, u32)>,
    /// How many times a loss counts, summed over the trees before this one, and over all.
    counted: [u64; 2],
}

/// How a vertex hangs in a tree.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Link {
    parent: VertexId,
    edge: EdgeId,
    demand: u64,
}

#[derive(Clone, Default)]
struct Standing {
    loss: Loss,
    /// The count before the first tree that it holds for.
    since: u64,
}

impl<C: Width> Memo<C> {
    pub(super) fn new(is_comparing: bool) -> Self {
        Self { is_comparing, ..Self::default() }
    }

    /// Moves on to a tree whose `demand`, by vertex, counts `times` over. What no longer stands is
    /// added to `losses`.
    pub(super) fn advance(
        &mut self,
        (arcs, context @ Context { tree, .. }): (&Arcs<C>, Context<C>),
        (demand, times): (&[u64], u64),
        losses: &mut [Loss],
    ) {
        self.changed_before.clear();
        if self.is_comparing {
            self.standing.resize(demand.len(), Standing::default());
            self.compare(arcs, context, demand);
            let (mut fallen, mut kept) = (self.kept.clone(), std::mem::take(&mut self.kept));
            let stands = |(vertex, _): (VertexId, u32)| {
                let top = tree.positions[vertex as usize];
                top != NONE && self.stands(tree.subtree(top))
            };
            retain(&mut fallen, |entry| !stands(entry));
            retain(&mut kept, stands);
            self.add_up(&fallen, losses);
            self.kept = kept;
        } else {
            self.changed_before.extend(0..tree.entries.len() as u32 + 1);
        }
        self.counted = [self.counted[1], self.counted[1] + times];
    }

    /// Fills in `changed_before`.
    fn compare(
        &mut self,
        arcs: &Arcs<C>,
        Context { tree, sidetracks }: Context<C>,
        demand: &[u64],
    ) {
        let (view, costs, root) = (arcs.view, &tree.tree.costs[..], tree.entries[0].vertex);
        self.before.resize(costs.len(), Link { parent: NONE, edge: NONE, demand: 0 });
        self.reduced_costs.resize(arcs.flat.len(), C::INFINITE);
        self.is_changed.clear();
        self.is_changed.resize(costs.len() + 1, false);
        let is_changed = &mut self.is_changed[..];

        let links = tree.tree.previous.iter().zip(&sidetracks.tree_edges).zip(demand);
        for (vertex, (before, ((&parent, &edge), &demand))) in
            self.before.iter_mut().zip(links).enumerate()
        {
            let before = std::mem::replace(before, Link { parent, edge, demand });
            is_changed[vertex] |= (before.edge != edge) | (before.demand != demand);
            is_changed[costs.len().min(before.parent as usize)] |= before.edge != edge;
        }
        for (before, flat) in self.reduced_costs.iter_mut().zip(&arcs.flat) {
            let cost = costs[flat.tail as usize].plus(flat.arc.cost);
            let head = flat.arc.head as usize;
            let reduced_cost = if cost == C::INFINITE { cost } else { cost.minus(costs[head]) };
            is_changed[head] |= std::mem::replace(before, reduced_cost) != reduced_cost;
        }
        // The arcs out of a no-through vertex come and go with its turn as the root.
        for root in [std::mem::replace(&mut self.root, root), root] {
            is_changed[root as usize] = true;
            view.out_arcs(root).for_each(|arc| is_changed[arc.head as usize] = true);
        }
        let mut total = 0;
        self.changed_before.push(0);
        self.changed_before.extend(tree.entries.iter().map(|entry| {
            total += u32::from(is_changed[entry.vertex as usize]);
            total
        }));
    }

    /// Whether the losses within a `subtree` are as they were.
    #[inline]
    pub(super) fn stands(&self, subtree: Range<Position>) -> bool {
        self.changed_before[subtree.start as usize] == self.changed_before[subtree.end as usize]
    }

    /// Takes the `loss` from closing `group`, which cuts this tree at `vertex`. Where it cannot
    /// stand for long, it goes straight to `losses`.
    #[inline]
    pub(super) fn keep(
        &mut self,
        (vertex, group): (VertexId, u32),
        loss: Loss,
        losses: &mut [Loss],
    ) {
        if !self.is_comparing {
            return losses[group as usize].add_times(&loss, self.counted[1] - self.counted[0]);
        }
        self.standing[vertex as usize] = Standing { loss, since: self.counted[0] };
        self.kept.push((vertex, group));
    }

    /// Adds all that still stands to `losses`.
    pub(super) fn finish(&self, losses: &mut [Loss]) {
        self.add_up(&self.kept, losses);
    }

    fn add_up(&self, entries: &[(VertexId, u32)], losses: &mut [Loss]) {
        for &(vertex, group) in entries {
            let Standing { loss, since } = &self.standing[vertex as usize];
            losses[group as usize].add_times(loss, self.counted[1] - since);
        }
    }
}
