//! The scan of a demand that has one origin, as trips to the nearest facility do when reversed.
//!
//! With one tree, nothing that is prepared for many would pay: no dead ends are taken out and no
//! losses are kept. Threads share the tree's heavy paths instead of its origins.

use std::sync::Mutex;

use rayon::prelude::*;

use super::descent::Descent;
use super::preorder::{Position, PreorderTree};
use super::shared::SharedGroups;
use super::sidetracks::{Context, Sidetracks};
use super::{Demand, Loss, Tally};
use crate::graph::{Close, View};
use crate::{Control, NONE, Result, VertexId, control::join, cost::Width, memory::filled, sweep};

const PATHS_A_TASK: usize = 1 << 10;

/// The loss from each closure to the trips of the first origin.
pub(super) fn each<C: Width>(
    view: View<C>,
    demand: &Demand,
    close: Close,
    control: &Control,
) -> Result<Tally> {
    let (origin, size, groups) = (demand.origins()[0], view.out.arc_count(), close.groups());
    let (mut tree, mut sidetracks) = (PreorderTree::default(), Sidetracks::default());
    let (routes, mut tally) =
        join(size, || sweep::tree_from(view, origin), || Tally::new(groups.count()));
    let mut arriving = filled(0, view.vertex_count());
    let count_trips = || {
        for (destination, amount) in demand.trips(0) {
            let cost = routes.costs[destination as usize];
            tally.count(view.offset_cost(cost, origin, destination), amount);
            arriving[destination as usize] += amount;
        }
    };
    let tree_edge = |vertex| {
        sweep::parent_in(view, &routes.previous, vertex).map_or(NONE, |(parent, _)| parent.edge)
    };
    let vertices = 0..view.vertex_count() as VertexId;
    let list_tree_edges =
        || vertices.clone().into_par_iter().with_min_len(1 << 14).map(tree_edge).collect();
    sidetracks.tree_edges = join(size, count_trips, list_tree_edges).1;
    control.check()?;

    let tails = vertices.filter(|&tail| view.admits(tail, origin));
    let arcs = tails.flat_map(|tail| view.out_arcs(tail).map(move |arc| (tail, arc)));
    let may_change = |edge| matches!(close, Close::Edges(_)) && groups.is_shared(edge);
    let number = || {
        tree.number(&routes.previous, origin);
        tree.load(|vertex| arriving[vertex as usize]);
    };
    join(size, number, || sidetracks.pick(arcs, &routes, may_change));
    tree.tree = routes;
    sidetracks.file(&tree);

    let context = Context { tree: &tree, sidetracks: &sidetracks };
    let mut shared = SharedGroups::new(view, close, None);
    shared.close_each(context, |_| false, (&mut tally.losses, 1), control)?;
    close_each(context, close, &mut tally.losses, control)?;
    Ok(tally)
}

/// Finds the loss from each edge or vertex that closes alone.
fn close_each<C: Width>(
    context @ Context { tree, .. }: Context<C>,
    close: Close,
    losses: &mut [Loss],
    control: &Control,
) -> Result<()> {
    let (groups, closes_vertex) = (close.groups(), matches!(close, Close::Vertices(_)));
    let (is_due, mut paths) = (|subtree| tree.demand(subtree) > 0, Vec::new());
    tree.list_heavy_paths(is_due, &mut paths);
    let (tasks, losses): (Vec<&[Position]>, _) =
        (paths.chunks(PATHS_A_TASK).collect(), Mutex::new(losses));
    let work = |(descent, found): &mut (Descent<C>, Vec<_>), task: usize| {
        for &first in tasks[task] {
            descent.start(context, first);
            loop {
                control.check()?;
                let element = descent.closed(context);
                if groups.of(element) != NONE && !groups.is_shared(element) {
                    found.push((groups.of(element), descent.loss(context)));
                }
                if !descent.advance(context, is_due) {
                    break;
                }
            }
        }
        let mut losses = losses.lock().expect("no thread has panicked");
        found.drain(..).for_each(|(group, loss)| losses[group as usize] = loss);
        Ok(())
    };
    control.share(tasks.len(), || (Descent::new(closes_vertex), Vec::new()), work).map(drop)
}
