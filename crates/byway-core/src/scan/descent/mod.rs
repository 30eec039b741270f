//! Closing each edge or vertex of one heavy path in turn, with one search that is resumed for each.
//!
//! ```text
//!   root ─── o ─╳─ top ─── o ─── o ─── o     the path, or trunk
//!            │      │      │     │
//!           ╱ ╲    ╱ ╲    ╱ ╲   ╱ ╲          its branches
//!   └─ intact ─┘  └────── cut off ─────┘
//! ```
//!
//! The search is Dijkstra's on reduced costs, under which tree edges are free, so a position's label
//! is what the closure adds to its cost. Moving the closure down the trunk leaves one more branch
//! intact, which only adds sources. The one kind of way that it can spoil is one that runs down the
//! trunk, so no label is given by such a way. Labels then only fall, and the search carries on.
//!
//! Instead a trunk vertex's label is a *ceiling* on all below it, and each position pays the lower
//! of its label and its ceiling. The ceilings fall in *steps* down the trunk. Whatever is no cheaper
//! than its ceiling is left unsettled, until the ceiling is gone. The loss below each step is kept,
//! so a closure looks no farther down than its changes reach.
//!
//! On roads a path costs about one search of what borders its subtree, and at worst each closure
//! costs one.

mod position_set;
mod search;

use std::{collections::BinaryHeap, hint::select_unpredictable, ops::Range};

use position_set::PositionSet;

use super::Loss;
use super::preorder::Position;
use super::sidetracks::Context;
use crate::{NONE, cost::Width, memory::resize, search::Entry};

#[derive(Default)]
pub(super) struct Descent<C: Width> {
    /// Where the heavy path begins.
    first: Position,
    /// What is cut off: the subtree at `top`, up to `end`.
    top: Position,
    end: Position,
    /// Whether the top itself closes, and not just the edge above it.
    closes_vertex: bool,
    /// By position, the best label yet offered. It is zero where the tree is intact.
    labels: Vec<C>,
    /// By position, the label with which its ways on were last tried.
    settled: Vec<C>,
    /// The positions that a sidetrack has given a label.
    entered: PositionSet,
    /// No later position has changed since the last survey.
    changed_to: Position,
    /// From the foot of the trunk up, and so in order of label.
    steps: Vec<Step>,
    /// What the last survey found, and then room for the rest.
    dips: Vec<Dip<C>>,
    heap: BinaryHeap<Entry<C>>,
}

/// A position whose label is lower than what its parent pays.
#[derive(Clone, Copy, Default)]
struct Dip<C> {
    position: Position,
    above: C,
}

/// A trunk vertex whose label is lower than all above it.
struct Step {
    position: Position,
    /// The loss to its whole subtree.
    loss: Loss,
}

struct Survey {
    /// How many dips it found.
    dips: usize,
    /// Whether all of them are settled.
    is_final: bool,
}

impl<C: Width> Descent<C> {
    pub(super) fn new(closes_vertex: bool) -> Self {
        Self { closes_vertex, ..Self::default() }
    }

    /// Cuts off the subtree at `top`, the first position of a heavy path.
    #[inline]
    pub(super) fn start(&mut self, Context { tree, sidetracks }: Context<C>, top: Position) {
        if self.labels.len() < tree.entries.len() {
            resize(&mut self.labels, tree.entries.len());
            resize(&mut self.settled, tree.entries.len());
            self.entered.reserve(tree.entries.len());
        }
        let end = tree.subtree(top).end;
        (self.first, self.top, self.end, self.changed_to) = (top, top, end, top);
        self.labels[top as usize..end as usize].fill(C::INFINITE);
        self.settled[top as usize..end as usize].fill(C::INFINITE);
        for way in sidetracks.arriving(top..end) {
            let is_entry = way.tail.wrapping_sub(top) >= end - top;
            self.offer(way.head, select_unpredictable(is_entry, way.reduced_cost, C::INFINITE));
        }
    }

    /// The top of what is cut off.
    #[inline]
    pub(super) fn top(&self) -> Position {
        self.top
    }

    /// The vertex or edge that is closed, which is [`NONE`] for the edge above the root.
    #[inline]
    pub(super) fn closed(&self, context: Context<C>) -> u32 {
        if self.closes_vertex {
            context.tree.entries[self.top as usize].vertex
        } else {
            context.tree_edge(self.top)
        }
    }

