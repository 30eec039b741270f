//! The part of a tree that matters to the trips below one closure, as a small tree of its own.
//!
//! Those trips take new routes. A second closure on one of them can change only the subtrees below
//! the two, so all else keeps its cost and is merged into the root. The region is what remains: the
//! subtrees that the first closure cuts off, and those that the new routes come down through. Its
//! costs are reduced ones, so that a vertex's cost is what the first closure adds to it.

use std::ops::Range;

use super::Candidates;
use crate::graph::OutArc;
use crate::scan::preorder::{Position, PreorderTree};
use crate::scan::sidetracks::{Context, Sidetrack, Sidetracks};
use crate::{EdgeId, NONE, Parent, VertexId, cost::Width, search::Search};

#[derive(Default)]
pub(super) struct Region<C: Width> {
    tree: PreorderTree<C>,
    sidetracks: Sidetracks<C>,
    /// The shared groups that the new routes use, and the old ones had not met.
    pub(super) shared: Vec<u32>,
    /// By position in the whole tree, its vertex here. The root is 0.
    vertices: Vec<VertexId>,
    /// The subtrees of the whole that are here, none within another.
    subtrees: Vec<Range<Position>>,
    /// The new routes within what is cut off, by position.
    search: Search<C>,
    /// By position, the last region whose new routes passed it.
    traced: Vec<u64>,
    number: u64,
}

impl<C: Width> Region<C> {
    /// Becomes the region of the trips below `top` in the `whole` tree, once its group has closed.
    pub(super) fn cut(&mut self, whole: Context<C>, candidates: &Candidates, top: Position) {
        let closed = candidates.groups.of(whole.tree_edge(top));
        let is_open = |edge: EdgeId| candidates.groups.of(edge) != closed;
        for subtree in self.subtrees.drain(..) {
            self.vertices[subtree.start as usize..subtree.end as usize].fill(0);
        }
        self.vertices.resize(whole.tree.entries.len(), 0);
        self.traced.resize(whole.tree.entries.len(), 0);

        self.subtrees.extend(candidates.cuts(whole, closed).map(|cut| whole.tree.subtree(cut)));
        self.number_vertices();
        self.reroute(whole, is_open);
        let cut_off = self.subtrees.clone();
        self.trace(whole, candidates, top);
        self.number_vertices();
        self.grow_tree(whole, &cut_off, top);
        self.list_sidetracks(whole, is_open, |edge| candidates.is_shared[edge as usize]);
    }

