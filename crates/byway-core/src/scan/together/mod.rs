//! Closing every two groups of edges together, without trying each pair.
//!
//! A pair loses what its two closures lose alone, plus their *interaction*, which for most pairs is
//! nothing. Each trip is charged to whichever of the two its route meets first. With that one
//! closed, the trips below it have new routes, and a single scan of the [`Region`](region::Region)
//! round those gives what every second closure adds.
//!
//! That is a scan of a region for each origin and each edge that its trips use. On roads a region
//! is a small part of the graph, and at worst it is the whole.

mod balance;
mod interactions;
mod pairer;
mod region;

use std::ops::Range;

use fixedbitset::FixedBitSet;

use super::each::by_root;
use super::sidetracks::{Arcs, Context};
use super::skeleton::Skeleton;
use super::{Demand, preorder::Position};
use crate::graph::{Close, Groups, View};
use crate::{Control, EdgeId, NONE, Result, cost::Width};
use interactions::Ledger;
pub use interactions::{Interactions, MOST_PAIRS};
use pairer::Pairer;

/// The work of [`together`] divides into this many shares.
pub const SHARES: usize = 1 << 12;
/// Trees are sliced until there are this many tasks, so that one origin is work for all threads.
const LEAST_TASKS: usize = 256;

/// What the `candidates` among some `groups` of edges lose alone and in pairs, in a range of the
/// [`SHARES`]. No candidate may cut off any trip by itself.
pub fn together<C: Width>(
    view: View<C>,
    demand: &Demand,
    (groups, candidates): (&Groups, &FixedBitSet),
    shares: Range<usize>,
    control: &Control,
) -> Result<Interactions> {
    let skeleton = Skeleton::new(view, Close::Edges(groups));
    let graph = skeleton.graph();
    let arcs = Arcs::new(graph.forward(), |_| true);
    let candidates = Candidates::new(&skeleton, candidates);
    let trees = by_root(&skeleton, arcs.view, demand, 0..demand.origins().len(), usize::MAX);
    let slices = LEAST_TASKS.div_ceil(trees.len().max(1));
    let [first, end] =
        [shares.start, shares.end].map(|share| share * trees.len() * slices / SHARES);

    control.begin(end - first);
    let ledger = Ledger::new(groups.count());
    let work = |(pairer, in_hand): &mut (Pairer<C>, _), task: usize| {
        let (tree, slice) = ((first + task) / slices, (first + task) % slices);
        if Option::replace(in_hand, tree) != Some(tree) {
            pairer.prepare(&arcs, demand, &trees[tree][..], control)?;
        }
        pairer.close_slice([slice, slices], &ledger, control)?;
        control.advance(1);
        Ok(())
    };
    control.share(end - first, || (Pairer::new(&skeleton, &candidates), None), work)?;
    Ok(ledger.into())
}

/// The groups that may close, as edges of a [`Skeleton`].
struct Candidates<'a> {
    groups: Groups,
    /// By edge.
    heads: &'a [u32],
    is_shared: Vec<bool>,
}

impl<'a> Candidates<'a> {
    fn new<C: Width>(skeleton: &'a Skeleton<C>, candidates: &FixedBitSet) -> Self {
        let (all, edges) = (skeleton.close.groups(), skeleton.elements.iter());
        let group = |&edge: &EdgeId| {
            Some(all.of(edge)).filter(|&group| candidates.contains(group as usize)).unwrap_or(NONE)
        };
        Self {
            groups: Groups::new(all.count(), edges.clone().map(group).collect()),
            heads: &skeleton.edges.heads,
            is_shared: edges.map(|edge| all.is_shared(*edge) && group(edge) != NONE).collect(),
        }
    }

    /// The positions that a tree reaches by an edge of `group`.
    fn cuts<C: Width>(&self, context: Context<C>, group: u32) -> impl Iterator<Item = Position> {
        self.groups.members(group).filter_map(move |edge| {
            let head = self.heads[edge as usize] as usize;
            (context.sidetracks.tree_edges[head] == edge).then(|| context.tree.positions[head])
        })
    }

    /// Whether the tree meets the group of `edge`, which is shared, before it comes to `position`.
    fn is_met_above<C: Width>(
        &self,
        context: Context<C>,
        edge: EdgeId,
        position: Position,
    ) -> bool {
        self.cuts(context, self.groups.of(edge)).any(|cut| context.tree.is_above(cut, position))
    }

    /// What closing `group` adds to each edge.
    fn surcharge<C: Width>(&self, group: u32) -> impl Fn(EdgeId) -> Option<C> {
        move |edge| (self.groups.of(edge) == group).then_some(C::INFINITE)
    }
}
