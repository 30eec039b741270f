//! A tree of best routes, seen as branches that hang from one route through it.

use crate::search::Route;
use crate::sweep::Tree;
use crate::{NONE, cost::Width, graph::View, memory::filled};

pub(super) struct Branches<'a, C> {
    route: &'a Route<C>,
    tree: Tree<'a, C>,
    /// The place on the route from which each node hangs, where that has been worked out.
    places: Vec<u32>,
    climbed: Vec<u32>,
}

impl<'a, C: Width> Branches<'a, C> {
    /// The branches of the tree behind `costs`, whose `root` is one end of `route`.
    pub(super) fn new(view: View<'a, C>, root: u32, costs: &[C], route: &'a Route<C>) -> Self {
        let mut places = filled(NONE, costs.len());
        (0..).zip(&route.nodes).for_each(|(place, &node)| places[node as usize] = place);
        Self {
            route,
            tree: Tree::new(view, &[(root, C::ZERO)], costs),
            places,
            climbed: Vec::new(),
        }
    }

    /// The place of the first route node on the way from `node` to the root.
    #[inline]
    pub(super) fn place(&mut self, mut node: u32) -> usize {
        while self.places[node as usize] == NONE {
            self.climbed.push(node);
            node = self.tree.parent(node).expect("a node with a cost leads to the root").to;
        }
        let place = self.places[node as usize];
        self.climbed.drain(..).for_each(|below| self.places[below as usize] = place);
        place as usize
    }

    /// Extends `walk` along the tree from its last node to the route, and returns the place there.
    pub(super) fn climb(&mut self, walk: &mut Route<C>) -> usize {
        let mut node = walk.nodes[walk.links.len()];
        let place = self.place(node);
        while node != self.route.nodes[place]
            && let Some(hop) = self.tree.parent(node)
        {
            node = hop.to;
            walk.nodes.push(node);
            walk.links.push(hop.link);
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