    pub(super) fn context(&self) -> Context<'_, C> {
        Context { tree: &self.tree, sidetracks: &self.sidetracks }
    }

    /// The position here of one in the whole tree, if the region reaches it by `edge`.
    pub(super) fn reached_by(&self, position: Position, edge: EdgeId) -> Option<Position> {
        let vertex = *self.vertices.get(position as usize)? as usize;
        (self.sidetracks.tree_edges[vertex] == edge).then(|| self.tree.positions[vertex])
    }

    fn number_vertices(&mut self) {
        self.subtrees.sort_unstable_by_key(|subtree| subtree.start);
        self.subtrees.dedup_by(|inner, outer| inner.start < outer.end);
        for (vertex, position) in (1..).zip(self.subtrees.iter().cloned().flatten()) {
            self.vertices[position as usize] = vertex;
        }
    }

    /// Searches what is cut off, from the sidetracks that enter it.
    fn reroute(&mut self, whole: Context<C>, is_open: impl Fn(EdgeId) -> bool) {
        let Self { search, subtrees, vertices, .. } = self;
        let is_cut_off = |position: Position| vertices[position as usize] != 0;
        let arc =
            |way: &Sidetrack<C>| OutArc { head: way.head, edge: way.edge, cost: way.reduced_cost };
        search.clear();
        for way in subtrees.iter().flat_map(|subtree| whole.sidetracks.arriving(subtree.clone())) {
            if !is_cut_off(way.tail) && is_open(way.edge) {
                search.enter(way.tail, arc(way));
            }
        }
        while let Some((_, position)) = search.pop() {
            let down = |head| OutArc { head, edge: whole.tree_edge(head), cost: C::ZERO };
            let across = whole.sidetracks.leaving(position..position + 1).iter().map(arc);
            search.relax(
                position,
                whole.tree.children(position).map(down).filter(|arc| is_open(arc.edge)),
            );
            search.relax(position, across.filter(|arc| is_cut_off(arc.head) && is_open(arc.edge)));
        }
    }

    /// Follows the new routes back to where they leave the old, and takes in all that their edges
    /// would cut off.
    fn trace(&mut self, whole: Context<C>, candidates: &Candidates, top: Position) {
        self.number += 1;
        self.shared.clear();
        for mut position in whole.tree.subtree(top).filter(|&at| whole.tree.demand(at..at + 1) > 0)
        {
            let mut highest = None;
            while !whole.tree.is_above(position, top)
                && std::mem::replace(&mut self.traced[position as usize], self.number)
                    != self.number
            {
                let is_cut_off = self.vertices[position as usize] != 0;
                let Some(Parent { vertex: parent, edge }) =
                    self.parent(whole, position, is_cut_off)
                else {
                    break;
                };
                if candidates.is_shared[edge as usize] && !candidates.is_met_above(whole, edge, top)
                {
                    self.shared.push(candidates.groups.of(edge));
                }
                highest = if is_cut_off { highest } else { Some(position) };
                position = parent;
            }
            self.subtrees.extend(highest.map(|position| whole.tree.subtree(position)));
        }
        self.shared.sort_unstable();
        self.shared.dedup();
        let cuts = self.shared.iter().flat_map(|&group| candidates.cuts(whole, group));
        self.subtrees.extend(cuts.map(|cut| whole.tree.subtree(cut)));
    }

    /// The position and edge by which the new route to `position` arrives, if there is one.
    #[inline]
    fn parent(&self, whole: Context<C>, position: Position, is_cut_off: bool) -> Option<Parent> {
        if is_cut_off {
            return self.search.cost(position).finite().and_then(|_| self.search.parent(position));
        }
        Some(Parent {
            vertex: whole.tree.entries[position as usize].parent,
            edge: whole.tree_edge(position),
        })
    }

    fn grow_tree(&mut self, whole: Context<C>, cut_off: &[Range<Position>], top: Position) {
        let (mut tree, mut edges) =
            (std::mem::take(&mut self.tree.tree), std::mem::take(&mut self.sidetracks.tree_edges));
        tree.costs.splice(.., [C::ZERO]);
        tree.previous.splice(.., [NONE]);
        edges.splice(.., [NONE]);
        for position in self.subtrees.iter().cloned().flatten() {
            let is_cut_off = cut_off.iter().any(|subtree| subtree.contains(&position));
            let parent = self.parent(whole, position, is_cut_off);
            tree.costs.push(if is_cut_off { self.search.cost(position) } else { C::ZERO });
            tree.previous.push(parent.map_or(NONE, |parent| self.vertices[parent.vertex as usize]));
            edges.push(parent.map_or(NONE, |parent| parent.edge));
        }
        self.tree.number(&tree.previous, 0);
        (self.tree.tree, self.sidetracks.tree_edges) = (tree, edges);
        // A subtree's vertices here are consecutive, as its positions are.
        let (below, first) = (whole.tree.subtree(top), self.vertices[top as usize]);
        self.tree.load(|vertex| match top.wrapping_add(vertex.wrapping_sub(first)) {
            position if below.contains(&position) => whole.tree.demand(position..position + 1),
            _ => 0,
        });
    }

    fn list_sidetracks(
        &mut self,
        whole: Context<C>,
        is_open: impl Fn(EdgeId) -> bool,
        may_change: impl Fn(EdgeId) -> bool,
    ) {
        let Self { tree, sidetracks, subtrees, vertices, search, .. } = self;
        let across = subtrees.iter().flat_map(|subtree| whole.sidetracks.arriving(subtree.clone()));
        // Only where there was a search can an edge of the old tree have left it.
        let down = search.touched().iter().map(|&head| Sidetrack {
            reduced_cost: C::ZERO,
            tail: whole.tree.entries[head as usize].parent,
            head,
            edge: whole.tree_edge(head),
        });
        let arcs = across.copied().chain(down).map(|way| {
            let cost = if is_open(way.edge) { way.reduced_cost } else { C::INFINITE };
            (
                vertices[way.tail as usize],
                OutArc { head: vertices[way.head as usize], edge: way.edge, cost },
            )
        });
        sidetracks.pick(arcs, &tree.tree, may_change);
        sidetracks.file(tree);
    }
}
