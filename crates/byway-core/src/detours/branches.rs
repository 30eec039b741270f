//! A tree of best routes, seen as branches that hang from one route through it.

use crate::search::Route;
use crate::sweep::{self, Tree, parent_in};
use crate::{Parent, VertexId, cost::Width, graph::View};

/// The tree of `root`. Where every arc adds something, its parents are left out: a sweep for costs
/// alone is faster, and detours ask for the parents of few vertices.
pub(super) fn grow<C: Width>(view: View<C>, root: VertexId) -> Tree<C> {
    if view.profile.is_rising() {
        Tree { costs: sweep::costs_from(view, root), previous: Vec::new() }
    } else {
        sweep::tree_from(view, root)
    }
}

pub(super) struct Branches<'a, C> {
    view: View<'a, C>,
    tree: &'a Tree<C>,
    route: &'a Route<C>,
    /// One more than the place on the route from which each vertex hangs, or 0 until that is known.
    marks: Vec<u32>,
    climbed: Vec<VertexId>,
}

impl<'a, C: Width> Branches<'a, C> {
    /// The branches of a `tree` of `view`, whose root is one end of `route`.
    pub(super) fn new(view: View<'a, C>, tree: &'a Tree<C>, route: &'a Route<C>) -> Self {
        let mut marks = vec![0; view.vertex_count()];
        (1..).zip(&route.vertices).for_each(|(mark, &vertex)| marks[vertex as usize] = mark);
        Self { view, tree, route, marks, climbed: Vec::new() }
    }

    /// The vertex and edge by which the tree gets to `vertex`.
    #[inline]
    fn parent(&self, vertex: VertexId) -> Option<Parent> {
        let (view, Tree { costs, previous }) = (self.view, self.tree);
        if !previous.is_empty() {
            return parent_in(view, previous, vertex).map(|(parent, _)| parent);
        }
        let way_in = view.reversed().out_arcs(vertex).find(|arc| {
            let before = costs[arc.head as usize];
            before.plus(arc.cost) == costs[vertex as usize]
                && (view.is_passable(arc.head) || before == C::ZERO)
        });
        way_in.map(|arc| Parent { vertex: arc.head, edge: arc.edge })
    }

    /// The place of the first route vertex on the way from `vertex` to the root.
    #[inline]
    pub(super) fn place(&mut self, mut vertex: VertexId) -> usize {
        while self.marks[vertex as usize] == 0 {
            self.climbed.push(vertex);
            vertex = match self.tree.previous.get(vertex as usize) {
                Some(&parent) => parent,
                None => self.parent(vertex).expect("only the root has no parent").vertex,
            };
        }
        let mark = self.marks[vertex as usize];
        self.climbed.drain(..).for_each(|below| self.marks[below as usize] = mark);
        mark as usize - 1
    }

    /// Extends `walk` along the tree from its last vertex to the route, and returns the place there.
    pub(super) fn climb(&mut self, walk: &mut Route<C>) -> usize {
        let mut vertex = walk.vertices[walk.edges.len()];
        let place = self.place(vertex);
        while vertex != self.route.vertices[place]
            && let Some(Parent { vertex: parent, edge }) = self.parent(vertex)
        {
            vertex = parent;
            walk.vertices.push(vertex);
            walk.edges.push(edge);
        }
        place
    }

    /// Extends `walk` along the tree to the route, and along the route to its end.
    pub(super) fn finish(&mut self, walk: &mut Route<C>) {
        let place = self.climb(walk);
        walk.vertices.extend(&self.route.vertices[place + 1..]);
        walk.edges.extend(&self.route.edges[place..]);
    }
}
