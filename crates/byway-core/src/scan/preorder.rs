//! One origin's shortest-path tree, numbered in preorder so that each subtree is a range.
//!
//! Each vertex's largest child comes last. A *heavy path*, which follows those children down to a
//! leaf, is therefore the positions whose subtrees end together, and a way to the root crosses at
//! most log n of them.
//!
//! Sleator and Tarjan, "A data structure for dynamic trees", Journal of Computer and System
//! Sciences 26(3), 1983.

use std::{hint::select_unpredictable, ops::Range};

use crate::graph::View;
use crate::memory::{refill, resize};
use crate::sweep::{self, Tree};
use crate::{NONE, VertexId, cost::Width};

/// A vertex's number in preorder. The origin's is 0.
pub(super) type Position = u32;

#[derive(Default)]
pub(super) struct PreorderTree<C> {
    pub(super) tree: Tree<C>,
    /// By vertex, and `NONE` where it is unreached.
    pub(super) positions: Vec<Position>,
    /// By position.
    pub(super) entries: Vec<TreeEntry>,
    /// The demand at all earlier positions.
    demand_before: Vec<u64>,
    families: Vec<Family>,
    children_first: Vec<VertexId>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct TreeEntry {
    pub(super) vertex: VertexId,
    pub(super) parent: Position,
    /// The first position past its subtree.
    pub(super) end: Position,
}

/// What numbering needs to know of a vertex's children.
#[derive(Clone, Copy)]
struct Family {
    /// Going up, the children that are not yet measured. Going down, the next position for one.
    next: u32,
    /// Going up, the size of the subtree. Going down, its end.
    extent: u32,
    /// The size of the largest child's subtree, above the 32 bits of that child.
    heaviest: u64,
}

impl<C: Width> PreorderTree<C> {
    /// Becomes the tree of `origin`.
    pub(super) fn grow(&mut self, view: View<C>, origin: VertexId) {
        let tree = sweep::tree_from(view, origin);
        self.number(&tree.previous, origin);
        self.tree = tree;
    }

    /// Numbers the tree in which each vertex has these `parents`, and whose root is `origin`.
    pub(super) fn number(&mut self, parents: &[VertexId], origin: VertexId) {
        self.measure_subtrees(parents, origin);

        let (families, size) = (&mut self.families[..], self.children_first.len() as u32 + 1);
        refill(&mut self.positions, NONE, families.len());
        resize(&mut self.entries, size as usize);
        self.entries[0] = TreeEntry { vertex: origin, parent: 0, end: size };
        (self.positions[origin as usize], families[origin as usize].next) = (0, 1);
        for &vertex in self.children_first.iter().rev() {
            let (parent, size) = (parents[vertex as usize], families[vertex as usize].extent);
            let family = &mut families[parent as usize];
            let is_heavy = family.heaviest as VertexId == vertex;
            let position = select_unpredictable(is_heavy, family.extent - size, family.next);
            family.next += select_unpredictable(is_heavy, 0, size);
            let (parent, end) = (self.positions[parent as usize], position + size);
            debug_assert!(parent < position);
            (families[vertex as usize].next, families[vertex as usize].extent) =
                (position + 1, end);
            self.positions[vertex as usize] = position;
            self.entries[position as usize] = TreeEntry { vertex, parent, end };
        }
    }

    /// Finds each subtree's size, and lists the vertices below the origin, children first.
    fn measure_subtrees(&mut self, parents: &[VertexId], origin: VertexId) {
        let order = &mut self.children_first;
        refill(&mut self.families, Family { next: 0, extent: 1, heaviest: 0 }, parents.len());
        let families = &mut self.families[..];
        for &parent in parents.iter().filter(|&&parent| parent != NONE) {
            families[parent as usize].next += 1;
        }
        families[origin as usize].next += 1;
        resize(order, parents.len() + 1);

        // Each vertex is written whether or not it is ready, since a branch here is a coin toss.
        let (mut done, mut listed) = (0, 0);
        for (vertex, (&parent, family)) in (0..).zip(parents.iter().zip(&*families)) {
            order[listed] = vertex;
            listed += usize::from((family.next == 0) & (parent != NONE));
        }
        while done < listed {
            let vertex = order[done];
            let (parent, size) = (parents[vertex as usize], families[vertex as usize].extent);
            let family = &mut families[parent as usize];
            (family.next, family.extent) = (family.next - 1, family.extent + size);
            family.heaviest = family.heaviest.max(u64::from(size) << 32 | u64::from(vertex));
            order[listed] = parent;
            listed += usize::from(family.next == 0);
            done += 1;
        }
        order.truncate(listed);
    }

    /// Takes the demand at each vertex.
    pub(super) fn load(&mut self, demand: impl Fn(VertexId) -> u64) {
        resize(&mut self.demand_before, self.entries.len() + 1);
        let mut total = 0;
        for (before, entry) in self.demand_before[1..].iter_mut().zip(&self.entries) {
            total += demand(entry.vertex);
            *before = total;
        }
    }

    /// Lists in `firsts` the first position of each heavy path whose subtree `is_due`.
    pub(super) fn list_heavy_paths(
        &self,
        is_due: impl Fn(Range<Position>) -> bool,
        firsts: &mut Vec<Position>,
    ) {
        resize(firsts, self.entries.len() + 1);
        let mut count = 0;
        for (position, entry) in (0..).zip(&self.entries) {
            let is_first = (position == 0) | (self.subtree(entry.parent).end != entry.end);
            firsts[count] = position;
            count += usize::from(is_first & is_due(position..entry.end));
        }
        firsts.truncate(count);
    }

    /// The positions of the subtree at `top`.
    #[inline]
    pub(super) fn subtree(&self, top: Position) -> Range<Position> {
        top..self.entries[top as usize].end
    }

    /// Whether the way to `lower` passes `upper` first.
    #[inline]
    pub(super) fn is_above(&self, upper: Position, lower: Position) -> bool {
        upper < lower && lower < self.subtree(upper).end
    }

    /// The children of `parent`.
    #[inline]
    pub(super) fn children(&self, parent: Position) -> impl Iterator<Item = Position> {
        let within = move |child| self.is_above(parent, child).then_some(child);
        std::iter::successors(within(parent + 1), move |&child| within(self.subtree(child).end))
    }

    /// The last child of `parent`, or the end of its subtree if it has none.
    #[inline]
    pub(super) fn heavy_child(&self, parent: Position) -> Position {
        let (mut child, end) = (parent + 1, self.subtree(parent).end);
        while child < end && self.subtree(child).end < end {
            child = self.subtree(child).end;
        }
        child
    }

    /// The demand at these positions.
    #[inline]
    pub(super) fn demand(&self, positions: Range<Position>) -> u64 {
        self.demand_before[positions.end as usize] - self.demand_before[positions.start as usize]
    }
}