    /// Moves the closure down to the heavy child of the top, if the subtree there `is_due`, which
    /// an empty one never is. Otherwise it makes the whole tree intact again, and returns `false`.
    #[inline]
    pub(super) fn advance(
        &mut self,
        context: Context<C>,
        is_due: impl Fn(Range<Position>) -> bool,
    ) -> bool {
        let next = context.tree.heavy_child(self.top);
        if !is_due(next..self.end) {
            self.labels[self.top as usize..self.end as usize].fill(C::ZERO);
            self.entered.clear(self.first..self.end);
            self.steps.clear();
            return false;
        }
        let branch = std::mem::replace(&mut self.top, next)..next;
        self.labels[branch.start as usize..next as usize].fill(C::ZERO);
        for way in context.sidetracks.leaving(branch) {
            self.offer(way.head, way.reduced_cost);
        }
        true
    }

    /// The loss from the closure where it is now.
    #[inline]
    pub(super) fn loss(&mut self, context: Context<C>) -> Loss {
        let top = self.top as usize;
        // Every path ends in a leaf, which no way enters but from what is intact.
        if self.top + 1 == self.end {
            let mut loss = Loss::default();
            loss.divert(context.tree.demand(self.top..self.end), self.limit());
            return loss;
        }
        if self.closes_vertex {
            (self.labels[top], self.settled[top]) = (C::ZERO, C::INFINITE);
        }
        let mut survey = self.survey(context);
        if !survey.is_final {
            self.search(context, survey.dips);
            survey = self.survey(context);
        }
        self.add_up(context, &survey)
    }

    /// What the top pays, which is a ceiling on all that is cut off.
    #[inline]
    fn limit(&self) -> C {
        if self.closes_vertex { C::INFINITE } else { self.labels[self.top as usize] }
    }

    /// Lowers a label, if `label` is better.
    #[inline]
    fn offer(&mut self, position: Position, label: C) {
        let is_better = label < self.labels[position as usize];
        self.labels[position as usize] = self.labels[position as usize].min(label);
        self.entered.insert_if(position, is_better);
        self.changed_to = self.changed_to.max(position * u32::from(is_better));
    }

    /// Lists the dips, down to the first step below which nothing has changed.
    #[inline]
    fn survey(&mut self, Context { tree, .. }: Context<C>) -> Survey {
        let changed_to = std::mem::take(&mut self.changed_to).max(self.top);
        while self.steps.pop_if(|step| step.position <= changed_to).is_some() {}
        let next_step = |steps: &[Step]| steps.last().map_or(NONE, |step| step.position);
        let (mut ceiling, mut step) = (self.limit(), next_step(&self.steps));
        let (entries, end, mut dips, mut is_final) = (&tree.entries[..], self.end, 0, true);
        let (labels, settled) = (&self.labels[..entries.len()], &self.settled[..entries.len()]);
        let room = (end - self.top) as usize;
        if self.dips.len() < room {
            resize(&mut self.dips, room);
        }
        let found = &mut self.dips[..];
        for position in self.entered.within(self.top + 1..end) {
            let (label, entry) = (labels[position as usize], entries[position as usize]);
            if position == step {
                if label < ceiling {
                    break;
                }
                self.steps.pop();
                step = next_step(&self.steps);
            }
            let above = ceiling.min(settled[entry.parent as usize]);
            found[dips] = Dip { position, above };
            dips += usize::from(label < above);
            is_final &= label >= above.min(settled[position as usize]);
            ceiling = ceiling.min(select_unpredictable(entry.end == end, label, C::INFINITE));
        }
        Survey { dips, is_final }
    }

    /// The loss, which is summed from the foot up so as to leave each step with its own.
    #[inline]
    fn add_up(&mut self, Context { tree, .. }: Context<C>, survey: &Survey) -> Loss {
        let (mut end, mut loss) = match self.steps.last() {
            Some(step) => (step.position, step.loss.clone()),
            None => (self.end, Loss::default()),
        };
        let mut dips = &self.dips[..survey.dips];
        loop {
            // The demand between two steps starts at their ceiling, and each dip lowers some.
            let step = dips.iter().rposition(|dip| tree.subtree(dip.position).end == self.end);
            let (position, ceiling) = match step.map(|step| dips[step].position) {
                Some(position) => (position, self.labels[position as usize]),
                None => (self.top, self.limit()),
            };
            loss.divert(tree.demand(position..end), ceiling);
            for &Dip { position, above } in &dips[step.map_or(0, |step| step + 1)..] {
                let demand = tree.demand(tree.subtree(position));
                loss.redirect(demand, above, self.labels[position as usize]);
            }
            let Some(step) = step else { return loss };
            self.steps.push(Step { position, loss: loss.clone() });
            (dips, end) = (&dips[..step], position);
        }
    }
}
