//! A tree of best routes, seen as branches that hang from one route through it.

use crate::search::Route;
use crate::sweep::Tree;
use crate::{cost::Width, graph::View};

pub(super) struct Branches<'a, C> {
    view: View<'a, C>,
    tree: &'a Tree<C>,
    route: &'a Route<C>,
    /// One more than the place on the route from which each node hangs, or 0 until that is known.
    marks: Vec<u32>,
    climbed: Vec<u32>,
}

impl<'a, C: Width> Branches<'a, C> {
    /// The branches of a `tree` of `view`, whose root is one end of `route`.
    pub(super) fn new(view: View<'a, C>, tree: &'a Tree<C>, route: &'a Route<C>) -> Self {
        let mut marks = vec![0; view.node_count()];
        (1..).zip(&route.nodes).for_each(|(mark, &node)| marks[node as usize] = mark);
        Self { view, tree, route, marks, climbed: Vec::new() }
    }

    /// The place of the first route node on the way from `node` to the root.
    #[inline]
    pub(super) fn place(&mut self, mut node: u32) -> usize {
        while self.marks[node as usize] == 0 {
            self.climbed.push(node);
            node = self.tree.previous[node as usize];
        }
        let mark = self.marks[node as usize];
        self.climbed.drain(..).for_each(|below| self.marks[below as usize] = mark);
        mark as usize - 1
    }

    /// Extends `walk` along the tree from its last node to the route, and returns the place there.
    pub(super) fn climb(&mut self, walk: &mut Route<C>) -> usize {
        let mut node = walk.nodes[walk.links.len()];
        let place = self.place(node);
        while node != self.route.nodes[place]
            && let Some([parent, link]) = self.tree.step_to(self.view, node)
        {
            node = parent;
            walk.nodes.push(node);
            walk.links.push(link);
        }
        place
    }

    /// Extends `walk` along the tree to the route, and along the route to its end.
    pub(super) fn finish(&mut self, walk: &mut Route<C>) {
        let place = self.climb(walk);
        walk.nodes.extend(&self.route.nodes[place + 1..]);
        walk.links.extend(&self.route.links[place..]);
    }
}
