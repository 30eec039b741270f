//! Closing each group of edges or vertices in turn.
//!
//! The origins that have one anchor in the [`Skeleton`] share a tree, whose root that is. Roots are
//! put in an order in which each is near the last, and threads take runs of them, each to its own
//! [`Scanner`]. The worst case is a search of a subtree for each origin and closure; on roads it is
//! a few searches in all for each root.

use std::ops::Range;

use super::preorder::PreorderTree;
use super::scanner::Scanner;
use super::skeleton::Skeleton;
use super::{Demand, Tally, lone};
use crate::graph::{Close, View};
use crate::{Control, NONE, Result, VertexId, cost::Width};

/// The most origins to share a search, so that threads have work even where all have one root.
const ORIGINS_A_TREE: usize = 256;
/// A thread takes up to this many neighbouring roots at a time, so that it can reuse losses.
const TREES_A_TASK: usize = 64;

/// The loss from each closure to the trips of `origins`, a range of [`Demand::origins`].
pub fn each<C: Width>(
    view: View<C>,
    demand: &Demand,
    origins: Range<usize>,
    close: Close,
    control: &Control,
) -> Result<Tally> {
    control.begin(origins.len());
    if origins.len() == 1 && demand.origins().len() == 1 {
        return lone::each(view, demand, close, control).inspect(|_| control.advance(1));
    }
    let skeleton = &Skeleton::new(view, close);
    let (graph, origin) = (skeleton.graph(), |index: usize| demand.origins()[index]);
    let arcs = skeleton.arcs(&graph);
    let trees = by_root(skeleton, arcs.view, demand, origins, ORIGINS_A_TREE);
    let run = (trees.len() / (8 * rayon::current_num_threads())).clamp(1, TREES_A_TASK);
    let tasks: Vec<_> = trees.chunks(run).collect();
    let work = |scanner: &mut Scanner<C>, task: usize| {
        for origins in tasks[task] {
            let trips = origins.iter().map(|&index| (origin(index), demand.trips(index)));
            scanner.scan(
                &arcs,
                skeleton.anchors[origin(origins[0]) as usize].vertex,
                trips,
                control,
            )?;
            control.advance(origins.len());
        }
        Ok(())
    };
    let scanners = control.share(
        tasks.len(),
        || Scanner::new(skeleton, arcs.view, demand.is_uniform()),
        work,
    )?;
    let tally = scanners.into_iter().map(Scanner::finish).reduce(|all, part| all.merge(&part));
    Ok(tally.unwrap_or_else(|| Tally::new(close.groups().count())))
}

/// The `origins` that share each tree of the `rest` of a skeleton, at `most` so many to one. Each
/// tree is near the last.
pub(super) fn by_root<C: Width>(
    skeleton: &Skeleton<C>,
    rest: View<C>,
    demand: &Demand,
    origins: Range<usize>,
    most: usize,
) -> Vec<Vec<usize>> {
    let root = |&index: &usize| skeleton.anchors[demand.origins()[index] as usize].vertex;
    let mut origins = Vec::from_iter(origins);
    let ranks = tour(rest, origins.iter().map(root));
    origins.sort_by_key(|index| ranks[root(index) as usize]);
    let by_root = origins.chunk_by(|a, b| root(a) == root(b));
    by_root.flat_map(|origins| origins.chunks(most)).map(Vec::from).collect()
}

/// By vertex, a rank under which neighbouring `roots` come together: the preorder of their trees.
fn tour<C: Width>(view: View<C>, roots: impl Iterator<Item = VertexId>) -> Vec<u32> {
    let (mut ranks, mut tree, mut next) =
        (vec![NONE; view.vertex_count()], PreorderTree::default(), 0);
    // The first may be anywhere, so a lone root costs no search.
    for root in roots.skip(1) {
        if ranks[root as usize] == NONE {
            tree.grow(view, root);
            for entry in &tree.entries {
                if ranks[entry.vertex as usize] == NONE {
                    (ranks[entry.vertex as usize], next) = (next, next + 1);
                }
            }
        }
    }
    ranks
}
