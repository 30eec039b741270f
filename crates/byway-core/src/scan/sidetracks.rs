//! The arcs outside an origin's shortest-path tree, which are what detours are made of.
//!
//! The name is Eppstein's ("Finding the k shortest paths", SIAM Journal on Computing 28(2), 1998).
//! A sidetrack's reduced cost is how much dearer it makes its head than the tree does.

use std::{hint::select_unpredictable, ops::Range};

use super::preorder::{Position, PreorderTree};
use crate::graph::{OutArc, View};
use crate::memory::{push, refill, resize};
use crate::{EdgeId, NONE, VertexId, control::join, cost::Width, sweep::Tree};

/// Sorting this many sidetracks is as much work as searching one arc.
const LISTED_FOR_AN_ARC: usize = 8;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sidetrack<C> {
    pub(super) reduced_cost: C,
    pub(super) tail: Position,
    pub(super) head: Position,
    pub(super) edge: EdgeId,
}

/// A graph's arcs in one flat list, which is read without a branch on each vertex's degree.
pub(super) struct Arcs<'a, C> {
    pub(super) view: View<'a, C>,
    /// Those out of passable vertices.
    pub(super) flat: Vec<FlatArc<C>>,
    /// The others, in order of tail.
    shut: Vec<FlatArc<C>>,
}

#[derive(Clone, Copy)]
pub(super) struct FlatArc<C> {
    pub(super) tail: VertexId,
    pub(super) arc: OutArc<C>,
    /// Whether it is the one that a tree takes of those from its tail to its head.
    is_cheapest: bool,
    /// Whether it is that, and no closure can change it and leave its opposite in the tree.
    is_fixed: bool,
}

impl<'a, C: Width> Arcs<'a, C> {
    /// An edge that `may_change` under a repair is a sidetrack even where it leads to a parent.
    pub(super) fn new(view: View<'a, C>, may_change: impl Fn(EdgeId) -> bool) -> Self {
        let (mut flat, mut shut) = (Vec::with_capacity(view.out.arc_count()), Vec::new());
        // By head, the cheapest arc to it from the tail in hand.
        let mut cheapest = vec![(C::INFINITE, NONE); view.vertex_count()];
        for tail in 0..view.vertex_count() as VertexId {
            let arcs = view.out_arcs(tail);
            arcs.clone().for_each(|arc| cheapest[arc.head as usize] = (C::INFINITE, NONE));
            for OutArc { head, edge, cost } in arcs.clone() {
                cheapest[head as usize] = cheapest[head as usize].min((cost, edge));
            }
            let list = if view.is_passable(tail) { &mut flat } else { &mut shut };
            list.extend(arcs.map(|arc| {
                let is_cheapest = cheapest[arc.head as usize].1 == arc.edge;
                FlatArc { tail, arc, is_cheapest, is_fixed: is_cheapest && !may_change(arc.edge) }
            }));
        }
        Self { view, flat, shut }
    }
}

#[derive(Default)]
pub(super) struct Sidetracks<C> {
    by_tail: Sorted<C>,
    by_head: Sorted<C>,
    /// Between vertices until they are filed, and then room for more.
    unsorted: Vec<Sidetrack<C>>,
    listed: usize,
    /// By vertex, the edge by which the tree gets there.
    pub(super) tree_edges: Vec<EdgeId>,
    /// By vertex, the reduced cost of stepping back to the parent. On two-way roads these are half
    /// of all sidetracks, and each matters only to a detour that enters at its own tail, so they
    /// are not listed with the others.
    pub(super) to_parent: Vec<C>,
}

impl<C: Width> Sidetracks<C> {
    /// Becomes the sidetracks of `tree`.
    pub(super) fn list(&mut self, Arcs { view, flat, shut }: &Arcs<C>, tree: &PreorderTree<C>) {
        let (count, origin) = (view.vertex_count(), tree.entries[0].vertex);
        let (costs, parents) = (&tree.tree.costs[..count], &tree.tree.previous[..count]);
        self.unsorted.resize(view.out.arc_count() + 1, Sidetrack::default());
        self.tree_edges.clear();
        self.tree_edges.resize(count + 1, NONE);
        self.to_parent.clear();
        self.to_parent.resize(count + 1, C::INFINITE);
        let (tree_edges, to_parent) =
            (&mut self.tree_edges[..=count], &mut self.to_parent[..=count]);
        let (unsorted, mut listed) = (&mut self.unsorted[..], 0);

        // Each arc is written as every kind, to a spare slot where it is not of that kind.
        let first_from = |tail| shut.partition_point(|arc| arc.tail < tail);
        for arcs in [&shut[first_from(origin)..first_from(origin + 1)], flat] {
            for &FlatArc { tail, arc, is_cheapest, is_fixed } in arcs {
                let (from, to) = (tail as usize, arc.head as usize);
                let cost = costs[from].plus(arc.cost);
                let reduced_cost = cost.minus(costs[to]);
                let is_back = (parents[from] == arc.head) & is_fixed;
                let is_tree = (parents[to] == tail) & is_cheapest;
                to_parent[select_unpredictable(is_back, from, count)] = reduced_cost;
                tree_edges[select_unpredictable(is_tree, to, count)] = arc.edge;
                unsorted[listed] = Sidetrack { reduced_cost, tail, head: arc.head, edge: arc.edge };
                listed += usize::from(!is_back & !is_tree & (cost != C::INFINITE));
            }
        }
        self.listed = listed;
        self.file(tree);
    }

