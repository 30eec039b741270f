//! Searches of a whole graph, which settle vertices in batches.
//!
//! Equal costs take a breadth-first search (`bfs`), and others delta-stepping. Both relax a batch
//! by `sparse`, go one vertex at a time (`narrow`) while few wait, and share a dense graph's large
//! batches among threads (`levels`, `dense`). A large sparse graph is shared in `tiles`.
//!
//! The result is the same for any number of threads. Tiles find only costs, which have one right
//! value. Elsewhere threads only read the labels, and what they find is applied in a fixed order.

mod bfs;
mod buckets;
mod delta_stepping;
mod dense;
mod levels;
mod narrow;
mod parents;
mod shared;
mod sparse;
mod tiles;
mod tree;

use rayon::prelude::*;

use crate::{NONE, VertexId, cost::Width, graph::View, memory::in_huge_pages};
pub use parents::{parents_can_wait, parents_of};
pub use tree::{Tree, parent_in, route_back};

/// A vertex and a cost: that with which routes start there, or at which they have reached it.
pub type Label<C> = (VertexId, C);

/// How far a sweep must go. Costs beyond that may be left too high.
#[derive(Clone, Copy, Debug)]
pub enum Until<'a, C> {
    /// To every vertex.
    Everywhere,
    /// To every vertex that costs no more than this.
    Cost(C),
    /// To every vertex that costs no more than the dearest of these.
    Vertices(&'a [VertexId]),
}

impl<C: Width> Until<'_, C> {
    /// Whether it is enough to have settled all costs whose bits are below `horizon`.
    #[inline]
    fn is_met(&mut self, costs: &[C], horizon: u128) -> bool {
        match self {
            Self::Everywhere => false,
            Self::Cost(limit) => limit.bits() < horizon,
            Self::Vertices(vertices) => {
                while let [vertex, rest @ ..] = vertices
                    && costs[*vertex as usize].bits() < horizon
                {
                    *vertices = rest;
                }
                vertices.is_empty()
            }
        }
    }
}

/// The cost from the nearest of `sources` to each vertex.
pub fn costs<C: Width>(view: View<C>, sources: &[Label<C>], until: Until<C>) -> Vec<C> {
    grow(view, sources, until, Vec::new()).costs
}

/// The cost from `source` to every vertex.
pub fn costs_from<C: Width>(view: View<C>, source: VertexId) -> Vec<C> {
    costs(view, &[(source, C::ZERO)], Until::Everywhere)
}

/// As [`costs`], with one best route to each vertex.
pub fn tree<C: Width>(view: View<C>, sources: &[Label<C>], until: Until<C>) -> Tree<C> {
    grow(view, sources, until, labels(NONE, view.vertex_count()))
}

/// One best route from `source` to every vertex.
pub fn tree_from<C: Width>(view: View<C>, source: VertexId) -> Tree<C> {
    tree(view, &[(source, C::ZERO)], Until::Everywhere)
}

fn grow<C: Width>(
    view: View<C>,
    sources: &[Label<C>],
    mut until: Until<C>,
    previous: Vec<VertexId>,
) -> Tree<C> {
    let mut tree = Tree { costs: labels(C::INFINITE, view.vertex_count()), previous };
    for &(vertex, cost) in sources {
        tree.costs[vertex as usize] = tree.costs[vertex as usize].min(cost);
    }
    let mut waiting = sources.to_vec();
    narrow::settle(view, &mut waiting, &mut until, &mut tree);
    let mut step =
        view.profile.uniform.filter(|_| sources.iter().all(|source| source.1 == C::ZERO));
    // Which route is found, and where an early end comes, would depend on the tiles' timing.
    if matches!(until, Until::Everywhere) && tree.previous.is_empty() && tiles::suit(view) {
        // What they leave is in no order, and so is not for a breadth-first search.
        waiting = tiles::sweep(view, &waiting, step.take(), &mut tree);
    }
    match step {
        _ if waiting.is_empty() => {}
        Some(step) => bfs::sweep(view, waiting, step, until, &mut tree),
        None => _ = delta_stepping::sweep(view, sources, waiting, until, &mut tree),
    }
    tree
}

/// `count` copies of `value`. Fresh pages are slow to come by, so threads share a large array.
fn labels<T: Clone + Send>(value: T, count: usize) -> Vec<T> {
    const LABELS_A_TASK: usize = 1 << 18;
    let mut array = in_huge_pages(Vec::with_capacity(count));
    if count < 2 * LABELS_A_TASK {
        array.resize(count, value);
    } else {
        array.par_extend(rayon::iter::repeat_n(value, count).with_min_len(LABELS_A_TASK));
    }
    array
}