    /// Picks the sidetracks of a `tree` from these `arcs`, each with its tail, for
    /// [`Sidetracks::file`]. Its `tree_edges` must be in place.
    pub(super) fn pick(
        &mut self,
        arcs: impl Iterator<Item = (VertexId, OutArc<C>)>,
        tree: &Tree<C>,
        may_change: impl Fn(EdgeId) -> bool,
    ) {
        let (costs, parents) = (&tree.costs[..], &tree.previous[..]);
        refill(&mut self.to_parent, C::INFINITE, costs.len() + 1);
        let mut listed = 0;
        arcs.for_each(|(tail, OutArc { head, edge, cost })| {
            let cost = costs[tail as usize].plus(cost);
            let reduced_cost =
                if cost == C::INFINITE { cost } else { cost.minus(costs[head as usize]) };
            let is_back = (parents[tail as usize] == head) & !may_change(edge);
            let back =
                &mut self.to_parent[select_unpredictable(is_back, tail as usize, costs.len())];
            *back = reduced_cost.min(*back);
            if listed == self.unsorted.len() {
                push(&mut self.unsorted, Sidetrack::default());
            }
            self.unsorted[listed] = Sidetrack { reduced_cost, tail, head, edge };
            let is_tree = self.tree_edges[head as usize] == edge;
            listed += usize::from(!is_back & !is_tree & (cost != C::INFINITE));
        });
        self.listed = listed;
    }

    /// Sorts those that were picked by the positions of their ends.
    pub(super) fn file(&mut self, tree: &PreorderTree<C>) {
        let unsorted = &mut self.unsorted[..self.listed];
        for Sidetrack { tail, head, .. } in &mut *unsorted {
            (*tail, *head) = (tree.positions[*tail as usize], tree.positions[*head as usize]);
        }
        let (unsorted, positions) = (&*unsorted, tree.entries.len());
        join(
            unsorted.len() / LISTED_FOR_AN_ARC,
            || self.by_tail.sort(unsorted, positions, |sidetrack| sidetrack.tail),
            || self.by_head.sort(unsorted, positions, |sidetrack| sidetrack.head),
        );
    }

    /// Those that leave these positions.
    #[inline]
    pub(super) fn leaving(&self, positions: Range<Position>) -> &[Sidetrack<C>] {
        self.by_tail.at(positions)
    }

    /// Those that end at these positions.
    #[inline]
    pub(super) fn arriving(&self, positions: Range<Position>) -> &[Sidetrack<C>] {
        self.by_head.at(positions)
    }
}

/// Sidetracks in order of one of their ends.
#[derive(Default)]
struct Sorted<C> {
    all: Vec<Sidetrack<C>>,
    /// By position, its first.
    first: Vec<u32>,
}

impl<C: Width> Sorted<C> {
    /// A counting sort, which fills each position's share from its end.
    fn sort(
        &mut self,
        unsorted: &[Sidetrack<C>],
        positions: usize,
        end: impl Fn(&Sidetrack<C>) -> Position,
    ) {
        refill(&mut self.first, 0, positions + 1);
        resize(&mut self.all, unsorted.len());
        let (first, all, mut total) = (&mut self.first[..], &mut self.all[..], 0);
        unsorted.iter().for_each(|sidetrack| first[end(sidetrack) as usize] += 1);
        for count in &mut *first {
            total += *count;
            *count = total;
        }
        for sidetrack in unsorted {
            let slot = &mut first[end(sidetrack) as usize];
            *slot -= 1;
            all[*slot as usize] = *sidetrack;
        }
    }

    #[inline]
    fn at(&self, positions: Range<Position>) -> &[Sidetrack<C>] {
        let first = |position: Position| self.first[position as usize] as usize;
        &self.all[first(positions.start)..first(positions.end)]
    }
}

/// One origin's tree and the arcs outside it.
#[derive(Clone, Copy)]
pub(super) struct Context<'a, C> {
    pub(super) tree: &'a PreorderTree<C>,
    pub(super) sidetracks: &'a Sidetracks<C>,
}

impl<C: Width> Context<'_, C> {
    /// The edge by which the tree gets to `position`.
    #[inline]
    pub(super) fn tree_edge(self, position: Position) -> EdgeId {
        self.sidetracks.tree_edges[self.tree.entries[position as usize].vertex as usize]
    }

    /// The reduced cost of stepping back from `position`, and the parent to which that leads.
    #[inline]
    pub(super) fn step_back(self, position: Position) -> (C, Position) {
        let entry = self.tree.entries[position as usize];
        (self.sidetracks.to_parent[entry.vertex as usize], entry.parent)
    }
}
